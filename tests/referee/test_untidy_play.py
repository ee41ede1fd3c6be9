"""Cards that are thrown, hands of cards, and catching up: inference on scripted observations."""

import math
from random import Random

import pytest

from benchmarks.simulation import handling
from benchmarks.simulation.observer import Observer
from benchmarks.simulation.stage import SLIDE, TOSS
from referee.api import Options, Referee
from referee.inference.belief import BACK
from referee.observation import FACES, Observation, Sighting, Touch
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import (
    FAULTLESS,
    Script,
    discard,
    down_to_a_two,
    lying,
    place_showing,
    with_sighting,
)


def blind_during(script, *moves):
    start = script.wait(1).stage.t
    script.lay(*moves).wait(1)
    script.played.blind.append((start, script.stage.t))
    return script.wait(4)


def with_first_look(seen, place, change):
    """Every sighting of the first card seen at the place is changed, or dropped for None."""
    look = next(s.top.look for o in seen for s in o.sightings if s.place == place)

    def changed(sightings):
        return (change(s) if s.top and s.top.look == look else s for s in sightings)

    return [o._replace(sightings=tuple(filter(None, changed(o.sightings)))) for o in seen]


def read_as(chances):
    odds = tuple(chances.get(face, 1e-4) for face in range(1, FACES + 1))
    return lambda sighting: sighting._replace(top=sighting.top._replace(odds=odds))


@pytest.mark.parametrize("throw", [TOSS, SLIDE])
def test_thrown_cards_are_followed_and_a_wrong_number_is_called(throw):
    script, legal = Script().turn(Move(1, 1, 1)), [Move(1, 2, 1), Move(1, WILD, 1)]
    for move in (*legal, Move(1, 11, 1)):
        handling.send(script.stage, move, throw)
    result = script.refereed()
    assert result.moves[1:] == legal
    assert result.remarks == ["wrong_number"]


@pytest.mark.parametrize("faces", [(4, 2, 9), (BACK,) * 3])
def test_hands_of_cards_held_or_laid_down_are_no_move(faces):
    script = Script().turn(Move(1, 1, 1))
    script.stage.hold_in_view(2, faces)
    for turn in range(2):
        script.lay(discard(1, 5 + turn))
        handling.put_hand_down(script.stage, 1, faces)
        script.turn(Move(2, 2 + turn, 1), discard(2, 7))
        handling.pick_up(script.stage, 1, Spot("hand", 1))
        actors.draw(script.stage, 1)
    result = script.refereed()
    assert [move.card for move in result.moves] == [1, 5, 2, 7, 6, 3, 7]
    assert result.remarks == []


def test_a_wild_laid_out_of_sight_does_not_excuse_any_number():
    script = blind_during(Script().turn(Move(1, 1, 1)), Move(1, WILD, 1))
    result = script.regret(Move(1, 10, 1)).lay(Move(1, 3, 1)).refereed()
    assert len(result.of("ask")) == 1 and not result.of("foul")
    assert result.table.build(1) == 3


def test_a_count_mended_for_a_card_goes_back_with_that_card():
    script = blind_during(Script().turn(Move(1, 1, 1)), Move(1, WILD, 1))
    result = script.regret(Move(1, 5, 1)).lay(Move(1, 3, 1)).refereed()
    assert not result.of("foul")
    assert [move.card for move in result.moves] == [1, WILD, 3]


@pytest.mark.parametrize(("screen", "seats"), [(-1.3, [1, 2, 1]), (math.inf, None)])
def test_what_shows_beside_somebody_in_the_way_says_who_played(screen, seats):
    script = Script().turn(Move(1, 1, 3))
    turns = (Move(1, 2, 3), discard(1, 5), Move(2, 3, 3), discard(2, 6, 3), Move(1, 4, 3))
    blind_during(script, *turns)
    seen = list(Observer(script.played, Random(1), FAULTLESS, screen=screen).observations())
    result = script.refereed(seen)
    plays = [move for move in result.moves[1:] if not move.onto]
    assert [move.card for move in plays] == [2, 3, 4] and not result.of("foul")
    assert seats in (None, [move.seat for move in plays])


def test_piles_that_are_slow_to_be_read_after_a_blind_spell_are_taken_together():
    script = Script().turn(Move(1, 1, 1), discard(1, 5)).turn(discard(2, 6))
    missed = [discard(1, 7), discard(2, 8)]
    seen = blind_during(script, *missed).observations()
    end = next(i for i in range(len(seen)) if seen[i - 1].blind and not seen[i].blind)
    late = [s for observation in seen[end : end + 15] for s in observation.sightings]
    for index in range(end, end + 15):
        seen[index] = seen[index]._replace(sightings=(), hidden=seen[end - 1].hidden)
    seen[end + 15] = seen[end + 15]._replace(sightings=tuple(late[::-1]))
    assert script.refereed(seen).moves[3:] == missed


def test_a_win_in_a_blind_spell_is_found_though_its_piles_stay_hidden_for_longer():
    script = down_to_a_two()
    seen = blind_during(script, Move(1, 2, 1, Source.STOCK, reveals=NO_CARD)).wait(6).observations()
    end = next(i for i in range(len(seen)) if seen[i - 1].blind and not seen[i].blind)
    late = [s for observation in seen[end : end + 40] for s in observation.sightings]
    for index in range(end, end + 40):
        seen[index] = seen[index]._replace(sightings=(), hidden=seen[end - 1].hidden)
    seen[end + 40] = seen[end + 40]._replace(sightings=tuple(s for s in late if s.top))
    seen[end + 42] = seen[end + 42]._replace(sightings=tuple(s for s in late if not s.top))
    assert [win["winner"] for win in script.refereed(seen, stock=9).of("win")] == [1]


def test_a_jolt_that_shifts_every_pile_under_a_passing_hand_is_no_move():
    script = Script().turn(Move(1, WILD, 1), discard(1, 5)).turn(discard(2, 6))
    seen = script.observations()
    tops = {s.place: s.top for observation in seen for s in observation.sightings}
    t = seen[-1].t
    touch = Touch(t, 0.5, None)
    jolt = [
        Sighting(p, top._replace(look=1000 + p, echoes=()), 1, touch) for p, top in tops.items()
    ]
    after = [Observation(t + 0.1, tuple(jolt)), Observation(t + 5)]
    result = script.refereed(seen + after)
    assert len(result.moves) == 3 and result.remarks == []


@pytest.mark.parametrize("top", [6, WILD])
@pytest.mark.parametrize("with_the_first_move", [False, True])
def test_a_stock_that_is_seen_late_is_a_player_and_no_move(top, with_the_first_move):
    script = Script(stocks=((9, 9), (10, 10), (11, top))).turn(Move(1, 1, 1), discard(1, 4))
    seen = script.observations()
    late = next(s for o in seen for s in o.sightings if s.top and s.top.face == top)
    first_move = next(o.t for o in seen for s in o.sightings if s.top and s.top.face == 1)
    seen = with_first_look(seen, late.place, lambda _: None)
    result = script.refereed(with_sighting(seen, first_move if with_the_first_move else 1.5, late))
    assert (result.table.stock_tops, result.remarks) == ((9, 10, top), [])
    assert result.moves == [Move(1, 1, 1), discard(1, 4)]


@pytest.mark.parametrize("others", [(), ((10, 10),)])
def test_a_first_discard_counts_while_a_late_stock_is_still_being_weighed(others):
    script = Script(stocks=((9, 9), *others, (11, 6))).turn(discard(1, 4)).turn(discard(2, 5))
    seen = script.observations()
    late = next(s for o in seen for s in o.sightings if s.top and s.top.face == 6)
    first_move = next(o.t for o in seen for s in o.sightings if s.top and s.top.face == 4)
    seen = with_first_look(seen, late.place, lambda _: None)
    result = script.refereed(with_sighting(seen, first_move - 0.3, late))
    assert result.moves == [discard(1, 4), discard(2, 5)]


def test_a_doubtful_hand_of_cards_gives_its_seat_up_to_the_real_stock():
    hand = read_as({WILD: 0.02, BACK: 0.98})(lying(4, BACK, 10, 2.5))
    turned = lying(2, 10, 6, 3)
    turned = Sighting(2, turned.top._replace(look=20), 0.5, Touch(3.7, 0.2, (8, 0)))
    arrivals = {0: (lying(1, 9, 14, 9), lying(2, BACK, 6, 3), lying(3, BACK, 10, 6), hand)}
    referee = Referee(Options(players=2))
    for frame in range(70):
        referee.step(Observation(frame / 10, (arrivals | {40: (turned,)}).get(frame, ())))
    assert sorted(referee.snapshot().table.stock_tops) == [9, 10]


def test_a_late_stock_far_along_the_line_of_a_crooked_one_is_a_player():
    first = (lying(1, 9, 14, 9), lying(2, 4, 5, 9), lying(3, 7, 8, 3, 0.3), lying(4, BACK, 10, 6))
    arrivals = {0: first, 2: (lying(5, 2, 18, 3),)}
    referee = Referee(Options())
    for frame in range(40):
        referee.step(Observation(frame / 10, arrivals.get(frame, ())))
    assert sorted(referee.snapshot().table.stock_tops) == [2, 4, 7, 9]


def test_a_card_is_played_by_whoever_lifted_it_though_another_arm_is_seen_to_lay_it():
    moves = [discard(1, 4), Move(2, 1, 1, Source.STOCK, reveals=12)]
    script = Script(stocks=((9, 9), (12, 1))).turn(moves[0]).turn(moves[1])
    seen, other = script.observations(), script.stage.layout.shoulder(1)

    def by_the_other_arm(sighting):
        return sighting._replace(touch=sighting.touch._replace(origin=(other.real, other.imag)))

    built = max(s.place for o in seen for s in o.sightings)
    result = script.refereed(with_first_look(seen, built, by_the_other_arm))
    assert (result.remarks, result.table.stock_left) == ([], (2, 1))


def test_a_stock_uncovered_by_its_owners_passing_arm_is_no_foul():
    script = Script(stocks=((9, 9), (10, 10), (11, 6))).turn(discard(1, 4))
    seen = script.observations()
    late = next(s for o in seen for s in o.sightings if s.top and s.top.face == 6)
    shoulder = script.stage.layout.shoulder(3)
    passing = late._replace(hidden_for=1, touch=Touch(1, 0.9, (shoulder.real, shoulder.imag), 0))
    seen = with_sighting(with_first_look(seen, late.place, lambda _: None), 1.5, passing)
    result = script.refereed(seen)
    assert (result.table.stock_tops, result.remarks) == ((9, 10, 6), [])


def test_a_stock_that_is_read_again_and_again_is_not_held_in_a_hand():
    script = Script(stocks=((9, 9), (10, 10), (11, 6))).turn(discard(1, 4))
    seen = script.observations()
    stock = next(s for o in seen for s in o.sightings if s.top and s.top.face == 6)
    for look in (1001, 1002):
        again = stock.top._replace(look=look, echoes=((stock.top.look, 0.002),))
        with_sighting(seen, (look - 1000) / 4, Sighting(stock.place, again))
    assert script.refereed(seen).table.stock_tops == (9, 10, 6)


def test_a_doubtful_wild_that_opens_the_game_is_neither_a_stock_nor_a_back():
    moves = [Move(1, WILD, 1), discard(1, 4)]
    script = Script().turn(*moves)
    seen = script.observations()
    seen = with_first_look(seen, place_showing(seen, WILD), read_as({WILD: 0.65, BACK: 0.35}))
    result = script.refereed(seen)
    assert (result.table.players, result.moves) == (2, moves)


def test_a_first_wild_that_reads_as_a_back_is_no_stock_once_it_is_covered():
    script = Script().turn(Move(1, WILD, 1)).wait(1).lay(Move(1, 2, 1)).wait(2).lay(discard(1, 4))
    seen = script.observations()
    seen = with_first_look(seen, place_showing(seen, WILD), read_as({WILD: 0.2, BACK: 0.8}))
    assert script.refereed(seen).table.players == 2


@pytest.mark.parametrize(("players", "said"), [(2, None), (3, None), (3, 3)])
def test_a_wild_stock_that_reads_as_a_back_is_a_player(players, said):
    first = Move(1, WILD, 1, Source.STOCK, reveals=9)
    script = Script(stocks=((9, WILD), (10, 10), (11, 11))[:players]).turn(first, discard(1, 4))
    seen = script.observations()
    seen = with_first_look(seen, place_showing(seen, WILD), read_as({WILD: 0.15, BACK: 0.85}))
    table = script.refereed(seen, players=said).table
    assert (table.stock_tops, table.stock_left) == ((9, 10, 11)[:players], (1, 2, 2)[:players])


@pytest.mark.parametrize("doubtful", [1, 2, 3])
def test_turning_up_a_stock_that_read_as_a_wild_does_not_end_the_deal(doubtful):
    script = Script(stocks=((9, BACK),) * 4)
    for seat in (1, 2, 3, 4):
        actors.turn_up(script.wait(3).stage, seat, seat, 4 + seat)
    seen = script.wait(3).turn(discard(1, 4)).observations()
    seen = with_first_look(seen, place_showing(seen, 5 + doubtful), read_as({WILD: 0.3, BACK: 0.7}))
    result = script.refereed(seen)
    assert (result.table.stock_tops, result.moves) == ((5, 6, 7, 8), [discard(1, 4)])


def test_a_draw_pile_that_reads_as_a_wild_is_no_stock_when_another_back_shows():
    moves = [Move(1, 1, 1, Source.STOCK, reveals=9), discard(1, 4)]
    script = Script(stocks=((9, 9, 1), (5, 5, 5))).turn(*moves)
    seen = script.observations()
    draw_pile = place_showing(seen, BACK)
    drawn = [s for o in seen for s in o.sightings if s.place == draw_pile][-1]
    misread = read_as({WILD: 0.8, BACK: 0.2})(drawn._replace(touch=None))
    seen = [
        o._replace(sightings=tuple(misread if s is drawn else s for s in o.sightings)) for o in seen
    ]
    result = script.refereed(seen)
    assert (result.table.stock_left, result.table.build(1), result.remarks) == ((2, 3), 1, [])


def seen_late(seen, place, seconds):
    """The first sighting of the place is held back, and it is not seen meanwhile."""
    t, first = next((o.t, s) for o in seen for s in o.sightings if s.place == place)
    seen = [
        o._replace(sightings=tuple(s for s in o.sightings if s.place != place))
        if o.t <= t + seconds
        else o
        for o in seen
    ]
    return seen, t + seconds, first


def test_a_discard_that_is_found_during_the_next_turn_is_not_out_of_turn():
    script = Script().turn(Move(1, 1, 1), discard(1, 4)).turn(Move(2, 2, 1), Move(2, 3, 1))
    seen = script.wait(4).lay(discard(2, 6)).observations()
    seen, t, late = seen_late(seen, place_showing(seen, 4), 7)
    result = script.refereed(with_sighting(seen, t, late._replace(hidden_for=0)))
    assert result.of("foul") == []
    assert [piles[0] for piles in result.table.discards] == [(4,), (6,)]


@pytest.mark.parametrize(("later_s", "remarks"), [(0.6, []), (1.0, []), (60, ["out_of_turn"])])
def test_the_next_player_is_not_called_before_a_discard_on_bare_table_can_show(later_s, remarks):
    script = Script().turn(Move(1, 1, 1), discard(1, 5)).turn(discard(2, 6))
    seen = script.turn(discard(1, 7, 2)).turn(discard(2, 4)).wait(60).observations()
    landed = next(o.t for o in seen for s in o.sightings if s.top and s.top.face == 4)
    seen, _, late = seen_late(seen, place_showing(seen, 7), math.inf)
    seen = [o._replace(hidden=tuple(it for it in o.hidden if it[0] != late.place)) for o in seen]
    assert script.refereed(with_sighting(seen, landed + later_s, late)).remarks[:1] == remarks


def test_a_last_card_that_was_asked_about_wins_once_the_discard_before_it_is_found():
    script = Script(((9,), (1,))).turn(discard(1, 4)).turn(discard(2, 5)).turn(discard(1, 7, 2))
    seen = script.turn(Move(2, 1, 1, Source.STOCK, reveals=NO_CARD)).wait(12).observations()
    seen, t, late = seen_late(seen, place_showing(seen, 7), 7)
    result = script.refereed(with_sighting(seen, t, late._replace(hidden_for=7)))
    assert (result.remarks, [win["winner"] for win in result.of("win")]) == (["ask"], [2])


def test_a_finished_pile_that_is_seen_late_where_it_was_set_aside_opens_no_pile():
    script = Script().turn(*(Move(1, card, 1) for card in (*range(1, 12), WILD))).wait(1)
    handling.set_aside(script.stage, 1, Spot("build", 0, 1), face_up=True)
    seen = script.wait(6).observations()
    seen, t, late = seen_late(seen, max(s.place for o in seen for s in o.sightings), 3.5)
    late = late._replace(hidden_for=late.hidden_for + 3.5)
    assert script.refereed(with_sighting(seen, t, late)).table.builds == (0, 0, 0, 0)


def test_a_first_discard_that_no_hand_is_seen_to_lay_counts_in_a_mirror_too():
    script = Script(stocks=[(card, card) for card in range(7, 13)])
    moves = [discard(seat, seat + 3) for seat in (1, 2, 3)]
    script.lay(moves[0]).turn(moves[1]).turn(moves[2])
    seen = list(Observer(script.wait(5).played, Random(1), FAULTLESS, mirror=True).observations())
    seen = with_first_look(seen, place_showing(seen, 4), lambda s: s._replace(touch=None))
    assert script.refereed(seen).moves == moves


def test_a_stock_pushed_to_the_edge_of_the_picture_has_not_run_out():
    script = Script(stocks=((7, 7, 8, 2), (3, 11, 12, 10))).turn(Move(1, 1, 1))
    stage, stock = script.stage, Spot("stock", 1)
    stage.reach_in(1)
    stage.go(stage.top_of(stock), 0.5)
    stage.push(stock, stage.layout.outward(1) * 1.2)
    stage.withdraw()
    seen = script.lay(Move(1, 2, 1, Source.STOCK, reveals=8)).wait(3).observations()
    pushed = [s.place for o in seen for s in o.sightings if s.top and s.top.face == 8][-1]

    def at_edge(s):
        return s._replace(top=s.top._replace(at_edge=True)) if s.place == pushed else s

    result = script.refereed([o._replace(sightings=tuple(map(at_edge, o.sightings))) for o in seen])
    assert (result.of("win"), result.table.stock_left) == ([], (3, 4))


def test_a_stock_card_played_out_of_sight_comes_from_the_stock():
    script = Script(stocks=((7, 7, 8, 3), (3, 11, 12, 10))).turn(Move(1, 1, 1), Move(1, 2, 1))
    result = blind_during(script, Move(1, 3, 1, Source.STOCK, reveals=8)).refereed()
    assert (result.moves[-1].source, result.table.stock_left) == (Source.STOCK, (3, 4))


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_stock_with_another_top_after_a_gap_has_lost_a_card(plays_on):
    script = Script().turn(Move(1, 1, 1)).wait(1)
    start = script.stage.t
    script.wait(3).stage.put(Spot("stock", 2), 12)
    script.played.blind.append((start, script.wait(3).stage.t))
    if plays_on:
        script.wait(4).lay(discard(1, 5)).turn(discard(2, 6))
    table = script.refereed().table
    assert (table.stock_tops, table.stock_left) == ((9, 12), (4, 3))


def with_an_unsure_pile():
    """Four piles, of which the first was finished out of sight, with a wild."""
    script = Script().turn(*(Move(1, 1, pile) for pile in (1, 2, 3, 4)))
    script.turn(*(Move(1, card, 1) for card in range(2, 7))).turn(Move(1, 7, 1), Move(1, 8, 1))
    return blind_during(script, *(Move(1, card, 1) for card in (9, 10, 11, WILD)))


def test_no_fifth_pile_is_called_while_another_may_be_finished():
    script = with_an_unsure_pile().lay(Move(1, 1, 5)).wait(5).lay(Move(1, 2, 5), discard(1, 4))
    result = script.refereed()
    assert (result.of("foul"), sorted(result.table.builds)) == ([], [1, 1, 1, 2])


def test_a_pile_taken_for_finished_is_in_play_again_when_the_fifth_goes_back():
    result = with_an_unsure_pile().regret(Move(1, 1, 5)).lay(Move(1, 10, 1)).refereed()
    assert (result.of("foul"), result.table.builds) == ([], (10, 1, 1, 1))
