import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulation.replay import random_game
from referee.inference.belief import Role
from referee.overruling.corrections import (
    Accept,
    Confirm,
    SetCard,
    SetNeed,
    SetRole,
    SetStock,
    SetTurn,
    Undo,
)
from referee.problem import Problem
from referee.referee import Options
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.demo import actors
from tests.support.scripted import Script, builds, discard, mark
from tests.support.sitting import Sitting


def misread(observations, card, as_card):
    def swapped(sighting):
        if not sighting.top or sighting.top.face != card:
            return sighting
        odds = tuple(float(face == as_card) for face in range(1, 15))
        return sighting._replace(top=sighting.top._replace(odds=odds))

    return [seen._replace(sightings=tuple(map(swapped, seen.sightings))) for seen in observations]


def test_a_call_that_was_fine_stands_and_the_next_card_follows_it():
    game = Script().turn(*builds(1, 1, 2, 9))
    called = mark(game)
    sitting = Sitting(game.lay(Move(1, 10, 1)).observations()).until(called).correct(Accept())
    assert sitting.referee.snapshot().open_call is None
    result = sitting.until().result
    assert (result.remarks, result.table.builds[0]) == (["wrong_number", "overruled"], 10)


def test_a_misread_card_that_was_called_becomes_the_move_it_was():
    game = Script().turn(*builds(1, 1, 2, 3, 4, 5))
    called = mark(game)
    sitting = Sitting(misread(game.lay(*builds(1, 6, 2)).observations(), 5, 11)).until(called)
    result = sitting.correct(SetCard(sitting.place(Role.BUILD, 11), 5)).until().result
    assert [move.card for move in result.moves] == [1, 2, 3, 4, 5, 6]
    assert result.remarks == ["wrong_number", "overruled", "wrong_number"]


def test_a_corrected_discard_replaces_its_line_and_can_be_played_as_that_card():
    game = Script().turn(*builds(1, 1), discard(1, 2))
    laid = mark(game)
    game.turn(discard(2, 9)).turn(Move(1, 2, 1, Source.DISCARD, pile=1))
    seen = game.observations()
    early = [each for each in seen if each.t <= laid]
    sitting = Sitting(misread(early, 2, 12) + seen[len(early) :]).until(laid)
    result = sitting.correct(SetCard(sitting.place(Role.DISCARD, 12), 2)).until().result
    assert result.of("discard")[1]["replaces"] and result.remarks == ["noted"]
    assert result.moves[-1] == Move(1, 2, 1, Source.DISCARD, pile=1)


def test_a_corrected_card_that_is_still_wrong_is_called_by_its_right_name():
    game = Script().turn(*builds(1, 1, 9))
    sitting = Sitting(game.observations()).until()
    result = sitting.correct(SetCard(sitting.place(Role.BUILD, 9), 6)).result
    assert [call["card"] for call in result.of("foul")] == [9, 6]


def test_the_value_under_a_wild_can_be_set():
    game = Script().turn(*builds(1, 1, WILD))
    laid = mark(game)
    sitting = Sitting(game.lay(Move(1, 8, 1)).observations()).until(laid)
    result = sitting.correct(SetNeed(sitting.place(Role.BUILD, WILD), 8)).until().result
    assert (result.remarks, result.table.builds[0]) == (["noted"], 8)


@pytest.mark.parametrize("is_picked_up", [False, True])
def test_an_undone_move_stays_undone_whether_or_not_its_card_is_picked_up(is_picked_up):
    game = Script().turn(*builds(1, 1, 2), discard(1, 5))
    laid = mark(game)
    if is_picked_up:
        actors.take_back(game.stage, discard(1, 5))
    game.lay(Move(1, 3, 1))
    result = Sitting(game.observations()).until(laid).correct(Undo()).until().result
    assert ([move.card for move in result.moves], result.remarks) == ([1, 2, 3], ["undone"])


def test_undo_goes_back_through_corrections_and_moves_to_the_deal():
    sitting = Sitting(Script().turn(*builds(1, 1, 2)).observations()).until()
    sitting.correct(SetStock(2, 9))
    tables = [sitting.correct(Undo()).result.table for _ in range(3)]
    assert [(t.builds[0], t.stock_left[1]) for t in tables] == [(2, 4), (1, 4), (0, 4)]
    with pytest.raises(Problem, match="nothing_to_undo"):
        sitting.correct(Undo())


def test_giving_the_turn_to_the_accused_makes_their_card_a_move():
    game = Script().turn(*builds(1, 1)).wait(2).lay(Move(2, 2, 1))
    result = Sitting(game.observations()).until().correct(SetTurn(2)).result
    assert (result.moves[-1], result.table.turn) == (Move(2, 2, 1), 2)


@pytest.mark.parametrize(("answer", "remark"), [(Accept(), "cleared"), (Confirm(), "out_of_turn")])
def test_a_question_can_be_answered(answer, remark):
    game = Script().turn(*builds(1, 1), discard(1, 7)).turn(Move(2, 2, 1)).turn(Move(1, 3, 1))
    sitting = Sitting(game.observations()).until()
    assert sitting.referee.snapshot().is_question
    assert sitting.correct(answer).result.remarks == ["ask", remark]


def test_a_discard_laid_in_the_middle_can_be_given_its_role():
    game = Script().turn(Move(1, 1, 1), Move(1, 9, 2))
    called = mark(game)
    sitting = Sitting(game.turn(Move(2, 2, 1)).observations()).until(called)
    result = sitting.correct(SetRole(sitting.place(Role.BUILD, 9), Role.DISCARD, 1)).until().result
    assert result.moves[1:] == [discard(1, 9), Move(2, 2, 1)]
    assert result.remarks == ["bad_start", "overruled"]


def test_a_stock_and_a_discard_pile_can_change_roles():
    sitting = Sitting(Script().turn(Move(1, 1, 1), discard(1, 5)).observations()).until()
    with pytest.raises(Problem, match="stock_is_needed"):
        sitting.correct(SetRole(sitting.place(Role.STOCK, 9), Role.OTHER))
    table = sitting.correct(SetRole(sitting.place(Role.DISCARD, 5), Role.STOCK, 1)).result.table
    assert (table.stock_tops[0], table.discards[0][0], table.stock_left) == (5, (9,), (4, 4))


def test_a_win_can_be_undone_and_a_count_mended_after_it():
    game = Script(((1,), (5,))).turn(Move(1, 1, 1, Source.STOCK, reveals=NO_CARD))
    sitting = Sitting(game.observations(), Options(stock=1)).until()
    assert sitting.correct(SetStock(2, 7)).referee.is_over
    assert (len(sitting.result.of("win")), sitting.result.table.stock_left) == (2, (0, 7))
    assert not sitting.correct(Undo()).correct(Undo()).referee.is_over
    assert sitting.result.table.winners == ()


def test_a_pause_accuses_nobody_and_is_caught_up_with():
    game = Script().turn(*builds(1, 1))
    paused = mark(game)
    over = mark(game.lay(*builds(1, 2, 3)).regret(Move(1, 11, 1)))
    sitting = Sitting(game.wait(2).lay(*builds(1, 4)).observations()).until(paused)
    sitting.referee.set_paused(True)
    sitting.until(over).referee.set_paused(False)
    result = sitting.until().result
    assert (result.remarks, result.table.builds[0]) == ([], 4)


def test_just_after_a_pause_a_move_out_of_turn_is_only_asked_about():
    game = Script().turn(*builds(1, 1))
    paused = mark(game)
    over = mark(game.lay(*builds(1, 2)))
    game.wait(2).lay(*builds(1, 3, 4), discard(1, 7)).wait(2).lay(discard(1, 11, 2))
    sitting = Sitting(game.observations()).until(paused)
    sitting.referee.set_paused(True)
    sitting.until(over).referee.set_paused(False)
    assert sitting.until().result.remarks == ["ask"]


def test_a_referee_that_is_overruled_three_times_goes_quiet():
    game, calls = Script().turn(Move(1, 1, 1)), []
    for card in (11, 10, 9, 8):
        calls.append(mark(game.lay(Move(1, card, 1))))
    sitting = Sitting(game.observations())
    for called in calls[:3]:
        sitting.until(called).correct(Accept())
    assert sitting.until().result.remarks == ["wrong_number", "overruled"] * 3 + ["going_quiet"]


def any_correction(snapshot):
    place, seat = st.sampled_from(sorted(snapshot.piles)), st.integers(1, snapshot.table.players)
    return st.one_of(
        st.sampled_from([Undo(), Accept(), Confirm()]),
        st.builds(SetCard, place, st.integers(1, WILD)),
        st.builds(SetNeed, place, st.integers(2, 12)),
        st.builds(SetRole, place, st.sampled_from([Role.BUILD, Role.OTHER]), st.just(0)),
        st.builds(SetRole, place, st.sampled_from([Role.DISCARD, Role.STOCK]), seat),
        st.builds(SetStock, seat, st.integers(0, 30)),
        st.builds(SetTurn, seat),
    )


@settings(max_examples=12)
@given(st.integers(0, 999), st.data())
def test_whatever_is_corrected_the_record_is_legal_and_is_what_the_page_shows(seed, data):
    _, seen, options = random_game(seed, troubled=True)
    sitting = Sitting(seen, options).until(25)
    while not any(line["type"] == "setup" for line in sitting.lines):
        sitting.until(sitting.t + 5)
    for _ in range(12):
        sitting.until(sitting.t + data.draw(st.sampled_from([0, 1, 3, 9])))
        before, lines = sitting.referee.snapshot(), list(sitting.lines)
        try:
            sitting.correct(data.draw(any_correction(before)))
        except Problem:
            assert (sitting.referee.snapshot(), sitting.lines) == (before, lines)
            continue
        result = sitting.result
        assert (result.foul, result.table) == (None, sitting.referee.snapshot().table)
