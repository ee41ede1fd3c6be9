"""How sharp, how light and how glaring the picture of a card is."""

import cv2
import numpy as np

from models.spec import Array

CARD_SIZE = (96, 144)
INSIDE = np.s_[14:-14, 10:-10]
BLURRED = 0.036  # card widths that an edge is smeared over; a numeral's stroke is three times that
BURNT_LEVEL, BURNT_SHARE = 250, 0.12
WASHED_OUT = 0.4  # of the contrast that the other cards have
DIM_LEVEL = 60  # of 255, for the lightest part of a card


def _inside(crop: Array) -> Array:
    return np.asarray(cv2.resize(crop, CARD_SIZE, interpolation=cv2.INTER_AREA)[INSIDE])


def contrast(crop: Array) -> float:
    low, high = np.percentile(_inside(crop), (1, 99), axis=(0, 1))
    return float((high - low).max())


def lightness(crop: Array) -> float:
    return float(np.percentile(_inside(crop).max(2), 95))


def blur(crop: Array) -> float:
    """The spread of the sharpest edges, in card widths, from how much more blur flattens them."""
    inside, added = _inside(crop).astype(np.float32), 2.0
    slopes = []
    for spread in (1.0, np.hypot(1.0, added)):
        smooth = cv2.GaussianBlur(inside, (0, 0), float(spread))
        slope = np.hypot(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
        slopes.append(np.partition(slope.ravel(), -(steepest := slope.size // 70))[-steepest])
    ratio = max(slopes[0] / max(slopes[1], 1e-6), 1.001)
    return float(np.sqrt(max(0.0, added**2 / (ratio**2 - 1) - 1)) / CARD_SIZE[0])


def _burnt(crop: Array) -> float:
    return float((_inside(crop).min(2) >= BURNT_LEVEL).mean())


def glaring(crops: list[Array]) -> list[int]:
    """The cards that a reflection has washed out, judged against the others."""
    contrasts, burnt = [contrast(crop) for crop in crops], [_burnt(crop) for crop in crops]
    darkest = [float(np.percentile(_inside(crop).min(2), 1)) for crop in crops]
    white_is_burnt = np.median(burnt) > BURNT_SHARE / 4
    return [
        index
        for index in range(len(crops))
        if (burnt[index] > 2 * BURNT_SHARE and not white_is_burnt)
        or (contrasts[index] < WASHED_OUT * np.median(contrasts) and darkest[index] > 2 * DIM_LEVEL)
    ]
