"""A game's journal: its record, with notes on some lines, written as it goes."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from referee.api import Past
from referee.events import News
from referee.files import read_limited, write_whole
from referee.problem import Problem
from referee.record.check import read_game
from referee.record.jsonl import MAX_FILE_MB, Line, read_lines, read_text
from skipbo.storage.notes import NOTES_FIELD, UNDO_FIELD, Notes, notes_value, parse_notes

TAKEN_UP = (News.TAKEN_UP, News.TABLE_MOVED_ON)


class SavedGame(NamedTuple):
    lines: list[Line]  # without their notes. A blank line is an empty one
    past: Past
    notes: Notes
    path: Path | None = None
    undo: Any = None  # as an UndoList stored it

    @property
    def is_finished(self) -> bool:
        return bool(self.past.table.winners)

    def reached_in(self, film: str | None) -> float:
        """How far into this film it has been refereed."""
        t = self.lines[-1].get("t")
        return t if film and film == self.notes.film and isinstance(t, int | float) else 0.0


def saved_game(numbered: Sequence[tuple[int, Line]], path: Path | None = None) -> SavedGame:
    setup, entries = read_game(numbered)
    noted = [(number, line[NOTES_FIELD]) for number, line in numbered if NOTES_FIELD in line]
    if not noted or not setup.players:
        raise Problem("no_game")
    notes = parse_notes(noted[-1][1], setup.players, noted[-1][0])
    lines: list[Line] = [{}] * numbered[-1][0]
    for number, line in numbered:
        lines[number - 1] = {key: value for key, value in line.items() if key != NOTES_FIELD}
    lists = [kept[UNDO_FIELD] for _, kept in noted if isinstance(kept, dict) and UNDO_FIELD in kept]
    past = Past(setup, entries, len(lines), notes.pile_map)
    return SavedGame(lines, past, notes, path, lists[-1] if lists else None)


def with_notes(lines: Sequence[Line], notes: Notes, undo: Any = None) -> list[Line]:
    """The notes go on the last line. Undo's list holds until a later line has another."""
    kept = notes_value(notes) | ({} if undo is None else {UNDO_FIELD: undo})
    return [*lines[:-1], lines[-1] | {NOTES_FIELD: kept}]


def read_journal(path: Path) -> SavedGame:
    return _dated(saved_game(list(whole_lines(path, is_journal=True)), path), path)


def skim_journal(path: Path) -> SavedGame:
    """Without Undo's list. It takes a fifth of the time, since only the last notes are parsed."""
    try:
        *texts, last = read_text(path, MAX_FILE_MB).removesuffix("\n").split("\n")
        parts = (text.partition(f',"{NOTES_FIELD}":{{') for text in texts)
        moves = [f"{move}}}" if noted else move for move, noted, _ in parts]
        numbered = [(n, dict(json.loads(text))) for n, text in enumerate([*moves, last], 1) if text]
        return _dated(saved_game(numbered, path), path)
    except (Problem, TypeError, ValueError, RecursionError):
        return read_journal(path)  # It was cut short, saved again or damaged.


def _dated(game: SavedGame, path: Path) -> SavedGame:
    """Version 1 tells only when a game began. For one that was taken up, its file has to say."""
    is_undated = game.notes.written == game.notes.started
    if is_undated and any(line.get("news") in TAKEN_UP for line in game.lines):
        with suppress(OSError, ValueError, OverflowError):
            changed = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
            return game._replace(
                notes=game.notes._replace(written=max(changed, game.notes.started))
            )
    return game


def whole_lines(path: Path, is_journal: bool = False) -> Iterator[tuple[int, Line]]:
    """A journal's last line is left out if a crash cut it short. Its notes show it to be one."""
    try:
        for number, line in read_lines(path):
            is_journal |= NOTES_FIELD in line
            yield number, line
    except Problem as problem:
        line_number = problem.details.get("line")
        if not is_journal or line_number != read_limited(path, MAX_FILE_MB).count(b"\n") + 1:
            raise


def encoded(lines: Sequence[Line]) -> bytes:
    texts = (json.dumps(line, ensure_ascii=False, separators=(",", ":")) for line in lines)
    return "".join(f"{text}\n" if text != "{}" else "\n" for text in texts).encode(errors="replace")


class Journal:
    """Only one program at a time has a journal open. After a fault it catches up when it can."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
        self._whole, self._size = bytearray(), 0  # all of it, and how much is known to be on disk

    @property
    def is_behind(self) -> bool:
        return self._size < len(self._whole)

    def claim(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout:
            raise Problem("game_in_use") from None
        except OSError as error:
            raise Problem.of_file(self.path, error) from error

    def append(self, lines: Sequence[Line]) -> None:
        self._whole += encoded(lines)
        self.claim()
        try:
            with self.path.open("ab", buffering=0) as file:
                # A full disk may have taken part of a line, or somebody the whole file.
                kept = self._size if os.fstat(file.fileno()).st_size >= self._size else 0
                file.truncate(kept)
                left = self._whole[kept:]
                while left:
                    left = left[file.write(left) :]
                os.fsync(file.fileno())
        except OSError as error:
            raise Problem.of_file(self.path, error) from error
        self._size = len(self._whole)

    def carry_on(self, lines: Sequence[Line]) -> None:
        """Puts the file in order for appending, however it was cut short or saved again."""
        data = encoded(lines)
        write_whole(self.path, data)
        self._whole, self._size = bytearray(data), len(data)

    def close(self) -> None:
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
