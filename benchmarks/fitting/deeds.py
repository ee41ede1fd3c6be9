"""Fits how likely each deed is, on what vision makes of rendered scenes."""

from collections.abc import Sequence

import numpy as np

from benchmarks.simulation.visits import Effect
from benchmarks.visits import Pair
from models.spec import Array
from referee.inference.likelihood import Deed, Features, features

STEPS, RATE = 3000, 0.05
RIDGE = 0.003  # other hands and decks will differ from these, so no weight may grow large
# The share of visits at which vision is plain wrong. A few thousand cannot show a smaller one.
OUTLIERS = (0.005, 0.01, 0.02, 0.04, 0.08)
# Deeds that differ only in how many cards there are look alike in the hand.
# So they share the weights of what it carried.
ALIKE_IN_THE_HAND = (
    (Deed.ONE_ADDED, Deed.SEVERAL_ADDED),
    (Deed.TOP_REMOVED, Deed.PULLED_FROM_UNDER, Deed.SEVERAL_REMOVED),
)
PICTURES = ("picture", "how_many", "how_many_on_bare_table")
CARRIED = ("came_with", "came_without", "left_with", "left_without")
DEEDS = list(Deed)


def fitted(pairs: Sequence[Pair]) -> tuple[dict[Deed, dict[str, float]], float]:
    """A multinomial logistic regression, with every deed given the same weight in all.

    Returns the weights by deed and feature, and the share of outliers.
    """
    known = [p for p in pairs if p.gestures == 1 and p.truth.effect is not Effect.OTHER]
    seen = [(pair.sighting, pair.truth) for pair in known if pair.sighting]
    inputs = np.array(
        [[features(s, not truth.before, deed) for deed in DEEDS] for s, truth in seen]
    )
    labels = np.array([DEEDS.index(Deed(truth.effect)) for _, truth in seen])
    shares = 1 / np.bincount(labels)[labels]
    shares /= shares.sum()
    fits = [_descend(inputs, labels, shares, outliers) for outliers in OUTLIERS]
    _, weights, outliers = min(fits, key=lambda fit: fit[0])
    rows = (dict(zip(Features._fields, row, strict=True)) for row in weights.round(3).tolist())
    return dict(zip(DEEDS, rows, strict=True)), outliers


def _descend(
    inputs: Array, labels: Array, shares: Array, outliers: float
) -> tuple[float, Array, float]:
    """The loss, the weights by deed and feature, and the share of outliers that they go with."""
    weights, truth = np.zeros(inputs.shape[1:]), np.eye(len(DEEDS))[labels]
    for _ in range(STEPS):
        odds = np.exp((inputs * weights).sum(2))
        odds /= odds.sum(1, keepdims=True)
        explained = (1 - outliers) * (odds * truth).sum(1)
        likelihood = explained + outliers / len(DEEDS)
        errors = (odds - truth) * (shares * explained / likelihood)[:, None]
        weights -= RATE * _tied((errors[..., None] * inputs).sum(0) + RIDGE * weights)
    return float(-shares @ np.log(likelihood)), weights, outliers


def _tied(gradient: Array) -> Array:
    """The pictures' odds are trusted alike for every deed."""
    pictures, carried = ([*map(Features._fields.index, names)] for names in (PICTURES, CARRIED))
    gradient[:, pictures] = gradient[:, pictures].mean(0)
    for alike in ALIKE_IN_THE_HAND:
        block = np.ix_([DEEDS.index(deed) for deed in alike], carried)
        gradient[block] = gradient[block].mean(0)
    return gradient
