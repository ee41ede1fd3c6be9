"""The outlines that vision would give a drawn pile's top card. Lengths are in card widths.

They are the real finder's, since its errors are no noise: it leaves out a white border on pale
wood, and stretches an outline over the card that peeps from under it.
"""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing.paint import rectangle
from models.pairs import turned_like
from models.shapes import brightening, peaks
from models.spec import CARD_ASPECT, FINDER_CARD_LENGTH_PX, FINDER_FILE, Array

CANVAS_PX, CARD_PX = 80, FINDER_CARD_LENGTH_PX / CARD_ASPECT
FOUND = 2  # outlines of each picture, with the finder's grid falling otherwise
GEOMETRY_ERROR = 0.035  # of the table's scale and squash, as vision has measured them
FOUND_WITHIN = 0.3  # of the true corners
# One more outline is made up, so that the lessons outlive this finder.
MADE_UP_SIZE, SIZE_ERROR, POSE_ERRORS = (0.92, 1.02), 0.02, (0.008, 0.012, 0.03)


class Outliner:
    def __init__(self, rng: Generator, to_picture: Array) -> None:
        """`to_picture` is the affine map from the table, with a pixel's centre at whole numbers."""
        self._rng, self._error = rng, np.eye(2) + rng.normal(0, GEOMETRY_ERROR, (2, 2))
        self._linear, self._origin = to_picture[:, :2] @ self._error, to_picture[:, 2]

    def in_picture(self, outlines: Array) -> Array:
        return np.asarray(outlines @ self._linear.T + self._origin, np.float32)

    def outlines(self, image: Array, at: complex, angle: float) -> list[Array]:
        """Of the card that lies so, on the table as vision has measured it."""
        rng, mismeasured = self._rng, np.linalg.inv(self._error).T
        true = rectangle(np.array([at.real, at.imag]), 1, angle) @ mismeasured
        corners = true.mean(0) - CANVAS_PX / CARD_PX / 2 + rng.uniform(-0.15, 0.15, (FOUND, 2))
        small = cv2.blur(image, (2, 2))
        canvases = [self._canvas(small, corner) for corner in corners]
        _finder().setInput(cv2.dnn.blobFromImages(canvases))
        maps = _finder().forward()
        outlines = [self._made_up(at, angle) @ mismeasured for _ in range(FOUND + 1)]
        for number, (corner, channels) in enumerate(zip(corners, maps, strict=True)):
            for found in peaks(channels)[0] / CARD_PX + corner:
                if np.abs(turned_like(found, true) - true).max() < FOUND_WITHIN:
                    outlines[number] = found
        return outlines

    def _canvas(self, blurred: Array, corner: Array) -> Array:
        # A blur of two pixels has moved the picture by half of one.
        origin = self.in_picture(corner + 0.5 / CARD_PX) + 0.5
        warp = np.column_stack([self._linear / CARD_PX, origin])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        canvas = cv2.warpAffine(blurred, warp, (CANVAS_PX,) * 2, None, flags, cv2.BORDER_REPLICATE)
        return cv2.convertScaleAbs(canvas, alpha=brightening(canvas))

    def _made_up(self, at: complex, angle: float) -> Array:
        rng = self._rng
        x, y, turn = rng.normal(0, rng.choice(POSE_ERRORS), 3)
        width, length = rng.normal(rng.uniform(*MADE_UP_SIZE), SIZE_ERROR, 2)
        centre = np.array([at.real + x, at.imag + y])
        return rectangle(centre, width, angle + 2 * turn, CARD_ASPECT * length / width)


@cache
def _finder() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(FINDER_FILE))
