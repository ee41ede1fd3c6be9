"""A match: games in a row between the same players, counted in games won and in points."""

import unicodedata
from datetime import datetime, timedelta
from typing import NamedTuple

from referee import rules
from referee.rules import Table
from skipbo.names import one_a_chair
from skipbo.speech.narrator import Narrator
from skipbo.storage.notes import Notes

ONE_EVENING = timedelta(hours=12)  # later, players with no names may well be other people


class MatchScore(NamedTuple):
    """A match as it stands after a game."""

    notes: Notes
    table: Table

    def by_seat(self) -> tuple[int, ...]:
        won, before = rules.points(self.table), self.notes.points_before
        return tuple(before[chair] + won[i] for i, chair in enumerate(self.notes.pile_map.chairs))

    def by_chair(self) -> tuple[int, ...]:
        return tuple(
            n for _, n in sorted(zip(self.notes.pile_map.chairs, self.by_seat(), strict=True))
        )

    def wins_by_chair(self) -> tuple[int, ...]:
        winners = [self.notes.pile_map.chairs[seat - 1] for seat in self.table.winners]
        return tuple(n + (chair in winners) for chair, n in enumerate(self.notes.wins_before))

    @property
    def uncounted(self) -> tuple[int, ...]:
        """The seats whose stocks have to be counted before the points can be told."""
        return self.notes.pile_map.unsure if self.notes.counts_points else ()

    def outcome(self, narrator: Narrator) -> str:
        """The score in words, as this game was counted. A first game won needs none."""
        if self.uncounted:
            return narrator.ask_counts(self.uncounted)
        if self.notes.counts_points:
            return narrator.score(self.table, self.by_seat())
        wins = self.wins_by_chair()
        return narrator.games_won(self.table, [wins[c] for c in self.notes.pile_map.chairs])

    def was_played_by(self, names: tuple[str, ...], table: Table, now: datetime) -> bool:
        """Those who sit at that table now, in the same teams."""
        players = table.players
        if (self.table.players, bool(self.table.partners)) != (players, bool(table.partners)):
            return False
        old, new = one_a_chair(self.notes.names, players), one_a_chair(names, players)
        if are_the_same_people(old, new):
            points = following_names(self.by_chair(), old, new)
            teams = rules.opposite_partners(players) if table.partners else ()
            return all(points[a - 1] == points[b - 1] for a, b in teams)
        may_be_them = all(a == b or not (a and b) for a, b in zip(old, new, strict=True))
        return may_be_them and now - self.notes.written < ONE_EVENING


def following_names(
    points: tuple[int, ...], old: tuple[str, ...], new: tuple[str, ...]
) -> tuple[int, ...]:
    """Points go with a player who changes chairs, and stay with a chair that is renamed."""
    old, new = (_folded(one_a_chair(names, len(points))) for names in (old, new))
    return (
        tuple(points[old.index(name)] for name in new) if are_the_same_people(old, new) else points
    )


def _folded(names: tuple[str, ...]) -> tuple[str, ...]:
    """Lea is Léa."""
    spelt = (unicodedata.normalize("NFD", name.casefold()) for name in names)
    return tuple("".join(c for c in name if not unicodedata.combining(c)) for name in spelt)


def are_the_same_people(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    return (
        all(old) and set(_folded(old)) == set(_folded(new)) and len(set(_folded(old))) == len(old)
    )
