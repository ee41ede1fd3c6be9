"""Past games, as the page lists them and steps through them."""

from referee import rules
from referee.problem import Problem
from referee.rules import Reveal, Table
from skipbo.language import Language
from skipbo.page.game_view import Json, face
from skipbo.speech.narrator import Narrator
from skipbo.storage import saved_games
from skipbo.storage.journal import SavedGame
from skipbo.storage.match import MatchScore
from skipbo.storage.notes import DEMO

DISCARDS_SHOWN = 5  # of each pile, from the top
MAX_STEPS = 5000  # ten long games


def summary(game: SavedGame, language: Language) -> Json:
    notes, table = game.notes, game.past.table
    narrator = Narrator(language, notes.names, notes.pile_map.chairs)
    outcome = None
    if table.winners:
        totals = MatchScore(notes, table).by_seat()
        outcome = f"{narrator.winner(table)} {narrator.score(table, totals)}"
    return {
        "id": game.path and game.path.stem,
        "started": notes.started.isoformat(),
        "kind": "table" if notes.film is None else DEMO if notes.film == DEMO else "film",
        "names": [narrator.name(seat) for seat in range(1, table.players + 1)],
        "outcome": outcome,
    }


def listing(language: Language) -> Json:
    damaged: list[Problem] = []
    games = [summary(game, language) for game in saved_games.newest_first(damaged)]
    return {"games": games, "damaged": [language.explain(problem) for problem in damaged]}


def steps(game_id: str, language: Language) -> Json:
    game = saved_games.game_named(game_id)
    narrator = Narrator(language, game.notes.names, game.notes.pile_map.chairs)
    table = game.past.setup
    shown = [_step(language.say("starts", name=narrator.name(table.turn)), table)]
    for _, entry in game.past.entries[:MAX_STEPS]:
        table = rules.apply(table, entry)
        text = shown.pop()["text"] if isinstance(entry, Reveal) else narrator.entry(entry)
        shown.append(_step(text, table))
    return summary(game, language) | {"steps": shown}


def _step(text: str, table: Table) -> Json:
    seats = zip(table.stock_left, table.stock_tops, table.discards, strict=True)
    return {
        "text": text,
        "turn": 0 if table.winners else table.turn,
        "builds": table.builds,
        "players": [
            {
                "left": left,
                "top": face(top),
                "discards": [[face(card) for card in pile[-DISCARDS_SHOWN:]] for pile in piles],
            }
            for left, top, piles in seats
        ],
    }
