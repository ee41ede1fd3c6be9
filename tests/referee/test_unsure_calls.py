"""What has an innocent reading that the camera cannot rule out is asked about, and not called."""

import pytest

from benchmarks.simulation import gestures
from benchmarks.simulation.replay import referee_lines
from benchmarks.simulation.untidy import untidy_game
from referee.entries import Accept, SetTurn
from referee.observation import Carried, Change
from referee.rules import WILD, Move, Source
from skipbo.demo import actors
from tests.support.scripted import Result, Script, builds, discard, mark, with_each_sighting
from tests.support.sitting import Sitting


def test_a_next_player_who_starts_in_plain_view_of_no_discard_is_called():
    script = Script().turn(*builds(1, 1, 2)).wait(2).regret(discard(2, 5))
    assert script.refereed().remarks == ["out_of_turn", "cleared"]


def test_a_second_discard_is_called():
    script = Script().turn(Move(1, 1, 1), discard(1, 4)).wait(2).regret(discard(1, 5, 2))
    assert script.refereed().remarks == ["out_of_turn", "cleared"]


def test_a_run_may_lie_on_a_run_that_a_wild_tops():
    script = Script().turn(Move(1, 1, 1))
    for run in ((2, 3), (4, 5, 6, WILD), (8, 9, 10)):
        gestures.lay_run(script.wait(2).stage, builds(1, *run))
        script.wait(2).turn(discard(1, run[0])).turn(discard(2, run[0]))
    assert script.refereed().of("foul") == []


@pytest.mark.parametrize(("card", "remark"), [(7, "ask"), (8, "wrong_number")])
def test_a_saved_nine_may_be_a_six(card, remark):
    script = Script().turn(*builds(1, 1, 2, 3, 4, 5)).turn(*builds(1, 6, 7, 8, 9))
    stopped = mark(script)
    sitting = Sitting(script.wait(4).lay(Move(1, card, 1)).observations()).until(stopped)
    assert sitting.take_over(sitting.past()).until().result.remarks == ["taken_up", remark]


@pytest.mark.parametrize(("card", "remark"), [(3, "ask"), (2, "wrong_number")])
def test_two_wilds_may_be_one_that_was_nudged_though_no_rival_belief_is_left(card, remark):
    told = mark(script := Script().turn(*builds(1, 1, WILD, WILD)))
    sitting = Sitting(script.lay(Move(1, card, 1)).observations()).until(told)
    assert sitting.correct(SetTurn(1)).until().result.remarks == ["noted", remark]


def test_a_card_on_a_wild_is_only_asked_about_if_a_wrong_number_stands_under_that():
    called = mark(game := Script().turn(*builds(1, 1, 2, 3, 10)))
    stopped = mark(game.lay(Move(1, WILD, 1), discard(1, 5)).turn(discard(2, 6)))
    sitting = Sitting(game.wait(3).turn(Move(1, 2, 1)).observations())
    sitting.until(called).correct(Accept()).until(stopped)
    result = sitting.take_over(sitting.past()).until().result
    assert result.spoken_of("type", "card") == [("foul", 10), ("ask", 2)]


def test_the_arm_that_lifted_a_card_counts_when_none_is_seen_to_lay_it():
    script = Script(((9, 9), (10, 1), (11, 11))).turn(discard(1, 4)).turn(discard(2, 5))
    began = mark(script)
    actors.lay(script.stage, Move(2, 1, 1, Source.STOCK))

    def unarmed(sighting):
        is_laid = sighting.top and sighting.touch and sighting.top.face == 1
        return (
            sighting._replace(touch=sighting.touch._replace(origin=None)) if is_laid else sighting
        )

    result = script.refereed(with_each_sighting(script.observations(), unarmed, began))
    assert [line["seat"] for line in result.of("foul") + result.of("ask")] == [2]


def test_a_twin_whose_edges_show_is_called_though_no_hand_was_seen_to_stop():
    began = mark(script := Script().turn(*builds(1, 1, 2)))
    seen = script.lay(Move(1, 2, 1)).observations()

    def passed_by(sighting):
        touch = sighting.touch and sighting.touch._replace(miss=1.2, visits=0)
        return sighting._replace(touch=touch)

    assert script.refereed(with_each_sighting(seen, passed_by, began)).remarks == ["wrong_number"]


def test_a_new_pile_with_no_bare_table_and_no_card_seen_before_it_is_only_asked_about():
    began = mark(script := Script().turn(Move(1, 1, 1)))
    seen = script.lay(Move(1, 7, 2, Source.STOCK)).observations()

    def unpictured(sighting):
        touch = sighting.touch and sighting.touch._replace(brought=None)
        return sighting._replace(change=None, touch=touch)

    assert script.refereed(seen).remarks == ["bad_start"]
    assert script.refereed(with_each_sighting(seen, unpictured, began)).remarks == ["ask"]


def test_a_card_is_never_called_where_the_pictures_show_that_one_went():
    script = Script().turn(Move(1, 1, 1), discard(1, 12))
    began, lifted = script.stage.t, Change(0, 0, 0, 0, 0.85, 0, 0.15)
    seen = script.lay(discard(1, 4)).observations()
    assert script.refereed(seen).remarks == ["out_of_turn"]
    seen = with_each_sighting(seen, lambda each: each._replace(change=lifted), began)
    assert script.refereed(seen).of("foul") == []


def test_a_card_that_an_empty_hand_seems_to_uncover_is_not_called():
    script = Script().turn(Move(1, 1, 1), discard(1, 12))
    began, seen = script.stage.t, script.lay(discard(1, 4)).observations()

    def uncovered(sighting):
        touch = sighting.touch and sighting.touch._replace(brought=Carried(0.1), took=Carried(0.5))
        return sighting._replace(touch=touch, change=Change(0, 0.2, 0.2, 0, 0.6, 0))

    assert script.refereed(with_each_sighting(seen, uncovered, began)).of("foul") == []


def test_a_card_that_passed_is_not_called_when_another_seating_takes_the_lead():
    """A hand that is laid down face up is taken for a stock, and its card for a stock card."""
    played, seen, options = untidy_game(369)
    result = Result(referee_lines([each for each in seen if each.t < 42], options))
    assert not [line for line in played.truth if line["type"] == "foul" and 30 < line["t"] < 42]
    assert [line for line in result.of("foul") if line["t"] > 30] == []
