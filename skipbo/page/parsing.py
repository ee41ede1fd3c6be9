"""Parses the page's requests. Anything else is refused, and changes nothing."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from referee import rules
from referee.api import (
    Accept,
    Confirm,
    Correction,
    Join,
    Redo,
    Role,
    SetCard,
    SetNeed,
    SetRole,
    SetStock,
    SetTurn,
    Undo,
)
from referee.problem import Problem
from referee.record.codec import MAX_STOCK, whole, word
from skipbo.settings import CHOICES

ROLES = {role.name.lower(): role for role in Role if role is not Role.FINISHED}
a_seat = whole(1, rules.MAX_PLAYERS)
a_place = whole(1, 10**9)


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError, AttributeError):
        raise Problem("bad_request") from None


def action_of(body: bytes) -> tuple[str, dict[str, Any]]:
    with reading():
        action = json.loads(body)
        return word(action.pop("do")), dict(action)


def choices_of(action: dict[str, Any]) -> dict[str, Any]:
    with reading():
        return {key: _choice(key, value) for key, value in action.items()}


def _choice(key: str, value: Any) -> Any:
    with _counting(1) if key in ("stock", "stocks") else nullcontext():
        return CHOICES[key](value)


@contextmanager
def _counting(fewest: int) -> Iterator[None]:
    """A count is typed by a person, so it is refused in their words."""
    try:
        yield
    except (TypeError, ValueError, OverflowError):
        raise Problem("bad_stock", low=fewest, high=MAX_STOCK) from None


def join_of(action: dict[str, Any]) -> Join:
    with reading():
        left = tuple(map(whole(1, MAX_STOCK), list.copy(action["left"])))
        whole(rules.MIN_PLAYERS, rules.MAX_PLAYERS)(len(left))
        said = list.copy(action.get("tops", []))[: len(left)]
        tops = tuple(_card(top) if top else rules.UNKNOWN for top in said)
        return Join(left, whole(0, len(left) - 1)(action["turn"]), tops)


def _card(value: object) -> rules.Card:
    return rules.WILD if value == "wild" else whole(1, rules.HIGHEST)(value)


def correction_of(kind: str, action: dict[str, Any]) -> Correction:
    with reading():
        match kind:
            case "accept":
                return Accept()
            case "confirm":
                return Confirm()
            case "undo":
                return Undo()
            case "redo":
                return Redo()
            case "card":
                return SetCard(a_place(action["place"]), _card(action["card"]))
            case "need":
                need = whole(2, rules.HIGHEST)(action["need"])
                return SetNeed(a_place(action["place"]), need)
            case "role":
                role = ROLES[action["role"]]
                seat = a_seat(action["seat"]) if role in (Role.STOCK, Role.DISCARD) else 0
                return SetRole(a_place(action["place"]), role, seat)
            case "stock":
                seat = a_seat(action["seat"])
                with _counting(0):
                    return SetStock(seat, whole(0, MAX_STOCK)(action["left"]))
            case "turn":
                return SetTurn(a_seat(action["seat"]))
        raise KeyError(kind)
