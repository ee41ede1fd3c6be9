"""How probable a foul or a win is, over every belief that is kept."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

from referee.inference import costs
from referee.inference.belief import Belief, OpenFoul


class Weighed(NamedTuple):
    belief: Belief
    probability: float


class Suspicion(NamedTuple):
    foul: OpenFoul  # as the likeliest account of it has it
    belief: Belief  # that account
    by_player: float  # the probability that what lies there is a foul of this player's
    of_any: float  # and of anybody's
    of_its_face: float  # and, if it is theirs, that it is the card that this account takes it for


def weighed(beliefs: Iterable[tuple[Belief, float]]) -> list[Weighed]:
    """From each belief with its cost, likeliest first. Some weight is left for those dropped."""
    ranked = sorted(beliefs, key=lambda pair: pair[1])
    weights = [math.exp(ranked[0][1] - cost) for _, cost in ranked]
    total = sum(weights) + math.exp(-costs.NARROW_SPAN)
    return [Weighed(pair[0], weight / total) for pair, weight in zip(ranked, weights, strict=True)]


def probability(beliefs: Sequence[Weighed], holds: Callable[[Belief], bool]) -> float:
    return sum(each.probability for each in beliefs if holds(each.belief))


def likeliest_suspicion(
    beliefs: Sequence[Weighed], cards: Collection[tuple[int, int]]
) -> Suspicion | None:
    """Of these cards, each given by its place and look, the one most probably a foul."""
    by_card = defaultdict[tuple[int, int], list[tuple[OpenFoul, Weighed]]](list)
    for each in beliefs:
        if (foul := each.belief.last_foul) and foul.identity in cards:
            by_card[foul.identity].append((foul, each))
    return max(map(_suspicion, by_card.values()), key=lambda it: it.of_any, default=None)


def _suspicion(accounts: list[tuple[OpenFoul, Weighed]]) -> Suspicion:
    foul, likeliest = accounts[0]
    names = _names(foul, likeliest.belief)
    theirs = [(own, each) for own, each in accounts if _names(own, each.belief) & names]
    alike = [(own, each) for own, each in theirs if own.move.card == foul.move.card]
    of_any, by_player, as_read = (
        sum(each.probability for _, each in these) for these in (accounts, theirs, alike)
    )
    return Suspicion(foul, likeliest.belief, by_player, of_any, as_read / (by_player or 1))


def _names(foul: OpenFoul, belief: Belief) -> set[Hashable]:
    """Two accounts blame one player if they agree on the seat, or else on where everybody sits.

    Who began may stay in doubt for good, and so may a player whose turn has yet to come.
    """
    seat = foul.foul.seat
    return {
        ("seat", seat, belief.stock_places.get(seat)),
        ("chair", belief.chairs[seat - 1], belief.table.players),
    }
