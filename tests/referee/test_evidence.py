"""Fouls and innocent moves that only the draws, the hand or the pile's edges tell apart."""

import pytest

from benchmarks.simulation import gestures, handling
from benchmarks.simulation.replay import referee_lines
from benchmarks.simulation.stage import TOSS
from benchmarks.simulation.untidy import untidy_game
from referee.api import Habits
from referee.inference.belief import BACK, Laid
from referee.observation import Carried, Change, Observation, Sighting, Touch
from referee.rules import WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import (
    Script,
    blurred,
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

NUDGED = Change(0.0, 1.0, 0.0, 0.0, 0.0, 0.0)


def after_a_round():
    return Script().turn(Move(1, 1, 1), discard(1, 5)).turn(Move(2, 2, 1), discard(2, 6)).wait(1)


def with_touches(script, since, until, change):
    def changed(sighting):
        return sighting._replace(touch=sighting.touch and change(sighting.touch))

    return with_each_sighting(script.observations(), changed, since, until)


def test_a_second_discard_whose_arm_is_not_seen_is_not_that_of_a_player_who_has_not_drawn():
    began = mark(script := after_a_round().turn(discard(1, 9, 2)))
    seen = with_touches(
        script.regret(discard(1, 4)), began, began + 4, lambda touch: touch._replace(origin=None)
    )
    assert script.refereed(seen).spoken_of("type", "seat", "code") == [("foul", 1, "out_of_turn")]


def test_a_twin_that_is_tossed_is_called():
    script = after_a_round().turn(Move(1, 3, 1)).wait(2)
    handling.send(script.stage, Move(1, 3, 1), TOSS)
    assert script.refereed().spoken_of("type", "seat", "code") == [("foul", 1, "wrong_number")]


def test_a_card_dug_from_deep_in_a_discard_pile_is_noticed():
    script = Script().turn(Move(1, 1, 1), discard(1, 2))
    for card in (9, 11, 12):
        script.turn(discard(2, card)).turn(discard(1, card))
    actors.draw(script.turn(discard(2, 4)).stage, 1)
    handling.dig_out(script.stage, Move(1, 2, 1, Source.DISCARD, pile=1), depth=0)
    assert script.refereed().spoken_of("code") == [("buried_card",)]


def test_a_run_may_lie_under_a_wild_on_a_pile_that_was_since_pushed_aside():
    script = after_a_round().turn(discard(1, 9, 2))
    actors.draw(script.stage, 2)
    gestures.lay_run(script.stage, builds(2, 3, WILD), fan_mm=0)
    script.lay(discard(2, 11)).wait(2)
    actors.draw(script.stage, 1)
    gestures.lay_out_afresh(script.stage, 1, Spot("build", 0, 1), by=1.3)
    result = script.wait(2).lay(Move(1, 5, 1, Source.DISCARD, pile=1)).refereed()
    assert result.of("foul") == [] and result.table.build(1) == 5


def test_a_twin_discard_that_is_taken_back_with_no_hand_seen_leaves_the_turn_open():
    began = mark(script := after_a_round().turn(discard(1, 5)))
    actors.take_back(script.stage, discard(1, 5))
    ended = mark(script)
    seen = with_touches(script.lay(discard(1, 8, 2)), began, ended, lambda touch: None)

    def lying_close(sighting):
        echoes = tuple((look, 0.03) for look in range(1, sighting.top.look)) if sighting.top else ()
        return sighting._replace(top=sighting.top and sighting.top._replace(echoes=echoes))

    seen = with_each_sighting(seen, lying_close, began, ended)
    assert script.refereed(seen).of("foul") == []


@pytest.mark.parametrize(
    ("look", "took", "change", "draws"),
    [(2, 1.0, None, 1), (2, 0.0, None, 0), (3, 0.0, NUDGED, 0), (3, 1.0, None, 1)],
    ids=["the next back lies alike", "touched", "a fan that sways", "the next back lies otherwise"],
)
def test_a_draw_is_a_card_that_leaves_a_back(look, took, change, draws):
    back = lying(2, BACK, 0, 0)
    touch = Touch(4.5, 0.1, (0, 9), brought=Carried(0.0), took=Carried(took))
    again = back._replace(top=back.top._replace(look=look), touch=touch, change=change)
    log = log_of([Observation(0, (lying(1, 7, 3, 3), back)), Observation(5, (again,))])
    assert log.candidates[2].draws == draws


def sighted(*sightings):
    """The log, once each of these has followed a table with two stocks."""
    seen = [Observation(0, (lying(1, 9, 3, 2.3), lying(2, 10, -3, -2.3)))]
    seen += [Observation(t, (each,)) for t, each in enumerate(sightings, 5)]
    return log_of(seen)


@pytest.mark.parametrize("look", [4, 18, 19])
def test_a_card_that_shows_as_it_once_did_was_only_shaded_unless_a_hand_came(look):
    first = lying(4, 3, 1.3, 0)
    shaded = first._replace(top=first.top._replace(look=20))
    again = first._replace(top=first.top._replace(look=21, echoes=((look, 0.003),)))
    card = Laid(3, first.top.look).seen_as(18).seen_as(19).seen_as(20)
    assert sighted(first, shaded, again).latest[4].is_still(card) == 0
    handled = again._replace(touch=Touch(6.7, 0.1, None), hidden_for=0.6)
    assert sighted(first, shaded, handled).latest[4].is_still(card) > 4


def test_a_wild_that_only_sways_is_ever_less_a_stock():
    fan = lying(4, WILD, -6, 4)
    swayed = [fan._replace(top=fan.top._replace(look=n), change=NUDGED) for n in (20, 21)]
    doubts = [sighted(fan, *swayed[:count]).candidates[4].doubt for count in range(3)]
    assert doubts[0] + 2 <= doubts[1] <= doubts[2] - 2


def test_a_face_that_cannot_be_read_is_less_a_stock_than_one_that_can():
    card = lying(4, 7, -6, 4)
    unread = card._replace(top=card.top._replace(odds=(1 / 14,) * 14))
    assert sighted(unread).candidates[4].doubt > sighted(card).candidates[4].doubt + 1


def test_a_look_under_a_discard_that_hides_the_pile_throughout_lays_no_twin():
    began = mark(script := after_a_round().turn(Move(1, 3, 1)))
    gestures.look_under(script.stage, 1, Spot("discard", 1, 1))
    ended = mark(script)
    seen = script.lay(discard(1, 9, 2)).observations()
    place = place_showing(seen, 5)
    t, back = [(o.t, s) for o in seen for s in o.sightings if s.place == place and o.t < ended][-1]
    barely_moved = Change(0.0, 0.9, 0.05, 0.0, 0.0, 0.05)
    back = back._replace(hidden_for=3.0, touch=back.touch._replace(visits=2), change=barely_moved)
    result = script.refereed(
        with_sighting(with_place_hidden(seen, place, began, t + 0.05), t, back)
    )
    assert (result.table.discards[0][:2], result.remarks) == (((5,), (9,)), [])


@pytest.mark.parametrize(("in_flight", "named"), [(0, None), (11, 11)])
def test_a_wrong_card_that_reads_poorly_is_named_if_it_read_the_same_in_the_fingers(
    in_flight, named
):
    script = after_a_round().turn(*builds(1, 3, 11))
    seen = blurred(script.observations(), {11: 0.8, 10: 0.2}, in_flight)
    assert script.refereed(seen).spoken_of("type", "card") == [("foul", named)]


@pytest.mark.parametrize(("odds_of_one", "said"), [(0.2, "ask"), (0.85, "foul"), (0.97, "foul")])
def test_a_jump_after_a_slip_is_called_unless_its_edges_speak_for_a_run(odds_of_one, said):
    script = after_a_round().turn(*builds(1, 3, 4)).regret(Move(1, 4, 1)).wait(3)
    edges = Change(0, 0, odds_of_one, 1 - odds_of_one, 0, 0)
    began = mark(script)
    seen = script.lay(Move(1, 6, 1)).observations()
    seen = with_each_sighting(seen, lambda s: s._replace(change=edges) if s.touch else s, began)
    assert script.refereed(seen).spoken_of("type", "card") == [("foul", 4), (said, 6)]


def test_an_arm_that_is_not_traced_at_the_pile_is_known_by_a_pile_that_it_passed():
    began = mark(script := after_a_round().turn(Move(1, 3, 1)))
    seen = script.lay(Move(1, 9, 1, onto=2)).observations()
    t, laid = next((o.t, s) for o in seen for s in o.sightings if o.t > began and s.top.face == 9)
    untraced = laid._replace(touch=laid.touch._replace(origin=None))
    seen = with_each_sighting(
        seen, lambda s: untraced if s is laid else s._replace(touch=None), began
    )
    assert script.refereed(seen).spoken_of("type") == [("ask",)]
    own = next(s for o in seen for s in o.sightings if s.top.face == 5)
    passed = Sighting(own.place, own.top, 0.2, laid.touch._replace(miss=2.0, visits=0))
    result = script.refereed(with_sighting(seen, t - 0.3, passed))
    assert result.spoken_of("type", "seat", "code") == [("foul", 1, "foreign_pile")]


def test_a_run_is_weighed_though_no_hand_was_seen_to_lay_it():
    began = mark(script := after_a_round().turn(Move(1, 1, 2)))
    gestures.lay_run(script.stage, builds(1, 3, 4), fan_mm=0)
    seen = with_each_sighting(script.observations(), lambda s: s._replace(touch=None), began)
    result = script.refereed(seen, habits=(Habits(plays=20, runs=10, neat_runs=5),) * 2)
    assert (result.remarks, result.moves[-2:]) == ([], builds(1, 3, 4))


def test_a_foul_is_called_while_a_later_player_may_have_been_missed():
    played, seen, options = untidy_game(291)
    foul = next(line for line in played.truth if line["type"] == "foul" and line["t"] > 25)
    lines = referee_lines([o for o in seen if o.t < foul["undone"]], options)
    calls = [line for line in lines if line["type"] == "foul" and line["t"] > foul["began"]]
    assert [(call["seat"], call["code"]) for call in calls] == [(foul["seat"], foul["code"])]
