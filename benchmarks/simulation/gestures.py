"""What families do that is no foul, acted out on a stage."""

from collections.abc import Sequence

from referee.inference.belief import BACK
from referee.rules import Card, Move
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from skipbo.demo.stage import Stage

COUNTING_S = (3.0, 6.0)
HEAP_CARDS = 3


def deal_in_view(stage: Stage, stocks: Sequence[Sequence[Card]]) -> None:
    """Seat 1 deals heaps, and each player squares theirs into a stock, with its top card last."""
    seats = range(1, len(stocks) + 1)
    for _ in range(HEAP_CARDS):
        for seat in seats:
            actors.put_down(stage, 1, Spot("heap", seat), BACK)
    for seat, cards in zip(seats, stocks, strict=True):
        stage.reach_in(seat)
        stage.take(Spot("heap", seat))
        stage.set(Spot("heap", seat), ())
        stage.go(stage.top_of(Spot("stock", seat)), 0.6)
        for face in [BACK] * (len(cards) - 1) + [cards[-1]]:
            stage.put(Spot("stock", seat), face)
        stage.hold(None)
        stage.withdraw()


def lay_run(stage: Stage, moves: Sequence[Move]) -> float:
    """Returns when the cards land."""
    target = actors.target_spot(moves[0])
    stage.reach_in(moves[0].seat, moves[-1].card)
    stage.go(stage.top_of(target))
    for move in moves:
        stage.put(target, move.card)
    landed = stage.t
    stage.hold(None)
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
    actors.pick_up(stage, seat, stock)
    stage.t += stage.rng.uniform(*COUNTING_S)
    stage.reach_in(seat, top or old_top.face)
    stage.go(stage.top_of(stock))
    stage.set(stock, (*below, stage.placed(stock, top or old_top.face, 0)))
    stage.hold(None)
    stage.withdraw()


def point_at(stage: Stage, seat: int, pile: Spot) -> None:
    stage.reach_in(seat)
    stage.go(stage.top_of(pile) + stage.layout.outward(seat) * 0.7, 0.6)
    stage.withdraw()
