"""Tells when the focus is hunting, so that no card is read until it is sharp again."""

from itertools import islice

from vision.detection.scan import Scan
from vision.tracking import appearance
from vision.tracking.places import Place

WITNESSES = 3  # piles whose blur now is set against their blur when they were read
BLURRIER, BLUR_NOISE = 1.5, 0.01  # a ratio, and card widths
CLEAR_SHARE = 0.15  # of a witness may be marked as hand, which a blurred card is often taken for
PATIENCE_S = 4.0  # a blur that lasts longer is how the picture is now
STAYS_SHARP_S = 0.25  # a lens takes longer than this to go far out of focus


class Focus:
    def __init__(self) -> None:
        self._asked = self._since = -PATIENCE_S
        self._is_blurred = False

    def is_hunting(self, scan: Scan, places: list[Place]) -> bool:
        if scan.t - self._asked > (0 if self._is_blurred else STAYS_SHARP_S):
            was_blurred = self._is_blurred and scan.t - self._asked < 1
            self._asked, self._is_blurred = scan.t, _is_blurred(scan, places)
            self._since = self._since if was_blurred else scan.t
        return self._is_blurred and scan.t - self._since < PATIENCE_S


def _is_blurred(scan: Scan, places: list[Place]) -> bool:
    """Most witnesses have to agree, since any one of them may have been played on.

    Those that were read sharpest are asked: a card that was read out of focus notices nothing.
    """
    tops = sorted((place.top for place in places if place.top), key=lambda look: look.blur)
    clear = (look for look in tops if scan.under_hand(look.corners, 0) < CLEAR_SHARE)
    witnesses = list(islice(clear, WITNESSES))
    sharp = (
        look
        for look in witnesses
        if appearance.blur_at(scan.frame, look.corners) <= BLURRIER * look.blur + BLUR_NOISE
    )
    enough = (len(witnesses) + 1) // 2
    return len(list(islice(sharp, enough))) < enough
