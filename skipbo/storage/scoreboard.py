"""The match so far, as the sum of its finished games, whatever order they were begun in."""

import json
from collections.abc import Iterable, Sequence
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

    def noted_in(self, notes: Notes) -> Notes:
        points, number, wins = self
        return notes._replace(points_before=points, game_number=number, wins_before=wins)


class _Counted(NamedTuple):
    score: MatchScore  # with the sum of the games before it in its notes
    is_last: bool  # it came to 500 points, as they were counted at the time

    def after(self, names: tuple[str, ...]) -> Standing:
        score, notes = self.score, self.score.notes
        if self.is_last and notes.counts_points:
            return Standing.at_first(score.table.players)
        # If nobody was told of the points, only they start again.
        points = (0,) * score.table.players if self.is_last else score.by_chair()
        points, wins = (
            following_names(n, notes.names, names) for n in (points, score.wins_by_chair())
        )
        return Standing(points, notes.game_number + 1, wins)


class Scoreboard:
    def __init__(self, finished: Iterable[MatchScore] = (), path: Path | None = None) -> None:
        """`path` keeps when New match was last pressed. A film's match has none."""
        self._finished, self._path = list(finished), path
        self.began: datetime | None = None  # games that ended earlier no longer count
        self._counted: list[_Counted] | None = None  # It is asked for at every frame of a deal.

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
        self._counted = None

    def begin_match(self, began: datetime | None) -> None:
        """It holds for this session even if it raises a Problem."""
        self.began, self._counted = began, None
        if self._path:
            stored = {"version": MATCH_VERSION, "began": began and began.isoformat()}
            write_whole(self._path, json.dumps(stored).encode())

    def before_a_game(self, names: tuple[str, ...], table: Table) -> Standing:
        last = _last_of(self._games(), names, table, now())
        return last.after(names) if last else Standing.at_first(table.players)

    def before_resuming(self, notes: Notes, table: Table) -> Standing:
        """Other games may have been finished, or a match begun, since this one was left."""
        if self.began and self.began > notes.written:
            return self.before_a_game(notes.names, table)
        later = [game for game in self._games() if game.score.notes.written > notes.written]
        if last := _last_of(later, notes.names, table, now()):
            return last.after(notes.names)
        return _before(self._games()[: -len(later) or None], notes, table)

    def _games(self) -> list[_Counted]:
        """Since the match began, in the order that they were finished in."""
        if self._counted is None:
            self._counted = []
            for notes, table in sorted(self._finished, key=self._finished_by):
                if not (self.began and notes.written <= self.began):
                    summed = _before(self._counted, notes, table).noted_in(notes)
                    is_last = max(MatchScore(notes, table).by_chair()) >= rules.MATCH_POINTS
                    self._counted.append(_Counted(MatchScore(summed, table), is_last))
        return self._counted

    def _finished_by(self, score: MatchScore) -> datetime:
        """A game that only its file dates seems newer once copied, but the next game counts it."""
        notes, carried = score.notes, (score.notes.game_number + 1, score.by_chair())
        others = (other.notes for other in self._finished if other.notes.started > notes.started)
        following = (o.started for o in others if (o.game_number, o.points_before) == carried)
        return min([notes.written, *(t - timedelta(microseconds=1) for t in following)])


def _last_of(
    games: Sequence[_Counted], names: tuple[str, ...], table: Table, t: datetime
) -> _Counted | None:
    theirs = (game for game in reversed(games) if game.score.was_played_by(names, table, t))
    return next(theirs, None)


def _before(games: Sequence[_Counted], notes: Notes, table: Table) -> Standing:
    """The sum of those games, unless this one began a match, or follows games that are not there.

    They may be damaged, too old to be read, or under another name. Its notes then have their sum.
    """
    if (last := _last_of(games, notes.names, table, notes.written)) is None:
        return Standing.of(notes)
    standing = last.after(notes.names)
    began_after_it = notes.started >= last.score.notes.written.replace(microsecond=0)
    follows = 1 < notes.game_number <= standing.game_number
    return standing if follows or not began_after_it else Standing.of(notes)


def _read_beginning(path: Path) -> datetime | None:
    try:
        stored = json.loads(read_text(path, MAX_FILE_MB))
        if whole(1, LARGEST)(stored["version"]) > MATCH_VERSION:
            raise Problem("newer_file", path=path)
        return None if stored["began"] is None else parse_time(stored["began"])
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise Problem("damaged_match", path=path) from None
