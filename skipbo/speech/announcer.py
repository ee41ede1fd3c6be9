"""Prints and speaks a command's guidance."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from skipbo.language import Language
from skipbo.speech.engine import Manner
from skipbo.speech.speech_queue import Kind
from skipbo.speech.voice import Voice


@contextmanager
def announcing(language: Language, speaks: bool) -> Iterator[Callable[[str], None]]:
    def warn(key: str) -> None:
        print(language.say(key), file=sys.stderr)

    def announce(text: str) -> None:
        print(text, flush=True)
        if voice:
            voice.say(language.for_the_voice(text), kind=Kind.GUIDANCE)

    voice = Voice(Manner(language.code), warn) if speaks else None
    try:
        yield announce
        if voice:
            voice.finish()
    finally:
        if voice:
            voice.stop()
