"""One game: its log and its summary are kept, and the players are told what happens."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from referee import entries, events
from referee.events import Event
from referee.observation import Observation
from referee.problem import Problem
from referee.record.jsonl import Line
from referee.rules import Table
from skipbo.session.fold import Fold
from skipbo.session.notifier import Notifier
from skipbo.storage import game_log
from skipbo.storage.game_log import Begin, Entry, Manner, Outlines, Said, Timed
from skipbo.storage.saved_games import GameFiles
from skipbo.storage.summary import Standing, Summary, now

DEALING = ("setup", "notice")  # a record with only these lines is not saved
SAVE_EVERY_S = 2.0


class Game(Fold):
    def __init__(
        self, begin: Begin, notifier: Notifier, film: str | None, clock: float = 0.0
    ) -> None:
        super().__init__(begin)
        self._notifier, self._film = notifier, film
        self.clock = self._saved_at = clock
        self.log = [game_log.encoded(clock, begin)]
        self.is_taken_over = bool(begin.join or begin.lines)
        self.order, self.is_recorded = 0, False
        self.left_with: Standing | None = None  # if it was taken up
        self.files: GameFiles | None = None
        self.turns: dict[int, int] = {}  # whose it is, after so many lines
        self.summary: Summary | None = None  # once it has begun

    @classmethod
    def refolded(
        cls, log: Sequence[Timed], lines: list[Line], notifier: Notifier, film: str | None
    ) -> "Game | None":
        """None unless the log leads to these lines, and this release judges it as they were."""
        if not (log and isinstance(begin := log[0][1], Begin)):
            return None
        game, judged = cls(begin, notifier, film, log[0][0]), list(begin.lines)
        try:
            for game.clock, entry in log[1:]:
                judged += map(events.event_line, game._fold(entry))
        except Problem:
            return None
        pairs = zip(judged, game.lines, strict=False)
        is_alike = len(judged) == len(game.lines) and all(a.items() <= b.items() for a, b in pairs)
        return game if is_alike and game.lines[: len(lines)] == lines else None

    @property
    def path(self) -> Path | None:
        return self.files.path if self.files else None

    @property
    def is_under_way(self) -> bool:
        """Or over. Until then, the table is only being dealt."""
        return self.summary is not None or self.is_taken_over

    @property
    def result(self) -> Table | None:
        return self.summary.table if self.summary and self.summary.is_won else None

    def standing_for(self, table: Table) -> Standing:
        fits = self.standing and len(self.standing.points) == table.players
        return self.standing if self.standing and fits else Standing.at_first(table.players)

    def add(self, entry: Entry) -> None:
        """Raises a Problem, and changes nothing, if it is an action that does not fit."""
        happened = self._fold(entry)
        if happened or isinstance(entry, Manner | Standing):
            self.sum_up()
        if isinstance(entry, entries.Correction | entries.Redo):
            self._notifier.hush()
        if happened:
            self._tell(happened)
        elif self.clock - self._saved_at >= SAVE_EVERY_S or not isinstance(
            entry, Observation | Outlines
        ):
            self.save()

    def note_recording(self, is_recorded: bool) -> None:
        self.is_recorded = is_recorded
        self.sum_up()
        self.save()

    def save(self) -> bool:
        """Whether all is on disk. A win is the last line, so the session tries again too."""
        self._saved_at = self.clock
        is_only_dealt = all(line["type"] in DEALING for line in self.lines)
        if self.files is None or self.summary is None or is_only_dealt:
            return True
        try:
            self.files.save(self.log, self.summary, self.lines)
        except Problem as problem:
            if "journal_lost" not in self._notifier.warnings:
                self._notifier.warn("journal_lost", problem=problem)
            return False
        self._notifier.withdraw("journal_lost")
        return True

    def close(self) -> bool:
        """Likewise. A finished game is never judged again, so its log goes."""
        is_saved = self.save()
        if self.files and self.result and is_saved:
            self.files.drop_the_log()
        return is_saved

    def sum_up(self) -> None:
        if (past := self.referee.past()) is None:
            return
        old, table, snapshot = self.summary, past.table, self.referee.snapshot()
        played_s = max(0.0, self.clock - old.clock) if old and not old.is_won else 0.0
        self.summary = Summary(
            order=self.order,
            started=old.started if old else now(),
            written=now(),
            film=old.film and self._film if old else self._film,
            names=self.names,
            counts_points=bool(self.manner.points),
            before=self.standing_for(table),
            stock_left=table.stock_left,
            partners=bool(table.partners),
            is_won=self.referee.is_over,
            length_s=old.length_s + played_s if old else 0.0,
            clock=self.clock,
            is_recorded=self.is_recorded,
            pile_map=past.pile_map,
            # While its piles are being looked for, the referee has nothing to add.
            habits=(snapshot and snapshot.habits) or (old.habits if old else ()),
        )

    def take_up(self, saved: Summary, pause_s: float) -> None:
        self.clock += pause_s
        self.summary = replace(saved, clock=self.clock)
        self.is_taken_over = True

    def _fold(self, entry: Entry) -> list[Event]:
        happened = self.step(entry)
        self.log.append(game_log.encoded(self.clock, entry))
        return happened

    def _tell(self, happened: list[Event]) -> None:
        """Only once it is on disk, so that nothing is said and then forgotten."""
        snapshot, won = self.referee.snapshot(), self.summary if self.result else None
        told = [(e, self._notifier.words_for(e, self.names, snapshot, won)) for e in happened]
        for event, words in told:
            line = events.event_line(event, words.spoken)
            match event.report:
                case events.Win() if won:
                    line["match"] = won.by_seat(won.after().points)
                case events.Setup(table, replaces=0) | events.Written(_, 0, 0, Table() as table):
                    self.turns[len(self.lines) + 1] = table.turn
            self._fold(Said(line))
        if past := self.referee.past():
            self.turns[len(self.lines)] = past.table.turn
        self.save()
        for event, words in told:
            self._notifier.tell(event, words)
