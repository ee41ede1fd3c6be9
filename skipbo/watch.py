"""The live loop: frames to observations to events, then to the terminal, the file and the voice."""

import sys
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from referee import events
from referee.observation import Observation
from referee.problem import Problem
from referee.referee import Options, Referee
from skipbo.adviser import Adviser
from skipbo.decks import decks_to_use
from skipbo.events_file import EventsFile
from skipbo.language import Language
from skipbo.narrator import Narrator
from skipbo.terminal import Terminal
from skipbo.voice import Voice
from vision.eye import Eye
from vision.sources import Frame, Source


@dataclass(frozen=True)
class Settings:
    language: Language
    game: Options
    names: tuple[str, ...] = ()
    events: Path | None = None
    speaks: bool = True
    voice_out: Path | None = None
    real_time: bool = True
    deck: str | None = None


class Audience:
    """Everyone and everything that is told of an event."""

    def __init__(self, settings: Settings, terminal: Terminal, cleanup: ExitStack) -> None:
        self._language, self._terminal = settings.language, terminal
        self._narrator = Narrator(settings.language, settings.names)
        self._voice = self._file = None
        self.saw_a_game = False
        if settings.speaks or settings.voice_out:
            self._voice = Voice(settings.language.code, terminal.warn, settings.voice_out)
            cleanup.callback(self._voice.stop)
        if settings.events:
            self._file = cleanup.enter_context(closing(EventsFile(settings.events)))

    def tell(self, happened: list[events.Event]) -> None:
        for event in happened:
            self.saw_a_game |= isinstance(event.report, events.Setup)
            shown, spoken = self._narrator.tell(event)
            self._terminal.show(event.t, shown, spoken is not None)
            self._record(event, spoken)
            if self._voice and spoken:
                is_win = isinstance(event.report, events.Win)
                settles = is_win or isinstance(event.report, events.Cleared | events.Call)
                text = self._language.for_the_voice(spoken)
                self._voice.say(text, outdates_the_rest=settles, lasting=is_win)

    def hear_out(self) -> None:
        if self._voice:
            self._voice.finish()

    def _record(self, event: events.Event, spoken: str | None) -> None:
        try:
            if self._file:
                self._file.write(events.event_line(event, spoken))
        except Problem as problem:
            self._file = None
            self._terminal.warn("events_lost", problem=self._language.explain(problem))


def watch(source: Source, settings: Settings, greeting: str = "watching") -> None:
    with ExitStack() as cleanup:
        cleanup.callback(source.close)
        decks, damaged = decks_to_use(settings.deck)
        for problem in damaged:
            print(settings.language.explain(problem), file=sys.stderr)
        eye, referee = Eye(decks, insist=settings.deck is not None), Referee(settings.game)
        terminal = Terminal(settings.language, source.duration_s)
        cleanup.callback(terminal.close)
        audience = Audience(settings, terminal, cleanup)
        adviser = Adviser(terminal, eye, source)
        terminal.note(greeting)
        started, interrupted = time.monotonic(), False
        try:
            for t, image in source.frames():
                if settings.real_time and not source.is_live:
                    time.sleep(max(0.0, started + t - time.monotonic()))
                seen = Observation(t, blind=True) if image is None else eye.observe(t, image)
                adviser.review(Frame(t, image), seen)
                audience.tell(referee.observe(seen))
                terminal.advance(t)
                if referee.is_over:
                    break
        except KeyboardInterrupt:
            interrupted = True
        audience.tell(referee.finish())
        if not referee.is_over:
            terminal.note("no_winner" if audience.saw_a_game else "nothing_seen")
        if not interrupted:
            audience.hear_out()
