"""What a journal keeps beside the moves: who played, the match so far, and where the piles lay."""

from datetime import datetime
from typing import Any, NamedTuple

from referee.api import PileMap, parse_pile_map, pile_map_value
from referee.problem import Problem
from referee.record.codec import whole
from skipbo.names import checked_names

JOURNAL_VERSION = 2
NOTES_FIELD, UNDO_FIELD = "kept", "undo"
DEMO = "demo"
LARGEST = 10**6
YEARS = range(1971, 9000)  # outside them, a system may not know the local time


class Notes(NamedTuple):
    started: datetime
    film: str | None  # tells one film from another, and is None at a real table
    names: tuple[str, ...]  # by chair
    points_before: tuple[int, ...]  # likewise
    game_number: int  # in its match
    pile_map: PileMap
    written: datetime  # which puts games in the order that they were finished in
    wins_before: tuple[int, ...]  # by chair
    counts_points: bool  # to 500. Otherwise the players are told only of games won


def now() -> datetime:
    return datetime.now().astimezone()


def parse_time(value: Any) -> datetime:
    if (time := datetime.fromisoformat(value)).year not in YEARS:
        raise ValueError(value)
    return time.astimezone()


def notes_value(notes: Notes) -> dict[str, Any]:
    return {
        "version": JOURNAL_VERSION,
        "started": notes.started.isoformat(timespec="seconds"),
        "written": notes.written.isoformat(),
        "film": notes.film,
        "names": list(notes.names),
        "points_before": list(notes.points_before),
        "wins_before": list(notes.wins_before),
        "counts_points": notes.counts_points,
        "game": notes.game_number,
    } | pile_map_value(notes.pile_map)


def parse_notes(value: Any, players: int, line: int) -> Notes:
    try:
        version = whole(1, LARGEST)(value["version"])
        if version > JOURNAL_VERSION:
            raise Problem("newer_record", line=line)
        points = tuple(map(whole(0, LARGEST), value["points_before"]))
        started, film = parse_time(value["started"]), value["film"]
        written = started if version == 1 else parse_time(value["written"])
        # Version 1 always played to 500, and did not count the games won.
        wins = tuple(map(whole(0, LARGEST), value.get("wins_before", [0] * players)))
        counts_points = bool((False, True).index(value.get("counts_points", True)))
        if not (len(points) == len(wins) == players and isinstance(film, str | None)):
            raise ValueError(value)
        names, number = checked_names(value["names"]), whole(1, LARGEST)(value["game"])
        pile_map = parse_pile_map(value, players)
        return Notes(started, film, names, points, number, pile_map, written, wins, counts_points)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise Problem("damaged_notes", line=line, field=NOTES_FIELD) from None
