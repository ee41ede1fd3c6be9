"""Writes a game's recording as it is played, and the report of a last minute."""

import math
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from models.spec import Array
from referee.problem import Problem
from skipbo.recording.file import Writer, interrupted_at
from skipbo.session.live_game import LiveGame
from skipbo.session.notifier import Notifier
from skipbo.storage import recordings
from skipbo.storage.decks import DeckStore
from vision.capture.sources import Frame

CUES_EVERY_S = 2.0
AFTER_THE_WIN_S = 10.0  # Then the pictures stop, since the table may be left for hours.


class Recorder:
    """Once turned on, it records the game under way, or else the next. Then it turns itself off."""

    def __init__(self, notifier: Notifier, is_on: bool) -> None:
        self._notifier, self.is_on = notifier, is_on
        self._writer: Writer | None = None
        self._game: LiveGame | None = None
        self._blocks, self._has_deck = 0, False  # what the file holds so far
        self._cued = self._played = -math.inf

    @property
    def path(self) -> Path | None:
        return self._writer.path if self._writer else None

    def see(self, game: LiveGame, t: float, image: Array | None, deck: str | None) -> None:
        if not self.is_on or image is None or (self._writer is None and game.result):
            return
        with self._stopping_at_a_fault():
            writer = self._writer or self._begin(game, _new_writer(game))
            self._played = t if game.result is None else self._played
            if t - self._played < AFTER_THE_WIN_S:
                writer.add_picture(t, image)
            if t - self._cued >= CUES_EVERY_S:
                self._cued = t
                self._add_cues(writer, game)
            if deck and not self._has_deck:
                self._has_deck = True
                _add_deck(writer, deck)

    def take_up(self, game: LiveGame, t: float) -> None:
        """A game that was being recorded when it was left goes on in the same file."""
        path = game.notes and game.path and recordings.latest_of(game.path.stem)
        if path and (kept := interrupted_at(path)):
            self.is_on = True
            with self._stopping_at_a_fault():
                self._begin(game, Writer(path, kept)).take_up(t)

    def end_game(self, is_stopped: bool = False) -> None:
        """A table that was only being set up leaves no file, and the next game is recorded."""
        writer, game = self._writer, self._game
        if not (writer and game):
            return
        with self._stopping_at_a_fault():
            self._add_cues(writer, game)
            writer.finish(is_interrupted=not (is_stopped or game.result))
            writer.close()
            self._writer = self._game = None
            if game.notes:
                self.is_on = False
                self._notifier.note("recorded", path=writer.path)
            else:
                recordings.delete(writer.path)

    def turn(self, is_on: bool) -> None:
        if not is_on:
            self.end_game(is_stopped=True)
        self.is_on = is_on

    def _begin(self, game: LiveGame, writer: Writer) -> Writer:
        self._writer, self._game = writer, game
        self._blocks, self._has_deck, self._cued = 0, False, -math.inf
        return writer

    def _add_cues(self, writer: Writer, game: LiveGame) -> None:
        writer.add_cues(blocks := game.cues.blocks(self._blocks))
        self._blocks += len(blocks)

    @contextmanager
    def _stopping_at_a_fault(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            if self._writer:
                self._writer.close()
            self._writer, self._game, self.is_on = None, None, False
            self._notifier.warn("recording_stopped", problem=problem)


def _new_writer(game: LiveGame) -> Writer:
    return Writer(recordings.new_path(recordings.GAMES, game.path.stem if game.path else None))


def save_report(blocks: Iterable[bytes], frames: Iterable[Frame], deck: str | None) -> Path:
    with closing(Writer(recordings.new_path(recordings.REPORTS))) as writer:
        try:
            writer.add_cues(blocks)
            _add_deck(writer, deck)
            for t, image in frames:
                assert image is not None
                writer.add_picture(t, image)
            writer.finish()
        except Problem:
            writer.close()
            recordings.delete(writer.path)
            raise
    return writer.path


def _add_deck(writer: Writer, name: str | None) -> None:
    deck = None
    with suppress(Problem):  # It may have been removed since.
        deck = DeckStore().load(name) if name else None
    if deck:
        writer.add_deck(deck)
