"""A wild may top a run. Only the next number on its pile can show how many cards lie under it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from referee.inference.belief import Belief, Laid, Pile, Role, Step
from referee.inference.transitions.runs import as_a_run
from referee.rules import WILD, Move, Source, Table


def with_implied_run(belief: Belief, place: int, count: int, limit: float) -> Iterator[Belief]:
    """For each wild from the hand at the top of this pile: it came with `count` more under it."""
    pile = belief.piles.get(place)
    if not (pile and pile.role is Role.BUILD):
        return
    for depth, (wild, step) in enumerate(_unconfirmed(belief, pile), 1):
        move = step.entry
        if wild.is_implied or not (isinstance(move, Move) and move.source is Source.HAND):
            continue
        # Until now the wild has paid for having come alone.
        run = as_a_run(belief.before(step), pile, count, wild.looks_alone)
        run = run.plus(min(0.0, wild.looks_alone))
        if run.cost > limit:
            continue
        values = range(due := step.before.build(pile.number) + 1, due + count)
        for value in values:
            run = run.then(Move(step.before.turn, value, pile.number), step.t, place)
        covered = (Laid(value, is_implied=True) for value in values)
        run = run.with_pile(
            place, pile.holding((*pile.cards[:-depth], *covered, *pile.cards[-depth:]))
        )
        yield _followed_by(run, _from(step, belief), pile.number)


def without_implied_run(belief: Belief, place: int) -> Belief:
    """The card that implied a run has been taken back, so it may as well have skipped a number."""
    pile = belief.piles[place]
    top = [*_unconfirmed(belief, pile)] if pile.role is Role.BUILD else []
    implied = [step for laid, step in top if laid.is_implied]
    if not implied:
        return belief
    cards = (*pile.cards[: -len(top)], *(laid for laid, _ in top[::-1] if not laid.is_implied))
    steps = [step for step in _from(implied[-1], belief) if step not in implied]
    earlier = belief.before(implied[-1]).with_pile(place, pile.holding(cards))
    return _followed_by(earlier, steps, pile.number)


def _unconfirmed(belief: Belief, pile: Pile) -> Iterator[tuple[Laid, Step]]:
    """From the top, the cards that no number has been seen on, each with the step that laid it."""
    steps = (step for step in belief.steps() if step.changes_build(pile.number))
    for laid, step in zip(reversed(pile.cards), steps, strict=False):
        is_that_card = isinstance(step.entry, Move) and step.entry.card == laid.card
        if not (is_that_card and (laid.card == WILD or laid.is_implied)):
            return
        yield laid, step


def _from(first: Step, belief: Belief) -> list[Step]:
    return [*takewhile(lambda step: step is not first.parent, belief.steps())][::-1]


def _followed_by(belief: Belief, steps: Sequence[Step], number: int) -> Belief:
    """The steps are made again, now that this pile has another value."""
    for step in steps:
        entry = step.entry
        if isinstance(entry, Table):
            entry = entry.with_build(number, belief.table.build(number))
        belief = belief.again(step, entry)
    return belief
