from collections import Counter
from itertools import groupby
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulation.observer import FAULTLESS, Observer
from benchmarks.simulation.replay import random_game, referee_lines, score
from benchmarks.simulation.stage import Manner
from benchmarks.simulation.untidy import untidy_game
from referee import observation
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import Script, builds, discard

STOCK, DISCARD = Source.STOCK, Source.DISCARD
BUILD = Spot("build", 0, 1)


def opened():
    """Seat 1 is to play on a 4. It has discarded a 5 and a 6, and seat 2 a 5 and a 2."""
    script = Script().turn(*builds(1, 1, 2), discard(1, 5)).turn(*builds(2, 3), discard(2, 5))
    script.turn(*builds(1, 4), discard(1, 6, 2)).turn(discard(2, 2, 2))
    actors.draw(script.stage, 1)
    return script


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Move(1, 10, 1), "wrong_number"),
        (Move(1, 9, 1), "wrong_number"),
        (Move(1, 8, 1), "wrong_number"),
        (Move(1, 3, 1), "wrong_number"),
        (Move(1, 9, 1, STOCK), "wrong_number"),
        (Move(1, 6, 1, DISCARD, pile=2), "wrong_number"),
        (Move(1, 5, 2), "bad_start"),
        (Move(1, 6, 2), "bad_start"),
        (Move(1, 9, 3, STOCK, onto=1), "stock_discarded"),
        (Move(1, 5, 2, DISCARD, pile=1, onto=1), "discard_moved"),
        (Move(1, 5, 1, DISCARD, owner=2, pile=1), "foreign_pile"),
        (Move(1, 8, 1, onto=2), "foreign_pile"),
        (Move(2, 5, 1, DISCARD, pile=1), "out_of_turn"),
    ],
)
def test_a_foul_is_called_once_and_cleared_once(move, code):
    result = opened().regret(move).lay(Move(1, 5, 1)).refereed()
    assert result.remarks == [code, "cleared"]
    assert result.of("foul")[0]["seat"] == move.seat
    assert result.table.builds == (5, 0, 0, 0)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        *((Move(1, card, 1), "wrong_number") for card in (6, 7)),
        (Move(2, 5, 1), "out_of_turn"),
    ],
)
def test_a_foul_that_could_be_a_run_or_a_lent_card_is_asked_about_by_name(move, code):
    result = opened().regret(move).lay(Move(1, 5, 1)).refereed()
    assert result.remarks == ["ask", "cleared"]
    assert [(ask["code"], ask["seat"]) for ask in result.of("ask")] == [(code, move.seat)]
    assert result.table.builds == (5, 0, 0, 0)


def test_a_lone_two_on_the_bare_table_is_called_since_no_older_edge_could_hide_a_one():
    result = opened().regret(Move(1, 2, 2)).lay(Move(1, 5, 1)).refereed()
    assert result.remarks == ["bad_start", "cleared"]
    assert (result.of("foul")[0]["seat"], result.table.builds) == (1, (5, 0, 0, 0))


def test_fifth_piles_are_called():
    script = Script().turn(*[Move(1, 1, pile) for pile in (1, 2, 3, 4)]).regret(Move(1, 1, 5))
    for pile in (1, 2, 3, 4):
        script.lay(discard(1, 7 + pile, pile)).turn(discard(2, 3 + pile))
        actors.draw(script.stage, 1)
    remarks = script.regret(discard(1, 6, 5)).refereed().remarks
    assert remarks == ["fifth_build", "cleared", "fifth_discard", "cleared"]


def test_a_card_dug_out_from_under_another_is_called():
    script = opened().lay(discard(1, 12)).turn(discard(2, 9))
    stage, pile = script.stage, Spot("discard", 1, 1)
    for step in ("lift the 12", "play the 5", "put the 12 back"):
        stage.reach_in(1, 12 if step == "put the 12 back" else None)
        stage.drop(pile) if step == "put the 12 back" else stage.take(pile)
        if step == "play the 5":
            stage.drop(BUILD)
        stage.withdraw()
    assert script.refereed().remarks[0] == "buried_card"


def test_moves_that_change_no_top_value_are_followed():
    moves = [*builds(1, WILD, WILD), discard(1, 4), discard(2, 6), discard(1, 4), discard(2, 6)]
    moves += [Move(1, 3, 1), Move(1, 4, 1, DISCARD, pile=1), Move(1, 5, 1), discard(1, 4)]
    script = Script()
    for _, turn in groupby(moves, lambda move: move.seat):
        script.turn(*turn)
    result = script.refereed()
    assert (result.moves, result.remarks) == (moves, [])


def test_quick_play_raises_no_warning():
    script = Script(manner=Manner(pace=0.55, pause_s=-0.1))
    result = script.turn(*builds(1, 1, 2, 3, 4, 5)).refereed()
    assert (result.table.builds[0], result.remarks) == (5, [])


def test_a_legal_move_taken_back_leaves_one_history():
    result = opened().regret(Move(1, WILD, 1)).lay(Move(1, 5, 1, DISCARD, pile=1)).refereed()
    assert result.moves[-2:] == [discard(2, 2, 2), Move(1, 5, 1, DISCARD, pile=1)]
    assert (len(result.of("retract")), result.remarks) == (1, [])


def test_a_foul_left_standing_is_called_once_and_play_goes_on():
    result = opened().lay(Move(1, 2, 1)).wait(5).lay(*builds(1, 3, 4), discard(1, 2)).refereed()
    assert (result.remarks, result.foul) == (["wrong_number"], None)
    assert (result.table.builds[0], result.table.turn) == (4, 2)


def test_a_referee_that_is_ignored_says_so_and_goes_quiet():
    script = opened()
    for card in (3, 2, 1, 11, 9):
        script.turn(Move(1, card, 1)).wait(4)
    assert script.refereed().remarks == ["wrong_number"] * 3 + ["going_quiet"]


def test_a_play_cut_from_the_replay_accuses_nobody():
    script = opened()
    script.stage.put(BUILD, 5)
    script.stage.put(BUILD, 6)
    result = script.wait(2).lay(Move(1, 7, 1)).regret(Move(1, 2, 1)).refereed()
    assert (result.table.builds[0], result.remarks) == (7, ["wrong_number", "cleared"])


def test_an_untouched_six_that_reads_as_nine_changes_nothing():
    script = opened().lay(*builds(1, 5, 6)).wait(2)
    when = script.stage.t - 1
    seen = script.lay(Move(1, 7, 1)).observations()
    six = [s for o in seen if o.t < when for s in o.sightings if s.top and s.top.odds[5] > 0.9][-1]
    nine = six.top._replace(look=999, odds=tuple(0.987 if n == 8 else 0.001 for n in range(14)))
    index = round(when * 10)
    seen[index] = seen[index]._replace(sightings=(observation.Sighting(six.place, nine),))
    result = script.refereed(seen)
    assert (result.table.builds[0], result.remarks) == (7, [])


def test_a_hand_passing_and_a_card_offered_are_no_move():
    script = opened()
    before = script.refereed()
    for holding in (None, 9):
        script.stage.reach_in(2, holding)
        for spot in (Spot("discard", 2, 1), BUILD, Spot("stock", 1)):
            script.stage.go(script.stage.top_of(spot))
        script.stage.withdraw()
    after = script.refereed()
    assert (after.table, after.remarks) == (before.table, [])


def test_a_blind_spell_is_announced_and_caught_up_with():
    script = opened().wait(1)
    start = script.stage.t
    script.lay(*builds(1, 5, 6), discard(1, 12, 3)).turn(Move(2, 7, 1))
    script.played.blind.append((start, script.stage.t + 1))
    result = script.wait(3).lay(Move(2, 8, 1), discard(2, 4)).refereed()
    assert result.remarks == ["cannot_see", "can_see"]
    assert result.moves[-2:] == [Move(2, 8, 1), discard(2, 4)]
    assert result.table.discards == (((5,), (6,), (12,), ()), ((5, 4), (2,), (), ()))


def test_a_next_player_who_draws_and_starts_is_asked_about_not_accused():
    result = opened().turn(Move(2, 5, 1)).wait(4).lay(Move(2, 6, 1)).refereed()
    assert result.remarks == ["ask"]
    assert (result.table.turn, result.table.builds[0]) == (2, 6)


@pytest.mark.parametrize("said", [1, 2, 3])
def test_a_stock_size_that_is_out_by_one_does_not_delay_the_win(said):
    script = Script(stocks=((2, 1), (5, 5))).turn(Move(1, 1, 1, STOCK, reveals=2))
    last = script.wait(6).stage.t
    result = script.lay(Move(1, 2, 1, STOCK, reveals=NO_CARD)).refereed(stock=said)
    assert [(win["winner"], 0 < win["t"] - last < 6) for win in result.of("win")] == [(1, True)]


def test_a_stock_that_is_seen_empty_only_later_still_wins():
    script = Script(stocks=((1,), (5,))).turn(Move(1, 1, 1, STOCK, reveals=NO_CARD))
    seen = script.observations()
    index, empty = next((i, s) for i, o in enumerate(seen) for s in o.sightings if s.top is None)
    seen[index] = seen[index]._replace(sightings=tuple(set(seen[index].sightings) - {empty}))
    for late in range(index, index + 20):
        seen[late] = seen[late]._replace(hidden=((empty.place, seen[index].t),))
    seen[index + 20] = seen[index + 20]._replace(
        sightings=(observation.Sighting(empty.place, None),)
    )
    assert [win["winner"] for win in script.refereed(seen).of("win")] == [1]


def test_a_stock_picked_up_to_turn_its_card_wins_nothing():
    script = Script(stocks=((9, 9, 9, 1), (5, 5, 5, 5))).turn(Move(1, 1, 1, STOCK))
    script.stage.set(Spot("stock", 1), ())
    script.wait(6).stage.put(Spot("stock", 1), 9)
    result = script.refereed()
    assert (result.of("win"), result.table.stock_left) == ([], (3, 4))


def test_play_may_go_round_to_the_right():
    script = Script(stocks=((9, 9), (10, 10), (11, 11)), to_the_right=True)
    for seat in (1, 2, 3, 1):
        script.turn(discard(seat, seat + 3))
    result = script.refereed()
    assert ([move.seat for move in result.moves], result.remarks) == ([1, 2, 3, 1], [])
    assert result.table.stock_tops == (9, 10, 11)


@pytest.mark.parametrize("seat", [1, 2])
def test_a_first_move_is_never_out_of_turn(seat):
    actors.draw((script := Script()).stage, seat)
    result = script.regret(Move(seat, 6, 1)).refereed()
    assert (result.remarks, result.of("foul")[0]["seat"]) == (["bad_start", "cleared"], 1)


def test_a_foul_by_the_second_player_is_named_whichever_way_play_goes():
    script = Script(stocks=((9, 9), (10, 10), (11, 11)), to_the_right=True)
    actors.draw(script.turn(Move(1, 1, 1), discard(1, 4)).stage, 2)
    assert script.regret(Move(2, 7, 1)).refereed().remarks == ["wrong_number", "cleared"]


def test_a_partner_may_discard_where_their_stock_was():
    script = Script(stocks=((1,), (9,), (2,), (9,))).turn(Move(1, 1, 1, STOCK, reveals=NO_CARD))
    script.wait(2).stage.reach_in(1, 7)
    script.stage.drop(Spot("stock", 1))
    script.stage.withdraw()
    script.turn(discard(2, 5)).turn(Move(3, 2, 1, STOCK, reveals=NO_CARD))
    assert [win["winner"] for win in script.refereed(partners=True).of("win")] == [[1, 3]]


def test_a_card_printed_on_the_box_is_no_stock():
    script = Script().turn(discard(1, 4)).turn(discard(2, 5))
    seen, pose = script.observations(), observation.Pose((5.5, 0), (0.72, 0), (0, 1.1))
    twelve = observation.Top(999, tuple(float(face == 11) for face in range(14)), pose)
    seen[0] = seen[0]._replace(sightings=(observation.Sighting(99, twelve),))
    result = script.refereed(seen)
    assert (result.table.players, len(result.moves), result.remarks) == (2, 2, [])


def test_each_reminder_is_given_once():
    undrawn = opened().lay(discard(1, 3)).wait(4).lay(*builds(2, 5, 6)).refereed()
    unturned = Script(stocks=((9, 1), (5, 5))).turn(Move(1, 1, 1, STOCK)).wait(40).refereed()
    script = opened().lay(*builds(1, 5, 6, 7, 8, 9)).turn(*builds(1, 10, 11, 12))
    uncleared = script.wait(40).refereed()
    assert undrawn.remarks + unturned.remarks + uncleared.remarks == [
        "draw",
        "turn_stock",
        "finished_pile",
    ]


@settings(max_examples=8)
@given(st.integers(1000, 10**6), st.booleans(), st.floats(0.1, 1))
def test_a_game_cut_anywhere_is_a_legal_record_and_a_start_of_the_whole(seed, troubled, share):
    played, seen, options = random_game(seed, troubled)
    cut = seen[: int(len(seen) * share)]
    whole, part = referee_lines(seen, options), referee_lines(cut, options)
    before = round(cut[-1].t, 2)
    assert [x for x in part if x["t"] < before] == [x for x in whole if x["t"] < before]
    assert score(played.truth, part)["records_accepted"] == 1


def scored(seed, family):
    played, seen, options = random_game(seed, troubled=seed % 4 == 3, family=family)
    return score(played.truth, referee_lines(seen, options))


@pytest.mark.parametrize("family", [False, True])
def test_simulated_evenings_are_refereed_fairly(family):
    seeds = range(6)
    total = sum((scored(seed, family) for seed in seeds), Counter())
    assert total["records_accepted"] == total["winners_right"] == len(seeds)
    assert total["winners_wrong"] == total["false_calls"] == 0
    assert total["moves_right"] >= 0.98 * total["moves"]


@pytest.mark.parametrize("seed", range(6))
def test_a_faultless_camera_lets_no_foul_pass_that_an_onlooker_would_see(seed):
    played, _, options = untidy_game(seed)
    lines = referee_lines(Observer(played, Random(seed), FAULTLESS).observations(), options)
    said = [line for line in lines if line["type"] in ("foul", "ask")]
    plain = [f for f in played.truth if f["type"] == "foul" and not f["looks_legal"]]
    assert [f for f in plain if not any(f["began"] <= s["t"] <= f["undone"] for s in said)] == []
    assert score(played.truth, lines)["false_calls"] == 0


def test_a_place_that_has_left_the_game_is_never_written_as_a_pile():
    _, seen, options = untidy_game(30194)
    lines = referee_lines((each for each in seen if each.t < 275), options)
    assert all(line["build"] > 0 for line in lines if "build" in line)
