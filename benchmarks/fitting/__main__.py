"""Fits one half of the referee's weights, and writes them with the other half as it is shipped.

The deeds come first: the fouls are fitted on what the referee believes by the shipped weights.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec

from benchmarks.fitting import deeds, fouls, rates
from benchmarks.simulation.untidy import untidy_film
from benchmarks.suspects import untidy_film_cases, untidy_game_cases
from benchmarks.visits import Pair, filmed_pairs, watched
from models.training.options import OUT_FOLDER
from referee.inference.likelihood import WEIGHTS, WEIGHTS_FILE

# From seed 0. Those from 30,000 are kept for measuring.
SCENES, FILMS, GAMES = 120, 100, 400
# Families that seldom foul weigh about as much in all, or fouls would be expected of every table.
CAREFUL_GAMES, CAREFUL_WEIGHT = range(GAMES, GAMES + 120), 4


def _film_pairs(seed: int, data: Path | None) -> list[Pair]:
    return watched(*untidy_film(seed, data)[:3])[1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fitting", description=__doc__)
    parser.add_argument("half", choices=("deeds", "fouls"))
    parser.add_argument("--data", type=Path, help="the test data, for its training photos")
    parser.add_argument("--out", type=Path, default=OUT_FOLDER / WEIGHTS_FILE.name)
    options = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        if options.half == "deeds":
            scenes = pool.map(partial(filmed_pairs, data=options.data), range(SCENES))
            filmed = pool.map(partial(_film_pairs, data=options.data), range(FILMS))
            pairs = [*chain(*scenes, *filmed)]
            print(*rates.measured(pairs), sep="\n")
            by_deed, outliers = deeds.fitted(pairs)
            weights = msgspec.structs.replace(WEIGHTS, by_deed=by_deed, outliers=outliers)
        else:
            films = pool.map(partial(untidy_film_cases, data=options.data), range(FILMS))
            games = pool.map(untidy_game_cases, range(GAMES))
            careful = pool.map(partial(untidy_game_cases, is_careful=True), CAREFUL_GAMES)
            cases = [
                case for _, own in chain(films, games, [*careful] * CAREFUL_WEIGHT) for case in own
            ]
            weights = msgspec.structs.replace(WEIGHTS, by_sign=fouls.fitted(cases))
    options.out.parent.mkdir(parents=True, exist_ok=True)
    options.out.write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")


if __name__ == "__main__":
    main()
