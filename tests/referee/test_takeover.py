import cmath
from random import Random

import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.simulation.observer import Observer
from benchmarks.simulation.replay import random_game
from referee.api import Options, Referee
from referee.entries import Join, SetStock, Undo
from referee.inference.belief import BACK
from referee.observation import Observation
from referee.rules import WILD, Move, Source
from referee.takeover.pile_map import PileMap
from skipbo.demo import actors
from tests.support.scripted import FAULTLESS, Script, builds, discard, lying, mark
from tests.support.sitting import Sitting


def some_way_in():
    game = Script().turn(*builds(1, 1, 2), discard(1, 4)).turn(Move(2, 1, 2), discard(2, 8, 2))
    return game.turn(discard(1, 11)).turn(Move(2, WILD, 1), discard(2, 5, 3))


@pytest.mark.parametrize(
    ("turn", "shift"), [(1, 0), (cmath.rect(1.05, 0.2), 2 - 1j), (-1, 9j)], ids=str
)
def test_a_game_is_taken_up_wherever_the_camera_now_stands(turn, shift):
    game = some_way_in()
    stopped = mark(game)
    game.wait(3).turn(Move(1, 4, 1)).regret(Move(1, 11, 1, Source.DISCARD, pile=1))
    sitting = Sitting(game.observations()).until(stopped)
    before = sitting.result.moves
    result = sitting.take_over(sitting.past(), turn, shift).until().result
    assert result.moves == [*before, Move(1, 4, 1)] and len(before) == 8
    assert result.remarks == ["taken_up", "wrong_number", "cleared"]
    assert result.table.discards[0][0] == (4, 11)


@pytest.mark.parametrize("to_the_right", [False, True])
@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("has_discarded", [False, True])
def test_a_game_taken_up_in_its_first_turn_may_go_either_way(has_discarded, players, to_the_right):
    stocks = [(card, card) for card in range(8, 8 + players)]
    moves = [Move(1, 1, 1), *(discard(seat, seat + 2) for seat in range(1, players + 1))]
    game = Script(stocks, to_the_right=to_the_right).turn(*moves[: 1 + has_discarded])
    stopped = mark(game)
    game.wait(3).lay(*moves[1 + has_discarded : 2])
    for move in moves[2:]:
        game.turn(move)
    sitting = Sitting(game.observations()).until(stopped)
    result = sitting.take_over(sitting.past()).until().result
    assert (result.moves, result.remarks) == (moves, ["taken_up"])
    assert result.table.stock_tops == tuple(cards[0] for cards in stocks)


def test_a_correction_after_a_takeover_leaves_the_way_round_open():
    game = Script([(8, 8), (9, 9), (10, 10)], to_the_right=True).turn(Move(1, 1, 1))
    stopped, corrected = mark(game), mark(game)
    game.lay(discard(1, 4)).turn(discard(2, 5)).turn(discard(3, 6))
    sitting = Sitting(game.observations()).until(stopped)
    result = (
        sitting.take_over(sitting.past()).until(corrected).correct(SetStock(2, 7)).until().result
    )
    assert [move.seat for move in result.moves] == [1, 1, 2, 3] and "ask" not in result.remarks
    assert result.table.stock_left == (4, 4, 7)


def test_a_wild_that_a_take_back_uncovers_after_a_takeover_is_not_counted_again():
    stopped = mark(game := Script().turn(*builds(1, 1, WILD, 3)))
    actors.take_back(game.wait(4).stage, Move(1, 3, 1))
    sitting = Sitting(game.wait(2).observations()).until(stopped)
    result = sitting.take_over(sitting.past()).until().result
    assert (result.table.build(1), result.remarks) == (2, ["taken_up"])


def test_moves_made_while_the_referee_was_away_are_caught_up_with_and_not_accused():
    game = some_way_in()
    stopped = mark(game)
    back = mark(game.turn(Move(1, 4, 1), discard(1, 12, 2)))
    sitting = Sitting(game.wait(4).turn(Move(2, 5, 1)).observations()).until(stopped)
    past = sitting.past()
    sitting.skip_to(back)
    result = sitting.take_over(past).until().result
    assert result.moves[8:] == [Move(1, 4, 1), discard(1, 12, 2), Move(2, 5, 1)]
    assert result.remarks == ["table_moved_on"]


def test_a_move_from_before_the_crash_can_be_undone():
    game = some_way_in()
    stopped = mark(game)
    sitting = Sitting(game.observations()).until(stopped)
    result = sitting.take_over(sitting.past()).until().correct(Undo()).result
    assert (len(result.moves), result.table.turn) == (7, 2)


def test_another_deal_is_not_taken_for_the_saved_game():
    saved = Sitting(some_way_in().observations()).until()
    sitting = Sitting(Script(((2, 2), (6, 6))).wait(9).observations())
    sitting.skip_to(1)
    sitting.lines = saved.lines
    result = sitting.take_over(saved.past()).until().result
    assert (result.remarks, len(result.moves)) == (["other_table"], 8)


def test_a_new_deal_whose_stocks_show_the_same_cards_is_not_the_saved_game():
    script = Script().turn(discard(1, 1)).turn(discard(2, 1))
    script.turn(Move(1, 1, 1, Source.DISCARD, pile=1), discard(1, 5))
    saved = Sitting(script.observations()).until()
    stocks = {p: top for p, top in saved.top_cards.tops.items() if top.face in (9, 10, BACK)}
    assert saved.past().lies_in(saved.top_cards.tops) and not saved.past().lies_in(stocks)


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_game_that_was_never_watched_is_joined(players):
    game = Script(((7, 7, 8, 9),) * players).turn(Move(1, 1, 1), Move(1, 2, 1), Move(1, 1, 2))
    for seat in [*range(1, players + 1)] * 2:
        game.lay(discard(seat, 3 + seat, pile=1 + len(game.stage.changes) % 3))
    began = mark(game.turn(discard(1, 12, 4)))
    game.wait(3).turn(Move(2, 3, 1)).regret(Move(2, 8, 2))
    sitting = Sitting(game.observations(), Options())
    sitting.skip_to(began)
    result = sitting.take_over(Join((5, 17, 9, 9, 9, 9)[:players], turn=1)).until().result
    assert result.remarks == ["joined", "wrong_number", "cleared"]
    assert (result.table.stock_left[0], result.table.stock_tops) == (17, (9,) * players)
    assert sorted(result.table.builds) == [0, 0, 1, 3]


def test_the_top_cards_that_the_players_name_find_the_stocks_in_a_mirror():
    game = some_way_in()
    began = mark(game)
    seen = Observer(game.wait(8).played, Random(1), FAULTLESS, mirror=True).observations()
    sitting = Sitting(seen)
    sitting.skip_to(began)
    result = sitting.take_over(Join((4, 6), turn=0, stock_tops=(9, 10))).until().result
    assert (result.table.stock_tops, result.table.stock_left) == ((9, 10), (4, 6))


@pytest.mark.parametrize(("askew", "fanned_inwards"), [(0.25, 0), (-0.25, 0), (0, 1.0)])
def test_rows_are_found_behind_a_crooked_stock_and_in_fans_that_run_inwards(askew, fanned_inwards):
    cards = [(9, 3, 3, askew), (10, -3, -3, askew), (BACK, -3, 0), (2, -1, 0), (5, 0.5, 0)]
    for way in (1, -1):
        cards += [(n + 3, way * (3 - 1.5 * n), way * (3 - fanned_inwards)) for n in (1, 2, 3, 4)]
    sightings = tuple(lying(place, *card) for place, card in enumerate(cards, 1))
    referee = Referee(Options(), Join((4, 4), turn=0))
    for frame in range(30):
        referee.step(Observation(frame / 10, () if frame else sightings))
    table = referee.snapshot().table
    assert (table.stock_tops, table.builds) == ((9, 10), (2, 5, 0, 0))
    assert table.discards == (((4,), (5,), (6,), (7,)),) * 2


def test_a_wild_on_top_at_the_join_leaves_its_pile_open_to_any_number():
    game = Script().turn(*builds(1, 1, 2, 3, WILD), discard(1, 4))
    began = mark(game)
    sitting = Sitting(game.wait(3).turn(*builds(2, 5, 6)).observations())
    sitting.skip_to(began)
    result = sitting.take_over(Join((4, 4), turn=1)).until().result
    assert (result.remarks, result.table.builds[0]) == (["joined"], 6)


@settings(max_examples=10)
@given(st.integers(0, 999), st.floats(20, 90), st.floats(0, 15))
def test_whenever_the_referee_stops_its_record_goes_on_legally(seed, stopped, away):
    _, seen, options = random_game(seed, troubled=True)
    assume(stopped + away < seen[-1].t)
    sitting = Sitting(seen, options).until(stopped)
    assume(sitting.referee.past() and not sitting.referee.is_over)
    past, written = sitting.past(), list(sitting.lines)
    sitting.skip_to(stopped + away)
    result = sitting.take_over(past).until(stopped + away + 30).result
    assert result.foul is None and result.lines[: len(written)] == written
    assert {"taken_up", "table_moved_on", "other_table"} & {
        line.get("news") for line in result.lines[len(written) :]
    }


@pytest.mark.parametrize(
    "foul",
    [Move(1, 9, 1), Move(1, 11, 2, Source.DISCARD, pile=1, onto=1), Move(1, 9, 3, Source.STOCK)],
)
@pytest.mark.parametrize("is_back_in_time", [True, False])
def test_a_card_that_was_called_before_the_crash_never_becomes_a_move(foul, is_back_in_time):
    game = some_way_in().turn(foul)
    called = mark(game)
    actors.take_back(game.wait(6).stage, foul)
    mended = mark(game)
    sitting = Sitting(game.wait(6).lay(Move(1, 4, 1)).observations()).until(called)
    past, before = sitting.past(), sitting.result
    assert msgspec.json.decode(msgspec.json.encode(past.pile_map), type=PileMap).disputed == foul
    sitting.skip_to(called if is_back_in_time else mended)
    result = sitting.take_over(past).until().result
    assert result.moves == [*before.moves, Move(1, 4, 1)]
    assert result.table == before.table.with_build(1, 4)
    assert result.remarks[2:] == ["ask", "cleared"] * is_back_in_time


def test_a_count_typed_in_the_first_turn_of_a_game_under_way_leaves_its_direction_open():
    game = Script(((9, 9, 9), (8, 8, 8), (7, 7, 7))).turn(Move(1, 1, 1), discard(1, 11))
    joined = mark(game.turn(discard(3, 10)).turn(discard(2, 12)))
    counted = mark(game.wait(4).turn(Move(1, 2, 1)))
    game.lay(discard(1, 5, 2)).turn(Move(3, 3, 1), discard(3, 6, 2))
    sitting = Sitting(game.turn(Move(2, 4, 1), discard(2, 6, 2)).wait(5).observations(), Options())
    sitting.skip_to(joined)
    sitting.take_over(None).until(counted).correct(SetStock(1, 3))
    assert sitting.until().result.of("ask") == []
    assert sitting.referee.snapshot().chairs == (0, 2, 1)


def taken_up_at(stopped, game):
    sitting = Sitting(game.observations()).until(stopped)
    return sitting.take_over(sitting.past()).until().result


@pytest.mark.parametrize(
    "last", [discard(1, 12, 2), Move(1, 4, 1, Source.DISCARD, pile=1)], ids=["discard", "play"]
)
def test_the_last_move_before_a_takeover_can_be_taken_back_after_it(last):
    game = Script().turn(*builds(1, 1, 2), discard(1, 9)).turn(Move(2, 3, 1), discard(2, 8))
    stopped = mark(game.turn(discard(1, 4)).turn(discard(2, 6)).turn(last))
    actors.take_back(game.wait(3).stage, last)
    result = taken_up_at(stopped, game.wait(2).lay(Move(1, WILD, 1), discard(1, 5, 2)))
    assert result.remarks == ["taken_up"] and not result.of("state")
    assert result.moves[-3:] == [discard(2, 6), Move(1, WILD, 1), discard(1, 5, 2)]


def test_a_play_that_emptied_a_discard_pile_can_be_taken_back_after_a_takeover():
    game = Script().turn(*builds(1, 1, 2), discard(1, 4)).turn(Move(2, 3, 1), discard(2, 8))
    stopped = mark(game.turn(last := Move(1, 4, 1, Source.DISCARD, pile=1)))
    actors.take_back(game.wait(3).stage, last)
    result = taken_up_at(stopped, game.wait(2).lay(Move(1, WILD, 1), discard(1, 5, 2)))
    assert result.remarks == ["taken_up"] and result.table.discard(1, 1) == (4,)
    assert result.moves[-3:] == [discard(2, 8), Move(1, WILD, 1), discard(1, 5, 2)]


@pytest.mark.parametrize("after_s", [0.4, 0.8, 4])
def test_a_card_that_was_only_asked_about_before_a_takeover_is_not_called_after_it(after_s):
    game = Script().turn(*builds(1, 1, 2, 3), discard(1, 9)).turn(discard(2, 8))
    stopped = mark(game.turn(Move(1, 5, 1)))
    result = taken_up_at(stopped, game.wait(after_s).lay(Move(1, 4, 1), discard(1, 12)))
    assert result.remarks[0] == "ask" and 5 not in [call["card"] for call in result.of("foul")]
