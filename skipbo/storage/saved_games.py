"""The games kept on this computer."""

import re
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from referee.problem import Problem
from skipbo.storage.home import home
from skipbo.storage.journal import SavedGame, read_journal, skim_journal
from skipbo.storage.match import MatchScore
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


def newest_first(
    damaged: list[Problem] | None = None, by_last_move: bool = False
) -> Iterator[SavedGame]:
    """One damaged file does not hide the others."""
    try:
        paths = sorted((home() / "games").glob("*.jsonl"), reverse=True)
        if by_last_move:
            paths.sort(key=_changed, reverse=True)
    except OSError:
        return
    for path in paths[:LOOKED_BACK]:
        try:
            yield skim_journal(path)
        except Problem as problem:
            # A full disk or a crash can leave a file that never held a move.
            if damaged is not None and problem.key != "no_game":
                damaged.append(Problem("damaged_game", path=path, problem=problem))


def _changed(path: Path) -> float:
    return path.stat().st_mtime if path.exists() else 0.0


def to_resume(film: str | None) -> SavedGame:
    """The unfinished game of this table or film played last. A film may also go on from another."""
    damaged = list[Problem]()
    unfinished = [game for game in newest_first(damaged) if not (game.is_finished or damaged)]
    games = [game for game in unfinished if game.notes.film == film]
    if not games and film not in (None, DEMO):
        games = [game for game in unfinished if game.notes.film != DEMO]
    if not games:
        raise damaged[0] if damaged else Problem("nothing_to_resume")
    path = max(games, key=lambda game: game.notes.written).path
    assert path
    try:
        return read_journal(path)
    except Problem as problem:
        raise Problem("damaged_game", path=path, problem=problem) from None


def at_the_table() -> tuple[SavedGame | None, list[MatchScore]]:
    """The real game played last if it is unfinished, and the scores of those that are over."""
    last, finished = None, list[MatchScore]()
    for game in newest_first(by_last_move=True):
        if game.notes.film is None:
            last = game if last is None or game.notes.written > last.notes.written else last
            if (table := game.past.table).winners:
                finished.append(MatchScore(game.notes, table))
    return None if last is None or last.is_finished else last, finished
