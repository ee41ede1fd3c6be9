"""Finds and reads the cards of one picture, whatever their size and slant in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from models.shapes import brightening, rectify
from models.spec import BACK_CLASS, CARD_ASPECT, FINDER_CARD_LENGTH_PX, NO_CARD_CLASS, Array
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
from vision.recognition.recogniser import convinces
from vision.view.frame import flipped, scaling

# Cards are sought from the picture's whole height down to this share of its long side.
SMALLEST_CARD_SHARE = 1 / 34
SCALE_STEP = 1.4  # the finder is trained on a range of sizes wider than one step
MAX_ENLARGEMENT = 2.5  # beyond it there is nothing left to read
SIZE_TOLERANCE = 1.36  # a find further than this from the trained size is left to another scale
MAX_SIZE_RATIO = 1.7  # the cards of one table differ in size by perspective alone
# A tilted view squashes cards until they are square, so the picture is also tried drawn out.
STRETCHES = (1.0, 1.2, 1.45, 1 / 1.3)
SURE_READING, READING_BONUS = 0.95, 0.2  # a faint outline is a card if it reads this surely
PLAIN_CARDS, PLAIN_SCORE = 3, 0.95  # only a card that reads surely scores this
CLEAR_SCORE = 0.7  # print seldom scores this, and most cards of any game do
CERTAIN_SCORE = 0.9  # the best of a tableful of cards does, and no toy
READ_SHARE = 0.3  # most cards read, and only the odd block whose letter passes for a numeral
SQUARE_ASPECT = 1.2  # halfway from a square to a poker card, which is the broadest
SAME_OUTLINE = 0.75  # of a card's area
OLD_SAY = 0.05  # print may be all over the cloth, and one card that was laid on it counts for more


@dataclass(frozen=True)
class SeenCard(Found):
    odds: Array


def finder_scale(card_width_px: float, stretch: float = 1.0) -> Array:
    """Across and down, for a picture that is drawn out downwards by `stretch`."""
    scale = FINDER_CARD_LENGTH_PX / (card_width_px * CARD_ASPECT)
    return np.array([scale / stretch**0.5, scale * stretch**0.5], np.float32)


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
    every: list[SeenCard] = []

    def look(scale: Array) -> list[SeenCard]:
        small = shrunk(image, scale)
        found = top_cards(finder.card_maps(small, brightening(small)))
        found = [Found(card.corners / scale - 0.5, card.score) for card in found]
        found = [card for card in found if _suits(card, scale)]
        readings = reader.read(image, [card.corners for card in found])
        cards = [
            _judged(card, odds, is_lenient) for card, odds in zip(found, readings, strict=True)
        ]
        every.extend(cards)
        return [card for card in cards if card.score >= SURE_SCORE]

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
    width = usual_width(rough)
    closer = [card for stretch in STRETCHES for card in look(finder_scale(width, stretch))]
    cards = [card for card in distinct(rough + closer) if _is_agreed(card, every)]
    if not is_lenient and _are_toys(cards):
        return []
    return sorted(cards, key=lambda card: tuple(quads.centre(card.corners)[::-1]))


def survey_either_way(image: Array, finder: Finder, reader: Reader) -> list[SeenCard]:
    """Outlines in this picture, read rightly even if it is mirrored."""
    cards, back = survey(image, finder, reader), scaling(-1, 1, image.shape[1] - 1)
    is_mirrored = reader.is_mirrored([rectify(image, card.corners) for card in cards])
    turned = survey(flipped(image), finder, reader) if is_mirrored else []
    return [replace(card, corners=quads.mapped(card.corners, back)) for card in turned] or cards


def _are_toys(cards: Sequence[SeenCard]) -> bool:
    """Blocks and tiles pass for cards seen at a slant, but few of them read and none is certain."""
    are_read = sum(convinces(card.odds) for card in cards) > READ_SHARE * len(cards)
    if not cards or are_read or any(card.score > CERTAIN_SCORE for card in cards):
        return False
    _, widths, lengths = abs(quads.poses([card.corners for card in cards]))
    return bool(np.median(lengths / widths) < SQUARE_ASPECT)


def _is_agreed(card: SeenCard, every: Sequence[SeenCard]) -> bool:
    """A doubtful card has to be found at most of the scales that find anything there."""
    if card.score > CLEAR_SCORE:
        return True
    same = (o.score for o in every if quads.overlap(card.corners, o.corners) > SAME_OUTLINE)
    return bool(np.median(list(same)) >= SURE_SCORE)


def _suits(card: Found, scale: Array) -> bool:
    misfit = np.log(scale / finder_scale(quads.width(card.corners))).mean()
    return bool(abs(misfit) < np.log(SIZE_TOLERANCE))


def _judged(card: Found, odds: Array, is_lenient: bool) -> SeenCard:
    bonus = READING_BONUS * float(odds[: BACK_CLASS + 1].max() > SURE_READING)
    is_a_card = 1.0 if is_lenient else float(1 - odds[NO_CARD_CLASS])
    return SeenCard(card.corners, card.score * is_a_card + bonus, odds)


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
