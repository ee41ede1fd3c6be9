"""The game record: entries to JSON objects, and back."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from referee import rules
from referee.problem import Problem
from referee.record.jsonl import Line
from referee.rules import (
    NO_CARD,
    UNKNOWN,
    WILD,
    Card,
    Code,
    Entry,
    Move,
    Pass,
    Reveal,
    Source,
    Table,
)

RECORD_VERSION = 1
MAX_STOCK = 999  # several decks shuffled together stay far below it
MAX_PILE_NUMBER = 99
MAX_PILE_CARDS = 999  # Every move copies its pile, so a pile without end would take hours.
MAX_LINE_NUMBER = 10**9
SHOWN_CHARACTERS = 40

T = TypeVar("T")


def card_value(card: Card) -> int | str | None:
    return "wild" if card == WILD else None if card in (UNKNOWN, NO_CARD) else card


def setup_line(table: Table) -> Line:
    line = {
        "type": "setup",
        "version": RECORD_VERSION,
        "players": table.players,
        "stock": table.stock_left[0],
        "first": table.turn,
        "stock_tops": [card_value(card) for card in table.stock_tops],
    }
    house_rules = {
        "stocks": list(table.stock_left) if len(set(table.stock_left)) > 1 else [],
        "partners": [list(team) for team in table.partners],
        "allow": [code.value for code in table.allowed],
    }
    return line | {field: value for field, value in house_rules.items() if value}


def winner_value(table: Table) -> int | list[int] | None:
    winners = table.winners
    return None if not winners else list(winners) if table.partners else winners[0]


def entry_line(entry: Entry) -> Line:
    if isinstance(entry, Pass):
        return {"type": "pass", "seat": entry.seat}
    if isinstance(entry, Reveal):
        return {"type": "reveal", "seat": entry.seat, "card": card_value(entry.card)}
    if isinstance(entry, Move):
        return _move_line(entry)
    return {
        "type": "state",
        "turn": entry.turn,
        "builds": list(entry.builds),
        "stock_left": list(entry.stock_left),
        "stock_tops": [card_value(card) for card in entry.stock_tops],
        "discards": [[list(map(card_value, pile)) for pile in seat] for seat in entry.discards],
    }


def _move_line(move: Move) -> Line:
    line: Line = {"type": "discard" if move.onto else "play", "seat": move.seat}
    line["from"] = move.source.value
    owner = move.onto or move.source_seat
    if owner != move.seat:
        line["owner"] = owner
    if move.onto and move.owner:
        line["from_owner"] = move.owner
    if move.source is Source.DISCARD:
        line["from_pile" if move.onto else "pile"] = move.pile
    line["card"] = card_value(move.card)
    line["pile" if move.onto else "build"] = move.target
    if move.reveals != UNKNOWN:
        line["reveals"] = card_value(move.reveals)
    return line


class Fields:
    """One line's values, read leniently ("Wild", "7", 7.0) and refused by name."""

    def __init__(self, number: int, line: Line) -> None:
        self.number, self.line = number, line

    def get(self, field: str, convert: Callable[[Any], T]) -> T:
        if field not in self.line:
            raise Problem("missing_field", line=self.number, field=field)
        try:
            return convert(self.line[field])
        except (ValueError, TypeError, OverflowError):
            value = json.dumps(self.line[field], ensure_ascii=False)[:SHOWN_CHARACTERS]
            raise Problem("bad_value", line=self.number, field=field, value=value) from None

    def optional(self, field: str, convert: Callable[[Any], T], default: T) -> T:
        return default if self.line.get(field) is None else self.get(field, convert)


def word(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value.strip().lower()


def whole(low: int, high: int) -> Callable[[Any], int]:
    def convert(value: Any) -> int:
        number = float(value)
        if isinstance(value, bool) or number != int(number) or not low <= number <= high:
            raise ValueError(value)
        return int(number)

    return convert


_card_number = whole(1, rules.HIGHEST)


def _card(value: Any) -> Card:
    if value is None:
        return UNKNOWN
    is_wild = isinstance(value, str) and word(value) in ("wild", "joker")
    return WILD if is_wild else _card_number(value)


def _listed(
    convert: Callable[[Any], T], length: int = 0, most: int = MAX_PILE_NUMBER
) -> Callable[[Any], tuple[T, ...]]:
    def convert_all(values: Any) -> tuple[T, ...]:
        if not isinstance(values, list) or length not in (0, len(values)) or len(values) > most:
            raise ValueError(values)
        return tuple(map(convert, values))

    return convert_all


def foul_codes(values: Any) -> tuple[Code, ...]:
    """Each once and in the rules' order, so that the same house rules always compare equal."""
    named = _listed(lambda value: Code(word(value)))(values)
    return tuple(code for code in Code if code in named)


def parse_setup(fields: Fields) -> Table:
    if fields.optional("version", whole(1, MAX_LINE_NUMBER), 1) > RECORD_VERSION:
        raise Problem("newer_record", line=fields.number)
    players = fields.get("players", whole(rules.MIN_PLAYERS, rules.MAX_PLAYERS))

    def teams(value: Any) -> tuple[tuple[int, ...], ...]:
        pairs = _listed(_listed(whole(1, players), 2))(value)
        if pairs and sorted(seat for pair in pairs for seat in pair) != [*range(1, players + 1)]:
            raise ValueError(value)
        return tuple(tuple(sorted(pair)) for pair in pairs)

    a_size = whole(1, MAX_STOCK)
    stock = fields.optional("stock", a_size, rules.usual_stock(players))
    return rules.deal(
        fields.optional("stock_tops", _listed(_card, players), (UNKNOWN,) * players),
        fields.optional("stocks", _listed(a_size, players), (stock,) * players),
        fields.optional("first", whole(1, players), 1),
        fields.optional("partners", teams, ()),
        fields.optional("allow", foul_codes, ()),
    )


def parse_entry(kind: str, fields: Fields, setup: Table) -> Entry:
    a_seat = whole(1, setup.players)
    if kind == "state":
        return _parse_state(fields, setup)
    seat = fields.get("seat", a_seat)
    if kind == "pass":
        return Pass(seat)
    card = fields.get("card", _card)
    if kind == "reveal":
        return Reveal(seat, card or NO_CARD)
    a_pile = whole(1, MAX_PILE_NUMBER)
    source = fields.get("from", lambda value: Source(word(value)))
    owner = fields.optional("owner", a_seat, seat)
    reveals = UNKNOWN
    if source is Source.STOCK and "reveals" in fields.line:
        reveals = fields.get("reveals", _card) or NO_CARD
    from_discard = source is Source.DISCARD
    if kind == "discard":
        pile = fields.get("from_pile", a_pile) if from_discard else 0
        lender = fields.optional("from_owner", a_seat, seat)
        lender = lender if lender != seat else 0
        return Move(seat, card, fields.get("pile", a_pile), source, lender, pile, owner, reveals)
    pile = fields.get("pile", a_pile) if from_discard else 0
    lender = owner if owner != seat else 0
    return Move(seat, card, fields.get("build", a_pile), source, lender, pile, 0, reveals)


def _parse_state(fields: Fields, setup: Table) -> Table:
    players = setup.players
    left = fields.get("stock_left", _listed(whole(0, MAX_STOCK), players))
    tops = fields.get("stock_tops", _listed(_card, players))
    return Table(
        fields.get("turn", whole(1, players)),
        tuple(v % rules.HIGHEST for v in fields.get("builds", _listed(whole(0, rules.HIGHEST)))),
        left,
        tuple(top if count else NO_CARD for top, count in zip(tops, left, strict=True)),
        fields.get("discards", _listed(_listed(_listed(_card, most=MAX_PILE_CARDS)), players)),
        setup.partners,
        setup.allowed,
    )
