"""Prints and speaks a command's guidance."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from skipbo.language import Language
from skipbo.speech.voice import Voice


@contextmanager
def announcing(language: Language, speaks: bool) -> Iterator[Callable[[str], None]]:
    def warn(key: str) -> None:
        print(language.say(key), file=sys.stderr)

    def announce(text: str) -> None:
        print(text, flush=True)
        if speaks:
            voice.say(language.for_the_voice(text), lasting=True)

    voice = Voice(language.code, warn)
    try:
        yield announce
        voice.finish()
    finally:
        voice.stop()
