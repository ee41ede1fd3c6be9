"""Keeps a belief's rules in step with its piles: take-backs, fouls left standing, lost cards."""

from collections.abc import Iterator
from typing import TypeGuard

from referee import rules
from referee.inference import costs
from referee.inference.belief import BACK, UNSEEN_LOOK, Belief, Lifted, OpenFoul, Role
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


def _table_after(belief: Belief, foul: OpenFoul, t: float) -> tuple[Table, float]:
    """The table with the foul carried out as it was made, and the cost of going on from it."""
    move, table = foul.move, belief.table
    if belief.history and belief.history.t > foul.t:
        # The moves since have shown whose turn it is.
        return rules.apply(table, move)._replace(turn=table.turn), heedless(foul, t)
    if foul.foul.code is Code.OUT_OF_TURN and belief.drew_ahead == move.seat:
        # The discard was forgotten, and the next player takes the turn to be theirs.
        return rules.apply(table._replace(turn=move.seat), move), costs.EXPECTED
    return rules.apply(table, move), heedless(foul, t)


def _counts(foul: OpenFoul, table: Table, next_place: int) -> list[tuple[int, float]]:
    """What a building pile with a foul on it may be counted as, each with its cost."""
    move, due = foul.move, foul.foul.due
    if not due:
        return [(table.build(move.target) or rules.HIGHEST, 0.0)]  # The rules clear it at 12.
    counts = [(move.card, costs.EITHER_WAY), (due, costs.EITHER_WAY)]
    is_a_pile = due > 1 or next_place == foul.place  # A bad start is none until a 1 is laid on it.
    return counts + [(due - 1, costs.NOT_COUNTED)] * (is_a_pile and move.card != due - 1)


def played_on(belief: Belief, t: float, next_place: int = 0) -> Iterator[Belief]:
    """The table lets the foul stand, and the next card may be coming to that place."""
    foul = belief.open_foul
    assert foul
    move, pile, (table, cost) = foul.move, belief.piles[foul.place], _table_after(belief, foul, t)
    if (earlier := belief.stood) and not earlier.overdue:
        belief = belief.plus(_left_lying(earlier))  # Only the last is remembered.
    belief = belief._replace(open_foul=None, stood=foul).plus(costs.LET_STAND + cost)
    if move.onto or foul.foul.code is Code.OUT_OF_TURN:
        belief = belief.in_doubt()
    if move.onto:
        belief, table = with_the_rest_moved(belief, table, foul.source, foul.place)
        yield _restated_for(belief, foul, table, t)
        return
    for count, oddness in _counts(foul, table, next_place):
        counted = pile._replace(role=Role.FINISHED) if count == rules.HIGHEST else pile
        after = belief.with_pile(foul.place, counted).plus(oddness)
        yield _restated_for(after, foul, table.with_build(move.target, count), t)


def with_the_rest_moved(
    belief: Belief, table: Table, lifted: Lifted | None, place: int
) -> tuple[Belief, Table]:
    """A move is of one card, so what came under it from a discard pile is restated."""
    if lifted is None or len(lifted.cards) == 1:
        return belief, table
    pile = belief.piles[place].restored(lifted._replace(cards=lifted.cards[:-1], covered_by=1))
    table = pile.as_discards_of(belief.piles[lifted.place].as_discards_of(table))
    return belief.with_pile(place, pile), table


def _restated_for(belief: Belief, foul: OpenFoul, table: Table, t: float) -> Belief:
    after = belief.then(table, t, foul.place, foul=foul)
    if foul.source and foul.move.source is Source.STOCK:
        return sync_stock(after, foul.source.place, t)
    return after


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
