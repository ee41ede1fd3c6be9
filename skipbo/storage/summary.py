"""What is kept of a game beside its moves: who played, the score, and where the piles lay."""

import unicodedata
from datetime import datetime, timedelta
from typing import Annotated, Literal

from msgspec import Meta, Struct

from referee import rules
from referee.api import Habits, PileMap
from referee.entries import Tagged
from referee.rules import Table
from referee.schema import Positive
from skipbo.names import checked_names, one_a_chair
from skipbo.speech.narrator import Narrator

DEMO = "demo"
ONE_EVENING = timedelta(hours=12)  # later, players with no names may well be other people
MOST = 10**6  # of anything that a family counts

Time = Annotated[datetime, Meta(tz=True)]
Count = Annotated[int, Meta(ge=0, le=MOST)]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]


def now() -> datetime:
    return datetime.now().astimezone()


class Standing(Tagged, frozen=True):
    """A match before one of its games."""

    points: tuple[Count, ...]  # by chair
    wins: tuple[Count, ...]  # likewise
    game: Positive  # its number in the match
    match: Time | None = None  # when New match was last pressed

    @classmethod
    def at_first(cls, players: int, match: datetime | None = None) -> "Standing":
        return cls((0,) * players, (0,) * players, 1, match)


class Summary(Struct, frozen=True, kw_only=True):
    version: Literal[3] = 3
    order: int = 0  # counts up each time that a game is begun or taken up, whatever the clock says
    started: Time
    written: Time
    film: str | None  # tells one film from another, and is None at a real table
    names: tuple[str, ...]  # by chair
    counts_points: bool  # to 500. Otherwise the players are told only of games won
    before: Standing
    stock_left: tuple[Count, ...]  # by seat
    partners: bool
    is_won: bool
    length_s: Seconds  # of play
    clock: Seconds = 0.0  # the log's, at the last line
    is_recorded: bool = False
    pile_map: PileMap
    habits: tuple[Habits, ...] = ()  # by chair, with what earlier games had shown

    def __post_init__(self) -> None:
        by_player = (self.before.points, self.before.wins, self.stock_left, self.chairs)
        if len(set(map(len, by_player))) > 1 or len(self.chairs) < rules.MIN_PLAYERS:
            raise ValueError(by_player)
        if checked_names(self.names) != self.names or self.is_won > bool(self.table.winners):
            raise ValueError(self.names)
        if not all(0 <= count <= MOST for habits in self.habits for count in habits):
            raise ValueError(self.habits)

    @property
    def chairs(self) -> tuple[int, ...]:
        return self.pile_map.chairs

    @property
    def table(self) -> Table:
        """As far as the score goes."""
        players = len(self.stock_left)
        teams = rules.opposite_partners(players) if self.partners else ()
        return rules.deal([rules.UNKNOWN] * players, self.stock_left, partners=teams)

    @property
    def uncounted(self) -> tuple[int, ...]:
        """The seats whose stocks have to be counted before the points can be told."""
        return self.pile_map.unsure if self.counts_points else ()

    def points(self) -> tuple[int, ...]:
        """Of this game alone, by chair."""
        by_chair = sorted(zip(self.chairs, rules.points(self.table), strict=True))
        return tuple(points * self.is_won for _, points in by_chair)

    def after(self) -> Standing:
        """With this game's result, and still its number."""
        before, won = self.before, self.points()
        points = tuple(old + new for old, new in zip(before.points, won, strict=True))
        wins = tuple(old + bool(new) for old, new in zip(before.wins, won, strict=True))
        return Standing(points, wins, before.game, before.match)

    def by_seat(self, by_chair: tuple[int, ...]) -> list[int]:
        return [by_chair[chair] for chair in self.chairs]

    def outcome(self, narrator: Narrator) -> str:
        """The score in words, as this game was counted. A first game won needs none."""
        if self.uncounted:
            return narrator.say("ask_counts", names=", ".join(map(narrator.name, self.uncounted)))
        if self.counts_points:
            return narrator.score(self.table, self.by_seat(self.after().points))
        return narrator.games_won(self.table, self.by_seat(self.after().wins))

    def next_standing(self, names: tuple[str, ...]) -> Standing:
        """Before the next game of these players, wherever they now sit."""
        after, players = self.after(), len(self.chairs)
        points = self._following(after.points, names)
        if max(points) >= rules.MATCH_POINTS:
            if self.counts_points:
                return Standing.at_first(players)
            points = (0,) * players  # Nobody was told of the points, so only they start again.
        return Standing(points, self._following(after.wins, names), after.game + 1)

    def was_played_by(self, names: tuple[str, ...], table: Table, when: datetime) -> bool:
        """Those who sit at that table then, in the same teams."""
        players = table.players
        if (len(self.chairs), self.partners) != (players, bool(table.partners)):
            return False
        old, new = _folded(self.names, players), _folded(names, players)
        if _are_the_same_people(old, new):
            points = self._following(self.after().points, names)
            return all(points[a - 1] == points[b - 1] for a, b in table.partners)
        may_be_them = all(a == b or not (a and b) for a, b in zip(old, new, strict=True))
        return may_be_them and when - self.written < ONE_EVENING

    def _following(self, by_chair: tuple[int, ...], names: tuple[str, ...]) -> tuple[int, ...]:
        """A score goes with a player who changes chairs, and stays with a chair that is renamed."""
        old, new = _folded(self.names, len(by_chair)), _folded(names, len(by_chair))
        if not _are_the_same_people(old, new):
            return by_chair
        return tuple(by_chair[old.index(name)] for name in new)


def folded_name(name: str) -> str:
    """Lea is Léa."""
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _folded(names: tuple[str, ...], players: int) -> list[str]:
    return [folded_name(name) for name in one_a_chair(names, players)]


def _are_the_same_people(old: list[str], new: list[str]) -> bool:
    return all(old) and set(old) == set(new) and len(set(old)) == len(old)
