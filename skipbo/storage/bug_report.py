"""Opens a bug report of version 1: a ZIP of a minute's pictures, and the game as it stood."""

import json
import math
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from calibration.deck_file import DAMAGE, deck_of
from referee.files import read_member
from referee.problem import Problem
from skipbo.settings import CHOICES, GAME_CHOICES
from skipbo.storage.journal import SavedGame, saved_game
from vision.capture.jpeg import decoded
from vision.capture.sources import Frame

REPORT_VERSION = 1
SUFFIX = ".skipbo-report"
MANIFEST, DECK = "report.json", "deck.skipbo-deck"
MAX_MEMBER_MB = 20
MAX_FRAMES, MAX_SECONDS = 5000, 600


def _frame_name(number: int) -> str:
    return f"frames/{number:04}.jpg"


def is_report(path: Path) -> bool:
    """By its start alone: FFmpeg would play the pictures of one that is cut short."""
    try:
        return path.is_file() and _starts_as_a_zip(path)
    except OSError:
        return False


def _starts_as_a_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"PK"


class BugReport:
    """A source of frames, which also holds the game as it was at the first frame."""

    is_live = False
    frames_delivered = 0

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._archive = zipfile.ZipFile(path)
            self._read(json.loads(self._member(MANIFEST)))
        except (*DAMAGE, AttributeError, OverflowError, IndexError):
            raise Problem("not_a_report", path=path) from None

    def _read(self, manifest: dict[str, Any]) -> None:
        if manifest["version"] > REPORT_VERSION:
            raise Problem("newer_file", path=self._path)
        times = [float(t) for t in manifest["times"]]
        self._times = [t - times[0] for t in times]
        self.duration_s: float | None = self._times[-1]
        in_order = all(math.isfinite(b) and a < b for a, b in pairwise([-1, *self._times]))
        if not in_order:
            raise ValueError(times)
        if len(times) > MAX_FRAMES or self._times[-1] > MAX_SECONDS:
            limits = {"frames": MAX_FRAMES, "minutes": MAX_SECONDS // 60}
            raise Problem("report_too_long", path=self._path, **limits)
        chosen = manifest["choices"]
        self.choices = {k: CHOICES[k](chosen[k]) for k in ("names", *GAME_CHOICES) if k in chosen}
        before = [(n, dict(line)) for n, line in enumerate(manifest["before"], 1) if line]
        self.game: SavedGame | None = saved_game(before) if before else None
        has_deck = DECK in self._archive.namelist()
        self.deck = deck_of(self._member(DECK), self._path) if has_deck else None

    def _member(self, name: str) -> bytes:
        return read_member(self._archive, name, MAX_MEMBER_MB, self._path)

    def frames(self) -> Iterator[Frame]:
        for number, t in enumerate(self._times):
            try:
                image = decoded(self._member(_frame_name(number)))
            except (*DAMAGE, Problem) as error:
                if isinstance(error, Problem) and error.key == "part_too_large":
                    raise
                raise Problem("not_a_report", path=self._path) from None
            self.frames_delivered += 1
            yield Frame(t, image)

    def close(self) -> None:
        self._archive.close()
