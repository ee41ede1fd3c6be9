"""Tells the people at the table what happens: in the terminal, aloud, and for the page."""

import math
from collections.abc import Callable, Sequence

from referee import events
from referee.api import Snapshot
from referee.events import Event
from referee.problem import Problem
from skipbo.session.terminal import Terminal
from skipbo.settings import Settings
from skipbo.speech import recap
from skipbo.speech.commentator import Commentator
from skipbo.speech.engine import Manner
from skipbo.speech.loudspeaker import Loudspeaker
from skipbo.speech.narrator import Narrator, Words
from skipbo.speech.speech_queue import Kind
from skipbo.speech.voice import Voice
from skipbo.storage.summary import Summary

DEAL_SETTLED_S = 2.0


class Notifier:
    def __init__(self, settings: Settings, terminal: Terminal) -> None:
        self._settings, self.terminal = settings, terminal
        # Not in words, since the language may change. The voice's thread changes them too.
        self.warnings: dict[str, Problem] = {}
        self.last_remark: Event | None = None
        self._commentator = Commentator()
        self._last_said: Words | None = None
        self._deal: Words | None = None
        self._deal_due = math.inf
        self.voice: Voice | None = None
        if settings.speaks or settings.voice_out:
            self.voice = Voice(_manner(settings), self.warn, settings.voice_out, self.withdraw)

    def follow(self, settings: Settings) -> None:
        old, self._settings = self._settings, settings
        self.terminal.language = settings.language
        if self.voice:
            self.voice.manner = _manner(settings)
        was = (old.language.code, old.muted, old.names)
        if (settings.language.code, settings.muted, settings.names) != was:
            self.hush()

    def prefer(self, loudspeaker: Loudspeaker) -> None:
        if self.voice:
            self.voice.loudspeakers.insert(0, loudspeaker)

    def words_for(
        self, event: Event, names: Sequence[str], now: Snapshot | None, score: Summary | None
    ) -> Words:
        settings = self._settings
        narrator = Narrator(settings.language, names, event.chairs)
        words = narrator.tell(event)
        if isinstance(event.report, events.Win) and score:
            sentences = f"{words.spoken} {score.outcome(narrator)}".strip()
            return Words(sentences, sentences, words.kind)
        if isinstance(event.report, events.Cleared) or self._is_unwanted(event):
            return words._replace(spoken=None)
        if now is None:
            return words
        remark, kind = self._commentator.remark(event, now, narrator, settings)
        return Words(words.shown, remark, kind) if remark else words

    def tell(self, event: Event, words: Words) -> None:
        if self._is_unwanted(event):
            return
        report, commentator = event.report, self._commentator
        is_remark = isinstance(report, events.Reminder | events.Notice | events.Cleared)
        self.last_remark = event if is_remark else None
        is_shown = words.spoken is not None and words.spoken in words.shown
        self.terminal.show(event.t, words.shown, is_shown)
        if isinstance(report, events.Cleared):
            self._chime()
        elif words.spoken:
            if not is_shown:
                self.terminal.show(event.t, words.spoken, True)
            turn, is_of_this_turn = commentator.turns, isinstance(report, events.Reminder)
            lapses = is_of_this_turn or words.kind is Kind.TURN
            self._speak(words.spoken, words.kind, lambda: not lapses or commentator.turns == turn)

    def repeat(self, names: Sequence[str], now: Snapshot | None, chair: int | None) -> None:
        """An open call, or somebody's cards; or else the last sentence."""
        words = now and recap.recap(now, self._narrator(names, now), self._settings, chair)
        self._answer(words or self._last_said)

    def tell_what_to_play(self, names: Sequence[str], now: Snapshot | None) -> None:
        self._answer(now and recap.what_to_play(now, self._narrator(names, now)))

    def read_the_deal(self, t: float, names: Sequence[str], now: Snapshot | None) -> None:
        """Anybody may start, so those who want help get it once the stocks lie still."""
        words = now and recap.before_play(now, self._narrator(names, now), self._settings)
        if words != self._deal:
            self._deal, self._deal_due = words, t + DEAL_SETTLED_S
        elif words and t >= self._deal_due:
            self._deal_due = math.inf
            self._speak(words.shown, words.kind)

    def announce(self, key: str) -> None:
        self.terminal.note(key)
        self._speak(self._settings.language.say(key))

    def prompt(self, text: str) -> None:
        """Guidance while setting up, where each sentence takes the place of the last."""
        self._speak(text, Kind.TURN)

    def warn(self, key: str, **details: object) -> None:
        self.complain(Problem(key, **details))

    def complain(self, problem: Problem) -> None:
        self.keep_up(problem)
        self.terminal.warn(problem)

    def keep_up(self, problem: Problem) -> None:
        """A warning on the page alone."""
        self.warnings[problem.key] = problem

    def withdraw(self, key: str) -> None:
        self.warnings.pop(key, None)

    def hush(self) -> None:
        self._last_said = None
        if self.voice:
            self.voice.hush()

    def hear_out(self) -> None:
        if self.voice:
            self.voice.finish()

    def close(self) -> None:
        if self.voice:
            self.voice.stop()

    def _is_unwanted(self, event: Event) -> bool:
        match event.report:
            case events.Reminder(events.Topic.DRAW | events.Topic.EXTRA_DRAW):
                return not self._settings.draw_reminder
        return False

    def _narrator(self, names: Sequence[str], now: Snapshot) -> Narrator:
        return Narrator(self._settings.language, names, now.chairs)

    def _answer(self, words: Words | None) -> None:
        if words and words.spoken:
            self.hush()
            self._speak(words.spoken, words.kind)

    def _chime(self) -> None:
        self._last_said = None  # The call is settled, so it is not to be repeated.
        if self.voice and not self._settings.muted:
            self.voice.chime()

    def _speak(
        self, text: str, kind: Kind = Kind.NEWS, still_holds: Callable[[], bool] | None = None
    ) -> None:
        self._last_said = Words(text, text, kind)
        if self.voice and not self._settings.muted:
            text = self._settings.language.for_the_voice(text)
            self.voice.say(text, kind=kind, still_holds=still_holds)


def _manner(settings: Settings) -> Manner:
    return Manner(settings.language.code, settings.voice, settings.speed, settings.volume)
