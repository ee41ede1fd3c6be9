"""Where a new pile lies is only a hint of what it is for, and no hint may hide a move."""

import pytest

from benchmarks.simulation.evenings import random_evening
from benchmarks.simulation.replay import random_game, referee_lines, score
from benchmarks.simulation.tables import FamilyLayout, Seats
from referee.inference.belief import BACK, Role
from referee.inference.lineup import likeliest_draw_pile
from referee.inference.seating import Seating
from referee.observation import Carried, Observation, Touch
from referee.rules import WILD, Move
from tests.support.scripted import Script, discard, log_of, lying
from tests.support.sitting import Sitting

UNSEEN_DRAW = object()  # The hand leaves with a card, and the pile looks as it did.


def pose(x, y, angle=0.0):
    return lying(0, 1, x, y, angle).top.pose


def first_discard_cost(seating, place, spot):
    rows = [[seating.poses[chair.place]] for chair in seating.chairs]
    placing = seating.placing_among(rows, [], spot)
    return placing.discard[[chair.place for chair in seating.chairs].index(place)] - placing.build


def test_an_arm_that_comes_in_beside_a_stock_does_not_turn_its_row():
    seating = Seating({1: pose(0, 7), 2: pose(0, -5)}, {3: pose(0, 0)})
    for n in range(3):
        seating.note_arm((-3, 6.5 + n / 100), pose(0, 7))
    assert first_discard_cost(seating, 1, pose(0.5, 4.7)) < 0


def test_a_neighbours_long_reach_does_not_turn_a_row_round():
    stocks = {1: pose(7, 2.8), 2: pose(-7, -2.8), 3: pose(9.3, -3, 1.57), 4: pose(-9.3, 3, 1.57)}
    seating = Seating(stocks, {5: pose(-2.7, 0)})
    for n in range(2):
        seating.note_arm((8, 1 + n / 100), stocks[4])
    assert first_discard_cost(seating, 1, pose(0, 0)) > 5


@pytest.mark.parametrize("askew", [-0.2, 0.2])
def test_a_pile_level_with_a_stock_is_a_discard_wherever_the_draw_pile_lies(askew):
    seating = Seating({1: pose(-9, 3, askew), 2: pose(9, 3)}, {3: pose(9, 0.5)})
    seating.note_arm((-7, 8), pose(-7, 3))
    assert first_discard_cost(seating, 1, pose(-7, 3 + 2 * askew, askew)) < 0


@pytest.mark.parametrize("askew", [-0.3, 0.3])
def test_a_pile_in_the_middle_is_a_building_pile_wherever_the_draw_pile_lies(askew):
    seating = Seating({1: pose(1, 4, askew), 2: pose(-9, 3.4)}, {3: pose(9, -1)})
    seating.note_arm((3, 9), pose(-2, 0))
    assert first_discard_cost(seating, 1, pose(-2, 0, askew)) > 0


def test_side_by_side_an_arm_between_two_stocks_may_be_either_players():
    seating = Seating({1: pose(-4, 2.3), 2: pose(4, 2.3)}, {3: pose(0, 0)})
    assert max(seating.chair_costs((0, 7))) < 1


@pytest.mark.parametrize("loose", range(1, 7))
def test_first_discards_count_on_a_sofa_with_the_draw_pile_at_one_side(loose):
    layout = FamilyLayout(2, pitch=1.8, depth=3.6, seats=Seats.SOFA, loose=loose)
    script = Script(((9, 9), (10, 10)), table=layout)
    moves = [discard(1, WILD), discard(2, 5), discard(1, 6, 2), discard(2, 7, 2)]
    for move in moves:
        script.turn(move)
    assert script.refereed().moves == moves


def test_a_first_discard_with_no_draw_seen_outlasts_an_early_foul():
    played, seen, options = random_game(20135, troubled=False)
    assert score(played.truth, referee_lines(seen, options))["winners_right"] == 1


def test_a_foul_that_is_taken_back_leaves_no_role_to_its_place():
    sitting = Sitting(Script().turn(Move(1, 1, 1)).regret(Move(1, 6, 2)).observations()).until()
    roles = [pile.role for pile in sitting.referee.snapshot().piles.values()]
    assert roles.count(Role.BUILD) == 1


def logged(*changes):
    """Two stocks and a draw pile, then each change as a place and a card, or None, by a hand."""
    spots = {1: (3, 2.3), 2: (-3, -2.3), 3: (0, 0), 4: (1.3, 0)}
    table = tuple(lying(place, face, *spots[place]) for place, face in ((1, 9), (2, 10), (3, BACK)))
    seen = [Observation(0, table)]
    for t, (place, face) in enumerate(changes, 5):
        touch = Touch(t - 0.3, 0.1, None)
        if face is UNSEEN_DRAW:
            top, touch = table[place - 1].top, touch._replace(took=Carried(0.99))
        else:
            top = face and lying(10 + t, face, *spots[place]).top
        touched = table[0]._replace(place=place, top=top, touch=touch)
        seen.append(Observation(t, (touched._replace(hidden_for=0.6),)))
    return log_of(seen)


def test_a_draw_pile_that_reads_as_a_wild_once_is_still_the_draw_pile():
    log = logged((3, BACK), (3, WILD), (3, BACK), (3, BACK))
    stocks = [log.candidates[1], log.candidates[2]]
    assert likeliest_draw_pile(log, stocks).place == 3
    assert log.candidates[3].doubt > max(stock.doubt for stock in stocks)


def test_a_top_card_that_is_covered_speaks_more_against_a_stock_than_one_that_is_played():
    covered, played = logged((4, 3), (1, 5)), logged((4, 9), (1, 5))
    assert covered.candidates[1].doubt > played.candidates[1].doubt + 2


def test_a_draw_that_only_the_hand_shows_begins_the_play_like_any_other():
    by_the_hand, by_the_pile = logged((3, UNSEEN_DRAW), (4, 1)), logged((3, BACK), (4, 1))
    assert by_the_hand.candidates[4].doubt == by_the_pile.candidates[4].doubt
    assert by_the_hand.candidates[4].doubt > logged((4, 1)).candidates[4].doubt + 2


def test_backs_that_come_during_play_are_no_draw_pile_until_they_are_drawn_from():
    def draw_pile(log):
        found = likeliest_draw_pile(log, [log.candidates[place] for place in (1, 2, 3)])
        return found and found.place

    assert draw_pile(logged((3, BACK), (4, BACK))) is None
    assert draw_pile(logged((3, BACK), (4, BACK), (4, BACK))) == 4


def test_a_tall_stock_does_not_make_the_other_one_too_small_for_a_card():
    def oddness(*sizes):
        stocks = {
            place: it._replace(across=(size, 0), along=(0, 1.54 * size))
            for place, it, size in zip((1, 2), (pose(3, 2.3), pose(-3, -2.3)), sizes, strict=True)
        }
        return Seating(stocks, {3: pose(0, 0)}).oddness()

    assert oddness(1.15, 0.9) == oddness(1, 1) < oddness(1, 0.72)


def test_a_pile_that_stays_away_while_play_goes_on_is_ever_less_a_stock():
    draws = [(3, BACK)] * 6
    soon, later = (logged((1, None), *draws[:count]).faces[0].doubt for count in (1, 6))
    assert later > soon + 2
    assert logged((1, None), *draws, (1, 9)).candidates[1].doubt == 0


@pytest.mark.parametrize("askew", [-0.45, 0.45])
def test_a_stock_that_lies_askew_does_not_turn_its_row(askew):
    stocks = {1: pose(3, 2.8, askew), 2: pose(-3, -2.8, -askew)}
    seating = Seating(stocks, {3: pose(-2.7, 0)}, [((1.5, 7), pose(-2, 2.8))])
    assert first_discard_cost(seating, 1, pose(-2, 2.8)) < -2


def test_arms_put_the_chairs_in_order_where_a_stock_points_the_wrong_way():
    stocks = {1: pose(-4, 4), 2: pose(-8, -1.6, -0.45), 3: pose(-10.5, -3, 1.57), 4: pose(9, -4)}
    reaches = [((-6, -7), stocks[2]), ((-6.2, -7), stocks[2]), ((-15, -1), stocks[3])]
    assert [c.place for c in Seating(stocks, {5: pose(3, 0)}, reaches).chairs] == [1, 3, 2, 4]


UNSEEN_FIRST_DISCARD = pytest.mark.xfail(
    reason="a first discard with no hand seen, by a stock that is face down, renumbers the seats",
    strict=True,
)


@pytest.mark.parametrize("seed", [0, 74, 171, pytest.param(299, marks=UNSEEN_FIRST_DISCARD), 326])
def test_an_evening_at_a_table_with_no_plan_keeps_its_players(seed):
    played, seen, options = random_evening(seed)
    counts = score(played.truth, referee_lines(seen, options))
    assert (counts["winners_right"], counts["winners_wrong"], counts["false_calls"]) == (1, 0, 0)
    assert counts["moves_right"] >= 0.93 * counts["moves"]


def test_an_arm_that_a_replay_comes_to_again_counts_once():
    stocks, reach = {1: pose(0, 7), 2: pose(0, -5)}, ((-3, 8), pose(0, 7))
    seating = Seating(stocks, {}, [reach])
    before = seating.chairs
    seating.note_arm(*reach)
    assert seating.chairs == before
