"""What a person can tell the referee."""

from typing import NamedTuple

from referee.inference.belief import Role
from referee.rules import Card


class Accept(NamedTuple):
    """That was fine. It is also the answer yes to a question."""


class Confirm(NamedTuple):
    """The answer no: the card is not where it should be."""


class Undo(NamedTuple):
    """The last move or correction did not happen."""


class Redo(NamedTuple):
    """It did happen after all."""


class SetCard(NamedTuple):
    place: int
    card: Card


class SetNeed(NamedTuple):
    place: int
    need: Card


class SetRole(NamedTuple):
    place: int
    role: Role
    seat: int = 0


class SetStock(NamedTuple):
    seat: int
    left: int


class SetTurn(NamedTuple):
    seat: int


Correction = Accept | Confirm | Undo | Redo | SetCard | SetNeed | SetRole | SetStock | SetTurn
