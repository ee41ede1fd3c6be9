import ast
from collections import Counter
from functools import cache
from random import Random

import pytest

from benchmarks.simulation import gestures, handling
from benchmarks.simulation.evidence import ErrorRates, Evidence
from benchmarks.simulation.families import any_untidy_family
from benchmarks.simulation.fouls import EVERY_KIND
from benchmarks.simulation.game import SimulatedGame, any_table, play
from benchmarks.simulation.observer import FAULTLESS, Observer
from benchmarks.simulation.scoring import Scorecard, by_kind
from benchmarks.simulation.stage import TOSS, Manner, Stage
from benchmarks.simulation.visits import Effect, visits_of
from referee.record.check import check
from referee.rules import Code, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Layout, Spot
from tests.support.paths import ROOT

BUILD, DISCARD = Spot("build", 0, 1), Spot("discard", 1, 1)


@cache
def untidy(seed):
    rng = Random(seed)
    return play(rng, *any_untidy_family(rng, *any_table(rng)), 4)


def test_the_truth_owes_nothing_to_the_referees_judgement():
    truth = ("belongings", "families", "fouls", "game", "gestures", "players", "scoring", "visits")
    files = [ROOT / "benchmarks" / "simulation" / f"{name}.py" for name in truth]
    files += [ROOT / "skipbo" / "demo" / f"{name}.py" for name in ("actors", "layout", "stage")]
    used = {
        f"{node.module}.{alias.name}"
        for file in files
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("referee")
        for alias in node.names
    }
    assert {name.split(".")[1] for name in used} == {"rules", "record"}


def test_untidy_families_make_every_kind_of_foul_and_slip():
    lines = [line for seed in range(25) for line in untidy(seed).truth]
    fouls = [line for line in lines if line["type"] == "foul"]
    # A foreign pile is always one that is played from, or onto.
    assert {foul["kind"] for foul in fouls} == set(EVERY_KIND) - {Code.FOREIGN_PILE}
    assert {foul["source"] for foul in fouls if foul["kind"] == "skip"} == set(Source)
    assert any(foul.get("hasty") for foul in fouls)
    assert any(line["type"] == "lapse" for line in lines)


@pytest.mark.parametrize("seed", range(10))
def test_once_all_is_taken_back_the_table_shows_a_legal_game(seed):
    played = untidy(seed)
    table, foul, _ = check(enumerate((m for m in played.truth if m["type"] != "lapse"), 1))
    assert foul is None and table.winners
    for seat, piles in enumerate(table.discards, 1):
        for number, cards in enumerate(piles, 1):
            lying = played.stage.piles.get(Spot("discard", seat, number), ())
            assert tuple(card.face for card in lying) == cards
    for number, value in enumerate(table.builds, 1):
        assert len(played.stage.piles.get(Spot("build", 0, number), ())) % 12 == value


def acted_out():
    stage = Stage(Layout(2), Manner(fans=False), Random(1))
    stage.t = 1
    for card in (4, 9):
        actors.lay(stage, Move(1, card, 1, onto=1))
    handling.send(stage, Move(1, 1, 1), TOSS)
    actors.lay(stage, Move(1, 1, 1))
    actors.take_back(stage, Move(1, 1, 1))
    gestures.nudge(stage, 1, BUILD)
    gestures.offer(stage, 1, BUILD, 8)
    gestures.lay_run(stage, [Move(1, 2, 1), Move(1, 3, 1)], fan_mm=6)
    handling.dig_out(stage, Move(1, 4, 1, Source.DISCARD, pile=1), 0)
    stage.t += 2
    return stage


STORY = [
    (DISCARD, Effect.ONE_ADDED, 4, 0),
    (DISCARD, Effect.ONE_ADDED, 9, 0),
    (BUILD, Effect.ONE_ADDED, 1, 0),
    (BUILD, Effect.ONE_ADDED, 1, 0),
    (BUILD, Effect.TOP_REMOVED, 0, 1),
    (BUILD, Effect.NUDGED, 0, 0),
    (BUILD, Effect.UNTOUCHED, 8, 8),
    (BUILD, Effect.SEVERAL_ADDED, 3, 0),
    (DISCARD, Effect.PULLED_FROM_UNDER, 0, 4),
    (BUILD, Effect.ONE_ADDED, 4, 0),
]


def test_each_gesture_has_its_truth():
    visits = [visit for visit in visits_of(acted_out()) if visit.arm]
    assert [(v.spot, v.effect, v.brought, v.took) for v in visits] == STORY
    assert [index for index, visit in enumerate(visits) if visit.thrown] == [2]
    assert [index for index, visit in enumerate(visits) if visit.is_twin] == [3]
    assert visits[7].offset_mm == pytest.approx(6)


def test_a_faultless_observer_tells_what_the_hands_did():
    seen = Observer(SimulatedGame(acted_out()), Random(1), FAULTLESS).observations()
    sightings = [s for o in seen for s in o.sightings if s.touch and s.touch.miss < 1]
    build = sightings[-1].place
    first, *later = [s for s in sightings if s.place == build]
    assert first.touch.thrown and first.change.one_added == max(first.change)
    told = [
        (s.change._fields[s.change.index(max(s.change))], s.touch.brought.face, s.touch.took.face)
        for s in later
    ]
    assert told == [step[1:] for step in STORY[3:] if step[0] == BUILD]
    assert [stop.place for stop in later[-1].touch.stops if stop.odds > 0.5] == [sightings[0].place]


def test_the_odds_err_as_often_as_the_rates_say_and_a_squared_run_looks_like_one_card():
    evidence = Evidence(Random(1), ErrorRates(added=0.1, no_change=0))
    visits = [visit for visit in visits_of(acted_out()) if visit.arm]
    twin, run = visits[3], visits[7]
    squared = run._replace(after=tuple(card._replace(at=0j, angle=0) for card in run.after))
    twins, squares, runs = ([evidence.change(v) for _ in range(1000)] for v in (twin, squared, run))
    assert 70 < sum(change.nudged > change.one_added for change in twins) < 130
    # As benchmarks/runs.py finds of two cards with next to nothing between them.
    assert 130 < sum(change.several_added > change.one_added for change in squares) < 260
    assert sum(change.several_added > change.one_added for change in runs) > 870


def test_the_score_tells_calls_from_questions_and_from_false_calls():
    setup = {"type": "setup", "players": 2, "stock": 1, "first": 1, "stock_tops": [1, 5]}
    last = {"type": "play", "seat": 1, "from": "stock", "card": 1, "build": 1, "reveals": None}
    foul = {"type": "foul", "code": "bad_start", "seat": 1, "card": 2}
    true_foul = foul | {"kind": "two", "looks_legal": True}
    lapse = {"type": "lapse", "seat": 1}
    truth = [
        setup,
        *(true_foul | {"began": t, "undone": t + 5} for t in (10, 20, 30)),
        *(lapse | {"began": t, "undone": t + 5} for t in (40, 50)),
        last | {"began": 70},
        {"type": "expect", "winner": 1},
    ]
    question = {"type": "ask", "code": "bad_start", "seat": 1}
    lines = [
        setup,
        foul | {"t": 12},
        question | {"t": 22},
        foul | {"t": 32, "card": 1},
        question | {"t": 37},
        *({"type": "remind", "topic": "draw", "seat": 1, "t": t} for t in (42, 60)),
        last | {"t": 72},
        {"type": "win", "winner": 1, "t": 80},
    ]
    card = Scorecard(truth, lines)
    assert by_kind(card.counts) == {"two": (1, 2, 3)}
    wanted = Counter(false_calls=1, needless_questions=1, lapses=2, lapses_reminded=1)
    wanted.update(false_reminders=1, winners_right=1, winners_late=1, winners_wrong=0)
    assert {name: card.counts[name] for name in wanted} == dict(wanted)
    assert len(card.misses) == 7
