"""Who plays is judged by how the piles are used, and repaired when it proves otherwise."""

import pytest

from benchmarks.simulation import gestures, handling
from benchmarks.simulation.tables import FamilyLayout, Seats
from benchmarks.suspects import untidy_game_cases
from referee.entries import Options, SetRole, SetStock
from referee.inference.belief import BACK, Role
from referee.inference.evidence_queue import EvidenceQueue
from referee.inference.first_look import is_a_deal
from referee.inference.log import Seen
from referee.inference.search import SeatingSearch
from referee.inference.seating import Seating
from referee.observation import Observation, Sighting
from referee.problem import Problem
from referee.record.check import check
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from tests.support.scripted import Script, builds, discard, lying, mark
from tests.support.sitting import Sitting

STOCK = Source.STOCK


def two_rounds(script, players, late=()):
    moves = []
    for turn in range(2 * players):
        seat = turn % players + 1
        if seat in late and turn < players:
            actors.turn_up(script.stage, seat, seat, 9)
        played = [Move(seat, turn + 1, 1)] * (turn < 11)
        moves += [*played, discard(seat, 12 - turn % 5, 1 + turn // players)]
        script.turn(*moves[-1 - len(played) :])
    return moves


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_stocks_that_are_turned_up_at_their_owners_first_turn_are_players(players):
    script = Script(((9, 9), *[(9, BACK)] * (players - 1)))
    moves = two_rounds(script, players, late=range(2, players + 1))
    result = script.refereed()
    assert (result.table.players, result.moves, result.remarks) == (players, moves, [])


@pytest.mark.parametrize(
    "layout",
    [
        FamilyLayout(2, seats=Seats.SOFA),
        FamilyLayout(2, seats=Seats.CORNER),
        FamilyLayout(3, seats=Seats.ROUND),
        FamilyLayout(2, left_handed=frozenset({2})),
        FamilyLayout(4, stock_behind=frozenset({1, 2})),
        FamilyLayout(2, pitch=1.8, depth=3.6, loose=1),
        *(
            FamilyLayout(2, 1.8, 3.6, seats=seats, left_handed=frozenset({seat}), loose=loose)
            for seats in (Seats.SOFA, Seats.CORNER)
            for seat in (1, 2)
            for loose in (2, 3, 4)
        ),
    ],
    ids=lambda layout: layout.seats.name,
)
def test_people_sit_and_lay_their_piles_as_they_like(layout):
    script = Script(((9, 9),) * layout.players, table=layout)
    moves = two_rounds(script, layout.players)
    result = script.refereed()
    assert (result.table.players, result.moves, result.remarks) == (layout.players, moves, [])


@pytest.mark.parametrize("players", [2, 4])
def test_a_deal_in_view_is_no_play(players):
    script = Script((), table=FamilyLayout(players))
    gestures.deal_in_view(script.stage, [(9, 4 + seat) for seat in range(players)])
    moves = two_rounds(script, players)
    result = script.refereed(stock=2)
    assert (result.moves, result.of("foul"), result.of("ask")) == (moves, [], [])


def with_a_stock_out_of_sight():
    """The third player's stock comes into the picture only at their first turn."""
    script = Script(((9, 9), (10, 10), (11, 11)))
    script.stage.set(Spot("stock", 3), ())
    script.stage.changes = [c for c in script.stage.changes if c[1] != Spot("stock", 3)]
    return script.turn(Move(1, 1, 1), discard(1, 4))


def third_player_shows_up(script):
    script.turn(discard(2, 5))
    handling.put_down(script.stage, 3, Spot("stock", 3), 2)
    script.turn(Move(3, 2, 1, STOCK), discard(3, 6))
    return script.turn(discard(1, 7)).turn(discard(2, 8)).turn(discard(3, 3))


def test_a_player_who_was_missed_is_repaired_into_the_record():
    result = third_player_shows_up(with_a_stock_out_of_sight()).refereed()
    first, *_, last = result.of("setup")
    assert (first["players"], last["players"], last["replaces"]) == (2, 3, 1)
    assert [move.seat for move in result.moves] == [1, 1, 2, 3, 3, 1, 2, 3]
    assert (result.foul, result.of("foul")) == (None, [])


def test_a_correction_holds_when_the_seating_changes():
    script = with_a_stock_out_of_sight()
    told = mark(script)
    sitting = Sitting(third_player_shows_up(script).observations()).until(told)
    table = sitting.correct(SetStock(2, 17)).until().result.table
    assert table.stock_left == (4, 17, 3)


def test_before_the_first_move_a_person_can_say_what_is_no_stock():
    sitting = Sitting(Script(((9, 9), (10, 10), (11, 11))).observations()).until()
    place = sitting.place(Role.STOCK, 10)
    assert sitting.correct(SetRole(place, Role.OTHER)).referee.snapshot().table.players == 2
    assert sitting.correct(SetRole(place, Role.STOCK, 1)).referee.snapshot().table.players == 3


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_that_is_found_under_way_is_joined_with_no_form_and_won(players):
    script = Script(((2 * players + 2, 2 * players + 1), *[(12, 12)] * (players - 1)))
    two_rounds(script, players)
    began = mark(script)
    card = 2 * players + 1
    script.wait(3).turn(Move(1, card, 1, STOCK, reveals=card + 1))
    script.lay(Move(1, card + 1, 1, STOCK, reveals=NO_CARD))
    sitting = Sitting(script.observations(), Options())
    sitting.skip_to(began)
    result = sitting.take_over(None).until().result
    assert (result.table.players, result.remarks) == (players, ["found_under_way"])
    assert [win["winner"] for win in result.of("win")] == [1]


def test_a_foul_just_after_a_resume_invents_no_plays():
    script = Script().turn(*builds(1, 1, 2), discard(1, 4)).turn(Move(2, WILD, 2))
    stopped = mark(script)
    script.regret(Move(2, 5, 1)).lay(Move(2, 3, 1))
    sitting = Sitting(script.observations()).until(stopped)
    result = sitting.take_over(sitting.past()).until().result
    assert [move.card for move in result.moves] == [1, 2, 4, WILD, 3]


def test_replaying_the_log_gives_the_same_belief():
    script = Script()
    two_rounds(script, 2)
    options, queue = Options(stock=4), EvidenceQueue()
    live, batches = SeatingSearch(options), []
    for seen in script.observations():
        entries = [Seen(seen.t, batch) for batch in queue.sort(seen)]
        batches += entries
        live.see(entries, seen.t)
    replayed = SeatingSearch(options)
    replayed.see(batches, seen.t)
    while replayed.is_busy:
        replayed.see([], seen.t)
    histories = [[s.entry for s in x.leader.beam.best.steps()] for x in (live, replayed)]
    assert histories[0] == histories[1] and len(histories[0]) == 8


def test_a_game_may_begin_with_the_cards_that_a_cleared_table_has_left():
    cards = [(9, 3, 2.3), (10, -3, -2.3), (BACK, 0, 0), *((n, n - 4.5, 5) for n in range(1, 7))]
    table = tuple(lying(place, *card) for place, card in enumerate(cards, 1))
    cleared = tuple(Sighting(sighting.place, None) for sighting in table[3:])
    search, queue = SeatingSearch(Options()), EvidenceQueue()
    batches = queue.sort(Observation(0, table)) + queue.sort(Observation(5, cleared))
    search.see([Seen(5, batch) for batch in batches], 5)
    assert sorted(search.leader.beam.best.table.stock_tops) == [9, 10]


def test_a_stock_that_lies_anyhow_does_not_turn_its_row():
    moves = [discard(1, 4, 4), discard(2, 5), discard(1, 6, 3), discard(2, 7)]
    script = Script()
    for move in moves:
        script.turn(move)

    def askew(sighting):
        if not sighting.top or sighting.top.face != 9:
            return sighting
        pose = lying(0, 9, *sighting.top.pose.centre, angle=1.1).top.pose
        return sighting._replace(top=sighting.top._replace(pose=pose))

    seen = [o._replace(sightings=tuple(map(askew, o.sightings))) for o in script.observations()]
    assert [(m.onto, m.card) for m in script.refereed(seen).moves] == [
        (m.onto, m.card) for m in moves
    ]


def test_the_orders_of_a_blind_spell_are_searched_over_several_frames():
    script = Script().turn(Move(1, 1, 1)).wait(1)
    start = script.stage.t
    script.lay(Move(1, 1, 2), discard(1, 4)).turn(*builds(2, 2, 3), Move(2, 1, 3), discard(2, 6))
    script.played.blind.append((start, script.wait(1).stage.t))
    search, queue, frames_behind = SeatingSearch(Options(stock=4)), EvidenceQueue(), 0
    for seen in script.observations():
        search.see([Seen(seen.t, batch) for batch in queue.sort(seen)], seen.t)
        frames_behind += search.is_behind
    assert frames_behind > 1 and sorted(search.leader.beam.best.table.builds) == [0, 1, 1, 3]


def test_a_very_long_game_goes_on_without_its_log(monkeypatch):
    monkeypatch.setattr("referee.inference.search.SETTLED_ENTRIES", 3)
    script = Script()
    two_rounds(script, 2)
    search, queue = SeatingSearch(Options(stock=4)), EvidenceQueue()
    for seen in script.observations():
        search.see([Seen(seen.t, batch) for batch in queue.sort(seen)], seen.t)
    assert search.leader.beam.best.depth == 8
    assert len(search.log) > 8 and not any(entry.batch for entry in search.log.entries)


TWO_STOCKS = [(9, 3, 2.3), (10, -3, -2.3), (BACK, 0, 0)]


@pytest.mark.parametrize(
    ("cards", "is_dealt"),
    [
        (TWO_STOCKS, True),
        ([*TWO_STOCKS, (12, 7, 0)], True),
        ([*TWO_STOCKS, (1, 1.3, 0), (4, 1.3, 2.3)], True),
        ([(9, 3, 2.3), (BACK, -3, -2.3), (BACK, 0, 0)], False),
        ([(9, 0, 1), (10, 1.2, 1), (BACK, 0.5, -0.5)], False),
        ([(n, n % 4 * 1.3, n // 4 * 1.8) for n in range(1, 13)], False),
    ],
    ids=["dealt", "beside the box", "a turn in", "half dealt", "gathered", "spread out"],
)
def test_the_next_deal_is_told_by_its_seating(cards, is_dealt):
    tops = {place: lying(place, *card).top for place, card in enumerate(cards, 1)}
    assert is_a_deal(tops, 2) == is_dealt


SETUP = {"type": "setup", "players": 3, "stock": 5}
PASSES = [{"type": "pass", "seat": seat} for seat in (1, 2, 3)]


def test_a_setup_that_replaces_the_first_needs_its_moves_repaired():
    fewer = SETUP | {"players": 2, "replaces": 1}
    with pytest.raises(Problem, match="not_repaired"):
        check(enumerate([SETUP, *PASSES, fewer], 1))
    with pytest.raises(Problem, match="second_setup"):
        check(enumerate([SETUP, *PASSES, fewer | {"replaces": 2}], 1))
    table = check(enumerate([SETUP, *PASSES, fewer, {"type": "retract", "line": 4}], 1)).table
    assert (table.players, table.turn) == (2, 1)


def test_players_are_in_the_order_of_their_arms_whichever_side_of_its_stock_each_sits():
    spots = {1: (-1, 7), 2: (1.7, 3.7), 3: (4.5, -2.6), 4: (12.3, -4.3)}
    arms = {1: (-3, 10), 2: (4, 8), 3: (3, -8), 4: (17, -1)}
    stocks = {
        place: lying(place, 5, *at, angle=1.6 * (place == 4)).top.pose
        for place, at in spots.items()
    }
    reaches = [(arms[place], pose) for place, pose in stocks.items()]
    assert [chair.place for chair in Seating(stocks, {}, reaches).chairs] == [1, 3, 4, 2]


@pytest.mark.parametrize("seed", [852, 316, 919])
def test_a_seating_or_direction_that_fell_behind_in_the_opening_takes_over_later(seed):
    counts, _ = untidy_game_cases(seed)
    assert (counts["moves_right"], counts["winners_right"]) == (counts["moves"], 1)
