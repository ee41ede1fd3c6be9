"""The referee's front door.

The application imports these names, and the modules `rules`, `events`, `observation`, `problem`,
`files` and `record`. It imports nothing else, so the inference can change without it.
"""

from referee.inference.belief import BACK, Role
from referee.inference.evidence import TOUCHED
from referee.inference.first_look import is_a_deal
from referee.inference.opening import Join, Options
from referee.overruling.corrections import (
    Accept,
    Confirm,
    Correction,
    Redo,
    SetCard,
    SetNeed,
    SetRole,
    SetStock,
    SetTurn,
    Undo,
)
from referee.overruling.undoing import Undoable
from referee.referee import Referee
from referee.snapshot import OpenCall, PileTop, Snapshot
from referee.takeover.pile_map import PileMap, parse_pile_map, pile_map_value
from referee.takeover.resuming import Past

__all__ = [
    "BACK",
    "TOUCHED",
    "Accept",
    "Confirm",
    "Correction",
    "Join",
    "OpenCall",
    "Options",
    "Past",
    "PileMap",
    "PileTop",
    "Redo",
    "Referee",
    "Role",
    "SetCard",
    "SetNeed",
    "SetRole",
    "SetStock",
    "SetTurn",
    "Snapshot",
    "Undo",
    "Undoable",
    "is_a_deal",
    "parse_pile_map",
    "pile_map_value",
]
