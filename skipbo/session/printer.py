"""Prints from a thread of its own: a click in the Windows console blocks whoever writes to it."""

import threading
from collections import deque
from collections.abc import Callable

MOST_WAITING = 10_000  # lines, which is several evenings' worth; the oldest are then dropped
WAKE_S = 0.2  # An endless join would not hear Ctrl-C on Windows.


class Printer:
    """A fault, such as a closed pipe, is raised to the next caller."""

    def __init__(self) -> None:
        self._jobs: deque[Callable[[], object]] = deque(maxlen=MOST_WAITING)
        self._changed, self._is_closing = threading.Condition(), False
        self._fault: Exception | None = None
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def is_behind(self) -> bool:
        return bool(self._jobs)

    def put(self, job: Callable[[], object]) -> None:
        self._raise_any_fault()
        with self._changed:
            self._jobs.append(job)
            self._changed.notify()

    def close(self) -> None:
        """Waits until everything is printed."""
        with self._changed:
            self._is_closing = True
            self._changed.notify()
        while self._thread.is_alive():
            self._thread.join(WAKE_S)
        self._raise_any_fault()

    def _raise_any_fault(self) -> None:
        if self._fault:
            raise self._fault

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._is_closing)
                if not self._jobs:
                    return
                job = self._jobs.popleft()
            try:
                job()
            except Exception as error:
                self._fault = self._fault or error
