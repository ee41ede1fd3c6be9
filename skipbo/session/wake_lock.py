"""Keeps the computer awake while people play, whichever window is in front."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

# Longer than a meal or the pause between two games. A referee left on then lets the computer sleep.
IDLE_S = 3600.0
LOOK_EVERY_S = 10.0
RELEASING_S = 2.0


def has_screen() -> bool:
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(display) or sys.platform in ("win32", "darwin")


class WakeLock:
    """On a thread of its own, since a desktop may be slow to answer."""

    def __init__(self, progress: Callable[[], object], warn: Callable[[str], None]) -> None:
        """`progress` gives another value whenever something has happened at the table."""
        self._progress, self._warn = progress, warn
        self._last, self._closed = progress(), threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(RELEASING_S)

    def _work(self) -> None:
        while not self._closed.is_set():
            # A desktop that has gone away, with its lock, cannot be told to release it.
            with suppress(RuntimeError), ExitStack() as lock:
                if not _take(lock):
                    if has_screen():
                        self._warn("may_sleep")
                    return
                while self._moves_on(within_s=IDLE_S):
                    pass
            self._moves_on(within_s=float("inf"))

    def _moves_on(self, within_s: float) -> bool:
        before, deadline = self._last, time.monotonic() + within_s
        while not self._closed.wait(LOOK_EVERY_S) and time.monotonic() < deadline:
            self._last = self._progress()
            if self._last != before:
                return True
        return False


def _take(lock: ExitStack) -> bool:
    """The screen too if it can, since many laptops go to sleep when theirs turns off."""
    from wakepy import keep

    modes = (keep.presenting, keep.running)
    return any(lock.enter_context(mode(on_fail="pass")).active for mode in modes)
