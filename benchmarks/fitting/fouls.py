"""Fits how probable a suspected foul is, given the beliefs' odds and the signs beside them."""

from collections.abc import Sequence

import numpy as np

from benchmarks.suspects import Case
from referee.inference.trust import inputs

STEPS = 25
RIDGE = 1.0  # towards taking the beliefs at their word, for the signs that few cases show


def fitted(cases: Sequence[Case]) -> dict[str, float]:
    """A logistic regression, by Newton's method."""
    claims = [
        (inputs(believed, case.signs), was_so)
        for case in cases
        if case.signs and case.ceiling == 1
        for believed, was_so in ((case.of_any, case.was_any), (case.by_player, case.was_theirs))
    ]
    names = list(claims[0][0])
    rows = np.array([list(row.values()) for row, _ in claims], float)
    truth = np.array([was_so for _, was_so in claims])
    at_their_word = np.array([float(name in ("for", "against")) for name in names])
    weights = at_their_word / 2
    for _ in range(STEPS):
        odds = 1 / (1 + np.exp(-rows @ weights))
        gradient = rows.T @ (odds - truth) + RIDGE * (weights - at_their_word)
        curvature = rows.T * (odds * (1 - odds)) @ rows + RIDGE * np.eye(len(names))
        weights = weights - np.linalg.solve(curvature, gradient)
    return dict(zip(names, weights.round(3).tolist(), strict=True))
