"""Writes the events file, one whole line at a time."""

import json
from contextlib import suppress
from itertools import islice
from pathlib import Path

from referee.problem import Problem
from referee.record.jsonl import Line, read_lines

RECORD_STARTS = ("setup", "notice")


def _is_a_record(path: Path) -> bool:
    try:
        return all(line.get("type") in RECORD_STARTS for _, line in islice(read_lines(path), 1))
    except Problem:
        return False


class EventsFile:
    """An earlier record at the same path lasts until there is a line to replace it with."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._holds_old_game = path.is_file()
            if self._holds_old_game and not _is_a_record(path):
                raise Problem("would_overwrite", path=path)
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("a", encoding="utf-8", errors="replace", newline="\n")
        except OSError as error:
            raise Problem.of_file(path, error) from error

    def write(self, line: Line) -> None:
        try:
            if self._holds_old_game:
                self._holds_old_game = False
                self._file.truncate(0)
            self._file.write(json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n")
            self._file.flush()
        except OSError as error:
            raise Problem.of_file(self._path, error) from error

    def close(self) -> None:
        with suppress(OSError):  # Whatever could not be written has been reported already.
            self._file.close()
