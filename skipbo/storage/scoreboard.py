"""The match so far, from the games that were finished, whatever order they were begun in."""

import json
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from referee import rules
from referee.files import write_whole
from referee.problem import Problem
from referee.record.codec import whole
from referee.record.jsonl import read_text
from referee.rules import Table
from skipbo.storage.home import home
from skipbo.storage.match import MatchScore, following_names
from skipbo.storage.notes import LARGEST, Notes, now, parse_time

MATCH_VERSION = 1
MAX_FILE_MB = 1


class Standing(NamedTuple):
    """A match before one of its games."""

    points: tuple[int, ...]  # by chair
    game_number: int
    wins: tuple[int, ...]  # by chair

    @classmethod
    def of(cls, notes: Notes) -> "Standing":
        return cls(notes.points_before, notes.game_number, notes.wins_before)

    @classmethod
    def at_first(cls, players: int) -> "Standing":
        return cls((0,) * players, 1, (0,) * players)


class Scoreboard:
    def __init__(self, finished: Iterable[MatchScore] = (), path: Path | None = None) -> None:
        """`path` keeps when New match was last pressed. A film's match has none."""
        self._finished, self._path = list(finished), path
        self.began: datetime | None = None  # games that ended earlier no longer count

    @classmethod
    def of_the_table(cls, finished: Iterable[MatchScore], problems: list[Problem]) -> "Scoreboard":
        scoreboard = cls(finished, path := home() / "match.json")
        try:
            scoreboard.began = _read_beginning(path)
        except Problem as problem:
            problems += [] if problem.key == "no_such_file" else [problem]
        return scoreboard

    @property
    def last_game(self) -> Notes | None:
        notes = (score.notes for score in self._finished)
        return max(notes, key=lambda each: each.written, default=None)

    def time(self) -> datetime:
        """Now, but after all that it knows of, even if the clock has been put back."""
        return max([now(), *(time + timedelta(microseconds=1) for time in self._changes())])

    def has_changed_since(self, t: datetime) -> bool:
        return any(time > t for time in self._changes())

    def _changes(self) -> list[datetime]:
        return [*filter(None, [self.began]), *(score.notes.written for score in self._finished)]

    def add(self, score: MatchScore) -> None:
        self._finished.append(score)

    def begin_match(self, began: datetime | None) -> None:
        """It holds for this session even if it raises a Problem."""
        self.began = began
        if self._path:
            stored = {"version": MATCH_VERSION, "began": began and began.isoformat()}
            write_whole(self._path, json.dumps(stored).encode())

    def before_a_game(self, names: tuple[str, ...], table: Table) -> Standing:
        return self._since(self.began, names, table) or Standing.at_first(table.players)

    def before_resuming(self, notes: Notes, table: Table) -> Standing:
        """Other games may have been finished, or a match begun, since this one was left."""
        if self.began and self.began > notes.written:
            return self.before_a_game(notes.names, table)
        return self._since(notes.written, notes.names, table) or Standing.of(notes)

    def _since(self, t: datetime | None, names: tuple[str, ...], table: Table) -> Standing | None:
        """After the last game that these players have finished since then, if there is one."""
        for score in sorted(self._finished, key=lambda score: score.notes.written)[::-1]:
            if t and score.notes.written <= t:
                break
            if points := score.points_of(names, table.players, bool(table.partners), now()):
                if max(points) >= rules.MATCH_POINTS:
                    if score.notes.counts_points:
                        return Standing.at_first(table.players)
                    points = (0,) * table.players  # Nobody was told of them, so the wins go on.
                wins = following_names(score.wins_by_chair(), score.notes.names, names)
                return Standing(points, score.notes.game_number + 1, wins)
        return None


def _read_beginning(path: Path) -> datetime | None:
    try:
        stored = json.loads(read_text(path, MAX_FILE_MB))
        if whole(1, LARGEST)(stored["version"]) > MATCH_VERSION:
            raise Problem("newer_file", path=path)
        return None if stored["began"] is None else parse_time(stored["began"])
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise Problem("damaged_match", path=path) from None
