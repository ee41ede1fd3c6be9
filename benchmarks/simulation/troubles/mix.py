"""A short simulated game under any of the troubles at once, all drawn from one seed."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

from benchmarks.simulation.films import SimulatedCamera, filmed, real_artwork, view_of
from benchmarks.simulation.game import Habits, SimulatedGame, any_table, play
from benchmarks.simulation.troubles import movement, opening, picture
from benchmarks.simulation.troubles.cloth import BOX, PRINTS, on_a_cloth
from benchmarks.simulation.troubles.filters import Filter
from referee.api import Options
from referee.record.jsonl import Line
from skipbo.demo.artwork import demo_artwork
from vision.capture.sources import Frame

PLACINGS = ("raised", "aimed")
OTHERS = (
    BOX,
    "clock",
    "dealt_in_view",
    "dark_start",
    "shake",
    "bumps",
    "zoom",
    "bands",
    "mirror",
    "half_turn",
)
TROUBLES = (*PRINTS, *PLACINGS, *OTHERS)
ROUND, TIMES_A_ROUND = 8, 3  # each of the others comes in three of every eight seeds
STOCK, FEWEST_MOVES, LONGEST_GAME_S = 2, 12, 55.0
PLACING_S, DARK_S, BARE_S = 6.0, 4.0, 2.0
ZOOMS = (1.08, 1.15)
FILL = 0.84  # of the picture: it leaves room for the largest zoom, and a bump
TIME_FIELDS = ("t", "began", "undone")


def any_troubles(seed: int) -> list[str]:
    """Prints and placings take turns, and the others are dealt at random: a round shows all."""
    rng, turn = Random(f"troubles {seed // ROUND}"), seed % ROUND
    in_turn = [(*kinds, "")[seed % (len(kinds) + 1)] for kinds in (PRINTS, (*PLACINGS, ""))]
    others = [name for name in OTHERS if turn in rng.sample(range(ROUND), TIMES_A_ROUND)]
    return [*filter(None, in_turn), *others]


def troubled_film(
    seed: int, troubles: Collection[str], data: Path | None = None
) -> tuple[list[Line], Iterator[Frame], Options]:
    """The truth, the frames and the options. The game is the same whatever the troubles."""
    if unknown := set(troubles) - set(TROUBLES):
        raise ValueError(unknown)
    rng = Random(seed)
    played = _short_game(rng)
    camera = SimulatedCamera(tilt_degrees=rng.choice((0, 15, 30)), fill=FILL)
    if played.stage.layout.players > 2:
        camera = replace(camera, size=(1600, 900))
    deck = rng.choice(("swirl", "triangle", "white"))
    artwork = real_artwork(data, deck, seed) if data else demo_artwork(seed)
    artwork = on_a_cloth(
        artwork, troubles, played.stage, view_of(played, camera), camera.size, seed
    )
    is_placed = any(name in troubles for name in PLACINGS)
    ready_s = max(PLACING_S * is_placed, DARK_S * ("dark_start" in troubles))
    if "dealt_in_view" in troubles:
        before = opening.dealing(played.stage, ready_s + BARE_S)
    else:
        before = opening.dealt_table(played.stage, ready_s)
    before.t = start_s = math.ceil(before.t)
    filters = _filters(seed, troubles, start_s, played.stage.t)
    frames = chain(
        filmed(SimulatedGame(before), artwork, camera, filters),
        filmed(played, artwork, camera, filters, start_s),
    )
    truth = [
        line | {k: line[k] + start_s for k in TIME_FIELDS if k in line} for line in played.truth
    ]
    return truth, frames, Options(stock=STOCK)


def _short_game(rng: Random) -> SimulatedGame:
    while True:
        layout, manner = any_table(rng)
        if layout.players <= 3:
            played = play(rng, layout, manner, Habits(fouls=0.1, tosses=0.1), STOCK)
            if len(played.truth) - 2 >= FEWEST_MOVES and played.stage.t <= LONGEST_GAME_S:
                return played


def _filters(seed: int, troubles: Collection[str], start_s: float, game_s: float) -> list[Filter]:
    """All are drawn, so that leaving one out changes no other."""
    rng = Random(f"camera {seed}")

    def mid_game() -> float:
        return start_s + game_s * rng.uniform(0.25, 0.7)

    zooms = rng.sample((1.0, rng.uniform(*ZOOMS)), 2)
    movements = {
        "zoom": movement.zoom(mid_game(), *zooms),
        "raised": movement.raised(rng, PLACING_S),
        "aimed": movement.aimed(rng, PLACING_S),
        "shake": movement.shake(rng, rng.uniform(0.0005, 0.002)),
        "bumps": movement.bumps(rng, [start_s + 1, mid_game(), mid_game()]),
    }
    filters = {
        "bands": picture.rolling_bands(rng, rng.uniform(0.05, 0.15)),
        "dark_start": picture.dark_start(rng, DARK_S),
        "mirror": movement.mirror,
        "half_turn": movement.half_turn(mid_game()),
        "clock": picture.burnt_in_clock(rng),
    }
    moving = movement.moved(*(each for name, each in movements.items() if name in troubles))
    return [moving, *(each for name, each in filters.items() if name in troubles)]
