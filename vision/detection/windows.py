"""Chooses the windows of the canvas that the finder has to look at again."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from models.spec import FINDER_SIZE_MULTIPLE, FINDER_STRIDE, HAND_MASK_STRIDE, Array
from vision.detection.motion import dilated
from vision.view.canvas import CARD_WIDTH_CELLS, Canvas, Window

TILE_PX = FINDER_SIZE_MULTIPLE
CELLS_PER_TILE = TILE_PX // HAND_MASK_STRIDE
# A change alters the finder's answer about half a card away, and that answer needs as much again.
REDO_PX, CONTEXT_PX = 2 * FINDER_STRIDE, 3 * FINDER_STRIDE
MIN_CHANGED_CELLS = 2  # a tile with one is noise
# Tiles near the edge that change much of the time are looked at only now and then.
FIDGET_TILES, FIDGET_MEMORY_S = 7, 4.0
UNEASY_SHARE, FINGER_CELLS = 0.1, 0.5 * CARD_WIDTH_CELLS**2  # enough for so small a change
LONGEST_FRAME_S = 0.35  # One frame after a gap does not make a fidget.


class Fidget(NamedTuple):
    share: float  # of the time, for which a tile has to change
    look_every_s: float


class Windows:
    def __init__(self, canvas: Canvas, fidget: Fidget) -> None:
        self._canvas, self._fidget = canvas, fidget
        self._restlessness = np.zeros((1, 1), np.float32)
        self._fidgets_seen = self._t = -np.inf

    def around(self, t: float, changed: Array, urgent: Array | None) -> list[Window]:
        """Both are masks of cells. What is `urgent` is never put off as a fidget."""
        shrink = 1 / CELLS_PER_TILE
        counts = cv2.resize(
            changed * CELLS_PER_TILE**2, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA
        )
        tiles = (counts >= MIN_CHANGED_CELLS).view(np.uint8)
        blend = min(LONGEST_FRAME_S, t - self._t) / FIDGET_MEMORY_S
        self._restlessness, self._t = (1 - blend) * self._restlessness + blend * tiles, t
        if is_due := t - self._fidgets_seen >= self._fidget.look_every_s:
            self._fidgets_seen = t
        if not cv2.countNonZero(tiles):
            return []
        windows, fidgets = [], cache(self._fidgets)
        for x, y, wide, high, _ in cv2.connectedComponentsWithStats(tiles)[2][1:].tolist():
            box = (slice(y, y + high), slice(x, x + wide))
            is_urgent = urgent is not None and cv2.countNonZero(urgent[_cells_of(box)])
            is_small = cv2.sumElems(counts[box])[0] < FINGER_CELLS
            share = UNEASY_SHARE if is_small else self._fidget.share
            if is_due or is_urgent or np.count_nonzero(tiles[box] > fidgets(share)[box]):
                windows.append(self._window(changed, box))
        return _merged(windows, self._canvas)

    def _fidgets(self, share: float) -> Array:
        """A hand of cards at the picture's edge never stops moving, and is seldom worth a look."""
        restless = dilated((self._restlessness > share).view(np.uint8), 1)
        restless[FIDGET_TILES:-FIDGET_TILES, FIDGET_TILES:-FIDGET_TILES] = 0
        return restless

    def _window(self, changed: Array, box: Window) -> Window:
        rows, columns = _cells_of(box)
        x, y, wide, high = cv2.boundingRect(changed[rows, columns])
        top, left = (rows.start + y) * HAND_MASK_STRIDE, (columns.start + x) * HAND_MASK_STRIDE
        bottom, right = top + high * HAND_MASK_STRIDE, left + wide * HAND_MASK_STRIDE
        return _grown(
            (slice(top, bottom), slice(left, right)), REDO_PX, FINDER_STRIDE, self._canvas
        )


def _cells_of(tiles: Window) -> Window:
    rows, columns = (slice(s.start * CELLS_PER_TILE, s.stop * CELLS_PER_TILE) for s in tiles)
    return rows, columns


def area(window: Window) -> int:
    rows, columns = window
    return int((rows.stop - rows.start) * (columns.stop - columns.start))


def padded(window: Window, canvas: Canvas) -> Window:
    """What the finder has to see, to answer for the window."""
    return _grown(window, CONTEXT_PX, FINDER_SIZE_MULTIPLE, canvas)


def spanning(points: Array, canvas: Canvas) -> Window:
    """The window round some points of the canvas."""
    x, y, wide, high = cv2.boundingRect(points.clip(0, np.array(canvas.size, np.float32) - 1))
    return slice(y, y + high), slice(x, x + wide)


def scaled(window: Window, stride: int, within: Window) -> Window:
    """Where it lies in a map of the larger window, which has a cell for every `stride` pixels."""
    rows, columns = (
        slice((span.start - outer.start) // stride, (span.stop - outer.start) // stride)
        for span, outer in zip(window, within, strict=True)
    )
    return rows, columns


def _grown(window: Window, margin: int, multiple: int, canvas: Canvas) -> Window:
    def grown(span: slice, end: int) -> slice:
        start, stop = (span.start - margin) // multiple, -(-(span.stop + margin) // multiple)
        return slice(max(0, start * multiple), min(end, stop * multiple))

    return grown(window[0], canvas.size[1]), grown(window[1], canvas.size[0])


def _merged(windows: list[Window], canvas: Canvas) -> list[Window]:
    """Two become one wherever that is less to look at."""
    for pair in combinations(windows, 2):
        rows, columns = (
            slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(*pair, strict=True)
        )
        if area(padded((rows, columns), canvas)) <= sum(area(padded(w, canvas)) for w in pair):
            return _merged([(rows, columns), *(w for w in windows if w not in pair)], canvas)
    return windows
