"""Lays a saved layout over the cards now in view. The camera may have moved since."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from referee.observation import Point, Pose, Top
from referee.takeover.pile_map import MappedPile

SAME_PILE = 0.8  # card widths: a fanned pile's top moves by less, and the next pile is further
MIN_BASELINE = 2.0  # card widths between two piles, for them to fix an angle
ZOOMS = (0.75, 1.33)  # both views are in card widths, so only a changed tilt stretches them
MAX_GUESSES = 400
MOVED_CAMERA = 1.0  # cards that must fit better before the camera is thought to have moved


class Fit(NamedTuple):
    turn: complex
    shift: complex
    places: dict[int, int]  # by the spot's index
    same_cards: int

    def moved(self, pose: Pose) -> Pose:
        centre, across, along = (complex(*point) * self.turn for point in pose)
        return Pose(_point(centre + self.shift), _point(across), _point(along))


def aligned(spots: Sequence[MappedPile], tops: Mapping[int, Top]) -> Fit:
    unmoved = _fit(spots, tops, 1, 0)
    if unmoved.same_cards == sum(bool(spot.card) for spot in spots):
        return unmoved
    guesses = islice(_guesses(spots, tops), MAX_GUESSES)
    best = max((_fit(spots, tops, *guess) for guess in guesses), key=_merit, default=unmoved)
    return best if _merit(best) > _merit(unmoved) + MOVED_CAMERA else unmoved


def _merit(fit: Fit) -> float:
    return fit.same_cards + len(fit.places) / 2


def _guesses(
    spots: Sequence[MappedPile], tops: Mapping[int, Top]
) -> Iterator[tuple[complex, complex]]:
    """Any two cards that are seen again give a way in which the view may have moved."""
    twins = [
        (
            complex(*spot.pose.centre),
            [complex(*top.pose.centre) for top in tops.values() if top.face == spot.card],
        )
        for spot in spots
    ]
    twins.sort(key=lambda twin: len(twin[1]))
    for (first, firsts), (second, seconds) in combinations(twins, 2):
        if abs(second - first) < MIN_BASELINE:
            continue
        for first_now, second_now in product(firsts, seconds):
            turn = (second_now - first_now) / (second - first)
            if ZOOMS[0] < abs(turn) < ZOOMS[1]:
                yield turn, first_now - turn * first


def _fit(
    spots: Sequence[MappedPile], tops: Mapping[int, Top], turn: complex, shift: complex
) -> Fit:
    centres = {place: complex(*top.pose.centre) for place, top in tops.items()}
    near = []
    for index, spot in enumerate(spots):
        at = complex(*spot.pose.centre) * turn + shift
        gaps = ((abs(centre - at), place) for place, centre in centres.items())
        near += [(not spot.card, gap, index, place) for gap, place in gaps if gap < SAME_PILE]
    places: dict[int, int] = {}
    for _, _, index, place in sorted(near):
        if index not in places and place not in places.values():
            places[index] = place
    same = sum(tops[place].face == spots[index].card for index, place in places.items())
    return Fit(turn, shift, places, same)


def _point(value: complex) -> Point:
    return value.real, value.imag
