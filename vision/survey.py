"""Finds and reads the cards of one picture, whatever their size in it."""

from dataclasses import dataclass

import numpy as np

from models.spec import CARD_ASPECT, FINDER_CARD_LENGTH_PX, NO_CARD_CLASS, Array
from vision import quads
from vision.finder import (
    SAME_CARD_OVERLAP,
    SURE_SCORE,
    Finder,
    Found,
    brightening,
    distinct,
    shrunk,
    top_cards,
)
from vision.reader import Reader

# Cards are sought from the picture's whole height down to this share of its long side.
SMALLEST_CARD_SHARE = 1 / 34
SCALE_STEP = 1.4  # the finder is trained on a range of sizes wider than one step
MAX_ENLARGEMENT = 2.5  # beyond it there is nothing left to read
SIZE_TOLERANCE = 1.36  # a find further than this from the trained size is left to another scale
# The cards of one table differ in size by perspective alone.
MAX_SIZE_RATIO = 1.7


@dataclass(frozen=True)
class SeenCard:
    corners: Array
    odds: Array
    score: float


def finder_scale(card_width_px: float) -> float:
    return FINDER_CARD_LENGTH_PX / (card_width_px * CARD_ASPECT)


def survey(image: Array, finder: Finder, reader: Reader) -> list[SeenCard]:
    found = []
    for scale in _scales(image):
        small = shrunk(image, scale)
        for card in top_cards(finder.maps(small, brightening(small))[0], scale):
            misfit = abs(np.log(scale / finder_scale(quads.width(card.corners))))
            if misfit < np.log(SIZE_TOLERANCE):
                found.append(card)
    readings = reader.read(image, [card.corners for card in found])
    odds_of, judged = {}, []
    for card, odds in zip(found, readings, strict=True):
        judged.append(Found(card.corners, card.score * float(1 - odds[NO_CARD_CLASS])))
        odds_of[id(card.corners)] = odds
    sure = [card for card in judged if card.score >= SURE_SCORE]
    cards = distinct(_of_one_size([card for card in sure if not _printed_on(card, sure)]))
    cards.sort(key=lambda card: tuple(quads.centre(card.corners)[::-1]))
    return [SeenCard(card.corners, odds_of[id(card.corners)], card.score) for card in cards]


def _scales(image: Array) -> list[float]:
    scale = FINDER_CARD_LENGTH_PX / min(image.shape[:2])
    last = FINDER_CARD_LENGTH_PX / (max(image.shape[:2]) * SMALLEST_CARD_SHARE)
    scales = []
    while scale <= min(last * SCALE_STEP**0.5, MAX_ENLARGEMENT):
        scales.append(scale)
        scale *= SCALE_STEP
    return scales


def _printed_on(card: Found, others: list[Found]) -> bool:
    """A corner index can look like a small card."""
    return any(
        quads.width(other.corners) > MAX_SIZE_RATIO * quads.width(card.corners)
        and other.score > card.score
        and quads.overlap(card.corners, other.corners) > SAME_CARD_OVERLAP
        for other in others
    )


def _of_one_size(cards: list[Found]) -> list[Found]:
    """Drops what is far from the commonest size, such as the cards printed on the game's box."""
    if not cards:
        return []
    sizes = np.log([quads.width(card.corners) for card in cards])
    alike = np.abs(sizes[:, None] - sizes) < np.log(SIZE_TOLERANCE)
    usual = sizes[
        (alike @ np.array([card.score**4 * quads.width(card.corners) for card in cards])).argmax()
    ]
    near = np.abs(sizes - usual) < np.log(MAX_SIZE_RATIO)
    return [card for card, fits in zip(cards, near, strict=True) if fits]
