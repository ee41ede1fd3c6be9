"""Whose card it was and where it came from, when the camera misses part of its way."""

import math

import pytest

from benchmarks.simulation import handling
from benchmarks.suspects import untidy_game_cases
from referee.inference.belief import BACK
from referee.inference.evidence import Earlier, Evidence
from referee.inference.hand import Watch
from referee.observation import Change, Observation, Sighting, Touch
from referee.rules import UNKNOWN, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import (
    Script,
    builds,
    discard,
    log_of,
    lying,
    mark,
    place_showing,
    with_each_sighting,
    with_place_hidden,
    with_sighting,
)


def turned_over_on_its_way(script, seat, card, onto, is_slow=True):
    stage = script.stage
    stage.reach_in(seat)
    stage.take(Spot("stock", seat))
    if is_slow:
        stage.go(stage.layout.row(seat) + 3 * stage.layout.outward(seat), 2.0)
    stage.hold(card)
    stage.drop(onto)
    stage.withdraw()
    return script


def with_a_stock_left_face_down():
    script = Script(((9, 9, 9, 1), (5, 5, 5, 5))).turn(Move(1, 1, 1, Source.STOCK))
    return script.wait(2)


def test_a_stocks_card_that_is_turned_over_on_its_way_is_played_from_the_stock():
    script = turned_over_on_its_way(with_a_stock_left_face_down(), 1, 2, Spot("build", 0, 1))
    result = script.lay(discard(1, 8)).refereed()
    assert [move.source for move in result.moves] == [Source.STOCK, Source.STOCK, Source.HAND]
    assert result.table.stock_left == (2, 4)


def test_a_stocks_card_that_lands_at_once_is_followed_though_its_arms_track_breaks():
    script = with_a_stock_left_face_down()
    began = script.stage.t
    turned_over_on_its_way(script, 1, 2, Spot("build", 0, 1), is_slow=False)

    def untracked(sighting):
        touch = sighting.touch and sighting.touch._replace(arm=0, stops=())
        return sighting._replace(touch=touch)

    seen = with_each_sighting(script.observations(), untracked, began)
    assert script.refereed(seen).table.stock_left == (2, 4)


def test_a_stocks_card_that_is_turned_over_onto_the_discards_is_spoken_of():
    script = turned_over_on_its_way(with_a_stock_left_face_down(), 1, 7, Spot("discard", 1, 1))
    assert script.refereed().spoken_of("code") == [("stock_discarded",)]


@pytest.mark.parametrize("face", [BACK, 9])
@pytest.mark.parametrize("meanwhile", [(), (Move(1, 2, 1),), (discard(1, 8),)])
def test_a_stocks_next_card_that_is_looked_at_and_put_back_is_no_move(meanwhile, face):
    script = with_a_stock_left_face_down()
    script.stage.reach_in(1)
    script.stage.take(Spot("stock", 1))
    script.stage.withdraw()
    handling.put_down(script.lay(*meanwhile).wait(1).stage, 1, Spot("stock", 1), face)
    result = script.wait(6).refereed()
    assert (result.spoken_of("code"), result.moves[1:]) == ([], [*meanwhile])
    assert result.table.stock_left == (3, 4)
    assert result.table.stock_tops[0] == (UNKNOWN if face == BACK else face)


@pytest.mark.parametrize(("face", "top"), [(BACK, UNKNOWN), (7, 7)])
def test_a_wrong_card_that_was_turned_over_on_its_way_may_go_back_either_way_up(face, top):
    script = turned_over_on_its_way(with_a_stock_left_face_down(), 1, 7, Spot("build", 0, 1))
    stage = script.wait(4).stage
    stage.reach_in(1)
    stage.take(Spot("build", 0, 1))
    stage.hold(face)
    stage.drop(Spot("stock", 1))
    stage.withdraw()
    table = script.lay(discard(1, 8)).turn(discard(2, 3)).refereed().table
    assert (table.stock_left, table.stock_tops[0]) == ((3, 4), top)


def test_a_wrong_card_that_was_seen_to_leave_its_pile_is_called_though_no_hand_lands_it():
    began = mark(script := Script().turn(*builds(1, 1, 2)))
    seen = script.lay(Move(1, 9, 1, Source.STOCK)).observations()

    def unaimed(sighting):
        if not (sighting.top and sighting.top.face == 9):
            return sighting
        faint = sighting.change._replace(nudged=0.3, one_added=0.7)
        return sighting._replace(touch=None, change=faint)

    assert script.refereed(with_each_sighting(seen, unaimed, began)).remarks == ["wrong_number"]


def test_a_thrown_card_lands_after_it_was_picked_up():
    lifted = Sighting(1, None, 0.5, Touch(10.0, 0.1, None))
    landed = lying(2, 4, 0, 0)._replace(hidden_for=0.5, touch=Touch(10.0, 0.9, None, thrown=True))
    left, came = (Evidence(10.6, each, Earlier(7), Watch.WATCHED) for each in (lifted, landed))
    assert left.moment < came.moment <= 10.6


@pytest.mark.parametrize("is_new_place_seen_first", [False, True])
def test_a_stock_that_is_pushed_as_its_card_is_taken_is_the_same_stock(is_new_place_seen_first):
    gone, pushed = Sighting(1, None, 2.0), lying(3, BACK, 0.9, 4)
    first, second = (pushed, gone) if is_new_place_seen_first else (gone, pushed)
    dealt = Observation(0.0, (lying(1, 5, 0, 4), lying(2, 7, 0, -4)))
    log = log_of([dealt, Observation(9.0, (first,)), Observation(10.0, (second,))])
    assert log.candidates[3].place == 1


@pytest.mark.parametrize(("several", "is_the_same"), [(0.95, True), (0.05, False)])
def test_a_stock_that_is_picked_up_whole_may_come_back_with_its_next_card(several, is_the_same):
    back = lying(1, 9, 0, 4)._replace(change=Change(0, 0, 1 - several, several, 0, 0))
    dealt = Observation(0.0, (lying(1, 5, 0, 4), lying(2, 7, 0, -4)))
    log = log_of([dealt, Observation(9.0, (Sighting(1, None, 1.0),)), Observation(12.0, (back,))])
    assert (log.candidates[1].first.card == 5) == is_the_same


def test_a_stocks_last_card_on_a_new_discard_pile_is_not_the_stock_moved():
    script = Script(((9,), (5,))).turn(Move(1, 1, 1), discard(1, 7, 2)).turn(discard(2, 6))
    result = script.turn(Move(1, 2, 1)).regret(Move(1, 9, 1, Source.STOCK, onto=1)).refereed()
    assert result.spoken_of("type", "code") == [("foul", "stock_discarded")]


@pytest.mark.parametrize("seed", [549, 991])
def test_a_player_out_of_turn_at_their_own_pile_is_not_taken_for_their_neighbour(seed):
    counts, _ = untidy_game_cases(seed)
    assert counts["false_calls"] == 0 < counts["fouls_called"]


def test_a_stock_that_was_missed_is_found_when_its_card_is_lifted_off_a_back():
    counts, _ = untidy_game_cases(522)
    assert counts["fouls_noticed/foreign_from"] == counts["fouls/foreign_from"] == 1


def test_a_discard_like_the_top_of_the_pile_that_the_hand_just_left_came_from_there():
    script = Script().turn(discard(1, 4)).turn(discard(2, 5)).turn(discard(1, 6, 2))
    began = mark(script.turn(discard(2, 7, 2)).turn(Move(1, 1, 1)))
    seen = script.lay(Move(1, 6, 1, Source.DISCARD, pile=2, onto=1)).observations()
    seen = with_place_hidden(seen, place_showing(seen, 6), began, math.inf)
    assert script.refereed(seen).spoken_of("code") == [("discard_moved",)]


def test_no_early_start_is_called_while_the_discard_before_it_may_be_hidden():
    script = Script().turn(discard(1, 4)).turn(discard(2, 5)).turn(Move(1, 1, 1))
    began = mark(script)
    landed = actors.lay(script.lay(discard(1, 6)).stage, discard(2, 8))
    seen = script.observations()
    place = place_showing(seen, 4)
    late = next(s for o in seen for s in o.sightings if s.top and s.top.face == 6)
    seen = with_place_hidden(seen, place, began, landed + 3.3)
    late = late._replace(hidden_for=landed + 3.3 - late.touch.t)
    assert script.refereed(with_sighting(seen, landed + 3.3, late)).spoken_of("code") == []


def test_a_card_came_after_its_pile_was_last_seen_whenever_a_hand_stopped_near_it():
    landed = lying(2, 4, 0, 0)._replace(hidden_for=0.3, touch=Touch(9.0, 0.9, None, visits=0))
    assert Evidence(10.6, landed, Earlier(7), Watch.WATCHED).moment > 10
