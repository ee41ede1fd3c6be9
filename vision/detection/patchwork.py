"""A network's answer for the whole canvas, redone only in the windows where the picture changed."""

from collections.abc import Callable

import numpy as np

from models.spec import HAND_MASK_STRIDE, Array
from vision.detection.windows import Fidget, Windows, area, padded, scaled
from vision.view.canvas import Canvas, Window

WHOLE_VIEW_SHARE = 0.7  # beyond it, one pass is quicker than several


class Patchwork:
    def __init__(self, canvas: Canvas, stride: int, thumbnail: Array, fidget: Fidget) -> None:
        """The network answers for every `stride` pixels of the canvas."""
        self._canvas, self._stride, self._windows = canvas, stride, Windows(canvas, fidget)
        self.maps = np.zeros(0)
        self.thumbnail = thumbnail.copy()  # each cell as it was when last looked at
        self.doubted = np.zeros(canvas.cells, np.uint8)  # cells to look at again, changed or not

    def redo(
        self,
        t: float,
        thumbnail: Array,
        changed: Array | None,
        network: Callable[[Window], Array],
        urgent: Array | None = None,
    ) -> bool:
        """Round the changed cells, or else everywhere. False if there was no need."""
        canvas = self._canvas
        windows = (
            [canvas.whole]
            if changed is None
            else self._windows.around(t, changed | self.doubted, urgent)
        )
        needed = sum(area(padded(window, canvas)) for window in windows)
        if needed > WHOLE_VIEW_SHARE * area(canvas.whole):
            self.maps, self.thumbnail = network(canvas.whole), thumbnail.copy()
            self.doubted[:] = 0
            return True
        for window in windows:
            seen = padded(window, canvas)
            answer = network(seen)[..., *scaled(window, self._stride, seen)]
            self.maps[..., *scaled(window, self._stride, canvas.whole)] = answer
            cells = scaled(window, HAND_MASK_STRIDE, canvas.whole)
            self.thumbnail[cells], self.doubted[cells] = thumbnail[cells], 0
        return bool(windows)
