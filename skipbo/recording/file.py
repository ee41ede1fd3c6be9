"""A recording is a game's log with its pictures. Opened, it is a source of frames."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

from calibration.deck_file import DAMAGE, deck_of
from referee.entries import Options
from referee.observation import Observation
from referee.problem import Problem
from skipbo.migrations import recording as earlier
from skipbo.settings import checked_choices
from skipbo.storage import chunks
from skipbo.storage.chunks import Chunk, ChunkFile
from skipbo.storage.game_log import Begin, Timed, logs_in
from vision.capture.sources import Frame
from vision.capture.tile_video import Decoder
from vision.pipeline import Pipeline
from vision.recognition.hints import Hints

MAX_HOURS = 24
GAP_S = 5.0  # with no picture for longer, the camera had stopped


def is_recording(path: Path) -> bool:
    """By its start alone: FFmpeg would play the pictures of one that is cut short."""
    return chunks.is_chunked(path) or chunks.first_bytes(path).startswith(earlier.ZIP_START)


class Recording:
    """Its time starts with the first picture, and its log is on that clock too."""

    is_live, frames_delivered = False, 0

    def __init__(self, path: Path) -> None:
        self.path = path
        self.flaw: Problem | None = None  # that it can be played in spite of
        with ExitStack() as cleanup, self.reading():
            found = self._chunks(cleanup)
            pictures = _in_order([chunk for chunk in found if chunk.kind == chunks.PICTURE])
            start, decks = pictures[0].t, [chunk for chunk in found if chunk.kind == chunks.DECK]
            self._pictures = [chunk._replace(t=chunk.t - start) for chunk in pictures]
            self.deck = deck_of(decks[-1].read(), path) if decks else None
            self.log: list[Timed] = [(t - start, e) for log in logs_in(found, path) for t, e in log]
            self.has_observations = any(isinstance(entry, Observation) for _, entry in self.log)
            self.choices = self._choices()
            self.duration_s: float | None = self._pictures[-1].t
            if self._pictures[-1].t > MAX_HOURS * 3600:
                raise Problem("recording_too_long", path=path, hours=MAX_HOURS)
            if found[-1].kind != chunks.END:
                self.flaw = Problem("recording_cut_short", path=path)
            self.close = cleanup.pop_all().close

    def new_pipeline(self, hints: Hints | None = None) -> Pipeline:
        return Pipeline([self.deck] if self.deck else [], self.deck is not None, hints)

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except (*DAMAGE, ArithmeticError, AssertionError, AttributeError, LookupError):
            raise Problem("not_a_report", path=self.path) from None

    def frames(self) -> Iterator[Frame]:
        """A picture with no data is the last one again."""
        decoder, last_t, image = Decoder(), 0.0, None
        for _, t, read in self._pictures:
            while t - last_t > GAP_S:
                yield Frame(last_t := last_t + GAP_S, None)
            with self.reading():
                image = decoder.decoded(packet) if (packet := read()) else image
            self.frames_delivered, last_t = self.frames_delivered + 1, t
            yield Frame(t, image)

    def _chunks(self, cleanup: ExitStack) -> list[Chunk]:
        if chunks.first_bytes(self.path).startswith(earlier.ZIP_START):
            return list(earlier.from_version_one(self.path, cleanup))
        file = cleanup.enter_context(closing(ChunkFile(self.path)))
        if file.damaged:
            self.flaw = Problem("recording_damaged", path=self.path)
        if file.version < chunks.VERSION:
            return list(earlier.from_version_two(file.chunks, self.path))
        return file.chunks

    def _choices(self) -> dict[str, Any]:
        """If the beginning is what was damaged, the usual ones."""
        t, begin = self.log[0]
        if not isinstance(begin, Begin):
            self.log.insert(0, (t, begin := Begin(Options(), "")))
        language = {"language": begin.language} if begin.language else {}
        return checked_choices(vars(begin.options) | language | {"names": begin.names}, self.path)


def _in_order(pictures: list[Chunk]) -> list[Chunk]:
    """The checksum does not cover a time, so one that its neighbours belie is put between them."""
    times = [picture.t if math.isfinite(picture.t) else -math.inf for picture in pictures]
    if inner := [sorted(three)[1] for three in zip(times, times[1:], times[2:], strict=False)]:
        first = sorted([inner[0] - GAP_S, times[0], inner[0]])[1]
        times = [first, *inner, sorted([inner[-1], times[-1], inner[-1] + GAP_S])[1]]
    timed = zip(pictures, accumulate(times, max), strict=True)
    return [picture._replace(t=t) for picture, t in timed if math.isfinite(t)]
