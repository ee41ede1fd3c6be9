"""Short games of untidy families: those that the referee is fitted and measured on."""

from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.simulation.evidence import ErrorRates
from benchmarks.simulation.families import any_untidy_family
from benchmarks.simulation.films import SimulatedCamera
from benchmarks.simulation.game import SimulatedGame, any_table, play
from benchmarks.simulation.observer import Faults, Observer
from benchmarks.simulation.replay import ASKING_S
from benchmarks.simulation.rooms import any_artwork, any_camera
from referee.api import Options
from referee.observation import Observation
from skipbo.demo.artwork import Artwork

STOCKS, FILMED_STOCKS = (3, 4, 5), (2, 3)
FILMED_FOULS = 0.3  # a move: three times as many as in the games, since a film is dear
CAREFUL_STOCKS, CAREFUL_FOULS = (6, 8, 10), 0.015
FILM_S = (60.0, 200.0)  # the shortest and the longest
LARGEST_FILMED = complex(12.5, 7.2)  # half the table, in card widths: a card is then 50 px wide


def untidy_game(
    seed: int, rates: ErrorRates | None = None, is_careful: bool = False
) -> tuple[SimulatedGame, list[Observation], Options]:
    """The game is the same whatever the rates. A careful family seldom fouls, and plays longer."""
    rng = Random(f"untidy {seed}")
    layout, manner, habits = any_untidy_family(rng, *any_table(rng))
    options = Options(stock=(stock := rng.choice(CAREFUL_STOCKS if is_careful else STOCKS)))
    habits = replace(habits, fouls=CAREFUL_FOULS) if is_careful else habits
    played = play(rng, layout, manner, habits, stock)
    played.stage.t += ASKING_S
    faults = Faults(lookalike=1.0, hands=rates or ErrorRates())
    return played, list(Observer(played, rng, faults).observations()), options


def untidy_film(
    seed: int, data: Path | None = None
) -> tuple[SimulatedGame, Artwork, SimulatedCamera, Options]:
    """The first three are what `films.filmed` takes."""
    rng = Random(f"untidy film {seed}")
    while True:
        layout, manner, habits = any_untidy_family(rng, *any_table(rng))
        half, stock = layout.half_size, rng.choice(FILMED_STOCKS)
        if half.real > LARGEST_FILMED.real or half.imag > LARGEST_FILMED.imag:
            continue
        played = play(rng, layout, manner, replace(habits, fouls=FILMED_FOULS), stock)
        if FILM_S[0] < played.stage.t < FILM_S[1]:
            return played, any_artwork(seed, data), any_camera(rng), Options(stock=stock)
