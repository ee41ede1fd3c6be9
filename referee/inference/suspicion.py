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
    as_named: float  # the probability of a foul by this player with this card
    of_any: float  # and of any foul with what lies there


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
    as_named = sum(each.probability for own, each in accounts if _names(own, each.belief) & names)
    of_any = sum(each.probability for _, each in accounts)
    return Suspicion(foul, likeliest.belief, as_named, of_any)


def _names(foul: OpenFoul, belief: Belief) -> set[Hashable]:
    """Who began may stay in doubt for good, but the voice names a player by their chair.

    Where one account has a player more, that chair must also be the one behind the same stock.
    """
    seat, card = foul.foul.seat, foul.move.card
    card = 9 if card == 6 else card  # Its player knows which is meant, by either name.
    spoken = card, belief.chairs[seat - 1]
    return {(spoken, belief.table.players, None), (spoken, None, belief.stock_places.get(seat))}
