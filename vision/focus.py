"""Tells when the focus is hunting, so that no card is read until it is sharp again."""

from vision import looks
from vision.places import Place
from vision.scanner import Scan

WITNESSES = 3  # piles whose blur now is set against their blur when they were read
BLURRIER, BLUR_NOISE = 1.5, 0.01  # a ratio, and card widths
PATIENCE_S = 4.0  # a blur that lasts longer is how the picture is now


class Focus:
    def __init__(self) -> None:
        self._asked = self._since = -PATIENCE_S
        self._is_blurred = False

    def is_hunting(self, scan: Scan, places: list[Place]) -> bool:
        if scan.t != self._asked:
            was_blurred = self._is_blurred and scan.t - self._asked < 1
            self._asked, self._is_blurred = scan.t, _is_blurred(scan, places)
            self._since = self._since if was_blurred else scan.t
        return self._is_blurred and scan.t - self._since < PATIENCE_S


def _is_blurred(scan: Scan, places: list[Place]) -> bool:
    """Every witness has to agree, since any one of them may have been played on."""
    clear = [p.top for p in places if p.top and not scan.under_hand(p.corners, 0)][:WITNESSES]
    return bool(clear) and all(
        looks.blur_at(scan.frame, look.corners) > BLURRIER * look.blur + BLUR_NOISE
        for look in clear
    )
