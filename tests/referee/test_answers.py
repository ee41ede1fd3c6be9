"""What a person says on the page is evidence: if it is true, it leaves the referee no worse off."""

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from benchmarks.simulation import gestures
from benchmarks.simulation.replay import answered_lines, score
from benchmarks.simulation.untidy import untidy_game
from referee.entries import Accept, Confirm, Options, SetCard, SetNeed, SetStock
from referee.inference.belief import Role
from referee.problem import Problem
from referee.rules import NO_CARD, Move, Source
from tests.support.scripted import (
    Script,
    blurred,
    builds,
    discard,
    mark,
    misread,
)
from tests.support.sitting import Sitting


def with_a_squared_run():
    """Seat 1 has laid a 2 and a 3 so neatly that they are just like one card."""
    script = Script().turn(Move(1, 1, 1), discard(1, 5)).turn(discard(2, 6)).turn(Move(1, 1, 2))
    return script.lay(Move(1, 3, 1))


def with_a_card_lent():
    """In seat 1's turn, by the arm of seat 3."""
    script = Script(((8, 8), (9, 9), (10, 10))).turn(Move(1, 1, 1), discard(1, 4))
    script.turn(discard(2, 5)).turn(discard(3, 6)).turn(Move(1, 2, 1)).wait(2)
    gestures.hand_over(script.stage, Move(1, 3, 1), 3)
    return script


def test_a_run_that_is_vouched_for_after_the_discard_goes_in_ahead_of_it():
    script = with_a_squared_run().lay(discard(1, 9, 2)).wait(1)
    asked = script.stage.t
    sitting = Sitting(script.turn(Move(2, 4, 1)).observations()).until(asked).correct(Accept())
    result = sitting.until().result
    assert result.moves[-4:] == [*builds(1, 2, 3), discard(1, 9, 2), Move(2, 4, 1)]
    assert (result.remarks, result.of("state")) == (["ask", "cleared"], [])


def test_a_card_that_was_for_another_player_leaves_them_their_turn():
    result = Sitting(with_a_card_lent().observations()).until().correct(Accept()).result
    assert result.remarks == ["ask", "cleared"]
    assert (result.moves[-1], result.table.turn) == (Move(1, 3, 1), 1)


@pytest.mark.parametrize("earlier", [[], [discard(1, 9, 2), discard(2, 7, 2)]])
def test_the_answer_to_a_card_out_of_turn_means_what_its_button_says(earlier):
    """That the last player had discarded; or, after the accused's own discard, that it was lent."""
    script = Script().turn(Move(1, 1, 1), discard(1, 5)).turn(discard(2, 6)).turn(Move(1, 2, 1))
    for move in earlier:
        script.turn(move)
    sitting = Sitting(script.lay(Move(2, 3, 1)).observations()).until().correct(Accept())
    mover = 1 if earlier else 2
    assert (sitting.result.moves[-1], sitting.result.table.turn) == (Move(mover, 3, 1), mover)


@pytest.mark.parametrize("further", [discard(1, 5, 2), Move(1, 2, 2)])
def test_a_last_card_that_was_fine_wins_though_its_player_has_moved_on(further):
    script = Script(((9,), (2,))).turn(Move(1, 1, 1), discard(1, 7)).turn(discard(2, 6))
    script.turn(Move(1, 1, 2), Move(1, 9, 1, Source.STOCK, reveals=NO_CARD), further).wait(2)
    called = script.stage.t
    sitting = Sitting(script.wait(10).observations(), Options(stock=1)).until(called)
    result = sitting.correct(Accept()).until().result
    assert ([win["winner"] for win in result.of("win")], result.table.winners) == ([1], (1,))


def test_a_card_stays_in_its_own_turn_through_one_correction_after_another():
    script = Script().turn(*builds(1, 1, 2, 9), discard(1, 5)).wait(1)
    sitting = Sitting(script.observations()).until(script.stage.t - 5)
    place = sitting.referee.snapshot().open_call.place
    result = sitting.correct(SetNeed(place, 4)).correct(SetNeed(place, 9)).result
    assert result.remarks == ["wrong_number", "wrong_number", "overruled"]
    assert (result.table.build(1), result.table.turn) == (9, 2)


def test_a_misread_card_that_is_corrected_after_the_discard_is_not_out_of_turn():
    script = Script().turn(*builds(1, 1, 2, 3), discard(1, 5)).wait(1)
    sitting = Sitting(misread(script.observations(), 3, 11)).until(script.stage.t - 5)
    result = sitting.correct(SetCard(sitting.place(Role.BUILD, 11), 3)).result
    assert result.moves == [*builds(1, 1, 2, 3), discard(1, 5)]
    assert result.remarks == ["wrong_number", "overruled"]


def test_counting_a_stock_does_not_turn_a_wrong_number_into_a_move_out_of_turn():
    script = Script().turn(*builds(1, 1, 2, 11), discard(1, 5)).wait(1)
    sitting = Sitting(script.observations()).until(script.stage.t - 5).correct(SetStock(2, 9))
    assert sitting.result.remarks == ["wrong_number", "noted"]
    assert sitting.referee.snapshot().open_call.foul.due == 3


def test_counting_a_stock_leaves_open_whether_a_jump_was_a_run():
    asked = mark(script := with_a_squared_run())
    seen = script.lay(Move(1, 4, 1), discard(1, 9, 2)).wait(15).observations()
    result = Sitting(seen).until(asked).correct(SetStock(2, 9)).until().result
    assert [move.card for move in result.moves[-4:]] == [2, 3, 4, 9]


@pytest.mark.parametrize("answer", [Accept(), Confirm()])
def test_an_answer_to_no_question_is_refused_though_some_account_has_a_foul(answer):
    script = Script().turn(Move(1, 1, 1))
    gestures.lay_run(script.stage, builds(1, 2, 3), fan_mm=5)
    with pytest.raises(Problem, match="nothing_to_overrule"):
        Sitting(script.observations()).until().correct(answer)


def test_a_card_that_was_not_named_in_the_question_is_not_named_in_the_call():
    sitting = Sitting(blurred(with_a_squared_run().observations(), {3: 0.6, 4: 0.4})).until()
    assert sitting.correct(Confirm()).result.spoken_of("type", "card") == [
        ("ask", None),
        ("foul", None),
    ]


@settings(max_examples=6, deadline=None, phases=[Phase.generate])
@given(st.integers(0, 999), st.floats(0.1, 0.9))
def test_a_count_that_the_referee_had_right_leaves_every_doubt_as_it_was(seed, share):
    def doubts():
        beliefs = sitting.referee._judge._view.search.leader.beam.beliefs
        return {it.surface() for it in beliefs if not it.stood}

    _, seen, options = untidy_game(seed)
    sitting = Sitting(seen, options).until(share * seen[-1].t)
    now = sitting.referee.snapshot()
    assume(now and now.has_begun and not now.table.winners and now.table.stock_tops[0] > 0)
    before = doubts()
    sitting.correct(SetStock(1, now.table.stock_left[0]))
    assert len(doubts()) == len(before)


def test_a_count_that_is_confirmed_while_the_last_card_is_held_does_not_cost_the_win():
    played, seen, options = untidy_game(2)
    sitting = Sitting(seen, options).until(71.5).correct(SetStock(2, 1)).until()
    assert score(played.truth, sitting.lines)["winners_right"] == 1


@pytest.mark.parametrize("seed", [209, 279])
def test_an_answer_in_the_first_rounds_leaves_open_who_began(seed):
    played, seen, options = untidy_game(seed)
    lines = answered_lines(played.truth, seen, options)
    counts = score(played.truth, lines)
    assert any(line.get("answered") for line in lines)
    assert (counts["false_calls"], counts["winners_right"]) == (0, 1)
