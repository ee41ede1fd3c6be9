"""How often a nearly squared run looks like one card, through the whole of vision."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from benchmarks.simulation.scenes import Repertoire
from benchmarks.visits import ADDED, PLAIN_OFFSET_MM, filmed_pairs
from referee.inference.likelihood import Deed, costs_of_deeds

SEEDS = range(200, 320)  # The simulator and the referee are both fitted to these.
SQUARED_RUNS = Repertoire({"run": 4, "add": 2, "clear": 3}, PLAIN_OFFSET_MM)
PLAINLY_ALONE = 2.6  # nats, which seven single cards in ten reach


def runs(data: Path) -> Iterator[str]:
    with ProcessPoolExecutor(2) as pool:
        scenes = pool.map(partial(filmed_pairs, data=data, repertoire=SQUARED_RUNS), SEEDS)
    looks_alone = defaultdict[tuple[str, int], list[float]](list)
    for truth, seen, _, gestures in chain(*scenes):
        if gestures == 1 and truth.effect in ADDED and seen and seen.change:
            costs = costs_of_deeds(seen, was_bare=not truth.before, trust=1)
            ground = "a pile" if truth.before else "bare table"
            looks_alone[ground, truth.added].append(
                costs[Deed.SEVERAL_ADDED] - costs[Deed.ONE_ADDED]
            )
    for (ground, count), nats in sorted(looks_alone.items()):
        shares = np.histogram(nats, [-np.inf, 0, PLAINLY_ALONE, np.inf])[0] / len(nats)
        several, faintly, plainly = (f"{share:.0%}" for share in shares)
        yield (
            f"{count} laid at once on {ground}, {len(nats)} times: "
            f"{several} looked like several, {faintly} faintly like one, {plainly} plainly like one"
        )
