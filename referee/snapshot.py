"""What the referee holds at one moment, for showing. It shares no state with the inference."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.events import Call, Excuse, Question
from referee.inference.belief import UNSEEN_LOOK, Pile, Role
from referee.inference.habits import Habits
from referee.observation import Pose, Top
from referee.rules import Card, Entry, Foul, Move, Table


class PileTop(NamedTuple):
    role: Role
    seat: int
    number: int
    card: Card | None  # None when the pile is empty
    look: int | None  # None when the card was inferred and not seen
    unsure: bool
    pose: Pose | None = None  # None when nothing shows there

    @classmethod
    def of(cls, pile: Pile, seen: Top | None) -> "PileTop":
        top = pile.cards[-1] if pile.cards else None
        look = top.look if top and top.look != UNSEEN_LOOK else None
        card, pose = top.card if top else None, seen.pose if seen else None
        return cls(pile.role, pile.seat, pile.number, card, look, pile.unsure, pose)


class OpenCall(NamedTuple):
    """A card that has been called or asked about, and is not yet settled."""

    foul: Foul  # with no number, if none was said
    move: Move
    excuse: Excuse
    is_question: bool
    place: int
    look: int
    t: float  # when it came

    @property
    def report(self) -> Call | Question:
        foul, excuse = self.foul, self.excuse
        return Question(foul, excuse) if self.is_question else Call(foul, self.move, excuse)


class Snapshot(NamedTuple):
    table: Table
    chairs: tuple[int, ...]
    piles: Mapping[int, PileTop]  # by place
    has_begun: bool = False  # until then the seats, and so the turn, are a guess
    last_entries: tuple[Entry, ...] = ()
    open_call: OpenCall | None = None
    unsure_stocks: tuple[int, ...] = ()  # the seats whose count may be wrong
    stock_in_question: int = 0  # the seat that has been asked whether its stock is finished
    is_quiet: bool = False  # it has been ignored too often, and calls nothing for a while
    habits: tuple[Habits, ...] = ()  # by chair
