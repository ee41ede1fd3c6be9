"""What each hand really did to each pile, read off the stage once the game has been acted out."""

import cmath
import math
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from benchmarks.simulation.stage import MM, Stage
from models.spec import CARD_ASPECT
from skipbo.demo.layout import Spot
from skipbo.demo.stage import Lying, Reach

ON_THE_PILE = 0.5  # card widths from its centre to fingertips that rest there

Cards = tuple[Lying, ...]


class Effect(StrEnum):
    """But for the last, these are the fields of an observation's `Change`."""

    UNTOUCHED = "untouched"
    NUDGED = "nudged"
    ONE_ADDED = "one_added"
    SEVERAL_ADDED = "several_added"
    TOP_REMOVED = "top_removed"
    PULLED_FROM_UNDER = "pulled_from_under"
    SEVERAL_REMOVED = "several_removed"
    OTHER = "other"  # a card turned up, exchanged for another, or tucked in


class Visit(NamedTuple):
    t: float  # when the hand had done
    spot: Spot
    at: complex
    before: Cards
    after: Cards
    arm: int = 0  # the number of the reach, if a hand did it
    brought: int = 0  # the face of the card that the hand came with, if any
    took: int = 0  # and that it left with
    thrown: bool = False

    @property
    def effect(self) -> Effect:
        old, new = ([card.identity for card in cards] for cards in (self.before, self.after))
        if old == new:
            is_same = all(offset_mm(*p) == 0 for p in zip(self.before, self.after, strict=True))
            return Effect.UNTOUCHED if is_same else Effect.NUDGED
        if new[: len(old)] == old:
            return Effect.ONE_ADDED if len(new) == len(old) + 1 else Effect.SEVERAL_ADDED
        if old[: len(new)] == new:
            return Effect.TOP_REMOVED if len(new) == len(old) - 1 else Effect.SEVERAL_REMOVED
        return Effect.PULLED_FROM_UNDER if set(new) < set(old) else Effect.OTHER

    @property
    def added(self) -> int:
        return len(self.after) - len(self.before)

    @property
    def offset_mm(self) -> float:
        """Of several cards added: the most that one lies from the next."""
        added = self.after[len(self.before) :]
        return max((offset_mm(*pair) for pair in pairwise(added)), default=0.0)

    @property
    def is_twin(self) -> bool:
        """One card was laid on another with the same face."""
        is_on_a_card = self.effect is Effect.ONE_ADDED and bool(self.before)
        return is_on_a_card and self.before[-1].face == self.after[-1].face


def offset_mm(first: Lying, second: Lying) -> float:
    """How far apart their corners lie, on average, whichever way up each card is."""
    turn = cmath.rect(1, math.remainder(second.angle - first.angle, math.pi))
    shift = (second.at - first.at) / cmath.rect(1, first.angle)
    corners = [complex(x, y * CARD_ASPECT) / 2 for x in (-1, 1) for y in (-1, 1)]
    return sum(abs(shift + corner * (turn - 1)) for corner in corners) / len(corners) / MM


def together(visits: Sequence[Visit]) -> Visit:
    """Visits to one pile with no view of it between them, as one. The hand is the last."""
    return visits[-1]._replace(before=visits[0].before)


def visits_of(stage: Stage) -> list[Visit]:
    """In order of time. A hand that rests on a pile and changes nothing makes one too."""
    changes: dict[float, dict[Spot, Cards]] = {}
    for t, spot, cards in stage.changes:
        changes.setdefault(t, {})[spot] = cards
    keys = {
        key.t: (reach, index)
        for reach in stage.reaches
        for index, key in enumerate(reach.keys[1:-1], 1)
    }
    landings = {flight.end_t for flight in stage.flights}
    piles: dict[Spot, Cards] = {}
    visits: list[Visit] = []
    for t in sorted({*changes, *keys}):
        done = changes.get(t) or dict(_rested_on(piles, *keys[t]))
        for spot, after in done.items():
            before, piles[spot] = piles.get(spot, ()), after
            if before or after:
                visit = Visit(t, spot, (after or before)[-1].at, before, after)
                visits.append(_by_hand(visit, *keys[t], t in landings) if t in keys else visit)
    return _joined(visits)


def _rested_on(piles: dict[Spot, Cards], reach: Reach, index: int) -> Iterator[tuple[Spot, Cards]]:
    at = reach.keys[index].at
    if at == reach.keys[index - 1].at:
        yield from ((s, c) for s, c in piles.items() if c and abs(c[-1].at - at) < ON_THE_PILE)


def _by_hand(visit: Visit, reach: Reach, index: int, thrown: bool) -> Visit:
    came, left = reach.keys[index - thrown].carried, reach.keys[index + 1].carried
    brought, took = came.face if came else 0, left.face if left else 0
    return visit._replace(arm=reach.number, brought=brought, took=took, thrown=thrown)


def _joined(visits: list[Visit]) -> list[Visit]:
    """A hand that stays on a pile after changing it pays no second visit."""
    kept: list[Visit] = []
    for visit in visits:
        is_same_stay = kept and (kept[-1].arm, kept[-1].spot) == (visit.arm, visit.spot)
        if not (is_same_stay and visit.before == visit.after):
            kept.append(visit)
    return kept
