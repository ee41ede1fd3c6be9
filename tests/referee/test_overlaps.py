"""Cards that miss their pile, in part or altogether."""

import pytest

from referee.rules import WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import Script, builds, carry, discard

PILE, ASKEW = 4, 5


def at_three(off):
    """What is laid on ASKEW lies so far from the pile, and vision gives it a place of its own."""
    game = Script().turn(*builds(1, 1, 2, pile=PILE), discard(1, 7))
    stage = game.turn(Move(2, 3, PILE), discard(2, 6)).stage
    stage.move_spot(Spot("build", 0, ASKEW), stage.top_of(Spot("build", 0, PILE)) + off)
    actors.draw(stage, 1)
    return game


@pytest.fixture(params=[0.74, -1.1j, 0.7 - 0.9j])
def game(request):
    return at_three(request.param)


@pytest.mark.parametrize(("card", "then"), [(4, PILE), (4, ASKEW), (WILD, ASKEW)])
def test_a_card_that_lies_partly_on_its_pile_is_played_on_it(game, card, then):
    result = game.lay(Move(1, card, ASKEW)).wait(5).lay(Move(1, 5, then), discard(1, 9)).refereed()
    assert (result.remarks, result.table.builds) == ([], (5, 0, 0, 0))


def test_a_wild_that_may_have_opened_a_pile_gets_nobody_called(game):
    result = game.lay(Move(1, WILD, ASKEW)).wait(5).lay(Move(1, 5, PILE), discard(1, 9)).refereed()
    assert (result.of("foul"), result.table.build(1)) == ([], 5)


def test_a_wrong_one_is_spoken_of_and_may_be_taken_back(game):
    result = game.regret(Move(1, 9, ASKEW)).lay(Move(1, 4, PILE), discard(1, 9)).refereed()
    assert result.spoken_of("type", "card") == [("foul", 9)] and result.remarks[1:] == ["cleared"]
    assert result.table.builds == (4, 0, 0, 0)


def test_a_right_one_may_be_taken_back(game):
    result = game.regret(Move(1, 4, ASKEW)).lay(discard(1, 9)).refereed()
    assert (result.remarks, result.table.builds) == ([], (3, 0, 0, 0))


@pytest.mark.parametrize("off", [0.8, 1.6])
def test_a_card_that_falls_short_may_be_pushed_home(off):
    game = at_three(off).lay(Move(1, 4, ASKEW))
    carry(game, 1, Spot("build", 0, ASKEW), Spot("build", 0, PILE))
    result = game.lay(discard(1, 9)).refereed()
    assert (result.remarks, result.table.builds) == ([], (4, 0, 0, 0))


def test_one_that_is_left_beside_its_pile_is_a_bad_start():
    result = at_three(1.6).regret(Move(1, 4, ASKEW)).refereed()
    assert result.spoken_of("code", "card") == [("bad_start", 4)]


def test_a_wrong_card_on_the_older_top_may_be_taken_back(game):
    game.lay(Move(1, 4, ASKEW)).regret(Move(1, 11, PILE))
    result = game.lay(Move(1, 5, ASKEW), discard(1, 9)).refereed()
    assert result.spoken_of("code", "card") == [("wrong_number", 11)]
    assert (result.remarks[1:], result.table.builds) == (["cleared"], (5, 0, 0, 0))


@pytest.mark.parametrize("off", [0.6, 1.1j])
def test_a_discard_that_lies_partly_on_a_fourth_pile_is_no_fifth(off):
    game = Script()
    for pile in range(1, 5):
        game.turn(discard(1, 7 + pile, pile)).turn(discard(2, 6))
    game.stage.move_spot(Spot("discard", 1, 5), game.stage.top_of(Spot("discard", 1, 4)) + off)
    game.turn(discard(1, 1, 5)).turn(discard(2, 6))
    assert game.refereed().table.discard(1, 4) == (11, 1)
    result = game.turn(Move(1, 1, 1, Source.DISCARD, pile=5), discard(1, 3, 4)).refereed()
    assert (result.remarks, result.table.discard(1, 4)) == ([], (11, 3))
    assert result.moves[-2] == Move(1, 1, 1, Source.DISCARD, pile=4)
