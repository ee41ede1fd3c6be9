"""Evens out the light from frame to frame, so that a lamp or the exposure is never motion."""

import cv2
import numpy as np

from models.spec import Array
from vision.view.canvas import CARD_WIDTH_CELLS

MAX_GAIN = 6.0  # further than this, the lamp is off and only noise would be brought up
# As logarithms: a cell whose level or whose colour changes by more has been covered.
MAX_LOCAL, SAME_COLOUR = 0.7, 0.12
SAMPLE_STEP, MIN_KNOWN_SHARE = 4, 0.15
REGION_CELLS = round(4 * CARD_WIDTH_CELLS)  # more than twice an arm's breadth
STEADY_SHARE = 0.08  # of the cells: arms change fewer than this in a frame, and a lamp more
UNEVEN = 0.02  # a smaller correction is noise
# An even-out that is local fades in this time, so a real change of light does arrive, but slowly.
FADING_S = 1.5
BLACK = 6.0  # levels, added to both sides of a ratio
LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK)


class Light:
    def __init__(self) -> None:
        self.gains = np.ones(3)
        self._reference: Array | None = None
        self._t = 0.0

    def forget_picture(self) -> None:
        self._reference = None

    def evened(self, t: float, thumbnail: Array, landmarks: Array) -> Array:
        """`landmarks` are cells that are known to show the same thing as before."""
        reference, elapsed, self._t = self._reference, t - self._t, t
        if reference is not None and len(landmarks):
            self._adjust_gains(reference, thumbnail, landmarks)
        lit = (
            thumbnail if (self.gains == 1).all() else cv2.transform(thumbnail, np.diag(self.gains))
        )
        field = (
            None
            if reference is None or _is_as_before(reference, lit)
            else _local_gain(reference, lit)
        )
        if field is None:
            self._reference = lit
            return lit
        even = cv2.multiply(lit, cv2.merge([field] * 3), dtype=cv2.CV_8U)
        fading = min(1.0, elapsed / FADING_S)
        self._reference = cv2.addWeighted(even, 1 - fading, lit, fading, 0)
        return even

    def _adjust_gains(self, reference: Array, thumbnail: Array, landmarks: Array) -> None:
        """By as much as the landmarks and the whole picture agree on.

        A lamp's bands can deceive the first, and somebody in the way the second.
        """
        columns, rows = landmarks.astype(int).clip(0, np.array(thumbnail.shape[1::-1]) - 1).T
        changes = []
        for cells in ((rows, columns), np.s_[::SAMPLE_STEP, ::SAMPLE_STEP]):
            ratios = (reference[cells] + BLACK) / (thumbnail[cells] * self.gains + BLACK)
            changes.append(_middle(ratios.reshape(-1, 3).T))
            if np.abs(changes[-1] - 1).max() < UNEVEN:
                return
        change = np.median([*changes, np.ones(3)], 0)
        self.gains = np.clip(self.gains * change, 1 / MAX_GAIN, MAX_GAIN)


def _is_as_before(reference: Array, lit: Array) -> bool:
    """A quick test, which nearly every frame under a steady lamp passes."""
    before, now = reference[..., 1], lit[..., 1]
    changed = cv2.compare(
        cv2.absdiff(before, now), cv2.convertScaleAbs(now, alpha=2 * UNEVEN), cv2.CMP_GT
    )
    return cv2.countNonZero(changed) < STEADY_SHARE * changed.size


def _local_gain(reference: Array, lit: Array) -> Array | None:
    """By row, for a lamp's bands, and then by region. Nothing, if the light is as it was."""
    high, wide = len(lit), lit.shape[1] // SAMPLE_STEP
    before, now = (cv2.resize(p, (wide, high), interpolation=0) for p in (reference, lit))
    blue, ratios, red = cv2.split(cv2.LUT(before, LOGS) - cv2.LUT(now, LOGS))
    ratios[(np.abs(ratios) > MAX_LOCAL) | (np.abs(blue - red) > SAME_COLOUR)] = np.nan
    by_row = cv2.medianBlur(_middle_of_known(ratios)[:, None], 3)
    down, across = max(1, high // REGION_CELLS), max(1, wide * SAMPLE_STEP // REGION_CELLS)
    blocks = (ratios - by_row)[: high - high % down, : wide - wide % across]
    blocks = blocks.reshape(down, -1, across, wide // across).swapaxes(1, 2)
    by_region = _middle_of_known(blocks.reshape(down, across, -1))
    if max(np.abs(by_row).max(), np.abs(by_region).max()) < UNEVEN:
        return None
    return np.asarray(cv2.resize(np.exp(by_region), lit.shape[1::-1]) * np.exp(by_row))


def _middle(values: Array) -> Array:
    """The median along the last axis, in a tenth of NumPy's time for it."""
    return np.sort(values)[..., values.shape[-1] // 2]


def _middle_of_known(values: Array) -> Array:
    """Likewise, leaving out what is not a number. Nil where too little is left."""
    known = np.count_nonzero(values == values, -1)
    middle = np.take_along_axis(np.sort(values), known[..., None] // 2, -1)[..., 0]
    return np.where(known > MIN_KNOWN_SHARE * values.shape[-1], middle, np.float32(0))
