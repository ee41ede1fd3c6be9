"""Names what Undo and Redo would do."""

from referee.api import (
    Accept,
    Aside,
    Confirm,
    Referee,
    SetCard,
    SetNeed,
    SetRole,
    SetStock,
    SetTurn,
    Undoable,
)
from referee.record.codec import card_value
from referee.rules import Move, Pass, Table
from skipbo.language import Language
from skipbo.session.live_game import ScoreSheet
from skipbo.speech.narrator import Narrator

PLAIN = {
    Accept: "said_fine",
    Confirm: "said_not_fine",
    SetCard: "said_card",
    SetNeed: "said_need",
    SetRole: "said_role",
    Table: "said_table",
}


def undo_view(referee: Referee, narrator: Narrator, language: Language) -> dict[str, str | None]:
    both = {"undo": referee.to_undo(), "redo": referee.to_redo()}
    return {key: None if it is None else _named(it, narrator, language) for key, it in both.items()}


def _named(what: Undoable, narrator: Narrator, language: Language) -> str:
    match what:
        case Aside(ScoreSheet() as before, ScoreSheet() as after):
            return language.say("said_names" if before.names != after.names else "said_new_match")
        case SetStock(seat):
            return language.say("said_stock", name=narrator.name(seat))
        case SetTurn(seat):
            return language.say("said_turn", name=narrator.name(seat))
        case Move(seat, card):
            face = language.face(str(card_value(card) or "?"))
            return language.say("said_move", name=narrator.name(seat), card=face)
        case Pass(seat):
            return language.say("said_pass", name=narrator.name(seat))
    return language.say(PLAIN[type(what)])
