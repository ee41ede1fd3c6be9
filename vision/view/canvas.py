"""The picture that the finder sees: fixed to the table, with every card the size that it knows."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.spec import (
    CARD_ASPECT,
    FINDER_CARD_LENGTH_PX,
    FINDER_SIZE_MULTIPLE,
    HAND_MASK_STRIDE,
    PEOPLE_SHRINK,
    Array,
)
from vision import quads
from vision.view.frame import FROM_CENTRES, TO_CENTRES, SteadyFrame, scaling

CARD_WIDTH_PX = FINDER_CARD_LENGTH_PX / CARD_ASPECT
CARD_WIDTH_CELLS = CARD_WIDTH_PX / HAND_MASK_STRIDE
MAX_SIDE_PX = 1800  # a camera that sees more is too far off to read a card
Window = tuple[slice, slice]  # rows, then columns


class Canvas:
    """It spans what the camera saw when it was made. A cell is a pixel of the hand mask."""

    def __init__(self, frame: SteadyFrame, flattening: Array) -> None:
        """`flattening` takes the frame to a plane on which a card is one unit wide."""
        corners = frame.pyramid.corners()
        spread = quads.warped(corners, flattening)
        zoom = min(CARD_WIDTH_PX, MAX_SIDE_PX / float(np.ptp(spread, axis=0).max()))
        spread *= zoom
        wide, high = (np.ceil(np.ptp(spread, axis=0) / FINDER_SIZE_MULTIPLE)).astype(int).tolist()
        self.size = (wide * FINDER_SIZE_MULTIPLE, high * FINDER_SIZE_MULTIPLE)
        from_frame = scaling(zoom, zoom, *-spread.min(0)) @ flattening
        self.from_table = from_frame @ frame.from_table
        self.to_table = np.linalg.inv(self.from_table)
        self.to_cells = scaling(1 / HAND_MASK_STRIDE, 1 / HAND_MASK_STRIDE) @ self.from_table
        self.from_cells = np.linalg.inv(self.to_cells)
        self.cells = (self.size[1] // HAND_MASK_STRIDE, self.size[0] // HAND_MASK_STRIDE)
        self.whole: Window = (slice(0, self.size[1]), slice(0, self.size[0]))
        self._shrink = (cv2.contourArea(corners) / cv2.contourArea(spread)) ** 0.5
        self._field = frame.field()
        self._insets: tuple[Array, Array] | None = None

    def picture(self, frame: SteadyFrame, window: Window) -> Array:
        rows, columns = window
        to_frame = frame.from_table @ self.to_table @ scaling(1, 1, columns.start, rows.start)
        size = (columns.stop - columns.start, rows.stop - rows.start)
        return frame.pyramid.warped(to_frame, size, self._shrink)

    def half_picture(self, frame: SteadyFrame) -> Array:
        """Of the whole canvas, as the people network takes it."""
        to_frame = frame.from_table @ self.to_table @ scaling(PEOPLE_SHRINK, PEOPLE_SHRINK)
        size = (self.size[0] // PEOPLE_SHRINK, self.size[1] // PEOPLE_SHRINK)
        return frame.pyramid.warped(to_frame, size, self._shrink * PEOPLE_SHRINK)

    def thumbnail(self, half_picture: Array) -> Array:
        """One pixel a cell. Were it warped straight from the frame, a fine weave would shimmer."""
        return cv2.resize(half_picture, self.cells[::-1])

    def insets(self, frame: SteadyFrame) -> Array:
        """How many cells each lies inside the frame: 0 for those that the camera does not see."""
        if self._insets is None or self._insets[0] is not frame.from_table:
            seen = np.zeros((self.cells[0] + 2, self.cells[1] + 2), np.uint8)
            outline = quads.warped(frame.field(), self.to_cells)
            outline += 0.5 - np.sign(outline - outline.mean(0)) / 2
            cv2.fillConvexPoly(seen[:-1, :-1], np.rint(outline).astype(np.int32), 1)
            seen[0], seen[:, 0] = 0, 0
            depth = cv2.distanceTransform(seen, cv2.DIST_L1, 3, dstType=cv2.CV_8U)
            self._insets = (frame.from_table, np.ascontiguousarray(depth[1:-1, 1:-1]))
        return self._insets[1]

    def mask_of(self, outlines: Sequence[Array]) -> Array:
        mask = np.zeros(self.cells, np.uint8)
        for corners in outlines:
            cv2.fillConvexPoly(mask, quads.warped(corners, self.to_cells).astype(np.int32), 1)
        return mask

    def drift(self, frame: SteadyFrame) -> float:
        return frame.drift_from(self._field)

    def carried(self, layer: Array, old: "Canvas", fill: float) -> Array:
        """A layer of cells of an earlier canvas, on this one."""
        back = TO_CENTRES @ old.to_cells @ self.from_cells @ FROM_CENTRES
        flags = cv2.INTER_LINEAR if layer.ndim == 3 else cv2.INTER_NEAREST
        return cv2.warpPerspective(
            layer, back, self.cells[::-1], flags=flags | cv2.WARP_INVERSE_MAP, borderValue=fill
        )
