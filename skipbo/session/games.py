"""The games of one table. Each starts from the score and the habits that the earlier ones left."""

from dataclasses import replace

from referee.api import Options
from referee.entries import Join, NewMatch
from referee.problem import Problem
from skipbo.migrations.journal import left_with
from skipbo.migrations.recording import was_being_recorded
from skipbo.session.game import Game
from skipbo.session.notifier import Notifier
from skipbo.settings import Settings, following_the_players, with_choices
from skipbo.storage import saved_games
from skipbo.storage.game_log import RESTART_S, Begin, read_log
from skipbo.storage.habits import habits_of
from skipbo.storage.home_lock import HomeLock
from skipbo.storage.journal import Journal
from skipbo.storage.scoreboard import Scoreboard
from skipbo.storage.summary import DEMO, Summary


class Games:
    def __init__(self, notifier: Notifier, film: str | None, are_kept: bool) -> None:
        self._notifier, self._film, self._are_kept = notifier, film, are_kept
        saved = saved_games.newest_first() if are_kept else []
        self.problems: list[Problem] = []
        self._scoreboard = Scoreboard([game.summary for game in saved], film is None, self.problems)
        # A film's players are strangers to the family's, and to those of any other run.
        self._played = [game.summary for game in saved if not (film or game.summary.film)]
        # At this table; or in a film, which this one may go on from.
        alike = (game for game in saved if (game.summary.film is None) == (film is None))
        self.played_last = next((game for game in alike if game.summary.film != DEMO), None)
        self._unsaved: list[Game] = []  # They wait for room on the disk.

    def settings_for(self, settings: Settings, earlier: Journal | Join | None) -> Settings:
        """A game that is taken up brings its names. Points are counted as they were last time."""
        saved = earlier.summary if isinstance(earlier, Journal) else None
        if saved and (any(saved.names) or not settings.names):
            moved = following_the_players(settings.by_name(), settings.names, saved.names, False)
            settings = with_choices(settings, moved | {"names": saved.names})
        if settings.points is None and (last := saved or self._scoreboard.last_game):
            settings = replace(settings, points=last.counts_points)
        return settings

    def options(self, settings: Settings) -> Options:
        return _options(settings, self._played)

    def new(
        self, settings: Settings, earlier: Journal | Join | None, lock: HomeLock | None
    ) -> Game:
        if isinstance(earlier, Journal):
            game, path = self._taken_up(earlier, settings), earlier.path
        else:
            begin = Begin(self.options(settings), settings.language.code, settings.names, earlier)
            game, path = Game(begin, self._notifier, self._film), saved_games.new_path()
        game.order = self._scoreboard.next_order()
        game.files = saved_games.GameFiles(path, lock) if self._are_kept else None
        return game

    def _taken_up(self, journal: Journal, settings: Settings) -> Game:
        """From its log; or from its record, if the log is gone or another release wrote it."""
        saved, lines = journal.summary, journal.lines()
        log = read_log(saved_games.log_path(journal.path))
        game = Game.refolded(log, lines, self._notifier, self._film)
        # Undoing a New match would take away the points of the games that were finished since.
        if game is None or (game.new_matches() and self._scoreboard.has_changed_since(saved)):
            options, language = _options(settings, [saved]), settings.language.code
            begin = Begin(options, language, settings.names, None, tuple(lines), saved.pile_map)
            game = Game(begin, self._notifier, self._film, saved.clock)
        game.take_up(saved, RESTART_S)
        game.left_with = left_with(saved, self._scoreboard.match)
        game.is_recorded = saved.is_recorded or was_being_recorded(saved, journal.path.stem)
        return game

    def follow_the_score(self, game: Game) -> None:
        """Who plays may yet be put right, and so may the match that this game belongs to."""
        if self._are_kept and (seated := game.referee.snapshot() or game.summary):
            standing = self._scoreboard.before(game.names_so_far(), seated.table, game.left_with)
            if standing != game.standing:
                game.add(standing)

    def new_match(self) -> NewMatch:
        return NewMatch(self._scoreboard.new_match_time(), self._scoreboard.match)

    def follow_the_match(self, game: Game, before: list[NewMatch]) -> None:
        """After an action, which may have begun a match or undone that."""
        if (now := game.new_matches()) == before:
            return
        is_begun = len(now) > len(before)
        try:
            self._scoreboard.set_match(now[-1].began if is_begun else before[-1].follows)
        except Problem as problem:
            self._notifier.warn("choices_lost", problem=problem)
        self.follow_the_score(game)

    def count(self, left: Summary) -> None:
        self._played.insert(0, left)
        if left.is_won:
            self._scoreboard.add(left)

    def put_away(self, game: Game) -> None:
        self._unsaved += [] if game.close() else [game]

    def save(self, present: Game) -> None:
        """Tries again, if the disk would not take a game."""
        if "journal_lost" in self._notifier.warnings or self._unsaved:
            present.save()
            self._unsaved = [game for game in self._unsaved if not game.close()]


def _options(settings: Settings, played: list[Summary]) -> Options:
    return replace(settings.game, habits=habits_of(settings.names, settings.beginners, played))
