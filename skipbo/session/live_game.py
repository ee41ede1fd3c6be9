"""One game: its referee, its place in the match, and the files that it is written to."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from referee import events
from referee.api import Join, Referee
from referee.events import Event
from referee.problem import Problem
from referee.record.jsonl import Line
from referee.rules import Table
from skipbo.session.notifier import Notifier
from skipbo.settings import Settings
from skipbo.storage import saved_games
from skipbo.storage.events_file import EventsFile
from skipbo.storage.journal import Journal, SavedGame, saved_game
from skipbo.storage.match import MatchScore, following_names
from skipbo.storage.notes import NOTES_FIELD, Notes, notes_value

DEALING = ("setup", "notice")  # a record with only these lines is not saved
BLANK_LINE = {"type": "notice", "news": events.News.NOTED}  # keeps the repairs' numbers right


class LiveGame:
    def __init__(
        self,
        settings: Settings,
        notifier: Notifier,
        film: str | None,
        earlier: SavedGame | Join | None = None,
        last_game: MatchScore | None = None,
        is_kept: bool = True,
    ) -> None:
        self._options, self.names, self._film = settings.game, settings.names, film
        self._notifier, self._last_game = notifier, last_game
        self.lines: list[Line] = []
        self.notes: Notes | None = None
        self.result: Table | None = None
        self.is_taken_over = earlier is not None
        self._join = earlier if isinstance(earlier, Join) else None
        self._file: EventsFile | None = None
        self._in_file = 0
        self._journal: Journal | None = None
        self._journalled, self._journal_works = 0, True
        if isinstance(earlier, SavedGame):
            self._carry_on(earlier)
        elif is_kept:
            self._journal = Journal(saved_games.new_path())
        self.referee = self._new_referee()

    @property
    def path(self) -> Path | None:
        return self._journal.path if self._journal else None

    @property
    def match_score(self) -> MatchScore | None:
        return MatchScore(self.notes, self.result) if self.notes and self.result else None

    def match_before(self, table: Table) -> tuple[tuple[int, ...], int]:
        """The points by chair before this game, and its number in the match."""
        if self.notes and len(self.notes.points_before) == table.players:
            return self.notes.points_before, self.notes.game_number
        last, now = self._last_game, datetime.now().astimezone()
        points = last and last.carried_into(self.names, table.players, bool(table.partners), now)
        return (
            (points, last.notes.game_number + 1) if last and points else ((0,) * table.players, 1)
        )

    def write_events_to(self, path: Path) -> None:
        self._file = EventsFile(path)
        self._write_events()

    def look_afresh(self) -> None:
        """Vision has restarted, so a new referee takes the game over and finds the piles."""
        self.tell(self.referee.finish())
        self.referee = self._new_referee()

    def tell(self, happened: list[Event]) -> None:
        if not happened:
            return
        snapshot = self.referee.snapshot()
        table = snapshot.table if snapshot else None
        self._take_notes(happened)
        self.result = table if self.referee.is_over else None
        totals = self.match_score.by_seat() if self.match_score else ()
        told = [(e, self._notifier.words_for(e, self.names, snapshot, totals)) for e in happened]
        self.lines += [_line(event, words.spoken, totals) for event, words in told]
        self._write_journal()
        self._write_events()
        for event, words in told:
            self._notifier.tell(event, words)

    def rename(self, names: tuple[str, ...]) -> None:
        self.names = names
        if notes := self.notes:
            points = following_names(notes.points_before, notes.names, names)
            self._renote(notes._replace(names=names, points_before=points))

    def begin_a_match(self) -> None:
        self._last_game = None
        if notes := self.notes:
            self._renote(
                notes._replace(points_before=(0,) * len(notes.points_before), game_number=1)
            )

    def journal_lines(self, count: int, notes: Notes | None) -> list[Line]:
        """The journal as it was when it had `count` lines."""
        if notes is None:
            return []
        return [*self.lines[: count - 1], self.lines[count - 1] | {NOTES_FIELD: notes_value(notes)}]

    def close(self) -> None:
        self._write_events()  # Ctrl-C may have come between the two files.
        for file in (self._file, self._journal):
            if file:
                file.close()

    def _new_referee(self) -> Referee:
        lines = self.journal_lines(len(self.lines), self.notes)
        numbered = [(number, line) for number, line in enumerate(lines, 1) if line]
        return Referee(self._options, saved_game(numbered).past if lines else self._join)

    def _carry_on(self, saved: SavedGame) -> None:
        self.lines, self.notes = list(saved.lines), saved.notes._replace(names=self.names)
        if saved.path:
            self._journal = Journal(saved.path)
            try:
                self._journal.claim()
                self._journal.carry_on(self.journal_lines(len(self.lines), self.notes))
                self._journalled = len(self.lines)
            except Problem as problem:
                if problem.key == "game_in_use":
                    raise
                self._journal.close()
                self._journal = Journal(saved_games.new_path())

    def _renote(self, notes: Notes) -> None:
        if notes != self.notes:
            self.notes = notes
            self.tell(self.referee.acknowledge())

    def _take_notes(self, happened: list[Event]) -> None:
        pile_map = self.referee.pile_map()
        setups = [
            event.report.table for event in happened if isinstance(event.report, events.Setup)
        ]
        setup = setups[-1] if setups else None
        if pile_map and self.notes:
            points, number = self.notes.points_before, self.notes.game_number
            if setup:
                points, number = self.match_before(setup)
            self.notes = self.notes._replace(
                points_before=points, game_number=number, pile_map=pile_map
            )
        elif pile_map and setup:
            now = datetime.now().astimezone()
            self.notes = Notes(now, self._film, self.names, *self.match_before(setup), pile_map)

    def _write_journal(self) -> None:
        is_only_dealt = not self._journalled and all(x["type"] in DEALING for x in self.lines)
        if not (self._journal and self.notes) or is_only_dealt:
            return
        lines = self.journal_lines(len(self.lines), self.notes)[self._journalled :]
        self._journalled = len(self.lines)
        try:
            self._journal.append(lines)
            self._notifier.withdraw("journal_lost")
            self._journal_works = True
        except Problem as problem:
            if self._journal_works:
                self._notifier.warn("journal_lost", problem=problem)
            self._journal_works = False

    def _write_events(self) -> None:
        try:
            while self._file and self._in_file < len(self.lines):
                self._file.write(self.lines[self._in_file] or BLANK_LINE)
                self._in_file += 1
        except Problem as problem:
            self._file = None
            self._notifier.warn("events_lost", problem=problem)


def _line(event: Event, said: str | None, totals: Sequence[int]) -> Line:
    scores = {"match": list(totals)} if isinstance(event.report, events.Win) else {}
    return events.event_line(event, said) | scores
