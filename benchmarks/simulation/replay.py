"""Referees simulated games, and scores the events against their truth."""

import math
from collections import Counter
from collections.abc import Iterable
from random import Random

from benchmarks.simulation.families import any_family, any_habits
from benchmarks.simulation.game import SimulatedGame, any_table, play
from benchmarks.simulation.observer import Faults, Observer
from benchmarks.simulation.scoring import Scorecard
from referee.api import End, Options, Referee
from referee.entries import Accept
from referee.events import Call, Question, event_line
from referee.observation import Observation
from referee.record.jsonl import Line

ASKING_S = 12.0  # more at the end, for a win that has to be asked about
TAP_AFTER_S = 3.0  # by then a quick player has moved on


def referee_lines(observations: Iterable[Observation], options: Options) -> list[Line]:
    referee = Referee(options)
    events = [event for observation in observations for event in referee.step(observation)]
    return [event_line(event) for event in events + referee.step(End())]


def answered_lines(
    truth: list[Line], observations: Iterable[Observation], options: Options
) -> list[Line]:
    """Somebody taps that all is well, soon after each call or question that has no ground."""
    referee, lines, tap_at = Referee(options), list[Line](), math.inf
    fouls = [line for line in truth if line["type"] == "foul"]
    for observation in observations:
        t, events = observation.t, referee.step(observation)
        if any(isinstance(event.report, Call | Question) for event in events):
            is_founded = any(foul["began"] <= t <= foul["undone"] for foul in fouls)
            tap_at = math.inf if is_founded else t + TAP_AFTER_S
        if t >= tap_at:
            now, tap_at = referee.snapshot(), math.inf
            events += referee.step(Accept()) if now and now.open_call else []
        lines += map(event_line, events)
    return [*lines, *map(event_line, referee.step(End()))]


def random_game(
    seed: int, troubled: bool, family: bool = False
) -> tuple[SimulatedGame, list[Observation], Options]:
    """A troubled game adds blind spells, standing fouls, take-backs and a wrong stock size."""
    rng = Random(seed)
    layout, manner = any_table(rng)
    stock, partners = rng.choice((5, 10, 10, 15)), layout.players in (4, 6) and rng.random() < 0.4
    habits = any_habits(rng, troubled)
    if family:
        layout, manner, habits = any_family(rng, layout, manner, habits)
    played = play(rng, layout, manner, habits, stock, partners)
    played.stage.t += ASKING_S
    screen = rng.choice((math.inf, rng.uniform(-2, 2)))
    observer = Observer(played, rng, Faults(), mirror=rng.random() < 0.1, screen=screen)
    said = stock + rng.choice((-3, 0, 5)) * troubled
    return played, list(observer.observations()), Options(stock=said, partners=partners)


def score(truth: list[Line], lines: list[Line]) -> Counter[str]:
    return Scorecard(truth, lines).counts
