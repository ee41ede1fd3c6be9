"""What is printed on a cloth or a mat, or burnt into the picture. None of it is a card.

Each function paints on the picture in place. `width` is a card's, in pixels.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import paint
from models.drawing.lettering import Ink, scaled, stamp, text_mask
from models.drawing.paint import Colour, paste, pick, rectangle
from models.spec import CARD_ASPECT, Array

CAPITALS, DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
# Dense glyphs, which stand in for other scripts and for crests.
GLYPHS = "ЖЩФБЮΞΩΨΘ§¶&@#%ÆŒß€¥"


def any_word(rng: Generator) -> str:
    letters = pick(rng, (CAPITALS, CAPITALS, CAPITALS.lower(), DIGITS, DIGITS, GLYPHS))
    return "".join(pick(rng, letters) for _ in range(pick(rng, (1, 1, 2, 3, 4, 5, 6))))


def any_ink(rng: Generator) -> Colour:
    return pick(rng, (paint.pale, paint.pale, paint.dark, paint.vivid, paint.vivid))(rng)


def write(image: Array, mask: Array, at: Array, height: float, ink: Ink, turn: float = 0.0) -> None:
    """Prints a word of this height, touching only the part of the picture around it."""
    mask = scaled(mask, height * mask.shape[1] / mask.shape[0], height)
    reach = int(np.hypot(*mask.shape) / 2) + 4
    x, y = at.astype(int).tolist()
    left, top = max(0, x - reach), max(0, y - reach)
    window = image[top : max(0, y + reach), left : max(0, x + reach)]
    if window.size:
        stamp(window, mask, (x - left, y - top), ink, turn)


def _barred_glyph(rng: Generator) -> Array:
    """Strokes on a grid, as in Chinese or in a square display face: some close into a box."""
    mask, stroke = np.zeros((80, 80), np.uint8), int(rng.integers(5, 17))
    for _ in range(int(rng.integers(3, 8))):
        start, end = rng.choice((10, 10, 30, 50, 70, 70), (2, 2))
        if rng.random() < 0.8:
            kept = rng.integers(2)
            end[kept] = start[kept]
        cv2.line(mask, start.tolist(), end.tolist(), 255, stroke, cv2.LINE_AA)
    if rng.random() < 0.5:
        corners = np.array([[10, 10], [70, 10], [70, 70], [10, 70]], np.int32)
        cv2.polylines(mask, [np.roll(corners, rng.integers(4), 0)], rng.random() < 0.4, 255, stroke)
    return mask


def lettering(rng: Generator, image: Array, width: float, fonts: Sequence[str]) -> None:
    turn = pick(rng, (0, 90, 180, rng.uniform(0, 360), rng.uniform(0, 360)))
    font, ink, tallest = pick(rng, fonts), any_ink(rng), rng.uniform(0.5, 1.7)
    stretch, is_barred = np.exp(rng.uniform(-0.4, 0.6)), rng.random() < 0.3
    for at in _scattered(rng, image, width * tallest * rng.uniform(1.6, 3.2)):
        ink = any_ink(rng) if rng.random() < 0.3 else ink
        outline = any_ink(rng) if rng.random() < 0.1 else None
        word = text_mask(font, any_word(rng), pick(rng, (0, 2, 4)))
        if is_barred:
            word = np.hstack([_barred_glyph(rng) for _ in range(int(rng.integers(1, 5)))])
        word = scaled(word, stretch * word.shape[1], word.shape[0])
        write(image, word, at, width * tallest * rng.uniform(0.5, 1), Ink(ink, outline), turn)


def tartan(rng: Generator, image: Array, width: float) -> None:
    """Stripes of a few dyes, woven across the same stripes. With two dyes it is gingham."""
    dyes = [any_ink(rng) for _ in range(int(rng.integers(2, 5)))]
    breadths = rng.choice((0.04, 0.1, 0.25, 0.5, 1, 1.3), pick(rng, (2, 2, 3, 4, 6)))
    breadths = np.maximum(1, breadths * width * rng.uniform(0.7, 1.4)).astype(int)
    half = np.repeat([dyes[n % len(dyes)] for n in range(len(breadths))], breadths, 0)
    sett = np.vstack([half, half[::-1]]) if len(breadths) > 2 else half
    rows = np.arange(image.shape[0]) / pick(rng, (1, 1, CARD_ASPECT))
    columns = np.arange(image.shape[1])
    weft, warp = (
        sett[(threads.astype(int) + rng.integers(len(sett))) % len(sett)].astype(np.uint8) // 2
        for threads in (rows, columns)
    )
    image[:] = weft[:, None] + warp[None]


def fruit(rng: Generator) -> Array:
    """A sprite, for where no pictures are installed."""
    sprite, skin = np.zeros((100, 100, 4), np.uint8), paint.vivid(rng)
    axes = (int(rng.integers(24, 42)), int(rng.integers(32, 42)))
    cv2.ellipse(sprite, (50, 56), axes, 0, 0, 360, (*skin, 255), -1, cv2.LINE_AA)
    cv2.ellipse(sprite, (40, 44), (5, 10), 20, 0, 360, (*paint.pale(rng), 255), -1, cv2.LINE_AA)
    leaf = (*paint.hsv(0.33, 0.8, rng.uniform(0.3, 0.7)), 255)
    cv2.ellipse(sprite, (62, 14), (18, 8), -25, 0, 360, leaf, -1, cv2.LINE_AA)
    return sprite


def motifs(rng: Generator, image: Array, width: float, pictures: Sequence[Array]) -> None:
    chosen = [pick(rng, pictures) for _ in range(3)]
    size = width * rng.uniform(0.5, 2.0)
    for at in _scattered(rng, image, size * rng.uniform(1.1, 2.2)):
        sprite = pick(rng, chosen)
        aspect = sprite.shape[0] / sprite.shape[1]
        paste(image, sprite, rectangle(at, size / aspect**0.5, rng.uniform(0, 7), aspect))


def placemat(rng: Generator, image: Array, width: float) -> None:
    size = (256, 192)
    mat = paint.flat(size, pick(rng, (paint.any_colour, paint.vivid, paint.pale))(rng))
    if rng.random() < 0.3:
        tartan(rng, mat, 14)
    if rng.random() < 0.6:
        inset, stroke = int(rng.integers(2, 14)), int(rng.integers(1, 6))
        far = (size[0] - inset, size[1] - inset)
        cv2.rectangle(mat, (inset, inset), far, any_ink(rng), stroke)
    sprite = np.dstack([mat, paint.rounded_mask(size, 0, pick(rng, (1, 8, 30, 90)))])
    centre = rng.uniform(0, image.shape[1::-1])
    paste(image, sprite, rectangle(centre, width * rng.uniform(3, 8), rng.uniform(0, 7), 0.75))


def zone(rng: Generator, ground: Colour, fonts: Sequence[str]) -> Array:
    """A sprite of the place that a play mat marks out for a card: an outline, a tint, or both."""
    size, radius = (80, 120), int(rng.integers(1, 12))
    whole = paint.rounded_mask(size, 0, radius)
    inside = paint.rounded_mask(size, int(rng.integers(1, 5)), radius)
    tint = paint.shade(ground, rng.uniform(0.5, 1.7))
    line = pick(rng, (tint, any_ink(rng), paint.pale(rng)))
    image = paint.blend(paint.flat(size, line), paint.flat(size, tint), inside / np.float32(255))
    alpha = whole if rng.random() < 0.45 else cv2.subtract(whole, inside)
    if fonts and rng.random() < 0.25:
        word = scaled(text_mask(pick(rng, fonts), any_word(rng) + "E"), 56, 14)
        image[53:67, 12:68][word > 128] = line
        alpha[53:67, 12:68] |= word
    return np.dstack([image, alpha])


def zones(rng: Generator, image: Array, width: float) -> None:
    """With no word in them, since the finder cannot tell such a zone from a home-made card."""
    sprite, angle = zone(rng, mean_colour(image), fonts=()), rng.uniform(0, np.pi)
    size, middle = width * rng.uniform(0.95, 1.35), np.array(image.shape[1::-1]) / 2
    across = size * rng.uniform(1.05, 1.7) * np.array([np.cos(angle), np.sin(angle)])
    along = size * rng.uniform(1.7, 2.6) * np.array([-np.sin(angle), np.cos(angle)])
    start = middle + rng.uniform(-width, width, 2)
    for column, row in np.ndindex(5, 3):
        at = start + (column - 2) * across + (row - 1) * along
        paste(image, sprite, rectangle(at, size, angle))


def clock(rng: Generator, image: Array, width: float, fonts: Sequence[str]) -> None:
    day, month, hour, minute = rng.integers(1, (29, 13, 24, 60))
    words = text_mask(pick(rng, fonts), f"{day:02}-{month:02} {hour:02}:{minute:02}")
    ink = Ink(pick(rng, (paint.pale, paint.pale, paint.dark))(rng))
    write(image, words, rng.uniform(0, image.shape[1::-1]), width * rng.uniform(0.15, 0.6), ink)


def mean_colour(image: Array) -> Colour:
    blue, green, red = (int(level) for level in cv2.mean(image)[:3])
    return blue, green, red


def _scattered(rng: Generator, image: Array, step: float) -> Array:
    height, breadth = image.shape[:2]
    grid = np.mgrid[0 : breadth + step : step, 0 : height + step : step].reshape(2, -1).T
    spots = grid - rng.uniform(0, step, 2) + rng.normal(0, 0.12 * step, grid.shape)
    return np.asarray(spots[rng.random(len(spots)) < 0.85])
