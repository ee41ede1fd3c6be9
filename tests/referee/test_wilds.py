"""A wild may top a run, and the next number on its pile is all that says how long."""

import pytest

from benchmarks.simulation import gestures
from referee.api import Options
from referee.entries import SetNeed, Undo
from referee.rules import WILD, Move, Source
from skipbo.demo import actors
from tests.support.scripted import Script, builds, discard, mark, place_showing
from tests.support.sitting import Sitting


def with_a_run(*cards, stocks=((9, 9), (9, 9))):
    """It is fanned, and lies on a 1."""
    game = Script(stocks).turn(Move(1, 1, 1))
    gestures.lay_run(game.stage, builds(1, *cards), fan_mm=8)
    return game


def built(result):
    return [move.card for move in result.moves if not move.onto]


@pytest.mark.parametrize("source", [Source.HAND, Source.STOCK])
@pytest.mark.parametrize("covered", [(2,), (2, 3), (2, 3, 4)])
def test_a_run_is_found_under_the_wild_that_looked_like_several(covered, source):
    due, is_the_stocks = len(covered) + 4, source is Source.STOCK
    stock = 9, due if is_the_stocks else 9
    game = with_a_run(*covered, WILD, stocks=(stock, (9, 9))).lay(discard(1, 11))
    game.turn(Move(2, WILD, 1), discard(2, 12))
    result = game.turn(Move(1, due, 1, source, reveals=9 * is_the_stocks)).refereed()
    assert (result.remarks, built(result)) == ([], [1, *covered, WILD, WILD, due])
    assert {move.seat for move in result.moves[: len(covered) + 2]} == {1}


@pytest.mark.parametrize("lying_s", [3, 25])
@pytest.mark.parametrize("jump", [5, 6, 7])
def test_a_jump_that_is_taken_back_leaves_no_cards_under_the_wild(jump, lying_s):
    game = with_a_run(2, WILD).lay(discard(1, 11)).turn(slip := Move(2, jump, 1)).wait(lying_s)
    taken_back = actors.take_back(game.stage, slip)
    result = game.wait(2).lay(Move(2, 4, 1)).refereed()
    assert [line for line in result.of("foul") + result.of("ask") if line["t"] > taken_back] == []
    assert built(result) == [1, 2, WILD, 4]


def test_a_card_that_was_right_may_be_taken_back_off_the_wild_and_laid_again():
    game = with_a_run(2, 3, WILD).lay(discard(1, 11))
    actors.draw(game.stage, 2)
    result = game.regret(Move(2, 5, 1)).wait(2).lay(Move(2, 5, 1)).refereed()
    assert (result.of("foul"), built(result)) == ([], [1, 2, 3, WILD, 5])


@pytest.mark.parametrize(("need", "card"), [(5, 7), (5, 8), (8, 10)])
def test_no_run_is_implied_under_a_wild_whose_value_a_person_has_given(need, card):
    told = mark(game := with_a_run(2, 3, WILD).lay(discard(1, 11)))
    seen = game.turn(Move(2, card, 1)).observations()
    sitting = Sitting(seen, Options(stock=2)).until(told)
    result = sitting.correct(SetNeed(place_showing(seen, 1), need)).until().result
    assert result.spoken_of("card") == [(card,)]
    assert built(result)[:2] == [1, WILD] and result.table.build(1) in (need - 1, card)


def test_undoing_the_card_that_implied_a_run_takes_the_run_with_it():
    game = with_a_run(2, WILD).lay(discard(1, 11)).turn(jump := Move(2, 5, 1))
    laid = mark(game)
    actors.take_back(game.wait(2).stage, jump)
    sitting = Sitting(game.wait(2).lay(Move(2, 4, 1)).observations(), Options(stock=2)).until(laid)
    assert built(sitting.result) == [1, 2, 3, WILD, 5]
    result = sitting.correct(Undo()).until().result
    assert (result.spoken_of("card"), built(result)) == ([], [1, 2, WILD, 4])
