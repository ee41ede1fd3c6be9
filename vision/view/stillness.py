"""A quick test that the camera has not moved, which spares most frames their registration."""

import numpy as np

from models.spec import Array

PATCH = np.arange(-3, 4)  # pixels each way from a point
GREEN = 1


class Patches:
    """What a picture showed around some points."""

    def __init__(self, image: Array, points: Array) -> None:
        high, wide = image.shape[:2]
        columns, rows = (points.astype(np.intp).T[..., None] + PATCH).clip(
            0, [[[wide - 1]], [[high - 1]]]
        )
        self._indices = (rows[:, :, None] * wide + columns[:, None]) * 3 + GREEN
        self._levels = levels = image.take(self._indices).astype(np.int16)
        self._steps = sum(abs(np.diff(levels, axis=axis)).sum((1, 2)) for axis in (1, 2)) / 2

    def unmoved(self, image: Array, within_px: float) -> Array:
        """By point. A shift of a part of a pixel changes a patch by that part of its own steps."""
        change = abs(image.take(self._indices) - self._levels).sum((1, 2))
        return np.asarray(change < within_px * self._steps)
