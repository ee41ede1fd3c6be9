"""One game: its referee, its place in the match, and the files that it is written to."""

from collections.abc import Sequence
from contextlib import suppress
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
from skipbo.storage.notes import NOTES_FIELD, Notes, notes_value, now
from skipbo.storage.scoreboard import Scoreboard, Standing

DEALING = ("setup", "notice")  # a record with only these lines is not saved
BLANK_LINE = {"type": "notice", "news": events.News.NOTED}  # keeps the repairs' numbers right


class LiveGame:
    def __init__(
        self,
        settings: Settings,
        notifier: Notifier,
        film: str | None,
        scoreboard: Scoreboard,
        earlier: SavedGame | Join | None = None,
        is_kept: bool = True,
    ) -> None:
        self._options, self.names, self._film = settings.game, settings.names, film
        self._notifier, self._scoreboard = notifier, scoreboard
        self._counts_points = bool(settings.points)
        self.lines: list[Line] = []
        self.notes: Notes | None = None
        self.result: Table | None = None
        self.is_taken_over = earlier is not None
        self._join = earlier if isinstance(earlier, Join) else None
        self._file: EventsFile | None = None
        self._in_file = 0
        self._journal: Journal | None = None
        self._journalled = 0
        if isinstance(earlier, SavedGame):
            self._carry_on(earlier)
        elif is_kept:
            self._journal = Journal(saved_games.new_path())
        self.referee = self._new_referee()

    @property
    def path(self) -> Path | None:
        return self._journal.path if self._journal else None

    @property
    def is_saved(self) -> bool:
        return not (self._journal and self._journal.is_behind)

    @property
    def match_score(self) -> MatchScore | None:
        return MatchScore(self.notes, self.result) if self.notes and self.result else None

    def match_before(self, table: Table) -> Standing:
        if self.notes and len(self.notes.points_before) == table.players:
            return Standing(
                self.notes.points_before, self.notes.game_number, self.notes.wins_before
            )
        return self._scoreboard.before_a_game(self.names, table)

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
        score = self.match_score
        totals = score.by_seat() if score else ()
        told = [(e, self._notifier.words_for(e, self.names, snapshot, score)) for e in happened]
        self.lines += [_line(event, words.spoken, totals) for event, words in told]
        self._write_journal()
        self._write_events()
        for event, words in told:
            self._notifier.tell(event, words)

    def rename(self, names: tuple[str, ...]) -> None:
        self.names = names
        if notes := self.notes:
            points = following_names(notes.points_before, notes.names, names)
            wins = following_names(notes.wins_before, notes.names, names)
            self._renote(notes._replace(names=names, points_before=points, wins_before=wins))

    def count_points(self, counts_points: bool) -> None:
        self._counts_points = counts_points
        if self.notes:
            self._renote(self.notes._replace(counts_points=counts_points))

    def begin_a_match(self) -> None:
        if notes := self.notes:
            noughts = (0,) * len(notes.points_before)
            self._renote(_standing_at(notes, Standing(noughts, 1, noughts)))

    def journal_lines(self, count: int, notes: Notes | None) -> list[Line]:
        """The journal as it was when it had `count` lines."""
        if notes is None:
            return []
        return [*self.lines[: count - 1], self.lines[count - 1] | {NOTES_FIELD: notes_value(notes)}]

    def save(self) -> None:
        """Tries again, if the disk would not take the journal."""
        if self._journal and not self.is_saved:
            with suppress(Problem):
                self._journal.append([])
                self._notifier.withdraw("journal_lost")

    def close(self) -> None:
        self.save()
        self._write_events()  # Ctrl-C may have come between the two files.
        for file in (self._file, self._journal):
            if file:
                file.close()

    def _new_referee(self) -> Referee:
        lines = self.journal_lines(len(self.lines), self.notes)
        numbered = [(number, line) for number, line in enumerate(lines, 1) if line]
        return Referee(self._options, saved_game(numbered).past if lines else self._join)

    def _carry_on(self, saved: SavedGame) -> None:
        notes = saved.notes._replace(names=self.names, counts_points=self._counts_points)
        standing = self._scoreboard.before_resuming(notes, saved.past.setup)
        self.lines = list(saved.lines)
        self.notes = _standing_at(notes, standing)._replace(written=now())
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
            notes = _standing_at(self.notes, self.match_before(setup)) if setup else self.notes
            self.notes = notes._replace(pile_map=pile_map)
        elif pile_map and setup:
            points, number, wins = self.match_before(setup)
            self.notes = Notes(
                now(),
                self._film,
                self.names,
                points,
                number,
                pile_map,
                now(),
                wins,
                self._counts_points,
            )
        if self.notes:
            # The times of the new lines are this film's, whichever one the game began in.
            self.notes = self.notes._replace(film=self.notes.film and self._film, written=now())

    def _write_journal(self) -> None:
        is_only_dealt = not self._journalled and all(x["type"] in DEALING for x in self.lines)
        if not (self._journal and self.notes) or is_only_dealt:
            return
        lines = self.journal_lines(len(self.lines), self.notes)[self._journalled :]
        self._journalled = len(self.lines)
        was_saved = self.is_saved
        try:
            self._journal.append(lines)
            self._notifier.withdraw("journal_lost")
        except Problem as problem:
            if was_saved:
                self._notifier.warn("journal_lost", problem=problem)

    def _write_events(self) -> None:
        try:
            while self._file and self._in_file < len(self.lines):
                self._file.write(self.lines[self._in_file] or BLANK_LINE)
                self._in_file += 1
        except Problem as problem:
            self._file = None
            self._notifier.warn("events_lost", problem=problem)


def _standing_at(notes: Notes, standing: Standing) -> Notes:
    points, number, wins = standing
    return notes._replace(points_before=points, game_number=number, wins_before=wins)


def _line(event: Event, said: str | None, totals: Sequence[int]) -> Line:
    scores = {"match": list(totals)} if isinstance(event.report, events.Win) else {}
    return events.event_line(event, said) | scores
