"""Measures the camera's view from the cards in it, and says what to change."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from models.shapes import rectify
from models.spec import CARD_ASPECT, Array
from vision import quads
from vision.survey import SeenCard
from vision.view import quality

FULL_HD_PIXELS = 1920 * 1080
MIN_CARD_LENGTH_PX = 60  # below it, a numeral's strokes are two pixels wide
MAX_TILT_DEGREES = 50  # 45 is refereed, and the estimate is rough
MIN_FPS = 5

Advice = tuple[str, dict[str, int]]  # a catalogue key, with its details


@dataclass(frozen=True)
class ViewQuality:
    card_length_px: int  # of the smallest card
    tilt_degrees: int
    blur: float  # card widths
    lightness: int  # of 255
    glaring_cards: int


def measure(image: Array, cards: Sequence[SeenCard]) -> ViewQuality:
    crops = [rectify(image, card.corners, quality.CARD_SIZE) for card in cards]
    return ViewQuality(
        round(min(quads.width(card.corners) for card in cards) * CARD_ASPECT),
        round(_tilt(cards)),
        float(np.median([quality.blur(crop) for crop in crops])),
        round(float(np.median([quality.lightness(crop) for crop in crops]))),
        len(quality.glaring(crops)),
    )


def _tilt(cards: Sequence[SeenCard]) -> float:
    least, most = np.linalg.eigvalsh(quads.squash([card.corners for card in cards]))
    return math.degrees(math.acos(math.sqrt(least / most)))


def camera_advice(size: tuple[int, int], slowness: Advice | None = None) -> Iterator[Advice]:
    if size[0] * size[1] < FULL_HD_PIXELS:
        yield "small_picture", {"width": size[0], "height": size[1]}
    if slowness:
        yield slowness


def rate_advice(fps: float, is_wired: bool) -> Advice | None:
    if round(fps) >= MIN_FPS:
        return None
    return "slow_camera" if is_wired else "slow_wifi", {"fps": round(fps), "needed": MIN_FPS}


def view_advice(view: ViewQuality) -> Iterator[Advice]:
    if view.card_length_px < MIN_CARD_LENGTH_PX:
        yield "small_cards", {"length": view.card_length_px, "needed": MIN_CARD_LENGTH_PX}
    if view.tilt_degrees > MAX_TILT_DEGREES:
        yield "too_tilted", {"degrees": view.tilt_degrees}
    if view.blur > quality.BLURRED:
        yield "out_of_focus", {}
    if view.lightness < quality.DIM_LEVEL:
        yield "dim_light", {}
    if view.glaring_cards:
        yield "glare", {}
