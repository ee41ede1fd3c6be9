"""Judges the last card laid again, once something about it or the table has been corrected."""

from collections.abc import Callable

from referee.events import Excuse
from referee.inference import costs
from referee.inference.belief import Belief, Laid, OpenFoul
from referee.inference.evidence import Evidence
from referee.inference.transitions import movers, reconcile, runs
from referee.inference.transitions.rewinding import judged_again, made_again
from referee.rules import Card, Code, Move, Pass, Source


def with_card(belief: Belief, card: Card, t: float) -> Belief:
    """The card that waits is another, so the pile that it came from showed that one too."""
    open_foul, table = belief.open_foul, belief.table
    assert open_foul
    move, seat = open_foul.move, open_foul.move.source_seat
    if move.source is Source.STOCK:
        table = table.with_stock(seat, card, table.stock_left[seat - 1])
    elif move.source is Source.DISCARD and (cards := table.discard(seat, move.pile)):
        depth = max(0, len(cards) - 1 - (open_foul.source.covered_by if open_foul.source else 0))
        table = table.with_discard(seat, move.pile, (*cards[:depth], card, *cards[depth + 1 :]))
    source = open_foul.source
    source = source and source._replace(cards=(*source.cards[:-1], Laid(card)))
    changed = open_foul._replace(move=move._replace(card=card), source=source)
    return belief.restated(table, t)._replace(open_foul=changed)


def rejudged(belief: Belief, t: float) -> Belief:
    return _in_its_turn(belief, t, lambda then, when: [judged_again(then, when)])[0]


def accepted(belief: Belief, t: float) -> list[Belief]:
    return _in_its_turn(belief, t, _accepted)


def _in_its_turn(
    belief: Belief, t: float, judged: Callable[[Belief, float], list[Belief]]
) -> list[Belief]:
    """Its player may have moved on by now, so the card goes in ahead of the moves made since."""
    if (foul := belief.open_foul) is None:
        return [belief]
    since = belief.steps_since(foul.t)
    moves_since = [step for step in since if isinstance(step.entry, Move | Pass)]
    if not moves_since:
        return judged(belief, t)
    again = (made_again(then, since) for then in judged(belief.before(since[0]), foul.t))
    if found := [each for each in again if each]:
        return found
    # They no longer follow from it, so the table is restated.
    now, restated = belief.table, []
    then = belief._replace(table=now._replace(turn=moves_since[0].before.turn))
    for after in judged(then, foul.t):
        unwritten = after._replace(table=now, history=belief.history)
        restated.append(unwritten.restated(after.table._replace(turn=now.turn), t))
    return restated


def _with_run_under(belief: Belief, open_foul: OpenFoul, t: float) -> Belief:
    place, pile, count = open_foul.place, belief.piles[open_foul.place], open_foul.skipped
    run = runs.with_covered_cards(
        belief, pile.holding(pile.cards[:-1]), [None] * count, Evidence.told(place, t)
    )
    if run is None:
        return belief
    run = run.with_pile(place, run.piles[place].with_top(pile.cards[-1]))
    return runs.as_a_run(run, pile, count)._replace(cost=belief.cost)


def _accepted(belief: Belief, t: float) -> list[Belief]:
    open_foul = belief.open_foul
    assert open_foul
    move, turn = open_foul.move, belief.table.turn
    if open_foul.skipped:
        belief = judged_again(_with_run_under(belief, open_foul, t), t)
    elif open_foul.foul.code is Code.OUT_OF_TURN:
        theirs = judged_again(belief.restated(belief.table._replace(turn=move.seat), t), t)
        if not (theirs.open_foul or move.onto or open_foul.source):
            # The turn had passed, or else they laid the card for the player whose turn it is.
            lent = open_foul._replace(move=move._replace(seat=turn))
            helped = movers.with_a_card_lent(belief)._replace(open_foul=lent, cost=belief.cost)
            helped = judged_again(helped, t)
            was_lent = belief.excuse_for(open_foul) is Excuse.LENT_ARM
            meant, other = (helped, theirs) if was_lent else (theirs, helped)
            return [meant, other.plus(costs.HANDED_OVER)]
        belief = theirs.in_doubt() if theirs.open_foul else theirs
    elif (dug := open_foul.source) and dug.covered_by:
        belief = belief.with_pile(dug.place, belief.piles[dug.place].restored(dug))
        belief = judged_again(belief._replace(open_foul=open_foul.from_the_hand()), t)
    if belief.open_foul is None:
        return [belief]
    stood = reconcile.played_on(belief, t)
    return [each._replace(cost=belief.cost + costs.EXCUSED, stood=None) for each in stood]
