"""The game as the page shows it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from models.spec import Array
from referee.api import BACK, Role, Snapshot
from referee.events import Event, Reminder, Topic
from referee.record.codec import card_value
from referee.rules import Card, Reveal, Source, Table
from skipbo.names import one_a_chair
from skipbo.page.pictures import is_private
from skipbo.session.session import Session
from skipbo.speech.bearings import in_order, places_of, source_of
from skipbo.speech.narrator import Narrator
from skipbo.speech.prompter import Prompter
from skipbo.storage.summary import Standing, Summary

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
    seated = snapshot or game.summary
    narrator = Narrator(settings.language, game.names, seated.chairs if seated else ())
    remark = session.notifier.last_remark
    shown: Json = {
        "begun": game.summary is not None,
        "remark": narrator.tell(remark).shown if remark else None,
        "looking": game.is_under_way and snapshot is None,
        "undo": _named(game.referee.to_undo(), narrator),
        "redo": _named(game.referee.to_redo(), narrator),
    }
    if snapshot is None:
        return shown | {"piles": [], "players": [], "builds": [], "moves": []}
    table, meant = snapshot.table, _places_meant(snapshot, remark)
    piles = {pile["place"]: pile for pile in _piles(snapshot, session.outlines(), meant)}
    standing, won = game.standing_for(table), game.summary if game.result else None
    if won:
        standing = replace(standing, wins=won.after().wins) if won.uncounted else won.after()
    moves = [entry for entry in snapshot.last_entries if not isinstance(entry, Reveal)]
    return shown | {
        "piles": list(piles.values()),
        "players": _players(snapshot, narrator, game.names, standing, game.result),
        "builds": [piles[place] for place in in_order(snapshot, 0, Role.BUILD) if place in piles],
        "moves": [narrator.entry(entry) for entry in moves[::-1][:MOVES_SHOWN]],
        "call": _call(snapshot, narrator),
        "stock_question": _stock_question(snapshot, narrator),
        "quiet": snapshot.is_quiet,
        "hint": _hint(snapshot, narrator),
        "game": standing.game,
        "result": won and _result(won, narrator),
    }


def _named(what: object, narrator: Narrator) -> str | None:
    """What Undo or Redo would take back."""
    if what is None:
        return None
    card = narrator.language.face(str(card_value(getattr(what, "card", 0)) or "?"))
    name = narrator.name(getattr(what, "seat", 0))
    return narrator.say(f"undo_{type(what).__name__}", name=name, card=card)


def _piles(snapshot: Snapshot, outlines: Mapping[int, Array], meant: list[int]) -> Iterator[Json]:
    for place, pile in snapshot.piles.items():
        if pile.card is not None and place in outlines:
            yield {
                "place": place,
                "corners": corners_value(outlines[place]),
                "role": pile.role.value,
                "seat": pile.seat,
                "number": pile.number,
                "card": None if is_private(pile) else face(pile.card),
                "private": is_private(pile),
                "needs": _needs(snapshot, place),
                "unsure": pile.unsure,
                "called": bool(snapshot.open_call and snapshot.open_call.place == place),
                "meant": place in meant,
            }


def _needs(snapshot: Snapshot, place: int) -> int | None:
    """During a question it is the number that the voice asks for, even if a run is likelier."""
    pile, call = snapshot.piles[place], snapshot.open_call
    if pile.role is not Role.BUILD:
        return None
    if call and call.place == place and call.foul.due:
        return call.foul.due
    return snapshot.table.build(pile.number) + 1


def _places_meant(snapshot: Snapshot, remark: Event | None) -> list[int]:
    """The piles that a reminder is about, or that a called card has to go back to."""
    if (call := snapshot.open_call) and call.move.source is not Source.HAND:
        return places_of(snapshot, [source_of(call.move)])
    match remark and remark.report:
        case Reminder(Topic.TURN_STOCK | Topic.PLAY_STOCK | Topic.COVERED_STOCK, seat):
            return in_order(snapshot, 0, Role.STOCK, seat)
        case Reminder(Topic.FINISHED_PILE):
            return in_order(snapshot, 0, Role.FINISHED)
    return []


def _players(
    snapshot: Snapshot,
    narrator: Narrator,
    names: tuple[str, ...],
    standing: Standing,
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
            "unsure": seat in snapshot.unsure_stocks,
            "top": face(table.stock_tops[seat - 1]),
            "turn": snapshot.has_begun and not result and seat == table.turn,
            "won": bool(result and seat in result.winners),
            "partner": next((narrator.name(s) for s in table.team(seat) if s != seat), None),
            "points": standing.points[chair],
            "wins": standing.wins[chair],
            # By place, in the order that this player sees them.
            "builds": in_order(snapshot, seat, Role.BUILD),
            "discards": in_order(snapshot, seat, Role.DISCARD, seat),
        }
        for seat, chair in enumerate(snapshot.chairs, 1)
    ]
    return sorted(players, key=lambda player: (player["chair"],))


def _call(snapshot: Snapshot, narrator: Narrator) -> Json | None:
    call, words = snapshot.open_call, narrator.open_call(snapshot)
    if call is None or words is None:
        return None
    return {
        "id": call_id(snapshot),
        "question": call.is_question,
        "text": words.shown,
        "foul": call.foul.code,
        "answers": words.answers or [narrator.say("call_is_fine")],
    }


def _stock_question(snapshot: Snapshot, narrator: Narrator) -> Json | None:
    """Whoever ends their turn has answered it."""
    seat, table = snapshot.stock_in_question, snapshot.table
    if not seat or not (table.winners or seat in table.team(table.turn)):
        return None
    return {"seat": seat, "text": narrator.say("ask_stock", name=narrator.name(seat))}


def _hint(snapshot: Snapshot, narrator: Narrator) -> Json | None:
    if snapshot.open_call or snapshot.table.winners:
        return None
    prompter = Prompter(narrator, snapshot, snapshot.table.turn)
    places = prompter.places() if snapshot.has_begun else []
    return {"text": " ".join(prompter.answer()), "places": places}


def _result(score: Summary, narrator: Narrator) -> Json:
    winner = narrator.winner(score.table)
    return {"winner": winner, "score": score.outcome(narrator), "uncounted": score.uncounted}
