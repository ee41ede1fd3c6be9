"""A stock whose top card is turned up beside the rest of it."""

import pytest

from benchmarks.simulation import handling
from benchmarks.simulation.stage import Manner
from referee.rules import NO_CARD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from skipbo.demo.stage import BACK
from tests.support.scripted import Script, discard

FROM_THE_STOCK = [Move(1, 2, 1, Source.STOCK, reveals=3), Move(1, 3, 1, Source.STOCK, reveals=5)]
LAST_CARD = Move(1, 5, 1, Source.STOCK, reveals=NO_CARD)


@pytest.fixture(params=[-1.25j, 1.8], ids=["at its side", "behind it"])
def manner(request):
    return Manner(stock_rest=request.param)


def down_to_the_last_card(manner):
    game = Script(((5, 3, 2), (9, 9, 12)), manner).turn(Move(1, 1, 1), FROM_THE_STOCK[0])
    game.lay(discard(1, 8)).turn(discard(2, 7)).turn(FROM_THE_STOCK[1], discard(1, 10, 2))
    return game.turn(Move(2, 4, 1), discard(2, 11, 2))


def test_a_bare_place_beside_the_rest_is_no_win(manner):
    game = Script(((5, 3, 2), (9, 9, 12)), manner).turn(Move(1, 1, 1))
    actors.lay(game.stage, FROM_THE_STOCK[0])
    result = game.wait(8).refereed(stock=30)
    assert not result.of("win") and result.moves[-1].source is Source.STOCK


def test_each_card_is_counted_and_nothing_is_said(manner):
    result = down_to_the_last_card(manner).refereed()
    assert (result.table.stock_left, result.table.stock_tops) == ((1, 3), (5, 12))
    assert result.remarks == []


@pytest.mark.parametrize("said", [3, 30])
def test_the_last_card_wins_whatever_size_was_said(manner, said):
    game = down_to_the_last_card(manner)
    last_turn = game.stage.t
    result = game.turn(LAST_CARD).wait(8).refereed(stock=said)
    assert [(win["winner"], win["t"] > last_turn) for win in result.of("win")] == [(1, True)]


def test_a_stock_that_is_first_turned_up_at_its_turn_is_not_discarded(manner):
    game = Script(((5, 3, 2), (9, 9, BACK)), manner).turn(Move(1, 1, 1), discard(1, 8))
    actors.turn_up(game.stage, 2, 2, 12)
    result = game.turn(discard(2, 7)).turn(discard(1, 10, 2)).refereed()
    assert (result.remarks, result.table.stock_tops) == ([], (2, 12))


def test_the_rest_shows_that_a_stock_is_longer_than_was_said(manner):
    game = Script(((5, 3, 2), (9, 9, 12)), manner).turn(Move(1, 1, 1), FROM_THE_STOCK[0])
    actors.lay(game.stage, FROM_THE_STOCK[1])
    assert not game.wait(8).refereed(stock=2).of("win")


def test_a_hand_that_is_put_down_beside_the_last_card_is_not_the_rest(manner):
    game = down_to_the_last_card(manner)
    game.stage.move_spot(hand := Spot("hand", 1), game.stage.top_of(Spot("stock", 1)) + 1.5 + 1j)
    handling.put_down(game.stage, 1, hand, BACK)
    result = game.turn(LAST_CARD).wait(8).refereed(stock=30)
    assert [win["winner"] for win in result.of("win")] == [1]
