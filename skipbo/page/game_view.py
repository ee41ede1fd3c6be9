"""The game as the page shows it."""

from collections.abc import Iterator, Mapping
from typing import Any

from models.spec import Array
from referee import rules
from referee.api import BACK, PileTop, Role, Snapshot
from referee.record.codec import card_value
from referee.rules import Card, Reveal, Table
from skipbo.names import one_a_chair
from skipbo.session.session import Session
from skipbo.speech.narrator import Narrator
from skipbo.storage.match import MatchScore

MOVES_SHOWN = 6
Json = dict[str, Any]


def face(card: Card) -> int | str | None:
    return "back" if card == BACK else card_value(card)


def corners_value(corners: Array) -> list[list[float]]:
    return [[round(x, 3), round(y, 3)] for x, y in corners.tolist()]


def call_id(snapshot: Snapshot | None) -> str | None:
    """Goes back with an answer, so that a late tap cannot overrule a newer call."""
    if snapshot is None or (call := snapshot.open_call) is None:
        return None
    return f"{call.place}-{call.look}-{call.foul.code}-{call.move.card}"


def game_view(session: Session, snapshot: Snapshot | None) -> Json:
    game, settings = session.game, session.settings
    narrator = Narrator(settings.language, game.names, snapshot.chairs if snapshot else ())
    remark = session.notifier.last_remark
    shown: Json = {
        "begun": game.notes is not None,
        "remark": narrator.tell(remark).shown if remark else None,
        "looking": game.is_taken_over and snapshot is None,
    }
    if snapshot is None:
        return shown | {"piles": [], "players": [], "builds": [], "moves": []}
    piles = list(_piles(snapshot, session.outlines()))
    score = game.notes and MatchScore(game.notes, game.result or snapshot.table)
    points, number = game.match_before(snapshot.table)
    points = score.by_chair() if score and game.result else points
    moves = [entry for entry in snapshot.last_entries if not isinstance(entry, Reveal)]
    return shown | {
        "piles": piles,
        "players": _players(snapshot, narrator, game.names, points, game.result),
        "builds": sorted((p for p in piles if p["needs"]), key=lambda pile: pile["number"]),
        "moves": [narrator.entry(entry) for entry in moves[::-1][:MOVES_SHOWN]],
        "call": _call(snapshot, narrator),
        "game": number,
        "result": score and game.result and _result(score, narrator),
    }


def _piles(snapshot: Snapshot, outlines: Mapping[int, Array]) -> Iterator[Json]:
    for place, pile in snapshot.piles.items():
        if pile.card is not None and place in outlines:
            yield {
                "place": place,
                "corners": corners_value(outlines[place]),
                "role": pile.role.name.lower(),
                "seat": pile.seat,
                "number": pile.number,
                "card": face(pile.card),
                "needs": _needs(snapshot.table, pile),
                "unsure": pile.unsure,
                "called": bool(snapshot.open_call and snapshot.open_call.place == place),
            }


def _needs(table: Table, pile: PileTop) -> int | None:
    return table.build(pile.number) + 1 if pile.role is Role.BUILD else None


def _players(
    snapshot: Snapshot,
    narrator: Narrator,
    names: tuple[str, ...],
    points: tuple[int, ...],
    result: Table | None,
) -> list[Json]:
    table, names = snapshot.table, one_a_chair(names, snapshot.table.players)
    players = [
        {
            "seat": seat,
            "chair": chair,
            # Nobody has a number until somebody has moved first.
            "name": narrator.name(seat) if snapshot.has_begun else names[chair],
            "typed": names[chair],
            "left": table.stock_left[seat - 1],
            "top": face(table.stock_tops[seat - 1]),
            "turn": snapshot.has_begun and not result and seat == table.turn,
            "won": bool(result and seat in result.winners),
            "partner": next((narrator.name(s) for s in table.team(seat) if s != seat), None),
            "points": points[chair],
        }
        for seat, chair in enumerate(snapshot.chairs, 1)
    ]
    return sorted(players, key=lambda player: (player["chair"],))


def _call(snapshot: Snapshot, narrator: Narrator) -> Json | None:
    if (words := narrator.open_call(snapshot)) is None:
        return None
    return {"id": call_id(snapshot), "question": snapshot.is_question, "text": words.shown}


def _result(score: MatchScore, narrator: Narrator) -> Json:
    table, totals = score.table, score.by_seat()
    return {
        "winner": narrator.winner(table),
        "score": narrator.score(table, totals),
        "match_over": max(totals) >= rules.MATCH_POINTS,
    }
