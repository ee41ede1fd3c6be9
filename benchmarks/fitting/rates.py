"""Measures the rates at which the simulator draws vision's faults, on piles that are played on."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from benchmarks.simulation.visits import Effect, Visit
from benchmarks.visits import ADDED, REMOVED, Pair, odds_of
from referee.observation import Sighting

Seen = Sequence[tuple[Visit, Sighting]]
# By the field of `ErrorRates`: the two things that it tells apart.
CONTRASTS: dict[str, tuple[Sequence[Effect], Sequence[Effect]]] = {
    "moved": ([Effect.UNTOUCHED], [Effect.NUDGED]),
    "added": (ADDED, [Effect.NUDGED]),
    "removed": (REMOVED, [Effect.NUDGED]),
    "lifted": ([Effect.SEVERAL_REMOVED], [Effect.TOP_REMOVED]),
    "pulled": ([Effect.PULLED_FROM_UNDER], [Effect.NUDGED]),
}


def measured(pairs: Sequence[Pair]) -> Iterator[str]:
    alone = (pair for pair in pairs if pair.gestures == 1)
    played_on = (pair for pair in alone if pair.truth.spot.kind in ("build", "discard"))
    seen = [(pair.truth, pair.sighting) for pair in played_on if pair.sighting]
    for name, (one, other) in CONTRASTS.items():
        yield f"{name}: {fmean([_mistaken(seen, one, other), _mistaken(seen, other, one)]):.3f}"
    touches = [(truth, sighting.touch) for truth, sighting in seen if sighting.touch]
    hands = [(truth.brought, touch.brought) for truth, touch in touches]
    hands += [(truth.took, touch.took) for truth, touch in touches]
    yield f"carried: {fmean((held.odds > 0.5) != bool(face) for face, held in hands if held):.3f}"
    yield f"no_carried: {fmean(held is None for _, held in hands):.3f}"


def _mistaken(seen: Seen, true: Sequence[Effect], false: Sequence[Effect]) -> float:
    """Of cards added, only twins count: any other shows by its face."""
    return fmean(
        odds_of(change, true) < odds_of(change, false)
        for truth, sighting in seen
        if truth.effect in true and truth.before and truth.after and (change := sighting.change)
        if truth.is_twin or truth.effect not in ADDED
    )
