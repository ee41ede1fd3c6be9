"""Table tops: photographed textures, grain, plain colours and patterned cloths."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import ornaments, paint
from models.drawing.paint import pick
from models.spec import Array


def table(rng: Generator, size: int, textures: Sequence[Array]) -> Array:
    kind = rng.random()
    if kind < 0.4:
        top = pick(rng, textures)
    else:
        top = (_grain if kind < 0.55 else _plain if kind < 0.75 else _cloth)(rng)
    warp = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), size / 400 * rng.uniform(0.5, 1.5))
    warp[:, 2] = -rng.uniform(0, 300, 2)
    view = cv2.warpAffine(top, warp, (size, size), borderMode=cv2.BORDER_REFLECT)
    if kind < 0.4:
        tint = rng.uniform(0.6, 1.5) * rng.uniform(0.85, 1.15, 3)
        view = cv2.transform(view, np.diag(tint))
    if rng.random() < 0.12:
        ends = rng.integers(-size, 2 * size, (2, 2)).tolist()
        cv2.line(view, ends[0], ends[1], paint.dark(rng), int(rng.integers(1, 4)), cv2.LINE_AA)
    return view


def _grain(rng: Generator) -> Array:
    size = (384, 384)
    wood = paint.hsv(rng.uniform(0.02, 0.12), rng.uniform(0.1, 0.85), rng.uniform(0.2, 0.95))
    veins = paint.clouds(rng, size, (int(rng.integers(20, 200)), int(rng.integers(3, 10))))
    return paint.lit(paint.flat(size, wood), 1 + rng.uniform(0.03, 0.25) * veins)


def _plain(rng: Generator) -> Array:
    size = (192, 192)
    colour = pick(rng, (paint.pale, paint.pale, paint.vivid, paint.any_colour))(rng)
    cells = int(rng.integers(4, 100))
    mottle = rng.uniform(0, 0.05) * paint.clouds(rng, size, (cells, cells))
    return paint.lit(paint.flat(size, colour), 1 + mottle)


def _cloth(rng: Generator) -> Array:
    size = (320, 320)
    ground, dye = pick(rng, (paint.pale, paint.any_colour))(rng), paint.any_colour(rng)
    cloth = paint.flat(size, ground)
    if rng.random() < 0.6:
        bands = (np.arange(size[0]) // int(rng.integers(4, 45)) % 2).astype(np.float32)
        weave = (bands[:, None] + bands[None, :] * (rng.random() < 0.8)) / 2
        return paint.blend(cloth, paint.flat(size, dye), weave)
    if rng.random() < 0.5:
        pick(rng, ornaments.PATTERNS)(rng, cloth, dye)
        return cloth
    for _ in range(2):
        cells = int(rng.integers(10, 50))
        cloth[paint.clouds(rng, size, (cells, cells)) > 0.7] = paint.any_colour(rng)
    return cloth


def planks(rng: Generator, size: int) -> Array:
    """Boards in the colours of skin, with knots: what is most easily taken for an arm."""
    wood = paint.hsv(rng.uniform(0.03, 0.11), rng.uniform(0.15, 0.6), rng.uniform(0.35, 0.95))
    breadth, length = int(rng.integers(12, 110)), int(rng.integers(100, 600))
    boards = size // breadth + 1
    starts = rng.integers(length, size=boards).repeat(breadth)[:size, None]
    tones = rng.normal(1, rng.uniform(0.01, 0.12), (boards, size // length + 2))
    tone = tones[np.arange(size)[:, None] // breadth, (np.arange(size) + starts) // length]
    veins = paint.clouds(rng, (size, size), (int(rng.integers(2, 9)), int(rng.integers(8, 150))))
    knots = np.maximum(paint.clouds(rng, (size, size), (14, 24)) - 1.8, 0)
    top = paint.lit(paint.flat((size, size), wood), tone + rng.uniform(0, 0.09) * veins - knots / 3)
    warp = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 360), 1.2)
    return cv2.warpAffine(top, warp, (size, size), borderMode=cv2.BORDER_REFLECT)
