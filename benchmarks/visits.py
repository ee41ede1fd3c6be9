"""Scores what vision says that a hand did to a pile, and what it carried, with no referee.

`python -m benchmarks.visits SEED...` scores those scenes alone.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.reliability import reliability
from benchmarks.simulation.films import SimulatedCamera, filmed, view_of
from benchmarks.simulation.game import SimulatedGame
from benchmarks.simulation.observer import Faults, Observer
from benchmarks.simulation.rooms import any_artwork, any_camera
from benchmarks.simulation.scenes import EVERY_GESTURE, Repertoire, any_scene
from benchmarks.simulation.visits import Effect, Visit, together, visits_of
from referee.inference.likelihood import has_evidence, odds_of_deeds
from referee.observation import Carried, Change, Observation, Point, Sighting
from skipbo.demo.artwork import Artwork
from skipbo.demo.layout import Spot
from vision.pipeline import Pipeline

FIRST_SEED, SCENES = 30000, 20  # lower seeds are for fitting
PLAIN_OFFSET_MM = 3.0  # between the cards of a run: with less, it counts as squared
SAME_PILE = 0.6  # card widths
LATEST_S = 3.0  # from a gesture to its sighting
ADDED = (Effect.ONE_ADDED, Effect.SEVERAL_ADDED)
REMOVED = (Effect.TOP_REMOVED, Effect.SEVERAL_REMOVED)
NO_ODDS, UNSEEN = "no odds", "unseen"


class Pair(NamedTuple):
    """With no `arm` in its truth, no hand stopped at the pile: one may have passed over it."""

    truth: Visit  # all that was done since the pile's last sighting
    sighting: Sighting | None  # None if the pile was not seen again in time
    t: float  # of the sighting
    gestures: int  # how many the truth is made of


def matched(
    played: SimulatedGame, observations: Iterable[Observation], to_stage: Callable[[Point], complex]
) -> list[Pair]:
    """`to_stage` is asked about each observation's points before the next one is taken."""
    coming = visits_of(played.stage)[::-1]
    latest: dict[Spot, Visit] = {}
    waiting: dict[Spot, list[Visit]] = defaultdict(list)
    spots: dict[int, Spot] = {}  # by place
    pairs = []
    for observation in observations:
        t = observation.t
        while coming and coming[-1].t <= t:
            visit = coming.pop()
            latest[visit.spot] = visit
            waiting[visit.spot].append(visit)
        for sighting in observation.sightings:
            place = sighting.place
            if sighting.top and (spot := _pile_at(latest, to_stage(sighting.top.pose.centre))):
                spots[place] = spot
            elif sighting.top or place not in spots:
                continue  # No pile is there.
            last, visits = latest[spots[place]], waiting.pop(spots[place], [])
            passed_over = Visit(t, last.spot, last.at, last.after, last.after)
            pairs.append(Pair(together(visits or [passed_over]), sighting, t, len(visits)))
        for spot in [spot for spot, visits in waiting.items() if visits[-1].t < t - LATEST_S]:
            visits = waiting.pop(spot)
            pairs.append(Pair(together(visits), None, t, len(visits)))
    pairs += [Pair(together(vs), None, played.stage.t, len(vs)) for vs in waiting.values()]
    # What lay there from the start was no gesture.
    return [pair for pair in pairs if pair.truth.t > 0]


def _pile_at(latest: dict[Spot, Visit], at: complex) -> Spot | None:
    gap, spot = min((abs(visit.at - at), spot) for spot, visit in latest.items())
    return spot if gap < SAME_PILE else None


def watched(
    played: SimulatedGame, artwork: Artwork, camera: SimulatedCamera
) -> tuple[list[Observation], list[Pair]]:
    """Films a game or a scene, under a camera that stays put, and gives it to vision."""
    pipeline, seen = Pipeline(), []
    square = np.array([[-3, -3], [3, -3], [3, 3], [-3, 3]], np.float32)
    in_frame = cv2.perspectiveTransform(square[None], view_of(played, camera))[0]

    def observations() -> Iterator[Observation]:
        for t, image in filmed(played, artwork, camera):
            assert image is not None
            seen.append(pipeline.observe(t, image))
            yield seen[-1]

    def to_stage(point: Point) -> complex:
        back = cv2.getPerspectiveTransform(pipeline.on_table(in_frame).astype(np.float32), square)
        return complex(*cv2.perspectiveTransform(np.array([[point]]), back)[0, 0])

    return seen, matched(played, observations(), to_stage)


def filmed_pairs(
    seed: int, data: Path | None = None, repertoire: Repertoire = EVERY_GESTURE
) -> list[Pair]:
    scene = any_scene(seed, repertoire)
    return watched(scene, any_artwork(seed, data), any_camera(Random(seed)))[1]


def simulated_pairs(seed: int, faults: Faults) -> list[Pair]:
    """The same scene, with no pixels."""
    played = any_scene(seed)
    seen = Observer(played, Random(seed), faults).observations()
    return matched(played, seen, lambda point: complex(*point))


def _change(pair: Pair) -> Change | None:
    return pair.sighting.change if pair.sighting else None


def _with_the_hand(pair: Pair) -> Change | None:
    """The pile's pictures and what the hand carried, as the referee weighs them together."""
    seen = pair.sighting
    if not (seen and has_evidence(seen)):
        return None
    odds = odds_of_deeds(seen, not pair.truth.before)
    return Change(**{deed.value: chance for deed, chance in odds.items()})


def figures(
    pairs: Sequence[Pair], judge: Callable[[Pair], Change | None] = _change
) -> dict[str, tuple[tuple[int, int], ...]]:
    """For either side of each contrast: how many were right, of how many. No odds is wrong."""
    on_piles = [pair for pair in pairs if pair.gestures == 1 and pair.truth.before]

    def of(effect: Effect) -> list[Pair]:
        return [pair for pair in on_piles if pair.truth.effect is effect]

    def right(side: list[Pair], true: Sequence[Effect], false: Sequence[Effect]) -> tuple[int, int]:
        changes = [change for pair in side if (change := judge(pair))]
        return sum(odds_of(each, true) > odds_of(each, false) for each in changes), len(side)

    one, several, still = ADDED[:1], ADDED[1:], (Effect.UNTOUCHED, Effect.NUDGED)
    singles, nudges = of(Effect.ONE_ADDED), of(Effect.NUDGED)
    twins = [pair for pair in singles if pair.truth.is_twin]
    removals = [pair for pair in of(Effect.TOP_REMOVED) if pair.truth.after]
    runs = [pair for pair in of(Effect.SEVERAL_ADDED) if pair.truth.offset_mm >= PLAIN_OFFSET_MM]
    return {
        "twin against nudge": (right(twins, ADDED, still), right(nudges, still, ADDED)),
        "removed against added": (right(removals, REMOVED, ADDED), right(singles, ADDED, REMOVED)),
        "one against several": (right(singles, one, several), right(runs, several, one)),
    }


def report(pairs: Sequence[Pair]) -> Iterator[str]:
    single = [pair for pair in pairs if pair.gestures == 1]
    piles = [p for p in pairs if p.gestures <= 1 and p.truth.effect is not Effect.OTHER]
    joined = sum(pair.gestures for pair in pairs if pair.gestures > 1)
    yield f"{len(single)} gestures, and {joined} more with no sighting between them"
    yield from _table("piles", [(_kind(pair), _verdict(pair)) for pair in piles])
    yield from reliability(
        "piles",
        [
            (odds, name == pair.truth.effect)
            for pair in piles
            if pair.gestures and (change := _change(pair))
            for name, odds in change._asdict().items()
        ],
    )
    for way in ("brought", "took"):
        hands = [(getattr(pair.truth, way), _carried(pair, way)) for pair in single]
        yield from _table(way, [("card" if f else "none", _hand_verdict(f, c)) for f, c in hands])
        yield from reliability(way, [(held.odds, bool(face)) for face, held in hands if held])
    for title, judge in (("the pile alone", _change), ("with the hand", _with_the_hand)):
        for name, sides in figures(pairs, judge).items():
            share = fmean(right / max(1, count) for right, count in sides)
            counts = " and ".join(f"{right} of {n}" for right, n in sides)
            yield f"{title}, {name}: {share:.1%} ({counts})"


def odds_of(change: Change, effects: Sequence[Effect]) -> float:
    return float(sum(getattr(change, effect) for effect in effects))


def _carried(pair: Pair, way: str) -> Carried | None:
    return getattr(pair.sighting.touch, way) if pair.sighting and pair.sighting.touch else None


def _kind(pair: Pair) -> str:
    truth = pair.truth
    if not pair.gestures:
        return "passed over"
    if truth.effect is Effect.SEVERAL_ADDED and truth.offset_mm < PLAIN_OFFSET_MM:
        return "several, squared"
    return "twin" if truth.is_twin else truth.effect.value


def _verdict(pair: Pair) -> str:
    if change := _change(pair):
        return change._fields[change.index(max(change))]
    return NO_ODDS if pair.sighting else UNSEEN


def _hand_verdict(face: int, carried: Carried | None) -> str:
    if carried is None or carried.odds == 0.5:
        return NO_ODDS
    if carried.odds < 0.5:
        return "none"
    return "card, unread" if not carried.face else "its face" if carried.face == face else "misread"


def _table(title: str, cases: Sequence[tuple[str, str]]) -> Iterator[str]:
    """A row for each truth, and a column for each verdict."""
    counts, columns = Counter(cases), sorted({verdict for _, verdict in cases})
    yield f"{title:18}  {'  '.join(columns)}"
    for row in sorted({truth for truth, _ in cases}):
        yield f"  {row:16}  " + "  ".join(f"{counts[row, name]:{len(name)}}" for name in columns)


def visits(data: Path) -> Iterator[str]:
    seeds = range(FIRST_SEED, FIRST_SEED + SCENES)
    yield from report([pair for seed in seeds for pair in filmed_pairs(seed, data)])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.visits", description=__doc__)
    parser.add_argument("seeds", nargs="+", type=int, metavar="SEED")
    parser.add_argument("--data", type=Path, help="the test data, for photographed hands")
    arguments = parser.parse_args()
    pairs = [pair for seed in arguments.seeds for pair in filmed_pairs(seed, arguments.data)]
    print(*report(pairs), sep="\n")


if __name__ == "__main__":
    main()
