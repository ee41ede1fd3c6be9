"""Tells print from cards, among things that no hand brought."""

from collections.abc import Sequence

import numpy as np

from models.spec import NO_CARD_CLASS, Array
from vision import quads
from vision.detection.finder import Found
from vision.detection.first_frame import FirstFrame
from vision.detection.scan import Scan
from vision.recognition.recogniser import Recogniser, convinces
from vision.survey import CLEAR_SCORE
from vision.tracking.places import Place
from vision.view.geometry import fit_geometry

CLOTH_ODDS = 0.1  # of being no card; above it, a thing that nobody put there is the tablecloth
TOUCHING = 0.05  # a doubtful card that lies further on a pile than this share is part of its fan
# Of what the other cards' perspective gives there. Outlines are good to a tenth, and that of a
# small card leans towards the usual size.
TOO_SMALL = 0.8
STEEPEST = 0.04  # loss of size for each card width beyond the other cards, in a view tilted 45°


class PrintFilter:
    def __init__(self, recogniser: Recogniser, first_frame: FirstFrame, was_bare: bool) -> None:
        """`was_bare` if the first frame showed no clear card."""
        self._recogniser, self._first_frame, self._was_bare = recogniser, first_frame, was_bare

    def was_there(self, scan: Scan, corners: Array) -> bool:
        return self._first_frame.holds(scan.frame, corners)

    def is_brought(self, scan: Scan, corners: Array) -> bool:
        could_tell = self._first_frame.spans(corners) or scan.has_moved(corners)
        return could_tell and not self.was_there(scan, corners)

    def rejects(self, scan: Scan, card: Found, odds: Array, places: Sequence[Place]) -> bool:
        clear = [other.corners for other in scan.cards if other.score > CLEAR_SCORE]
        if odds[NO_CARD_CLASS] > CLOTH_ODDS or self.is_proved(scan, card.corners, odds, clear):
            return True
        is_read, is_clear = convinces(odds), card.score > CLEAR_SCORE
        if self._was_bare:
            return not (is_read and is_clear)
        if is_read:
            return False
        piles = (place.corners for place in places if place.top)
        is_in_a_fan = any(quads.overlap(card.corners, pile) > TOUCHING for pile in piles)
        return is_in_a_fan or (self._recogniser.is_this_game and not is_clear)

    def is_proved(self, scan: Scan, corners: Array, odds: Array, cards: Sequence[Array]) -> bool:
        """To be print, by the other cards on the table."""
        return self._recogniser.is_foreign(odds) or _is_too_small(scan, corners, cards)


def _is_too_small(scan: Scan, corners: Array, cards: Sequence[Array]) -> bool:
    """As the cards on the game's box are."""
    others = [other for other in cards if not quads.overlap(corners, other)]
    if not others or quads.width(corners) > TOO_SMALL * np.median([*map(quads.width, others)]):
        return False
    seen, rest = scan.frame.in_picture(corners), [scan.frame.in_picture(o) for o in others]
    geometry = fit_geometry(rest, scan.frame.pyramid.size)
    row, rows = quads.centre(seen)[1], [quads.centre(other)[1] for other in rest]
    beyond = max(0, min(rows) - row, row - max(rows)) / quads.width(seen)
    return bool(quads.width(quads.warped(seen, geometry.full)) < TOO_SMALL - STEEPEST * beyond)
