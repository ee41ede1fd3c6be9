"""Decides when to search the picture at every scale, which takes as long as thirty frames."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.spec import CARD_ASPECT, Array
from vision import quads
from vision.detection import motion
from vision.detection.finder import SURE_SCORE
from vision.detection.scan import Scan
from vision.view.canvas import CARD_WIDTH_CELLS
from vision.view.frame import Pyramid

SURVEY_EVERY_S, LONGEST_WAIT_S, BACKING_OFF = 1.0, 10.0, 1.5
GLANCE_PX = 160  # the smallest card that is sought is a few pixels of so small a picture
MIN_CHANGED_PIXELS = 4
OTHER_SIZE = 1.35  # perspective aside, the same cards measured again differ by far less
CARDS_TO_CONFIRM = 4
UNEXPLAINED_SHARE, PILE_MARGIN = 0.3, 0.7  # of a card's area, and card widths
EDGE_CELLS = round(CARD_WIDTH_CELLS)  # hands of cards come and go this near the edge, or a hand


def is_other_size(outlines: Sequence[Array]) -> bool:
    """Whether these cards, outlined on the table, deny its unit."""
    widths = [quads.width(corners) for corners in outlines]
    return bool(widths) and bool(abs(np.log(np.median(widths))) > np.log(OTHER_SIZE))


class ScaleCheck:
    def __init__(self) -> None:
        self._surveyed, self._wait_s = -np.inf, SURVEY_EVERY_S
        self._glance: Array | None = None

    def is_worth_a_first_look(self, t: float, pyramid: Pyramid) -> bool:
        """While no card is known: once a second, unless the picture is as it was last time."""
        if t - self._surveyed < SURVEY_EVERY_S:
            return False
        glance = pyramid.level(pyramid.level_within(GLANCE_PX))
        if self._glance is not None and t - self._surveyed < LONGEST_WAIT_S:
            changed = motion.changes(self._glance, glance, motion.threshold(glance, 1.0))
            if cv2.countNonZero(changed) < MIN_CHANGED_PIXELS:
                return False
        self._surveyed, self._glance, self._wait_s = t, glance, SURVEY_EVERY_S
        return True

    def is_in_doubt(
        self, scan: Scan, arrivals: Array, piles: Sequence[Array], brought: Sequence[Array]
    ) -> bool:
        """Something was laid that is no pile, or the cards laid are not of the size expected."""
        is_confirmed = len(brought) >= CARDS_TO_CONFIRM and not is_other_size(brought)
        if is_confirmed or scan.t - self._surveyed < self._wait_s:
            return False
        is_clear = scan.canvas.insets(scan.frame) > EDGE_CELLS
        left: Array = arrivals & (is_clear > motion.grown(scan.hands, EDGE_CELLS))
        for corners in [*piles, *(c.corners for c in scan.cards if c.score >= SURE_SCORE)]:
            cells = quads.warped(quads.grown(corners, PILE_MARGIN), scan.canvas.to_cells)
            cv2.fillConvexPoly(left, cells.astype(np.int32), 0)
        left = cv2.morphologyEx(left, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        least = UNEXPLAINED_SHARE * CARD_ASPECT * CARD_WIDTH_CELLS**2
        if cv2.countNonZero(left) < least and not is_other_size(brought):
            return False
        self._surveyed, self._wait_s = scan.t, self._wait_s * BACKING_OFF
        return True
