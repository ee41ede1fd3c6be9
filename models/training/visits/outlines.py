"""The outlines that vision would give a drawn pile's top card. Lengths are in card widths.

They are the real finder's, since its errors are no noise: it leaves out a white border on pale
wood, and stretches an outline over the card that peeps from under it.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing.paint import rectangle
from models.pairs import EDGES_FILE, refined, turned_like
from models.shapes import brightening, peaks
from models.spec import CARD_ASPECT, FINDER_CARD_LENGTH_PX, FINDER_FILE, Array

CANVAS_PX, CARD_PX = 80, FINDER_CARD_LENGTH_PX / CARD_ASPECT
GEOMETRY_ERROR = 0.035  # of the table's scale and squash, as vision has measured them
FOUND_WITHIN = 0.3  # of the true corners
CLOSE, ROUGH = 0.01, 0.04  # errors of outlines that are made up


class Outliner:
    def __init__(self, rng: Generator, to_picture: Array) -> None:
        """`to_picture` is the affine map from the table, with a pixel's centre at whole numbers."""
        error = np.eye(2) + rng.normal(0, GEOMETRY_ERROR, (2, 2))
        self._rng, self._mismeasured = rng, np.linalg.inv(error).T
        self._linear, self._origin = to_picture[:, :2] @ error, to_picture[:, 2]

    def in_picture(self, outlines: Array) -> Array:
        return np.asarray(outlines @ self._linear.T + self._origin, np.float32)

    def found(self, image: Array, at: complex, angle: float) -> Array:
        """The finder's outline of the card that lies so, or a rough one if it misses the card."""
        true = rectangle(np.array([at.real, at.imag]), 1, angle) @ self._mismeasured
        corner = true.mean(0) - CANVAS_PX / CARD_PX / 2 + self._rng.uniform(-0.15, 0.15, 2)
        finder = _network(FINDER_FILE)
        finder.setInput(cv2.dnn.blobFromImage(self._canvas(cv2.blur(image, (2, 2)), corner)))
        outlines = peaks(finder.forward()[0])[0] / CARD_PX + corner
        near = (it for it in outlines if abs(turned_like(it, true) - true).max() < FOUND_WITHIN)
        return next(near, self.made_up(at, angle, ROUGH))

    def refined(self, image: Array, outline: Array) -> Array:
        in_picture = refined(image, self.in_picture(outline), _edge_offsets)
        return np.asarray((in_picture - self._origin) @ np.linalg.inv(self._linear).T)

    def _canvas(self, blurred: Array, corner: Array) -> Array:
        # A blur of two pixels has moved the picture by half of one.
        origin = self.in_picture(corner + 0.5 / CARD_PX) + 0.5
        warp = np.column_stack([self._linear / CARD_PX, origin])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        canvas = cv2.warpAffine(blurred, warp, (CANVAS_PX,) * 2, None, flags, cv2.BORDER_REPLICATE)
        return cv2.convertScaleAbs(canvas, alpha=brightening(canvas))

    def made_up(self, at: complex, angle: float, error: float) -> Array:
        """So that the lessons outlive this finder, and hold for decks whose edges show worse."""
        rng = self._rng
        x, y, turn, wider, longer, larger = rng.normal(0, error, 6)
        width, length = np.exp([wider + larger, longer + larger])
        centre = np.array([at.real + x, at.imag + y])
        outline = rectangle(centre, width, angle + 1.5 * turn, CARD_ASPECT * length / width)
        return np.asarray(outline @ self._mismeasured + rng.normal(0, error / 3, (4, 2)))


def _edge_offsets(rings: Array) -> Array:
    edges = _network(EDGES_FILE)
    edges.setInput(cv2.dnn.blobFromImage(rings))
    return np.asarray(edges.forward()[0])


@cache
def _network(file: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(file))
