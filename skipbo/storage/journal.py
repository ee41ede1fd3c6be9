"""A game's journal is its record, with a summary on the first line. It outlasts the log."""

import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from referee.files import read_limited, write_whole
from referee.problem import Problem
from referee.record.jsonl import MAX_FILE_MB, Line, read_lines
from referee.schema import Versioned, typed
from skipbo.migrations import journal as earlier
from skipbo.storage.summary import Summary

VERSION, SUMMARY = 3, "summary"
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


class _FirstLine(msgspec.Struct):
    summary: Summary


class Journal(NamedTuple):
    path: Path
    summary: Summary

    def lines(self) -> list[Line]:
        extras = (SUMMARY, earlier.NOTES)
        found = (line for _, line in whole_lines(self.path, is_journal=True))
        return [{key: line[key] for key in line if key not in extras} for line in found]


def open_journal(path: Path, migrated: dict[str, Summary] | None = None) -> Journal:
    """Only the first line is parsed, so that years of games open quickly.

    An earlier version has no summary there. It is looked up in `migrated`, or else added to it.
    """
    lines = whole_lines(path, is_journal=True)
    number, first = next(lines, (1, {}))
    if SUMMARY not in first:
        migrated = {} if migrated is None else migrated
        key = f"{path.stem} {zlib.crc32(read_limited(path, MAX_FILE_MB)):08x}"
        if key not in migrated:
            migrated[key] = earlier.summary_of([(number, first), *lines] if first else [], path)
        return Journal(path, migrated[key])
    if typed(first[SUMMARY], Versioned, number).version > VERSION:
        raise Problem("newer_record", line=number)
    return Journal(path, typed(first, _FirstLine, number).summary)


def write_journal(path: Path, summary: Summary, lines: Sequence[Line]) -> None:
    first = lines[0] | {SUMMARY: msgspec.to_builtins(summary, enc_hook=float)}
    write_whole(path, "".join(map(as_text, [first, *lines[1:]])).encode(errors="replace"))


def as_text(line: Line) -> str:
    return _ENCODER.encode(line) + "\n"


def whole_lines(path: Path, is_journal: bool = False) -> Iterator[tuple[int, Line]]:
    """A journal's last line is left out if it was cut short."""
    try:
        for number, line in read_lines(path):
            is_journal |= SUMMARY in line or earlier.NOTES in line
            yield number, line
    except Problem as problem:
        line_number = problem.details.get("line")
        if not is_journal or line_number != read_limited(path, MAX_FILE_MB).count(b"\n") + 1:
            raise
