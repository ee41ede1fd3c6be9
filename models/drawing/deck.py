"""One invented edition of the game: a style drawn from a seed, and its cards as sprites."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import lettering, ornaments, paint
from models.drawing.lettering import Ink, scaled, stamp, text_mask
from models.drawing.paint import Colour, pick
from models.spec import BACK_CLASS, WILD_CLASS, Array

WIDTH, HEIGHT = SIZE = (104, 160)
MIDDLE = (WIDTH / 2, HEIGHT / 2)
MIN_INK_CONTRAST = 60  # of 255: no publisher prints a numeral fainter than this


def _brightness(colour: Colour) -> float:
    return 0.11 * colour[0] + 0.59 * colour[1] + 0.3 * colour[2]


class DeckStyle:
    def __init__(self, rng: Generator, fonts: Sequence[str]) -> None:
        self.rng = rng
        self.font, self.logo_font = pick(rng, fonts), pick(rng, fonts)
        self.weight = pick(rng, (0, 0, 1, 2, 3))
        self.coloured_field = rng.random() < 0.5
        is_aged = rng.random() < (0.1 if self.coloured_field else 0.4)
        self.paper = paint.shade(paint.pale(rng), rng.uniform(0.62, 0.9) if is_aged else 1)
        self.border = int(rng.integers(3, 10)) if rng.random() < 0.85 else 0
        self.frame_line = rng.random() < 0.25
        self.ornament = pick(rng, ornaments.FACE_ORNAMENTS)
        self.numeral_height = HEIGHT * rng.uniform(0.27, 0.52)
        self.stretch = rng.uniform(0.72, 1.2)
        self.index_height = HEIGHT * rng.uniform(0.08, 0.17) if rng.random() < 0.88 else 0
        self.one = None
        if rng.random() < 0.35:
            self.one = lettering.flagged_one(*rng.uniform((0.17, 0.15, 0.15), (0.3, 0.32, 0.33)))
        # Most editions underline the 6, some the 9 too, and a rare one the 9 alone.
        self.underlines = pick(rng, ((6,),) * 16 + ((6, 9),) * 11 + ((9,),))

    def card(self, face_class: int) -> Array:
        if face_class == WILD_CLASS:
            return self._wild()
        if face_class == BACK_CLASS:
            return self._back()
        number = face_class + 1
        digits = [self._digit(digit) for digit in str(number)]
        mask = lettering.side_by_side(digits, self.rng.uniform(0, 0.12))
        return self.face(mask, underline=number in self.underlines)

    def face(self, mask: Array, underline: bool = False) -> Array:
        rng, colour = self.rng, paint.vivid(self.rng)
        image, ink, index_ink = self._field(colour, self.ornament)
        aspect = mask.shape[1] / mask.shape[0] * self.stretch
        width = min(
            aspect * self.numeral_height,
            WIDTH * rng.uniform(0.68, 0.86 if self.coloured_field else 0.97),
        )
        grown = 1.0
        if underline:
            marked = lettering.underlined(mask, rng.uniform(0.05, 0.14), rng.uniform(0.05, 0.13))
            mask, grown = marked, marked.shape[0] / mask.shape[0]
        at = (MIDDLE[0] + rng.normal(0, 2), MIDDLE[1] + rng.normal(0, 3))
        stamp(image, scaled(mask, width, self.numeral_height * grown), at, ink, rng.normal(0, 2))
        if self.index_height:
            index = scaled(mask, min(aspect, 1.5) * self.index_height, self.index_height * grown)
            self._in_corners(image, index, index_ink)
        return paint.cut_out(self.rng, image, self.paper)

    def picture_card(self, picture: Array | None) -> Array:
        """A card of another game, with a picture or nothing at all where the numeral would be."""
        rng = self.rng
        colour = pick(rng, (paint.vivid, paint.vivid, paint.dark))(rng)
        image = self._field(colour, pick(rng, (self.ornament, ornaments.oval)))[0]
        if picture is not None:
            large = paint.rectangle(np.array(MIDDLE), WIDTH * rng.uniform(0.5, 0.8), 0)
            paint.paste(image, picture, large)
        for turn, at in enumerate(((19, 24), (WIDTH - 19, HEIGHT - 24))):
            mark = picture
            if mark is None:
                mark = paint.cut_out(rng, paint.flat(SIZE, colour[::-1]), self.paper)
            paint.paste(
                image, mark, paint.rectangle(np.array(at), self.index_height + 4, turn * np.pi, 1.3)
            )
        return paint.cut_out(self.rng, image, self.paper)

    def _digit(self, digit: str) -> Array:
        if digit == "1" and self.one is not None:
            return self.one
        return text_mask(self.font, digit, self.weight)

    def _field(self, colour: Colour, ornament: ornaments.Ornament) -> tuple[Array, Ink, Ink]:
        rng = self.rng
        outline_px, shadow_px = int(rng.integers(1, 4)), pick(rng, (0, 0, 2, 3, 4))
        if self.coloured_field:
            image = paint.flat(SIZE, colour)
            ornament(rng, image, self.paper if ornament is ornaments.oval else paint.vivid(rng))
            under = image[HEIGHT // 2, WIDTH // 2]
            faint = _brightness(self.paper) - _brightness(tuple(under)) < MIN_INK_CONTRAST
            outline = paint.dark(rng) if faint or rng.random() < 0.5 else None
            fill = colour if faint and rng.random() < 0.5 else self.paper
            index_outline = outline if rng.random() < 0.4 else None
            ink = Ink(fill, outline, outline_px, shadow_px)
            return self._framed(image, colour), ink, Ink(self.paper, index_outline, 1)
        if _brightness(self.paper) - _brightness(colour) < MIN_INK_CONTRAST:
            colour = paint.shade(colour, 0.7)
        image = paint.flat(SIZE, self.paper)
        crosses_numeral = ornament in (ornaments.oval, ornaments.sash, ornaments.blots)
        ornament(rng, image, paint.shade(self.paper, 0.85) if crosses_numeral else colour)
        ink = Ink(colour, paint.dark(rng) if rng.random() < 0.15 else None, outline_px)
        return self._framed(image, colour), ink, Ink(pick(rng, (colour, paint.dark(rng))))

    def _framed(self, image: Array, colour: Colour) -> Array:
        if not self.border:
            return image
        inside = paint.rounded_mask(SIZE, self.border, 5).astype(np.float32) / 255
        image = paint.blend(paint.flat(SIZE, self.paper), image, inside)
        if self.frame_line:
            near, far = (self.border,) * 2, (WIDTH - 1 - self.border, HEIGHT - 1 - self.border)
            cv2.rectangle(image, near, far, paint.shade(colour, 0.7), 2)
        return image

    def _in_corners(self, image: Array, mask: Array, ink: Ink, turn: float = 0) -> None:
        inset = max(self.border, 3) + self.rng.uniform(1, 4)
        x, y = inset + mask.shape[1] / 2, inset + min(mask.shape[0], 26) / 2
        stamp(image, mask, (x, y), ink, turn)
        stamp(image, mask, (WIDTH - x, HEIGHT - y), ink, turn + 180)

    def _logo(self) -> Array:
        upper = text_mask(self.logo_font, pick(self.rng, ("SKIP-", "SKIP", "SKIP.", "Skip")), 3)
        lower = text_mask(self.logo_font, "BO", 3)
        return lettering.stacked(upper, lower, self.rng.uniform(0.5, 0.7), 0.12)

    def _big_logo(self, image: Array, colour: Colour) -> None:
        rng = self.rng
        fill = pick(rng, (self.paper, colour, paint.hsv(rng.uniform(0.03, 0.15), 0.9, 0.95)))
        ink = Ink(fill, paint.shade(paint.vivid(rng), 0.5), int(rng.integers(2, 6)), 0)
        logo = scaled(self._logo(), WIDTH * rng.uniform(0.62, 0.85), HEIGHT * rng.uniform(0.3, 0.5))
        stamp(image, logo, MIDDLE, ink, rng.uniform(-5, 28))

    def _badge(self, image: Array, at: tuple[int, int], radius: int) -> None:
        rng = self.rng
        ground, letters = pick(rng, (paint.vivid(rng), self.paper)), paint.vivid(rng)
        cv2.circle(image, at, radius, ground, -1, cv2.LINE_AA)
        cv2.circle(image, at, radius, letters, max(1, radius // 8), cv2.LINE_AA)
        monogram = scaled(text_mask(self.logo_font, "SB", 3), radius * 1.4, radius * 1.2)
        stamp(image, monogram, at, Ink(letters, self.paper, 1))

    def _wild(self) -> Array:
        """A wild is a face: marked in its corners, or lettered to be read both ways up."""
        rng, colour = self.rng, paint.vivid(self.rng)
        if self.coloured_field and rng.random() < 0.5:
            colour = paint.hsv(rng.uniform(0.04, 0.16), rng.uniform(0.75, 1), rng.uniform(0.7, 1))
        ornament = pick(rng, (self.ornament, ornaments.corner_stripes, *[ornaments.plain] * 2))
        image, ink, index_ink = self._field(colour, ornament)
        if rng.random() < (0.85 if self.coloured_field else 0.2):
            self._big_logo(image, colour)
            mark = scaled(self._logo(), rng.uniform(20, 32), rng.uniform(16, 26))
            self._in_corners(image, mark, index_ink, rng.uniform(0, 20))
            return paint.cut_out(self.rng, image, self.paper)
        turn = pick(rng, (0.0, rng.uniform(25, 60)))
        words = scaled(
            text_mask(self.logo_font, "SKIP-BO", 2),
            88 + turn * rng.uniform(0.4, 1.1),
            rng.uniform(15, 30),
        )
        striped = turn > 0 and rng.random() < 0.7
        apart = words.shape[0] / 2 + (rng.uniform(7, 12) if striped else rng.uniform(1, 5))
        dx, dy = apart * np.sin(np.radians(turn)), apart * np.cos(np.radians(turn))
        if striped:
            bars = np.repeat(np.array([[255], [0], [255], [0], [255]], np.uint8), 3, 0)
            stamp(image, np.repeat(bars, 120, 1), MIDDLE, Ink(paint.vivid(rng)), turn)
        stamp(image, words, (MIDDLE[0] - dx, MIDDLE[1] - dy), ink, turn)
        stamp(image, words, (MIDDLE[0] + dx, MIDDLE[1] + dy), ink, turn + 180)
        radius = int(rng.integers(7, 14))
        for at in ((radius + 7, radius + 7), (WIDTH - radius - 7, HEIGHT - radius - 7)):
            self._badge(image, at, radius)
        return paint.cut_out(self.rng, image, self.paper)

    def _back(self) -> Array:
        rng, colour = self.rng, paint.vivid(self.rng)
        patterned = rng.random() < 0.2
        ornament = pick(rng, ornaments.PATTERNS if patterned else ornaments.BACK_ORNAMENTS)
        on_paper = ornament is ornaments.end_bands and rng.random() < 0.8
        ground = self.paper if on_paper else pick(rng, (colour, colour, colour, paint.dark(rng)))
        image = paint.flat(SIZE, ground)
        ornament(rng, image, self.paper if patterned else paint.vivid(rng))
        if not patterned and not on_paper and rng.random() < 0.35:
            self._badge(image, (WIDTH // 2, HEIGHT // 2), int(rng.integers(24, 42)))
        elif not patterned:
            self._big_logo(image, colour)
        return paint.cut_out(self.rng, self._framed(image, colour), self.paper)
