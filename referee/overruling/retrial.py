"""Judges the last card laid again, once something about it or the table has been corrected."""

from referee import rules
from referee.events import skipped_cards
from referee.inference import costs
from referee.inference.belief import Belief, Laid, OpenFoul
from referee.inference.evidence import Evidence
from referee.inference.transitions import movers, moves, reconcile, runs
from referee.rules import Card, Code, Source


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
    source = open_foul.source and open_foul.source._replace(cards=(Laid(card),))
    changed = open_foul._replace(move=move._replace(card=card), source=source)
    return belief.restated(table, t)._replace(open_foul=changed)


def rejudged(belief: Belief, t: float) -> Belief:
    open_foul = belief.open_foul
    if open_foul is None:
        return belief
    foul = rules.judge(belief.table, open_foul.move)
    if foul:
        is_new = foul != open_foul.foul
        return belief._replace(open_foul=open_foul._replace(foul=foul, t=t)) if is_new else belief
    belief = belief._replace(open_foul=None)
    if belief.table.winners:
        return belief
    if not rules.holds_card(belief.table, open_foul.move):
        return belief.then(rules.apply(belief.table, open_foul.move), t)
    told = Evidence.told(open_foul.place, t)
    return moves.carried_out(belief, open_foul.move, open_foul.source, told)


def _with_run_under(belief: Belief, open_foul: OpenFoul, count: int, t: float) -> Belief:
    place, pile = open_foul.place, belief.piles[open_foul.place]
    run = runs.with_covered_cards(
        belief, pile.holding(pile.cards[:-1]), count, Evidence.told(place, t)
    )
    if run is None:
        return belief
    run = run.with_pile(place, run.piles[place].with_top(pile.cards[-1]))
    return runs.as_a_run(run, pile, count)._replace(cost=belief.cost)


def accepted(belief: Belief, t: float) -> list[Belief]:
    open_foul = belief.open_foul
    assert open_foul
    move, turn = open_foul.move, belief.table.turn
    if count := skipped_cards(open_foul.foul, move):
        belief = rejudged(_with_run_under(belief, open_foul, count, t), t)
    elif open_foul.foul.code is Code.OUT_OF_TURN:
        theirs = rejudged(belief.restated(belief.table._replace(turn=move.seat), t), t)
        if not (theirs.open_foul or move.onto or open_foul.source):
            # The turn had passed, or else they laid the card for the player whose turn it is.
            lent = open_foul._replace(move=move._replace(seat=turn))
            helped = movers.with_a_card_lent(belief)._replace(open_foul=lent, cost=belief.cost)
            return [theirs, rejudged(helped, t).plus(costs.HANDED_OVER)]
        belief = theirs.in_doubt() if theirs.open_foul else theirs
    elif (dug := open_foul.source) and dug.covered_by:
        belief = belief.with_pile(dug.place, belief.piles[dug.place].restored(dug))
        belief = rejudged(belief._replace(open_foul=open_foul.from_the_hand()), t)
    return list(reconcile.played_on(belief, t)) if belief.open_foul else [belief]
