"""Tells the people at the table what happens: in the terminal, aloud, and for the page."""

from collections.abc import Sequence

from referee import events
from referee.events import Event
from referee.problem import Problem
from referee.rules import Table
from skipbo.session.terminal import Terminal
from skipbo.settings import Settings
from skipbo.speech.narrator import Narrator, Words
from skipbo.speech.voice import Voice


class Notifier:
    def __init__(self, settings: Settings, terminal: Terminal) -> None:
        self._settings, self._terminal = settings, terminal
        self.warnings: dict[str, dict[str, object]] = {}  # by key, since the language may change
        self.last_remark: Event | None = None
        self._voice = self._new_voice()

    def follow(self, settings: Settings) -> None:
        old, self._settings = self._settings, settings
        self._terminal.language = settings.language
        if settings.language.code != old.language.code:
            self.close()
            self._voice = self._new_voice()
        elif (settings.muted, settings.talk, settings.names) != (old.muted, old.talk, old.names):
            self.hush()

    def words_for(
        self, event: Event, names: Sequence[str], table: Table | None, totals: Sequence[int]
    ) -> Words:
        """The match's totals go by seat."""
        narrator = Narrator(self._settings.language, names, talk=self._settings.talk)
        words = narrator.tell(event, table)
        if isinstance(event.report, events.Win):
            sentences = f"{words.spoken} {narrator.score(event.report.table, totals)}"
            return Words(sentences, sentences)
        return words

    def tell(self, event: Event, words: Words) -> None:
        report = event.report
        is_remark = isinstance(report, events.Reminder | events.Notice | events.Cleared)
        self.last_remark = event if is_remark else None
        self._terminal.show(event.t, words.shown, words.spoken is not None)
        if words.spoken:
            settles = isinstance(report, events.Win | events.Cleared | events.Call)
            self._speak(words.spoken, settles, lasting=isinstance(report, events.Win))

    def announce(self, key: str) -> None:
        self._terminal.note(key)
        self._speak(self._settings.language.say(key))

    def note(self, key: str, **details: object) -> None:
        self._terminal.note(key, **details)

    def warn(self, key: str, **details: object) -> None:
        self.keep_up(key, **details)
        self._terminal.warn(key, **details)

    def keep_up(self, key: str, **details: object) -> None:
        """A warning on the page alone."""
        self.warnings = self.warnings | {key: details}

    def complain(self, problem: Problem) -> None:
        self.warn(problem.key, **problem.details)

    def withdraw(self, key: str) -> None:
        self.warnings = {other: each for other, each in self.warnings.items() if other != key}

    def hush(self) -> None:
        if self._voice:
            self._voice.hush()

    def hear_out(self) -> None:
        if self._voice:
            self._voice.finish()

    def close(self) -> None:
        if self._voice:
            self._voice.stop()

    def _new_voice(self) -> Voice | None:
        settings = self._settings
        is_wanted = settings.speaks or settings.voice_out
        return Voice(settings.language.code, self.warn, settings.voice_out) if is_wanted else None

    def _speak(self, text: str, settles: bool = False, lasting: bool = False) -> None:
        if self._voice and not self._settings.muted:
            text = self._settings.language.for_the_voice(text)
            self._voice.say(text, outdates_the_rest=settles, lasting=lasting)
