"""Each turn begun with no draw is reminded of, and no other. So is a draw too many."""

import pytest

from benchmarks.simulation import gestures, handling
from referee.observation import Carried, Change, Sighting, Touch
from referee.rules import WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from skipbo.demo.stage import BACK
from tests.support.scripted import Script, builds, discard, with_each_sighting, with_sighting


def after_a_round():
    return Script().turn(Move(1, 1, 1), discard(1, 5)).turn(Move(2, 2, 1), discard(2, 6)).wait(1)


def reminded(script, seen=None):
    return [line["seat"] for line in script.refereed(seen).of("remind")]


@pytest.mark.parametrize("first", [Move(1, 3, 1), discard(1, 9)])
def test_a_missed_draw_is_reminded_of_whatever_the_first_card(first):
    assert reminded(after_a_round().lay(first)) == [1]


def test_each_lapse_is_reminded_of_once():
    script = after_a_round().lay(Move(1, 3, 1)).wait(3).lay(Move(1, 4, 1), discard(1, 9))
    script.turn(discard(2, 7)).wait(1).lay(Move(1, 5, 1))
    assert reminded(script) == [1, 1]


@pytest.mark.parametrize("changes_of_mind", [1, 2])
def test_a_missed_draw_counts_once_against_a_turn_that_is_begun_again(changes_of_mind):
    foul, hasty = Move(1, 7, 1), discard(1, 1, 2)
    script = after_a_round().lay(foul).wait(1).lay(hasty).wait(3)
    actors.take_back(script.stage, hasty)
    actors.take_back(script.wait(2).stage, foul)
    for card in (6, 7)[:changes_of_mind]:
        actors.take_back(script.wait(4).lay(discard(1, card)).wait(2).stage, discard(1, card))
    result = script.wait(2).lay(discard(1, 11, 2)).wait(5).refereed()
    assert result.remarks == ["wrong_number", "cleared", "draw"]
    assert result.table.discards[0][:2] == ((5,), (11,))


def test_a_player_who_drew_early_is_not_reminded():
    script = after_a_round().turn(discard(1, 9))
    actors.draw(script.stage, 1)
    assert reminded(script.turn(Move(2, 3, 1), discard(2, 7)).wait(5).lay(Move(1, 4, 1))) == []


def test_a_sixth_card_from_the_hand_needs_a_draw():
    five = builds(1, 3, 4, 5, 6, 7)
    assert reminded(after_a_round().turn(*five).wait(3).lay(Move(1, 8, 1))) == [1]
    assert reminded(after_a_round().turn(*five).turn(Move(1, 8, 1))) == []


def unarmed(seen):
    is_a_draw = seen.touch and seen.top and seen.top.face == 14
    return seen._replace(touch=seen.touch._replace(origin=None, arm=0)) if is_a_draw else seen


def test_draws_whose_arm_is_not_seen_count_for_the_player_who_is_due():
    script = after_a_round().turn(Move(1, 3, 1), Move(1, 4, 1), discard(1, 9)).wait(1)
    seen = script.lay(Move(2, 5, 1)).observations()
    assert reminded(script, with_each_sighting(seen, unarmed)) == [2]


def test_an_unknown_hand_at_the_draw_pile_in_anothers_turn_hides_no_lapse():
    script = after_a_round().turn(Move(1, 3, 1)).wait(2)
    since = script.stage.t
    actors.draw(script.stage, 1)
    seen = script.wait(5).lay(discard(1, 9)).wait(1).lay(Move(2, 4, 1)).observations()
    assert reminded(script, with_each_sighting(seen, unarmed, since)) == [2]


def test_a_neighbour_who_draws_early_from_habit_hides_no_lapse():
    script = after_a_round().turn(Move(1, 3, 1)).wait(2)
    actors.draw(script.stage, 2)
    script.lay(discard(1, 9)).wait(1).lay(discard(2, 7)).wait(2)
    actors.draw(script.stage, 2)
    assert reminded(script.lay(Move(1, 4, 1))) == [1]


def test_a_card_that_is_carried_low_over_the_draw_pile_is_no_draw():
    script = after_a_round()
    t = script.stage.t + 1
    seen = script.lay(Move(1, 3, 1)).observations()
    *_, drawn = (s for o in seen for s in o.sightings if s.top and s.top.face == 14)
    arm = next(s.touch.origin for o in seen for s in o.sightings if o.t > t and s.touch)
    passing = Touch(t, 1.0, arm, 0, brought=Carried(0.99), took=Carried(0.99))
    assert reminded(
        script, with_sighting(seen, t, Sighting(drawn.place, drawn.top, 0.4, passing))
    ) == [1]


def test_a_table_that_draws_out_of_sight_is_not_reminded():
    script = Script()
    for seat in (1, 2, 1, 2):
        script.lay(discard(seat, 4 + seat)).wait(2)
    assert reminded(script) == []


def test_the_next_players_prompt_draw_does_not_hide_a_lapse():
    script = after_a_round().lay(discard(1, 9))
    actors.draw(script.stage, 2)
    assert reminded(script) == [1]


def test_a_pile_that_one_player_alone_takes_from_may_be_their_hand():
    script = Script()
    for card in (4, 5, 6):
        script.turn(discard(1, card)).wait(2).lay(discard(2, card + 4)).wait(2)
    assert reminded(script) == []


def test_a_swaying_hand_of_cards_hides_no_lapse_when_the_draw_pile_reads_as_a_wild():
    script = after_a_round()
    t = script.stage.t
    seen = script.wait(4).lay(Move(1, 3, 1)).observations()
    *_, drawn = (s for o in seen for s in o.sightings if s.top and s.top.face == 14)
    as_wild = drawn.top._replace(odds=(*drawn.top.odds[:12], 0.6, 0.4))
    seen = with_each_sighting(seen, lambda s: s._replace(top=as_wild) if s.top == drawn.top else s)
    for look in (901, 902, 903):
        held = drawn.top._replace(look=look, pose=drawn.top.pose._replace(centre=(3.0, 7.0)))
        with_sighting(seen, t + look - 900, Sighting(90, held))
    assert reminded(script, seen) == [1]


def test_a_run_that_may_yet_prove_a_jump_makes_no_sixth_card():
    script = after_a_round().turn(*builds(1, 3, 4, 5))
    gestures.lay_run(script.stage, builds(1, 6, 7, 8), fan_mm=5)
    assert reminded(script.wait(4)) == []


def test_a_run_that_was_played_on_counts_towards_a_sixth_card():
    script = after_a_round().turn(Move(1, 3, 1))
    gestures.lay_run(script.stage, builds(1, 4, 5), fan_mm=8)
    assert reminded(script.lay(*builds(1, 6, 7)).wait(3).lay(Move(1, 8, 1)).wait(4)) == [1]


def test_an_early_draw_that_seems_to_take_nothing_brings_no_reminder():
    script = after_a_round().turn(Move(1, 3, 1)).wait(2)
    began = script.stage.t
    actors.draw(script.stage, 2)
    seen = script.lay(discard(1, 9)).wait(1).lay(discard(2, 4)).wait(4).observations()

    def empty_handed(each):
        if each.top.face != 14:
            return each._replace(touch=each.touch._replace(stops=()))
        touch = each.touch._replace(took=Carried(0.01))
        return each._replace(touch=touch, change=Change(0, 1, 0, 0, 0, 0))

    assert reminded(script, with_each_sighting(seen, empty_handed, began)) == []


def draw_from(script, seat, pile):
    stage = script.stage
    stage.reach_in(seat)
    stage.take(pile)
    stage.put(pile, BACK)
    stage.withdraw()
    return script


@pytest.mark.parametrize("end", [-5.2, 5.2])
def test_a_draw_from_either_half_of_a_split_pile_counts(end):
    script, half = after_a_round(), Spot("draw", 0, 2)
    script.stage.move_spot(half, end)
    script.stage.put(half, BACK)
    script.stage.put(half, BACK)
    draw_from(script.wait(3), 1, half).lay(Move(1, 3, 1), discard(1, 9)).wait(2)
    draw_from(script, 2, half).lay(discard(2, 7)).wait(2).turn(discard(1, 10))
    assert reminded(script.wait(2).lay(discard(2, 11))) == [2]


def test_a_card_taken_from_a_hand_that_lies_face_down_is_no_draw():
    script, hand = after_a_round(), Spot("hand", 1)
    handling.put_hand_down(script.stage, 1, [BACK] * 3)
    assert reminded(draw_from(script.wait(3), 1, hand).lay(Move(1, 3, 1))) == [1]


def test_a_parent_may_draw_for_a_child():
    script = after_a_round()
    for card in (7, 8, 9):
        script.turn(discard(1, card)).wait(2)
        actors.draw(script.stage, 1)
        script.lay(discard(2, card + 3)).wait(2)
    result = script.turn(discard(1, 4)).wait(2).lay(discard(2, 4)).refereed()
    assert (result.remarks, result.of("remind")[0]["seat"]) == (["draw"], 2)
    assert result.of("remind")[0]["t"] > result.of("discard")[-1]["t"]


def topics(script):
    return [(line["topic"], line["seat"]) for line in script.wait(3).refereed().of("remind")]


@pytest.mark.parametrize("laid", [1, 2, 4])
def test_a_player_who_tops_up_their_hand_in_mid_turn_is_reminded_once(laid):
    script = after_a_round().turn(*builds(1, *range(3, 3 + laid)))
    assert topics(script.turn(discard(1, 9)).turn(discard(2, 7))) == [("extra_draw", 1)]


def test_each_extra_draw_is_reminded_of():
    script = after_a_round().turn(Move(1, 3, 1)).turn(Move(1, 4, 1)).wait(3).turn(Move(1, 5, 1))
    assert topics(script) == [("extra_draw", 1)] * 2


def test_cards_may_be_drawn_one_at_a_time():
    script = after_a_round()
    actors.draw(script.stage, 1)
    assert topics(script.wait(2).turn(Move(1, 3, 1))) == []


def test_a_draw_that_was_forgotten_may_be_made_up():
    script = after_a_round().lay(Move(1, 3, 1)).wait(3).turn(Move(1, 4, 1))
    assert topics(script) == [("draw", 1)]


def test_a_player_may_draw_for_their_next_turn_once_they_have_discarded():
    script = after_a_round().turn(Move(1, 3, 1), discard(1, 9))
    actors.draw(script.stage, 1)
    assert topics(script) == []


def test_the_next_players_early_draw_is_not_the_movers():
    script = after_a_round().turn(Move(1, 3, 1))
    actors.draw(script.stage, 2)
    assert topics(script.wait(3).lay(discard(1, 9))) == []


def test_a_card_that_seems_a_discard_may_have_been_the_hands_fifth():
    script = after_a_round().turn(*builds(1, 3, 4), Move(1, 5, 1, Source.DISCARD, pile=1))
    assert topics(script.lay(*builds(1, 6, 7)).turn(Move(1, 8, 1))) == []


def test_whoever_finishes_a_pile_may_shuffle_it_into_the_draw_pile():
    script = after_a_round().turn(*builds(1, 3, 4, 5, 6), discard(1, 9))
    script.turn(*builds(2, 7, 8, 9, 10), discard(2, 9)).turn(*builds(1, 11, 12))
    handling.set_aside(script.stage, 1, Spot("build", 0, 1), face_up=False)
    assert topics(script.turn(discard(1, 4))) == []


def test_a_wild_may_top_the_last_cards_of_a_hand():
    script = after_a_round().turn(*builds(1, 3, 4, 5))
    gestures.lay_run(script.stage, builds(1, 6, WILD), fan_mm=5)
    assert topics(script.turn(discard(1, 9))) == []


def test_a_turns_fifth_card_empties_the_hand_though_its_draw_came_late():
    script = after_a_round().lay(Move(1, 3, 1)).wait(3).turn(*builds(1, 4, 5, 6, 7))
    assert topics(script.turn(discard(1, 9))) == [("draw", 1)]


@pytest.mark.parametrize("last", [Move(1, 7, 1), discard(1, 9)])
def test_a_take_back_makes_no_fault_of_the_draw_before_it(last):
    script = after_a_round().turn(*builds(1, 3, 4, 5, 6), last)
    actors.draw(script.stage, 1)
    actors.take_back(script.stage, last)
    assert topics(script) == []
