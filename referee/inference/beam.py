"""A beam search: keeps the cheapest few beliefs as each sighting comes."""

import math
import operator
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile

from referee.inference import costs
from referee.inference.belief import BACK, VARIANTS, Belief, Role
from referee.inference.evidence import HINDSIGHT_S, Evidence
from referee.inference.seating import Seating
from referee.inference.transitions import reconcile
from referee.inference.transitions.explain import explain
from referee.rules import Table

WIDTH = 16
ASKED_SPAN = 2.0  # a belief that is further behind the best has a seventh of its weight at most


class Beam:
    def __init__(self, seating: Seating, beliefs: list[Belief]) -> None:
        self.seating, self.span = seating, costs.BEAM_SPAN
        self.beliefs = pruned(beliefs)
        self._recent: list[tuple[Evidence, list[Belief]]] = []  # each with the beliefs before it

    @property
    def best(self) -> Belief:
        return self.beliefs[0]

    def take(self, seen: Evidence) -> int:
        """A pile can stay hidden while later moves are seen, so those are explained again.

        Returns the work done.
        """
        self._recent = [pair for pair in self._recent if seen.t - pair[0].t < HINDSIGHT_S]
        redo, pile = [seen], self.best.piles.get(seen.place)
        turned_up = pile is not None and pile.role is Role.STOCK and seen.card not in (None, BACK)
        while self._recent and not seen.is_idle:
            later, before = self._recent[-1]
            if later.moment <= seen.moment or later.place == seen.place:
                break
            if turned_up and (later.hand.via == seen.place or seen.hand.visits > 1):
                break  # The stock shows what was left after that move.
            self._recent.pop()
            later.hidden = {p: touched for p, touched in later.hidden.items() if p != seen.place}
            if later.hand.via == seen.place and seen.hand.touched and not seen.unchanged:
                later.just_handled |= {seen.place}
            redo.insert(1, later)
            self.beliefs = before
        seen.hidden = {
            **seen.hidden,
            **{o.place: True for o in redo[1:] if not (o.unchanged or o.is_idle)},
        }
        for each in redo:
            self._recent.append((each, self.beliefs))
            self.age(each.moment)
            self.beliefs = self.after(self.beliefs, each, self.span)
        return 1 + len(self.beliefs) * sum(not each.is_idle for each in redo)

    def settle_on(self, beliefs: Iterable[Belief]) -> None:
        """Only these beliefs are kept, and no sighting is explained again."""
        self.beliefs = pruned(beliefs)
        self._recent.clear()

    def age(self, t: float) -> None:
        if any(belief.air or belief.last_foul for belief in self.beliefs):
            aged = (reconcile.aged(belief, t) for belief in self.beliefs)
            self.beliefs = sorted(aged, key=lambda belief: belief.cost)

    @property
    def disputed(self) -> Belief:
        """The likeliest with a foul still open, if there is one that is worth a question."""
        near = takewhile(lambda belief: belief.cost < self.best.cost + ASKED_SPAN, self.beliefs)
        return next((belief for belief in near if belief.open_foul), self.best)

    def after(self, beliefs: Sequence[Belief], seen: Evidence, span: float) -> list[Belief]:
        found: list[Belief] = []
        seen.limit = math.inf
        for belief in takewhile(lambda belief: belief.cost <= seen.limit, beliefs):
            for after in explain(belief, seen, self.seating):
                if after.cost <= seen.limit:
                    found.append(after)
                    seen.limit = min(seen.limit, after.cost + span)
        as_before = len(found) == len(beliefs) and all(map(operator.is_, found, beliefs))
        return found if as_before else pruned(b for b in found if b.cost <= seen.limit)


def pruned(beliefs: Iterable[Belief]) -> list[Belief]:
    """The cheapest few, in order, and the cheapest for each player who may have begun.

    No later belief can change who did. Once two accounts of that have come to the same table,
    nothing more can bear on it, so the less likely goes: it could only overtake by chance.
    """
    kept: list[Belief] = []
    variants, orders = Counter[Hashable](), set[tuple[int, ...]]()
    numbered: dict[Hashable, tuple[int, ...]] = {}
    merged = _added_up(beliefs)
    is_settled = len({belief.chairs for _, belief in merged}) == 1
    for surface, belief in merged:
        if variants[surface] >= VARIANTS or (len(kept) >= WIDTH and belief.chairs in orders):
            continue
        if is_settled or numbered.setdefault(belief.by_chair(), belief.chairs) == belief.chairs:
            variants[surface] += 1
            orders.add(belief.chairs)
            kept.append(belief)
    return kept


def _added_up(beliefs: Iterable[Belief]) -> list[tuple[Hashable, Belief]]:
    """Accounts that come to the same table are one belief, as probable as all of them together.

    It keeps the history of the likeliest. Each is given with its surface, cheapest first.
    """
    merged: dict[tuple[Hashable, Table], Belief] = {}
    for belief in sorted(beliefs, key=lambda belief: belief.cost):
        key = belief.surface(), belief.table
        if (same := merged.setdefault(key, belief)) is not belief:
            merged[key] = same.plus(-math.log1p(math.exp(same.cost - belief.cost)))
    return sorted(((key[0], belief) for key, belief in merged.items()), key=lambda p: p[1].cost)
