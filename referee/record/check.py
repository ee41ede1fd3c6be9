"""Judges a whole game record, once its repairs are applied."""

from collections.abc import Iterable
from typing import NamedTuple

from referee import rules
from referee.problem import Problem
from referee.record import codec
from referee.record.jsonl import Line
from referee.rules import Entry, Foul, Move, Pass, Table

ENTRY_TYPES = ("play", "discard", "pass", "reveal", "state")
REMARK_TYPES = ("expect", "foul", "cleared", "ask", "remind", "win", "notice")
MAX_ENTRIES = 50_000  # A long game has a thousand.

_line_number = codec.whole(1, codec.MAX_LINE_NUMBER)


class Verdict(NamedTuple):
    table: Table
    foul: Foul | None = None
    line: int = 0


class _Entries:
    """Entries in the order of play, by line number. Linked, so that a repair costs nothing."""

    END = 0

    def __init__(self) -> None:
        self.entry: dict[int, Entry] = {}
        self.previous = {self.END: self.END}

    def insert(self, number: int, entry: Entry, before: int) -> None:
        self.entry[number] = entry
        self.previous[number], self.previous[before] = self.previous[before], number

    def in_order(self) -> list[tuple[int, Entry]]:
        numbers, number = [], self.previous[self.END]
        while number != self.END:
            numbers.append(number)
            number = self.previous[number]
        return [(n, self.entry[n]) for n in reversed(numbers) if n in self.entry]

    def named(self, fields: codec.Fields, field: str) -> int:
        number = fields.get(field, _line_number)
        if number not in self.entry:
            raise Problem("bad_repair", line=fields.number, named=number)
        return number

    def add(self, fields: codec.Fields, entry: Entry) -> None:
        if len(self.previous) > MAX_ENTRIES:
            raise Problem("too_many_moves", line=fields.number, limit=MAX_ENTRIES)
        repair = next((f for f in ("replaces", "before") if fields.line.get(f) is not None), None)
        named = self.named(fields, repair) if repair else self.END
        self.insert(fields.number, entry, named)
        if repair == "replaces":
            del self.entry[named]


def read_game(lines: Iterable[tuple[int, Line]]) -> tuple[Table, list[tuple[int, Entry]]]:
    setup, setup_lines, entries, only_noticed = None, set[int](), _Entries(), False
    for number, line in lines:
        fields = codec.Fields(number, line)
        kind = fields.get("type", codec.word)
        if kind in REMARK_TYPES:
            only_noticed |= kind == "notice"
            continue
        if kind not in (*ENTRY_TYPES, "setup", "retract"):
            raise Problem("unknown_type", line=number, value=repr(kind[: codec.SHOWN_CHARACTERS]))
        if setup is None:
            if kind != "setup":
                raise Problem("setup_first", line=number)
            setup, setup_lines = codec.parse_setup(fields), {number}
        elif kind == "setup":
            if fields.optional("replaces", _line_number, 0) not in setup_lines:
                raise Problem("second_setup", line=number)
            setup = codec.parse_setup(fields)
            setup_lines.add(number)
        elif kind == "retract":
            del entries.entry[entries.named(fields, "line")]
        else:
            entries.add(fields, codec.parse_entry(kind, fields, setup))
    if setup is None and only_noticed:
        return Table(1, (), (), (), ()), []  # The referee watched, and no game began.
    if setup is None:
        raise Problem("no_game")
    for number, entry in entries.entry.items():
        if not _fits(entry, setup):
            raise Problem("not_repaired", line=number)
    return setup, entries.in_order()


def _fits(entry: Entry, setup: Table) -> bool:
    """An entry may have been written for a setup that was replaced later."""
    if isinstance(entry, Table):
        same_rules = (entry.partners, entry.allowed) == (setup.partners, setup.allowed)
        return same_rules and entry.players == setup.players
    others = (entry.owner, entry.onto) if isinstance(entry, Move) else ()
    return max(entry.seat, 0, *others) <= setup.players


def check(lines: Iterable[tuple[int, Line]]) -> Verdict:
    table, entries = read_game(lines)
    has_tidied = False
    for number, entry in entries:
        if isinstance(entry, Move | Pass):
            if has_tidied and entry.seat == table.after(table.turn):
                table = rules.apply(table, Pass(table.turn))  # It stood for their discard.
            has_tidied = isinstance(entry, Move) and rules.is_tidying(table, entry)
        if isinstance(entry, Move | Pass) and table.winners:
            raise Problem("move_after_win", line=number)
        foul = rules.judge(table, entry) if isinstance(entry, Move | Pass) else None
        # Whose turn and whose pile it was can be judged whatever the pile held.
        trespass = foul and foul.code in (rules.Code.OUT_OF_TURN, rules.Code.FOREIGN_PILE)
        if isinstance(entry, Move) and not trespass and not rules.holds_card(table, entry):
            raise Problem("card_not_there", line=number)
        if foul:
            return Verdict(table, foul, number)
        table = rules.apply(table, entry)
        pile = (
            table.discard(entry.onto, entry.target)
            if isinstance(entry, Move) and entry.onto
            else ()
        )
        if len(pile) > codec.MAX_PILE_CARDS:
            raise Problem("pile_too_high", line=number, limit=codec.MAX_PILE_CARDS)
    return Verdict(table)
