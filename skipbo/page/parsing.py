"""Parses the page's requests. Anything else is refused, and changes nothing."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from referee import rules
from referee.api import (
    Accept,
    Confirm,
    Correction,
    Join,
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


def order_of(body: bytes) -> tuple[str, dict[str, Any]]:
    with reading():
        order = json.loads(body)
        return word(order.pop("do")), dict(order)


def choices_of(order: dict[str, Any]) -> dict[str, Any]:
    with reading():
        return {key: CHOICES[key](value) for key, value in order.items()}


def join_of(order: dict[str, Any]) -> Join:
    with reading():
        left = tuple(map(whole(1, MAX_STOCK), list.copy(order["left"])))
        whole(rules.MIN_PLAYERS, rules.MAX_PLAYERS)(len(left))
        said = list.copy(order.get("tops", []))[: len(left)]
        tops = tuple(_card(top) if top else rules.UNKNOWN for top in said)
        return Join(left, whole(0, len(left) - 1)(order["turn"]), tops)


def _card(value: object) -> rules.Card:
    return rules.WILD if value == "wild" else whole(1, rules.HIGHEST)(value)


def correction_of(kind: str, order: dict[str, Any]) -> Correction:
    with reading():
        match kind:
            case "accept":
                return Accept()
            case "confirm":
                return Confirm()
            case "undo":
                return Undo()
            case "card":
                return SetCard(a_place(order["place"]), _card(order["card"]))
            case "need":
                need = whole(2, rules.HIGHEST)(order["need"])
                return SetNeed(a_place(order["place"]), need)
            case "role":
                role = ROLES[order["role"]]
                seat = a_seat(order["seat"]) if role in (Role.STOCK, Role.DISCARD) else 0
                return SetRole(a_place(order["place"]), role, seat)
            case "stock":
                return SetStock(a_seat(order["seat"]), whole(0, MAX_STOCK)(order["left"]))
            case "turn":
                return SetTurn(a_seat(order["seat"]))
        raise KeyError(kind)
