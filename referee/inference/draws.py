"""When each player may last have drawn. Whoever has the turn gets the benefit of any doubt."""

import math
from collections import deque
from itertools import dropwhile
from typing import NamedTuple

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Role
from referee.inference.evidence import Evidence
from referee.inference.seating import Seating
from referee.observation import Point
from referee.rules import HAND_SIZE, WILD, Card

MAYBE_STOPPED = 0.3  # odds
# In nats: a hand that is seen so surely to leave a face-down pile as it was has only passed over.
TOOK_NOTHING = 3.0
MAYBE_THEIRS = 2.5  # in nats: an arm that costs less as a player's may well be theirs
DRAWERS_TO_TRUST = 2  # from one pile: what one player alone takes from may be their hand of cards
SAME_DRAW_S = 1.0  # one stop is told of twice: with that pile, and with the arm's next
SAME_ARM = 2.5  # card widths, where it comes into the picture: neighbours are further apart
DRAWS_KEPT = 8  # more than a turn has


class Redraw(NamedTuple):
    """One arm has drawn twice running, the second time plainly and with no draw due."""

    first: float
    second: float
    chairs: frozenset[int]  # whose it may be, but for those who draw for others


class Draws:
    def __init__(self) -> None:
        self.by_chair: dict[int, float] = {}
        self.last = -math.inf
        self.doubtful = deque[float](maxlen=DRAWS_KEPT)  # the arm may have been another's
        self.redraw: Redraw | None = None
        self._last_reach: tuple[Point | None, float] = None, -math.inf  # which arm, and when
        self._drawers: dict[int, set[tuple[int, ...]]] = {}  # by place
        self._is_under_a_hand = False  # the pile, which will show who drew once it is seen again
        self._are_made_early = False  # somebody has been seen to draw in another's turn
        self._drew_for: dict[int, int] = {}  # by chair: whose draw was due then, and never came
        self._dealers: set[int] = set()  # they drew again in their turn, so had handed those over
        self._other_piles: set[int] = set()  # places: a draw pile is often split, to be in reach

    @property
    def piles(self) -> list[int]:
        """The places that are surely drawn from."""
        return [place for place, by in self._drawers.items() if len(by) >= DRAWERS_TO_TRUST]

    @property
    def are_known(self) -> bool:
        """Some tables draw out of the camera's sight."""
        return bool(self.piles) and not self._is_under_a_hand

    def note(self, seen: Evidence, belief: Belief, seating: Seating) -> None:
        draw_pile = seating.draw_pile
        if seen.place != draw_pile and _is_a_draw_from_backs(seen, belief, seating):
            self._other_piles.add(seen.place)
        touched = [place for place, is_touched in seen.hidden.items() if is_touched]
        self._is_under_a_hand = any(self._is_drawn_from(p, belief, draw_pile) for p in touched)
        visits = [
            (stop.place, stop.t)
            for stop in (seen.sighting.touch.stops if seen.sighting.touch else ())
            if stop.odds > MAYBE_STOPPED and abs(stop.t - self.last) > SAME_DRAW_S
            if seen.hand.arm or stop.place not in touched
        ]
        visits += [(seen.place, seen.moment)] * _may_have_lost_cards(seen)
        for place, t in visits:
            if self._is_drawn_from(place, belief, draw_pile):
                self._note_a_visit(seen, belief, place, t)
        is_busy = seen.hand.interrupted and self._is_drawn_from(seen.place, belief, draw_pile)
        if seen.unwatched or is_busy:
            self._count(belief.chairs, seen.t)

    def _note_a_visit(self, seen: Evidence, belief: Belief, place: int, t: float) -> None:
        turn = belief.table.turn
        due, following = (belief.chairs[seat - 1] for seat in (turn, belief.table.after(turn)))
        chairs = tuple(chair for chair, cost in enumerate(seen.chair_costs) if cost < MAYBE_THEIRS)
        took_nothing = place == seen.place and _took_nothing(seen)
        if place == seen.place and seen.hand.was_brought and not took_nothing:
            self._note_a_reach(seen, belief, chairs)
        is_due = self._is_due(belief, t)
        if due in chairs and (took_nothing or not self._are_made_early or is_due):
            chairs = (due,)
        elif took_nothing:
            self.doubtful += [t] * (following in chairs and seen.hand.was_brought)
            return
        elif due in chairs:
            chairs = tuple(chair for chair in chairs if chair not in _idle(belief))
        if seen.hand.arm and len(chairs) == 1:
            self._note_a_drawer(chairs[0], due, is_due)
        if self._dealers.intersection(chairs) and is_due:
            chairs = (*chairs, due)
        is_plainly_early = chairs == (following,) and seen.chair_costs[due] > costs.OTHER_ARM
        if not (is_plainly_early and self._are_made_early):
            self.doubtful.append(t)
        self._are_made_early |= due not in chairs and seen.hand.left_holding
        self._drawers.setdefault(place, set()).add(chairs)
        self._count(chairs, t)

    def _note_a_reach(self, seen: Evidence, belief: Belief, chairs: tuple[int, ...]) -> None:
        if seen.place not in self.piles:
            return  # It may be the rest of a stock.
        (last_arm, last_t), arm = self._last_reach, seen.hand.arm
        is_the_same = arm and last_arm and math.dist(arm, last_arm) < SAME_ARM
        if is_the_same and _has_taken_cards(seen) and belief.laid_from_the_hand() % HAND_SIZE:
            self.redraw = Redraw(last_t, seen.moment, frozenset(chairs) - self._dealers)
        self._last_reach = arm, seen.moment

    def _note_a_drawer(self, chair: int, due: int, is_wanted: bool) -> None:
        if chair != due:
            self._drew_for |= {chair: due} if is_wanted else {}
            return
        if self._drew_for.pop(chair, None) is not None:
            self._dealers.add(chair)
        self._drew_for = {by: other for by, other in self._drew_for.items() if other != chair}

    def _count(self, chairs: tuple[int, ...], t: float) -> None:
        self.by_chair |= {chair: max(t, self.by_chair.get(chair, t)) for chair in chairs}
        self.last = max(self.last, t)

    def _is_due(self, belief: Belief, t: float) -> bool:
        """Whoever has the turn has yet to draw for it."""
        turn = belief.table.turn
        earlier = dropwhile(lambda step: step.before.turn == turn, belief.steps())
        last_turn = next((step.moment for step in earlier if step.before.turn == turn), -math.inf)
        drawn = self.by_chair.get(belief.chairs[turn - 1], -math.inf)
        return drawn <= last_turn or t - drawn < SAME_DRAW_S

    def _is_drawn_from(self, place: int, belief: Belief, draw_pile: int | None) -> bool:
        """Hands of cards lie face down too, so other backs count only with no draw pile in use."""
        # A back's logo can read as a wild, which makes the draw pile no other pile.
        is_in_use = draw_pile in self._drawers and _aside(draw_pile, belief) in (BACK, WILD)
        may_be_one = place in self._other_piles or not is_in_use
        return place == draw_pile or (may_be_one and _aside(place, belief) == BACK)


def _has_taken_cards(seen: Evidence) -> bool:
    """A hand came empty and left with cards, and backs still lie there."""
    hand = seen.hand
    return hand.was_brought and hand.left_holding and not hand.had_a_card and seen.card == BACK


def _is_a_draw_from_backs(seen: Evidence, belief: Belief, seating: Seating) -> bool:
    """From a pile that lies where no hand of cards is kept."""
    if not (_has_taken_cards(seen) and seen.top and _aside(seen.place, belief) == BACK):
        return False
    return seating.placing(belief, seen.top.pose, at_edge=False).stray >= costs.STRAY_CARD


def _idle(belief: Belief) -> tuple[int, ...]:
    """The chairs of those who are not playing, not next, and have not just played."""
    turn = belief.table.turn
    return (belief.chairs[turn - 1 :] + belief.chairs[: turn - 1])[2:-1]


def _aside(place: int, belief: Belief) -> Card | None:
    """The top card of a pile that is not played on."""
    pile = belief.piles.get(place)
    return pile.cards[-1].card if pile and pile.role is Role.OTHER and pile.cards else None


def _may_have_lost_cards(seen: Evidence) -> bool:
    if seen.earlier.look is None:
        return False
    if not (seen.unchanged or (seen.top and seen.top.at_edge)):
        return True
    is_passing = seen.hand.had_a_card or _took_nothing(seen)
    return seen.hand.touched and (seen.hand.was_brought or not is_passing)


def _took_nothing(seen: Evidence) -> bool:
    return min(seen.removed(1), seen.removed(2)) >= TOOK_NOTHING and seen.hand.left_empty
