"""Finds the top cards and the hands in a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.shapes import decode_shape
from models.spec import FINDER_FILE, FINDER_SIZE_MULTIPLE, FINDER_STRIDE, Array
from vision import quads
from vision.runtime import Network

MIN_SCORE = 0.35  # low, since the reader has the last word on what is a card
SAME_CARD_OVERLAP = 0.45  # piles that touch share far less than this


@dataclass(frozen=True)
class Found:
    corners: Array
    score: float


class Finder:
    def __init__(self) -> None:
        self._network = Network(FINDER_FILE)

    def maps(self, image: Array) -> tuple[Array, Array]:
        """The network's card channels and hand mask, for a picture of a padded size."""
        cards, hands = self._network.run(image[None])
        return cards[0], hands[0, 0]


def shrunk(image: Array, scale: float) -> Array:
    """The picture at the finder's scale, padded on the right and below to a size it takes."""
    size = (max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))
    # Halving has a fast path in OpenCV that an arbitrary averaging shrink lacks.
    while image.shape[1] >= 1.6 * size[0] and min(image.shape[:2]) >= 2:
        half = (image.shape[1] // 2, image.shape[0] // 2)
        image = cv2.resize(image, half, interpolation=cv2.INTER_LINEAR)
    image = cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)
    right, below = (-side % FINDER_SIZE_MULTIPLE for side in size)
    return cv2.copyMakeBorder(image, 0, below, 0, right, cv2.BORDER_REPLICATE)


def top_cards(maps: Array, scale: float) -> list[Found]:
    """The cards in the finder's channels, in the pixels of the picture before it was shrunk."""
    score = maps[0]
    peaks = (score >= MIN_SCORE) & (score == cv2.dilate(score, np.ones((3, 3), np.uint8)))
    found = []
    for row, column in np.argwhere(peaks):
        rows, columns = slice(max(row - 1, 0), row + 2), slice(max(column - 1, 0), column + 2)
        votes = maps[1:, rows, columns].copy()
        votes[0] += np.arange(votes.shape[2]) + columns.start + 0.5
        votes[1] += np.arange(votes.shape[1])[:, None] + rows.start + 0.5
        weight = score[rows, columns] ** 3
        mean = (votes * weight).sum((1, 2)) / weight.sum()
        corners = decode_shape(mean[:2] * FINDER_STRIDE, mean[2:]) / np.float32(scale) - 0.5
        found.append(Found(corners, float(score[row, column])))
    return distinct(found)


def distinct(found: list[Found]) -> list[Found]:
    kept: list[Found] = []
    for card in sorted(found, key=lambda card: -card.score):
        if all(quads.overlap(card.corners, other.corners) < SAME_CARD_OVERLAP for other in kept):
            kept.append(card)
    return kept
