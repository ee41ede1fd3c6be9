"""Refuses a lesson that would teach the wrong thing, and names the card at fault."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from calibration.faces import FACE_NAMES
from models.spec import BACK_CLASS, WILD_CLASS, Array
from referee.problem import Problem
from vision.recognition.templates import FACE_COUNT, likeness, prepared
from vision.view import quality

TWINS = 0.945  # likeness of two cards with the same face, in one photo
CONFUSABLE = 0.86
SURE = 0.9
MOSTLY_READ = 9  # numbers read; with fewer, the deck is unknown and the network is ignored
MANY_ALIKE, ROUGHLY_ALIKE = 4, 0.8
SIX, NINE = 5, 8


def pair_likeness(crops: Sequence[Array]) -> dict[tuple[int, int], float]:
    pictures = [prepared(crop) for crop in crops]
    return {
        (a, b): max(
            likeness(pictures[a], pictures[b]),
            likeness(pictures[a], np.ascontiguousarray(pictures[b][::-1, ::-1])),
        )
        for a, b in combinations(range(len(crops)), 2)
    }


def _sure_numbers(odds: Sequence[Array]) -> list[int | None]:
    numbers = [int(o.argmax()) if o[:WILD_CLASS].max() > SURE else None for o in odds]
    return numbers if len(set(numbers) - {None}) >= MOSTLY_READ else [None] * len(odds)


def are_mostly_read(odds: Sequence[Array]) -> bool:
    return any(number is not None for number in _sure_numbers(odds))


def check_count(crops: Sequence[Array], odds: Sequence[Array], gaps: Sequence[int]) -> None:
    found = len(crops)
    if found == FACE_COUNT:
        return
    numbers = _sure_numbers(odds)
    is_a_crowd = found > 2 * FACE_COUNT
    alike = {} if is_a_crowd else pair_likeness(crops)
    pairs = [pair for pair, score in alike.items() if score > ROUGHLY_ALIKE]
    backs = {card for card, own in enumerate(odds) if own.argmax() == BACK_CLASS}
    if len(backs) >= MANY_ALIKE:
        # Some of an unknown deck's backs read as something else.
        backs = backs.union(*(pair for pair in pairs if backs.intersection(pair)))
        raise Problem("many_backs", found=found, backs=len(backs))
    if is_a_crowd:
        raise Problem("wrong_count", found=found)
    kin = Counter(card for pair in pairs for card in pair)
    if found < MOSTLY_READ + 1 and max(kin.values(), default=0) + 1 >= MANY_ALIKE:
        raise Problem("many_alike", found=found, alike=max(kin.values()) + 1)
    if found == FACE_COUNT + 1:
        (first, _), score = max(alike.items(), key=lambda pair: pair[1])
        twice = [n for n, times in Counter(numbers).items() if n is not None and times > 1]
        if twice or score > TWINS:
            raise Problem("doubled_card", card=FACE_NAMES[twice[0] if twice else first])
    if found == FACE_COUNT - 1:
        if any(number is not None for number in numbers):
            # The cards before the missing one are in their places, and those after are one early.
            fits = [
                sum(float(o[place + (place >= absent)]) for place, o in enumerate(odds))
                for absent in range(FACE_COUNT)
            ]
            raise Problem("missing_card", card=FACE_NAMES[int(np.argmax(fits))])
        if len(gaps) == 1:
            raise Problem("missing_card", card=FACE_NAMES[gaps[0]])
    raise Problem("wrong_count", found=found)


def check_pictures(crops: list[Array]) -> None:
    """For fourteen crops from a camera, in order."""
    if np.median([quality.lightness(crop) for crop in crops]) < quality.DIM_LEVEL / 2:
        raise Problem("too_dark")
    if glaring := quality.glaring(crops):
        raise Problem("glaring_card", card=FACE_NAMES[glaring[0]])
    blurs = [quality.blur(crop) for crop in crops]
    if max(blurs) > quality.BLURRED:
        raise Problem("blurred_card", card=FACE_NAMES[int(np.argmax(blurs))])


def check_faces(crops: Sequence[Array], odds: Sequence[Array]) -> list[tuple[int, int]]:
    """For fourteen crops in order. Returns the pairs that could be confused."""
    numbers = _sure_numbers(odds)
    for face, number in enumerate(numbers):
        # With no underline, a 6 and a 9 are each other upside down.
        if number is None or number == face or {face, number} == {SIX, NINE}:
            continue
        if numbers[number] == number:
            raise Problem("doubled_instead", card=FACE_NAMES[number], other=FACE_NAMES[face])
        raise Problem("swapped_cards", card=FACE_NAMES[number], other=FACE_NAMES[face])
    is_known = any(number is not None for number in numbers)
    if is_known and odds[WILD_CLASS][BACK_CLASS] > SURE and odds[BACK_CLASS][WILD_CLASS] > SURE:
        raise Problem("swapped_cards", card=FACE_NAMES[BACK_CLASS], other=FACE_NAMES[WILD_CLASS])
    alike = pair_likeness(crops)
    for (first, second), score in alike.items():
        told_apart = numbers[first] == first and numbers[second] == second
        if score > TWINS and (first, second) != (SIX, NINE) and not told_apart:
            raise Problem("twin_cards", card=FACE_NAMES[first], other=FACE_NAMES[second])
    return [pair for pair, score in alike.items() if score > CONFUSABLE]
