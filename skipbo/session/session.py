"""One run at a table: game after game, with whichever camera and settings are chosen."""

from dataclasses import replace
from itertools import zip_longest

from msgspec import convert

from calibration.placement import Advice
from models.spec import Array
from referee import entries
from referee.api import BACK, Options, PileTop, Snapshot
from referee.entries import Action, Join, Redo
from referee.events import News
from referee.observation import Observation
from referee.problem import Problem
from skipbo.migrations.journal import left_with
from skipbo.migrations.recording import was_being_recorded
from skipbo.recording.recorder import Recorder
from skipbo.session.eyes import Eyes
from skipbo.session.game import Game
from skipbo.session.last_game import LastGame
from skipbo.session.next_deal import NextDeal
from skipbo.session.notifier import Notifier
from skipbo.settings import Settings, following_the_players, with_choices
from skipbo.storage import saved_games
from skipbo.storage.decks import decks_to_use
from skipbo.storage.events_file import EventsFile
from skipbo.storage.game_log import Begin, Entry, Manner, Outlines, read_log
from skipbo.storage.habits import habits_of
from skipbo.storage.home_lock import HomeLock
from skipbo.storage.journal import Journal
from skipbo.storage.scoreboard import Scoreboard
from skipbo.storage.summary import DEMO, Summary
from vision.capture.sources import MIN_INTERVAL_S, Frame, FrameSource, camera_number
from vision.pipeline import Pipeline
from vision.recognition.hints import Hints

MAX_STEP_S = 5.0  # of a game's clock, from one frame to the next
RESTART_S = 6.0  # likewise, for the time that a game was left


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
        self._next_deal: NextDeal | None = None
        self.is_dealing_again = False  # The won table has been cleared, so hands may be held.
        self._unsaved: list[Game] = []  # earlier games that wait for room on the disk
        saved, problems = saved_games.newest_first() if self.is_kept else [], list[Problem]()
        self._scoreboard = Scoreboard([game.summary for game in saved], film is None, problems)
        # A film's players are strangers to the family's, and to those of any other run.
        self._played = [game.summary for game in saved if not (film or game.summary.film)]
        self.last_game = self._played_last(saved) if earlier is None else None
        self.game = self._new_game(earlier)
        self._events = EventsFile(settings.events) if settings.events else None
        self._open_game()
        for problem in problems:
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
        is_awaiting_a_deal = self._next_deal and not self.game.result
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
        if self.is_kept:
            self._follow_the_score()
        try:
            if self._events:
                self._events.catch_up(game.lines, game.turns)
        except Problem as problem:
            self._events = None
            self.notifier.warn("events_lost", problem=problem)

    def _follow_the_score(self) -> None:
        game, snapshot = self.game, self.game.referee.snapshot()
        table = snapshot.table if snapshot else game.summary and game.summary.table
        if table:
            standing = self._scoreboard.before(game.names_so_far(), table, game.left_with)
            if standing != game.standing:
                game.add(standing)

    def _await_the_next_deal(self, seen: Observation) -> None:
        """After a win; or at the start, if the last game's cards are still on the table."""
        tops, table, last = self.eyes.cards.tops, self.game.result, self.last_game
        may_be_left = last and last.journal.summary.is_won and not self.game.is_under_way
        if last and may_be_left and (self._next_deal or last.is_on_the_table(tops, seen.t)):
            table = last.journal.summary.table
        if table is None:
            self._next_deal = None
            if self._was_no_game(seen):
                self.begin()
            return
        outlines = self.pipeline.outlines()
        self._next_deal = self._next_deal or NextDeal(table.players, tops, outlines)
        if seen.is_new_view:
            self._next_deal.forget_looks()
        if self.game.result:
            self.is_dealing_again = self._next_deal.is_cleared(tops, outlines)
        if self._next_deal.is_dealt(seen.t, tops, outlines):
            self.begin()
            self.is_dealing_again = True
            self.notifier.announce("new_deal")
        elif self.eyes.has_a_view and self._next_deal.has_lost_track(seen):
            self.look_afresh()

    def _was_no_game(self, seen: Observation) -> bool:
        """What seemed a game under way has been gathered up, so it was only left lying there."""
        is_cleared = any(sighting.top is None for sighting in seen.sightings) and all(
            top.face == BACK or top.at_edge for top in self.eyes.cards.tops.values()
        )
        return is_cleared and any(x.get("news") == News.FOUND_UNDER_WAY for x in self.game.lines)

    def _played_last(self, saved: list[Journal]) -> LastGame | None:
        """At this table; or in a film, which this one may go on from."""
        alike = (g for g in saved if (g.summary.film is None) == (self.film is None))
        last = next((game for game in alike if game.summary.film != DEMO), None)
        return LastGame(last) if last else None

    def set_paused(self, is_paused: bool) -> None:
        """Before a game, the camera may have been aimed and the cards dealt meanwhile."""
        if self.is_paused and not (is_paused or self.film or self.game.is_under_way):
            self._next_deal = None
            self.last_game = self.last_game and LastGame(self.last_game.journal)
            self.look_afresh()
        self.is_paused = is_paused

    def begin(self, earlier: Journal | Join | None = None) -> None:
        """Starts another game from the cards in view. The old one keeps its journal."""
        old = self.game
        if isinstance(earlier, Journal) and earlier.path == old.path:
            raise Problem("game_in_use")
        if old.summary:
            self.add(entries.End())
            self._played.insert(0, old.summary)
        if old.summary and old.result:
            self._scoreboard.add(old.summary)
        self._replace_game(self._new_game(earlier))
        self._open_game()
        if sightings := self.eyes.cards.sightings():
            self.add(Observation(self._t, sightings))

    def _new_game(self, earlier: Journal | Join | None) -> Game:
        settings, board = self.settings, self._scoreboard
        saved = earlier.summary if isinstance(earlier, Journal) else None
        if saved and (any(saved.names) or not settings.names):
            own = vars(settings) | vars(settings.game)
            moved = following_the_players(own, settings.names, saved.names, are_renamed=False)
            settings = with_choices(settings, moved | {"names": saved.names})
        if settings.points is None and (last := saved or board.last_game):
            settings = replace(settings, points=last.counts_points)
        if isinstance(earlier, Journal):
            game, path = self._taken_up(earlier, settings), earlier.path
        else:
            options = self._options(settings, self._played)
            begin = Begin(options, settings.language.code, settings.names, earlier)
            game, path = Game(begin, self.notifier, self.film), saved_games.new_path()
        game.order = board.next_order()
        game.files = saved_games.GameFiles(path, self.lock) if self.is_kept else None
        self.goes_on_from = game.t if saved and self.film and saved.film == self.film else 0.0
        self.settings = settings
        self.notifier.follow(settings)
        return game

    def _options(self, settings: Settings, played: list[Summary]) -> Options:
        return replace(settings.game, habits=habits_of(settings.names, settings.beginners, played))

    def _taken_up(self, journal: Journal, settings: Settings) -> Game:
        """From its log; or from its record, if the log is gone or another release wrote it."""
        saved, lines = journal.summary, journal.lines()
        log = read_log(saved_games.log_path(journal.path))
        game = Game.refolded(log, lines, self.notifier, self.film)
        # Undoing a New match would take away the points of the games that were finished since.
        if game is None or (game.new_matches() and self._scoreboard.has_changed_since(saved)):
            options, language = self._options(settings, [saved]), settings.language.code
            begin = Begin(options, language, settings.names, None, tuple(lines), saved.pile_map)
            game = Game(begin, self.notifier, self.film, saved.clock)
        game.take_up(saved, RESTART_S)
        game.left_with = left_with(saved, self._scoreboard.match)
        game.is_recorded = saved.is_recorded or was_being_recorded(saved, journal.path.stem)
        return game

    def _open_game(self) -> None:
        if self.game.summary:
            self.recorder.is_on |= self.game.is_recorded
            self.add(entries.NewView())
        self._follow_the_settings()

    def _replace_game(self, game: Game) -> None:
        old, self.game = self.game, game
        self._next_deal = self.last_game = None
        self.is_dealing_again = False
        self.recorder.end_game(old)
        self._unsaved += [] if old.close() else [old]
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
        if self._next_deal:
            self._next_deal.forget_looks()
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
        is_otherwise = self._options(settings, self._played) != self._options(old, self._played)
        if is_otherwise and not (self.game.is_under_way or self.is_replaying):
            waiting = self._next_deal, self.last_game
            self.begin()
            self._next_deal, self.last_game = waiting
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
        self.act(entries.NewMatch(self._scoreboard.new_match_time(), self._scoreboard.match))

    def act(self, action: Action | Redo) -> None:
        """Raises a Problem, and changes nothing, if it does not fit the table."""
        game = self.game
        cards, matches = _top_cards(game.referee.snapshot()), game.new_matches()
        self.add(action)
        if (now := game.new_matches()) != matches:
            is_begun = len(now) > len(matches)
            try:
                self._scoreboard.set_match(now[-1].began if is_begun else matches[-1].follows)
            except Problem as problem:
                self.notifier.warn("choices_lost", problem=problem)
            self._follow_the_score()
        if isinstance(action, entries.SetCard):
            self.pipeline.correct(action.place, action.card)
        elif isinstance(action, entries.Undo | Redo):
            for place, top in _top_cards(game.referee.snapshot()).items():
                was = cards.get(place, top)
                if top.card and top.look and was.look == top.look and was.card != top.card:
                    self.pipeline.correct(place, top.card)

    def save(self) -> None:
        """Tries again, if the disk would not take a game."""
        if "journal_lost" in self.notifier.warnings or self._unsaved:
            self.game.save()
            self._unsaved = [game for game in self._unsaved if not game.close()]

    def wind_up(self) -> None:
        self.add(entries.End())
        if not self.game.result:
            self.notifier.note("no_winner" if self.game.summary else "nothing_seen")

    def close(self) -> None:
        self.save()
        self.recorder.end_game(self.game)
        self.game.close()
        if self._events:
            self._events.close()


def _top_cards(snapshot: Snapshot | None) -> dict[int, PileTop]:
    piles = snapshot.piles if snapshot else {}
    return {place: pile for place, pile in piles.items() if pile.card is not None}
