"""Disagreeing with the referee by lifting the card and laying it again."""

import pytest

from benchmarks.simulation.stage import Manner
from referee.entries import Options, SetStock
from referee.observation import Change
from referee.rules import Move, Source
from skipbo.demo import actors
from tests.support.scripted import Script, builds, discard, mark, with_each_sighting
from tests.support.sitting import Sitting

WRONG, MAY_BE_A_RUN = Move(1, 11, 1), Move(1, 5, 1)
FROM_STOCK, ONTO_TOMS = Move(1, 9, 1, Source.STOCK), Move(1, 8, 1, onto=2)


def disputed(move, wait_s=5):
    script = Script().turn(*builds(1, 1, 2), discard(1, 5)).turn(discard(2, 6))
    return script.turn(move).wait(wait_s)


def in_place(script, move):
    stage, spot = script.stage, actors.target_spot(move)
    stage.reach_in(move.seat)
    stage.take(spot)
    stage.drop(spot)
    stage.withdraw()
    return script


def by_way_of_the_hand(script, move, seconds=0.2):
    actors.take_back(script.stage, move)
    return script.wait(seconds).lay(move)


@pytest.mark.parametrize(
    ("move", "again", "needs"),
    [
        (WRONG, in_place, 12),
        (MAY_BE_A_RUN, in_place, 6),
        (FROM_STOCK, in_place, 10),
        (ONTO_TOMS, in_place, 3),
    ],
)
def test_a_card_that_is_laid_again_stands_and_is_spoken_of_once(move, again, needs):
    result = again(disputed(move), move).wait(2).refereed()
    assert len(result.of("foul") + result.of("ask")) == 1
    assert (result.foul, result.table.build(1) + 1) == (None, needs)
    assert result.remarks[1] in ("overruled", "cleared")
    assert move.card in (needs - 1, *result.table.discard(2, 1))


@pytest.mark.parametrize("move", [WRONG, MAY_BE_A_RUN])
@pytest.mark.parametrize("seconds", [0.2, 8])
def test_the_same_mistake_made_again_from_the_hand_is_called(move, seconds):
    result = by_way_of_the_hand(disputed(move), move, seconds).refereed()
    assert result.remarks[1:] == ["cleared", "wrong_number"]


def test_the_same_mistake_made_again_from_the_stock_by_an_arm_that_never_left_is_called():
    script = disputed(FROM_STOCK)
    script.stage.manner = Manner(lingering=1)
    actors.take_back(script.stage, FROM_STOCK)
    script.stage.linger(1)
    result = script.lay(FROM_STOCK).wait(2).refereed()
    assert (result.spoken_of("type", "card"), result.table.build(1)) == ([("foul", 9)] * 2, 2)
    assert "overruled" not in result.remarks


def test_another_wrong_card_is_no_answer():
    script = disputed(WRONG)
    actors.take_back(script.stage, WRONG)
    remarks = script.lay(Move(1, 12, 1)).refereed().remarks
    assert remarks == ["wrong_number", "cleared", "wrong_number"]


def test_a_twin_that_is_carried_off_is_no_answer_though_the_pile_looks_only_nudged():
    twin = Move(1, 2, 1)
    script = disputed(twin)
    lifted = script.stage.t
    actors.take_back(script.stage, twin)
    nudged = Change(0.01, 0.94, 0.01, 0.01, 0.01, 0.01, 0.01)

    def askew(seen):
        top = seen.top._replace(look=1000, echoes=())
        return seen._replace(top=top, change=nudged) if seen.top.face == 2 else seen

    seen = [
        o._replace(sightings=tuple(map(askew, o.sightings))) if o.t > lifted else o
        for o in script.observations()
    ]
    result = script.refereed(seen)
    assert (result.remarks, result.table.build(1)) == (["wrong_number", "cleared"], 2)


def test_a_card_that_is_jostled_when_one_laid_on_it_is_taken_back_is_no_answer():
    script, further = disputed(WRONG), Move(1, 12, 1)
    lifted = script.lay(further).wait(2).stage.t
    actors.take_back(script.stage, further)

    def askew(seen):
        is_the_card = seen.top and seen.top.face == WRONG.card
        return seen._replace(top=seen.top._replace(look=1000, echoes=())) if is_the_card else seen

    result = script.refereed(with_each_sighting(script.observations(), askew, lifted))
    assert (result.remarks, result.table.build(1)) == (["wrong_number"], 2)


def test_a_card_that_was_covered_and_uncovered_can_still_be_laid_again_in_answer():
    script, further = disputed(WRONG, wait_s=2), Move(1, 12, 1)
    actors.take_back(script.lay(further).wait(1).stage, further)
    script.wait(2)
    assert in_place(script, WRONG).wait(2).refereed().remarks == ["wrong_number", "overruled"]


@pytest.mark.parametrize("has_discarded", [False, True])
def test_a_correction_before_the_second_turn_leaves_open_which_way_play_goes(has_discarded):
    script = Script(((7, 7), (8, 8), (9, 9)), to_the_right=True).turn(*builds(1, 1, 2))
    moments = mark(script), mark(script.lay(discard(1, 5)))
    seen = script.turn(discard(2, 6)).turn(discard(3, 4)).observations()
    sitting = Sitting(seen, Options(stock=2)).until(moments[has_discarded])
    result = sitting.correct(SetStock(1, 5)).until().result
    assert (result.remarks, result.table.stock_tops) == (["noted"], (7, 8, 9))
