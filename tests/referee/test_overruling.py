import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulation import handling
from benchmarks.simulation.replay import random_game
from referee.api import Habits, Options
from referee.entries import (
    Accept,
    Confirm,
    Pause,
    Redo,
    Resume,
    SetCard,
    SetNeed,
    SetRole,
    SetStock,
    SetTurn,
    Undo,
)
from referee.inference.belief import Role
from referee.problem import Problem
from referee.rules import NO_CARD, WILD, Code, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import Script, builds, carry, discard, mark, misread, with_each_sighting
from tests.support.sitting import Sitting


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
    sitting = Sitting(misread(game.turn(*builds(1, 6, 2)).observations(), 5, 11)).until(called)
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


def two_plays_to_undo():
    stock_card = Move(1, 2, 1, Source.STOCK, reveals=7)
    game = Script(((7, 7, 7, 2), (3, 3, 3, 3))).turn(Move(1, 1, 1), stock_card, Move(1, 3, 1))
    return game, mark(game), stock_card


@pytest.mark.parametrize("following", [Move(1, 4, 1), Move(1, 1, 2), discard(1, 9)])
def test_undone_cards_that_are_left_lying_were_played_after_all(following):
    game, laid, _ = two_plays_to_undo()
    seen = game.wait(3).lay(following).observations()
    sitting = Sitting(seen).until(laid).correct(Undo()).correct(Undo()).until(laid + 2)
    assert sitting.result.table.stock_left == (4, 4)
    result, untapped = sitting.until().result, Sitting(seen).until().result
    assert (result.moves, result.table) == (untapped.moves, untapped.table)
    assert result.remarks == ["undone", "undone", "noted"]


@pytest.mark.parametrize("following", [Move(2, 2, 1), discard(2, 6)])
def test_an_undone_discard_that_the_next_player_follows_was_made_after_all(following):
    laid = mark(game := Script().turn(Move(1, 1, 1), discard(1, 5)))
    result = Sitting(game.turn(following).observations()).until(laid).correct(Undo()).until().result
    assert (result.moves[1:], result.remarks) == ([discard(1, 5), following], ["undone", "noted"])


def test_so_was_one_that_lies_on_its_twin():
    game = Script().turn(discard(1, 5)).turn(discard(2, 6)).turn(discard(1, 5))
    laid = mark(game)
    sitting = Sitting(game.turn(discard(2, 7)).observations()).until(laid).correct(Undo())
    result = sitting.until().result
    assert (result.table.discard(1, 1), result.remarks) == ((5, 5), ["undone", "noted"])


@pytest.mark.parametrize("is_the_arm_seen", [True, False])
def test_an_undone_discard_stays_undone_if_its_player_goes_on(is_the_arm_seen):
    def unarmed(sighting):
        return sighting._replace(touch=sighting.touch and sighting.touch._replace(origin=None))

    laid = mark(game := Script().turn(Move(1, 1, 1), discard(1, 5)))
    seen = game.lay(Move(1, 2, 1)).observations()
    seen = seen if is_the_arm_seen else with_each_sighting(seen, unarmed, laid)
    sitting = Sitting(seen).until(laid).correct(Undo())
    assert (sitting.until().result.moves, sitting.result.remarks) == (builds(1, 1, 2), ["undone"])


def test_undone_cards_that_are_picked_up_stay_undone_and_cannot_be_redone():
    game, laid, stock_card = two_plays_to_undo()
    for move in (Move(1, 3, 1), stock_card):
        actors.take_back(game.stage, move)
    picked_up = mark(game)
    sitting = Sitting(game.lay(discard(1, 9)).observations()).until(laid)
    assert sitting.correct(Undo()).correct(Undo()).until(picked_up).referee.to_redo() is None
    result = sitting.until().result
    assert ([move.card for move in result.moves], result.table.stock_left) == ([1, 9], (4, 4))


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


def test_giving_the_turn_to_whoever_has_discarded_passes_it_on_though_who_began_is_in_doubt():
    game = Script(((8, 8, 8), (9, 9, 9))).wait(5).lay(Move(1, 1, 1), discard(2, 5))
    asked = mark(game)
    table = Sitting(game.observations()).until(asked).correct(SetTurn(2)).result.table
    assert table.stock_tops[table.turn - 1] == 8


def test_a_wrong_card_that_is_let_pass_out_of_turn_leaves_the_mover_their_discard():
    game = Script().turn(discard(1, 4)).turn(discard(2, 5)).turn(Move(1, 1, 1)).wait(2)
    asked = mark(game.lay(Move(2, 7, 1)))
    sitting = Sitting(game.lay(discard(1, 12, 2)).turn(discard(2, 12, 2)).observations())
    result = sitting.until(asked).correct(Accept()).until().result
    assert (result.of("foul"), result.moves[-2]) == ([], discard(1, 12, 2))


def test_giving_the_turn_to_somebody_else_does_not_answer_a_question():
    game = Script(((8, 8), (9, 9), (10, 10))).turn(Move(1, 1, 1), discard(1, 4))
    game.turn(discard(2, 5)).turn(discard(3, 6)).turn(Move(1, 2, 1)).wait(2).lay(Move(2, 3, 1))
    sitting = Sitting(game.observations()).until()
    assert (sitting.result.remarks, sitting.result.moves[-1]) == (["ask"], Move(1, 3, 1))
    result = sitting.correct(SetTurn(3)).result
    assert (result.moves[-1], result.table.turn, result.of("foul")) == (Move(1, 3, 1), 3, [])


@pytest.mark.parametrize(("answer", "remark"), [(Accept(), "cleared"), (Confirm(), "out_of_turn")])
def test_a_question_can_be_answered(answer, remark):
    game = Script().turn(*builds(1, 1), discard(1, 7)).turn(Move(2, 2, 1)).turn(Move(1, 3, 1))
    sitting = Sitting(game.observations()).until()
    assert sitting.referee.snapshot().open_call.is_question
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
    sitting.referee.step(Pause())
    sitting.until(over).referee.step(Resume())
    result = sitting.until().result
    assert (result.remarks, result.table.builds[0]) == ([], 4)


def test_the_second_of_two_cards_is_not_called_when_a_pause_ends_as_it_lands():
    paused = mark(game := Script().turn(*builds(1, 1)))
    seen = game.lay(*builds(1, 2, 3)).wait(2).observations()
    lands = next(
        o.t for o in seen for s in o.sightings if s.top and s.top.face == 3 and o.t > paused
    )
    options = Options(habits=(Habits(plays=10, slips=3),) * 2)
    sitting = Sitting(seen, options).until(paused)
    sitting.referee.step(Pause())
    sitting.until(lands).referee.step(Resume())
    assert sitting.until().result.of("foul") == []


def test_just_after_a_pause_a_move_out_of_turn_is_only_asked_about():
    game = Script().turn(*builds(1, 1))
    paused = mark(game)
    over = mark(game.lay(*builds(1, 2)))
    game.wait(2).lay(*builds(1, 3, 4), discard(1, 7)).wait(2).lay(discard(1, 11, 2))
    sitting = Sitting(game.observations()).until(paused)
    sitting.referee.step(Pause())
    sitting.until(over).referee.step(Resume())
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
        st.sampled_from([Undo(), Undo(), Redo(), Accept(), Confirm()]),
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


def three_discards():
    return Script().turn(Move(1, 1, 1), discard(1, 5)).turn(discard(2, 6)).turn(Move(1, 2, 1))


def four_piles():
    game = Script().turn(*(Move(1, 1, pile) for pile in (1, 2, 3, 4)))
    for pile in (1, 2, 3, 4):
        game.lay(discard(1, 7, pile)).turn(discard(2, 4 + pile, pile))
        actors.draw(game.stage, 1)
    return game


FOULS = {
    Code.OUT_OF_TURN: (three_discards, Move(2, 8, 2, onto=2)),
    Code.FOREIGN_PILE: (three_discards, Move(1, 6, 1, Source.DISCARD, owner=2, pile=1)),
    Code.STOCK_DISCARDED: (three_discards, Move(1, 9, 1, Source.STOCK, onto=1)),
    Code.DISCARD_MOVED: (four_piles, Move(1, 7, 2, Source.DISCARD, pile=1, onto=1)),
    Code.FIFTH_BUILD: (four_piles, Move(1, 9, 5, Source.STOCK)),
    Code.FIFTH_DISCARD: (four_piles, discard(1, 11, 5)),
    Code.BAD_START: (three_discards, Move(1, 9, 2, Source.STOCK)),
    Code.WRONG_NUMBER: (three_discards, Move(1, 9, 1, Source.STOCK)),
}


def fouled(code):
    """A game in which this foul is made and taken back, and a moment while it stands."""
    if code is Code.BURIED_CARD:
        game = Script().turn(Move(1, 1, 1), discard(1, 2)).turn(discard(2, 6))
        game.turn(discard(1, 8)).turn(discard(2, 4)).wait(2)
        actors.draw(game.stage, 1)
        handling.dig_out(game.stage, move := Move(1, 2, 1, Source.DISCARD, pile=1), 0)
        called = mark(game.wait(1))
        handling.bury_again(game.stage, move, 0)
        return game, called
    opening, move = FOULS[code]
    called = mark((game := opening().wait(2).lay(move)).wait(1))
    actors.take_back(game.stage, move)
    return game, called


@pytest.mark.parametrize("code", Code)
def test_a_card_that_was_fine_and_is_taken_back_anyway_leaves_no_trace(code):
    game, called = fouled(code)
    seen = game.wait(2).lay(discard(1, 10)).turn(discard(2, 11)).observations()
    untapped, sitting = Sitting(seen).until().result, Sitting(seen).until(called)
    assert sitting.referee.snapshot().open_call.foul.code is code
    said = len(sitting.correct(Accept()).result.remarks)
    offered = sitting.until(called + 5).referee.to_undo()
    result = sitting.until().result
    assert (result.remarks[said:], result.foul) == ([], None)
    assert (result.moves, result.table) == (untapped.moves, untapped.table)
    assert not isinstance(offered, Accept)


def test_undoing_a_wrong_number_under_a_wild_keeps_the_card_that_was_called():
    game = Script().turn(*builds(1, 1, WILD))
    laid = mark(game)
    sitting = Sitting(game.lay(Move(1, 3, 1)).observations()).until(laid)
    wrong = SetNeed(sitting.place(Role.BUILD, WILD), 11)
    assert sitting.correct(wrong).until().referee.snapshot().open_call
    assert sitting.referee.to_undo() is wrong
    result = sitting.correct(Undo()).result
    assert ([move.card for move in result.moves], result.table.builds[0]) == ([1, WILD, 3], 3)
    assert sitting.referee.snapshot().open_call is None


def test_undo_and_redo_go_to_and_fro_through_moves_and_corrections():
    game = Script().turn(*builds(1, 1, 2))
    laid = mark(game)
    sitting = Sitting(game.lay(discard(1, 5)).observations()).until(laid)
    sitting.correct(SetStock(2, 9)).until().correct(SetTurn(1))
    tables, named = [sitting.result.table], []
    for _ in range(4):
        named.append(sitting.referee.to_undo())
        tables.append(sitting.correct(Undo()).result.table)
    assert list(map(type, named)) == [SetTurn, Move, SetStock, Move] and len(set(tables)) == 5
    assert [sitting.correct(Redo()).result.table for _ in range(4)] == tables[-2::-1]
    with pytest.raises(Problem, match="nothing_to_redo"):
        sitting.correct(Redo())


def test_redo_lapses_at_the_next_move():
    game = Script().turn(*builds(1, 1))
    laid = mark(game)
    sitting = Sitting(game.lay(Move(1, 2, 1)).observations()).until(laid)
    assert sitting.correct(SetStock(2, 9)).correct(Undo()).referee.to_redo() == SetStock(2, 9)
    assert sitting.until().referee.to_redo() is None


@pytest.mark.parametrize("answer", [Accept(), Confirm()])
def test_an_answer_that_is_undone_leaves_the_question_open(answer):
    game = Script().turn(*builds(1, 1), discard(1, 7)).turn(Move(2, 2, 1)).turn(Move(1, 3, 1))
    sitting = Sitting(game.observations()).until()
    asked = sitting.referee.snapshot()
    assert sitting.correct(answer).correct(Undo()).referee.snapshot() == asked


def test_a_correction_is_undone_in_a_game_that_was_taken_up():
    game = Script().turn(*builds(1, 1, WILD))
    laid = mark(game)
    sitting = Sitting(game.wait(4).lay(Move(1, 3, 1)).observations()).until(laid)
    sitting.take_over(sitting.past()).until(laid + 3)
    sitting.correct(SetNeed(sitting.place(Role.BUILD, WILD), 11)).until().correct(Undo())
    assert sitting.result.table.builds[0] == 3


def test_a_stock_whose_card_was_never_seen_to_land_is_unsure():
    game = carry(Script().turn(*builds(1, 1)), 1, Spot("stock", 1))
    sitting = Sitting(game.wait(5).lay(discard(1, 5)).observations()).until()
    assert sitting.referee.snapshot().unsure_stocks == (1,)


def test_a_held_stock_card_is_counted_once_when_its_loss_is_undone():
    game = carry(Script().turn(*builds(1, 1)), 1, Spot("stock", 1))
    lost = mark(game.wait(5).lay(discard(1, 5)))
    handling.put_down(game.stage, 1, Spot("stock", 1), 9)
    sitting = Sitting(game.observations()).until(lost).correct(Undo()).until()
    assert sitting.referee.snapshot().table.stock_left == (4, 4)


def test_a_stock_that_changed_in_a_pause_is_unsure_until_it_is_counted():
    game = Script(((7, 3, 2), (5, 5, 5))).turn(*builds(1, 1))
    paused = mark(game)
    over = mark(
        game.lay(Move(1, 2, 1, Source.STOCK, reveals=3), Move(1, 3, 1, Source.STOCK, reveals=7))
    )
    sitting = Sitting(game.wait(5).observations(), Options(stock=3)).until(paused)
    sitting.referee.step(Pause())
    sitting.until(over).referee.step(Resume())
    assert sitting.until(over + 3).referee.snapshot().unsure_stocks == (1,)
    assert sitting.take_over(sitting.past()).until().referee.snapshot().unsure_stocks == (1,)
    assert sitting.correct(SetStock(1, 1)).referee.snapshot().unsure_stocks == ()


def test_a_last_card_that_was_fine_and_is_taken_back_wins_nothing():
    last = Move(1, 9, 1, Source.STOCK, reveals=NO_CARD)
    called = mark(game := Script(((9,), (5,))).turn(Move(1, 1, 1), last))
    actors.take_back(game.wait(3).stage, last)
    sitting = Sitting(game.wait(9).observations(), Options(stock=1)).until(called)
    result = sitting.correct(Accept()).until().result
    assert (result.of("win"), result.table.stock_left) == ([], (1, 1))


def test_a_wild_laid_on_a_wild_during_a_restart_gets_nobody_accused():
    stopped = mark(game := Script().turn(*builds(1, 1, WILD)))
    back = mark(game.lay(Move(1, WILD, 1)))
    game.wait(3).lay(Move(1, 4, 1)).wait(3).lay(Move(1, 5, 1))
    sitting = Sitting(game.observations()).until(stopped)
    past = sitting.past()
    sitting.skip_to(back)
    result = sitting.take_over(past).until().result
    assert (result.remarks, result.table.builds[0]) == (["taken_up"], 5)


def test_a_pile_that_was_finished_and_cleared_during_a_restart_is_gone():
    stopped = mark(game := Script().turn(*builds(1, 1, 2), discard(1, 5)))
    game.turn(*builds(2, *range(3, 13)))
    handling.pick_up(game.stage, 2, actors.target_spot(Move(2, 12, 1)))
    back = mark(game)
    sitting = Sitting(game.wait(9).observations()).until(stopped)
    past = sitting.past()
    sitting.skip_to(back)
    assert sitting.take_over(past).until().result.table.builds == (0, 0, 0, 0)
