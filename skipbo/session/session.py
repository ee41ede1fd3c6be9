"""One run at a table: game after game, with whichever camera and settings are chosen."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

from calibration.placement import Advice
from models.spec import Array
from referee.api import Correction, Join, PileTop, Redo, SetCard, Snapshot, Undo
from referee.observation import Observation, Sighting
from referee.problem import Problem
from skipbo.recording.cues import Kind, outlines_value
from skipbo.recording.recorder import Recorder
from skipbo.session.adviser import Adviser
from skipbo.session.frame_rate import FrameRate
from skipbo.session.live_game import LiveGame
from skipbo.session.next_deal import NextDeal
from skipbo.session.notifier import Notifier
from skipbo.settings import Settings, following_the_players, with_choices
from skipbo.storage.decks import decks_to_use
from skipbo.storage.journal import SavedGame
from skipbo.storage.scoreboard import Scoreboard
from vision.capture.sources import MIN_INTERVAL_S, Frame, FrameSource, camera_number
from vision.pipeline import Pipeline
from vision.recognition.hints import Hints
from vision.recognition.templates import Deck

MAX_STEP_S = 5.0  # of the session's clock, from one frame to the next


class Session:
    def __init__(
        self,
        settings: Settings,
        notifier: Notifier,
        film: str | None,
        earlier: SavedGame | Join | None = None,
        scoreboard: Scoreboard | None = None,
        replayed_deck: list[Deck] | None = None,
    ) -> None:
        """A recording brings its own deck, or none, and is not saved as a game."""
        self.settings, self.notifier, self.film = settings, notifier, film
        self._scoreboard, self.is_paused = scoreboard or Scoreboard(), False
        self._unsaved: list[LiveGame] = []  # earlier games that wait for room on the disk
        self._replayed_deck, self._hints = replayed_deck, Hints()
        self._events, self._t = settings.events, 0.0
        self._next_deal: NextDeal | None = None
        self._source_and_shape: tuple[FrameSource, tuple[int, ...]] | None = None
        self._adviser: Adviser | None = None
        self.clock = self._ticked = 0.0  # It goes on when a camera's own time starts again.
        self._frame_rate, self.recorder = FrameRate(), Recorder(notifier, settings.record)
        self.pipeline = self._new_pipeline()
        self._has_lost_its_piles = False
        self.game = self._new_game(earlier)
        try:
            if settings.events:
                self.game.write_events_to(settings.events)
        except Problem:
            self.game.close()
            raise
        self.recorder.take_up(self.game, self.clock)

    @property
    def flips(self) -> tuple[bool, bool]:
        return self.pipeline.flips

    @property
    def is_done(self) -> bool:
        """With no page, only one game is refereed."""
        return self.game.result is not None

    def pass_over(self, frame: Frame, source: FrameSource) -> None:
        """A frame that is shown and not judged."""
        self._tick(frame.t)
        self._frame_rate.note(frame, source, is_moving=False)

    def _tick(self, t: float) -> None:
        step = t - self._ticked if t >= self._ticked else MIN_INTERVAL_S
        self.clock, self._ticked = self.clock + min(step, MAX_STEP_S), t

    def see(self, frame: Frame, source: FrameSource) -> Observation:
        self._tick(frame.t)
        has_restarted = frame.t < self._t
        self._t, image = frame
        if has_restarted:
            self.look_afresh()
        if image is not None:
            if self._source_and_shape and self._source_and_shape != (source, image.shape):
                self.look_afresh()
            self._source_and_shape = (source, image.shape)
        seen = (
            Observation(self._t, blind=True)
            if (pyramid := frame.pyramid()) is None
            else self.pipeline.observe(frame.t, pyramid)
        )
        if seen.is_new_view:
            self._forget_the_places()
        self._adviser = self._adviser or Adviser(self.notifier, self.pipeline, source)
        self._frame_rate.note(frame, source, bool(self.pipeline.scan and self.pipeline.sees_motion))
        self._adviser.review(frame, seen, self.slowness())
        if self._source_and_shape:
            self.game.observe(seen, self.is_paused)
        if seen.sightings:
            self.game.cues.add(Kind.OUTLINES, outlines_value(self.outlines(), self.flips))
        self.recorder.see(self.game, self.clock, image, self.pipeline.deck_name)
        if self.settings.read_to and not self.game.notes:
            self.notifier.read_the_deal(seen.t, self.game.names, self.game.referee.snapshot())
        self._await_the_next_deal(seen)
        return seen

    def slowness(self) -> Advice | None:
        return self._frame_rate.advice(camera_number(self.settings.camera or "0") is not None)

    def outlines(self) -> dict[int, Array]:
        """By place, in the picture. Empty once vision has restarted after a win."""
        return {} if self._has_lost_its_piles else self.pipeline.outlines()

    def _await_the_next_deal(self, seen: Observation) -> None:
        result, tops = self.game.result, self.game.referee.top_cards()
        if result is None:
            self._next_deal = None
            return
        outlines = self.pipeline.outlines()
        self._next_deal = self._next_deal or NextDeal(result.players, tops, outlines)
        if self._next_deal.is_dealt(seen.t, tops, outlines):
            self.begin()
            self.notifier.announce("new_deal")
        elif self._source_and_shape and self._next_deal.has_lost_track(seen):
            self.look_afresh()

    def begin(self, earlier: SavedGame | Join | None = None) -> None:
        """Starts another game from the cards in view. The old one keeps its journal."""
        old = self.game
        if old.notes:
            old.finish()
        self._replace_game(earlier)
        if sightings := tuple(Sighting(*top) for top in old.referee.top_cards().items()):
            self.game.observe(Observation(self._t, sightings))

    def _replace_game(self, earlier: SavedGame | Join | None, is_another: bool = True) -> None:
        old = self.game
        if score := old.match_score:
            self._scoreboard.add(score)
        self.game, self._has_lost_its_piles = self._new_game(earlier), False
        self._next_deal = None
        self.recorder.end_game()
        self.recorder.take_up(self.game, self.clock)
        old.close()
        self._unsaved += [] if old.is_saved else [old]
        try:
            if first := self.settings.events:
                self._events = _next_to(first) if old.notes and is_another else self._events
                self.game.write_events_to(self._events or first)
        except Problem as problem:
            self.notifier.warn("events_lost", problem=problem)
        self.notifier.hush()
        self.notifier.last_remark = None

    def look_afresh(self) -> None:
        """Restarts vision, for another camera, picture size or deck. The game is kept."""
        if self._adviser:
            self._adviser.withdraw()
        try:
            self.pipeline = self._new_pipeline()
        except Problem as problem:  # The chosen deck's file has gone, or been damaged.
            self.notifier.warn("deck_left_out", problem=problem)
            self.settings = replace(self.settings, deck=None)
            self.pipeline = self._new_pipeline()
        self._source_and_shape = self._adviser = None
        self._forget_the_places()

    def _forget_the_places(self) -> None:
        game = self.game
        if game.result is None and game.is_under_way:
            game.look_afresh()
            return
        game.forget_view()
        if game.result is None:
            self.begin()
        else:
            self._has_lost_its_piles = True
            if self._next_deal:
                self._next_deal.forget_looks()

    def change(self, settings: Settings) -> None:
        if settings.deck not in (None, self.settings.deck):
            decks_to_use(settings.deck)
        old, self.settings = self.settings, settings
        self.notifier.follow(settings)
        if self.game.result is None:  # Afterwards, it is the next game that is being set up.
            self.game.rename(settings.names)
        self.game.follow(settings)
        if settings.deck != old.deck:
            self.look_afresh()
        if settings.game != old.game and not self.game.notes:
            self.begin()

    def correct(self, correction: Correction) -> None:
        referee = self.game.referee
        before = _top_cards(referee.snapshot())
        self.game.correct(correction)
        has_gone_beyond = self.game.referee is not referee
        if has_gone_beyond or (self._has_lost_its_piles and self.game.result is None):
            # A new referee has to be shown every card, and not as an undone correction read it.
            self._has_lost_its_piles, self._hints = False, Hints()
            self.look_afresh()
        elif isinstance(correction, SetCard):
            self.pipeline.correct(*correction)
        elif isinstance(correction, Undo | Redo):
            for place, top in _top_cards(referee.snapshot()).items():
                was = before.get(place, top)
                if top.card and top.look and was.look == top.look and was.card != top.card:
                    self.pipeline.correct(place, top.card)

    def begin_a_match(self) -> None:
        if self.game.result:
            self.begin()
        self.game.begin_a_match()

    def save(self) -> None:
        """A win is a game's last line, so no later one would bring a full disk up to date."""
        self.game.save()
        for game in self._unsaved:
            game.close()
        self._unsaved = [game for game in self._unsaved if not game.is_saved]

    def close(self) -> None:
        self.save()
        self.recorder.end_game()
        self.game.close()

    def wind_up(self) -> None:
        game = self.game
        game.finish()
        if not game.result:
            self.notifier.note("no_winner" if game.notes else "nothing_seen")

    def _new_pipeline(self) -> Pipeline:
        if self._replayed_deck is not None:
            return Pipeline(self._replayed_deck, bool(self._replayed_deck), self._hints)
        decks, damaged = decks_to_use(self.settings.deck)
        for problem in damaged:
            self.notifier.complain(problem)
        return Pipeline(decks, self.settings.deck is not None, self._hints)

    def _new_game(self, earlier: SavedGame | Join | None) -> LiveGame:
        settings, is_kept = self.settings, self._replayed_deck is None
        if isinstance(earlier, SavedGame) and (any(earlier.notes.names) or not settings.names):
            names, own = earlier.notes.names, vars(settings) | vars(settings.game)
            moved = following_the_players(own, settings.names, names, are_renamed=False)
            settings = with_choices(settings, moved | {"names": names})
        if settings.points is None:
            last = earlier.notes if isinstance(earlier, SavedGame) else self._scoreboard.last_game
            settings = replace(settings, points=last and last.counts_points)
        game = LiveGame(
            settings,
            self.notifier,
            self.film,
            self._scoreboard,
            lambda: self.clock,
            earlier,
            is_kept,
        )
        self.settings = settings
        self.notifier.follow(settings)
        return game


def _top_cards(snapshot: Snapshot | None) -> dict[int, PileTop]:
    piles = snapshot.piles if snapshot else {}
    return {place: pile for place, pile in piles.items() if pile.card is not None}


def _next_to(path: Path) -> Path:
    """A record holds one game, so each further game has a numbered file."""
    paths = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(path for path in paths if not os.path.lexists(path))
