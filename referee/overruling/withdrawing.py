"""Withdraws the last move, and brings the piles back in line with the rules' table."""

from collections.abc import Mapping

from referee.inference.belief import BACK, Belief, Laid, Lifted, Pile, Role
from referee.inference.transitions.rewinding import last_step, reopened
from referee.inference.transitions.wilds import without_implied_run
from referee.observation import Top
from referee.problem import Problem
from referee.rules import NO_CARD, WILD, Entry, Move, Pass, Reveal, Table


class Withdrawn:
    """Cards that Undo has withdrawn, and that nobody has picked up.

    If play goes on from them, they were played after all. A discard stays undone if its player
    goes on with their turn, since it may be a card from a hand that was laid down.
    """

    def __init__(self) -> None:
        self.lying: dict[int, int | None] = {}  # by place: what will show once they are picked up
        self.is_belied = False
        self._t = 0.0
        self._stock: int | None = None  # of the player who has the turn again

    def add(self, t: float, before: Belief, after: Belief, tops: Mapping[int, Top]) -> None:
        for place, pile in after.piles.items():
            if pile != before.piles.get(place) and not after.lifted_from(place):
                under, was = _top(pile), _top(before.piles.get(place))
                is_a_twin = pile.role is Role.DISCARD and under == was  # Its going would not show.
                self.lying[place] = NO_CARD if is_a_twin else under
        self._t, self._stock = t, after.stock_places.get(after.table.turn)
        self.review(after, tops)

    def review(self, best: Belief, tops: Mapping[int, Top]) -> None:
        faces = {place: tops[place].face for place in self.lying if place in tops}
        self.lying = {place: it for place, it in self.lying.items() if faces.get(place) != it}
        if not self.lying:
            return
        steps = [step for step in best.steps_since(self._t) if not isinstance(step.entry, Reveal)]
        is_a_foul = best.open_foul is not None and best.open_foul.t > self._t
        if not (steps or is_a_foul):
            return
        roles = {best.piles[place].role for place in self.lying if place in best.piles}
        movers = {best.stock_places.get(step.before.turn) for step in steps}
        has_passed = any(isinstance(step.entry, Pass) for step in steps) or movers - {self._stock}
        self.is_belied = bool(is_a_foul or has_passed or roles & {Role.STOCK, Role.BUILD})
        # A card with no arm seen, or with another's, may yet prove to be the next player's.
        if self.is_belied or any(step.arm for step in steps):
            self.lying = {}


def _top(pile: Pile | None) -> int | None:
    return pile.cards[-1].card if pile and pile.cards else None


def to_withdraw(belief: Belief) -> Entry | None:
    if belief.open_foul:
        return belief.open_foul.move
    step = last_step(belief)
    is_the_opening = step and step.parent is None and isinstance(step.entry, Table)
    return step.entry if step and not is_the_opening else None


def last_place(belief: Belief) -> int:
    """Of the card that Undo would withdraw."""
    step = last_step(belief)
    return belief.open_foul.place if belief.open_foul else step.target if step else 0


def withdrawn(belief: Belief, t: float) -> Belief:
    if to_withdraw(belief) is None:
        raise Problem("nothing_to_undo")
    if (pending := reopened(belief, t)) and (laid := pending.open_foul):
        source = laid.source.place if laid.source else 0
        pile = pending.piles[laid.place]
        without = pending._replace(open_foul=None).with_pile(
            laid.place, pile.holding(pile.cards[:-1])
        )
        return _in_line(without_implied_run(without, laid.place), (laid.place, source))
    step = last_step(belief)
    assert step
    before = belief.before(step)
    if isinstance(step.entry, Move) and not step.entry.onto:
        # A move of a saved game does not know its place, and a pile may have been cleared.
        number = step.entry.target
        finished = (p for p, pile in belief.piles.items() if _is_finished(pile, number))
        if place := step.target or next(finished, 0):
            pile = belief.piles[place]
            if pile.role in (Role.BUILD, Role.FINISHED):
                before = before.with_pile(place, Pile(Role.BUILD, 0, number, pile.cards))
    return _in_line(before, (step.target, step.source))


def _is_finished(pile: Pile, number: int) -> bool:
    return pile.role is Role.FINISHED and pile.number == number and bool(pile.cards)


def _in_line(belief: Belief, first: tuple[int, int]) -> Belief:
    """Emptied places keep their old numbers, so a number goes to the likeliest that bears it."""
    table, piles, given, air = belief.table, dict(belief.piles), set(), list[Lifted]()
    for place in sorted(piles, key=lambda place: (place not in first, not piles[place].cards)):
        pile = piles[place]
        if pile.role is Role.STOCK:
            top = table.stock_tops[pile.seat - 1]
            cards: tuple[int, ...] = () if top == NO_CARD else (top or BACK,)
        elif pile.role in (Role.BUILD, Role.DISCARD) and pile.number:
            cards = () if (pile.seat, pile.number) in given else _cards(table, pile)
            given.add((pile.seat, pile.number))
        else:
            continue
        held = _still_in_a_hand(belief, place, cards)
        piles[place] = pile._replace(written_off=()) if held else _holding(pile, cards)
        air += held
    return belief._replace(piles=piles, air=tuple(air))


def _still_in_a_hand(belief: Belief, place: int, cards: tuple[int, ...]) -> list[Lifted]:
    """What was lifted off a pile that should hold these cards, if it lacks nothing else."""
    pile = belief.piles[place]
    held = belief.lifted_from(place) or list(pile.written_off)
    if pile.role is Role.STOCK:  # Only its top card is known.
        return [it for it in held[-1:] if (it.card,) == cards != pile.faces]
    return held if pile.with_all(held).faces == cards else []


def _cards(table: Table, pile: Pile) -> tuple[int, ...]:
    if pile.role is Role.DISCARD:
        return table.discard(pile.seat, pile.number)
    value, known = table.build(pile.number), pile.faces
    for cards in (known[:value], known):
        if value and cards[-1:] in ((value,), (WILD,)):
            return cards
    return tuple(range(1, value + 1))


def _holding(pile: Pile, cards: tuple[int, ...]) -> Pile:
    """Cards that were already there keep their looks."""
    old = pile.cards
    if pile.faces != cards:
        pile = pile._replace(written_off=())  # What had been written off is counted again.
    same = (i < len(old) and old[i].card == card for i, card in enumerate(cards))
    return pile.holding(tuple(old[i] if kept else Laid(cards[i]) for i, kept in enumerate(same)))
