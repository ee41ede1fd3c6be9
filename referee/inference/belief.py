"""One account of the game so far. Beliefs are immutable and share what they have in common."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

from referee import rules
from referee.events import Excuse
from referee.inference.habits import Habits
from referee.observation import Point
from referee.rules import (
    HAND_SIZE,
    WILD,
    Card,
    Code,
    Entry,
    Foul,
    Move,
    Pass,
    Reveal,
    Source,
    Table,
)

BACK: Card = 14
UNSEEN_LOOK = 0
ON_ITS_REST = 0  # a stock's top card lies on the others, so they have no place of their own
LOOKS_KEPT = 8  # of one card: shade that comes and goes gives it a few, in turn
DOUBTFUL_MOVES = 2  # the last so many may be revised; after a restatement, so many show the turn
EARLY_ENTRIES = 40  # a few rounds, in which what was not watched may yet prove wrong
VARIANTS = 3  # beliefs kept of those that differ only under the top cards, or in their counts


class Role(Enum):
    STOCK = "stock"
    BUILD = "build"
    DISCARD = "discard"
    FINISHED = "finished"
    OTHER = "other"  # the draw pile, cards set aside, a hand of cards

    __hash__ = object.__hash__  # Enum's own is written in Python, and beliefs are hashed often.


class Laid(NamedTuple):
    card: Card
    look: int = UNSEEN_LOOK
    looks_alone: float = 0.0  # as `Evidence.looks_alone` had it when it came
    earlier_looks: tuple[int, ...] = ()  # the first, and then the latest few
    is_implied: bool = False  # under a wild, by the number that came next

    @property
    def looks(self) -> tuple[int, ...]:
        return *self.earlier_looks, self.look

    @property
    def came_as(self) -> int:
        """The look by which a call or a question knows it."""
        return self.looks[0]

    def seen_as(self, look: int) -> "Laid":
        """The same card, nudged, uncovered or read again."""
        looks = [it for it in self.looks if it != UNSEEN_LOOK]
        return self._replace(look=look, earlier_looks=(*looks[:1], *looks[1:][-LOOKS_KEPT:]))


class Pile(NamedTuple):
    """What lies at a place. An emptied pile keeps its role, as a hint for the next card there.

    Of a stock only its top is kept: a face, a back or nothing, and any stray card laid on that.
    """

    role: Role
    seat: int = 0
    number: int = 0
    cards: tuple[Laid, ...] = ()
    unsure: bool = False  # cards may have come or gone unseen
    left_in_place: bool = False  # finished, and played around
    restless: bool = False  # it moves with no hand coming to it, so it is a hand of cards
    in_hand: bool = False  # a stock that has been picked up whole
    was_played_in_hand: bool = False  # its owner has done that before, to play its top card
    rest: int | None = None  # of a stock, once known: the place of its other cards
    written_off: tuple["Lifted", ...] = ()  # they left it, and were never seen to land

    @property
    def faces(self) -> tuple[Card, ...]:
        return tuple(laid.card for laid in self.cards)

    @property
    def shows_a_face(self) -> bool:
        return bool(self.cards) and self.cards[-1].card != BACK

    @property
    def is_a_covered_stock(self) -> bool:
        return self.role is Role.STOCK and len(self.cards) > 1

    def holding(self, cards: tuple[Laid, ...]) -> "Pile":
        return self._replace(cards=cards, in_hand=self.in_hand and not cards)

    def seen_as(self, look: int) -> "Pile":
        """With the same card on top."""
        return self.holding((*self.cards[:-1], self.cards[-1].seen_as(look)))

    def with_top(self, laid: Laid) -> "Pile":
        return self.holding((*self.cards, laid))

    def as_discards_of(self, table: Table) -> Table:
        """The table with this discard pile holding just these cards."""
        return table.with_discard(self.seat, self.number, self.faces)

    def as_built_on(self, table: Table, lost: int) -> Table:
        """The table once this building pile has lost so many cards, and holds just these."""
        top = self.cards[-1].card if self.cards else 0
        return table.with_build(
            self.number, table.build(self.number) - lost if top == WILD else top
        )

    def covering(self, card: Card) -> int:
        """How many cards lie on the highest of this value. None do if there is no such card."""
        return next((n for n, laid in enumerate(reversed(self.cards)) if laid.card == card), 0)

    def less(self, card: Card) -> "Pile":
        depth = len(self.cards) - 1 - self.covering(card)
        return self.holding((*self.cards[:depth], *self.cards[depth + 1 :]))

    def restored(self, lifted: "Lifted") -> "Pile":
        depth = max(0, len(self.cards) - lifted.covered_by)
        return self.holding((*self.cards[:depth], *lifted.cards, *self.cards[depth:]))

    def with_all(self, lifted: Sequence["Lifted"]) -> "Pile":
        """As it was before these were lifted, one after another."""
        return reduce(Pile.restored, reversed(lifted), self)


class Lifted(NamedTuple):
    """Cards that have left a place and not yet landed. The rules still count them there."""

    place: int
    cards: tuple[Laid, ...]
    t: float
    overdue: bool = False
    chair_costs: tuple[float, ...] = ()  # of the arm that lifted them, if it was seen
    covered_by: int = 0  # so many cards, which stayed on the pile
    touched: float = 0.0  # when the hand was there, if they were seen to go
    track: int = 0  # of that hand's arm
    was_wrong: bool = False  # a foul that has been taken back
    lost: float | None = None  # when they were written off

    @property
    def card(self) -> Card:
        return self.cards[-1].card


class OpenFoul(NamedTuple):
    """A foul whose card still lies where it was put."""

    foul: Foul
    move: Move
    place: int
    look: int
    source: Lifted | None
    t: float
    follows: int = 0  # the seat that had moved last when it came
    overdue: bool = False
    was_watched: bool = True  # one hand was seen to bring it, and nothing else can have happened

    @property
    def identity(self) -> tuple[int, int]:
        return self.place, self.look

    @property
    def skipped(self) -> int:
        """How many cards lie under it if it tops a run from the hand. 0 if it cannot."""
        count, is_from_the_hand = self.move.card - self.foul.due, self.move.source is Source.HAND
        return count if self.foul.due and is_from_the_hand and 0 < count < HAND_SIZE else 0

    def from_the_hand(self) -> "OpenFoul":
        return self._replace(move=Move(*self.move[:3], onto=self.move.onto), source=None)


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Step:
    entry: Entry
    before: Table
    t: float
    parent: "Step | None"
    depth: int
    target: int = 0  # places
    source: int = 0
    arm: Point | None = None
    lag: float = 0.0  # from the card being laid to `t`, when it was seen
    foul: OpenFoul | None = None  # that the table was restated for, as play went on from it

    @property
    def moment(self) -> float:
        return self.t - self.lag

    @property
    def is_a_sequel(self) -> bool:
        """It restates what came of the discard before it, such as a card being written off."""
        return isinstance(self.entry, Table) and bool(self.target) and not self.foul

    def changes_build(self, number: int) -> bool:
        """The pile goes by its number, since it may have been pushed to another place."""
        entry = self.foul.move if self.foul else self.entry
        if isinstance(entry, Table):
            return entry.build(number) != self.before.build(number)
        return isinstance(entry, Move) and (entry.onto, entry.target) == (0, number)

    def __deepcopy__(self, memo: object) -> "Step":
        return self  # It never changes, and copying a long history would overflow the stack.


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Waived:
    """A foul that a person has let pass."""

    before: "Belief"
    step: Step | None  # that it was written as
    places: tuple[int, ...]  # of the piles that this changed


class Belief(NamedTuple):
    cost: float
    table: Table
    chairs: tuple[int, ...]  # by seat: the chair, counted from 0 clockwise in the picture
    piles: dict[int, Pile]
    air: tuple[Lifted, ...] = ()
    open_foul: OpenFoul | None = None
    history: Step | None = None
    doubt: int = 0
    stood: OpenFoul | None = None  # the last foul that the table played on from
    # What a hand last took that is no part of the game: a finished pile, or a card taken back.
    in_fingers: Lifted | None = None
    drew_ahead: int = 0  # the seat that made the last draw, if its turn had not come
    undrawn_since: float | None = None  # the last move of whoever last began with no draw
    habits: tuple[Habits, ...] = ()  # by chair
    is_under_way: bool = False  # the game began before the camera did
    waived: Waived | None = None  # the last

    def __deepcopy__(self, memo: object) -> "Belief":
        return self

    @property
    def depth(self) -> int:
        return self.history.depth if self.history else 0

    @property
    def stock_places(self) -> dict[int, int]:
        """By seat."""
        return {pile.seat: place for place, pile in self.piles.items() if pile.role is Role.STOCK}

    @property
    def unsure_stocks(self) -> tuple[int, ...]:
        """The seats whose count may be wrong."""
        stocks = (pile for pile in self.piles.values() if pile.role is Role.STOCK)
        seats = (pile.seat for pile in stocks if pile.unsure or pile.written_off)
        return tuple(sorted(seat for seat in seats if self.table.stock_left[seat - 1]))

    @property
    def first_table(self) -> Table:
        return next((step.before for step in self.steps() if step.parent is None), self.table)

    @property
    def before_the_win(self) -> Table:
        return next((step.before for step in self.steps() if not step.before.winners), self.table)

    @property
    def finisher(self) -> int:
        """Of the winners, the seat that has played the last card."""
        return max(self.table.winners, key=lambda seat: self.before_the_win.stock_left[seat - 1])

    @property
    def last_foul(self) -> OpenFoul | None:
        return self.open_foul or self.stood

    def foul_place(self) -> int:
        """Where the card of the open foul lies, or 0."""
        return self.open_foul.place if self.open_foul else 0

    def still_has(self, foul: OpenFoul) -> bool:
        """Whether that card lies where it was put, be it taken for a foul or not."""
        pile = self.piles.get(foul.place)
        return pile is not None and any(foul.look in it.looks for it in pile.cards)

    def habits_of(self, seat: int) -> Habits:
        chair = self.chairs[seat - 1]
        return self.habits[chair] if chair < len(self.habits) else Habits()

    def ways_of(self, seat: int) -> Habits:
        """What to expect of that player, by their own habits and the table's."""
        return self.habits_of(seat).among(self.habits)

    def with_habits(self, seat: int, habits: Habits) -> "Belief":
        by_chair = [*self.habits, *[Habits()] * (len(self.chairs) - len(self.habits))]
        by_chair[self.chairs[seat - 1]] = habits
        return self._replace(habits=tuple(by_chair))

    def laid_from_the_hand(self) -> int:
        """How many cards the player whose turn it is has built from their hand so far."""
        turn = self.table.turn
        this_turn = takewhile(lambda step: step.before.turn == turn, self.steps())
        moves = (step.entry for step in this_turn if isinstance(step.entry, Move))
        return sum(move.source is Source.HAND and not move.onto for move in moves)

    def last_mover(self) -> int:
        """The seat that made the last move, or 0."""
        entries = (step.entry for step in self.steps())
        return next((entry.seat for entry in entries if isinstance(entry, Move | Pass)), 0)

    def excuse_for(self, open_foul: OpenFoul) -> Excuse:
        foul = open_foul.foul
        if foul.code is Code.BURIED_CARD:
            return Excuse.FROM_THE_HAND
        if foul.code is not Code.OUT_OF_TURN:
            return Excuse.RUN if open_foul.skipped else Excuse.RIGHT_CARD
        if foul.seat == open_foul.follows:
            return Excuse.FIRST_DISCARD if open_foul.move.onto else Excuse.LENT_ARM
        is_next = foul.seat == self.table.after(foul.wronged)
        return Excuse.TURN_WAS_OVER if is_next else Excuse.LENT_ARM

    def plus(self, cost: float) -> "Belief":
        return self._replace(cost=self.cost + cost) if cost else self

    def with_pile(self, place: int, pile: Pile) -> "Belief":
        return self._replace(piles={**self.piles, place: pile})

    def without(self, lifted: Lifted) -> "Belief":
        return self._replace(air=tuple(other for other in self.air if other is not lifted))

    def then(
        self,
        entry: Entry,
        t: float,
        target: int = 0,
        source: int = 0,
        arm: Point | None = None,
        lag: float = 0.0,
        foul: OpenFoul | None = None,
    ) -> "Belief":
        past = self.history, self.depth + 1
        step = Step(entry, self.table, t, *past, target, source, arm, lag, foul)
        return self._replace(table=rules.apply(self.table, entry), history=step)

    def again(self, step: Step, entry: Entry | None = None) -> "Belief":
        """A step that was set aside is made once more, as it was or with another entry."""
        how = step.target, step.source, step.arm, step.lag, step.foul
        return self.then(entry or step.entry, step.t, *how)

    def before(self, step: Step) -> "Belief":
        """The rules' side alone: the piles stay as they lie."""
        return self._replace(table=step.before, history=step.parent)

    def restated(self, table: Table, t: float) -> "Belief":
        """Before the first move, it is the opening table that changes."""
        if self.history is None:
            return self._replace(table=table)
        return self if table == self.table else self.then(table, t)

    def with_sequel(self, table: Table) -> "Belief":
        """The last move was a discard, and this is how it left the table."""
        step = self.history
        assert step
        bare = self.before(step) if step.is_a_sequel else self
        return bare if table == bare.table else bare.then(table, step.t, step.target)

    def revealed(self, seat: int, card: Card, t: float) -> "Belief":
        if self.history is None:
            return self._replace(table=rules.apply(self.table, Reveal(seat, card)))
        return self.then(Reveal(seat, card), t)

    def with_pile_cleared(self, place: int, t: float) -> "Belief":
        gone = Lifted(place, self.piles[place].cards, t)
        return self._replace(in_fingers=gone).with_pile(place, Pile(Role.BUILD))

    def in_doubt(self) -> "Belief":
        return self._replace(doubt=DOUBTFUL_MOVES)

    def in_play(self, places: Iterable[int]) -> bool:
        return any(p in self.piles and self.piles[p].role is not Role.OTHER for p in places)

    def lifted_from(self, place: int) -> list[Lifted]:
        return [lifted for lifted in self.air if lifted.place == place]

    def steps(self) -> Iterator[Step]:
        """Latest first."""
        step = self.history
        while step:
            yield step
            step = step.parent

    def steps_since(self, t: float) -> list[Step]:
        """In order."""
        return [*takewhile(lambda step: step.t > t, self.steps())][::-1]

    def moves(self) -> Iterator[Move]:
        """Latest first."""
        return (step.entry for step in self.steps() if isinstance(step.entry, Move))

    def by_chair(self) -> Hashable:
        """How the table lies and who is to play, however the seats are numbered."""
        turn, foul = self.table.turn, self.last_foul
        in_turn = self.chairs[turn - 1], self.chairs[self.table.after(turn) - 1]
        air = tuple(lifted.place for lifted in self.air)
        return in_turn, self.table.builds, self._tops(), air, foul and foul.identity

    def surface(self) -> Hashable:
        """What the next sightings can tell apart: the top cards, and not what lies below."""
        air = tuple((lifted.place, len(lifted.cards), lifted.covered_by) for lifted in self.air)
        in_hand = tuple(place for place, pile in self.piles.items() if pile.in_hand)
        # Once a foul has stood for long, it is all one with an account in which it was none.
        stood = self.stood.identity if self.stood and not self.stood.overdue else None
        fouls = self.open_foul and self.open_foul.move, stood
        turn, builds = self.table.turn, self.table.builds
        return self.chairs, turn, builds, self._tops(), air, in_hand, fouls, self.is_under_way

    def _tops(self) -> Hashable:
        chairs = -1, *self.chairs  # A pile that is nobody's has seat 0.
        piles = self.piles.items()
        return frozenset(
            [(at, p.role, chairs[p.seat], p.cards[-1].card) for at, p in piles if p.cards]
        )
