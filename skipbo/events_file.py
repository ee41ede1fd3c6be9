"""Writes the events file, one whole line at a time."""

import json
from contextlib import suppress
from pathlib import Path

from referee.jsonl import Line
from referee.problem import Problem

RECORD_STARTS = (b"", b"{")


class EventsFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            if path.is_file():
                with path.open("rb") as old:
                    if old.read(64).removeprefix(b"\xef\xbb\xbf").strip()[:1] not in RECORD_STARTS:
                        raise Problem("would_overwrite", path=path)
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("w", encoding="utf-8", errors="replace", newline="\n")
        except OSError as error:
            raise Problem.of_file(path, error) from error

    def write(self, line: Line) -> None:
        try:
            self._file.write(json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n")
            self._file.flush()
        except OSError as error:
            raise Problem.of_file(self._path, error) from error

    def close(self) -> None:
        with suppress(OSError):  # Whatever could not be written has been reported already.
            self._file.close()
