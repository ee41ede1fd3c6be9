"""What training and vision both do: code an outline, brighten a picture, and crop a card."""

import math
from functools import cache

import cv2
import numpy as np

from models.spec import (
    CARD_ASPECT,
    FINDER_CARD_LENGTH_PX,
    FINDER_STRIDE,
    READER_MARGIN,
    READER_SIZE,
    Array,
)

SHAPE_CHANNELS = 5
MIN_SCORE = 0.16  # low, since the reader has the last word on what is a card
AROUND = np.mgrid[-1:2, -1:2].reshape(2, 1, 9)  # the cells that vote on a peak's outline
HIGHLIGHT_RANK, BRIGHT = 0.997, 210
MAX_GAIN = 3.5  # more than this brings up only noise


def encode_shape(corners: Array) -> Array:
    """Length, width, skew and the doubled angle, which is the same either way up.

    Corners go clockwise, and the first two span a short side.
    """
    across = (corners[1] - corners[0] + corners[2] - corners[3]) / 2
    along = (corners[3] - corners[0] + corners[2] - corners[1]) / 2
    length, width = float(np.hypot(*along)), float(np.hypot(*across))
    angle = np.arctan2(along[1], along[0])
    return np.array(
        [
            np.log(length / FINDER_CARD_LENGTH_PX),
            np.log(width * CARD_ASPECT / FINDER_CARD_LENGTH_PX),
            np.arcsin(np.dot(across, along) / (length * width)),
            np.cos(2 * angle),
            np.sin(2 * angle),
        ],
        np.float32,
    )


def decode_shapes(centres: Array, shapes: Array) -> Array:
    """The corners of each card, from one centre and one shape a row."""
    length, width, skew, cos, sin = shapes.T
    heading = np.exp(0.5j * np.arctan2(sin, cos)) * FINDER_CARD_LENGTH_PX / 2
    along = heading * np.exp(length)
    across = heading * np.exp(width + 1j * (skew - np.pi / 2)) / CARD_ASPECT
    offsets = np.stack([-along - across, -along + across, along + across, along - across], 1)
    return np.asarray(centres[:, None] + np.stack([offsets.real, offsets.imag], 2), np.float32)


def peaks(maps: Array) -> tuple[Array, Array]:
    """The outlines and scores in the finder's channels. A pixel's corner has whole coordinates."""
    score = maps[0]
    is_peak = (score >= MIN_SCORE) & (score == cv2.dilate(score, np.ones((3, 3), np.uint8)))
    rows, columns = np.array(is_peak.nonzero())[..., None] + AROUND
    rows = np.minimum(np.maximum(rows, 0), score.shape[0] - 1)
    columns = np.minimum(np.maximum(columns, 0), score.shape[1] - 1)
    cells = maps.reshape(len(maps), -1).take(rows * score.shape[1] + columns, 1)
    votes, weights = cells[1:], cells[0] ** 3
    votes[0] += columns + 0.5
    votes[1] += rows + 0.5
    means = ((votes * weights).sum(2) / weights.sum(1)).T
    return decode_shapes(means[:, :2] * FINDER_STRIDE, means[:, 2:]), score[is_peak]


def brightening(image: Array) -> float:
    """The gain that brings a dim picture up to where the finder is at its best."""
    blue, green, red = cv2.split(np.ascontiguousarray(image[::3, ::3]))
    lightest = np.sort(cv2.max(cv2.max(blue, green), red), axis=None, kind="stable")
    highlights = float(lightest[int(HIGHLIGHT_RANK * len(lightest))])
    return min(MAX_GAIN, max(1.0, BRIGHT / max(highlights, 1.0)))


def rectify(image: Array, corners: Array, size: tuple[int, int] = READER_SIZE) -> Array:
    """The card stood upright, with its margin."""
    width, height = size
    # A warp does not average, so a large card is cut out large and then shrunk.
    zoom = min(max(1, math.ceil(math.dist(corners[3], corners[0]) / height)), 6)
    large = (width * zoom, height * zoom)
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), _card_in_a_crop(large))
    crop = cv2.warpPerspective(image, warp, large, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(crop, size, interpolation=cv2.INTER_AREA)


@cache
def _card_in_a_crop(size: tuple[int, int]) -> Array:
    inset = READER_MARGIN / (1 + 2 * READER_MARGIN)
    unit = np.array([[inset, inset], [1 - inset, inset], [1 - inset] * 2, [inset, 1 - inset]])
    return np.asarray(unit * size - 0.5, np.float32)
