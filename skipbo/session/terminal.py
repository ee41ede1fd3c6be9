"""Shows the game in the terminal, over a progress bar when the source has a length."""

import sys
from typing import NoReturn

from tqdm import tqdm

from referee.problem import Problem
from skipbo.language import Language

BAR = "{percentage:3.0f}% |{bar}| {desc}"
LOG_EVERY_S = 5.0  # when the bar goes to a file rather than a screen


def clock(t: float) -> str:
    return f"{int(t) // 60}:{int(t) % 60:02}"


class Terminal:
    def __init__(self, language: Language, duration_s: float | None) -> None:
        self.language, self._duration_s = language, duration_s
        self._bar: tqdm[NoReturn] | None = None

    def advance(self, t: float) -> None:
        if self._duration_s:
            if self._bar is None:  # Not sooner, or it would come ahead of a refusal to start.
                interval = 0.2 if sys.stderr.isatty() else LOG_EVERY_S
                self._bar = tqdm(
                    total=self._duration_s, bar_format=BAR, mininterval=interval, leave=False
                )
            self._bar.set_description_str(f"{clock(t)} / {clock(self._duration_s)}", refresh=False)
            self._bar.update(min(t, self._duration_s) - self._bar.n)

    def show(self, t: float, text: str, is_spoken: bool) -> None:
        self._write(f"{clock(t):>6} {'>>' if is_spoken else '  '} {text}")

    def note(self, key: str, **details: object) -> None:
        self._write(self.language.say(key, **details))

    def warn(self, key: str, **details: object) -> None:
        tqdm.write(self.language.explain(Problem(key, **details)), file=sys.stderr)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _write(self, text: str) -> None:
        if sys.stdout.isatty():
            tqdm.write(text)
        else:
            print(text, flush=True)
