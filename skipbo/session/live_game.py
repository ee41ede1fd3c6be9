"""One game: its referee, its place in the match, and the files that it is written to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from referee import events
from referee.api import Correction, Join, Past, Redo, Referee, Undo
from referee.events import Event
from referee.observation import Observation, observation_value
from referee.problem import Problem
from referee.record.jsonl import Line
from referee.rules import Table
from skipbo.names import one_a_chair
from skipbo.recording import cues
from skipbo.recording.cues import CueLog, Kind
from skipbo.session.notifier import Notifier
from skipbo.settings import Settings
from skipbo.storage import saved_games
from skipbo.storage.events_file import EventsFile
from skipbo.storage.journal import Journal, SavedGame, saved_game, with_notes
from skipbo.storage.match import MatchScore, are_the_same_people, following_names
from skipbo.storage.notes import Notes, now
from skipbo.storage.scoreboard import Scoreboard, Standing
from skipbo.storage.undo_list import (
    NAMES,
    NEW_MATCH,
    Change,
    Label,
    Position,
    ScoreSheet,
    Step,
    UndoList,
)

DEALING = ("setup", "notice")  # a record with only these lines is not saved
BLANK_LINE = {"type": "notice", "news": events.News.NOTED}  # keeps the repairs' numbers right


class LiveGame:
    """Whatever its referee is told goes through here, so that the cues hold all of it."""

    def __init__(
        self,
        settings: Settings,
        notifier: Notifier,
        film: str | None,
        scoreboard: Scoreboard,
        clock: Callable[[], float],
        earlier: SavedGame | Join | None = None,
        is_kept: bool = True,
    ) -> None:
        self._options, self.names, self._film = settings.game, settings.names, film
        self._notifier, self._scoreboard = notifier, scoreboard
        self._manner = cues.manner_value(settings)
        self.lines: list[Line] = list(earlier.lines) if isinstance(earlier, SavedGame) else []
        self._undo_list, self._t = UndoList(self.lines), 0.0
        if isinstance(earlier, SavedGame):
            # An old score sheet would take away the points of the games that were finished since.
            is_last = not scoreboard.has_changed_since(earlier.notes.written)
            self._undo_list.recall(earlier.undo, earlier.past.setup.players, is_last)
            earlier = earlier._replace(undo=self._undo_list.value())
        self.cues = CueLog(clock)
        self.cues.add(Kind.BEGIN, cues.beginning_value(settings, earlier))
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
    def is_under_way(self) -> bool:
        """Or over. Until then, the table is only being dealt."""
        return self.notes is not None or self.is_taken_over

    @property
    def is_saved(self) -> bool:
        return not (self._journal and self._journal.is_behind)

    @property
    def match_score(self) -> MatchScore | None:
        return MatchScore(self.notes, self.result) if self.notes and self.result else None

    def match_before(self, table: Table) -> Standing:
        if self.notes and len(self.notes.points_before) == table.players:
            return Standing.of(self.notes)
        return self._scoreboard.before_a_game(self.names, table)

    def write_events_to(self, path: Path) -> None:
        self._file = EventsFile(path)
        self._write_events()

    def observe(self, seen: Observation, is_paused: bool = False) -> None:
        self.cues.add(Kind.SEE, {"seen": observation_value(seen), "paused": is_paused})
        self._t = seen.t
        self.referee.set_paused(is_paused)
        self.referee.give_tips_to(self._manner["tips"])
        self._tell(self.referee.observe(seen))

    def offered(self, order: Undo | Redo) -> Label | None:
        return self._on_offer(order)[0]

    def _on_offer(self, order: Undo | Redo) -> tuple[Label | None, Step | None]:
        """Its name, and the step to go back on if that is beyond the referee."""
        what = self.referee.to_undo() if isinstance(order, Undo) else self.referee.to_redo()
        own = None if what is None else Label.of(what)
        step = self._undo_list.latest(order, self._is_disputed)
        return (step.label, step) if step and step.label != own else (own, None)

    @property
    def _is_disputed(self) -> bool:
        return bool(self.notes and self.notes.pile_map.disputed)

    def correct(self, correction: Correction) -> None:
        order = correction if isinstance(correction, Undo | Redo) else None
        label, step = (Label.of(correction), None) if order is None else self._on_offer(order)
        back_to: ScoreSheet | Position | None = self._position()
        news = events.News.UNDONE if isinstance(order, Undo) else events.News.NOTED
        if step is None:
            happened = self.referee.correct(correction)
        elif isinstance(step.back_to, ScoreSheet):
            back_to, happened = self._adopt(step.back_to), self.referee.acknowledge(news)
        else:
            happened = self._go_back_to(step.back_to, news)
        self.cues.add(Kind.CORRECT, cues.correction_value(correction))
        self._notifier.hush()
        self._tell(happened, Change(label, back_to, order) if label and back_to else None)

    def _position(self) -> Position | None:
        pile_map = self.notes and (self.referee.pile_map() or self.notes.pile_map)
        return pile_map and Position(len(self.lines), pile_map)

    def _go_back_to(self, position: Position, news: events.News) -> list[Event]:
        """A new referee takes the game over as it stood then, and catches up with the table."""
        assert self.notes
        reports = [*self._undo_list.repairs(position), events.Notice(news)]
        happened = [Event(self._t, report, self.notes.pile_map.chairs) for report in reports]
        self.notes = self.notes._replace(pile_map=position.pile_map)
        past = self._past(happened)
        if (table := past.table).winners:
            # The table may have been cleared since, so the win does not wait for its piles.
            happened.append(happened[-1]._replace(report=events.Win(table)))
            past = past._replace(line_count=past.line_count + 1, is_over=True)
        self.referee = Referee(self._options, past)
        return happened

    def finish(self) -> None:
        self.cues.add(Kind.FINISH)
        self._tell(self.referee.finish())

    def forget_view(self) -> None:
        self.cues.add(Kind.FORGET_VIEW)
        self.referee.forget_view()

    def look_afresh(self) -> None:
        """Vision has restarted, so a new referee takes the game over and finds the piles."""
        self.cues.add(Kind.LOOK_AFRESH)
        self._tell(self.referee.finish())
        self.referee = self._new_referee()

    def follow(self, settings: Settings) -> None:
        if (manner := cues.manner_value(settings)) != self._manner:
            self._manner = manner
            self.cues.add(Kind.CHOOSE, manner)
        if self.notes and self.notes.counts_points != manner["points"]:
            self.notes = self.notes._replace(counts_points=manner["points"])
            self._tell(self.referee.acknowledge())

    def rename(self, names: tuple[str, ...]) -> None:
        if names == self.names:
            return
        self.cues.add(Kind.RENAME, names)
        sheet = self._sheet()
        if sheet.standing is None:
            self.names = names
            return
        points, number, wins = sheet.standing
        points, wins = (following_names(each, self.names, names) for each in (points, wins))
        standing = self._own_match(names) or Standing(points, number, wins)
        self._change(Label(NAMES), sheet._replace(names=names, standing=standing))

    def _own_match(self, names: tuple[str, ...]) -> Standing | None:
        """A wrong name may have hidden a match that these players have under way."""
        if (snapshot := self.referee.snapshot()) is None:
            return None
        players = snapshot.table.players
        if are_the_same_people(one_a_chair(self.names, players), one_a_chair(names, players)):
            return None
        standing = self._scoreboard.before_a_game(names, snapshot.table)
        self.cues.add(Kind.STANDING, standing)
        return standing if standing.game_number > 1 else None

    def begin_a_match(self) -> None:
        self.cues.add(Kind.NEW_MATCH)
        standing = self.notes and Standing.at_first(len(self.notes.points_before))
        self._change(Label(NEW_MATCH), ScoreSheet(self.names, standing, self._scoreboard.time()))

    def _sheet(self) -> ScoreSheet:
        standing = self.notes and Standing.of(self.notes)
        return ScoreSheet(self.names, standing, self._scoreboard.began)

    def _change(self, label: Label, sheet: ScoreSheet) -> None:
        self._tell(self.referee.acknowledge(), Change(label, self._adopt(sheet)))

    def _adopt(self, sheet: ScoreSheet) -> ScoreSheet:
        """Returns the one that it replaces, in which a chair that had no name says so."""
        chairs = max(len(self.names), len(sheet.names))
        old = self._sheet()._replace(names=one_a_chair(self.names, chairs))
        self.names = sheet.names
        try:
            if sheet.match_began != self._scoreboard.began:
                self._scoreboard.begin_match(sheet.match_began)
        except Problem as problem:
            self._notifier.warn("choices_lost", problem=problem)
        if notes := self.notes:
            fits = sheet.standing and len(sheet.standing.points) == len(notes.points_before)
            notes = sheet.standing.noted_in(notes) if sheet.standing and fits else notes
            self.notes = notes._replace(names=sheet.names)
        return old

    def _tell(self, happened: list[Event], change: Change | None = None) -> None:
        if not happened:
            return
        snapshot = self.referee.snapshot()
        table = snapshot.table if snapshot else None
        self._take_notes(happened)
        self.result = table if self.referee.is_over else None
        score = self.match_score
        totals = score.by_seat() if score else ()
        told = [(e, self._notifier.words_for(e, self.names, snapshot, score)) for e in happened]
        for event, words in told:
            self.lines.append(_line(event, words.spoken, totals))
            self.cues.add(Kind.LINE, self.lines[-1])
        if change:
            self._undo_list.add(change, self._is_disputed, self.result is not None)
        self._write_journal(change is not None)
        self._write_events()
        for event, words in told:
            self._notifier.tell(event, words)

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
        return Referee(self._options, self._past() if self.notes else self._join)

    def _past(self, coming: Sequence[Event] = ()) -> Past:
        assert self.notes
        lines = with_notes([*self.lines, *map(events.event_line, coming)], self.notes)
        numbered = [(number, line) for number, line in enumerate(lines, 1) if line]
        return saved_game(numbered).past

    def _carry_on(self, saved: SavedGame) -> None:
        notes = saved.notes._replace(names=self.names, counts_points=self._manner["points"])
        standing = self._scoreboard.before_resuming(notes, saved.past.setup)
        self.cues.add(Kind.STANDING, standing)
        self.notes = standing.noted_in(notes)._replace(written=self._scoreboard.time())
        if saved.path:
            self._journal = Journal(saved.path)
            try:
                self._journal.claim()
                self._journal.carry_on(with_notes(self.lines, self.notes, saved.undo))
                self._journalled = len(self.lines)
            except Problem as problem:
                if problem.key == "game_in_use":
                    raise
                self._journal.close()
                self._journal = Journal(saved_games.new_path())

    def _take_notes(self, happened: list[Event]) -> None:
        pile_map = self.referee.pile_map()
        setups = [
            event.report.table for event in happened if isinstance(event.report, events.Setup)
        ]
        setup = setups[-1] if setups else None
        if pile_map and setup:
            self.cues.add(Kind.STANDING, self.match_before(setup))
        if pile_map and self.notes:
            notes = self.match_before(setup).noted_in(self.notes) if setup else self.notes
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
                self._manner["points"],
            )
        if self.notes:
            # The times of the new lines are this film's, whichever one the game began in.
            self.notes = self.notes._replace(
                film=self.notes.film and self._film, written=self._scoreboard.time()
            )

    def _write_journal(self, has_changed: bool) -> None:
        """Undo's list is long, so it is written only when it has changed."""
        is_only_dealt = not self._journalled and all(x["type"] in DEALING for x in self.lines)
        if not (self._journal and self.notes) or is_only_dealt:
            return
        undo = self._undo_list.value() if has_changed or not self._journalled else None
        lines = with_notes(self.lines[self._journalled :], self.notes, undo)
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


def _line(event: Event, said: str | None, totals: Sequence[int]) -> Line:
    scores = {"match": list(totals)} if isinstance(event.report, events.Win) else {}
    return events.event_line(event, said) | scores
