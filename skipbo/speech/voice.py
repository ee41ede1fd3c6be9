"""Speaks on a thread of its own, so the camera never waits."""

import math
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from referee.problem import Problem
from skipbo.speech import sound, speak_once
from skipbo.speech.engine import DYING_S, Engine, Manner
from skipbo.speech.loudspeaker import Loudspeaker, OwnLoudspeaker
from skipbo.speech.speech_queue import URGENT, Kind, Sentence, SpeechQueue
from skipbo.speech.voice_files import VoiceFiles

FAILURES_TO_REST, REST_S = 3, 30.0  # an engine that keeps hanging is left alone for a while
DOZES_AFTER_S = 3.0  # a loudspeaker that has been silent so long may lose the first word
TUNES = {Kind.CALL: sound.ALERT, Kind.QUESTION: sound.ALERT, Kind.WIN: sound.FANFARE}


class _Faults(NamedTuple):
    """The keys of the warnings that a sentence which is heard shows to be over."""

    engine: str = "no_speech"
    loudspeaker: str = "no_sound"
    screen: str = "screen_needs_touch"


FAULTS = {
    "win32": _Faults("no_speech_windows", "no_sound_output"),
    "darwin": _Faults("no_speech_macos", "no_sound_output"),
}


class Voice:
    def __init__(
        self,
        manner: Manner,
        warn: Callable[[str], None],
        folder: Path | None = None,
        withdraw: Callable[[str], None] = lambda _: None,
        engine: Engine | None = None,
    ) -> None:
        """With a folder, every sentence goes there as a WAV file. Warnings are catalogue keys."""
        self.manner = manner
        self.loudspeakers: list[Loudspeaker] = [OwnLoudspeaker()]  # the first that can, plays
        self.awaits_a_touch = False  # a screen would play the sound, but its browser forbids it
        self._warn, self._withdraw, self._warned = warn, withdraw, set[str]()
        self._faults = FAULTS.get(sys.platform, _Faults())
        self._files = VoiceFiles(folder) if folder else None
        self._engine, self._queue = engine or Engine(), SpeechQueue(keeps_all=bool(folder))
        self._changed, self._broken_off = threading.Condition(), threading.Event()
        self._is_closing, self._failures = False, 0
        self._last_heard = self._rests_until = -math.inf
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def speaking(self) -> Sentence | None:
        return self._queue.speaking

    def say(
        self, text: str, *, kind: Kind = Kind.NEWS, still_holds: Callable[[], bool] | None = None
    ) -> None:
        with self._changed:
            if (now := time.monotonic()) >= self._rests_until:
                self._queue.put(Sentence(text, kind, now, still_holds))
                self._follow_the_queue()

    def chime(self) -> None:
        """All is well again, which needs no words."""
        self.say("", kind=Kind.ALL_CLEAR)

    def hush(self) -> None:
        """Drops what is waiting, and breaks off what is being said. Files are all kept."""
        if not self._files:
            self._drop_all()

    def finish(self) -> None:
        """Waits until everything has been said."""
        with self._changed:
            self._is_closing = True
            self._changed.notify()
        while self._thread.is_alive():
            self._thread.join(0.2)  # An endless join would not hear Ctrl-C on Windows.

    def stop(self) -> None:
        self._is_closing, self._rests_until = True, math.inf
        self._drop_all()
        self._thread.join(DYING_S)

    def _drop_all(self) -> None:
        with self._changed:
            self._queue.clear()
            self._follow_the_queue()

    def _follow_the_queue(self) -> None:
        if self._queue.speaking is None:
            self._broken_off.set()
            self._engine.break_off()
        self._changed.notify()

    def _work(self) -> None:
        self._engine.warm_up()
        while sentence := self._next():
            # A call must not be lost to one hiccup of the engine or the loudspeaker.
            if not self._speak(sentence) and sentence.kind in URGENT and self.speaking:
                self._speak(sentence)
        self._engine.close()

    def _next(self) -> Sentence | None:
        with self._changed:
            while not (sentence := self._queue.take(time.monotonic())) and not self._is_closing:
                self._changed.wait()
            self._broken_off.clear()
            return sentence

    def _speak(self, sentence: Sentence) -> bool:
        if not sentence.text:
            return self._deliver(sound.chime(sound.ALL_CLEAR, self.manner.volume / 100))
        status, speech = self._engine.speech(sentence.text, self.manner)
        if status != speak_once.NO_ENGINE:
            self._engine.warm_up()
        if self._broken_off.is_set():
            return True
        if not speech:
            self._note_failure(status)
            return False
        self._failures = 0
        if status == speak_once.NO_SUCH_VOICE:
            self._warn_once("no_voice")
        is_awake = not self._files and time.monotonic() - self._last_heard < DOZES_AFTER_S
        tune = TUNES.get(sentence.kind, () if is_awake else sound.SOFT)
        return self._deliver(sound.mixed(speech, tune, self.manner.volume / 100))

    def _deliver(self, made: sound.Sound) -> bool:
        if self._files is None:
            return self._play(made)
        try:
            self._files.add(made.wav)
        except Problem as problem:
            self._warn_once("voice_disk_full" if problem.key == "disk_full" else "voice_unwritable")
        return True

    def _play(self, made: sound.Sound) -> bool:
        if not any(each.play(made, self._broken_off) for each in self.loudspeakers):
            self._warn_once(
                self._faults.screen if self.awaits_a_touch else self._faults.loudspeaker
            )
            return False
        self._last_heard, self.awaits_a_touch = time.monotonic(), False
        for key in self._warned.intersection(self._faults):
            self._warned.remove(key)
            self._withdraw(key)
        return True

    def _note_failure(self, status: int | None) -> None:
        self._failures += 1
        if status == speak_once.NO_ENGINE or self._failures >= FAILURES_TO_REST:
            self._rests_until = max(self._rests_until, time.monotonic() + REST_S)
            self._drop_all()
            self._warn_once(self._faults.engine)

    def _warn_once(self, key: str) -> None:
        if key not in self._warned:
            self._warned.add(key)
            self._warn(key)
