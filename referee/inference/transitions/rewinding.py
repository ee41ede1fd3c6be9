"""Goes back to before the last card laid was judged: for a take-back, a correction or an undo."""

import math
from itertools import islice

from referee import rules
from referee.inference import costs
from referee.inference.belief import Belief, Laid, Lifted, OpenFoul, Pile, Role, Step
from referee.inference.evidence import Evidence
from referee.inference.transitions.missing import held_again
from referee.inference.transitions.moves import carried_out
from referee.inference.transitions.wilds import without_implied_run
from referee.rules import Code, Foul, Move, Reveal, Source, Table

UNJUDGED = Foul(Code.WRONG_NUMBER, 0)
STEPS_BACK = 4  # a move or two may have been made since a card that is taken back


def last_step(belief: Belief) -> Step | None:
    """A stock's next card goes with the move before it, and so does a discard's sequel."""
    step = belief.history
    while step and (
        isinstance(step.entry, Reveal) or step.entry == step.before or step.is_a_sequel
    ):
        step = step.parent
    return step


def unwaived(belief: Belief) -> Belief | None:
    """If a person has let a foul pass and nothing was played since, the belief with it standing."""
    if not belief.waived or belief.open_foul or last_step(belief) is not belief.waived.step:
        return None
    before, step, places = belief.waived.before, belief.waived.step, belief.waived.places
    belief = held_again(belief, step.t) if step else belief
    piles = belief.piles | {place: before.piles[place] for place in places}
    return before._replace(cost=belief.cost, piles=piles, air=belief.air)


def reopened(belief: Belief, t: float, place: int = 0) -> Belief | None:
    """The belief with the last card laid still waiting to be judged, if it lies on this place."""
    belief = unwaived(belief) or belief
    if belief.open_foul:
        return belief if place in (0, belief.open_foul.place) else None
    step = last_step(belief)
    if step and step.foul and place in (0, step.target) and belief.still_has(step.foul):
        return _with_foul_open(belief.before(step)._replace(stood=None, doubt=0), step.foul)
    if not (step and step.target and place in (0, step.target) and isinstance(step.entry, Move)):
        return None
    move, place, pile = step.entry, step.target, belief.piles.get(step.target)
    if not (pile and pile.cards) or (step.source and belief.piles[step.source].role is Role.OTHER):
        return None
    cards: tuple[Laid, ...] = (Laid(move.card),)
    if move.onto and move.source is Source.DISCARD:  # Several may have been moved at once.
        cards = (*pile.cards[len(step.before.discard(move.onto, move.target)) : -1], *cards)
    source = Lifted(step.source, cards, t) if step.source else None
    follows = belief.before(step).last_mover()
    pending = OpenFoul(UNJUDGED, move, place, pile.cards[-1].look, source, t, follows)
    belief = held_again(belief, step.t) if move.onto else belief
    if step.parent and _is_restated_for(step.parent, move, step.t):
        step, pile = step.parent, belief.piles[place]._replace(unsure=not move.onto)
        belief = _not_finished_after_all(belief.with_pile(place, pile), step)
    return _with_foul_open(belief.before(step), pending)


def _is_restated_for(step: Step, move: Move, t: float) -> bool:
    """To make the move legal. What is found of other piles after a gap has the same time."""
    table = step.entry
    if not (isinstance(table, Table) and step.t == t and math.isfinite(t)) or step.target:
        return False
    expected = step.before._replace(turn=table.turn)
    if not move.onto:
        expected = expected.with_build(move.target, table.build(move.target))
    return table == expected


def _with_foul_open(belief: Belief, foul: OpenFoul) -> Belief:
    pile = belief.piles[foul.place]._replace(role=Role.DISCARD if foul.move.onto else Role.BUILD)
    if foul.source:  # Any cards that came with it are counted at their old pile again.
        pile = pile.holding((*pile.cards[: -len(foul.source.cards)], *pile.cards[-1:]))
    return belief._replace(open_foul=foul).with_pile(foul.place, pile)


def taken_back(belief: Belief, place: int, t: float) -> Belief | None:
    """The belief once this pile's top card has been picked up again, if it was laid just now."""
    foul = belief.open_foul
    if foul and foul.place == place:
        return picked_up(belief, t)
    if any(not belief.piles[lifted.place].seat for lifted in belief.air):
        return None  # A whole pile is being moved.
    # The moves since are set aside, and made again once this one has gone.
    later: list[Step] = []
    for step in islice(belief.steps(), STEPS_BACK):
        if step.target == place:
            break
        later.insert(0, step)
    else:
        return None
    while later and later[0].t == step.t and not isinstance(later[0].entry, Move):
        later.pop(0)  # What a stock turned up goes with its card.
    earlier = belief.before(later[0]) if later else belief
    pending = reopened(earlier._replace(open_foul=None), t, place)
    if pending is None or pending.open_foul is None:
        return None
    if (gone := pending.open_foul).source:
        seat = gone.move.source_seat
        later = [it for it in later if not (isinstance(it.entry, Reveal) and it.entry.seat == seat)]
    hasty = costs.HASTY * sum(isinstance(step.entry, Move) for step in later)
    after = made_again(picked_up(pending, t).plus(hasty), later)
    if after and foul:
        return _with_foul_left(after, foul, t)
    # With the card that was played on from it gone, a foul no longer stands.
    last = after and last_step(after)
    return reopened(after, t) or after if after and last and last.foul else after


def judged_again(belief: Belief, t: float) -> Belief:
    """The open foul's card, now that the table has changed. It may have become a move."""
    open_foul = belief.open_foul
    assert open_foul
    if foul := rules.judge(belief.table, open_foul.move):
        is_new = foul != open_foul.foul
        return belief._replace(open_foul=open_foul._replace(foul=foul, t=t)) if is_new else belief
    belief = belief._replace(open_foul=None)
    if belief.table.winners:
        return belief
    if not rules.holds_card(belief.table, open_foul.move):
        return belief.then(rules.apply(belief.table, open_foul.move), t)
    return carried_out(belief, open_foul.move, open_foul.source, Evidence.told(open_foul.place, t))


def _with_foul_left(belief: Belief, foul: OpenFoul, t: float) -> Belief:
    """To take back another card may mend it, as the discard before one more card does."""
    after = judged_again(belief._replace(open_foul=foul), t)
    if after.open_foul:
        return after
    return _with_slip(after, foul).plus(costs.PUT_BACK - costs.TAKEN_BACK)  # It had good reason.


def _with_slip(belief: Belief, foul: OpenFoul) -> Belief:
    seat = foul.move.seat
    return belief.with_habits(seat, belief.habits_of(seat).after_taking_back(foul.foul))


def picked_up(belief: Belief, t: float) -> Belief:
    """The belief once the card of its open foul has left the pile."""
    foul = belief.open_foul
    assert foul
    pile, was_wrong = belief.piles[foul.place], foul.foul is not UNJUDGED
    air = (foul.source._replace(t=t, overdue=False, was_wrong=was_wrong),) if foul.source else ()
    # A pile that never was says nothing of what its place is for.
    left = pile.holding(pile.cards[:-1]) if len(pile.cards) > 1 else Pile(Role.OTHER)
    held = None if foul.source else Lifted(foul.place, pile.cards[-1:], t, was_wrong=was_wrong)
    belief = belief._replace(open_foul=None, air=air + belief.air, in_fingers=held)
    belief = without_implied_run(belief.with_pile(foul.place, left), foul.place)
    if foul.source and foul.move.source is Source.DISCARD:
        # Another card may have come and gone where it lay.
        cards = belief.piles[foul.source.place].cards
        home = Pile(Role.DISCARD, foul.move.source_seat, foul.move.pile)
        belief = belief if cards else belief.with_pile(foul.source.place, home)
    return _with_slip(belief, foul) if was_wrong else belief.plus(costs.TAKEN_BACK)


def made_again(belief: Belief, steps: list[Step]) -> Belief | None:
    """None unless each is as legal as it was, now that an earlier one has changed."""
    for step in steps:
        entry = step.entry
        if isinstance(entry, Table) or (isinstance(entry, Move) and not _fits(belief.table, entry)):
            return None
        belief = belief.again(step)
    return belief


def _fits(table: Table, move: Move) -> bool:
    return rules.holds_card(table, move) and not (table.winners or rules.judge(table, move))


def _not_finished_after_all(belief: Belief, restatement: Step) -> Belief:
    before, after = restatement.before, rules.apply(restatement.before, restatement.entry)
    for place, pile in belief.piles.items():
        is_presumed = pile.role is Role.FINISHED and pile.unsure and pile.cards
        if is_presumed and before.build(pile.number) and not after.build(pile.number):
            return belief.with_pile(place, pile._replace(role=Role.BUILD, left_in_place=False))
    return belief
