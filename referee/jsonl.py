"""Reads JSON Lines as people really save them."""

import codecs
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from referee.problem import Problem, read_limited

Line = dict[str, Any]

# A long game's events fill 100 kB, in lines of under 2,000 characters.
MAX_FILE_MB = 20
MAX_LINE_CHARACTERS = 100_000


def read_lines(path: Path) -> Iterator[tuple[int, Line]]:
    """Each object with its line number. Blank lines count, as they do in an editor."""
    for number, text in enumerate(_text(path).split("\n"), 1):
        if not text.strip():
            continue
        if len(text) > MAX_LINE_CHARACTERS:
            raise Problem("line_too_long", line=number, limit=MAX_LINE_CHARACTERS)
        try:
            line = json.loads(text.strip().lstrip("\ufeff"))
        except (ValueError, RecursionError):
            line = None
        if not isinstance(line, dict):
            raise Problem("not_json", line=number)
        yield number, {key.strip().lower(): value for key, value in line.items()}


def _text(path: Path) -> str:
    data = read_limited(path, MAX_FILE_MB)
    encoding = json.detect_encoding(data)
    try:
        text = codecs.decode(data, encoding)
    except UnicodeError:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
