"""Finds the top cards and the hands in a picture."""

from dataclasses import dataclass
from typing import TypeVar

import cv2
import numpy as np

from models.shapes import peaks
from models.spec import FINDER_FILE, FINDER_SIZE_MULTIPLE, PEOPLE_FILE, Array
from vision import quads
from vision.runtime import Network

SAME_CARD_OVERLAP = 0.45  # piles that touch share far less than this
SURE_SCORE = 0.5
DOUBTFUL_CARD_OVERLAP = 0.1  # the gap between two piles can look faintly like a card


@dataclass(frozen=True)
class Found:
    corners: Array
    score: float


AnyFound = TypeVar("AnyFound", bound=Found)


class Finder:
    def __init__(self) -> None:
        self._cards, self._people = Network(FINDER_FILE), Network(PEOPLE_FILE)

    def card_maps(self, image: Array, gain: float) -> Array:
        """The network's channels, for a picture of a padded size."""
        return np.asarray(self._cards.run(cv2.convertScaleAbs(image, alpha=gain)[None])[0][0])

    def hand_odds(self, image: Array, gain: float) -> Array:
        """For each cell of such a picture at half its size, that it shows a hand or a body."""
        return np.asarray(self._people.run(cv2.convertScaleAbs(image, alpha=gain)[None])[0][0, 0])


def shrunk(image: Array, scale: float) -> Array:
    """The picture at the finder's scale, padded on the right and below to a size it takes."""
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    # Halving has a fast path in OpenCV that an arbitrary averaging shrink lacks.
    while image.shape[1] >= max(2, 1.6 * size[0]) and image.shape[0] >= max(2, 1.6 * size[1]):
        half = (image.shape[1] // 2, image.shape[0] // 2)
        image = cv2.resize(image, half, interpolation=cv2.INTER_LINEAR)
    image = cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)
    right, below = (-side % FINDER_SIZE_MULTIPLE for side in size)
    return cv2.copyMakeBorder(image, 0, below, 0, right, cv2.BORDER_REPLICATE)


def top_cards(maps: Array) -> list[Found]:
    outlines, scores = peaks(maps)
    return distinct([Found(*card) for card in zip(outlines, scores.tolist(), strict=True)])


def clashes(card: Found, other: Array) -> bool:
    """Whether the card would lie too much on the other for both to be top cards."""
    allowed = SAME_CARD_OVERLAP if card.score >= SURE_SCORE else DOUBTFUL_CARD_OVERLAP
    return quads.overlap(card.corners, other) >= allowed


def distinct(found: list[AnyFound]) -> list[AnyFound]:
    found = sorted(found, key=lambda card: -card.score)
    outlines = np.array([card.corners for card in found]).reshape(-1, 4, 2)
    points = outlines @ np.array([1, 1j])
    centres = points.sum(1) / 4
    reach = abs(points[:, 0] - centres)
    near = abs(centres[:, None] - centres) < (reach[:, None] + reach) * 0.7
    dropped = set()
    for worse, better in zip(*(indices.tolist() for indices in near.nonzero()), strict=True):
        if better < worse and better not in dropped and clashes(found[worse], outlines[better]):
            dropped.add(worse)
    return [card for index, card in enumerate(found) if index not in dropped]
