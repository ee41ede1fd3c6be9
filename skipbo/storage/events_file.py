"""Writes games' records as they go: each to a file of its own, or all to standard output."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from referee.files import faults_of, numbered
from referee.problem import Problem
from referee.record.jsonl import Line, read_lines
from skipbo.storage.journal import as_text

STANDARD_OUTPUT = Path("-")
STDOUT, STDERR = 1, 2  # descriptors
RECORD_STARTS = ("setup", "notice")
REPAIRS = ("line", "replaces", "before")


class EventsFile:
    def __init__(self, path: Path) -> None:
        self._first_path = self._path = path
        self._is_stream = path == STANDARD_OUTPUT
        self._lines: Sequence[Line] = ()  # the game that is being written
        self._numbers: list[int] = []  # here, of each of those lines
        self._count, self._turn, self._holds_a_game = 0, 0, False
        self._file = _take_standard_output() if self._is_stream else self._open()

    def catch_up(self, lines: Sequence[Line], turns: Mapping[int, int]) -> None:
        """`turns` has whose turn it is after so many lines, where that is known."""
        if lines is not self._lines:
            self._begin(lines)
        for line in lines[len(self._numbers) :]:
            named = {key: line[key] for key in REPAIRS if line.get(key) in range(1, len(lines))}
            self._write(line | {key: self._numbers[at - 1] for key, at in named.items()})
            self._numbers.append(self._count)
            self._holds_a_game |= line["type"] == "setup"
            turn = turns.get(len(self._numbers), self._turn)
            if self._is_stream and turn != self._turn:
                self._write({"type": "turn", "t": line["t"], "seat": turn})
            self._turn = turn

    def close(self) -> None:
        with suppress(OSError):  # Whatever could not be written has been reported already.
            if self._is_stream and not self._file.closed:
                os.dup2(self._file.fileno(), STDOUT)
            self._file.close()

    def _begin(self, lines: Sequence[Line]) -> None:
        self._lines, self._numbers, self._turn = lines, [], 0
        if self._holds_a_game and not self._is_stream:
            self.close()
            self._file, self._count, self._holds_a_game = self._open(), 0, False

    def _open(self) -> BinaryIO:
        """A file that holds anything is left alone, for the next that is numbered after it."""
        first = self._first_path
        with faults_of(first):
            if first.is_file() and not _is_a_record(first):
                raise Problem("would_overwrite", path=first)
            self._path = next(p for p in numbered(first) if not (p.is_file() and p.stat().st_size))
            self._path.parent.mkdir(parents=True, exist_ok=True)
            return self._path.open("ab")

    def _write(self, line: Line) -> None:
        with faults_of(self._path):
            if not (self._count or self._is_stream) and os.fstat(self._file.fileno()).st_size:
                self.close()  # Another referee has begun its record there meanwhile.
                self._file = self._open()
            self._file.write(as_text(line).encode(errors="replace"))
            self._file.flush()
        self._count += 1


def _take_standard_output() -> BinaryIO:
    """Whatever else would write there, such as a browser that we start, gets standard error."""
    with faults_of(STANDARD_OUTPUT):
        stream = os.fdopen(os.dup(STDOUT), "wb")
        os.dup2(STDERR, STDOUT)
    return stream


def _is_a_record(path: Path) -> bool:
    try:
        return all(line.get("type") in RECORD_STARTS for _, line in islice(read_lines(path), 1))
    except Problem:
        return False
