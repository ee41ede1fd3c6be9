"""What a game's log comes to, whether it is being played, taken up or played back."""

from referee import entries
from referee.api import Referee
from referee.events import Event
from referee.observation import Observation
from referee.record.jsonl import Line
from skipbo.names import checked_names
from skipbo.storage.game_log import Begin, Entry, Manner, Outlines, Said
from skipbo.storage.summary import Standing


class Fold:
    def __init__(self, begin: Begin) -> None:
        self.referee = Referee(begin.options, begin.earlier())
        self.lines: list[Line] = list(begin.lines)
        self.manner, self.outlines = Manner(), Outlines({}, (False, False))
        self.standing: Standing | None = None
        self.is_paused = False
        self.t: float = self.lines[-1].get("t", 0.0) if self.lines else 0.0  # the source's time
        self._first_names = checked_names(begin.names)

    @property
    def names(self) -> tuple[str, ...]:
        return self.names_so_far()[0]

    def names_so_far(self) -> tuple[tuple[str, ...], ...]:
        """The latest first, back to those that the game began with."""
        renamings = (it for it in self.referee.actions()[::-1] if isinstance(it, entries.Rename))
        return *(checked_names(it.names) for it in renamings), self._first_names

    def new_matches(self) -> list[entries.NewMatch]:
        return [it for it in self.referee.actions() if isinstance(it, entries.NewMatch)]

    def step(self, entry: Entry) -> list[Event]:
        match entry:
            case Said(line):
                self.lines.append(line)
            case Manner():
                self.manner = entry
                return self.referee.step(entries.GiveTips(entry.tips))
            case Standing():
                self.standing = entry
            case Outlines():
                self.outlines = entry
            case entries.Rename(names) if self.referee.past() is None:
                self._first_names = checked_names(names)  # There is nothing to undo yet.
            case _ if not isinstance(entry, Begin):
                if isinstance(entry, Observation):
                    self.t = entry.t
                elif isinstance(entry, entries.Pause | entries.Resume):
                    self.is_paused = isinstance(entry, entries.Pause)
                return self.referee.step(entry)
        return []
