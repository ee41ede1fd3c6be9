"""The games kept on this computer."""

import re
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from referee.problem import Problem
from skipbo.storage.home import home
from skipbo.storage.journal import SavedGame, read_journal
from skipbo.storage.notes import DEMO

GAME_ID = re.compile(r"[\w -]{1,80}", re.ASCII)
LOOKED_BACK = 100  # games; older ones stay in their folder


def new_path() -> Path:
    """Names sort by age, and two copies of the program never choose the same."""
    return home() / "games" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.jsonl"


def game_named(game_id: str) -> SavedGame:
    path = home() / "games" / f"{game_id}.jsonl"
    if not GAME_ID.fullmatch(game_id) or not path.is_file():
        raise Problem("no_such_game")
    return read_journal(path)


def newest_first(damaged: list[Problem] | None = None) -> Iterator[SavedGame]:
    """One damaged file does not hide the others."""
    try:
        paths = sorted((home() / "games").glob("*.jsonl"), reverse=True)
    except OSError:
        return
    for path in paths[:LOOKED_BACK]:
        try:
            yield read_journal(path)
        except Problem as problem:
            if damaged is not None:
                damaged.append(Problem("damaged_game", path=path, problem=problem))


def to_resume(film: str | None) -> SavedGame:
    """The newest unfinished game of this table or film. A film may also go on from another."""
    damaged, fallback = list[Problem](), None
    for game in newest_first(damaged):
        if game.is_finished:
            continue
        if game.notes.film == film and not damaged:
            return game
        if film not in (None, DEMO) and game.notes.film != DEMO and not damaged:
            fallback = fallback or game
    if fallback is None:
        raise damaged[0] if damaged else Problem("nothing_to_resume")
    return fallback


def last_at_the_table() -> tuple[SavedGame | None, SavedGame | None]:
    """The newest real game if it is unfinished, and the newest that is finished."""
    unfinished = None
    for game in newest_first():
        if game.notes.film is None:
            if game.is_finished:
                return unfinished, game
            unfinished = unfinished or game
    return unfinished, None
