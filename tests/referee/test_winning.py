import pytest

from referee.api import Options
from referee.rules import NO_CARD, Move, Source
from skipbo.demo import actors
from tests.support.scripted import Script, builds, mark
from tests.support.sitting import Sitting

FOULS = {
    "wrong_number": Move(1, 6, 1, Source.STOCK, reveals=NO_CARD),
    "bad_start": Move(1, 6, 2, Source.STOCK, reveals=NO_CARD),
    "stock_discarded": Move(1, 6, 1, Source.STOCK, onto=1, reveals=NO_CARD),
}


@pytest.mark.parametrize("foul", FOULS.values(), ids=FOULS)
def test_a_foul_with_the_last_stock_card_during_a_pause_is_no_win(foul):
    paused = mark(game := Script(((6,), (9,))).turn(*builds(1, 1, 2)))
    over = mark(game.lay(foul))
    actors.take_back(game.wait(6).stage, foul)
    sitting = Sitting(game.wait(20).observations(), Options(stock=1)).until(paused)
    sitting.referee.set_paused(True)
    sitting.until(over).referee.set_paused(False)
    result = sitting.until().result
    assert (result.of("win"), result.table.stock_left) == ([], (1, 1))


def test_a_last_stock_card_that_nobody_saw_played_is_asked_about_before_the_win():
    paused = mark(game := Script(((6,), (9,))).turn(*builds(1, 1, 2)))
    over = mark(game.lay(*builds(1, 3, 4, 5), FOULS["wrong_number"]))
    sitting = Sitting(game.wait(20).observations(), Options(stock=1)).until(paused)
    sitting.referee.set_paused(True)
    sitting.until(over).referee.set_paused(False)
    assert [line["type"] for line in sitting.until().lines[-2:]] == ["ask", "win"]
