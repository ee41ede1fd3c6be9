"""A child's usual slips, and the mending of them."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.simulation import gestures
from benchmarks.simulation.stage import Manner
from referee import rules
from referee.api import Habits, Options, Referee
from referee.inference import costs
from referee.inference.belief import Belief, Pile, Role
from referee.inference.habits import holding_cost
from referee.inference.suspicion import probability
from referee.inference.transitions.runs import as_a_run
from referee.observation import Change, Sighting
from referee.rules import WILD, Move, Source
from referee.verdicts import policy
from referee.verdicts.policy import Verdict, decide
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import (
    Script,
    builds,
    discard,
    place_showing,
    with_each_sighting,
    with_place_hidden,
    with_sighting,
)

BUILD = Spot("build", 0, 1)


def on_a_three():
    """Seat 1 has drawn, and is to play on a 3, or on a 1 beside it."""
    script = Script().turn(Move(1, 1, 1), Move(1, 1, 2), discard(1, 5))
    script.turn(Move(2, 2, 1), discard(2, 12)).turn(Move(1, 3, 1), discard(1, 6, 2))
    actors.draw(script.turn(discard(2, 11)).stage, 1)
    return script


def test_the_same_number_twice_is_called():
    result = on_a_three().regret(Move(1, 3, 1)).refereed()
    assert (result.spoken_of("type", "seat", "card"), result.table.build(1)) == (
        [("foul", 1, 3)],
        3,
    )


@pytest.mark.parametrize("tidy", [gestures.nudge, gestures.square, gestures.lay_out_afresh])
def test_a_pile_that_is_only_tidied_is_no_twin(tidy):
    script = on_a_three()
    tidy(script.stage, 1, BUILD)
    assert script.refereed().remarks == []


def test_a_wrong_card_that_is_seen_anew_and_built_on_gets_no_thanks():
    script = on_a_three().lay(Move(1, 10, 1))
    laid = script.stage.t
    seen = script.wait(4).lay(Move(1, 11, 1), discard(1, 9)).observations()
    wrong = next(s for o in seen if o.t > laid - 1 for s in o.sightings if s.top.face == 10)
    top = wrong.top._replace(look=999, echoes=((wrong.top.look, 0.0),))
    result = script.refereed(with_sighting(seen, laid + 2, Sighting(wrong.place, top)))
    assert result.spoken_of("type", "seat", "card") == [("foul", 1, 10)]
    assert not result.of("cleared")


def test_a_jump_that_is_seen_anew_keeps_what_its_edges_showed_as_it_came():
    script = on_a_three().lay(Move(1, 5, 1))
    seen = script.observations()
    t, jump = [(o.t, s) for o in seen for s in o.sightings if s.top.face == 5 and s.touch][-1]
    shaded = Sighting(jump.place, jump.top._replace(look=999, echoes=((jump.top.look, 0.0),)))
    referee, suspicions = Referee(Options(stock=4)), []
    for each in with_sighting(seen, t + 0.5, shaded):
        referee.step(each)
        suspicions += [referee.suspect.suspicion] if t <= each.t < t + 1 else []
    edges = [it.belief.piles[jump.place].cards[-1].looks_alone for it in suspicions]
    odds = [it.by_player for it in suspicions]
    assert min(edges) == max(edges) > 0
    assert min(odds) == pytest.approx(max(odds), abs=0.01) != 0


@pytest.mark.parametrize("slip", [Move(1, 5, 1), Move(1, 2, 3)])
def test_a_jump_that_was_taken_back_has_the_next_one_called(slip):
    result = on_a_three().regret(slip).wait(8).regret(Move(1, 6, 1)).refereed()
    assert result.spoken_of("type", "seat", "card") == [("ask", 1, slip.card), ("foul", 1, 6)]


def test_one_players_slip_does_not_have_anothers_first_jump_called():
    script = on_a_three().regret(Move(1, 5, 1)).lay(discard(1, 9))
    actors.draw(script.stage, 2)
    assert script.regret(Move(2, 5, 1)).refereed().spoken_of("type", "seat", "card") == [
        ("ask", 1, 5),
        ("ask", 2, 5),
    ]


def test_a_beginners_first_jump_is_called():
    result = on_a_three().regret(Move(1, 5, 1)).refereed(habits=(Habits(is_a_beginner=True),) * 2)
    assert result.spoken_of("type", "seat", "card") == [("foul", 1, 5)]


def test_no_habit_of_runs_excuses_a_jump_from_a_discard_pile():
    runners = (Habits(plays=20, runs=10),) * 2
    result = on_a_three().regret(Move(1, 5, 1, Source.DISCARD, pile=1)).refereed(habits=runners)
    assert result.spoken_of("type", "seat", "card") == [("foul", 1, 5)]


@pytest.mark.parametrize(("laid", "said"), [(1, "ask"), (3, "foul")])
def test_a_hand_with_two_cards_left_lays_no_run_of_three(laid, said):
    assert holding_cost(1, laid_this_turn=3) < math.inf == holding_cost(2, laid_this_turn=3)
    script = Script().turn(*(Move(1, 1, pile + 1) for pile in range(laid))).regret(Move(1, 4, 1))
    runners = (Habits(plays=20, slips=1, runs=4),) * 2
    assert script.refereed(habits=runners).spoken_of("type", "seat", "card") == [(said, 1, 4)]


@settings(max_examples=25, deadline=None)
@given(
    card=st.sampled_from([*range(1, 13), WILD]),
    hasty=st.sampled_from([None, Move(1, 2, 2)]),
    runs=st.sampled_from([0, 10]),
    lying_s=st.sampled_from([1, 5, 20]),
)
def test_taking_a_card_back_is_never_a_foul(card, hasty, runs, lying_s):
    script = on_a_three().lay(Move(1, card, 1), *[hasty] * bool(hasty)).wait(lying_s)
    lifted = script.stage.t
    actors.take_back(script.stage, Move(1, card, 1))
    result = script.wait(6).lay(Move(1, 4, 1)).refereed(habits=(Habits(plays=20, runs=runs),) * 2)
    assert [line for line in result.of("foul") + result.of("ask") if line["t"] > lifted + 1] == []
    assert result.table.builds[:2] == (4, 2 if hasty else 1)


@pytest.mark.parametrize("cards", [(4, 5), (5, 6), (4, 4), (WILD, 7)])
def test_two_cards_taken_back_at_once_are_no_foul(cards):
    script = on_a_three().lay(*builds(1, *cards)).wait(5)
    lifted = script.stage.t
    gestures.take_back_two(script.stage, 1, BUILD)
    result = script.wait(6).lay(Move(1, 4, 1)).refereed()
    assert [line for line in result.of("foul") + result.of("ask") if line["t"] > lifted] == []
    assert result.table.build(1) == 4


@given(st.floats(0, 1), st.floats(0, 1))
def test_a_likelier_foul_is_never_let_off_more_lightly(one, other):
    less, more = (decide(odds, odds).value for odds in sorted((one, other)))
    assert less <= more


def test_a_sure_foul_by_nobody_knows_whom_is_only_asked_about():
    assert (decide(0.5, 1), decide(1, 1), decide(0, 0)) == (
        Verdict.QUESTION,
        Verdict.CALL,
        Verdict.SILENCE,
    )


def test_a_bolder_policy_changes_no_belief(monkeypatch):
    script = on_a_three().regret(Move(1, 5, 1)).lay(Move(1, 4, 1), discard(1, 9))
    seen = script.observations()
    wary = script.refereed(seen)
    monkeypatch.setattr(policy, "FALSE_CALL", 0.3)
    bold = script.refereed(seen)
    assert (wary.remarks, bold.remarks) == (["ask", "cleared"], ["wrong_number", "cleared"])
    assert (wary.moves, wary.table) == (bold.moves, bold.table)


def test_a_twelve_that_is_taken_back_leaves_its_pile_in_play():
    script = Script().turn(*builds(1, 1, 2, 3, 4, 5)).turn(*builds(1, 6, 7, 8, 9, 10))
    script.turn(Move(1, 11, 1)).regret(Move(1, 12, 1))
    result = script.wait(3).lay(discard(1, 4)).refereed()
    assert (result.spoken_of("type", "seat", "card"), result.table.build(1)) == ([], 11)


def test_a_foul_and_the_card_laid_on_it_are_taken_back_one_by_one():
    script = on_a_three().lay(Move(1, 9, 1)).regret(Move(1, 10, 1)).wait(2)
    actors.take_back(script.stage, Move(1, 9, 1))
    result = script.wait(3).lay(Move(1, 4, 1), discard(1, 8)).refereed()
    assert result.spoken_of("type", "seat", "card") == [("foul", 1, 9)]
    assert (result.table.build(1), result.table.turn) == (4, 2)


def test_a_new_pile_beside_a_bad_start_stays_when_that_is_taken_back():
    script = on_a_three().lay(Move(1, 9, 3), Move(1, 1, 4)).wait(4)
    actors.take_back(script.stage, Move(1, 9, 3))
    result = script.wait(3).lay(Move(1, 2, 4)).refereed()
    assert result.spoken_of("type", "seat", "card") == [("foul", 1, 9)]
    assert sorted(result.table.builds) == [0, 1, 2, 3]


def test_a_further_move_does_not_make_a_doubtful_card_likelier_a_foul():
    def odds(*further):
        referee = Referee(Options(stock=4))
        for seen in on_a_three().lay(Move(1, 5, 1), *further).observations():
            referee.step(seen)
        beliefs = referee._judge._view.search.weighed()
        return probability(beliefs, lambda belief: belief.last_foul is not None)

    assert 0 < odds(Move(1, 2, 2)) < odds()


def test_a_next_player_who_has_drawn_is_spoken_to_though_arms_are_often_lent():
    lenders = (Habits(plays=20, lends=0.4),) * 2
    script = on_a_three().turn(Move(2, 4, 1))
    assert script.refereed(habits=lenders).spoken_of("seat", "card") == [(2, 4)]


@pytest.mark.parametrize("lends", [0, 0.2])
def test_one_more_card_after_the_discard_is_spoken_of_though_it_fits(lends):
    script = Script().turn(Move(1, 1, 1), discard(1, 5)).lay(Move(1, 2, 1))
    result = script.refereed(habits=(Habits(plays=20, lends=lends),) * 2)
    assert result.spoken_of("seat", "card") == [(1, 2)]


def run_cost(on, covered, looks_alone):
    table = rules.deal((5, 5), 5, 1).with_build(1, on)
    return as_a_run(
        Belief(0.0, table, (0, 1), {}), Pile(Role.BUILD, 0, 1), covered, looks_alone
    ).cost


@given(st.sampled_from([0, 3]), st.integers(1, 4), st.floats(0, 5))
def test_plainer_edges_and_more_cards_never_make_a_hidden_run_likelier(on, covered, looks_alone):
    assert run_cost(on, covered, looks_alone + 0.1) >= run_cost(on, covered, looks_alone)
    assert run_cost(on, covered + 1, looks_alone) >= run_cost(on, covered, looks_alone)


@pytest.mark.parametrize(("on", "squared_runs", "single_cards"), [(3, 0.15, 0.74), (0, 0.33, 0.78)])
def test_plain_edges_count_against_a_run_once_and_as_measured(on, squared_runs, single_cards):
    """The shares that look plainly alone are those of benchmarks/runs.py."""
    is_squared = 0.3  # of the simulator's runs
    measured = -math.log(is_squared * squared_runs / single_cards)
    of_any_picture = Habits().run_cost() + holding_cost(1, 0) + costs.ONE_KEPT * (on == 0)
    assert run_cost(on, 1, 3.4) - of_any_picture == pytest.approx(measured, abs=0.3)


@pytest.mark.parametrize("again", [9, 12])
@pytest.mark.parametrize("pile", [1, 2])
def test_a_discard_that_was_laid_where_a_foul_came_from_is_taken_back_with_it(pile, again):
    foul, hasty = Move(1, 5, 1, Source.DISCARD, pile=1), discard(1, 9, pile)
    script = on_a_three().lay(foul, hasty).wait(4)
    lifted = script.stage.t
    actors.take_back(script.stage, hasty)
    actors.take_back(script.stage, foul)
    result = script.wait(1).lay(discard(1, again)).refereed()
    assert [line for line in result.of("foul") + result.of("ask") if line["t"] > lifted] == []
    assert result.table.discards[0][:2] == ((5, again), (6,))


def test_a_card_that_was_taken_back_into_the_hand_can_be_discarded_on_its_twin():
    script = Script(manner=Manner(pace=0.55, pause_s=0)).turn(Move(1, 1, 1), discard(1, 8))
    script.turn(discard(2, 12)).turn(Move(1, 2, 1)).regret(Move(1, 8, 1)).lay(discard(1, 8))
    assert script.refereed().table.discard(1, 1) == (8, 8)


@pytest.mark.parametrize("is_seen_to_leave", [True, False])
def test_a_lone_number_that_is_laid_well_away_from_the_piles_is_no_stray(is_seen_to_leave):
    script = on_a_three().lay(Move(1, 11, 3))

    def further_off(seen):
        if not (seen.top and seen.top.face == 11 and abs(seen.top.pose.centre[1]) < 1):
            return seen
        x, y = seen.top.pose.centre
        top = seen.top._replace(pose=seen.top.pose._replace(centre=(x + 3.7, y)))
        touch = seen.touch if is_seen_to_leave else seen.touch._replace(took=None)
        return seen._replace(top=top, touch=touch)

    result = script.refereed(with_each_sighting(script.observations(), further_off))
    assert result.spoken_of("seat", "card") == [(1, 11)]


def test_a_discard_that_is_laid_as_its_twin_goes_back_ends_the_turn():
    script = Script().turn(Move(1, 1, 1), discard(1, 12)).turn(discard(2, 5))
    script.turn(foul := Move(1, 12, 1, Source.DISCARD, pile=1)).wait(5)
    began = script.stage.t
    actors.take_back(script.stage, foul)
    landed = actors.lay(script.stage, discard(1, 12))
    seen = script.turn(discard(2, 7, 2)).observations()
    place = place_showing(seen, 12)
    both = [s for o in seen for s in o.sightings if s.place == place and o.t > began][-1]
    several = Change(0, 0, 0.05, 0.95, 0, 0)
    both = both._replace(hidden_for=3.0, touch=both.touch._replace(visits=2), change=several)
    seen = with_sighting(with_place_hidden(seen, place, began, landed + 1), landed + 1, both)
    assert script.refereed(seen).spoken_of("type", "seat", "card") == [("foul", 1, 12)]


def test_a_wrong_number_that_stands_leaves_no_doubt_of_whose_turn_it_is():
    script = on_a_three().lay(Move(1, 10, 1), Move(1, 11, 1)).wait(2)
    result = script.regret(discard(2, 4, 2)).refereed()
    assert result.spoken_of("seat", "code") == [(1, "wrong_number"), (2, "out_of_turn")]


def test_a_discard_settles_whose_turn_it_is_after_a_move_out_of_turn_has_stood():
    script = on_a_three().lay(Move(2, 4, 1, Source.STOCK, reveals=12)).wait(16)
    result = script.lay(discard(2, 8, 2)).wait(1).regret(discard(2, 9, 3)).refereed()
    assert result.spoken_of("type", "seat", "card")[-1] == ("foul", 2, 9)


def test_a_card_taken_back_and_discarded_is_not_tucked_into_a_pile_that_never_held_it():
    script = Script(manner=Manner(pace=0.55, pause_s=0)).turn(Move(1, 1, 1), discard(1, 8))
    script.turn(discard(2, 12)).turn(Move(1, 2, 1)).regret(Move(1, 8, 1)).lay(discard(1, 8))
    result = script.regret(discard(1, 6, 2)).refereed()
    assert result.spoken_of("type", "card") == [("foul", 8), ("foul", 6)]


def test_once_the_next_player_has_drawn_the_last_is_no_more_suspected_than_another():
    def odds(helper):
        script = Script(((9, 9),) * 3).turn(Move(1, 1, 1), discard(1, 5)).turn(discard(2, 6))
        script.turn(discard(3, 7)).turn(discard(1, 8))
        actors.draw(script.stage, 2)
        gestures.hand_over(script.stage, Move(2, 2, 1), helper)
        referee, suspects = Referee(Options(stock=2)), []
        for each in script.observations():
            referee.step(each)
            suspects += [referee.suspect] * bool(referee.suspect)
        assert suspects[-1].suspicion.foul.move[:2] == (helper, 2)
        return suspects[-1].suspicion.by_player

    assert odds(helper=1) == pytest.approx(odds(helper=3), abs=0.03)
