"""The referee's front door.

The application imports these names, and the modules `rules`, `entries`, `events`, `observation`,
`problem`, `schema`, `files` and `record`. It imports nothing else, so the inference can change
without it.
"""

from referee.entries import End, Options
from referee.inference.belief import BACK, Role
from referee.inference.first_look import is_a_deal
from referee.inference.habits import Habits
from referee.inference.hand import has_reached
from referee.referee import Referee
from referee.snapshot import OpenCall, PileTop, Snapshot
from referee.takeover.pile_map import PileMap
from referee.takeover.resuming import Past
from referee.top_cards import TopCards

__all__ = [
    "BACK",
    "End",
    "Habits",
    "OpenCall",
    "Options",
    "Past",
    "PileMap",
    "PileTop",
    "Referee",
    "Role",
    "Snapshot",
    "TopCards",
    "has_reached",
    "is_a_deal",
]
