"""The fourteen faces of a deck, and how one is cut out of a picture to be kept."""

import cv2
import numpy as np

from models.spec import READER_MARGIN, WILD_CLASS, Array

FACE_NAMES = (*map(str, range(1, WILD_CLASS + 1)), "wild", "back")
# Three times what today's reader takes, so that a later one can take more.
KEPT_SIZE = (144, 216)


def from_scan(scan: Array) -> Array:
    """A picture that is the card and nothing else, given the margin that crops have."""
    if scan.shape[1] > scan.shape[0]:
        scan = cv2.rotate(scan, cv2.ROTATE_90_CLOCKWISE)
    wide, high = (round(side * READER_MARGIN / (1 + 2 * READER_MARGIN)) for side in KEPT_SIZE)
    size = (KEPT_SIZE[0] - 2 * wide, KEPT_SIZE[1] - 2 * high)
    card = cv2.resize(scan, size, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.copyMakeBorder(card, high, high, wide, wide, cv2.BORDER_REPLICATE))
