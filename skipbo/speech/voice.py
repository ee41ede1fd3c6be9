"""Speaks on a thread of its own, one child process a sentence, so the camera never waits."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from skipbo.speech import speak_once
from skipbo.speech.voice_files import VoiceFiles

SPEAK_ONCE = (sys.executable, "-P", speak_once.__file__)
SENTENCE_TIMEOUT_S = 20.0  # the longest sentence takes nine seconds
DYING_S = 2.0  # for a killed engine to let go of its pipes and files
STALE_S = 10.0
FAILURES_TO_GIVE_UP = 3
# SAPI reads <tags> and macOS reads [[commands]], and a player's name is neither.
MARKUP = re.compile(r"[<>\[\]]")
# On Linux, pyttsx3 plays through a temporary file and aplay, and goes on if either fails.
MUTE = re.compile(rb"aplay|Playback error")
CREATE_NO_WINDOW = 0x08000000  # With no console, the child does not share our Ctrl-C on Windows.


class _Sentence(NamedTuple):
    text: str
    queued: float
    lasting: bool
    hushes: int  # the count of hushes when it was queued: a later hush cancels it


class Voice:
    def __init__(
        self,
        language: str,
        warn: Callable[[str], None],
        folder: Path | None = None,
        command: Sequence[str] = SPEAK_ONCE,
        timeout_s: float = SENTENCE_TIMEOUT_S,
    ) -> None:
        """With a folder, every sentence goes there as a WAV file. `warn` takes a catalogue key."""
        self._language, self._warn = language, warn
        self._files = VoiceFiles(folder) if folder else None
        self._command, self._timeout_s = command, timeout_s
        self._queue: deque[_Sentence] = deque()
        self._changed = threading.Condition()
        self._child: subprocess.Popen[bytes] | None = None
        self._closing = self._silenced = False
        self._warned: set[str] = set()
        self._failures = self._hushes = 0
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def say(self, text: str, *, outdates_the_rest: bool = False, lasting: bool = False) -> None:
        with self._changed:
            if outdates_the_rest and not self._files:
                self._queue.clear()
            if not self._silenced:
                self._queue.append(_Sentence(text, time.monotonic(), lasting, self._hushes))
            self._changed.notify()

    def hush(self) -> None:
        """Drops what is waiting, and breaks off what is being said. Files are all kept."""
        with self._changed:
            if not self._files:
                self._hushes += 1
                self._kill_child()

    def finish(self) -> None:
        """Waits until everything has been said."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        while self._thread.is_alive():
            self._thread.join(0.2)  # An endless join would not hear Ctrl-C on Windows.

    def stop(self) -> None:
        with self._changed:
            self._closing = self._silenced = True
            self._changed.notify()
            self._kill_child()
        self._thread.join(DYING_S)

    def _work(self) -> None:
        while not self._silenced:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self._closing)
                if not self._queue:
                    return
                sentence = self._queue.popleft()
            is_fresh = time.monotonic() - sentence.queued < STALE_S
            if is_fresh or sentence.lasting or self._files:
                self._speak(sentence)

    def _is_dropped(self, sentence: _Sentence) -> bool:
        return self._silenced or sentence.hushes != self._hushes

    def _speak(self, sentence: _Sentence) -> None:
        file = self._files.next_path() if self._files else None
        status, output = self._run(sentence, file)
        is_mute = not file and bool(MUTE.search(output))
        worked = status in (0, speak_once.NO_SUCH_VOICE) and not is_mute
        if file and not (worked := worked and os.path.isfile(file)):  # noqa: PTH113, never raises
            with suppress(OSError):
                file.unlink()
        if self._is_dropped(sentence):
            return
        if status == speak_once.NO_SUCH_VOICE:
            self._warn_once("no_voice")
        if not worked and self._files and (fault := self._files.fault()):
            self._warn_once("voice_disk_full" if fault.key == "disk_full" else "voice_unwritable")
            return
        self._failures = 0 if worked else self._failures + 1
        if is_mute or status == speak_once.NO_ENGINE or self._failures == FAILURES_TO_GIVE_UP:
            self._silenced = True
            self._warn_once("no_sound" if is_mute else "no_speech")

    def _run(self, sentence: _Sentence, file: Path | None) -> tuple[int | None, bytes]:
        request = {
            "text": MARKUP.sub(" ", sentence.text),
            "language": self._language,
            "file": file and str(file),
            "lifetime_s": self._timeout_s + DYING_S,
        }
        with ExitStack() as cleanup:
            with self._changed:
                if self._is_dropped(sentence):
                    return None, b""
                try:
                    self._child = child = _start(self._command, cleanup)
                except OSError:
                    return speak_once.NO_ENGINE, b""
            output = b""
            try:
                output = child.communicate(json.dumps(request).encode(), self._timeout_s)[0]
            except subprocess.TimeoutExpired:
                self._kill_child()
                with suppress(subprocess.TimeoutExpired):
                    child.communicate(timeout=DYING_S)
            return child.returncode, output

    def _kill_child(self) -> None:
        """Until it is reaped its number stays ours, even if only its sound player is left."""
        if (child := self._child) and child.returncode is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    child.kill()  # A virtual environment's launcher takes its Python with it.
                else:
                    os.killpg(child.pid, signal.SIGKILL)

    def _warn_once(self, key: str) -> None:
        if key not in self._warned:
            self._warned.add(key)
            self._warn(key)


def _start(command: Sequence[str], cleanup: ExitStack) -> subprocess.Popen[bytes]:
    environment = dict(os.environ)
    with suppress(OSError):  # A sentence that is broken off would leave its sound file behind.
        scratch = tempfile.TemporaryDirectory(prefix="skipbo-", ignore_cleanup_errors=True)
        environment["TMPDIR"] = cleanup.enter_context(scratch)
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment,
        start_new_session=True,
        creationflags=CREATE_NO_WINDOW if sys.platform == "win32" else 0,
    )
