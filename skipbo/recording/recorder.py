"""Writes a game's recording as it is played, and the report of a last minute."""

import math
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Raw

from calibration.deck_file import deck_bytes
from models.spec import Array
from referee.problem import Problem
from skipbo.session.game import SAVE_EVERY_S, Game
from skipbo.session.notifier import Notifier
from skipbo.storage import chunks, recordings
from skipbo.storage.decks import DeckStore
from skipbo.storage.game_log import LogWriter
from vision.capture.sources import Frame
from vision.capture.tile_video import Encoder
from vision.recognition.templates import Deck

AFTER_THE_WIN_S = 10.0  # Then the pictures stop, since the table may be left for hours.
LINGER_S = 1.5  # after the last motion, for the picture to be sent sharply
SPARED_MB = 500  # of the disk, for the games and for the rest of the computer


class _Writer(LogWriter):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._encoder, self._has_deck = Encoder(), False

    def add_picture(self, t: float, image: Array | None) -> None:
        """None stands for the last one again."""
        if (packet := b"" if image is None else self._encoder.encoded(t, image)) is not None:
            chunks.append(self.path, chunks.PICTURE, packet, t)

    def add_deck(self, name: str | None) -> None:
        """One picture of each face, which takes 1 MB at most."""
        if name and not self._has_deck:
            self._has_deck, deck = True, None
            with suppress(Problem):  # It may have been removed since.
                deck = DeckStore().load(name)
            if deck:
                firsts = tuple(dict(reversed(deck.samples)).items())
                chunks.append(self.path, chunks.DECK, deck_bytes(Deck(deck.name, firsts)))


class Recorder:
    """Once turned on, it records the game under way, or else the next. Then it turns itself off."""

    def __init__(self, notifier: Notifier, is_on: bool) -> None:
        self._notifier, self.is_on = notifier, is_on
        self._writer: _Writer | None = None
        self._saved = self._moved = self._played = -math.inf
        self._lines = 0

    @property
    def path(self) -> Path | None:
        return self._writer.path if self._writer else None

    def see(self, game: Game, image: Array | None, is_moving: bool, deck: str | None) -> None:
        if not self.is_on or image is None or (self._writer is None and game.result):
            return
        t = game.clock
        if self._writer is None:
            self._writer, self._saved, is_moving = _Writer(self._path_for(game)), -math.inf, True
            game.note_recording(True)
        self._moved = t if is_moving else self._moved
        self._played = t if game.result is None else self._played
        is_filming = t - self._played < AFTER_THE_WIN_S
        is_due = t - self._saved >= SAVE_EVERY_S or len(game.lines) != self._lines
        with self._stopping_at_a_fault(game):
            if is_filming:
                self._writer.add_picture(t, image if t - self._moved < LINGER_S else None)
            if is_due:
                self._saved, self._lines = t, len(game.lines)
                self._save(self._writer, game, deck)
            if game.result and (is_filming or is_due):  # From the win on, the file is whole.
                chunks.append(self._writer.path, chunks.END)

    def turn(self, game: Game, is_on: bool) -> None:
        if not is_on:
            self.end_game(game)
            game.note_recording(False)
        self.is_on = is_on

    def end_game(self, game: Game) -> None:
        """A table that was only being set up leaves no file, and the next game is recorded."""
        if (writer := self._writer) is None:
            return
        with self._stopping_at_a_fault(game):
            self._writer = None
            if game.summary is None:
                recordings.delete(writer.path)
                return
            self.is_on = False
            writer.catch_up(game.log)
            chunks.append(writer.path, chunks.END)
            self._notifier.terminal.note("recorded", path=writer.path)

    def _path_for(self, game: Game) -> Path:
        """A game that was being recorded when it was left goes on in the same file, if it can."""
        game_id = game.path.stem if game.path else None
        left = recordings.latest_of(game_id) if game_id and game.is_recorded else None
        if left and chunks.can_be_added_to(left):
            return left
        return recordings.new_path(recordings.GAMES, game_id)

    def _save(self, writer: _Writer, game: Game, deck: str | None) -> None:
        writer.add_deck(deck)
        writer.catch_up(game.log)
        with suppress(OSError):
            if shutil.disk_usage(writer.path).free < SPARED_MB * 2**20:
                chunks.append(writer.path, chunks.END)
                raise Problem("disk_nearly_full")

    @contextmanager
    def _stopping_at_a_fault(self, game: Game) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self._writer, self.is_on = None, False
            game.note_recording(False)
            self._notifier.warn("recording_stopped", problem=problem)


def save_report(
    games: Iterable[tuple[Sequence[Raw], Iterable[Frame]]], deck: str | None, game_id: str | None
) -> Path:
    """Each game's log, with those of its frames that are still at hand."""
    path, start = recordings.new_path(recordings.REPORTS, game_id), 0.0
    writer = _Writer(path)
    try:
        writer.add_deck(deck)
        for log, frames in games:
            LogWriter(path).catch_up(log, start)
            t = 0.0
            for t, image in frames:
                writer.add_picture(start + t, image)
            start += t + SAVE_EVERY_S
        chunks.append(path, chunks.END)
    except Problem:
        recordings.delete(path)
        raise
    return path
