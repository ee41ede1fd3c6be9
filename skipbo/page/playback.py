"""Plays a recording's pictures to the page, while the game at the table goes on."""

import math
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

from referee.api import Options
from referee.problem import Problem
from skipbo.page.pictures import NO_PICTURE, Picture, piles_in_play
from skipbo.recording.file import Recording
from skipbo.session.fold import Fold
from skipbo.storage.game_log import Begin, Outlines
from vision.view.frame import flipped

UNFLIPPED = False, False
NOTHING_YET = -math.inf, NO_PICTURE


class Playback:
    """One recording at a time. A picture builds on the one before, so going back starts again."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._path: Path | None = None
        self._ahead: Generator[tuple[float, Picture]] | None = None
        self._asked, self._shown = 0.0, NOTHING_YET

    def picture_at(self, path: Path, t: float) -> bytes:
        """The first from that time on, as JPEG. Empty after the last."""
        with self._lock:
            if self._ahead is None or self._path != path or t < self._asked:
                self.close()
                self._path, self._ahead, self._shown = path, _pictures(path), NOTHING_YET
            self._asked = t
            while self._shown[0] < t:
                self._shown = next(self._ahead, (math.inf, NO_PICTURE))
            return self._shown[1].as_jpeg

    def close(self) -> None:
        """Windows deletes no file that is open."""
        with self._lock:
            if self._ahead:
                self._ahead.close()
            self._ahead = None


def _pictures(path: Path) -> Generator[tuple[float, Picture]]:
    with closing(Recording(path)) as recording:
        yield from _veiled(recording)


def _veiled(recording: Recording) -> Iterator[tuple[float, Picture]]:
    """Its game may not be over, so it is veiled too. Only a referee tells piles from hands."""
    log, game = recording.log[::-1], Fold(Begin(Options(), ""))
    vision = None if recording.has_observations else recording.new_pipeline()
    for t, image in recording.frames():
        while log and log[-1][0] <= t:
            _, entry = log.pop()
            with recording.reading(), suppress(Problem):
                game = Fold(entry) if isinstance(entry, Begin) else game
                game.step(entry)
        if image is not None:
            if vision:
                game.step(vision.observe(t, image))
                game.step(Outlines.of(vision.outlines(), vision.flips))
            sharp = piles_in_play(game.referee.snapshot(), game.outlines.shares(), UNFLIPPED)
            yield t, Picture(flipped(image, game.outlines.flips), sharp)
