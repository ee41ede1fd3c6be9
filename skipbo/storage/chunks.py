"""The file of a log or a recording: checked chunks, which are only ever appended.

Reading passes over whatever a crash, a full disk or a flipped bit has spoilt.
"""

import mmap
import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.files import faults_of, open_to_read
from referee.problem import Problem

SIGNATURE, VERSION = b"skipbo-recording ", 3
FIRST_LINE = re.compile(rb"%s(\d{1,9})\n" % SIGNATURE)
OWN_FIRST_LINE = b"%s%d\n" % (SIGNATURE, VERSION)
HEAD = struct.Struct("<4sIId")  # a chunk's kind, its length, its checksum and its time
LOG, DECK, PICTURE, END = b"LOG.", b"DECK", b"PICT", b"END."
KIND = re.compile(rb"[A-Z]{3}[A-Z.]")
NEXT_CHUNK = re.compile(b"|".join(map(re.escape, (LOG, DECK, PICTURE, END))))
MAX_CHUNK_MB = 20
MAX_DAMAGED = 200  # places; each may cost a checksum of the longest chunk


class Chunk(NamedTuple):
    kind: bytes
    t: float
    read: Callable[[], bytes]


def append(path: Path, kind: bytes, data: bytes = b"", t: float = 0.0) -> None:
    head = HEAD.pack(kind, len(data), zlib.crc32(data), t)
    with faults_of(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            first_line = b"" if file.tell() else OWN_FIRST_LINE
            file.write(first_line + head + data)


def can_be_added_to(path: Path) -> bool:
    return first_bytes(path, len(OWN_FIRST_LINE)) == OWN_FIRST_LINE


def is_chunked(path: Path) -> bool:
    """If its first line is damaged, the first chunk tells."""
    start = first_bytes(path, len(OWN_FIRST_LINE) + HEAD.size)
    return start.startswith(SIGNATURE) or bool(NEXT_CHUNK.match(start, len(OWN_FIRST_LINE)))


def first_bytes(path: Path, count: int = len(SIGNATURE)) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(count)
    return b""


class ChunkFile:
    def __init__(self, path: Path) -> None:
        """Raises a ValueError if it is no such file."""
        with open_to_read(path) as file:
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        first_line = FIRST_LINE.match(self._data[: 2 * len(SIGNATURE)])
        if not is_chunked(path):
            raise ValueError(path)
        self.version, self.damaged = int(first_line[1]) if first_line else VERSION, 0
        if self.version > VERSION:
            raise Problem("newer_file", path=path)
        self.chunks: list[Chunk] = []
        at = first_line.end() if first_line else 0
        while at + HEAD.size <= len(self._data) and self.damaged < MAX_DAMAGED:
            at = self._add_chunk(at) or self._pass_over(at)

    def close(self) -> None:
        self._data.close()

    def _add_chunk(self, at: int) -> int | None:
        """Returns where the next one starts, if this one is whole."""
        kind, length, checksum, t = HEAD.unpack(self._data[at : at + HEAD.size])
        start, end = at + HEAD.size, at + HEAD.size + length
        if not KIND.match(kind) or length > MAX_CHUNK_MB * 2**20 or end > len(self._data):
            return None
        if checksum != zlib.crc32(self._data[start:end]):
            return None
        self.chunks.append(Chunk(kind, t, lambda: self._data[start:end]))
        return int(end)

    def _pass_over(self, at: int) -> int:
        self.damaged += 1
        found = NEXT_CHUNK.search(self._data, at + 1)
        return found.start() if found else len(self._data)
