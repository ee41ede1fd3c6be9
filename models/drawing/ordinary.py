"""Cards of other games: pips, courts, large indices, trading cards, and their backs."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import ornaments, paint
from models.drawing.deck import HEIGHT, MIDDLE, SIZE, WIDTH
from models.drawing.lettering import Ink, scaled, stamp, text_mask
from models.drawing.paint import Colour, paste, pick, rectangle
from models.spec import Array

SUITS = "♠♣♥♦"
# Heights of the pips, from -1 to 1: in each of the two side columns, and in the middle one.
PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "A": ((), (0,)),
    "2": ((), (-1, 1)),
    "3": ((), (-1, 0, 1)),
    "4": ((-1, 1), ()),
    "5": ((-1, 1), (0,)),
    "6": ((-1, 0, 1), ()),
    "7": ((-1, 0, 1), (-0.5,)),
    "8": ((-1, 0, 1), (-0.5, 0.5)),
    "9": ((-1, -0.33, 0.33, 1), (0,)),
    "10": ((-1, -0.33, 0.33, 1), (-0.66, 0.66)),
}
PICTURE_GRIDS = ((1, 1), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3))
RANKS = (*PIPS, "J", "Q", "K")


class OrdinaryDeck:
    """One invented pack. `pictures` are sprites for its courts and illustrations."""

    def __init__(
        self, rng: Generator, fonts: Sequence[str], sign_font: str, pictures: Sequence[Array]
    ) -> None:
        self.rng, self.pictures = rng, pictures
        self.font, self.sign_font, self.paper = pick(rng, fonts), sign_font, paint.pale(rng)
        self.weight = pick(rng, (0, 2, 3, 5))
        self.red = paint.hsv(rng.normal(0.99, 0.015), rng.uniform(0.6, 1), rng.uniform(0.4, 1))
        self.black = paint.dark(rng)
        self.index_height = pick(rng, (13, 15, 17, 20, 30, 40, 44, 48, 52)) * rng.uniform(0.9, 1.1)
        self.margin = rng.uniform(1.5, 6)
        self.has_four_indices = rng.random() < 0.3
        self.is_illustrated = rng.random() < 0.15

    def face(self) -> Array:
        image = self._illustrated() if self.is_illustrated else self._suited()
        return paint.cut_out(self.rng, image, self.paper)

    def back(self) -> Array:
        rng = self.rng
        dye = pick(rng, (self.red, self.red, paint.hsv(0.62, 0.85, 0.6), paint.vivid(rng)))
        grain = int(rng.integers(14, 90))
        quarter = paint.clouds(rng, (WIDTH // 2, HEIGHT // 2), (grain // 2, grain * 3 // 4))
        half = np.hstack([quarter, quarter[:, ::-1]])
        lace = np.vstack([half, half[::-1]]) * rng.uniform(0.3, 0.9) + rng.uniform(-0.2, 0.6)
        image = paint.blend(paint.flat(SIZE, dye), paint.flat(SIZE, self.paper), lace.clip(0, 1))
        if rng.random() < 0.3:
            image = paint.flat(SIZE, dye)
            pick(rng, ornaments.PATTERNS)(rng, image, self.paper)
        for y in pick(rng, ((), (80,), (48, 112))):
            cv2.circle(image, (WIDTH // 2, y), int(rng.integers(10, 24)), self.paper, 2, 16)
        border = int(rng.integers(4, 11)) if rng.random() < 0.9 else 0
        if rng.random() < 0.6:
            cv2.rectangle(
                image, (border + 1,) * 2, (WIDTH - border - 2, HEIGHT - border - 2), dye, 3
            )
        inside = paint.rounded_mask(SIZE, border, 2) / np.float32(255)
        framed = paint.blend(paint.flat(SIZE, self.paper), image, inside)
        return paint.cut_out(rng, framed, self.paper)

    def pictured_face(self) -> Array:
        """Cups, coins or a figure with no index, as in Italian and German packs."""
        rng, image = self.rng, paint.flat(SIZE, self.paper)
        picture, (columns, rows) = pick(rng, self.pictures), pick(rng, PICTURE_GRIDS)
        cell = np.array([WIDTH / columns, HEIGHT / rows]) * 0.86
        for spot in np.mgrid[:columns, :rows].reshape(2, -1).T:
            centre = 0.07 * np.array(SIZE) + (spot + 0.5) * cell
            paste(image, picture, rectangle(centre, 0.85 * cell[0], 0, cell[1] / cell[0]))
        if rng.random() < 0.4:
            cv2.rectangle(image, (5, 5), (WIDTH - 6, HEIGHT - 6), self.black, 1)
        return paint.cut_out(rng, image, self.paper)

    def fine_back(self) -> Array:
        """A pattern too fine for a camera, which sees one mottled colour within a border."""
        rng = self.rng
        dye = pick(rng, (self.black, self.red, paint.any_colour(rng)))
        lace = rng.uniform(0.05, 0.55) + rng.uniform(0.05, 0.3) * paint.clouds(rng, SIZE, (40, 60))
        image = paint.blend(paint.flat(SIZE, dye), paint.flat(SIZE, self.paper), lace.clip(0, 1))
        if rng.random() < 0.4:
            paste(image, pick(rng, self.pictures), rectangle(np.array(MIDDLE), WIDTH / 2, 0))
        inside = paint.rounded_mask(SIZE, int(rng.integers(2, 9)), 2) / np.float32(255)
        framed = paint.blend(paint.flat(SIZE, self.paper), image, inside)
        return paint.cut_out(rng, framed, self.paper)

    def _suited(self) -> Array:
        rng, image = self.rng, paint.flat(SIZE, self.paper)
        rank, suit = pick(rng, RANKS), pick(rng, SUITS)
        ink, pip = Ink(self.red if suit in "♥♦" else self.black), text_mask(self.sign_font, suit)
        inset = min(34.0, 9 + 0.55 * self.index_height)
        if self.index_height > 34 and rng.random() < 0.7:
            bars = np.repeat(rng.random((1, 14)) < 0.5, 2, 0).astype(np.uint8) * 255
            stamp(image, scaled(bars, *rng.uniform(16, 36, 2)), MIDDLE, Ink(self.black))
        elif rank in PIPS:
            self._pips(image, rank, pip, ink, inset)
        else:
            self._court(image, int(inset), ink.fill)
        self._indices(image, text_mask(self.font, rank, self.weight), pip, ink)
        return image

    def _pips(self, image: Array, rank: str, pip: Array, ink: Ink, inset: float) -> None:
        size = (WIDTH / 2 - inset) * self.rng.uniform(0.55, 0.72)
        size *= pick(self.rng, (1, 1, 1.5, 2.6)) if rank == "A" else 1
        small, (sides, middle) = scaled(pip, size, 1.2 * size), PIPS[rank]
        spots = [(x, y) for x in (-1, 1) for y in sides] + [(0, y) for y in middle]
        for x, y in spots:
            at = (MIDDLE[0] + x * (WIDTH / 2 - inset) * 0.64, MIDDLE[1] + y * (67 - inset))
            stamp(image, small, at, ink, 180 * (y > 0))

    def _court(self, image: Array, inset: int, line: Colour) -> None:
        rng, panel = self.rng, image[inset:-inset, inset:-inset]
        size = (panel.shape[1], panel.shape[0])
        for dye in (self.red, (40, 200, 235), (150, 70, 30), self.black):
            panel[paint.clouds(rng, size, (9, 14)) > rng.uniform(0.4, 1.1)] = dye
        head = rectangle(np.array(size) * (0.5, 0.2), size[0] * 0.5, 0, 1)
        paste(panel, pick(rng, self.pictures), head)
        panel[-(size[1] // 2) :] = panel[: size[1] // 2][::-1, ::-1]
        cv2.rectangle(image, (inset, inset), (WIDTH - inset, HEIGHT - inset), line, 1)

    def _indices(self, image: Array, rank: Array, pip: Array, ink: Ink) -> None:
        high = self.index_height
        wide = min(46, high * self.rng.uniform(0.65, 1.05))
        x, y = self.margin + wide / 2, 1.5 * self.margin + high / 2
        beside = high > 34 and self.rng.random() < 0.75
        marks = [(rank, x, y), (pip, WIDTH - x, y) if beside else (pip, x, y + high)]
        if self.has_four_indices and high <= 34:
            marks += [(mask, WIDTH - x, y) for mask, x, y in marks]
        for mask, x, y in marks:
            mark = scaled(mask, wide, high * (1 if mask is rank else 0.8))
            stamp(image, mark, (x, y), ink)
            stamp(image, mark, (WIDTH - x, HEIGHT - y), ink, 180)

    def _illustrated(self) -> Array:
        """A trading card: a title, a picture, and small print."""
        rng = self.rng
        image, edge = paint.flat(SIZE, paint.any_colour(rng)), int(rng.integers(8, 14))
        foot = int(rng.integers(85, 120))
        panel = image[26:foot, edge:-edge]
        size = (panel.shape[1], panel.shape[0])
        panel[:] = paint.lit(
            paint.flat(size, paint.any_colour(rng)), 1 + paint.clouds(rng, size, (6, 6)) / 3
        )
        for _ in range(2):
            spot = rectangle(rng.normal(0.5, 0.1, 2) * size, size[0] * 0.8, rng.normal(0, 0.3), 1)
            paste(panel, pick(rng, self.pictures), spot)
        image[foot + 6 : -10, edge:-edge] = paint.shade(self.paper, rng.uniform(0.7, 1))
        for y in (16, *range(foot + 12, HEIGHT - 12, 6)):
            end = int(rng.integers(50, WIDTH - edge))
            cv2.line(image, (edge + 3, y), (end, y), paint.shade(self.paper, 0.4), 1 + (y == 16))
        rim = pick(rng, (self.black, self.paper, paint.vivid(rng)))
        cv2.rectangle(image, (0, 0), (WIDTH - 1, HEIGHT - 1), rim, int(rng.integers(4, 10)))
        return image
