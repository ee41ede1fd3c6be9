"""What Undo and Redo can take back in a game, in a form that outlives its referee.

A referee takes back its own corrections, and withdraws moves. It knows nothing of names and
matches, nor of what was said before a restart or a change of camera. A record is only ever added
to, so a line number is enough to go back to how it stood.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from typing import Any, NamedTuple

from referee import events
from referee.api import (
    Accept,
    Confirm,
    PileMap,
    Redo,
    SetCard,
    SetNeed,
    SetRole,
    SetStock,
    SetTurn,
    Undo,
    Undoable,
    parse_pile_map,
    pile_map_value,
)
from referee.problem import Problem
from referee.record.check import read_game
from referee.record.codec import whole
from referee.record.jsonl import MAX_LINE_CHARACTERS, Line
from referee.rules import NO_CARD, WILD, Entry, Move, Pass, Reveal, Table
from skipbo.names import checked_names
from skipbo.storage.notes import LARGEST, parse_time
from skipbo.storage.scoreboard import Standing

# Each way, for one line of the journal. That is about twenty steps for two players, or six for six.
STORED_CHARACTERS = MAX_LINE_CHARACTERS // 5
OF_THE_RECORD = {Move: "said_move", Pass: "said_pass", Table: "said_table"}
CORRECTIONS = {
    Accept: "said_fine",
    Confirm: "said_not_fine",
    SetCard: "said_card",
    SetNeed: "said_need",
    SetRole: "said_role",
    SetStock: "said_stock",
    SetTurn: "said_turn",
}
NAMES, NEW_MATCH = "said_names", "said_new_match"
KEYS = (*OF_THE_RECORD.values(), *CORRECTIONS.values(), NAMES, NEW_MATCH)


class Label(NamedTuple):
    """Names what would be undone or redone."""

    key: str  # in the catalogue
    seat: int = 0
    card: int = 0

    @classmethod
    def of(cls, what: Undoable) -> "Label":
        key = (OF_THE_RECORD | CORRECTIONS)[type(what)]
        return cls(key, getattr(what, "seat", 0), getattr(what, "card", 0))


class ScoreSheet(NamedTuple):
    """What a change of names or a new match alters."""

    names: tuple[str, ...]
    standing: Standing | None
    match_began: datetime | None


class Position(NamedTuple):
    """What a correction alters."""

    line_count: int
    pile_map: PileMap


class Change(NamedTuple):
    label: Label
    back_to: ScoreSheet | Position
    order: Undo | Redo | None = None  # if that is what made it


class Step(NamedTuple):
    label: Label
    back_to: ScoreSheet | Position
    line_count: int  # once the change had been written
    was_disputed: bool  # a card, at that time


class _Record(NamedTuple):
    setup: Table | None
    entries: list[tuple[int, Entry]]  # each with its line
    moves: list[Entry]  # Turning up a stock card is none.


class UndoList:
    def __init__(self, lines: Sequence[Line]) -> None:
        """`lines` are the game's, and go on growing."""
        self._lines = lines
        self._steps: dict[type, list[Step]] = {Undo: [], Redo: []}
        self._records: dict[int, _Record] = {}

    def recall(self, stored: Any, players: int, keeps_sheets: bool) -> None:
        """A damaged list is only an empty one."""
        with suppress(Problem, LookupError, TypeError, ValueError, OverflowError):
            for kind, values in zip(self._steps, stored, strict=True):
                steps = [_parse_step(value, players, len(self._lines)) for value in values]
                kept = (s for s in steps if keeps_sheets or isinstance(s.back_to, Position))
                self._steps[kind] = list(kept)

    def value(self) -> list[list[Any]]:
        return [_latest_values(steps) for steps in self._steps.values()]

    def latest(self, order: Undo | Redo, is_disputed: bool) -> Step | None:
        """The last step that no card has been laid since, or none that is still in the record."""
        for step in reversed(self._steps[type(order)]):
            then, now = self._record(step.line_count), self._record(len(self._lines))
            is_as_it_was = (then.setup, then.moves) == (now.setup, now.moves)
            if is_as_it_was and (step.was_disputed or not is_disputed):
                return step
        return None

    def add(self, change: Change, is_disputed: bool, is_won: bool) -> None:
        """Once its lines are written. Going back on an Undo is a Redo, and the other way round."""
        label, back_to, order = change
        step = Step(label, back_to, len(self._lines), is_disputed)
        done, undone = self._steps.values()
        if order is None:
            undone.clear()
        else:
            steps = self._steps[type(order)]
            taken = (at for at, each in enumerate(steps) if each.label == label)
            del steps[max(taken, default=len(steps)) :]
        if isinstance(order, Undo):
            undone.append(step)
        elif is_won or label.key not in OF_THE_RECORD.values():
            # A referee withdraws moves once it has found the piles. After a win, none looks.
            done.append(step)

    def repairs(self, position: Position) -> list[events.Report]:
        """The lines that bring the record back to how it stood."""
        then, now = self._record(position.line_count), self._record(len(self._lines))
        if then.setup != now.setup:
            raise Problem("nothing_to_undo")
        pairs = zip(then.entries, now.entries, strict=False)
        same = len(list(takewhile(lambda pair: pair[0][1] == pair[1][1], pairs)))
        retracted = [events.Retract(line, entry) for line, entry in reversed(now.entries[same:])]
        return [*retracted, *(events.Written(entry) for _, entry in then.entries[same:])]

    def _record(self, line_count: int) -> _Record:
        """It is asked for at every frame, so it is read only once."""
        if line_count not in self._records:
            needed = {step.line_count for steps in self._steps.values() for step in steps}
            self._records = {n: record for n, record in self._records.items() if n in needed}
            self._records[line_count] = _read(self._lines[:line_count])
        return self._records[line_count]


def _read(lines: Sequence[Line]) -> _Record:
    try:
        setup, entries = read_game((number, line) for number, line in enumerate(lines, 1) if line)
    except Problem:
        return _Record(None, [], [])
    return _Record(setup, entries, [entry for _, entry in entries if not isinstance(entry, Reveal)])


def _latest_values(steps: Sequence[Step]) -> list[dict[str, Any]]:
    values, room = [], STORED_CHARACTERS
    for value in map(_step_value, reversed(steps)):
        if (room := room - len(json.dumps(value))) < 0:
            break
        values.append(value)
    return values[::-1]


def _step_value(step: Step) -> dict[str, Any]:
    value = {"label": step.label, "line": step.line_count, "was_disputed": step.was_disputed}
    if isinstance(back := step.back_to, Position):
        return value | {"back_to": back.line_count} | pile_map_value(back.pile_map)
    began = back.match_began and back.match_began.isoformat()
    return value | {"names": back.names, "standing": back.standing, "match_began": began}


def _parse_step(value: Any, players: int, line_count: int) -> Step:
    a_line, a_total = whole(1, line_count), whole(0, LARGEST)
    key, seat, card = value["label"]
    seat, card = whole(0, players)(seat), whole(NO_CARD, WILD)(card)
    back_to: ScoreSheet | Position
    if "back_to" in value:
        back_to = Position(a_line(value["back_to"]), parse_pile_map(value, players))
    else:
        standing, began = None, value["match_began"] and parse_time(value["match_began"])
        if value["standing"]:
            points, number, wins = value["standing"]
            points, wins = tuple(map(a_total, points)), tuple(map(a_total, wins))
            if len(points) == len(wins):
                standing = Standing(points, whole(1, LARGEST)(number), wins)
        back_to = ScoreSheet(checked_names(value["names"]), standing, began or None)
    label = Label(KEYS[KEYS.index(key)], seat, card)
    return Step(label, back_to, a_line(value["line"]), bool(value["was_disputed"]))
