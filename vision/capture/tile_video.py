"""Video within a budget of bytes, by sending only the tiles of the picture that change.

OpenCV's encoders take no bit rate, and the libraries that do are large and GPL. A table suits this
simpler way: cards at rest are sent once and sharply, and whatever moves is sent at half size.
"""

import struct
import zlib
from enum import IntEnum

import cv2
import numpy as np

from models.spec import Array
from vision.capture import jpeg

TILE = 32  # pixels: at half size, still a whole number of JPEG's blocks
SAMPLE = 4  # pixels a side are averaged before they are compared, which takes out a sensor's noise
COLUMNS = 32  # of tiles, in the JPEG that carries them
BYTES_A_SECOND = 125_000
FIRST_BYTES, MOST_SAVED = 600_000, 3_000_000  # a still table saves up for the next turn
AT_REST_FRAMES = 2
WHOLE_EVERY_S = 60.0  # so that what a damaged packet held is not missing for ever
# Each goes from its first value to its second as the saved bytes run out.
CHANGED, SHARP_QUALITY, MOVING_QUALITY = (6, 22), (90, 55), (80, 25)
HEADER = struct.Struct("<HHII")  # the picture's size, and the lengths of the first two parts


class Tile(IntEnum):
    KEPT = 0
    UNCOVERED = 1  # as it last was at rest
    MOVING = 2
    AT_REST = 3


def _tiles(image: Array, side: int) -> Array:
    """A view, by row and column."""
    height, width, _ = image.shape
    return image.reshape(height // side, side, width // side, side, 3).swapaxes(1, 2)


def _grid(width: int, height: int) -> tuple[int, int]:
    return -(-height // TILE), -(-width // TILE)


def _difference(first: Array, second: Array) -> Array:
    """The greatest in each tile."""
    side = TILE // SAMPLE
    apart = cv2.absdiff(first, second).reshape(-1, side, first.shape[1] * 3).max(1)
    return np.asarray(apart.reshape(len(apart), -1, side * 3).max(2))


def _packed(tiles: Array, quality: float) -> bytes:
    if not len(tiles):
        return b""
    side = tiles.shape[1]
    sheet = np.zeros((-(-len(tiles) // COLUMNS) * side, COLUMNS * side, 3), np.uint8)
    _tiles(sheet, side)[np.divmod(np.arange(len(tiles)), COLUMNS)] = tiles
    settings = [cv2.IMWRITE_JPEG_QUALITY, round(quality), cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    return cv2.imencode(".jpg", sheet, settings)[1].tobytes()


def _unpacked(data: bytes, count: int, zoom: int = 1) -> Array:
    sheet = cv2.resize(jpeg.decoded(data), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST)
    return np.asarray(_tiles(sheet, TILE)[np.divmod(np.arange(count), COLUMNS)])


class Encoder:
    def __init__(self) -> None:
        self._saved, self._t = float(FIRST_BYTES), np.inf
        self._shape: tuple[int, ...] = ()
        self._whole_at = 0.0

    def encoded(self, t: float, image: Array) -> bytes | None:
        """None for a frame that has to be dropped."""
        self._saved = min(MOST_SAVED, self._saved + BYTES_A_SECOND * max(0.0, t - self._t))
        self._t = t
        if self._saved <= 0:
            return None
        image = jpeg.shrunk(image)
        height, width, _ = image.shape
        rows, columns = _grid(width, height)
        border = (0, rows * TILE - height, 0, columns * TILE - width)
        whole = cv2.copyMakeBorder(image, *border, cv2.BORDER_REPLICATE)
        half = cv2.resize(whole, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        small = cv2.resize(half, None, fx=2 / SAMPLE, fy=2 / SAMPLE, interpolation=cv2.INTER_AREA)
        want = 1 - min(1.0, self._saved / FIRST_BYTES)
        changed, sharp, rough = (
            a + want * (b - a) for a, b in (CHANGED, SHARP_QUALITY, MOVING_QUALITY)
        )
        if image.shape != self._shape or (t - self._whole_at >= WHOLE_EVERY_S and not want):
            plan, self._shape, self._whole_at = self._first(small), image.shape, t
        else:
            plan = self._planned(small, changed)
        parts = (
            zlib.compress(plan.tobytes()),
            _packed(_tiles(whole, TILE)[plan == Tile.AT_REST], sharp),
            _packed(_tiles(half, TILE // 2)[plan == Tile.MOVING], rough),
        )
        packet = HEADER.pack(width, height, *map(len, parts[:2])) + b"".join(parts)
        self._saved -= len(packet)
        return packet

    def _first(self, small: Array) -> Array:
        self._last, self._shown, self._at_rest = small, small.copy(), small.copy()
        grid = _tiles(small, TILE // SAMPLE).shape[:2]
        self._still_for, self._is_rough = np.zeros(grid, int), np.zeros(grid, bool)
        return np.full(grid, Tile.AT_REST, np.uint8)

    def _planned(self, small: Array, changed: float) -> Array:
        self._still_for = (self._still_for + 1) * (_difference(small, self._last) <= changed)
        self._last = small
        plan = np.full(self._is_rough.shape, Tile.KEPT, np.uint8)
        plan[_difference(small, self._shown) > changed] = Tile.MOVING
        plan[self._still_for >= AT_REST_FRAMES] = Tile.AT_REST
        is_as_it_was = _difference(small, self._at_rest) <= changed
        plan[is_as_it_was] = Tile.UNCOVERED * self._is_rough[is_as_it_was]
        now, shown, at_rest = (
            _tiles(a, TILE // SAMPLE) for a in (small, self._shown, self._at_rest)
        )
        at_rest[plan == Tile.AT_REST] = now[plan == Tile.AT_REST]
        shown[plan != Tile.KEPT] = at_rest[plan != Tile.KEPT]
        shown[plan == Tile.MOVING] = now[plan == Tile.MOVING]
        self._is_rough = np.where(plan == Tile.KEPT, self._is_rough, plan == Tile.MOVING)
        return plan


class Decoder:
    def __init__(self) -> None:
        self._shown = self._at_rest = np.zeros((0, 0, 3), np.uint8)

    def decoded(self, packet: bytes) -> Array:
        """A packet that makes no sense raises a Problem, or an error of its value or index."""
        width, height, plan_length, sharp_length = HEADER.unpack_from(packet)
        if not 0 < min(width, height) <= max(width, height) <= jpeg.LONGEST_SIDE:
            raise ValueError(width, height)
        rows, columns = _grid(width, height)
        if self._shown.shape[:2] != (shape := (rows * TILE, columns * TILE)):
            self._shown, self._at_rest = np.zeros((2, *shape, 3), np.uint8)
        sharp_at = HEADER.size + plan_length
        planned = zlib.decompressobj().decompress(packet[HEADER.size : sharp_at], rows * columns)
        plan = np.frombuffer(planned, np.uint8).reshape(rows, columns)
        shown, at_rest = _tiles(self._shown, TILE), _tiles(self._at_rest, TILE)
        if (sent := plan == Tile.AT_REST).any():
            at_rest[sent] = _unpacked(packet[sharp_at : sharp_at + sharp_length], sent.sum())
        shown[plan != Tile.KEPT] = at_rest[plan != Tile.KEPT]
        if (sent := plan == Tile.MOVING).any():
            shown[sent] = _unpacked(packet[sharp_at + sharp_length :], sent.sum(), zoom=2)
        return self._shown[:height, :width].copy()
