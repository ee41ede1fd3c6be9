"""Runs pyttsx3 in a child process for each sentence, with the next one already waiting."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from skipbo.speech import speak_once

TIMEOUT_S = 20.0  # a sentence takes a tenth of a second, but a cold start can take many
DYING_S = 2.0  # for a killed engine to let go of its pipes and files
AS_THE_ENGINE = "--speak-once"  # The bundle has no Python to run a script, so it runs itself.
SCRIPT = (AS_THE_ENGINE,) if getattr(sys, "frozen", False) else ("-P", speak_once.__file__)
SPEAK_ONCE = (sys.executable, *SCRIPT, str(TIMEOUT_S + DYING_S))
# SAPI reads <tags> and macOS reads [[commands]], and a player's name is neither.
MARKUP = re.compile(r"[<>\[\]]")
CREATE_NO_WINDOW = 0x08000000  # With no console, the child does not share our Ctrl-C on Windows.
# In words a minute. The engines' own 200 is too quick for a child.
SLOWEST, USUAL_SPEED, FASTEST = 100, 170, 240
SOFTEST, LOUDEST = 10, 100  # per cent


class Manner(NamedTuple):
    language: str
    voice: str | None = None  # one that is not of this language is passed over
    speed: int = USUAL_SPEED
    volume: int = LOUDEST


class Engine:
    """One thread at a time asks for something. Any thread may break that off."""

    def __init__(self, command: Sequence[str] = SPEAK_ONCE, timeout_s: float = TIMEOUT_S) -> None:
        self._command, self._timeout_s = command, timeout_s
        self._child: subprocess.Popen[bytes] | None = None
        self._is_busy, self._lock = False, threading.Lock()

    def warm_up(self) -> None:
        with self._lock, suppress(OSError):
            self._child = self._child or _start(self._command)

    def speech(self, text: str, manner: Manner) -> tuple[int | None, bytes]:
        """The child's exit status, and the WAV that it made, if any."""
        return self._ask({"text": MARKUP.sub(" ", text)} | manner._asdict())

    def voices(self, language: str) -> list[dict[str, str]]:
        """The `id` and `name` of each voice of this language, the usual one first."""
        listed = self._ask({"language": language})[1]
        return list(json.loads(listed)) if listed else []

    def break_off(self) -> None:
        with self._lock:
            if self._is_busy and self._child:
                _kill(self._child)

    def close(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            _end(child)

    def _ask(self, request: Mapping[str, object]) -> tuple[int | None, bytes]:
        try:
            with tempfile.TemporaryDirectory(prefix="skipbo-", ignore_cleanup_errors=True) as made:
                file = Path(made) / "answer.wav"
                status = self._run(json.dumps({**request, "file": str(file)}).encode())
                is_whole = status in (0, speak_once.NO_SUCH_VOICE)
                return status, file.read_bytes() if is_whole else b""
        except OSError:
            return speak_once.NOT_SAID, b""

    def _run(self, request: bytes) -> int | None:
        if self._child and self._child.poll() is not None:
            self.close()  # It died while it waited.
        self.warm_up()
        if (child := self._child) is None:
            return speak_once.NO_ENGINE
        self._is_busy = True
        with suppress(subprocess.TimeoutExpired):
            child.communicate(request, self._timeout_s)
        self.close()
        self._is_busy = False
        return child.returncode


def _start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,  # Its end is noticed sooner through a pipe than by polling.
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=CREATE_NO_WINDOW if sys.platform == "win32" else 0,
    )


def _kill(child: subprocess.Popen[bytes]) -> None:
    """Until it is reaped its number stays ours, even if only a child of its own is left."""
    if child.returncode is None:
        with suppress(OSError):
            if sys.platform == "win32":
                child.kill()  # A virtual environment's launcher takes its Python with it.
            else:
                os.killpg(child.pid, signal.SIGKILL)


def _end(child: subprocess.Popen[bytes]) -> None:
    _kill(child)
    with suppress(subprocess.TimeoutExpired):
        child.wait(DYING_S)
    for pipe in filter(None, (child.stdin, child.stdout)):
        with suppress(OSError):
            pipe.close()
