"""After a blind spell the changes come in no order, so their orders are searched."""

import math
from collections.abc import Iterator, Sequence

from referee.inference.beam import Beam, pruned
from referee.inference.belief import BACK, Belief, Role
from referee.inference.evidence import Evidence
from referee.inference.hand import Watch
from referee.inference.transitions.missing import after_a_gap
from referee.rules import WILD

ORDERS = 6  # kept at each step, and as many beliefs for each

Order = tuple[frozenset[int], list[Belief]]  # the changes that are left, and the beliefs so far


def take_in_any_order(beam: Beam, changes: Sequence[Evidence]) -> Iterator[int]:
    """Yields the work that it does. The beam changes only at the end."""
    beliefs = beam.beliefs
    for seen in (spare := [seen for seen in changes if _is_spare(beam, seen, changes)]):
        beliefs = beam.after(beliefs, seen, beam.span)
        yield len(beliefs)
    if changes := [seen for seen in changes if seen not in spare]:
        orders = [(frozenset(range(len(changes))), [belief.in_doubt() for belief in beliefs])]
        yield from _search(beam, changes, orders)
        # What was lifted out of sight is far more likely played than still in a hand.
        t = max(seen.t for seen in changes)
        aged = (after_a_gap(belief, t) for belief in orders[0][1])
        beliefs = [_unsure_of_values(belief, changes) for belief in aged]
    beam.settle_on(beliefs)


def _is_spare(beam: Beam, seen: Evidence, changes: Sequence[Evidence]) -> bool:
    """Backs that come and go away from the game's piles need no place in the order."""
    is_apart = seen.place != beam.seating.draw_pile and not beam.best.in_play([seen.place])
    return is_apart and all(o.card in (None, BACK) for o in changes if o.place == seen.place)


def _search(beam: Beam, changes: Sequence[Evidence], orders: list[Order]) -> Iterator[int]:
    """Extends the orders in place, a change at a time, until none is left."""
    # What each change costs at the least, so that an order gains nothing by putting one off.
    floors = [math.inf] * len(changes)

    def cost(order: Order) -> float:
        left, beliefs = order
        return beliefs[0].cost - sum(floor for i, floor in enumerate(floors) if i not in left)

    for _ in changes:
        grown: dict[frozenset[int], list[Belief]] = {}
        for left, beliefs in orders:
            for index in _could_be_next(changes, left):
                rest, seen, before = left - {index}, changes[index], beliefs[:ORDERS]
                seen.hidden = {changes[other].place: True for other in rest}
                after = beam.after(before, seen, beam.span / 2)[:ORDERS]
                grown.setdefault(rest, []).extend(after)
                floors[index] = min(floors[index], after[0].cost - beliefs[0].cost)
                yield ORDERS * len(before)  # So much more can have happened out of sight.
        ranked = sorted(((left, pruned(found)) for left, found in grown.items()), key=cost)
        orders[:] = [
            order for order in ranked[:ORDERS] if cost(order) < cost(ranked[0]) + beam.span
        ]


def _could_be_next(changes: Sequence[Evidence], left: frozenset[int]) -> Iterator[int]:
    """The changes at one place keep their order, and so do those that were seen to happen."""
    for index in left:
        seen, earlier = changes[index], (changes[other] for other in left if other < index)
        if not any(
            o.place == seen.place or o.watch is seen.watch is Watch.GLIMPSED for o in earlier
        ):
            yield index


def _unsure_of_values(belief: Belief, changes: Sequence[Evidence]) -> Belief:
    for seen in changes:
        pile = belief.piles.get(seen.place)
        is_vague = seen.card == WILD or len(seen.faces.likely) > 1
        was_played = belief.history is not None and pile is not None and pile.role is Role.STOCK
        if pile and (was_played or (pile.role is Role.BUILD and is_vague)):
            belief = belief.with_pile(seen.place, pile._replace(unsure=True))
    return belief
