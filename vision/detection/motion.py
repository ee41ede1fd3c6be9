"""Tells where the picture changed, so that the finder runs only there."""

import cv2
import numpy as np

from models.spec import HAND_MASK_STRIDE, Array

# A change counts from this share of the picture's mean level: well above sensor noise once
# pixels are averaged, and below a hand on wood of its own colour.
CHANGE_SHARE = 0.13
MIN_CHANGE_LEVELS = 8
MAX_CHANGE_LEVELS = 18


def thumbnail(small: Array) -> Array:
    """The finder's picture at the size of its hand mask."""
    for _ in range(HAND_MASK_STRIDE.bit_length() - 1):
        small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return small


def changes(before: Array, after: Array, same_exposure: bool = False) -> Array:
    """A mask of what differs between two thumbnails, a change of exposure aside."""
    sample = np.s_[::6, ::6, 1]
    ratios = ((after[sample] + 1.0) / (before[sample] + 1.0)).ravel()
    gain = 1.0 if same_exposure else float(np.partition(ratios, len(ratios) // 2)[len(ratios) // 2])
    blue, green, red = cv2.split(cv2.absdiff(after, cv2.convertScaleAbs(before, alpha=gain)))
    level = float(np.mean(cv2.mean(after)[:3]))
    threshold = min(MAX_CHANGE_LEVELS, max(MIN_CHANGE_LEVELS, CHANGE_SHARE * level))
    return (cv2.max(cv2.max(blue, green), red) > threshold).view(np.uint8)
