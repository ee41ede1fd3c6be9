"""Chooses the windows of the canvas that the finder has to look at again."""

from itertools import combinations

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
# Tiles near the edge that change much of the time are looked at only now and then. The second
# share is enough for a change that is smaller than a finger.
FIDGET_TILES, FIDGET_MEMORY_S = 7, 4.0
RESTLESS_SHARE, UNEASY_SHARE, FINGER_CELLS = 0.45, 0.1, 0.5 * CARD_WIDTH_CELLS**2
LONGEST_FRAME_S = 1.0  # One frame after a gap does not make a fidget.


class Windows:
    def __init__(self, canvas: Canvas, fidget_every_s: float) -> None:
        self._canvas, self._fidget_every_s = canvas, fidget_every_s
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
        if is_due := t - self._fidgets_seen >= self._fidget_every_s:
            self._fidgets_seen = t
        if not cv2.countNonZero(tiles):
            return []
        restless, uneasy = map(self._fidgets, (RESTLESS_SHARE, UNEASY_SHARE))
        windows = []
        for x, y, wide, high, _ in cv2.connectedComponentsWithStats(tiles)[2][1:].tolist():
            box = (slice(y, y + high), slice(x, x + wide))
            fidgets = uneasy if counts[box].sum() < FINGER_CELLS else restless
            is_urgent = urgent is not None and np.count_nonzero(urgent[_cells_of(box)])
            if is_due or is_urgent or np.count_nonzero(tiles[box] > fidgets[box]):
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
    rows, columns = (
        slice(
            max(0, (span.start - margin) // multiple * multiple),
            min(whole.stop, -(-(span.stop + margin) // multiple) * multiple),
        )
        for span, whole in zip(window, canvas.whole, strict=True)
    )
    return rows, columns


def _merged(windows: list[Window], canvas: Canvas) -> list[Window]:
    """Two become one wherever that is less to look at."""
    for pair in combinations(windows, 2):
        rows, columns = (
            slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(*pair, strict=True)
        )
        if area(padded((rows, columns), canvas)) <= sum(area(padded(w, canvas)) for w in pair):
            return _merged([(rows, columns), *(w for w in windows if w not in pair)], canvas)
    return windows
