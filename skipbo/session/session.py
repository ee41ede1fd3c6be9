"""One run at a table: game after game, with whichever camera and settings are chosen."""

from dataclasses import replace
from itertools import zip_longest

from msgspec import convert

from calibration.placement import Advice
from models.spec import Array
from referee import entries
from referee.api import BACK, PileTop, Snapshot
from referee.entries import Action, Join, Redo
from referee.events import News
from referee.observation import Observation
from referee.problem import Problem
from skipbo.recording.recorder import Recorder
from skipbo.session.between_games import BetweenGames
from skipbo.session.eyes import Eyes
from skipbo.session.game import Game
from skipbo.session.games import Games
from skipbo.session.last_game import LastGame
from skipbo.session.notifier import Notifier
from skipbo.settings import Settings
from skipbo.storage.decks import decks_to_use
from skipbo.storage.events_file import EventsFile
from skipbo.storage.game_log import Entry, Manner, Outlines
from skipbo.storage.home_lock import HomeLock
from skipbo.storage.journal import Journal
from vision.capture.sources import MIN_INTERVAL_S, Frame, FrameSource, camera_number
from vision.pipeline import Pipeline
from vision.recognition.hints import Hints

MAX_STEP_S = 5.0  # of a game's clock, from one frame to the next


class Session:
    is_kept = True

    def __init__(
        self,
        settings: Settings,
        notifier: Notifier,
        film: str | None,
        earlier: Journal | Join | None = None,
        lock: HomeLock | None = None,
    ) -> None:
        self.settings, self.notifier, self.film, self.lock = settings, notifier, film, lock
        self.is_paused = self.is_replaying = False
        self.recorder, self._hints = Recorder(notifier, settings.record), Hints()
        self.eyes = Eyes(notifier, self._new_pipeline)
        self._t, self._missed_frames = 0.0, False
        self._games = games = Games(notifier, film, self.is_kept)
        last = games.played_last if earlier is None else None
        self.between_games = BetweenGames(last and LastGame(last))
        self.game = self._new_game(earlier)
        self._events = EventsFile(settings.events) if settings.events else None
        self._open_game()
        for problem in games.problems:
            notifier.complain(problem)

    @property
    def pipeline(self) -> Pipeline:
        return self.eyes.pipeline

    @property
    def flips(self) -> tuple[bool, bool]:
        return self.game.outlines.flips if self.is_replaying else self.pipeline.flips

    def outlines(self) -> dict[int, Array]:
        """By place, in the picture."""
        return self.game.outlines.shares() if self.is_replaying else self.pipeline.outlines()

    def slowness(self) -> Advice | None:
        return self.eyes.frame_rate.advice(camera_number(self.settings.camera or "0") is not None)

    def see(self, frame: Frame, source: FrameSource) -> Observation:
        """During a pause vision keeps up with a game's piles. Before a game there are none."""
        step_s, self._t = frame.t - self._t, frame.t
        if not self.eyes.is_idle:
            self.game.clock += min(step_s, MAX_STEP_S) if step_s >= 0 else MIN_INTERVAL_S
        if self.is_paused and not self.game.is_under_way:
            self.eyes.frame_rate.note(frame, source, is_moving=False)
            return Observation(frame.t)
        if self.eyes.is_another_view(frame, source):
            self.look_afresh()
        seen = self.eyes.look(frame, source, self.slowness())
        is_awaiting_a_deal = self.between_games.next_deal and not self.game.result
        # A table may be left for days, and neither the log nor a recording grows meanwhile.
        if self.eyes.has_a_view and not (self.eyes.is_idle or is_awaiting_a_deal):
            self._judge(seen, frame.image)
        self._await_the_next_deal(seen)
        return seen

    def _judge(self, seen: Observation, image: Array | None) -> None:
        game = self.game
        if self.is_paused != game.is_paused:
            self.add(entries.Pause() if self.is_paused else entries.Resume())
        if self._missed_frames and image is not None:
            self.add(entries.Gap())
        self._missed_frames = image is None
        self.add(seen)
        if seen.sightings:
            game.add(Outlines.of(self.outlines(), self.flips))
        is_moving = self.pipeline.sees_motion or bool(seen.sightings)
        self.recorder.see(game, image, is_moving, self.pipeline.deck_name)
        if (self.settings.read_to or self.settings.beginners) and not game.summary:
            self.notifier.read_the_deal(seen.t, game.names, game.referee.snapshot())

    def add(self, entry: Entry) -> None:
        """Into the game's log. The score and the events file follow."""
        game = self.game
        game.add(entry)
        self._games.follow_the_score(game)
        try:
            if self._events:
                self._events.catch_up(game.lines, game.turns)
        except Problem as problem:
            self._events = None
            self.notifier.warn("events_lost", problem=problem)

    def _await_the_next_deal(self, seen: Observation) -> None:
        if self.between_games.is_dealt(seen, self.game, self.eyes):
            self.begin()
            self.between_games.is_dealing_again = True
            self.notifier.announce("new_deal")
        elif next_deal := self.between_games.next_deal:
            if self.eyes.has_a_view and next_deal.has_lost_track(seen):
                self.look_afresh()
        elif self._was_no_game(seen):
            self.begin()

    def _was_no_game(self, seen: Observation) -> bool:
        """What seemed a game under way has been gathered up, so it was only left lying there."""
        is_cleared = any(sighting.top is None for sighting in seen.sightings) and all(
            top.face == BACK or top.at_edge for top in self.eyes.cards.tops.values()
        )
        return is_cleared and any(x.get("news") == News.FOUND_UNDER_WAY for x in self.game.lines)

    def set_paused(self, is_paused: bool) -> None:
        """Before a game, the camera may have been aimed and the cards dealt meanwhile."""
        if self.is_paused and not (is_paused or self.film or self.game.is_under_way):
            self.between_games.look_again()
            self.look_afresh()
        self.is_paused = is_paused

    def begin(self, earlier: Journal | Join | None = None) -> None:
        """Starts another game from the cards in view. The old one keeps its journal."""
        old = self.game
        if isinstance(earlier, Journal) and earlier.path == old.path:
            raise Problem("game_in_use")
        if old.summary:
            self.add(entries.End())
            self._games.count(old.summary)
        self._replace_game(self._new_game(earlier))
        self._open_game()
        if sightings := self.eyes.cards.sightings():
            self.add(Observation(self._t, sightings))

    def _new_game(self, earlier: Journal | Join | None) -> Game:
        settings = self._games.settings_for(self.settings, earlier)
        game = self._games.new(settings, earlier, self.lock)
        is_this_film = isinstance(earlier, Journal) and earlier.summary.film == self.film
        self.goes_on_from = game.t if self.film and is_this_film else 0.0
        self.settings = settings
        self.notifier.follow(settings)
        return game

    def _open_game(self) -> None:
        if self.game.summary:
            self.recorder.is_on |= self.game.is_recorded
            self.add(entries.NewView())
        self._follow_the_settings()

    def _replace_game(self, game: Game) -> None:
        old, self.game = self.game, game
        self.between_games = BetweenGames()
        self.recorder.end_game(old)
        self._games.put_away(old)
        self.notifier.hush()
        self.notifier.last_remark = None

    def look_afresh(self) -> None:
        """Restarts vision, for another camera, picture size or deck. The game is kept."""
        try:
            self.eyes.restart()
        except Problem as problem:  # The chosen deck's file has gone, or been damaged.
            self.notifier.warn("deck_left_out", problem=problem)
            self.settings = replace(self.settings, deck=None)
            self.eyes.restart()
        if next_deal := self.between_games.next_deal:
            next_deal.forget_looks()
        self.add(entries.NewView())

    def _new_pipeline(self) -> Pipeline:
        decks, damaged = decks_to_use(self.settings.deck)
        for problem in damaged:
            self.notifier.complain(problem)
        return Pipeline(decks, self.settings.deck is not None, self._hints)

    def change(self, settings: Settings) -> None:
        if settings.deck not in (None, self.settings.deck):
            decks_to_use(settings.deck)
        old, self.settings = self.settings, settings
        self.notifier.follow(settings)
        is_otherwise = self._games.options(settings) != self._games.options(old)
        if is_otherwise and not (self.game.is_under_way or self.is_replaying):
            waiting = self.between_games
            self.begin()
            self.between_games = waiting
        self._follow_the_settings()
        if settings.deck != old.deck:
            self.look_afresh()

    def _follow_the_settings(self) -> None:
        settings, game = self.settings, self.game
        manner = convert(settings, Manner, from_attributes=True)
        if manner != game.manner:
            self.add(manner)
        if game.result is None:  # Afterwards, it is the next game that is being set up.
            self.rename()

    def rename(self) -> None:
        by_chair = zip_longest(self.settings.names, self.game.names, fillvalue="")
        if any(wanted != had for wanted, had in by_chair):
            self.add(entries.Rename(self.settings.names))

    def begin_a_match(self) -> None:
        if self.game.result:
            self.begin()
        self.act(self._games.new_match())

    def act(self, action: Action | Redo) -> None:
        """Raises a Problem, and changes nothing, if it does not fit the table."""
        game = self.game
        cards, matches = _top_cards(game.referee.snapshot()), game.new_matches()
        self.add(action)
        self._games.follow_the_match(game, matches)
        if isinstance(action, entries.SetCard):
            self.pipeline.correct(action.place, action.card)
        elif isinstance(action, entries.Undo | Redo):
            for place, top in _top_cards(game.referee.snapshot()).items():
                was = cards.get(place, top)
                if top.card and top.look and was.look == top.look and was.card != top.card:
                    self.pipeline.correct(place, top.card)

    def save(self) -> None:
        self._games.save(self.game)

    def wind_up(self) -> None:
        self.add(entries.End())
        if not self.game.result:
            self.notifier.terminal.note("no_winner" if self.game.summary else "nothing_seen")

    def close(self) -> None:
        self.save()
        self.recorder.end_game(self.game)
        self.game.close()
        if self._events:
            self._events.close()


def _top_cards(snapshot: Snapshot | None) -> dict[int, PileTop]:
    piles = snapshot.piles if snapshot else {}
    return {place: pile for place, pile in piles.items() if pile.card is not None}
