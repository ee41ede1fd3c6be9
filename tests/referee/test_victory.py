"""Any later move withdraws a win. Clearing the table does not."""

import pytest

from benchmarks.simulation import handling
from referee.api import Options
from referee.entries import NewView, SetStock
from referee.rules import NO_CARD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from skipbo.storage import saved_games
from tests.support.evening import Evening
from tests.support.scripted import Script, discard, mark
from tests.support.sitting import Sitting


def stock_gone():
    game = Script(((2,), (5,))).turn(Move(1, 1, 1), discard(1, 6)).turn(discard(2, 8))
    return game, mark(game.turn(Move(1, 2, 1, Source.STOCK, reveals=NO_CARD)))


@pytest.mark.parametrize("later", [Move(1, 3, 1), discard(1, 9), discard(1, 9, pile=2)])
def test_a_later_move_withdraws_a_win_though_the_stock_stays_in_a_hand(later):
    game, gone = stock_gone()
    sitting = Sitting(game.wait(2).lay(later).wait(20).observations(), Options(stock=5)).until(gone)
    assert sitting.correct(SetStock(1, 0)).referee.is_over
    result = sitting.until().result
    assert "win_withdrawn" in result.remarks and not sitting.referee.is_over
    assert (result.table.winners, result.moves[-1].card) == ((), later.card)


@pytest.mark.parametrize("said", [1, 5])
@pytest.mark.parametrize(
    "later", [discard(2, 9, pile=2), Move(2, 1, 2), Move(2, 11, 1), discard(2, 8)]
)
def test_whatever_is_laid_after_a_draw_withdraws_a_win(later, said):
    game, _ = stock_gone()
    result = game.wait(4).turn(later).refereed(stock=said)
    assert len(result.of("win")) == 1 and "win_withdrawn" in result.remarks


def test_a_hand_that_is_laid_down_after_a_counted_win_withdraws_nothing():
    game, _ = stock_gone()
    result = game.wait(4).lay(discard(2, 9, pile=2)).refereed()
    assert (len(result.of("win")), result.remarks) == (1, [])


def test_gathering_the_cards_withdraws_no_win():
    game, _ = stock_gone()
    for spot in (Spot("discard", 1, 1), Spot("discard", 2, 1), Spot("stock", 2)):
        handling.pick_up(game.stage, 1, spot)
    handling.put_down(game.stage, 1, actors.target_spot(Move(1, 3, 1)), 5)
    result = game.refereed()
    assert (len(result.of("win")), result.remarks) == (1, [])


def gather(game):
    for spot in [s for s, cards in game.wait(4).stage.piles.items() if cards and s.kind != "draw"]:
        handling.pick_up(game.stage, 1, spot)
    return game


def test_the_winners_discard_from_habit_withdraws_nothing():
    game, _ = stock_gone()
    result = game.lay(discard(1, 9)).wait(10).refereed()
    assert (len(result.of("win")), result.remarks) == (1, [])


@pytest.mark.parametrize("later", [discard(1, 10), discard(2, 10), Move(1, 3, 1)])
def test_any_move_after_that_discard_withdraws_the_win(later):
    game, _ = stock_gone()
    assert "win_withdrawn" in game.lay(discard(1, 9)).wait(3).lay(later).refereed().remarks


@pytest.mark.parametrize("has_a_new_view", [False, True])
@pytest.mark.parametrize("later", [[discard(2, 9)], [discard(1, 9), discard(2, 10)]])
def test_a_win_is_withdrawn_in_any_view_and_stands_again_at_the_gathering(later, has_a_new_view):
    game, gone = stock_gone()
    played_on = mark(game.wait(6).lay(*later).wait(4))
    sitting = Sitting(gather(game).observations(), Options(stock=1)).until(gone)
    won = sitting.result.table
    if has_a_new_view:
        sitting.correct(NewView())
        sitting.ahead[0] = sitting.ahead[0]._replace(sightings=sitting.top_cards.sightings())
    assert sitting.until(gone + 5).lines[-1]["type"] == "win"
    assert "win_withdrawn" in sitting.until(played_on).result.remarks
    assert not sitting.referee.is_over
    result = sitting.until().result
    assert sitting.referee.is_over and result.lines[-1]["type"] == "win"
    assert (result.table.stock_left, result.foul) == (won.stock_left, None)


def test_a_game_that_is_given_up_after_the_stock_is_back_has_no_winner():
    game, gone = stock_gone()
    handling.put_down(game.wait(2).lay(discard(2, 9)).wait(4).stage, 1, Spot("stock", 1), 11)
    sitting = Sitting(gather(game).observations(), Options(stock=1))
    assert sitting.until(gone).referee.is_over and not sitting.until().referee.is_over


def test_a_win_that_stands_again_is_scored_once_and_the_next_deal_is_a_new_game():
    game, _ = stock_gone()
    withdrawn = mark(game.wait(4).lay(discard(2, 9)))
    gathered = mark(gather(game))
    actors.deal(game.stage, ((2,), (8,)))
    game.wait(6).turn(Move(1, 1, 1), Move(1, 2, 1, Source.STOCK, reveals=NO_CARD))
    with Evening(stock=1, points=True) as evening:
        evening.deal(game.observations())
        points = [evening.until(t).points[0] for t in (withdrawn, gathered, game.stage.t)]
    assert points == [0, 30, 60]
    assert [saved.summary.is_won for saved in saved_games.newest_first()] == [True, True]
