"""Past games, as the page lists them and steps through them."""

from referee import rules
from referee.problem import Problem
from referee.record.codec import SHOWN_CHARACTERS, Fields, whole
from referee.rules import Code, Move, Reveal, Table
from skipbo.language import Language
from skipbo.page.game_view import Json, face
from skipbo.speech.narrator import Narrator
from skipbo.storage import recordings, saved_games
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
        score = MatchScore(notes, table)
        points = "" if score.uncounted else score.outcome(narrator)  # Nobody can answer from here.
        outcome = f"{narrator.winner(table)} {points}".strip()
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
    kept = [
        {"name": path.name, "path": str(path), "size": size, "written": written.isoformat()}
        | {"is_a_report": path.parent.name == recordings.REPORTS}
        for path, size, written in recordings.newest_first()
    ]
    return {"games": games, "recordings": kept, "damaged": list(map(language.explain, damaged))}


def steps(game_id: str, language: Language) -> Json:
    game = saved_games.game_named(game_id)
    narrator = Narrator(language, game.notes.names, game.notes.pile_map.chairs)
    table, wilds = game.past.setup, set[int]()
    shown = [_step(language.say("starts", name=narrator.name(table.turn)), table, wilds)]
    fouls, entries = _fouls(game, narrator, language), game.past.entries[:MAX_STEPS]
    for number, entry in entries:
        # A repair is written late, so a foul is placed by the first line that the move had.
        while fouls and fouls[0][0] < _first_line(game, number):
            shown[-1]["fouls"].append(fouls.pop(0)[1])
        before, table = table, rules.apply(table, entry)
        wilds = {pile for pile in wilds if table.build(pile) == before.build(pile)}
        if isinstance(entry, Move) and not entry.onto and entry.card == rules.WILD:
            wilds.add(entry.target)
        if isinstance(entry, Reveal):
            last = shown.pop()
            shown.append(_step(last["text"], table, wilds) | {"fouls": last["fouls"]})
        else:
            shown.append(_step(narrator.entry(entry), table, wilds))
    shown[-1]["fouls"] += [text for _, text in fouls]
    return summary(game, language) | {"steps": shown}


def _first_line(game: SavedGame, number: int) -> int:
    while True:
        line = game.lines[number - 1]
        if not isinstance(earlier := line.get("replaces") or line.get("before"), int):
            return number
        number = earlier


def _fouls(game: SavedGame, narrator: Narrator, language: Language) -> list[tuple[int, str]]:
    """Each call by its line, with how it ended."""
    fouls, is_open = list[tuple[int, str]](), False
    for number, line in enumerate(game.lines, 1):
        kind = line.get("news") or line.get("type")
        if kind == "foul":
            fields = Fields(number, line)
            name = narrator.name(fields.get("seat", whole(1, game.past.setup.players)))
            foul = language.say(f"was_{fields.get('code', Code)}")
            card = language.face(str(line.get("card") or "?")[:SHOWN_CHARACTERS])
            fouls.append((number, language.say("then_a_foul", name=name, foul=foul, card=card)))
        elif is_open and kind in ("cleared", "overruled"):
            fouls[-1] = fouls[-1][0], f"{fouls[-1][1]} {language.say(f'foul_was_{kind}')}"
        is_open = kind == "foul" or (is_open and kind not in ("cleared", "overruled", "ask"))
    return fouls


def _step(text: str, table: Table, wilds: set[int]) -> Json:
    seats = zip(table.stock_left, table.stock_tops, table.discards, strict=True)
    return {
        "text": text,
        "turn": 0 if table.winners else table.turn,
        "builds": table.builds,
        "wilds": [pile in wilds for pile in range(1, len(table.builds) + 1)],
        "fouls": [],
        "players": [
            {
                "left": left,
                "top": face(top),
                "discards": [[face(card) for card in pile[-DISCARDS_SHOWN:]] for pile in piles],
            }
            for left, top, piles in seats
        ],
    }
