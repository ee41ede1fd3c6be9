"""Reads JSON Lines as people really save them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from referee.files import read_limited
from referee.problem import Problem

Line = dict[str, Any]

# A long game's events fill 100 kB, in lines of under 2,000 characters and four levels.
MAX_FILE_MB = 20
MAX_LINE_CHARACTERS = 100_000
MAX_NESTING = 32
# Files that were joined keep their byte-order marks, and Windows' copy ends them with Ctrl-Z.
WRITTEN_LINE = re.compile(r"[^\s\ufeff\x1a][^\n]*")
# Skipping these would shift the numbers by which repairs name their lines.
NOT_DATA = ("//", "/*", "#", "```")


def read_lines(path: Path) -> Iterator[tuple[int, Line]]:
    """Each object with its line number. Blank lines count, as they do in an editor."""
    text, number, counted = read_text(path, MAX_FILE_MB), 1, 0
    for written in WRITTEN_LINE.finditer(text):
        number, counted = number + text.count("\n", counted, written.start()), written.end()
        if written.end() - written.start() > MAX_LINE_CHARACTERS:
            raise Problem("line_too_long", line=number, limit=MAX_LINE_CHARACTERS)
        line = _parsed(written[0].rstrip(), number)
        yield number, {key.strip().lower(): value for key, value in line.items()}


def _parsed(text: str, number: int) -> Line:
    if text.startswith(NOT_DATA):
        raise Problem("comment_line", line=number)
    if text.startswith("["):
        raise Problem("json_list", line=number)
    try:
        line = json.loads(text)
    except RecursionError:
        raise Problem("too_deep", line=number, limit=MAX_NESTING) from None
    except ValueError as error:
        at = error.pos if isinstance(error, json.JSONDecodeError) else len(text)
        if text.rstrip(",").endswith("}") and at < len(text):
            raise Problem("json_typo", line=number, place=at + 1) from None
        line = None
    if not isinstance(line, dict):
        raise Problem("not_json", line=number)
    if text.count("[") + text.count("{") > MAX_NESTING and _depth(line) > MAX_NESTING:
        raise Problem("too_deep", line=number, limit=MAX_NESTING)
    return line


def _depth(line: Line) -> int:
    depth, level = 0, list[Any]([line])
    while level:
        values = (v for each in level for v in (each.values() if isinstance(each, dict) else each))
        depth, level = depth + 1, [value for value in values if isinstance(value, dict | list)]
    return depth


def read_text(path: Path, limit_mb: int) -> str:
    data = read_limited(path, limit_mb)
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # A file torn in the middle of its last letter is still in the encoding that it began in.
        is_ansi = encoding == "utf-8" and error.end < len(data)
        text = data.decode("cp1252" if is_ansi else encoding, errors="replace")
    # The first is CRLF that went through Windows' conversion once more.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
