"""Cards cut from paper and marked with a pen: a frame perhaps, one large sign, and no index."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import ornaments, paint
from models.drawing.deck import HEIGHT, MIDDLE, SIZE, WIDTH
from models.drawing.lettering import Ink, scaled, stamp, text_mask
from models.drawing.paint import paste, pick, rectangle
from models.spec import Array

SIGNS = "AEFHKNPRUWY?*+#%"  # no digit, which the reader would read, and no Roman numeral
FACES = 7


def homemade_deck(rng: Generator, fonts: Sequence[str], pictures: Sequence[Array]) -> list[Array]:
    """Some faces, and last a back."""
    tinted = paint.hsv(rng.random(), rng.uniform(0.05, 0.3), rng.uniform(0.8, 1))
    paper, font = pick(rng, (paint.pale(rng), paint.pale(rng), tinted)), pick(rng, fonts)
    inset, stroke = int(rng.integers(1, 10)), pick(rng, (0, 0, 1, 2, 3, 4, 5))
    height, is_pictured = HEIGHT * rng.uniform(0.12, 0.45), rng.random() < 0.25

    def framed(image: Array, pen: paint.Colour) -> Array:
        if stroke:
            far = (WIDTH - 1 - inset, HEIGHT - 1 - inset)
            cv2.rectangle(image, (inset, inset), far, pen, stroke)
        return paint.cut_out(rng, image, paper)

    def face() -> Array:
        image, pen = paint.flat(SIZE, paper), paint.shade(paint.vivid(rng), rng.uniform(0.3, 0.9))
        at = np.array(MIDDLE) + rng.normal(0, 5, 2)
        if is_pictured:
            paste(image, pick(rng, pictures), rectangle(at, WIDTH * rng.uniform(0.5, 0.8), 0, 1))
            return framed(image, pen)
        word = "".join(pick(rng, SIGNS) for _ in range(pick(rng, (1, 1, 2, 3, 4, 5))))
        mask = text_mask(font, word, pick(rng, (0, 1, 3)))
        width = min(0.8 * WIDTH, height * mask.shape[1] / mask.shape[0])
        stamp(image, scaled(mask, width, height), (at[0], at[1]), Ink(pen), rng.normal(0, 4))
        if rng.random() < 0.35:
            row = int(at[1] + height / 2 + rng.uniform(6, 20))
            cv2.line(image, (30, row), (WIDTH - 30, row), pen, int(rng.integers(2, 6)))
        return framed(image, pen)

    back = paint.flat(SIZE, pick(rng, (paint.vivid, paint.dark, paint.any_colour))(rng))
    pick(rng, ornaments.PATTERNS)(rng, back, paper)
    return [*(face() for _ in range(FACES)), framed(back, paper)]
