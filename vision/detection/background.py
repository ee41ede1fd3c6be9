"""Remembers the table behind the arms, since the finder can take either for the other."""

from typing import NamedTuple

import cv2
import numpy as np

from models.spec import Array
from vision.detection import motion

STILL_S = 0.5  # what the finder calls no hand is part of the table after this long
RESTING_S = 8.0  # and so is anything else after this long: an arm at rest lays no card
NEW_VIEW_SHARE = 0.5  # with more of it changed at once, it is the light or the camera
# In cells. A mask overshoots its arm a little, and skin can match the table for a finger's length.
RIM_CELLS, ARM_CELLS = 1, 6
SUSPECT_S = 10.0


class Intruders(NamedTuple):
    arms: Array  # the finder's hand mask, less the parts of it that are only the table
    anything: Array  # those, and whatever else differs from the table


class Background:
    def __init__(self) -> None:
        self._picture: Array = np.zeros(0)
        self._mistaken_at = np.full((1, 1), -np.inf)
        self._last: Array = np.zeros(0)

    def intruders(self, t: float, thumbnail: Array, marked: Array, moved_at: Array) -> Intruders:
        if not self._picture.size:
            self._picture, self._last = thumbnail.copy(), thumbnail
        if motion.changes(self._last, thumbnail, same_exposure=True).mean() > NEW_VIEW_SHARE:
            self._relight(thumbnail)
        self._last = thumbnail
        still_for = t - moved_at
        is_table = (still_for > RESTING_S) | ((still_for > STILL_S) & (marked == 0))
        cv2.copyTo(thumbnail, is_table.view(np.uint8), self._picture)
        differs = motion.changes(self._picture, thumbnail)
        self._mistaken_at = np.where(marked > _grown(differs, ARM_CELLS), t, self._mistaken_at)
        suspect = _grown((t - self._mistaken_at < SUSPECT_S).view(np.uint8), ARM_CELLS)
        arms = marked & (_grown(differs, RIM_CELLS) >= suspect)
        return Intruders(arms, arms | differs)

    def _relight(self, thumbnail: Array) -> None:
        sample = np.s_[::4, ::4]
        gains = np.median((thumbnail[sample] + 1.0) / (self._last[sample] + 1.0), axis=(0, 1))
        self._picture = cv2.transform(self._picture, np.diag(gains))


def _grown(mask: Array, cells: int) -> Array:
    return cv2.dilate(mask, np.ones((2 * cells + 1,) * 2, np.uint8))
