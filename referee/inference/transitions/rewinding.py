"""Goes back to before the last card laid was judged: for a take-back, a correction or an undo."""

from referee import rules
from referee.inference import costs
from referee.inference.belief import Belief, Laid, Lifted, OpenFoul, Pile, Role, Step
from referee.rules import Code, Foul, Move, Reveal, Table

UNJUDGED = Foul(Code.WRONG_NUMBER, 0)


def last_step(belief: Belief) -> Step | None:
    """A stock card that is turned up, or proves not to be the last, goes with its move."""
    step = belief.history
    while step and (isinstance(step.entry, Reveal) or step.entry == step.before):
        step = step.parent
    return step


def unwaived(belief: Belief) -> Belief | None:
    """If a person has let a foul pass and nothing was played since, the belief with it standing."""
    if not belief.waived or belief.open_foul or last_step(belief) is not belief.waived.step:
        return None
    before = belief.waived.before
    piles = belief.piles | {place: before.piles[place] for place in belief.waived.places}
    return before._replace(cost=belief.cost, piles=piles, air=belief.air)


def reopened(belief: Belief, t: float, place: int = 0) -> Belief | None:
    """The belief with the last card laid still waiting to be judged, if it lies on this place."""
    belief = unwaived(belief) or belief
    if belief.open_foul:
        return belief if place in (0, belief.open_foul.place) else None
    step = last_step(belief)
    if not (step and step.target and place in (0, step.target) and isinstance(step.entry, Move)):
        return None
    move, place, pile = step.entry, step.target, belief.piles.get(step.target)
    if not (pile and pile.cards) or (step.source and belief.piles[step.source].role is Role.OTHER):
        return None
    source = Lifted(step.source, (Laid(move.card),), t) if step.source else None
    pending = OpenFoul(UNJUDGED, move, place, pile.cards[-1].look, source, t)
    pile = pile._replace(role=Role.DISCARD if move.onto else Role.BUILD)
    if step.parent and step.parent.t == step.t and isinstance(step.parent.entry, Table):
        # The table was restated to make this move legal, so that goes with it.
        step, pile = step.parent, pile._replace(unsure=not move.onto)
        belief = _not_finished_after_all(belief, step)
    return belief.before(step)._replace(open_foul=pending).with_pile(place, pile)


def taken_back(belief: Belief, place: int, t: float) -> Belief | None:
    """The belief once the last card laid has been picked up from this place again."""
    pending = None if belief.air and not belief.open_foul else reopened(belief, t, place)
    if pending is None or pending.open_foul is None:
        return None
    source, pile = pending.open_foul.source, pending.piles[place]
    air = (source._replace(t=t, overdue=False),) if source else ()
    lifted = pending._replace(open_foul=None, air=air + belief.air)
    was_legal = pending.open_foul.foul is UNJUDGED
    # A pile that never was says nothing of what its place is for.
    left = pile.holding(pile.cards[:-1]) if len(pile.cards) > 1 else Pile(Role.OTHER)
    return lifted.with_pile(place, left).plus(costs.FOUL * was_legal)


def _not_finished_after_all(belief: Belief, restatement: Step) -> Belief:
    before, after = restatement.before, rules.apply(restatement.before, restatement.entry)
    for place, pile in belief.piles.items():
        is_presumed = pile.role is Role.FINISHED and pile.unsure and pile.cards
        if is_presumed and before.build(pile.number) and not after.build(pile.number):
            return belief.with_pile(place, pile._replace(role=Role.BUILD, left_in_place=False))
    return belief
