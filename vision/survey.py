"""Finds and reads the cards of one picture, whatever their size and slant in it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from models.shapes import brightening, rectify
from models.spec import CARD_ASPECT, FINDER_CARD_LENGTH_PX, NO_CARD_CLASS, Array
from vision import quads
from vision.detection.finder import (
    SAME_CARD_OVERLAP,
    SURE_SCORE,
    Finder,
    Found,
    distinct,
    shrunk,
    top_cards,
)
from vision.recognition.reader import Reader
from vision.view.frame import flipped, scaling
from vision.view.geometry import fit_geometry

# Cards are sought from the picture's whole height down to this share of its long side.
SMALLEST_CARD_SHARE = 1 / 34
SCALE_STEP = 1.4  # the finder is trained on a range of sizes wider than one step
MAX_ENLARGEMENT = 2.5  # beyond it there is nothing left to read
SIZE_TOLERANCE = 1.36  # a find further than this from the trained size is left to another scale
MAX_SIZE_RATIO = 1.7  # the cards of one table differ in size by perspective alone
CLOSER_LOOKS = (1.0, 1.1, 1.2)  # times the scale that suits most cards
PLAIN_CARDS, PLAIN_SCORE = 3, 0.85  # enough to tell the size of all the others
CLEAR_SCORE = 0.7  # print seldom scores this, and most cards of any game do
SHAPE_TOLERANCE = 1.25  # each side of an outline is good to a tenth
SAME_OUTLINE = 0.7  # of a card's area
OLD_SAY = 0.05  # print may be all over the cloth, and one card that was laid on it counts for more


@dataclass(frozen=True)
class SeenCard(Found):
    odds: Array


def finder_scale(card_width_px: float) -> float:
    return FINDER_CARD_LENGTH_PX / (card_width_px * CARD_ASPECT)


def usual_width(cards: Sequence[Found]) -> float:
    return float(np.median([quads.width(card.corners) for card in cards]))


def survey(
    image: Array,
    finder: Finder,
    reader: Reader,
    was_there: Callable[[Array], bool] = lambda _: False,
    is_lenient: bool = False,
) -> list[SeenCard]:
    """`was_there` tells of an outline whether it is old, and so has less say in the cards' size.

    A lenient survey keeps what the reader takes for no card.
    """
    looks: dict[float, list[SeenCard]] = {}  # by scale

    def look(scale: float) -> list[SeenCard]:
        small = shrunk(image, scale)
        found = top_cards(finder.card_maps(small, brightening(small)))
        found = [Found(card.corners / scale - 0.5, card.score) for card in found]
        readings = reader.read(image, [card.corners for card in found])
        looks[scale] = [
            SeenCard(card.corners, card.score * (1 if is_lenient else _is_a_card(odds)), odds)
            for card, odds in zip(found, readings, strict=True)
        ]
        return [card for card in looks[scale] if card.score >= SURE_SCORE and _suits(card, scale)]

    rough: list[SeenCard] = []
    for width in _widths(image):
        # The small scales take the longest, and enough plain cards rule them out.
        plain = [c for c in distinct(rough) if c.score > PLAIN_SCORE and not was_there(c.corners)]
        if len(plain) >= PLAIN_CARDS and usual_width(plain) > MAX_SIZE_RATIO * width:
            break
        rough += look(finder_scale(width))
    rough = _of_one_size([card for card in rough if not _printed_on(card, rough)], was_there)
    if not rough:
        return []
    scale = finder_scale(usual_width(rough))
    closer = [card for zoom in CLOSER_LOOKS for card in look(zoom * scale)]
    agreed = ((card.score, _agreed(card, looks)) for card in distinct(rough + closer))
    cards = [card for best, card in agreed if best > CLEAR_SCORE or card.score >= SURE_SCORE]
    cards = cards if is_lenient else _borne_out(cards, image.shape[1::-1])
    return sorted(cards, key=lambda card: tuple(quads.centre(card.corners)[::-1]))


def survey_either_way(image: Array, finder: Finder, reader: Reader) -> list[SeenCard]:
    """Outlines in this picture, read rightly even if it is mirrored."""
    cards, back = survey(image, finder, reader), scaling(-1, 1, image.shape[1] - 1)
    is_mirrored = reader.is_mirrored([rectify(image, card.corners) for card in cards])
    turned = survey(flipped(image), finder, reader) if is_mirrored else []
    return [replace(card, corners=quads.mapped(card.corners, back)) for card in turned] or cards


def _is_a_card(odds: Array) -> float:
    return float(1 - odds[NO_CARD_CLASS])


def _agreed(card: SeenCard, looks: Mapping[float, Sequence[SeenCard]]) -> SeenCard:
    """With its mean score. Print may pass for a card at one scale, but seldom at the next."""
    scores = [
        max(
            (o.score for o in seen if quads.overlap(card.corners, o.corners) > SAME_OUTLINE),
            default=0,
        )
        for scale, seen in looks.items()
        if _suits(card, scale)
    ]
    return replace(card, score=fmean(scores))


def _borne_out(cards: list[SeenCard], size: tuple[int, ...]) -> list[SeenCard]:
    """A doubtful card counts only beside clear ones, and with the shape that their slant gives."""
    if not any(card.score > CLEAR_SCORE for card in cards):
        return []
    plain = [card.corners for card in cards if card.score > PLAIN_SCORE]
    if len(plain) < PLAIN_CARDS:
        return cards
    flat = fit_geometry(plain, (size[0], size[1])).full
    _, widths, lengths = abs(quads.poses([quads.warped(card.corners, flat) for card in cards]))
    fits = abs(np.log(lengths / widths / CARD_ASPECT)) < np.log(SHAPE_TOLERANCE)
    return [card for card, fit in zip(cards, fits, strict=True) if fit or card.score > PLAIN_SCORE]


def _suits(card: Found, scale: float) -> bool:
    misfit = np.log(scale / finder_scale(quads.width(card.corners)))
    return bool(abs(misfit) < np.log(SIZE_TOLERANCE))


def _widths(image: Array) -> list[float]:
    least = max(max(image.shape[:2]) * SMALLEST_CARD_SHARE, FINDER_CARD_LENGTH_PX / MAX_ENLARGEMENT)
    length, widths = float(min(image.shape[:2])), []
    while length >= least / SCALE_STEP**0.5:
        widths.append(length / CARD_ASPECT)
        length /= SCALE_STEP
    return widths


def _printed_on(card: Found, others: Sequence[Found]) -> bool:
    """A corner index can look like a small card."""
    return any(
        quads.width(other.corners) > MAX_SIZE_RATIO * quads.width(card.corners)
        and other.score > card.score
        and quads.overlap(card.corners, other.corners) > SAME_CARD_OVERLAP
        for other in others
    )


def _of_one_size(cards: list[SeenCard], was_there: Callable[[Array], bool]) -> list[SeenCard]:
    """Drops what is far from the commonest size, such as the cards printed on the game's box."""
    if not cards:
        return []
    widths = np.array([quads.width(card.corners) for card in cards])
    apart = np.abs(np.log(widths[:, None] / widths))
    says = [c.score**4 * (OLD_SAY if was_there(c.corners) else 1) for c in cards]
    votes = (apart < np.log(SIZE_TOLERANCE)) @ (widths * says)
    near = apart[votes.argmax()] < np.log(MAX_SIZE_RATIO)
    return [card for card, fits in zip(cards, near, strict=True) if fits]
