"""The odds that vision would give of what a hand did, drawn from its rates of error.

Most cues are a bell curve about the truth, so the odds are as reliable as they claim. How many
cards came is drawn as vision really gives it, since that decides between a jump and a run.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from benchmarks.simulation.visits import Effect, Visit
from referee.observation import FACES, Carried, Change, Stop

SUREST = 7.0  # nats, about a thousand to one
LEAST_RATE = 1e-6
SHOWING_MM = 4.0  # from the top card: a covered one that lies closer shows less and less often
STOPS_KEPT = 4


class Edges(NamedTuple):
    """By how many nats the pictures speak for one card: a gamma curve back from `surest`."""

    surest: float
    shape: float
    scale: float


# Measured on the building piles of the filmed games from seed 0 to 289.
ALONE_ON_A_PILE, ALONE_ON_THE_TABLE = Edges(4.0, 1.3, -1.1), Edges(3.3, 1.1, -0.9)
SPREAD_OUT = Edges(-6.0, 1.1, 1.8)
# Those games have few squared runs, so these are fitted to the scenes of benchmarks/runs.py.
SQUARED_ON_A_PILE, SQUARED_ON_THE_TABLE = Edges(4.0, 3.0, -0.9), Edges(3.3, 1.5, -0.9)


@dataclass(frozen=True)
class ErrorRates:
    """How often each cue points the wrong way, or is lacking: about as on the fitting scenes."""

    moved: float = 0.02  # a pile untouched, against one nudged
    added: float = 0.035  # a card added, against a nudge
    removed: float = 0.02  # the top card removed, against a nudge
    edges: float = 1.0  # no rate: how much of the measured spread of `Edges` there is
    lifted: float = 0.1  # several removed, against one
    pulled: float = 0.22  # a card pulled from under, against a nudge
    no_change: float = 0.01  # there is no clear picture to compare
    carried: float = 0.035  # a card in the fingers, against none
    no_carried: float = 0.1  # the fingers cannot be made out
    unread: float = 0.7  # the face of a carried card
    misread: float = 0.05  # of those that are read
    # These three are set by judgement.
    stop: float = 0.08  # a stop at a pile, against passing over it
    no_stop: float = 0.1  # a stop goes unreported
    new_arm: float = 0.05  # an arm's track breaks, and its stops are lost


class Evidence:
    def __init__(self, rng: Random, rates: ErrorRates) -> None:
        self._rng, self._rates = rng, rates

    def change(self, visit: Visit) -> Change | None:
        if self.happens(self._rates.no_change):
            return None
        effect, rates = visit.effect, self._rates
        # Another top card with no more under it looks most like one added.
        is_added = effect in (Effect.ONE_ADDED, Effect.SEVERAL_ADDED, Effect.OTHER)
        moved = self._ratio(effect is not Effect.UNTOUCHED, rates.moved)
        added = moved * self._ratio(is_added, rates.added)
        is_lifted = effect is Effect.SEVERAL_REMOVED
        removed = moved * self._ratio(is_lifted or effect is Effect.TOP_REMOVED, rates.removed)
        alone = self._looks_alone(visit)
        change = Change(
            untouched=1.0,
            nudged=moved,
            one_added=added * math.exp(min(0.0, alone)),
            several_added=added * math.exp(min(0.0, -alone)),
            top_removed=removed,
            pulled_from_under=moved * self._ratio(effect is Effect.PULLED_FROM_UNDER, rates.pulled),
            several_removed=removed * self._ratio(is_lifted, rates.lifted),
        )
        return Change(*(ratio / sum(change) for ratio in change))

    def _looks_alone(self, visit: Visit) -> float:
        if visit.effect is not Effect.SEVERAL_ADDED:
            return self._drawn(ALONE_ON_A_PILE if visit.before else ALONE_ON_THE_TABLE)
        # Each covered card is one more chance for an edge to show.
        squared = SQUARED_ON_A_PILE if visit.before else SQUARED_ON_THE_TABLE
        offsets = (depth * visit.offset_mm for depth in range(1, visit.added))
        return min(
            self._drawn(SPREAD_OUT if self.happens(mm / SHOWING_MM) else squared) for mm in offsets
        )

    def _drawn(self, edges: Edges) -> float:
        surest, shape, scale = edges
        spread = self._rates.edges * (self._rng.gammavariate(shape, 1) - shape)
        return surest + scale * (shape + spread)

    def carried(self, face: int) -> Carried:
        """`face` is 0 for an empty hand."""
        if self.happens(self._rates.no_carried):
            return Carried(0.5)
        odds = self._odds(bool(face), self._rates.carried)
        if not face or odds < 0.5 or self.happens(self._rates.unread):
            return Carried(odds)
        is_misread = self.happens(self._rates.misread)
        return Carried(odds, self._rng.randint(1, FACES) if is_misread else face)

    def stops(self, way: Sequence[tuple[int, float, bool]]) -> tuple[Stop, ...]:
        """Of the places that a hand came over: each with when, and whether it stopped there."""
        stops = [
            Stop(place, t, self._odds(has_stopped, self._rates.stop))
            for place, t, has_stopped in way
            if not self.happens(self._rates.no_stop)
        ]
        return tuple(stops[-STOPS_KEPT:])

    def happens(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _odds(self, is_so: bool, error_rate: float) -> float:
        ratio = self._ratio(is_so, error_rate)
        return ratio / (1 + ratio)

    def _ratio(self, is_so: bool, error_rate: float) -> float:
        """How much likelier the cue is if the thing is so than if it is not."""
        apart = NormalDist().inv_cdf(1 - max(error_rate, LEAST_RATE))
        nats = 2 * apart * self._rng.gauss(apart if is_so else -apart, 1)
        return math.exp(max(-SUREST, min(SUREST, nats)))
