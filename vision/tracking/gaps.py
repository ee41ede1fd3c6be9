"""Notices when frames have not come for a while, as against a camera that always gives few."""

import math
from collections import deque
from statistics import median

MIN_GAP_S = 0.7  # time to lay a card unseen; a camera that is idled takes less
USUAL_INTERVALS = 2.5  # a slow camera is late by one frame now and then
INTERVALS_KEPT = 9
SETTLING_S = 0.6  # a card that is first seen at rest so soon after a gap may have been laid in it


class Gaps:
    def __init__(self) -> None:
        self._t: float | None = None
        self._intervals = deque[float](maxlen=INTERVALS_KEPT)
        self._began = self._ended = -math.inf  # the last gap

    def is_ended_by(self, t: float) -> bool:
        """Takes each frame's time in turn."""
        last, self._t = self._t, t
        if last is None:
            return False
        self._intervals.append(interval := t - last)
        if interval < MIN_GAP_S or interval <= USUAL_INTERVALS * median(self._intervals):
            return False
        self._began, self._ended = last, t
        return True

    def has_one_since(self, t: float) -> bool:
        return t < self._ended

    def hidden_since(self, t: float) -> float:
        """For an empty place, on which a card was first seen at `t`."""
        return min(t, self._began) if t < self._ended + SETTLING_S else t
