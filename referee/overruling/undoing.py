"""Puts corrections into the log, and strikes them out of it again for Undo and Redo."""

import math
from typing import NamedTuple

from referee.inference.belief import Role
from referee.inference.log import Corrected
from referee.inference.search import SeatingSearch
from referee.inference.transitions.rewinding import last_step
from referee.observation import Top
from referee.overruling.corrections import Accept, Confirm, Correction, SetRole, Undo
from referee.overruling.withdrawing import to_withdraw
from referee.problem import Problem
from referee.rules import Entry

Undoable = Correction | Entry
Identity = tuple[int, int]  # of a card: its place and its look


class Said(NamedTuple):
    what: Undoable  # an entry, if that was withdrawn
    t: float
    position: int | None = None  # in the log, where a stock named before the first move has none
    called: Identity | None = None  # the card that stood accused at the time


class Undoing:
    def __init__(self, search: SeatingSearch) -> None:
        self._search = search
        self._done: list[Said] = []
        self._undone: list[Said] = []
        self._undone_at = -math.inf

    def correct(
        self, correction: Correction, t: float, tops: dict[int, Top], called: Identity | None = None
    ) -> None:
        """Raises a Problem, and changes nothing, if the correction does not fit the table."""
        self._note(Said(correction, t, self._log(correction, t, tops), called))

    def name_a_stock(self, correction: SetRole, t: float) -> None:
        """Before the first move, this bears on the seating, and so on no one belief."""
        self._search.tell(correction.place, correction.role is Role.STOCK)
        self._note(Said(correction, t))

    def to_undo(self) -> Undoable | None:
        if said := self._last_said():
            return said.what
        return to_withdraw(self._search.best) if self._search.best else None

    def to_redo(self) -> Undoable | None:
        """Nothing, once another card has been laid."""
        is_open = self._undone and self._last_move_t() <= self._undone_at
        return self._undone[-1].what if is_open and self._can_strike(self._undone[-1]) else None

    def undo(self, t: float, tops: dict[int, Top], called: Identity | None) -> Identity | None:
        """Returns the card that stands accused again, if it still lies wrongly."""
        what, said = self.to_undo(), self._last_said()
        if what is None:
            raise Problem("nothing_to_undo")
        undone = self._undone if self.to_redo() is not None else []
        if said:
            self._done = [other for other in self._done if other is not said]
            self._strike(said, is_struck=True)
        self._undone = [*undone, said or Said(what, t, self._log(Undo(), t, tops), called)]
        self._undone_at = t
        if said and isinstance(what, Confirm):
            return said.called
        return called or (said and said.called)

    def redo(self, called: Identity | None) -> Identity | None:
        """Likewise."""
        if self.to_redo() is None:
            raise Problem("nothing_to_redo")
        said = self._undone.pop()
        if isinstance(said.what, Entry):
            self._strike(said, is_struck=True)
            return called or said.called
        self._strike(said, is_struck=False)
        self._done.append(said)
        open_foul = self._search.best and self._search.best.open_foul
        return open_foul.identity if open_foul and isinstance(said.what, Confirm) else called

    def _note(self, said: Said) -> None:
        self._done.append(said)
        self._undone = []

    def _log(self, correction: Correction, t: float, tops: dict[int, Top]) -> int:
        assert self._search.best
        stocks = self._search.best.stock_places
        stock = stocks.get(getattr(correction, "seat", 0), 0)
        self._search.correct(Corrected(t, correction, stock, tops))
        return len(self._search.log) - 1

    def _last_said(self) -> Said | None:
        """If no card has been played since. One that is disputed because of it does not count."""
        said = next((said for said in reversed(self._done) if not self._is_moot(said)), None)
        if said is None or not self._can_strike(said):
            return None
        return said if self._last_move_t(getattr(said.what, "place", 0)) <= said.t else None

    def _is_moot(self, said: Said) -> bool:
        """The card that was fine has been taken back anyway."""
        return isinstance(said.what, Accept) and self._last_move_t() < said.t

    def _last_move_t(self, unless_disputed_on: int = 0) -> float:
        if (best := self._search.best) is None:
            return -math.inf
        if best.open_foul and best.open_foul.place != unless_disputed_on:
            return best.open_foul.t
        return step.t if (step := last_step(best)) else -math.inf

    def _can_strike(self, said: Said) -> bool:
        if said.position is None:
            return getattr(said.what, "place", 0) in self._search.log.candidates
        return bool(self._search.leader and self._search.leader.can_rewind(said.position))

    def _strike(self, said: Said, is_struck: bool) -> None:
        if said.position is not None:
            self._search.strike(said.position, is_struck)
        elif isinstance(said.what, SetRole):
            self._search.tell(said.what.place, (said.what.role is Role.STOCK) != is_struck)
