"""The demo's own cards, hands and table, drawn with nothing but what is installed."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.drawing import lettering, ornaments, paint
from models.drawing.arms import arm_sprite
from models.drawing.deck import DeckStyle
from models.spec import BACK_CLASS, Array

SKIN = (135, 165, 215)
# Across the hand, how far up, and how thick: the thumb, then four fingers.
FINGERS = ((22, 125, 25), (62, 36, 25), (90, 20, 26), (117, 32, 24), (141, 66, 21))


@dataclass(frozen=True)
class Artwork:
    cards: list[Array]  # 1 to 12, the wild, the back
    arms: list[Array]  # by seat
    table: Array


def demo_artwork(seed: int = 0) -> Artwork:
    rng = np.random.default_rng(seed)
    style = DeckStyle(rng, [lettering.BUILT_IN_FONT])
    style.weight, style.paper, style.border, style.one = 3, (245, 248, 250), 6, None
    style.coloured_field, style.frame_line, style.ornament = True, False, ornaments.rays
    style.numeral_height, style.stretch, style.index_height = 62, 0.95, 19
    style.underlines = (6, 9)
    cards = [style.card(face) for face in range(BACK_CLASS + 1)]
    size = (640, 360)
    grain = paint.clouds(rng, size, (6, 150))
    table = paint.lit(paint.flat(size, (95, 140, 185)), 1 + 0.06 * grain)
    return Artwork(cards, [arm_sprite(rng, _hand()) for _ in range(6)], table)


def _hand() -> Array:
    mask = np.zeros((290, 170), np.uint8)
    for x, top, thickness in FINGERS:
        root = (int(95 + (x - 95) * 0.8), 200 if top > 100 else 150)
        cv2.line(mask, (x, top), root, 255, thickness, cv2.LINE_AA)
    cv2.ellipse(mask, (96, 180), (54, 68), 0, 0, 360, 255, -1, cv2.LINE_AA)
    cv2.rectangle(mask, (60, 200), (132, 290), 255, -1)
    roundness = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 14, 1)
    return np.dstack([paint.lit(paint.flat((170, 290), SKIN), 0.68 + 0.32 * roundness), mask])
