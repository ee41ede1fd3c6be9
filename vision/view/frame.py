"""A camera's picture together with where the table lies in it.

Table coordinates are in card widths, and stay fixed to the table when the camera moves. In
pictures, a pixel's corner has whole coordinates, so that shrinking one only scales them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from models.shapes import rectify
from models.spec import CARD_ASPECT, READER_SIZE, Array
from vision import quads

MAX_SHRINK = 1.6  # a warp does not average, so it starts from a level at most this much larger


def scaling(across: float, down: float, x: float = 0.0, y: float = 0.0) -> Array:
    return np.array([[across, 0, x], [0, down, y], [0, 0, 1]], np.float64)


def homography_of(linear: Array, leaning: Sequence[float] = (0, 0)) -> Array:
    return np.vstack([np.column_stack([linear, (0, 0)]), (*leaning, 1)])


TO_CENTRES, FROM_CENTRES = scaling(1, 1, -0.5, -0.5), scaling(1, 1, 0.5, 0.5)


def warp(image: Array, to_image: Array, size: tuple[int, int]) -> Array:
    """The picture whose points `to_image` takes to this one's."""
    matrix, flags = TO_CENTRES @ to_image @ FROM_CENTRES, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def flipped(image: Array, flips: tuple[bool, bool] = (True, False)) -> Array:
    """Across, down, or both."""
    across, down = (-1 if flip else 1 for flip in flips)
    return np.ascontiguousarray(image[::down, ::across])


class Pyramid:
    """A picture at each half of its size, each made when it is first needed."""

    def __init__(self, image: Array) -> None:
        self.image, self._levels = image, [image]
        self.size = (image.shape[1], image.shape[0])

    def level(self, number: int) -> Array:
        while len(self._levels) <= number:
            last = self._levels[-1]
            high, wide = (max(1, side // 2) for side in last.shape[:2])
            self._levels.append(cv2.resize(last[: 2 * high, : 2 * wide], (wide, high)))
        return self._levels[number]

    def level_within(self, longest_px: int) -> int:
        return max(0, int(np.ceil(np.log2(max(self.size) / longest_px))))

    def corners(self) -> Array:
        wide, high = self.size
        return np.array([[0, 0], [wide, 0], [wide, high], [0, high]], np.float32)

    def warped(self, to_image: Array, size: tuple[int, int], shrink: float) -> Array:
        """`shrink` is about how many of the picture's pixels go to one of the result's."""
        number = max(0, int(np.ceil(np.log2(shrink / MAX_SHRINK))))
        return warp(self.level(number), scaling(0.5**number, 0.5**number) @ to_image, size)


@dataclass(frozen=True)
class SteadyFrame:
    pyramid: Pyramid
    from_table: Array
    is_sharpened: bool = False  # after a lasting blur

    def in_picture(self, points: Array) -> Array:
        return quads.warped(points, self.from_table)

    def on_table(self, points: Array) -> Array:
        return quads.warped(points, np.linalg.inv(self.from_table))

    def field(self) -> Array:
        """The picture's corners, on the table."""
        return self.on_table(self.pyramid.corners())

    def drift_from(self, field: Array) -> float:
        """How many card widths the field has moved since. Turning it over moves nothing."""
        return float(np.linalg.norm(self.field()[:, None] - field, axis=2).min(1).max())

    def crop(self, corners: Array, size: tuple[int, int] = READER_SIZE) -> Array:
        """The card stood upright, and the right way round if the picture is mirrored."""
        return rectify(self.pyramid.image, self.in_picture(corners) - 0.5, size)

    def patch(self, points: Array) -> "SteadyFrame":
        """The part round those points of the table, for when no more is worth keeping."""
        x, y, wide, high = cv2.boundingRect(self.in_picture(points))
        left, top = (
            min(max(x, 0), self.pyramid.size[0] - 1),
            min(max(y, 0), self.pyramid.size[1] - 1),
        )
        pixels = self.pyramid.image[top : max(top + 1, y + high), left : max(left + 1, x + wide)]
        return SteadyFrame(Pyramid(pixels.copy()), scaling(1, 1, -left, -top) @ self.from_table)

    def edge_gaps(self, outlines: Array) -> Array:
        """From each card to the picture's nearest edge, in its own widths: negative if cut off."""
        seen = self.in_picture(outlines.reshape(-1, 4, 2))
        return _edge_gaps(seen.astype(np.float32, copy=False).tobytes(), self.pyramid.size)


@lru_cache(maxsize=8)  # Piles and the camera keep still for many frames.
def _edge_gaps(outlines: bytes, size: tuple[int, int]) -> Array:
    seen = np.frombuffer(outlines, np.float32).reshape(-1, 4, 2)
    diagonals = (seen[:, :2] - seen[:, 2:]) @ (1, 1j)
    areas = abs((diagonals[:, 0] * diagonals[:, 1].conj()).imag) / 2
    gaps = np.minimum(seen, size - seen).min((1, 2))
    return np.asarray(gaps / np.sqrt(areas / CARD_ASPECT))
