"""A game's log: all that its referee was told, with what the session adds, each with its time."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Raw, msgpack

from models.spec import Array
from referee.api import Past, PileMap
from referee.entries import Join, LogEntry, Options, Tagged
from referee.problem import Problem
from referee.record.check import read_game
from referee.record.jsonl import Line
from skipbo.speech.narrator import Talk
from skipbo.storage import chunks
from skipbo.storage.chunks import Chunk, ChunkFile
from skipbo.storage.summary import Standing

ENTRIES_A_CHUNK = 2000
MAX_LOG_MB = 100  # A log comes to about 10 MB an hour, before it is compressed.
OUTLINE_STEPS = 1000  # along a side of the picture
RESTART_S = 6.0  # of a game's clock, for however long the game was left
Corner = tuple[int, int]


class Begin(Tagged, frozen=True):
    """The first entry. With `lines`, the game goes on from that record."""

    options: Options
    language: str
    names: tuple[str, ...] = ()
    join: Join | None = None
    lines: tuple[Line, ...] = ()
    pile_map: PileMap | None = None

    def earlier(self) -> Past | Join | None:
        if self.pile_map is None:
            return self.join
        setup, entries = read_game(enumerate(self.lines, 1))
        if setup.players != len(self.pile_map.chairs):
            raise Problem("no_game")
        return Past(setup, entries, len(self.lines), self.pile_map)


class Manner(Tagged, frozen=True):
    """How the game is told and scored, which can change at any time."""

    talk: Talk = Talk.FOULS
    read_to: tuple[int, ...] = ()
    points: bool | None = None
    beginners: tuple[int, ...] = ()
    draw_reminder: bool = True
    tips: tuple[int, ...] = ()


class Outlines(Tagged, frozen=True):
    """Where the piles lie in the picture."""

    corners: dict[int, tuple[Corner, Corner, Corner, Corner]]  # by place
    flips: tuple[bool, bool]

    @classmethod
    def of(cls, shares: Mapping[int, Array], flips: tuple[bool, bool]) -> "Outlines":
        steps = {place: (it * OUTLINE_STEPS).astype(int).tolist() for place, it in shares.items()}
        return cls(steps, flips)

    def shares(self) -> dict[int, Array]:
        return {place: np.array(it) / OUTLINE_STEPS for place, it in self.corners.items()}


class Said(Tagged, frozen=True):
    """A line of the record, as it was written then."""

    line: Line


Entry = LogEntry | Begin | Manner | Standing | Outlines | Said
Timed = tuple[float, Entry]  # on the game's clock, which goes on through a change of camera


def _plain(number: Any) -> Any:
    return number.item()  # Vision may give NumPy's.


def encoded(clock: float, entry: Entry) -> Raw:
    return Raw(msgpack.encode((clock, entry), enc_hook=_plain))


def packed(first: int, entries: Sequence[Raw]) -> bytes:
    """`first` counts the game's entries before these."""
    return zlib.compress(msgpack.encode((first, entries)))


def unpacked(data: bytes) -> bytes:
    return zlib.decompressobj().decompress(data, chunks.MAX_CHUNK_MB * 2**20)


class LogWriter:
    def __init__(self, path: Path) -> None:
        self.path, self._written = path, 0

    def catch_up(self, log: Sequence[Raw], start: float = 0.0) -> None:
        """`start` is the file's time when the game's clock showed nought."""
        if not self.path.exists():
            self._written = 0
        while part := log[self._written : self._written + ENTRIES_A_CHUNK]:
            chunks.append(self.path, chunks.LOG, packed(self._written, part), start)
            self._written += len(part)


def logs_in(found: Iterable[Chunk], path: Path) -> list[list[Timed]]:
    """One for each game. Entries that were written again, after a restart, count once."""
    games: list[dict[int, Timed]] = [{}]
    size = 0
    for chunk in found:
        if chunk.kind != chunks.LOG:
            continue
        size += len(data := unpacked(chunk.read()))
        if size > MAX_LOG_MB * 2**20:
            raise Problem("part_too_large", path=path, limit=MAX_LOG_MB)
        first, part = msgpack.decode(data, type=tuple[int, list[Timed]])
        entries = [(chunk.t + clock, entry) for clock, entry in part]
        if first == 0 and games[-1].get(0, entries[0]) != entries[0]:
            games.append({})
        games[-1].update(enumerate(entries, first))
    return [list(game.values()) for game in games]


def read_log(path: Path) -> list[Timed]:
    """Empty if it is gone or from another release. The record is then all there is to go by."""
    try:
        with closing(ChunkFile(path)) as file:
            return logs_in(file.chunks, path)[-1] if file.version == chunks.VERSION else []
    except (Problem, ValueError, zlib.error):
        return []
