"""Short scenes of one gesture after another, with each effect on a pile about equally common."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from benchmarks.simulation import gestures, handling
from benchmarks.simulation.game import WIDEST_FAN_MM, SimulatedGame, any_table
from benchmarks.simulation.stage import SLIDE, TOSS, Stage
from referee.rules import MAX_PILES, WILD, Move
from skipbo.demo import actors
from skipbo.demo.layout import Spot

GESTURES = 24
OPENING_S, ENDING_S = 1.5, 1.5
BUILDS = [Spot("build", 0, number) for number in range(1, MAX_PILES + 1)]
WEIGHTS = {
    "add": 2,
    "twin": 3,
    "run": 4,
    "nudge": 3,
    "square": 1,
    "offer": 1,
    "remove": 2,
    "remove two": 1,
    "carry": 2,
    "pull": 1,
}


class Repertoire(NamedTuple):
    weights: Mapping[str, float]  # by gesture
    widest_fan_mm: float  # between the cards of a run


EVERY_GESTURE = Repertoire(WEIGHTS, WIDEST_FAN_MM)


def any_scene(seed: int, repertoire: Repertoire = EVERY_GESTURE) -> SimulatedGame:
    """It follows no rule of the game, so it has a stage and no truth of moves."""
    rng = Random(f"scene {seed}")
    layout, manner = any_table(rng)
    # A pile is seen between any two gestures, so that each is judged alone.
    manner = replace(manner, pause_s=rng.uniform(0.2, 0.5), other_hand=0.3, jolts=0.3)
    manner = replace(manner, wild_turn=rng.choice((0, rng.uniform(0.3, 1.6))))
    stage = Stage(replace(layout, players=2, first_chair=0), manner, rng)
    actors.deal(stage, [[_any_card(rng)] * 3 for _ in (1, 2)])
    for spot in (*BUILDS, *(_discard(seat, number) for seat in (1, 2) for number in (1, 2, 3))):
        for _ in range(rng.randint(2, 4) if spot.seat else rng.randint(0, 3)):
            stage.put(spot, _any_card(rng))
    stage.t = OPENING_S
    weights, widest_fan_mm = repertoire
    while len(stage.reaches) < GESTURES:
        (gesture,) = rng.choices(list(weights), list(weights.values()))
        _act(stage, gesture, rng.randint(1, 2), widest_fan_mm)
    stage.t += ENDING_S
    return SimulatedGame(stage)


def _act(stage: Stage, gesture: str, seat: int, widest_fan_mm: float) -> None:
    """Does nothing if the piles that it draws are too low for it."""
    rng = stage.rng
    build, own = rng.choice(BUILDS), _discard(seat, rng.randint(1, 3))
    pile = rng.choice((build, build, own))
    cards = stage.piles.get(pile, ())
    move = Move(seat, _any_card(rng), pile.number, onto=pile.seat)
    throw = rng.choice((None,) * 6 + (TOSS, SLIDE))
    match gesture:
        case "add":
            handling.send(stage, move, throw)
        case "twin" if cards:
            handling.send(stage, move._replace(card=cards[-1].face), throw)
        case "run":
            length = rng.choice((2, 2, 3, 4))
            run = [Move(seat, _any_card(rng), build.number) for _ in range(length)]
            gestures.lay_run(stage, run, rng.uniform(0, widest_fan_mm))
        case "nudge" if cards:
            gestures.nudge(stage, seat, pile)
        case "square" if cards:
            gestures.square(stage, seat, pile)
        case "offer" if cards:
            gestures.offer(stage, seat, pile, move.card)
        case "remove" if len(cards) > 1:
            actors.take_back(stage, move)
        case "clear" if stage.piles.get(build):
            handling.pick_up(stage, seat, build)
        case "remove two" if len(cards) > 2:
            gestures.take_back_two(stage, seat, pile)
        case "carry" | "pull" if len(stage.piles[own]) > 1:
            stage.reach_in(seat)
            if gesture == "pull":
                stage.pull_out(own, rng.randrange(len(stage.piles[own]) - 1))
            else:
                stage.take(own)
            stage.drop(build)
            stage.withdraw()


def _discard(seat: int, number: int) -> Spot:
    return Spot("discard", seat, number)


def _any_card(rng: Random) -> int:
    return rng.randint(1, WILD)
