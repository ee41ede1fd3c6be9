"""How many frames have come lately, how many were judged, and what is to blame for too few."""

from collections import deque
from typing import NamedTuple

from calibration.placement import MIN_FPS, Advice, rate_advice
from vision.capture.sources import Frame, FrameSource

LATELY_S = 5.0
SLOWNESS = ("slow_camera", "slow_wifi", "slow_computer")


class _Interval(NamedTuple):
    seconds: float
    frames: int


class _Rate:
    def __init__(self) -> None:
        self._intervals: deque[_Interval] = deque()
        self.fps: float | None = None

    def add(self, seconds: float, frames: int) -> None:
        intervals = self._intervals
        intervals.append(_Interval(seconds, frames))
        span = sum(each.seconds for each in intervals)
        while span - intervals[0].seconds >= LATELY_S:
            span -= intervals.popleft().seconds
        if span >= LATELY_S:
            self.fps = sum(each.frames for each in intervals) / span


class FrameRate:
    def __init__(self) -> None:
        self._last: tuple[float, int, bool] | None = None
        self._delivered, self._judged = _Rate(), _Rate()

    def note(self, frame: Frame, source: FrameSource, is_moving: bool) -> None:
        """A still table is given few frames on purpose, so only motion shows a slow computer."""
        last, self._last = self._last, (frame.t, source.frames_delivered, is_moving)
        if frame.image is None or not source.is_live:
            self._last = None
        elif last and frame.t < last[0]:
            self._delivered, self._judged = _Rate(), _Rate()
        elif last:
            t, delivered, was_moving = last
            self._delivered.add(frame.t - t, source.frames_delivered - delivered)
            if was_moving and is_moving:
                self._judged.add(frame.t - t, 1)

    def advice(self, is_wired: bool) -> Advice | None:
        delivered, judged = self._delivered.fps, self._judged.fps
        if delivered is not None and (advice := rate_advice(delivered, is_wired)):
            self._judged = _Rate()  # The computer cannot judge more than it is given.
            return advice
        if judged is not None and round(judged) < MIN_FPS:
            return "slow_computer", {"fps": round(judged), "needed": MIN_FPS}
        return None
