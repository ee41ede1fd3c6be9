"""The recordings and reports kept on this computer."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from referee.files import faults_of, unused
from referee.problem import Problem
from skipbo.storage.home import home

SUFFIXES = {"recordings": ".skipbo-game", "reports": ".skipbo-report"}  # by folder
GAMES, REPORTS = SUFFIXES


class Kept(NamedTuple):
    path: Path
    size: int
    written: datetime


def new_path(folder: str, game_id: str | None = None) -> Path:
    stem = game_id or f"{datetime.now():%Y%m%d-%H%M%S}"
    return unused(home() / folder / f"{stem}{SUFFIXES[folder]}")


def newest_first() -> list[Kept]:
    found = []
    for folder, suffix in SUFFIXES.items():
        for path in (home() / folder).glob(f"*{suffix}"):
            with suppress(OSError):
                status = path.stat()
                written = datetime.fromtimestamp(status.st_mtime).astimezone()
                found.append(Kept(path, status.st_size, written))
    return sorted(found, key=lambda kept: kept.written, reverse=True)


def latest_of(game_id: str) -> Path | None:
    own = re.compile(rf"{re.escape(game_id)}(-\d+)?{re.escape(SUFFIXES[GAMES])}")
    theirs = (kept.path for kept in newest_first() if own.fullmatch(kept.path.name))
    return next(theirs, None)


def named(name: str) -> Path:
    """Only a file that is listed, whatever the name holds."""
    for kept in newest_first():
        if kept.path.name == name:
            return kept.path
    raise Problem("no_such_recording")


def delete(path: Path) -> None:
    with faults_of(path):
        path.unlink(missing_ok=True)
