"""What families do that is no foul, acted out on a stage."""

import cmath
import math
from collections.abc import Sequence

from benchmarks.simulation import handling
from benchmarks.simulation.scattered import cards_touch
from benchmarks.simulation.stage import MM, Stage
from referee.rules import MAX_PILES, Card, Move
from skipbo.demo import actors
from skipbo.demo.layout import ASIDE, DRAW, Spot
from skipbo.demo.stage import BACK, Lying

COUNTING_S, HOLDING_S = (3.0, 6.0), (0.0, 3.0)
HEAP_CARDS = 3
NUDGE_MM, NUDGE_TURN = (1.0, 7.0), 0.05  # the least and the most; and radians, on average
SQUARED_MM = 0.3  # between the cards of a pile that has been squared
SLIDE = (0.4, 1.4)  # card widths
SLIDE_TRIES = 6


def deal_in_view(stage: Stage, stocks: Sequence[Sequence[Card]]) -> None:
    """Seat 1 deals heaps, and each player squares theirs into a stock, with its top card last."""
    seats = range(1, len(stocks) + 1)
    for _ in range(HEAP_CARDS):
        for seat in seats:
            handling.put_down(stage, 1, Spot("heap", seat), BACK)
    for seat, cards in zip(seats, stocks, strict=True):
        stage.reach_in(seat)
        stage.take(Spot("heap", seat))
        stage.set(Spot("heap", seat), ())
        stage.go(stage.top_of(Spot("stock", seat)), 0.6)
        for face in [BACK] * (len(cards) - 1) + [cards[-1]]:
            stage.put(Spot("stock", seat), face)
        stage.hold(None)
        stage.withdraw()


def lay_run(stage: Stage, moves: Sequence[Move], fan_mm: float | None = None) -> float:
    """In one go, each card so far from the next, or else let fall. Returns when they land."""
    target = actors.target_spot(moves[0])
    stage.reach_in(moves[0].seat, moves[-1].card)
    if fan_mm is None:
        stage.go(stage.top_of(target))
        for move in moves:
            stage.put(target, move.card)
        stage.hold(None)
    else:
        stage.drop(target, [move.card for move in moves[:-1]], _any_way(stage, fan_mm * MM))
    landed = stage.t
    stage.withdraw()
    return landed


def hand_over(stage: Stage, move: Move, helper: int) -> float:
    """The mover passes the card to a helper, who lays it. Returns when it lands."""
    source = actors.source_spot(move)
    stage.reach_in(move.seat, None if source else move.card)
    if source:
        stage.take(source)
    stage.go(stage.layout.row(move.seat) * 0.9)
    stage.hold(None)
    stage.withdraw()
    return actors.lay(stage, Move(helper, move.card, move.target))


def look_under(stage: Stage, seat: int, pile: Spot) -> None:
    stage.reach_in(seat)
    stage.take(pile)
    stage.go(stage.top_of(pile) + stage.layout.outward(seat) * 2.6, 1.5)
    stage.drop(pile)
    stage.withdraw()


def count_stock(stage: Stage, seat: int, top: Card | None = None) -> None:
    """The whole stock leaves the picture, and comes back, with another card up if one is given."""
    stock = Spot("stock", seat)
    *below, old_top = stage.piles[stock]
    handling.pick_up(stage, seat, stock)
    stage.t += stage.rng.uniform(*COUNTING_S)
    _put_stock_back(stage, seat, below, top or old_top.face)


def build_from_stock_in_hand(stage: Stage, move: Move) -> float:
    """The stock is picked up, and comes back with its next card up. Returns when the card lands."""
    stock = Spot("stock", move.seat)
    below = stage.piles[stock][:-2]
    handling.pick_up(stage, move.seat, stock)
    landed = actors.lay(stage, Move(move.seat, move.card, move.target))
    stage.t += stage.rng.uniform(*HOLDING_S)
    _put_stock_back(stage, move.seat, below, move.reveals)
    return landed


def _put_stock_back(stage: Stage, seat: int, below: Sequence[Lying], top: int) -> None:
    stock = Spot("stock", seat)
    stage.reach_in(seat, top)
    stage.go(stage.top_of(stock))
    stage.set(stock, (*below, stage.placed(stock, top, 0)))
    stage.hold(None)
    stage.withdraw()


def take_back_two(stage: Stage, seat: int, pile: Spot) -> float:
    """Both at once, to the hand. Returns when they are there."""
    stage.reach_in(seat)
    stage.take(pile)
    stage.set(pile, stage.piles[pile][:-1])
    stage.withdraw()
    return stage.reaches[-1].keys[-1].t


def point_at(stage: Stage, seat: int, pile: Spot) -> None:
    stage.reach_in(seat)
    stage.go(stage.top_of(pile) + stage.layout.outward(seat) * 0.7, 0.6)
    stage.withdraw()


def offer(stage: Stage, seat: int, pile: Spot, card: Card) -> None:
    """Holds a card over a pile, and thinks better of it."""
    stage.reach_in(seat, card)
    stage.go(stage.top_of(pile) + cmath.rect(0.3, stage.rng.uniform(0, 7)), 0.6)
    stage.withdraw()


def lay_out_afresh(stage: Stage, seat: int, pile: Spot, by: complex = 0j) -> None:
    stage.reach_in(seat)
    stage.go(stage.top_of(pile), 0.5)
    stage.push(pile, by)
    stage.go(stage.top_of(pile), 0.1)
    stage.withdraw()


def nudge(stage: Stage, seat: int, pile: Spot) -> None:
    """Shifts the top card a little, or several, or all."""
    cards, rng = stage.piles[pile], stage.rng
    still = rng.choice((len(cards) - 1, rng.randrange(len(cards)), 0))
    by, turn = _any_way(stage, rng.uniform(*NUDGE_MM) * MM), rng.gauss(0, NUDGE_TURN)
    moved = [card._replace(at=card.at + by, angle=card.angle + turn) for card in cards[still:]]
    _rearrange(stage, seat, pile, [*cards[:still], *moved])


def square(stage: Stage, seat: int, pile: Spot) -> None:
    cards = stage.piles[pile]
    at, angle = cards[-1].at + stage.scatter(2 * MM), stage.layout.angle(pile)
    squared = [
        card._replace(
            at=at + stage.scatter(SQUARED_MM * MM),
            angle=card.angle + math.remainder(angle - card.angle, math.pi),
        )
        for card in cards
    ]
    _rearrange(stage, seat, pile, squared)


def slide(stage: Stage, seat: int, pile: Spot) -> None:
    """Moves a whole pile aside for good, if there is room."""
    for _ in range(SLIDE_TRIES):
        by = _any_way(stage, stage.rng.uniform(*SLIDE))
        if _has_room(stage, pile, stage.top_of(pile) + by):
            stage.shift_spot(pile, by)
            _rearrange(stage, seat, pile, [c._replace(at=c.at + by) for c in stage.piles[pile]])
            return


def _has_room(stage: Stage, pile: Spot, at: complex) -> bool:
    """In the picture, and clear of every other pile that there is or may be."""
    layout, numbers = stage.layout, range(1, MAX_PILES + 2)
    seats = range(1, layout.players + 1)
    spots = {DRAW, ASIDE, *stage.piles, *(Spot("build", 0, number) for number in numbers)}
    spots |= {Spot("discard", seat, number) for seat in seats for number in numbers}
    taken = [(stage.top_of(spot), layout.angle(spot)) for spot in spots - {pile}]
    taken += [(c[0].at, c[0].angle) for spot, c in stage.piles.items() if c and spot != pile]
    margin = layout.half_size - complex(abs(at.real), abs(at.imag))
    is_clear = not any(cards_touch((at, layout.angle(pile)), other) for other in taken)
    return is_clear and min(margin.real, margin.imag) > 1


def _rearrange(stage: Stage, seat: int, pile: Spot, cards: Sequence[Lying]) -> None:
    stage.reach_in(seat)
    stage.go(stage.top_of(pile), 0.3)
    stage.set(pile, tuple(cards))
    stage.go(stage.top_of(pile), 0.1)
    stage.withdraw()


def _any_way(stage: Stage, length: float) -> complex:
    return cmath.rect(length, stage.rng.uniform(0, math.tau))
