"""Shows the game in the terminal, over a progress bar when the source has a length."""

import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import NoReturn, TextIO

from tqdm import tqdm

from referee.problem import Problem
from skipbo.language import Language

BAR = "{percentage:3.0f}% |{bar}| {desc}"
LOG_EVERY_S = 5.0  # when the bar goes to a file rather than a screen


def clock(t: float) -> str:
    return f"{int(t) // 60}:{int(t) % 60:02}"


class Terminal:
    def __init__(
        self,
        language: Language,
        duration_s: float | None,
        printer: Executor | None = None,
        out: TextIO | None = None,
    ) -> None:
        """The printer is one thread: a click in the Windows console blocks whoever writes to it."""
        self._out = out  # in place of standard output
        self._last_job: Future[None] | None = None
        self.language, self._duration_s, self._printer = language, duration_s, printer
        self._bar: tqdm[NoReturn] | None = None
        self._second = -1  # that the bar shows

    def advance(self, t: float) -> None:
        is_printing = self._last_job and not self._last_job.done()
        if (duration_s := self._duration_s) and int(t) != self._second and not is_printing:
            self._second = int(t)
            self._put(lambda: self._draw_bar(t, duration_s))

    def show(self, t: float, text: str, is_spoken: bool) -> None:
        self._put(partial(self._write, f"{clock(t):>6} {'>>' if is_spoken else '  '} {text}"))

    def note(self, key: str, **details: object) -> None:
        self._put(partial(self._write, self.language.say(key, **details)))

    def warn(self, problem: Problem) -> None:
        self._put(partial(tqdm.write, self.language.explain(problem), sys.stderr))

    def close(self) -> None:
        """Waits until everything is printed."""
        self._put(self._close_bar)
        if self._last_job:
            self._last_job.result()

    def _put(self, job: Callable[[], object]) -> None:
        """A fault, such as a closed pipe, passes from job to job, and is raised to a caller."""
        earlier = self._last_job

        def in_turn() -> None:
            if earlier:
                earlier.result()
            job()

        if self._printer is None or (earlier and earlier.done() and earlier.exception()):
            in_turn()
        else:
            self._last_job = self._printer.submit(in_turn)

    def _draw_bar(self, t: float, duration_s: float) -> None:
        if self._bar is None:  # Not sooner, or it would come ahead of a refusal to start.
            interval = 0.2 if sys.stderr.isatty() else LOG_EVERY_S
            self._bar = tqdm(total=duration_s, bar_format=BAR, mininterval=interval, leave=False)
        self._bar.set_description_str(f"{clock(t)} / {clock(duration_s)}", refresh=False)
        self._bar.update(min(t, duration_s) - self._bar.n)

    def _close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _write(self, text: str) -> None:
        out = self._out or sys.stdout
        if out.isatty():
            tqdm.write(text, out)
        else:
            print(end=f"{text}\n", file=out, flush=True)  # In one piece, so no thread splits it.
