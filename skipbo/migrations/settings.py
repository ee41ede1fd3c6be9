"""Earlier versions of the settings file."""

from typing import Any

from referee.rules import MAX_PLAYERS
from referee.schema import folded


def upgraded(stored: dict[str, Any], version: int) -> dict[str, Any]:
    """In version 1 everyone played to 500, and "every move" read each player their cards.

    Teaching a deck also chose it for good. A taught deck is now known by its cards.
    """
    if version > 1:
        return stored
    implied: dict[str, Any] = {"points": True}
    if folded(stored.get("talk")) == "moves":
        implied["read_to"] = list(range(MAX_PLAYERS))
    return implied | {key: value for key, value in stored.items() if key != "deck"}
