"""Referees frames as `skipbo watch --no-page` does, so that vision may start again on the way."""

from collections.abc import Iterable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from referee.api import Options
from referee.record.jsonl import Line
from skipbo.language import Language
from skipbo.session.notifier import Notifier
from skipbo.session.session import Session
from skipbo.session.terminal import Terminal
from skipbo.settings import Settings
from vision.capture.sources import Frame


class _Frames:
    is_live, frames_delivered = False, 0
    duration_s: float | None = None

    def __init__(self, frames: Iterable[Frame]) -> None:
        self._frames = frames

    def frames(self) -> Iterator[Frame]:
        return iter(self._frames)

    def close(self) -> None:
        """Nothing is held open."""


def session_lines(frames: Iterable[Frame], options: Options) -> list[Line]:
    """The game is also saved in the home folder."""
    settings, source = Settings(Language("en"), options, speaks=False), _Frames(frames)
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        notifier = Notifier(settings, Terminal(settings.language, None))
        session = Session(settings, notifier, film="simulated")
        for frame in source.frames():
            session.see(frame, source)
            if session.game.result:
                break
        session.wind_up()
        session.game.close()
    return session.game.lines
