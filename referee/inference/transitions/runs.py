"""Several cards from the hand that are laid in one go, so that only the top one shows."""

import math
from collections.abc import Iterator

from referee import rules
from referee.inference import costs
from referee.inference.belief import Belief, Laid, Pile
from referee.inference.evidence import Evidence
from referee.inference.habits import holding_cost
from referee.inference.transitions import moves
from referee.inference.transitions.movers import movers
from referee.inference.transitions.origins import origins
from referee.inference.transitions.reconcile import with_finished_piles_left
from referee.rules import WILD, Move

# In nats, from benchmarks/runs.py. On a pile, a squared run is three times as likely as one card to
# look only faintly like one. It is a fifth as likely to look plainly so.
FAINT_EDGES, FAINT_IF_SQUARED, PER_NAT_PLAINER = 2.0, 1.1, 3.5
PERFECTLY_SQUARED = 1.5
ON_BARE_TABLE = 0.5  # of those: there, twice as many squared runs look plainly like one card


def as_a_run(belief: Belief, pile: Pile, covered: int, looks_alone: float = 0.0) -> Belief:
    """The cost of the mover holding a run with so many under its top card, and laying it as one.

    What the pictures cost at their likeliest has been paid.
    """
    turn, is_opening = belief.table.turn, not belief.table.build(pile.number)
    habits, ways = belief.habits_of(turn), belief.ways_of(turn)
    miscounted = costs.MISCOUNTED_HAND + holding_cost(min(covered, rules.HAND_SIZE - 1), 0)
    holding = min(miscounted, holding_cost(covered, belief.laid_from_the_hand()))
    holding += costs.ONE_KEPT * is_opening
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
    belief = as_a_run(with_finished_piles_left(belief), pile, count, seen.looks_alone)
    touch = seen.sighting.touch
    belief = belief.plus(costs.RUN_THROWN * bool(touch and touch.thrown))
    from_the_hand = next(origins(belief, laid, seen, is_built=True))
    for turned, seat, by, _ in movers(from_the_hand, seen):
        if seat != turned.table.turn or turned.cost > seen.limit:
            continue
        if run := with_covered_cards(turned, pile, count, by):
            landed = moves.land(run, seat, None, run.piles[seen.place], laid, by)
            yield from moves.legal(landed, belief)


def with_covered_cards(belief: Belief, pile: Pile, count: int, seen: Evidence) -> Belief | None:
    """They are written as the numbers due, unless a wild was seen to come that does not show."""
    for left in range(count, 0, -1):
        is_wild = left == 1 and seen.hand.face == WILD != seen.card
        card = WILD if is_wild else belief.table.build(pile.number) + 1
        move = Move(belief.table.turn, card, pile.number)
        if rules.judge(belief.table, move):
            return None
        belief, pile = belief.then(move, seen.t, seen.place), pile.with_top(Laid(move.card))
    return belief.with_pile(seen.place, pile)
