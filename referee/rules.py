"""The rules of Skip-Bo, pure and exact. Seats and piles count from 1."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar

Card = int
WILD: Card = 13
UNKNOWN: Card = 0
NO_CARD: Card = -1
HIGHEST: Card = 12
MAX_PILES, HAND_SIZE = 4, 5
MIN_PLAYERS, MAX_PLAYERS = 2, 6
WINNERS_POINTS, POINTS_A_CARD, MATCH_POINTS = 25, 5, 500

T = TypeVar("T")


class Source(StrEnum):
    HAND = "hand"
    STOCK = "stock"
    DISCARD = "discard"


class Code(StrEnum):
    OUT_OF_TURN = "out_of_turn"
    FOREIGN_PILE = "foreign_pile"
    STOCK_DISCARDED = "stock_discarded"
    DISCARD_MOVED = "discard_moved"
    BURIED_CARD = "buried_card"
    FIFTH_BUILD = "fifth_build"
    FIFTH_DISCARD = "fifth_discard"
    BAD_START = "bad_start"
    WRONG_NUMBER = "wrong_number"


class Move(NamedTuple):
    """A card laid on building pile `target`, or on that discard pile of seat `onto`."""

    seat: int
    card: Card
    target: int
    source: Source = Source.HAND
    owner: int = 0  # whose stock or discard pile the card comes from, if not the mover's
    pile: int = 0  # which discard pile it comes from
    onto: int = 0
    reveals: Card = UNKNOWN

    @property
    def source_seat(self) -> int:
        return self.owner or self.seat


class Pass(NamedTuple):
    seat: int


class Reveal(NamedTuple):
    seat: int
    card: Card


class Foul(NamedTuple):
    code: Code
    seat: int
    card: Card = UNKNOWN
    due: Card = UNKNOWN  # the value that the building pile needed
    wronged: int = 0  # whose turn or pile it was


class Table(NamedTuple):
    turn: int
    builds: tuple[int, ...]
    stock_left: tuple[int, ...]
    stock_tops: tuple[Card, ...]
    discards: tuple[tuple[tuple[Card, ...], ...], ...]
    partners: tuple[tuple[int, ...], ...] = ()
    allowed: tuple[Code, ...] = ()  # the fouls that count as legal at this table

    @property
    def players(self) -> int:
        return len(self.stock_left)

    def after(self, seat: int) -> int:
        return seat % self.players + 1

    def team(self, seat: int) -> tuple[int, ...]:
        return next((team for team in self.partners if seat in team), (seat,))

    def build(self, number: int) -> int:
        return self.builds[number - 1] if number <= len(self.builds) else 0

    def discard(self, seat: int, number: int) -> tuple[Card, ...]:
        piles = self.discards[seat - 1]
        return piles[number - 1] if number <= len(piles) else ()

    def with_build(self, number: int, value: int) -> "Table":
        return self._replace(builds=_with_pile(self.builds, number, value % HIGHEST, 0))

    def with_discard(self, seat: int, number: int, cards: tuple[Card, ...]) -> "Table":
        piles = _with_pile(self.discards[seat - 1], number, cards, ())
        return self._replace(discards=_put(self.discards, seat, piles))

    def with_stock(self, seat: int, top: Card, left: int) -> "Table":
        """Only a stock that is known to be empty is: a count alone stops at one."""
        left = 0 if top == NO_CARD else max(1, left)
        return self._replace(
            stock_tops=_put(self.stock_tops, seat, top),
            stock_left=_put(self.stock_left, seat, left),
        )

    @property
    def winners(self) -> tuple[int, ...]:
        for seat, left in enumerate(self.stock_left, 1):
            if not left and not any(self.stock_left[mate - 1] for mate in self.team(seat)):
                return self.team(seat)
        return ()


# A whole table stands for a restatement: things are now so, however they came to be.
Entry = Move | Pass | Reveal | Table


def _put(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    return (*items[: number - 1], item, *items[number:])


def _with_pile(piles: tuple[T, ...], number: int, pile: T, empty: T) -> tuple[T, ...]:
    """A fifth pile that the table lets stand has a place only as long as it has cards."""
    piles = _put(piles + (empty,) * (number - len(piles)), number, pile)
    while len(piles) > MAX_PILES and not piles[-1]:
        piles = piles[:-1]
    return piles


def usual_stock(players: int) -> int:
    return 30 if players < 5 else 20


def opposite_partners(players: int) -> tuple[tuple[int, ...], ...]:
    half = players // 2
    return tuple((seat, seat + half) for seat in range(1, half + 1)) if players in (4, 6) else ()


def deal(
    stock_tops: Sequence[Card],
    stock: int | Sequence[int],
    first: int = 1,
    partners: tuple[tuple[int, ...], ...] = (),
    allowed: tuple[Code, ...] = (),
) -> Table:
    """`stock` is the size of every stock, or of each seat's."""
    players = len(stock_tops)
    sizes = (stock,) * players if isinstance(stock, int) else tuple(stock)
    discards = (((),) * MAX_PILES,) * players
    return Table(first, (0,) * MAX_PILES, sizes, tuple(stock_tops), discards, partners, allowed)


def points(table: Table) -> tuple[int, ...]:
    """What each seat scores towards a match. Partners each score their team's points."""
    won = WINNERS_POINTS + POINTS_A_CARD * sum(table.stock_left)
    return tuple(won * (seat in table.winners) for seat in range(1, table.players + 1))


def _may_be(card: Card, other: Card) -> bool:
    return card == other or UNKNOWN in (card, other)


def holds_card(table: Table, move: Move) -> bool:
    """Whether the pile that the move takes from can hold its card at all."""
    if move.source is Source.STOCK:
        top = table.stock_tops[move.source_seat - 1]
        return top != NO_CARD and _may_be(top, move.card)
    if move.source is Source.DISCARD:
        return any(_may_be(card, move.card) for card in table.discard(move.source_seat, move.pile))
    return True


def judge(table: Table, move: Move | Pass) -> Foul | None:
    """The first rule broken that this table does not let pass."""
    for foul in broken_rules(table, move):
        if foul.code not in table.allowed:
            return foul
    return None


def broken_rules(table: Table, move: Move | Pass) -> Iterator[Foul]:
    """In this order: whose turn, whose pile, which source, a fifth pile, the value."""
    seat, card = move.seat, UNKNOWN if isinstance(move, Pass) else move.card
    if seat != table.turn:
        yield Foul(Code.OUT_OF_TURN, seat, card, wronged=table.turn)
    if isinstance(move, Pass):
        return
    if move.onto not in (0, seat):
        yield Foul(Code.FOREIGN_PILE, seat, card, wronged=move.onto)
    if move.source is not Source.HAND and move.source_seat not in table.team(seat):
        yield Foul(Code.FOREIGN_PILE, seat, card, wronged=move.owner)
    yield from _broken_by_discard(table, move) if move.onto else _broken_by_play(table, move)


def _opens_fifth(piles: Sequence[object], number: int) -> bool:
    if number <= len(piles) and piles[number - 1]:
        return False
    return number > MAX_PILES or sum(map(bool, piles)) >= MAX_PILES


def _broken_by_discard(table: Table, move: Move) -> Iterator[Foul]:
    if move.source is Source.STOCK:
        yield Foul(Code.STOCK_DISCARDED, move.seat, move.card)
    if move.source is Source.DISCARD:
        yield Foul(Code.DISCARD_MOVED, move.seat, move.card)
        if _is_buried(table, move):
            yield Foul(Code.BURIED_CARD, move.seat, move.card)
    if _opens_fifth(table.discards[move.onto - 1], move.target):
        yield Foul(Code.FIFTH_DISCARD, move.seat, move.card)


def _broken_by_play(table: Table, move: Move) -> Iterator[Foul]:
    if move.source is Source.DISCARD and _is_buried(table, move):
        yield Foul(Code.BURIED_CARD, move.seat, move.card)
    if _opens_fifth(table.builds, move.target):
        yield Foul(Code.FIFTH_BUILD, move.seat, move.card)
    due = table.build(move.target) + 1
    if move.card not in (due, WILD, UNKNOWN):
        yield Foul(Code.BAD_START if due == 1 else Code.WRONG_NUMBER, move.seat, move.card, due)


def _is_buried(table: Table, move: Move) -> bool:
    top = table.discard(move.source_seat, move.pile)[-1:]
    return not top or not _may_be(top[0], move.card)


def is_tidying(table: Table, move: Move) -> bool:
    """Where discards may be moved from pile to pile, doing so does not end the turn."""
    return bool(move.onto) and move.source is Source.DISCARD and Code.DISCARD_MOVED in table.allowed


def apply(table: Table, entry: Entry) -> Table:
    """The table afterwards. A foul is carried out as it was made, for a table that plays on."""
    if isinstance(entry, Table):
        return entry
    if isinstance(entry, Pass):
        return table._replace(turn=table.after(entry.seat))
    if isinstance(entry, Reveal):
        return table.with_stock(entry.seat, entry.card, table.stock_left[entry.seat - 1])
    table = _take(table, entry)
    if entry.onto:
        cards = (*table.discard(entry.onto, entry.target), entry.card)
        table = table.with_discard(entry.onto, entry.target, cards)
        return table if is_tidying(table, entry) else table._replace(turn=table.after(entry.seat))
    stands_in = entry.card in (WILD, UNKNOWN)
    return table.with_build(
        entry.target, table.build(entry.target) + 1 if stands_in else entry.card
    )


def _take(table: Table, move: Move) -> Table:
    seat = move.source_seat
    if move.source is Source.STOCK:
        return table.with_stock(seat, move.reveals, table.stock_left[seat - 1] - 1)
    if move.source is Source.DISCARD:
        cards = table.discard(seat, move.pile)
        matches = [i for i, card in enumerate(cards) if _may_be(card, move.card)]
        depth = max(matches, default=len(cards) - 1)
        return table.with_discard(seat, move.pile, cards[:depth] + cards[depth + 1 :])
    return table


class Game:
    """A table with its past, so that moves can be undone."""

    def __init__(self, table: Table) -> None:
        self._tables = [table]

    @property
    def table(self) -> Table:
        return self._tables[-1]

    def push(self, entry: Entry) -> Foul | None:
        """Carries the entry out, unless it is a foul."""
        foul = judge(self.table, entry) if isinstance(entry, Move | Pass) else None
        if foul is None:
            self._tables.append(apply(self.table, entry))
        return foul

    def undo(self) -> None:
        if len(self._tables) == 1:
            raise IndexError("no move to undo")
        self._tables.pop()
