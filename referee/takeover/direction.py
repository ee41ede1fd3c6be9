"""Until a second player has moved, a saved game may be going the other way round the table."""

from typing import TypeVar

from referee import rules
from referee.inference import costs
from referee.inference.belief import Belief
from referee.rules import MIN_PLAYERS, Entry, Move, Reveal, Table

T = TypeVar("T")


def either_way_round(belief: Belief) -> list[Belief]:
    """The belief itself, and with the later seats in the other order if that could be so."""
    players, foul = belief.table.players, belief.open_foul
    steps = [*belief.steps()][::-1]
    entries = [*(step.entry for step in steps), *([foul.move] if foul else [])]
    if players == MIN_PLAYERS or any(isinstance(it, Move) and it.seat > 1 for it in entries):
        return [belief]
    piles = {at: it._replace(seat=_opposite(it.seat, players)) for at, it in belief.piles.items()}
    table, chairs = _reversed_table(belief.first_table), _reversed(belief.chairs)
    other = belief._replace(table=table, chairs=chairs, piles=piles, history=None)
    for step in steps:
        other = other.again(step, _reversed_entry(step.entry, players))
    if foul:
        move = _reversed_move(foul.move, players)
        judged = rules.judge(other.table, move) or foul.foul
        other = other._replace(open_foul=foul._replace(move=move, foul=judged))
    return [belief, other.plus(costs.OTHER_WAY_ROUND)]


def _opposite(seat: int, players: int) -> int:
    return players + 2 - seat if seat > 1 else seat


def _reversed(by_seat: tuple[T, ...]) -> tuple[T, ...]:
    return by_seat[0], *by_seat[:0:-1]


def _reversed_table(table: Table) -> Table:
    return table._replace(
        stock_left=_reversed(table.stock_left),
        stock_tops=_reversed(table.stock_tops),
        discards=_reversed(table.discards),
    )


def _reversed_move(move: Move, players: int) -> Move:
    return move._replace(owner=_opposite(move.owner, players), onto=_opposite(move.onto, players))


def _reversed_entry(entry: Entry, players: int) -> Entry:
    match entry:
        case Table():
            return _reversed_table(entry)
        case Move():
            return _reversed_move(entry, players)
        case Reveal(seat, card):
            return Reveal(_opposite(seat, players), card)
    return entry
