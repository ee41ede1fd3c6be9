"""A beam search: keeps the cheapest few beliefs as each sighting comes."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Role
from referee.inference.evidence import Evidence
from referee.inference.seating import Seating
from referee.inference.transitions import moves, reconcile
from referee.inference.transitions.explain import explain
from referee.rules import WILD

HINDSIGHT_S = 8.0
WIDTH = 24
NARROW_WIDTH, NARROW_SPAN = 12, 7.0  # for a seating that is not the leader
VARIANTS = 3  # beliefs kept of those that differ only under the top cards, or in their counts
# After a blind spell the changes come in no order, so orders are searched, within these bounds.
ORDERS, WIDTH_PER_ORDER = 12, 6
SPAN_OF_ORDERS = 10.0  # nats behind the best


class Beam:
    def __init__(self, seating: Seating, beliefs: list[Belief]) -> None:
        self._seating = seating
        self.width = WIDTH
        self.beliefs = _pruned(beliefs, WIDTH)
        self._recent: list[tuple[Evidence, list[Belief]]] = []  # each with the beliefs before it

    @property
    def best(self) -> Belief:
        return self.beliefs[0]

    def take(self, seen: Evidence) -> None:
        """A pile can stay hidden while later moves are seen, so those are explained again."""
        self._recent = [pair for pair in self._recent if seen.t - pair[0].t < HINDSIGHT_S]
        redo, pile = [seen], self.best.piles.get(seen.place)
        turned_up = pile is not None and pile.role is Role.STOCK and seen.card not in (None, BACK)
        while self._recent:
            later, before = self._recent[-1]
            if later.moment <= seen.moment or later.place == seen.place:
                break
            if (seen.unchanged or seen.is_read_again) and seen.place not in later.hidden:
                break
            if turned_up and (later.via == seen.place or seen.visits > 1):
                break  # The stock shows what was left after that move.
            self._recent.pop()
            later.hidden = {p: touched for p, touched in later.hidden.items() if p != seen.place}
            if later.via == seen.place and seen.touched and not seen.unchanged:
                later.just_handled.add(seen.place)
            redo.insert(1, later)
            self.beliefs = before
        seen.hidden = {**seen.hidden, **{o.place: True for o in redo[1:] if not o.unchanged}}
        for each in redo:
            self._recent.append((each, self.beliefs))
            self.age(each.moment)
            self.beliefs = self._after(self.beliefs[: self.width], each, self.width)

    def take_in_any_order(self, changes: Sequence[Evidence]) -> None:
        self._recent.clear()
        for seen in (spare := [seen for seen in changes if self._is_spare(seen, changes)]):
            self.beliefs = self._after(self.beliefs, seen, self.width)
        if changes := [seen for seen in changes if seen not in spare]:
            self._search_orders(changes)

    def _is_spare(self, seen: Evidence, changes: Sequence[Evidence]) -> bool:
        """Backs that come and go away from the game's piles need no place in the order."""
        is_apart = seen.place != self._seating.draw_pile and not self.best.in_play([seen.place])
        return is_apart and all(o.card in (None, BACK) for o in changes if o.place == seen.place)

    def _search_orders(self, changes: Sequence[Evidence]) -> None:
        most = ORDERS if self.width == WIDTH else ORDERS // 4
        orders = {frozenset(range(len(changes))): [belief.in_doubt() for belief in self.beliefs]}
        # What each change costs at the least, so that an order gains nothing by putting one off.
        floors = [math.inf] * len(changes)
        for _ in changes:
            grown: dict[frozenset[int], list[Belief]] = {}
            for left, beliefs in orders.items():
                for index in _could_be_next(changes, left):
                    rest, seen = left - {index}, changes[index]
                    seen.hidden = {changes[other].place: True for other in rest}
                    after = self._after(beliefs[:WIDTH_PER_ORDER], seen, WIDTH_PER_ORDER)
                    unseen = (changes[other] for other in rest if not changes[other].glimpsed)
                    after += [
                        b for a, o in product(after, unseen) for b in moves.landed_unseen(a, o)
                    ]
                    grown.setdefault(rest, []).extend(after)
                    floors[index] = min(floors[index], after[0].cost - beliefs[0].cost)
            ranked = [(left, _pruned(beliefs, WIDTH)) for left, beliefs in grown.items()]
            ranked.sort(key=lambda order: _order_cost(order, floors))
            limit = _order_cost(ranked[0], floors) + SPAN_OF_ORDERS
            orders = dict(order for order in ranked[:most] if _order_cost(order, floors) < limit)
        # What was lifted out of sight is far more likely played than still in a hand.
        t = max(seen.t for seen in changes)
        aged = (b for belief in orders[frozenset()] for b in reconcile.after_a_gap(belief, t))
        self.beliefs = _pruned((_unsure_of_values(belief, changes) for belief in aged), WIDTH)

    def settle_on(self, beliefs: Iterable[Belief]) -> None:
        """After a correction, only these beliefs are kept, and no sighting is explained again."""
        self.beliefs = _pruned(beliefs, WIDTH)
        self._recent.clear()

    def age(self, t: float) -> None:
        if any(belief.air for belief in self.beliefs):
            aged = (reconcile.aged(belief, t) for belief in self.beliefs)
            self.beliefs = sorted(aged, key=lambda belief: belief.cost)

    def lead_over(self, is_rival: Callable[[Belief], bool]) -> float:
        rivals = (belief.cost for belief in self.beliefs if is_rival(belief))
        return next(rivals, math.inf) - self.best.cost

    def _after(self, beliefs: Sequence[Belief], seen: Evidence, width: int) -> list[Belief]:
        found: list[Belief] = []
        limit = math.inf
        worst = costs.RESTATE_UNWATCHED if seen.unwatched else costs.RESTATE
        span = costs.BEAM_SPAN if width == WIDTH else NARROW_SPAN
        for belief in beliefs:
            if belief.cost > limit:
                break
            bound = min(limit, belief.cost + worst + span)
            for after in explain(belief, seen, self._seating, bound):
                if after.cost <= limit:
                    found.append(after)
                    limit = min(limit, after.cost + span)
        as_before = len(found) == len(beliefs) and all(map(operator.is_, found, beliefs))
        return found if as_before else _pruned(found, width)


def _could_be_next(changes: Sequence[Evidence], left: frozenset[int]) -> Iterator[int]:
    """The changes at one place keep their order, and so do those that were seen to happen."""
    for index in left:
        seen, earlier = changes[index], (changes[other] for other in left if other < index)
        if not any(o.place == seen.place or (o.glimpsed and seen.glimpsed) for o in earlier):
            yield index


def _order_cost(order: tuple[frozenset[int], list[Belief]], floors: Sequence[float]) -> float:
    left, beliefs = order
    return beliefs[0].cost - sum(floor for index, floor in enumerate(floors) if index not in left)


def _pruned(beliefs: Iterable[Belief], width: int) -> list[Belief]:
    ranked = sorted(beliefs, key=lambda belief: belief.cost)
    kept: list[Belief] = []
    variants = Counter[Hashable]()
    held = set()
    for belief in ranked:
        if len(kept) == width or belief.cost > ranked[0].cost + costs.BEAM_SPAN:
            break
        surface = belief.surface()
        if variants[surface] < VARIANTS and (surface, belief.table) not in held:
            variants[surface] += 1
            held.add((surface, belief.table))
            kept.append(belief)
    return kept


def _unsure_of_values(belief: Belief, changes: Sequence[Evidence]) -> Belief:
    for seen in changes:
        pile = belief.piles.get(seen.place)
        is_vague = seen.card == WILD or len(seen.readings) > 1
        was_played = belief.history is not None and pile is not None and pile.role is Role.STOCK
        if pile and (was_played or (pile.role is Role.BUILD and is_vague)):
            belief = belief.with_pile(seen.place, pile._replace(unsure=True))
    return belief
