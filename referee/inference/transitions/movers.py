"""Whose move a card may be: by the arm, by the turn, and by who has drawn."""

import math
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from referee.inference import costs
from referee.inference.belief import Belief
from referee.inference.evidence import Evidence
from referee.inference.transitions.origins import Origin
from referee.rules import Move, Pass


class Mover(NamedTuple):
    belief: Belief
    seat: int
    seen: Evidence  # as it bears on them
    is_helped: bool = False


def movers(origin: Origin, seen: Evidence, onto: int = 0) -> Iterator[Mover]:
    """Each seat whose move it may be, onto that seat's discards or else a building pile."""
    for belief, seat in _own_arms(origin, seen, onto):
        yield Mover(belief, seat, seen)
    # Only the arm can say who begins, so a first discard is its own.
    may_be_helped = not onto or (onto == origin.belief.table.turn and origin.belief.history)
    if may_be_helped and (helped := _helped(origin, seen)):
        # The arm is not the mover's to learn.
        yield Mover(helped, helped.table.turn, seen.without_its_arm(), is_helped=True)


def _helped(origin: Origin, seen: Evidence) -> Belief | None:
    """Another player's arm lays the mover's card, or their partner's."""
    belief = origin.belief
    if max(arm[belief.table.turn - 1] for arm in _arms(origin, seen)) <= costs.HANDED_OVER:
        return None
    belief = _with_turn_opened(belief, seen).plus(origin.oversight)
    held = belief.in_fingers  # An adult may move a child's wrong card to where it can go.
    if origin.lifted or (held and held.was_wrong and seen.comes_with(held)):
        return belief.plus(costs.HANDED_OVER)
    return with_a_card_lent(belief)


def with_a_card_lent(belief: Belief) -> Belief:
    turn = belief.table.turn
    habits = belief.habits_of(turn)
    after = belief.with_habits(turn, habits._replace(lends=habits.lends + 1))
    return after.plus(belief.ways_of(turn).lend_cost())


def _arms(origin: Origin, seen: Evidence) -> list[list[float]]:
    """By seat, the cost of each arm that was seen to lift the card or to lay it."""
    lifter = origin.lifted.chair_costs if origin.lifted else ()
    known = [*[seen.chair_costs] * bool(seen.hand.arm or not lifter), *[lifter] * bool(lifter)]
    return [[arm[chair] for chair in origin.belief.chairs] for arm in known]


def _own_arms(origin: Origin, seen: Evidence, onto: int) -> Iterator[tuple[Belief, int]]:
    belief, table = origin.belief, origin.belief.table
    # One hand lifts a card and lays it. If two arms were seen to, either may be the mistake.
    arm = [*map(min, zip(*_arms(origin, seen), strict=True))]
    opened = _with_turn_opened(belief, seen)
    yield opened.plus(arm[table.turn - 1] + origin.oversight), table.turn
    if belief.history is None and not (belief.is_under_way or belief.open_foul):
        return  # Whoever moves first has the turn, and there is a belief for each who might.
    # Until a second player has moved, play may just as well be going the other way round.
    way_unknown = not any(map(any, table.discards[1:])) and table.turn == 2
    # With another player's pile it is a foul whoever did it, and neighbours' arms look alike.
    owners = onto, belief.piles[origin.lifted.place].seat if origin.lifted else 0
    for seat, cost in enumerate(arm, 1):
        is_ruled_out = seen.hand.arm and cost >= arm[table.turn - 1] and seat not in owners
        if seat == table.turn or is_ruled_out:
            continue
        early = costs.TURN_IN_DOUBT * (way_unknown and seat == table.players)
        yield belief.plus(cost + early), seat
        if seat == table.after(table.turn):
            missed = _no_discard(belief, seen, costs.UNSEEN_DISCARD, opened.cost - belief.cost)
            passed = belief.then(Pass(table.turn), seen.t)
            yield _with_turn_opened(passed, seen).plus(cost + missed), seat
        elif belief.doubt:
            jumped = belief.restated(table._replace(turn=seat), seen.t)
            yield jumped.plus(cost + costs.TURN_IN_DOUBT + costs.DISCARD), seat


def after_a_draw(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """Whoever draws most likely has the turn."""
    turn, oddness = belief.table.turn, seen.arm_of(belief)
    next_seat = belief.table.after(turn)
    next_player = seen.chair_costs[belief.chairs[next_seat - 1]]
    is_ahead = next_player + costs.LAPSE < oddness
    yield belief._replace(drew_ahead=next_seat * is_ahead).plus(min(oddness, costs.LAPSE))
    if not belief.open_foul and next_player < oddness:
        missed = _no_discard(belief, seen, costs.UNSEEN_DISCARD_THEN_DRAW)
        yield belief.then(Pass(turn), seen.t).plus(next_player + missed)


def has_turn_begun(belief: Belief, seen: Evidence) -> bool:
    """Its player has been seen to draw since the last move."""
    drawn = (seen.drawn or {}).get(belief.chairs[belief.table.turn - 1])
    moved = (step.moment for step in belief.steps() if isinstance(step.entry, Move))
    return drawn is not None and drawn > next(moved, drawn)


def _no_discard(belief: Belief, seen: Evidence, unseen: float, undrawn: float = 0.0) -> float:
    """The cost of the turn having passed with none seen."""
    if _is_away(belief, seen):
        return costs.STILL_AWAY
    return undrawn + (costs.TURN_IN_DOUBT if belief.doubt else unseen)


def _is_away(belief: Belief, seen: Evidence) -> bool:
    """Whoever has the turn was passed over in the last round, and has not stirred since."""
    turn, following = belief.table.turn, belief.table.after(belief.table.turn)
    entries = (step.foul.move if step.foul else step.entry for step in belief.steps())
    seats = (entry.seat for entry in entries if isinstance(entry, Move))
    turns_since = [seat for seat, _ in groupby(takewhile(lambda seat: seat != turn, seats))]
    return turns_since.count(following) > 1 and not has_turn_begun(belief, seen)


def _with_turn_opened(belief: Belief, seen: Evidence) -> Belief:
    """A turn with no draw is one lapse, however often its first card is taken back."""
    if seen.drawn is None or belief.doubt:
        return belief
    turn = belief.table.turn
    moves = (step for step in belief.steps() if isinstance(step.entry, Move | Pass))
    for since, step in enumerate(moves):
        if step.before.turn == turn:
            drawn = seen.drawn.get(belief.chairs[turn - 1], -math.inf)
            is_a_lapse = since > 0 and drawn < step.moment
            is_counted = step.moment == belief.undrawn_since
            if is_counted or not is_a_lapse:
                return belief
            return belief._replace(undrawn_since=step.moment).plus(costs.NO_DRAW)
    return belief
