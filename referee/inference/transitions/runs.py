"""Several cards that are laid in one go, so that only the top one shows."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce

from referee import rules
from referee.inference import costs
from referee.inference.belief import Belief, Laid, Lifted, Pile
from referee.inference.evidence import Evidence
from referee.inference.habits import holding_cost
from referee.inference.transitions import moves
from referee.inference.transitions.movers import movers
from referee.inference.transitions.origins import origins
from referee.inference.transitions.reconcile import sync_stock, with_finished_piles_left
from referee.rules import HIGHEST, WILD, Card, Source

# In nats, from benchmarks/runs.py. On a pile, a squared run is three times as likely as one card to
# look only faintly like one. It is a fifth as likely to look plainly so.
FAINT_EDGES, FAINT_IF_SQUARED, PER_NAT_PLAINER = 2.0, 1.1, 3.5
PERFECTLY_SQUARED = 1.5
ON_BARE_TABLE = 0.5  # of those: there, twice as many squared runs look plainly like one card
# By judgement: such a run is seldom squared, and a lifted card may have stayed in the other hand.
PER_NAT_IF_GATHERED = 2.0


def as_a_run(
    belief: Belief, pile: Pile, covered: int, looks_alone: float = 0.0, gathered: int = 0
) -> Belief:
    """The cost of the mover holding a run with so many under its top card, and laying it as one.

    Of those, `gathered` are from their piles. What the pictures cost at their likeliest is paid.
    """
    turn, is_opening = belief.table.turn, not belief.table.build(pile.number)
    habits, ways = belief.habits_of(turn), belief.ways_of(turn)
    held = covered - gathered
    miscounted = costs.MISCOUNTED_HAND + holding_cost(min(held, rules.HAND_SIZE - 1), 0)
    holding = min(miscounted, holding_cost(held, belief.laid_from_the_hand()))
    holding += costs.ONE_KEPT * (is_opening and held > 0)
    # The more cards there are, the less likely they are all to be hidden under the top one.
    more_edges = costs.MORE_EDGES * (covered - 1)
    as_squared = _as_squared(looks_alone) * (ON_BARE_TABLE if is_opening else 1)
    unlike = max(0.0, -looks_alone) + as_squared
    neat = ways.neat_share() * math.exp(-unlike - more_edges)
    plain = (1 - ways.neat_share()) * math.exp(-max(0.0, looks_alone) * (1 + more_edges))
    neat_runs = habits.neat_runs + neat / (neat + plain)
    after = belief.with_habits(turn, habits._replace(runs=habits.runs + 1, neat_runs=neat_runs))
    # A child's slips say nothing of how a parent lays cards.
    run_cost = ways._replace(slips=habits.slips).run_cost()
    return after.plus(run_cost + holding - math.log(neat + plain))


def _as_squared(looks_alone: float) -> float:
    """The cost of a pile's pictures if a squared run came, less their cost if one card did."""
    beyond = max(0.0, looks_alone - FAINT_EDGES)
    return min(PERFECTLY_SQUARED, PER_NAT_PLAINER * beyond - FAINT_IF_SQUARED)


def lay_run(belief: Belief, pile: Pile, count: int, laid: Laid, seen: Evidence) -> Iterator[Belief]:
    """The card has come with `count` more under it."""
    if belief.table.winners:
        return
    value = belief.table.build(pile.number) + 1 + count
    # What lies under a wild from the hand is mostly left for the next number to tell.
    is_from_a_pile = any(it.card == WILD and not seen.comes_straight_from(it) for it in belief.air)
    if laid.card != WILD or value == HIGHEST or is_from_a_pile:
        yield from _lay(belief, pile, [None] * count, laid, seen)
    gathered = _gathered(belief, range(value - count, value), laid.card, seen)
    if any(gathered) and (laid.card != WILD or gathered[-1]):
        yield from _lay(belief, pile, gathered, laid, seen)


def _gathered(belief: Belief, values: range, top: Card, seen: Evidence) -> list[Lifted | None]:
    """For each covered card, the one that the mover has lifted off their piles to be it, if any."""
    team = belief.table.team(belief.table.turn)
    held = [it for it in belief.air if belief.piles[it.place].seat in team and len(it.cards) == 1]
    held = [it for it in held if seen.may_hold(it) and not it.covered_by]
    wilds = (it for it in held if it.card == WILD)
    if top == WILD:
        next(wilds, None)
    by_card = {it.card: it for it in held}
    return [by_card.get(value) or next(wilds, None) for value in values]


def _lay(
    belief: Belief, pile: Pile, under: Sequence[Lifted | None], laid: Laid, seen: Evidence
) -> Iterator[Belief]:
    gathered, touch = [it for it in under if it], seen.sighting.touch
    belief = with_finished_piles_left(belief).plus(costs.RUN_THROWN * bool(touch and touch.thrown))
    belief = as_a_run(belief, pile, len(under), seen.looks_alone, len(gathered))
    belief = reduce(Belief.without, gathered, belief)
    if belief.cost > seen.limit:
        return
    for origin in origins(belief, laid, seen, is_built=True):
        lifted = origin.lifted
        if lifted and not lifted.touched:
            continue
        cost = _as_gathered(gathered, lifted, seen)
        for turned, seat, by, _ in movers(origin._replace(belief=origin.belief.plus(cost)), seen):
            if seat != turned.table.turn or turned.cost > seen.limit:
                continue
            if run := with_covered_cards(turned, pile, under, by):
                landed = moves.land(run, seat, lifted, run.piles[seen.place], laid, by)
                yield from moves.legal(landed, belief)


def _as_gathered(under: Sequence[Lifted], top: Lifted | None, seen: Evidence) -> float:
    """The cost of these cards of a run having been taken from the player's piles."""
    if under:
        return costs.GATHERED + PER_NAT_IF_GATHERED * max(0.0, seen.looks_alone)
    if top:
        return costs.GATHERED_IN_PASSING if seen.comes_straight_from(top) else costs.GATHERED
    return 0.0


def with_covered_cards(
    belief: Belief, pile: Pile, under: Sequence[Lifted | None], seen: Evidence
) -> Belief | None:
    """Those from the hand are the numbers due, but for a wild that was seen on its way."""
    for left, lifted in zip(range(len(under), 0, -1), under, strict=True):
        is_wild = left == 1 and seen.hand.face == WILD != seen.card
        card = WILD if is_wild else belief.table.build(pile.number) + 1
        move = moves.move_of(
            belief, belief.table.turn, lifted, pile, lifted.card if lifted else card
        )
        if not rules.holds_card(belief.table, move) or rules.judge(belief.table, move):
            return None
        belief = belief.then(move, seen.t, seen.place, lifted.place if lifted else 0)
        if lifted and move.source is Source.STOCK:
            belief = sync_stock(belief, lifted.place, seen.t)
        pile = pile.with_top(Laid(move.card))
    return None if belief.table.winners else belief.with_pile(seen.place, pile)
