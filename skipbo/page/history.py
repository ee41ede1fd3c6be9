"""Past games, as the page lists them and steps through them."""

from datetime import timedelta

from msgspec import Struct

from referee import rules
from referee.problem import Problem
from referee.record.check import read_game
from referee.record.codec import CardValue, Seat
from referee.record.jsonl import Line
from referee.rules import Code, Move, Reveal, Table
from referee.schema import bad_value, typed
from skipbo.language import Language
from skipbo.page.game_view import Json, face
from skipbo.speech.narrator import Narrator
from skipbo.storage import recordings, saved_games
from skipbo.storage.journal import Journal
from skipbo.storage.scoreboard import standings
from skipbo.storage.summary import DEMO, ONE_EVENING, now

GAMES_SHOWN = 100
DISCARDS_SHOWN = 5  # of each pile, from the top
MAX_STEPS = 5000  # ten long games
PERIODS = {"tonight": ONE_EVENING, "season": timedelta(days=365)}
ENDINGS = ("cleared", "overruled")


class _SpokenOf(Struct):
    seat: Seat
    code: Code
    card: CardValue = None


def summary(journal: Journal, language: Language) -> Json:
    game = journal.summary
    narrator, outcome = Narrator(language, game.names, game.chairs), None
    if game.is_won:
        points = "" if game.uncounted else game.outcome(narrator)  # Nobody can answer from here.
        outcome = f"{narrator.winner(game.table)} {points}".strip()
    return {
        "id": journal.path.stem,
        "started": game.started.isoformat(),
        "length_s": round(game.length_s),
        "kind": "table" if game.film is None else DEMO if game.film == DEMO else "film",
        "names": [narrator.name(seat) for seat in range(1, len(game.chairs) + 1)],
        "outcome": outcome,
    }


def listing(language: Language) -> Json:
    damaged: list[Problem] = []
    journals = saved_games.newest_first(damaged)
    games = [summary(journal, language) for journal in journals]
    kept = [
        {"name": path.name, "path": str(path), "size": size, "written": written.isoformat()}
        | {"is_a_report": path.parent.name == recordings.REPORTS}
        | {"names": next((g["names"] for g in games if path.name.startswith(g["id"])), [])}
        for path, size, written in recordings.newest_first()
    ]
    shown: Json = {"games": games[:GAMES_SHOWN], "recordings": kept}
    for period, length in PERIODS.items():
        recent = (each.summary for each in journals if now() - each.summary.written < length)
        shown[period] = [tally._asdict() for tally in standings(recent)]
    return shown | {"damaged": list(map(language.explain, damaged))}


def steps(game_id: str, language: Language) -> Json:
    game = saved_games.game_named(game_id)
    narrator, lines = Narrator(language, game.summary.names, game.summary.chairs), game.lines()
    table, entries = read_game(enumerate(lines, 1))
    if table.players != len(game.summary.chairs):
        raise Problem("no_game")
    wilds = set[int]()
    shown = [_step(language.say("starts", name=narrator.name(table.turn)), table, wilds)]
    fouls = _fouls(lines, table.players, narrator, language)
    for number, entry in entries[:MAX_STEPS]:
        # A repair is written late, so a foul is placed by the first line that the move had.
        while fouls and fouls[0][0] < _first_line(lines, number):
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


def _first_line(lines: list[Line], number: int) -> int:
    while True:
        line = lines[number - 1]
        if not isinstance(earlier := line.get("replaces") or line.get("before"), int):
            return number
        number = earlier


def _fouls(
    lines: list[Line], players: int, narrator: Narrator, language: Language
) -> list[tuple[int, str]]:
    """Each call by its line, with how it ended; and each question whose card was taken back."""
    fouls, is_open = list[tuple[int, str]](), False
    asked: tuple[int, str] | None = None
    for number, line in enumerate(lines, 1):
        kind = line.get("news") or line.get("type")
        if kind in ("foul", "ask") and "code" in line:
            if (foul := typed(line, _SpokenOf, number)).seat > players:
                raise bad_value("seat", foul.seat, number)
            card = language.face(str(foul.card)) if foul.card else ""
            text = language.say("then_a_foul", foul=narrator.describe(foul.code, foul.seat, card))
            is_open, asked = kind == "foul", (number, text) if kind == "ask" else None
            fouls += [(number, text)] if is_open else []
        elif kind in ENDINGS:
            if asked and kind == "cleared" and not line.get("answered"):
                fouls, is_open = [*fouls, asked], True
            if is_open:
                fouls[-1] = fouls[-1][0], f"{fouls[-1][1]} {language.say(f'foul_was_{kind}')}"
            is_open, asked = False, None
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
