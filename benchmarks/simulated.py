"""Accuracy on simulated games: many as noisy observations, and a few as pixels.

`python -m benchmarks.simulated SEED...` referees those untidy games, and lists each miss.
"""

import argparse
import gc
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

from benchmarks.simulation.replay import answered_lines, random_game, referee_lines, score
from benchmarks.simulation.scoring import Scorecard, by_kind, time_of
from benchmarks.simulation.session import session_lines
from benchmarks.simulation.troubles.mix import any_troubles, troubled_film
from benchmarks.simulation.untidy import untidy_game
from benchmarks.speed import own_home
from benchmarks.suspects import Judged, reliability_of, untidy_film_cases, untidy_game_cases
from referee.observation import Observation

# Lower seeds are for the tests and for finding faults, so these stay a fair measure.
FIRST_SEED = 30000
GAMES, FAMILY_GAMES, TROUBLED_EVERY = 200, 300, 4
MIXED_FILMS = 8
UNTIDY_GAMES, UNTIDY_FILMS = 500, 20
CAREFUL_GAMES = 100
SLOWEST = "slowest_frame_ms"


def _game(seed: int, family: bool = False) -> Counter[str]:
    played, seen, options = random_game(seed, seed % TROUBLED_EVERY == 0, family)
    asked: list[float] = []  # when the referee asked for each observation

    def timed() -> Iterator[Observation]:
        for observation in seen:
            asked.append(time.process_time())
            yield observation

    gc.freeze()  # The collector would otherwise walk the whole game, which no camera holds.
    counts = score(played.truth, referee_lines(timed(), options))
    gc.unfreeze()
    counts["inference_ms"] = round(1000 * (asked[-1] - asked[0]))
    counts[SLOWEST] = round(1000 * max(later - sooner for sooner, later in pairwise(asked)))
    return counts


def _mixed_film(seed: int, data: Path) -> Counter[str]:
    truth, frames, options = troubled_film(seed, any_troubles(seed), data)
    return score(truth, session_lines(frames, options))


def _total(counts: list[Counter[str]]) -> dict[str, int]:
    keys = sorted(key for key in set().union(*counts) if "/" not in key)
    return {key: (max if key == SLOWEST else sum)(each[key] for each in counts) for key in keys}


def _with_kinds(counts: list[Counter[str]]) -> Iterator[str]:
    yield f"all: {_total(counts)}"
    for kind, (called, noticed, fouls) in by_kind(sum(counts, Counter())).items():
        yield f"{kind}: {called} called and {noticed} noticed of {fouls}"


def _with_reliability(games: list[Judged]) -> Iterator[str]:
    yield from _with_kinds([counts for counts, _ in games])
    yield from reliability_of(case for _, cases in games for case in cases)


def untidy(data: Path) -> Iterator[str]:
    with ProcessPoolExecutor(2) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + UNTIDY_GAMES)
        yield from _with_reliability(list(pool.map(untidy_game_cases, seeds)))


def careful(data: Path) -> Iterator[str]:
    with ProcessPoolExecutor(2) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + CAREFUL_GAMES)
        games = pool.map(partial(untidy_game_cases, is_careful=True), seeds)
        yield from _with_reliability(list(games))


def _answered_game(seed: int) -> Counter[str]:
    played, seen, options = untidy_game(seed)
    return score(played.truth, answered_lines(played.truth, seen, options))


def answered(data: Path) -> Iterator[str]:
    with ProcessPoolExecutor(2) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + UNTIDY_GAMES)
        yield f"all: {_total(list(pool.map(_answered_game, seeds)))}"


def untidy_pixels(data: Path) -> Iterator[str]:
    with ProcessPoolExecutor(2) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + UNTIDY_FILMS)
        yield from _with_reliability(list(pool.map(partial(untidy_film_cases, data=data), seeds)))


def games(data: Path) -> Iterator[str]:
    with ProcessPoolExecutor(2) as pool:
        counts = list(pool.map(_game, range(FIRST_SEED, FIRST_SEED + GAMES)))
        yield f"troubled: {_total(counts[::TROUBLED_EVERY])}"
        yield f"all: {_total(counts)}"
        seeds = range(FIRST_SEED, FIRST_SEED + FAMILY_GAMES)
        counts = list(pool.map(partial(_game, family=True), seeds))
    yield f"with a family's habits, troubled: {_total(counts[::TROUBLED_EVERY])}"
    yield f"with a family's habits, all: {_total(counts)}"


def mixed(data: Path) -> Iterator[str]:
    """Short games, each under several troubles of the cloth, the start and the camera at once."""
    seeds, counts = range(FIRST_SEED, FIRST_SEED + MIXED_FILMS), []
    with own_home(), ProcessPoolExecutor(2) as pool:
        for seed, each in zip(seeds, pool.map(partial(_mixed_film, data=data), seeds), strict=True):
            counts.append(each)
            yield f"{seed} ({', '.join(any_troubles(seed))}): {_total([each])}"
    yield f"all: {_total(counts)}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.simulated", description=__doc__)
    parser.add_argument("seeds", nargs="+", type=int, metavar="SEED")
    parser.add_argument("--story", action="store_true", help="also list all that was done and told")
    arguments, counts = parser.parse_args(), []
    for seed in arguments.seeds:
        played, seen, options = untidy_game(seed)
        lines = referee_lines(seen, options)
        card = Scorecard(played.truth, lines)
        notes = list(card.misses)
        if arguments.story:
            for name, story in (("done", played.truth + played.take_backs), ("    told", lines)):
                notes += [(time_of(line), f"{name} {line}") for line in story]
        for t, note in sorted(notes, key=lambda note: note[0]):
            print(f"seed {seed} at {t:6.1f}: {note}")
        counts.append(card.counts)
    print(*_with_kinds(counts), sep="\n")


if __name__ == "__main__":
    main()
