"""What else lies on a family's table. Each comes with its width in card widths."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import ornaments, paint
from models.drawing.lettering import BUILT_IN_FONT, Ink, scaled, stacked, stamp, text_mask
from models.drawing.paint import pick
from models.spec import Array

Thing = tuple[Array, float]


def clutter(rng: Generator, fonts: Sequence[str]) -> Thing:
    return pick(rng, (_mug, _phone, _score_pad, _box, _pencil))(rng, pick(rng, fonts))


def one_of_each(rng: Generator) -> tuple[Thing, ...]:
    """A mug, a phone, a score pad and the box, drawn with nothing but what is installed."""
    return tuple(draw(rng, BUILT_IN_FONT) for draw in (_mug, _phone, _score_pad, _box))


def _mug(rng: Generator, font: str) -> Thing:
    sprite = np.zeros((100, 100, 4), np.uint8)
    glaze = (*pick(rng, (paint.pale, paint.any_colour))(rng), 255)
    if rng.random() < 0.5:
        cv2.rectangle(sprite, (80, 44), (99, 56), glaze, -1)
    cv2.circle(sprite, (46, 50), 42, glaze, -1, cv2.LINE_AA)
    drink = (*pick(rng, (paint.dark, paint.any_colour))(rng), 255)
    cv2.circle(sprite, (46, 50), int(rng.integers(28, 39)), drink, -1, cv2.LINE_AA)
    return sprite, rng.uniform(1.2, 2.6)


def _phone(rng: Generator, font: str) -> Thing:
    size = (80, int(rng.integers(155, 180)))
    image = paint.flat(size, paint.dark(rng))
    if rng.random() < 0.7:
        clock = text_mask(font, f"{rng.integers(24)}:{rng.integers(6)}0")
        at = (40, rng.uniform(25, 60))
        stamp(image, scaled(clock, rng.uniform(35, 60), 18), at, Ink(paint.pale(rng)))
    return np.dstack([image, paint.rounded_mask(size, 0, 10)]), rng.uniform(1.1, 1.5)


def _score_pad(rng: Generator, font: str) -> Thing:
    size = (110, int(rng.integers(110, 180)))
    image = paint.flat(size, paint.pale(rng))
    pen, ruled = Ink(paint.shade(paint.vivid(rng), 0.5)), rng.random() < 0.4
    for y in range(20, int(rng.integers(40, size[1])), int(rng.integers(14, 26))):
        if ruled:
            cv2.line(image, (0, y + 8), (size[0], y + 8), (200, 170, 160), 1)
        for x in (30, 70):
            points = text_mask(font, str(rng.integers(40)))
            stamp(image, scaled(points, 11 * points.shape[1] / points.shape[0], 11), (x, y), pen)
    return np.dstack([image, paint.rounded_mask(size, 0, 1)]), rng.uniform(1.3, 2.4)


def _box(rng: Generator, font: str) -> Thing:
    size = (110, int(rng.integers(190, 260)))
    image = paint.flat(size, paint.vivid(rng))
    for _ in range(6):
        corners = rng.integers(0, size, (2, 2)).tolist()
        cv2.rectangle(image, corners[0], corners[1], paint.any_colour(rng), -1)
    title = scaled(text_mask(font, "SKIP-BO", 2), 100, 30)
    stamp(image, title, (55, 50), Ink(paint.pale(rng), paint.dark(rng)), rng.uniform(0, 20))
    return np.dstack([image, paint.rounded_mask(size, 0, 1)]), rng.uniform(1.6, 2.6)


def _pencil(rng: Generator, font: str) -> Thing:
    size = (10, 180)
    return np.dstack([paint.flat(size, paint.vivid(rng)), paint.rounded_mask(size, 0, 3)]), 0.15


def household_thing(rng: Generator, pictures: Sequence[Array]) -> Thing:
    """Any object at all, a blank sheet, a dark gadget, or something with keys."""
    kind = rng.random()
    if kind < 0.5:
        return pick(rng, pictures), rng.uniform(0.7, 2.6)
    size = (100, int(rng.integers(100, 220)))
    if kind < 0.65:
        sheet = paint.lit(
            paint.flat(size, paint.pale(rng)), 1 + paint.clouds(rng, size, (3, 3)) / 40
        )
        return np.dstack([sheet, paint.rounded_mask(size, 0, 1)]), rng.uniform(1.6, 4)
    case = paint.shade(paint.any_colour(rng), rng.uniform(0.15, 0.6))
    image, step = paint.flat(size, case), int(rng.integers(12, 30))
    if kind < 0.8:
        keys = pick(rng, (paint.dark, paint.pale))(rng)
        for x, y in np.mgrid[8 : size[0] - step : step, 8 : size[1] - step : step].reshape(2, -1).T:
            image[y : y + step - 4, x : x + step - 4] = keys
    else:
        image[: int(rng.integers(10, 50))] = paint.shade(case, rng.uniform(0.5, 1.8))
        image = paint.lit(image, 1 + 0.15 * paint.clouds(rng, size, (3, 3)))
    return np.dstack([image, paint.rounded_mask(size, 0, step // 2)]), rng.uniform(0.7, 2.4)


def leaflet(rng: Generator, fonts: Sequence[str]) -> Array:
    """A sprite of a sheet with a heading and small print, such as the rules."""
    size, font, ink = (140, 180), pick(rng, fonts), Ink(paint.shade(paint.any_colour(rng), 0.5))
    image, top = paint.flat(size, paint.pale(rng)), int(rng.integers(25, 120))
    heading = text_mask(font, pick(rng, ("RULES", "Menu", "GAME", "Notes", "JEU")), 2)
    stamp(image, scaled(heading, rng.uniform(50, 120), rng.uniform(14, 36)), (70, top), ink)
    for y in range(top + int(rng.integers(22, 60)), size[1] - 8, int(rng.integers(5, 12))):
        stamp(image, scaled(text_mask(font, "the cards are dealt"), 120, 4), (70, y), ink)
    return np.dstack([image, paint.rounded_mask(size, 0, 1)])


def printed_box(rng: Generator, fonts: Sequence[str], cards: Sequence[Array]) -> Thing:
    """The game's box, with its logo and a fan of small cards printed on the lid."""
    size, widths = (160, int(rng.integers(200, 330))), rng.uniform(1.5, 2.8)
    image = paint.flat(size, paint.vivid(rng))
    ornaments.sash(rng, image, paint.vivid(rng))
    card = size[0] / widths * rng.uniform(0.4, 0.85)
    pivot, first = np.array([80, size[1] * rng.uniform(0.8, 1.1)]), rng.uniform(-0.9, 0)
    for turn in first + rng.uniform(0.2, 0.4) * np.arange(int(rng.integers(3, 7))):
        at = pivot + card * 1.1 * np.array([np.sin(turn), -np.cos(turn)])
        paint.paste(image, pick(rng, cards), paint.rectangle(at, card, turn))
    font = pick(rng, fonts)
    logo = stacked(text_mask(font, "SKIP-", 3), text_mask(font, "BO", 3), 0.6, 0.12)
    ink = Ink(pick(rng, (paint.pale, paint.vivid))(rng), paint.dark(rng), 4)
    at_top = (80, size[1] * rng.uniform(0.2, 0.45))
    stamp(image, scaled(logo, *rng.uniform((95, 70), (150, 120))), at_top, ink, rng.uniform(0, 25))
    return np.dstack([image, paint.rounded_mask(size, 0, 1)]), widths
