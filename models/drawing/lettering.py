"""Text as masks, and masks stamped on a picture with an outline and a shadow."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from models.drawing.paint import Colour, blend, flat
from models.spec import Array

GLYPH_PX = 80
BUILT_IN_FONT = ""


@dataclass(frozen=True)
class Ink:
    fill: Colour
    outline: Colour | None = None
    outline_px: int = 2
    shadow_px: int = 0


@lru_cache(maxsize=8192)
def text_mask(font_file: str, text: str, weight: int = 0) -> Array:
    font = (
        ImageFont.truetype(font_file, GLYPH_PX) if font_file else ImageFont.load_default(GLYPH_PX)
    )
    page = Image.new("L", (GLYPH_PX * (len(text) + 2), GLYPH_PX * 2))
    ImageDraw.Draw(page).text(
        (GLYPH_PX // 2, GLYPH_PX // 4), text, 255, font, stroke_width=weight, stroke_fill=255
    )
    return np.array(page.crop(page.getbbox()))


def flagged_one(stem: float, flag: float, drop: float) -> Array:
    """The 1 of geometric display faces, a bar with a large slanted flag: few free fonts have it."""
    outline = [(flag + stem, 0), (flag + stem, 1), (flag, 1), (flag, 0.3)]
    outline += [(flag * 0.35, drop + 0.16), (0, drop), (flag + stem * 0.5, 0)]
    mask = np.zeros((GLYPH_PX, int((flag + stem) * GLYPH_PX) + 1), np.uint8)
    cv2.fillPoly(mask, [(np.array(outline) * GLYPH_PX).astype(np.int32)], 255, cv2.LINE_AA)
    return mask


def scaled(mask: Array, width: float, height: float) -> Array:
    size = (max(2, round(width)), max(2, round(height)))
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)


def side_by_side(masks: list[Array], gap: float) -> Array:
    parts = []
    for mask in masks:
        part = scaled(mask, mask.shape[1] * GLYPH_PX / mask.shape[0], GLYPH_PX)
        parts += [part, np.zeros((GLYPH_PX, int(gap * GLYPH_PX)), np.uint8)]
    return np.hstack(parts[:-1])


def stacked(upper: Array, lower: Array, lower_share: float, gap: float) -> Array:
    width = upper.shape[1]
    lower = scaled(lower, width * lower_share, upper.shape[0])
    left = (width - lower.shape[1]) // 2
    lower = np.pad(lower, ((int(gap * upper.shape[0]), 0), (left, width - lower.shape[1] - left)))
    return np.vstack([upper, lower])


def underlined(mask: Array, gap: float, thickness: float) -> Array:
    """Padded above as much as below, so that the numeral stays in the middle."""
    space, bar = (max(1, int(share * mask.shape[0])) for share in (gap, thickness))
    padded = np.pad(mask, ((space + bar, space + bar), (0, 0)))
    padded[-bar:] = 255
    return padded


def stamp(image: Array, mask: Array, at: tuple[float, float], ink: Ink, turn: float = 0) -> None:
    """Print the mask centred on `at`, turned by `turn` degrees."""
    middle = (mask.shape[1] / 2, mask.shape[0] / 2)
    warp = cv2.getRotationMatrix2D(middle, turn, 1)
    warp[:, 2] += np.subtract(at, middle)
    placed = cv2.warpAffine(mask, warp, (image.shape[1], image.shape[0]))
    layers: list[tuple[Array, Colour]] = []
    edge = placed
    if ink.outline:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * ink.outline_px + 1,) * 2)
        edge = cv2.dilate(placed, disc)
        layers.append((edge, ink.outline))
    if ink.shadow_px:
        cast = np.roll(edge, (ink.shadow_px, ink.shadow_px), (0, 1))
        layers.insert(0, (cast, ink.outline or (20, 20, 20)))
    for layer, colour in [*layers, (placed, ink.fill)]:
        x, y, width, height = cv2.boundingRect(layer)
        if width and height:
            window = np.s_[y : y + height, x : x + width]
            alpha = layer[window].astype(np.float32) / 255
            image[window] = blend(image[window], flat((width, height), colour), alpha)
