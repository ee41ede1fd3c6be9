"""Runs that are gathered from the hand, the stock and the discards, and laid in one go."""

import pytest

from benchmarks.simulation import gestures, handling
from referee.rules import WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import Script, builds, carry, discard

SIX_FROM_THE_STOCK = Move(1, 6, 1, Source.STOCK, reveals=11)
FOUR, FIVE, WILD_DISCARD = (
    Move(1, card, 1, Source.DISCARD, pile=pile) for pile, card in enumerate((4, 5, WILD), 1)
)


@pytest.fixture
def game():
    """The first player has drawn, and the pile is at three."""
    game = Script(((9, 9, 11, 6), (10, 10, 10, 12))).turn(*builds(1, 1, 2, 3), discard(1, 4))
    for card, pile in ((5, 2), (WILD, 3)):
        game.turn(discard(2, 6 + pile)).turn(discard(1, card, pile))
    actors.draw(game.turn(discard(2, 7)).stage, 1)
    return game


def gather(game, run):
    stage = game.stage
    for source in filter(None, map(actors.source_spot, run)):
        carry(game, 1, source)
    gestures.lay_run(game.wait(1).stage, run, fan_mm=6)
    if SIX_FROM_THE_STOCK in run:
        actors.turn_up(stage, 1, 1, SIX_FROM_THE_STOCK.reveals)
    return game


@pytest.mark.parametrize(
    "run",
    [
        [FOUR, Move(1, 5, 1)],
        [Move(1, 4, 1), FIVE],
        [FOUR, FIVE, SIX_FROM_THE_STOCK],
        [*builds(1, 4, 5), SIX_FROM_THE_STOCK],
        [Move(1, 4, 1), FIVE, SIX_FROM_THE_STOCK, Move(1, 7, 1)],
        [WILD_DISCARD, Move(1, 5, 1)],
        [FOUR, Move(1, WILD, 1)],
    ],
    ids=lambda run: " ".join(f"{move.card}-{move.source.value}" for move in run),
)
def test_each_card_of_a_run_is_written_with_its_source(game, run):
    result = gather(game, run).lay(discard(1, 12, 4)).refereed()
    played = result.moves[-1 - len(run) : -1]
    assert [(m.card, m.source) for m in played] == [(m.card, m.source) for m in run]
    assert (result.remarks, result.table.build(1)) == ([], 3 + len(run))
    assert result.table.stock_left[0] == 4 - (SIX_FROM_THE_STOCK in run)


@pytest.mark.parametrize("jump", [FIVE, SIX_FROM_THE_STOCK])
def test_a_card_that_jumps_straight_from_its_pile_is_still_called(game, jump):
    assert game.regret(jump._replace(reveals=0)).refereed().remarks == ["wrong_number", "cleared"]


def test_a_jump_is_noticed_though_the_missing_card_is_in_the_other_hand(game):
    handling.pick_up(game.stage, 1, pile := actors.source_spot(FOUR))
    game.lay(Move(1, 5, 1)).wait(3)
    handling.put_down(game.stage, 1, pile, 4)
    actors.take_back(game.stage, Move(1, 5, 1))
    result = game.lay(discard(1, 12, 4)).refereed()
    assert result.spoken_of("code", "card") == [("wrong_number", 5)]
    assert (result.table.build(1), result.table.discard(1, 1)) == (3, (4,))


def test_a_gathered_run_may_be_taken_back_in_one_go(game):
    stage, build = game.stage, Spot("build", 0, 1)
    run = [FOUR, FIVE, SIX_FROM_THE_STOCK._replace(reveals=0)]
    gather(game, run).wait(3)
    stage.reach_in(1)
    stage.take(build)
    stage.set(build, stage.piles[build][:-2])
    stage.withdraw()
    for move in run[::-1]:
        handling.put_down(stage, 1, actors.source_spot(move), move.card)
    result = game.lay(discard(1, 12, 4)).refereed()
    assert (result.remarks, result.table.build(1), result.table.stock_left) == ([], 3, (4, 4))
    assert result.table.discards[0] == ((4,), (5,), (WILD,), (12,))


@pytest.mark.parametrize("under", [[], [11]], ids=["the whole pile", "off the top"])
@pytest.mark.parametrize("run", [[4, 5, 6], [4, WILD, 6, 7]], ids=str)
def test_discards_that_were_stacked_in_order_may_be_lifted_and_laid_together(game, run, under):
    for card in [*under, *run[::-1]]:
        actors.draw(game.lay(discard(1, card, 4)).turn(discard(2, 7)).stage, 1)
    stage, pile = game.stage, Spot("discard", 1, 4)
    stage.reach_in(1)
    stage.take(pile)
    stage.set(pile, stage.piles[pile][: len(under)])
    stage.withdraw()
    gestures.lay_run(game.wait(1).stage, builds(1, *run), fan_mm=6)
    result = game.lay(discard(1, 12)).refereed()
    assert result.moves[-1 - len(run) : -1] == [Move(1, c, 1, Source.DISCARD, pile=4) for c in run]
    assert result.remarks == []


def test_the_next_number_tells_what_lies_under_a_wild_that_was_gathered(game):
    result = gather(game, [Move(1, 4, 1), WILD_DISCARD]).lay(Move(1, 6, 1)).refereed()
    assert result.moves[-3:] == [Move(1, 4, 1), WILD_DISCARD, Move(1, 6, 1)]
    assert result.remarks == []
