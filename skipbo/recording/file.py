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
FIRST_LINE = b"%s%d\n" % (SIGNATURE, VERSION)
CHUNK = struct.Struct("<4sIId")  # its kind, its length, its checksum and its time
CUES, DECK, PICTURE, AGAIN, END = KINDS = b"CUES", b"DECK", b"PICT", b"MORE", b"END."
INTERRUPTED = b"interrupted"  # in the end of a recording that goes on if its game is taken up
MAX_CHUNK_MB, MAX_CUES_MB = 20, 100  # Cues come to about 15 MB an hour.
MAX_HOURS = 24
GAP_S = 5.0  # with no picture for longer, the camera had stopped


class Writer:
    def __init__(self, path: Path, kept: int = 0) -> None:
        """A new file, or else one that goes on after its first `kept` bytes."""
        self.path, self._encoder = path, Encoder()
        with self._faults():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("r+b" if kept else "xb")
            self._file.seek(self._file.truncate(kept))
            self._file.write(b"" if kept else FIRST_LINE)

    def take_up(self, t: float) -> None:
        """What follows is the same game, on a clock that now shows `t`."""
        self._add(AGAIN, b"", t)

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

    def finish(self, is_interrupted: bool = False) -> None:
        self._add(END, INTERRUPTED * is_interrupted)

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


def interrupted_at(path: Path) -> int:
    """How many of its bytes to keep so as to go on. 0 if it was stopped, or cannot be read."""
    with suppress(OSError, Problem), open_to_read(path) as file:
        kept = len(FIRST_LINE) * (file.read(len(FIRST_LINE)) == FIRST_LINE)
        while kept and len(head := file.read(CHUNK.size)) == CHUNK.size:
            kind, length, checksum, _ = CHUNK.unpack(head)
            data = file.read(min(length, MAX_CHUNK_MB * 2**20))
            if kind not in KINDS or len(data) < length or zlib.crc32(data) != checksum:
                # A crash leaves only zeros after it. Other damage must not cut the rest off.
                return 0 if any(file.read(2**20)) else kept
            if kind == END:
                return kept if data == INTERRUPTED else 0
            kept = file.tell()
        return kept
    return 0


def _shifted(cue: cues.Cue, shift: float | None) -> cues.Cue:
    """In a later session, what begins is the same game again."""
    if shift is None:
        return cue
    kind = cues.Kind.TAKE_UP if cue.kind is cues.Kind.BEGIN else cue.kind
    return cues.Cue(cue.t + shift, kind, cue.value)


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
        shift: float | None = None  # from the clock of a later session to that of the first
        while self.is_cut_short and at + CHUNK.size <= size:
            file.seek(at)
            kind, length, _, t = CHUNK.unpack(file.read(CHUNK.size))
            if at + CHUNK.size + length > size or kind not in KINDS:
                break
            if (data := b"" if kind == PICTURE else self._data(at)) is None:
                break
            if kind == CUES:
                cue_bytes += len(text := cues.unpacked(data))
                if cue_bytes > MAX_CUES_MB * 2**20:
                    raise Problem("part_too_large", path=self.path, limit=MAX_CUES_MB)
                self.cues += [_shifted(cue, shift) for cue in cues.parse_cues(text)]
            elif kind == DECK:
                self.deck = deck_of(data, self.path)
            elif kind == PICTURE:
                self._note_picture(t + (shift or 0), at)
            elif kind == AGAIN:
                last_t = max(
                    [c.t for c in self.cues[-1:]] + [p[0] for p in self._pictures[-1:]] or [t]
                )
                shift = last_t + GAP_S + 1 - t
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
