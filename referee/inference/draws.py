"""When each player may last have drawn. A visit that could be a draw counts as one."""

import math
from collections import deque

from referee.inference.belief import Belief, Role
from referee.inference.evidence import Evidence

MAYBE_STOPPED = 0.3  # odds
# In nats: a hand that is seen so surely to leave a face-down pile as it was has only passed over.
TOOK_NOTHING = 3.0
MAYBE_THEIRS = 2.5  # in nats: an arm that costs less as a player's may well be theirs
DRAWERS_TO_TRUST = 2  # from one pile: what one player alone takes from may be their hand of cards
SAME_DRAW_S = 1.0  # one stop is told of twice: with that pile, and with the arm's next
DRAWS_KEPT = 8  # more than a turn has


class Draws:
    def __init__(self) -> None:
        self.by_chair: dict[int, float] = {}
        self.by_anybody = deque([-math.inf], maxlen=DRAWS_KEPT)
        self._drawers: dict[int, set[tuple[int, ...]]] = {}  # by place

    @property
    def are_seen(self) -> bool:
        """Some tables draw out of the camera's sight."""
        return any(len(chairs) >= DRAWERS_TO_TRUST for chairs in self._drawers.values())

    def note(self, seen: Evidence, belief: Belief, draw_pile: int | None) -> None:
        stops = seen.sighting.touch.stops if seen.sighting.touch else ()
        # A pile that the arm stopped at on its way may not have been seen again yet.
        on_the_way = [(stop.place, stop.t) for stop in stops if stop.odds > MAYBE_STOPPED]
        on_the_way += [(place, seen.moment) for place, touched in seen.hidden.items() if touched]
        last = max(self.by_anybody)
        visits = [(place, t) for place, t in on_the_way if abs(t - last) > SAME_DRAW_S]
        visits += [(seen.place, seen.moment)] * _may_have_lost_cards(seen)
        for place, t in visits:
            if self._is_drawn_from(place, belief, draw_pile):
                chairs = self._who_drew(seen, belief, t)
                self._drawers.setdefault(place, set()).add(chairs)
                self._count(chairs, t)
        if seen.unwatched:
            self._count(belief.chairs, seen.t)

    def _count(self, chairs: tuple[int, ...], t: float) -> None:
        self.by_chair |= {chair: max(t, self.by_chair.get(chair, t)) for chair in chairs}
        self.by_anybody.append(t)

    def _who_drew(self, seen: Evidence, belief: Belief, t: float) -> tuple[int, ...]:
        """An arm that was not seen is that of the player who still has to draw."""
        turn = belief.table.turn
        steps = (step.moment for step in belief.steps() if step.before.turn != turn)
        due = belief.chairs[turn - 1]
        drawn = self.by_chair.get(due, -math.inf)
        if not seen.hand.arm and (drawn <= next(steps, -math.inf) or t - drawn < SAME_DRAW_S):
            return (due,)
        return tuple(chair for chair, cost in enumerate(seen.chair_costs) if cost < MAYBE_THEIRS)

    def _is_drawn_from(self, place: int, belief: Belief, draw_pile: int | None) -> bool:
        """Hands of cards lie face down too, so other backs count only with no draw pile in use."""
        is_in_use = draw_pile in self._drawers and _is_face_down(draw_pile, belief)
        return place == draw_pile or (not is_in_use and _is_face_down(place, belief))


def _is_face_down(place: int, belief: Belief) -> bool:
    pile = belief.piles.get(place)
    return bool(pile and pile.role is Role.OTHER and pile.cards and not pile.shows_a_face)


def _may_have_lost_cards(seen: Evidence) -> bool:
    if seen.earlier.look is None:
        return False
    if not (seen.unchanged or (seen.top and seen.top.at_edge)):
        return True
    taking = min(seen.removed(1), seen.removed(2))
    has_only_passed = taking >= TOOK_NOTHING and seen.hand.left_empty and not seen.hand.was_brought
    return seen.hand.touched and not has_only_passed
