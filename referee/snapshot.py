"""What the referee holds at one moment, for showing."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.inference.belief import OpenFoul, Pile
from referee.rules import Entry, Table


class Snapshot(NamedTuple):
    table: Table
    chairs: tuple[int, ...]
    piles: Mapping[int, Pile]  # by place
    has_begun: bool = False  # until then the seats, and so the turn, are a guess
    last_entries: tuple[Entry, ...] = ()
    open_call: OpenFoul | None = None
    is_question: bool = False
