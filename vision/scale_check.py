"""Decides when to search the picture at every scale, which takes as long as thirty frames."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.spec import CARD_ASPECT, Array
from vision import quads
from vision.detection import motion
from vision.detection.background import STILL_S
from vision.detection.finder import SURE_SCORE
from vision.detection.scan import Scan
from vision.tracking.places import Place
from vision.view.canvas import CARD_WIDTH_CELLS
from vision.view.frame import Pyramid

SURVEY_EVERY_S, LONGEST_WAIT_S, BACKING_OFF = 1.0, 10.0, 1.5
GLANCE_PX = 160  # the smallest card that is sought is a few pixels of so small a picture
MIN_CHANGED_PIXELS = 4
# Cards laid that differ from the unit by this ratio overturn it. The first is more than perspective
# gives. The second is for a unit taken from one card, which may be the one printed on the box.
OTHER_SIZE, OTHER_THAN_A_GUESS = 1.55, 1.2
CARDS_FOR_A_UNIT, CARDS_TO_CONFIRM = 2, 4
UNEXPLAINED_SHARE, PILE_MARGIN = 0.3, 0.7  # of a card's area, and card widths
# What comes this near the edge, itself or by an arm or its shadow, is somebody or their cards.
EDGE_CELLS, SHADOW_CELLS = 2, 2


class ScaleCheck:
    def __init__(self) -> None:
        self._surveyed, self._wait_s = -np.inf, SURVEY_EVERY_S
        self._checked = -np.inf
        self._glance: Array | None = None
        self._tolerance, self._is_confirmed = OTHER_SIZE, False

    def start_on(self, cards: int) -> None:
        """The unit has been taken from so many cards."""
        self._is_confirmed = False
        self._tolerance = OTHER_SIZE if cards >= CARDS_FOR_A_UNIT else OTHER_THAN_A_GUESS
        self._wait_s = SURVEY_EVERY_S

    def is_other_size(self, outlines: Sequence[Array]) -> bool:
        """Whether these cards, outlined on the table, deny its unit."""
        widths = [quads.width(corners) for corners in outlines]
        return bool(widths) and bool(abs(np.log(np.median(widths))) > np.log(self._tolerance))

    def is_worth_a_look(self, t: float, pyramid: Pyramid) -> bool:
        """While no card is in view: once a second, unless the picture is as it was last time."""
        if t - self._surveyed < SURVEY_EVERY_S:
            return False
        glance = pyramid.level(pyramid.level_within(GLANCE_PX))
        if self._glance is not None and t - self._surveyed < LONGEST_WAIT_S:
            changed = motion.Change(glance).since(self._glance)
            if cv2.countNonZero(changed) < MIN_CHANGED_PIXELS:
                return False
        self._surveyed, self._glance = t, glance
        return True

    def is_in_doubt(
        self, scan: Scan, arrivals: Array, places: Sequence[Place], brought: Sequence[Array]
    ) -> bool:
        """Something was laid that is no pile, or the cards laid are not of the size expected."""
        is_due = scan.t >= max(self._surveyed + self._wait_s, self._checked + STILL_S)
        if self._is_confirmed or not is_due:
            return False
        self._checked = scan.t
        if sum(not place.was_bare for place in places) >= CARDS_FOR_A_UNIT:
            self._tolerance = OTHER_SIZE
        is_denied, piles = self.is_other_size(brought), [place.corners for place in places]
        if len(brought) >= CARDS_TO_CONFIRM and not is_denied:
            self._is_confirmed = True
            return False
        if not is_denied and _unexplained(scan, arrivals, piles) < UNEXPLAINED_SHARE:
            return False
        self._surveyed, self._wait_s = scan.t, min(LONGEST_WAIT_S, self._wait_s * BACKING_OFF)
        return True


def _unexplained(scan: Scan, arrivals: Array, piles: Sequence[Array]) -> float:
    """In cards' areas, what lies still and is new, and belongs to no pile and to nobody."""
    # At the wrong scale a card can pass for a hand or a screen, and is then not among the arrivals.
    left: Array = arrivals | (scan.intruders.differs & (scan.still_for > STILL_S))
    cards = [*piles, *(card.corners for card in scan.cards if card.score >= SURE_SCORE)]
    left[scan.canvas.mask_of([quads.grown(corners, PILE_MARGIN) for corners in cards]) > 0] = 0
    left = cv2.morphologyEx(left, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    if not cv2.countNonZero(left):
        return 0.0
    _, things = cv2.connectedComponents(motion.dilated(left | scan.hands, SHADOW_CELLS))
    is_persons = np.isin(things, things[scan.canvas.insets(scan.frame) == EDGE_CELLS])
    return np.count_nonzero(left > is_persons) / (CARD_ASPECT * CARD_WIDTH_CELLS**2)
