"""Cards that left a pile and were never seen to land are written off, and may yet come back."""

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Lifted, Role
from referee.inference.evidence import HELD_LONG_S, Evidence
from referee.inference.transitions.reconcile import aged
from referee.rules import UNKNOWN

AWAY_S = 60.0  # a card that is still out after a round or so was played


def drop_air(belief: Belief, seen: Evidence) -> Belief:
    """At the end of a turn, whatever that player lifted and was never seen to lay is gone."""
    for lifted in belief.air:
        is_being_moved = belief.piles[lifted.place].role is Role.BUILD or len(lifted.cards) > 1
        if lifted.overdue or (seen.may_hold(lifted) and not is_being_moved):
            is_kept = lifted.touched and not seen.comes_straight_from(lifted)
            cost = costs.KEPT if is_kept else costs.RESTATE_UNSURE
            belief = given_up(belief, lifted, seen.t, cost)
    return belief


def given_up(
    belief: Belief, lifted: Lifted, t: float, cost: float = costs.RESTATE_UNSURE
) -> Belief:
    pile, table = belief.piles[lifted.place], belief.table
    if lifted.card == BACK and pile.role is Role.STOCK:
        return belief.without(lifted)  # Its owner is only looking at it.
    if pile.role is Role.DISCARD:
        table = pile.as_discards_of(table)
    elif pile.role is Role.BUILD:
        table = pile.as_built_on(table, len(lifted.cards))
    elif pile.role is Role.STOCK and pile.cards:
        shows, left = pile.cards[-1].card, table.stock_left[pile.seat - 1] - 1
        table = table.with_stock(pile.seat, UNKNOWN if shows == BACK else shows, left)
    else:
        return belief  # A stock that is gone without being played was picked up, and is no win.
    written_off = (*(it for it in pile.written_off if t - it.t < AWAY_S), lifted._replace(lost=t))
    return (
        belief.without(lifted)
        .with_pile(lifted.place, pile._replace(written_off=written_off))
        .restated(table, t)
        .plus(costs.EXPECTED if lifted.overdue else cost)
    )


def held_again(belief: Belief, t: float) -> Belief:
    """What was written off then is in a hand again, since that discard is being reopened."""
    for place, pile in belief.piles.items():
        if held := tuple(it for it in pile.written_off if it.lost == t):
            pile = pile._replace(written_off=pile.written_off[: -len(held)])
            belief = belief.with_pile(place, pile)._replace(air=belief.air + held)
    return belief


def after_a_gap(belief: Belief, t: float) -> Belief:
    """A stock that shows its next card has lost the last, even if no pile accounts for it.

    A building pile that has gone was finished.
    """
    for lifted in belief.air:
        pile = belief.piles[lifted.place]
        is_turned_up = pile.role is Role.STOCK and pile.shows_a_face
        is_finished = pile.role is Role.BUILD and not pile.cards
        if (is_turned_up or is_finished) and not belief.open_foul:
            belief = given_up(belief, lifted, t)
    return aged(belief, t + 2 * HELD_LONG_S)


def still_held(belief: Belief, seen: Evidence) -> Belief | None:
    """What was written off here shows again, so it may have been in a hand all along."""
    pile, table = belief.piles.get(seen.place), belief.table
    if not (pile and pile.written_off and pile.seat) or seen.unchanged:
        return None
    # A stock's cards left one by one, so only the last can be put back.
    held = pile.written_off[-1:] if pile.role is Role.STOCK else pile.written_off
    first, is_busy = held[0], belief.lifted_from(seen.place) or table.winners
    # Only a discard pile is ever given a twin from the hand.
    is_brought_back = pile.role is Role.STOCK and seen.may_be_a_face_laid and seen.hand.had_a_card
    is_too_late = seen.t - first.t > AWAY_S and not is_brought_back
    if first.card != seen.card or is_too_late or is_busy or not seen.may_hold(first):
        return None
    if pile.role is Role.STOCK:
        left = table.stock_left[pile.seat - 1] + 1
        table = table.with_stock(pile.seat, first.card, left)
        # Or else its twin has been turned up, by chance, and by a hand that came empty.
        belief = belief.plus(-costs.ANY_CARD if seen.hand.had_a_card else costs.EXPECTED)
    elif pile.as_discards_of(table) == table:
        table = pile.with_all(held).as_discards_of(table)
        belief = belief.plus(costs.LAPSE * (table.turn == pile.seat))  # It is time for a discard.
    else:
        return None  # Another pile has its number by now.
    belief = belief.with_pile(seen.place, pile._replace(written_off=pile.written_off[: -len(held)]))
    belief, step = belief._replace(air=(*belief.air, *held)), belief.history
    is_just_lost = step and step.is_a_sequel and step.t == first.lost
    return belief.with_sequel(table) if is_just_lost else belief.restated(table, seen.t)
