"""Keeps a belief's rules in step with its piles: take-backs, fouls left standing, lost cards."""

from collections.abc import Iterator
from typing import TypeGuard

from referee import rules
from referee.inference import costs
from referee.inference.belief import BACK, UNSEEN_LOOK, Belief, OpenFoul, Role
from referee.inference.evidence import HELD_LONG_S
from referee.rules import NO_CARD, UNKNOWN, Card, Code, Move, Reveal, Source, Table


def sync_stock(belief: Belief, place: int, t: float) -> Belief:
    """After a stock card was played, tells the rules what the stock now shows."""
    pile, step = belief.piles[place], belief.history
    if pile.in_hand:
        return belief.with_pile(place, pile._replace(was_played_in_hand=True))
    if not pile.cards or pile.cards[0].look == UNSEEN_LOOK:
        return belief
    if step and isinstance(step.entry, Move) and step.before.stock_left[pile.seat - 1] == 1:
        belief = outlasted(belief, place, t)
    card = pile.cards[0].card
    return belief if card == BACK else belief.then(Reveal(pile.seat, card), t)


def outlasted(belief: Belief, place: int, t: float) -> Belief:
    """The stock is longer than was said, so its count tells nothing from here on."""
    return belief.then(belief.table, t).with_pile(place, belief.piles[place]._replace(unsure=True))


def heedless(foul: OpenFoul, t: float) -> float:
    """The cost of a further move being made with the foul still lying there."""
    return costs.HASTY if t - foul.t < costs.HASTY_S else costs.PLAY_ON


def _tables_after(belief: Belief, foul: OpenFoul, t: float) -> list[tuple[Table, float]]:
    """The tables that play may go on from, each with its cost."""
    move, due, cost = foul.move, foul.foul.due, heedless(foul, t)
    table = rules.apply(belief.table, move)
    if belief.history and belief.history.t > foul.t:
        table = table._replace(turn=belief.table.turn)  # The moves since have shown whose it is.
    elif foul.foul.code is Code.OUT_OF_TURN and belief.drew_ahead == move.seat:
        # The discard was forgotten, and the next player takes the turn to be theirs.
        return [(rules.apply(belief.table._replace(turn=move.seat), move), costs.EXPECTED)]
    if not due:
        return [(table, cost)]
    tables = [(it, cost + costs.EITHER_WAY) for it in (table, table.with_build(move.target, due))]
    if 0 < due - 1 != move.card:
        tables.append((table.with_build(move.target, due - 1), cost + costs.NOT_COUNTED))
    return tables


def played_on(belief: Belief, t: float, next_place: int = 0) -> Iterator[Belief]:
    """The table lets the foul stand, and the next card may be coming to that place."""
    open_foul = belief.open_foul
    assert open_foul
    move, tables = open_foul.move, _tables_after(belief, open_foul, t)
    if (earlier := belief.stood) and not earlier.overdue:
        belief = belief.plus(_left_lying(earlier))  # Only the last is remembered.
    belief = belief._replace(open_foul=None, stood=open_foul).plus(costs.LET_STAND)
    if move.onto or open_foul.foul.code is Code.OUT_OF_TURN:
        belief = belief.in_doubt()
    for table, cost in tables:
        after = belief.then(table, t, open_foul.place, foul=open_foul).plus(cost)
        if open_foul.source and move.source is Source.STOCK:
            after = sync_stock(after, open_foul.source.place, t)
        if not move.onto and table.build(move.target) == 0:
            finished = after.piles[open_foul.place]._replace(role=Role.FINISHED)
            after = after.with_pile(open_foul.place, finished)
        yield after
    if open_foul.foul.due == 1 and next_place == open_foul.place:  # A 1 is simply laid on it.
        table = tables[0][0].with_build(move.target, 0)
        after = belief.then(table, t, open_foul.place, foul=open_foul)
        yield after.plus(heedless(open_foul, t) + costs.NOT_COUNTED)


def with_no_win_by_a_foul(belief: Belief) -> Belief:
    """Play goes on from a stock's last card, so the rest of it may be in its owner's hand."""
    foul = belief.open_foul
    if not (foul and foul.source and rules.apply(belief.table, foul.move).winners):
        return belief
    place, move = foul.source.place, foul.move._replace(reveals=UNKNOWN)
    belief = belief.with_pile(place, belief.piles[place]._replace(in_hand=True))
    return belief._replace(open_foul=foul._replace(move=move))


def with_finished_piles_left(belief: Belief) -> Belief:
    """Most tables clear a finished pile before the next card, so one that stays may not be."""
    for place, pile in belief.piles.items():
        if pile.role is Role.FINISHED and not pile.left_in_place:
            left = pile._replace(left_in_place=True)
            return belief.with_pile(place, left).plus(costs.LAPSE)
    return belief


def _is_newly_overdue(foul: OpenFoul | None, t: float) -> TypeGuard[OpenFoul]:
    return foul is not None and not foul.overdue and t - foul.t > costs.LEFT_LONG_S


def _left_lying(foul: OpenFoul) -> float:
    return costs.LEFT_LONG + costs.JUMP_LEFT * bool(foul.skipped)


def aged(belief: Belief, t: float) -> Belief:
    if _is_newly_overdue(foul := belief.open_foul, t):
        belief = belief._replace(open_foul=foul._replace(overdue=True)).plus(_left_lying(foul))
    if _is_newly_overdue(foul := belief.stood, t):
        belief = belief._replace(stood=foul._replace(overdue=True)).plus(_left_lying(foul))
    for lifted in belief.air:
        if not lifted.overdue and t - lifted.t > HELD_LONG_S:
            air = tuple(a._replace(overdue=True) if a is lifted else a for a in belief.air)
            is_kept = belief.piles[lifted.place].in_hand
            is_paid_for = any(it.overdue and it.t == lifted.t for it in belief.air)  # One handful.
            belief = belief._replace(air=air).plus(0 if is_kept or is_paid_for else costs.HELD_LONG)
    return belief


def refilled(belief: Belief, seat: int, card: Card, t: float) -> Belief:
    """The stock that seemed empty was in its owner's hand."""
    counts = (step.before.stock_left[seat - 1] for step in belief.steps())
    left = next((count for count in counts if count), 1) - 1
    table = belief.table.with_stock(seat, UNKNOWN if card == BACK else card, left)
    return belief.restated(table, t).plus(costs.PILE_MOVED)


def stock_is_gone(belief: Belief, seat: int) -> bool:
    return belief.table.stock_tops[seat - 1] == NO_CARD
