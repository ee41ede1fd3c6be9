"""Tells when the focus is hunting, so that no card is read meanwhile, and when it has slipped."""

import math
from collections import deque
from itertools import islice
from statistics import median

from vision import quads
from vision.detection.scan import Scan
from vision.tracking import appearance
from vision.tracking.places import Place
from vision.view import quality
from vision.view.frame import SteadyFrame
from vision.view.sharpening import Sharpener

WITNESSES = 3  # piles whose blur now is set against their blur when they were read
BLURRIER, BLUR_NOISE = 1.5, 0.01  # a ratio, and card widths
CLEAR_SHARE = 0.15  # of a witness may be marked as hand, which a blurred card is often taken for
PATIENCE_S = 4.0  # a blur that lasts longer is how the picture is now
STAYS_SHARP_S = 0.25  # a lens takes longer than this to go far out of focus
MEASURE_EVERY_S, MEASURES_OF_A_SLIP = 1.0, 3  # so a slip is known before the patience ends
RECOVERED = 0.9  # of the blur that counts as a slip, so that the judgement does not flicker
PLAINLY_SHARP = 0.75 * quality.UNREADABLE  # a slip blurs every card, so one such rules it out
HOPELESS = 0.12  # card widths; what measures more is no card, or will never be read
# Another sharpening changes the picture of every pile, so it takes a lasting change by this ratio.
MEASURES_KEPT, OTHER_BLUR = 5, 1.25


class Focus:
    def __init__(self) -> None:
        self._asked = self._since = -PATIENCE_S
        self._is_blurred = self._is_put_up_with = False

    def is_hunting(self, scan: Scan, places: list[Place]) -> bool:
        if scan.frame.is_sharpened:
            return False
        if scan.t - self._asked > (0 if self._is_blurred else STAYS_SHARP_S):
            was_blurred = self._is_blurred and scan.t - self._asked < 1
            self._asked, self._is_blurred = scan.t, _is_blurred(scan, places)
            self._since = self._since if was_blurred else scan.t
        has_lasted = self._is_put_up_with or scan.t - self._since >= PATIENCE_S
        self._is_put_up_with = self._is_blurred and has_lasted
        return self._is_blurred and not has_lasted


class LastingBlur:
    """Whether the piles have been too blurred to trust for a while, however they were at first."""

    def __init__(self) -> None:
        self._sharpener: Sharpener | None = None
        self._spreads_px = deque[float](maxlen=MEASURES_KEPT)  # since it was last sharp
        self._measured = -math.inf

    @property
    def has_lasted(self) -> bool:
        return self._sharpener is not None

    def lessened_in(self, frame: SteadyFrame) -> SteadyFrame:
        return self._sharpener.applied(frame) if self._sharpener else frame

    def follow(self, scan: Scan, frame: SteadyFrame, piles: list[Place]) -> None:
        """The frame is as the camera gave it."""
        if scan.t - self._measured < MEASURE_EVERY_S:
            return
        clear = (p.corners for p in piles if scan.under_hand(p.corners, 0) < CLEAR_SHARE)
        if not (witnesses := list(islice(clear, WITNESSES))):
            return
        self._measured = scan.t
        blurs = (quality.wide_blur(frame.crop(corners)) for corners in witnesses)
        if (blur := next(blurs)) > PLAINLY_SHARP:
            blur = median([blur, *blurs])
        if blur < quality.UNREADABLE * (RECOVERED if self.has_lasted else 1):
            self._sharpener = None
            self._spreads_px.clear()
            return
        width_px = median(quads.width(frame.in_picture(corners)) for corners in witnesses)
        self._spreads_px.append(min(blur, HOPELESS) * width_px)
        if len(self._spreads_px) >= MEASURES_OF_A_SLIP:
            self._sharpen_by(median(self._spreads_px))

    def _sharpen_by(self, spread_px: float) -> None:
        old = self._sharpener
        if old is None or not 1 / OTHER_BLUR < spread_px / old.spread_px < OTHER_BLUR:
            self._sharpener = Sharpener(spread_px)


def _is_blurred(scan: Scan, places: list[Place]) -> bool:
    """The sharpest witness and most in all have to agree, since any one may have been played on.

    Those that were read sharpest are asked: a card that was read out of focus notices nothing.
    """
    tops = sorted((place.top for place in places if place.top), key=lambda look: look.blur)
    clear = (look for look in tops if scan.under_hand(look.corners, 0) < CLEAR_SHARE)
    witnesses = list(islice(clear, WITNESSES))
    are_blurred = (
        appearance.blur_at(scan.frame, look.corners) > BLURRIER * look.blur + BLUR_NOISE
        for look in witnesses
    )
    return next(are_blurred, False) and 1 + sum(are_blurred) > len(witnesses) / 2
