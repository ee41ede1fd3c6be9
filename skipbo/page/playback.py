"""Plays a recording's pictures to the page, while the game at the table goes on."""

import math
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

from referee.api import Referee
from referee.problem import Problem
from skipbo.page.pictures import NO_PICTURE, Picture, piles_in_play
from skipbo.recording.file import Recording
from skipbo.storage.game_log import Begin, Manner, Outlines, Said
from skipbo.storage.summary import Standing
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
    log, referee, outlines = recording.log[::-1], None, Outlines({}, UNFLIPPED)
    vision = None if recording.has_observations else recording.new_pipeline()
    for t, image in recording.frames():
        while log and log[-1][0] <= t:
            _, entry = log.pop()
            with recording.reading(), suppress(Problem):
                if isinstance(entry, Begin):
                    referee = Referee(entry.options, entry.earlier())
                elif isinstance(entry, Outlines):
                    outlines = entry
                elif referee and not isinstance(entry, Manner | Standing | Said):
                    referee.step(entry)
        if image is not None:
            if vision and referee:
                referee.step(vision.observe(t, image))
                outlines = Outlines.of(vision.outlines(), vision.flips)
            snapshot = referee.snapshot() if referee else None
            sharp = piles_in_play(snapshot, outlines.shares(), UNFLIPPED)
            yield t, Picture(flipped(image, outlines.flips), sharp)
