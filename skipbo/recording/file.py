"""The file of a recording: chunks that are only ever appended, so a crash loses just the last."""

import math
import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from calibration.deck_file import DAMAGE, deck_bytes, deck_of
from models.spec import Array
from referee.files import open_to_read
from referee.problem import Problem
from skipbo.recording import cues
from vision.capture.sources import Frame
from vision.capture.tile_video import Decoder, Encoder
from vision.recognition.templates import Deck

SIGNATURE, VERSION = b"skipbo-recording ", 2  # Version 1 is the ZIP of a bug report.
CHUNK = struct.Struct("<4sIId")  # its kind, its length, its checksum and its time
CUES, DECK, PICTURE, END = b"CUES", b"DECK", b"PICT", b"END."
MAX_CHUNK_MB, MAX_CUES_MB = 20, 100  # Cues come to about 15 MB an hour.
MAX_HOURS = 24
GAP_S = 5.0  # with no picture for longer, the camera had stopped


class Writer:
    def __init__(self, path: Path) -> None:
        self.path, self._encoder = path, Encoder()
        with self._faults():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("xb")
            self._file.write(b"%s%d\n" % (SIGNATURE, VERSION))

    def add_cues(self, blocks: Iterable[bytes]) -> None:
        for block in blocks:
            self._add(CUES, block)

    def add_deck(self, deck: Deck) -> None:
        """One picture of each face, which takes 1 MB at most."""
        firsts = dict(reversed(deck.samples))
        self._add(DECK, deck_bytes(Deck(deck.name, tuple(firsts.items()))))

    def add_picture(self, t: float, image: Array) -> None:
        if packet := self._encoder.encoded(t, image):
            self._add(PICTURE, packet, t)

    def finish(self) -> None:
        self._add(END, b"")

    def close(self) -> None:
        with suppress(OSError):  # Whatever could not be written has been reported already.
            self._file.close()

    def _add(self, kind: bytes, data: bytes, t: float = 0.0) -> None:
        with self._faults():
            self._file.write(CHUNK.pack(kind, len(data), zlib.crc32(data), t) + data)
            self._file.flush()

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Problem.of_file(self.path, error) from error


def is_recording(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(SIGNATURE)) == SIGNATURE
    return False


class Recording:
    """A source of frames, whose time starts with the first. Its cues are on that clock too."""

    is_live, frames_delivered = False, 0

    def __init__(self, path: Path) -> None:
        self.path, self._file = path, open_to_read(path)
        self.cues: list[cues.Cue] = []
        self.deck: Deck | None = None
        self.is_cut_short = True
        self._pictures: list[tuple[float, int]] = []  # each one's time, and where its chunk is
        try:
            with self.reading():
                self._index(self._file)
                start, beginning = self._pictures[0][0], self.cues[0].value
                self.choices = cues.parse_choices(beginning["choices"])
                self.earlier = cues.parse_earlier(beginning)
        except Problem:
            self.close()
            raise
        self.cues = [cue._replace(t=cue.t - start) for cue in self.cues]
        self._pictures = [(t - start, at) for t, at in self._pictures]
        self.duration_s: float | None = self._pictures[-1][0]

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except (*DAMAGE, ArithmeticError, AssertionError, AttributeError, LookupError):
            raise Problem("not_a_report", path=self.path) from None

    def frames(self) -> Iterator[Frame]:
        decoder, last_t = Decoder(), 0.0
        for t, at in self._pictures:
            while t - last_t > GAP_S:
                yield Frame(last_t := last_t + GAP_S, None)
            with self.reading():
                if (packet := self._data(at)) is None:
                    self.is_cut_short = True
                    return
                image = decoder.decoded(packet)
            self.frames_delivered, last_t = self.frames_delivered + 1, t
            yield Frame(t, image)

    def close(self) -> None:
        self._file.close()

    def _index(self, file: BinaryIO) -> None:
        if int(file.readline(2 * len(SIGNATURE)).removeprefix(SIGNATURE)) > VERSION:
            raise Problem("newer_file", path=self.path)
        at, size, cue_bytes = file.tell(), self.path.stat().st_size, 0
        while self.is_cut_short and at + CHUNK.size <= size:
            file.seek(at)
            kind, length, _, t = CHUNK.unpack(file.read(CHUNK.size))
            if at + CHUNK.size + length > size or kind not in (CUES, DECK, PICTURE, END):
                break
            if (data := b"" if kind == PICTURE else self._data(at)) is None:
                break
            if kind == CUES:
                cue_bytes += len(text := cues.unpacked(data))
                if cue_bytes > MAX_CUES_MB * 2**20:
                    raise Problem("part_too_large", path=self.path, limit=MAX_CUES_MB)
                self.cues += cues.parse_cues(text)
            elif kind == DECK:
                self.deck = deck_of(data, self.path)
            elif kind == PICTURE:
                self._note_picture(t, at)
            self.is_cut_short, at = kind != END, at + CHUNK.size + length

    def _note_picture(self, t: float, at: int) -> None:
        if not math.isfinite(t) or (self._pictures and t < self._pictures[-1][0]):
            raise ValueError(t)
        self._pictures.append((t, at))
        if t - self._pictures[0][0] > MAX_HOURS * 3600:
            raise Problem("recording_too_long", path=self.path, hours=MAX_HOURS)

    def _data(self, at: int) -> bytes | None:
        """None if it is damaged, as a power cut can leave the last. The file then ends there."""
        self._file.seek(at)
        _, length, checksum, _ = CHUNK.unpack(self._file.read(CHUNK.size))
        if length > MAX_CHUNK_MB * 2**20:
            raise Problem("part_too_large", path=self.path, limit=MAX_CHUNK_MB)
        data = self._file.read(length)
        return data if zlib.crc32(data) == checksum else None
