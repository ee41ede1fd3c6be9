"""The demo's game: two players, three cards in each stock, three mistakes."""

from random import Random

from referee import rules
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.artwork import demo_artwork
from skipbo.demo.film import Film
from skipbo.demo.layout import Layout
from skipbo.demo.stage import PlainManner, PlainStage

STOCK = 3
STOCKS = ((8, 5, 2), (1, 4, 9))
MOVES = (
    Move(1, 1, 1),
    Move(1, 2, 1, Source.STOCK, reveals=5),
    Move(1, 7, 2, onto=1),
    Move(2, 3, 1),
    Move(2, 10, 1),
    Move(2, WILD, 1),
    Move(2, 9, 1, Source.STOCK, onto=2),
    Move(2, 6, 2, onto=2),
    Move(1, 5, 1, Source.STOCK, reveals=8),
    Move(1, 6, 1, Source.DISCARD, owner=2, pile=2),
    Move(1, 6, 1),
    Move(1, 7, 1, Source.DISCARD, pile=2),
    Move(1, 8, 1, Source.STOCK, reveals=NO_CARD),
)
OPENING_S, LISTENING_S, THANKS_S, ENDING_S = 2.0, 6.5, 2.0, 5.0


def demo_film() -> Film:
    stage = PlainStage(Layout(players=2), PlainManner(), Random(0))
    actors.deal(stage, STOCKS)
    game = rules.Game(rules.deal([stock[-1] for stock in STOCKS], STOCK))
    stage.t, drawn = OPENING_S, 0
    for move in MOVES:
        if move.seat != drawn:
            drawn = move.seat
            actors.draw(stage, move.seat)
        actors.lay(stage, move)
        if game.push(move):
            stage.t += LISTENING_S
            actors.take_back(stage, move)
            stage.t += THANKS_S
        elif move.reveals > 0:
            actors.turn_up(stage, move.seat, move.seat, move.reveals)
    stage.t += ENDING_S
    return Film(stage, demo_artwork())
