"""How the cards of a pile lie. Each function gives their outlines, bottom card first."""

import numpy as np
from numpy.random import Generator

from models.drawing.paint import pick, rectangle
from models.spec import Array


def pile_poses(rng: Generator, centre: Array, width: float, angle: float) -> list[Array]:
    """A single card, a squared or untidy pile, a column or a fan."""
    kind, depth = rng.random(), int(rng.integers(2, 7))
    if kind < 0.25:
        return [rectangle(centre, width, angle)]
    if kind < 0.68:
        return _heap(rng, centre, width, angle, depth, rng.uniform(0.01, 0.13))
    if kind < 0.92:
        return _column(rng, centre, width, angle, depth)
    return fan(rng, centre, width, angle, depth)


def tossed_poses(rng: Generator, centre: Array, width: float, angle: float) -> list[Array]:
    """A pile of cards thrown anyhow, or one whose last cards lie crosswise, askew or aside."""
    kind, depth = rng.random(), int(rng.integers(1, 5))
    if kind < 0.35:
        return _heap(rng, centre, width, angle, depth + 1, rng.uniform(0.13, 0.3))
    poses = _heap(rng, centre, width, angle, depth, rng.uniform(0.01, 0.12))
    turn = np.pi / 2 + rng.normal(0, 0.15) if kind < 0.7 else rng.uniform(-1.2, 1.2)
    aside = rng.normal(0, rng.uniform(0.03, 0.25) * width, 2)
    poses.append(rectangle(centre + aside, width, angle + turn))
    if rng.random() < 0.4:
        poses += _heap(rng, centre, width, angle, int(rng.integers(1, 3)), 0.1)
    return poses


def fan(rng: Generator, centre: Array, width: float, angle: float, depth: int) -> list[Array]:
    spread, reach = rng.uniform(0.1, 0.3) * pick(rng, (1, -1)), width * rng.uniform(0.5, 1.2)
    pivot = centre + reach * np.array([-np.sin(angle), np.cos(angle)])
    turns = [angle - level * spread for level in reversed(range(depth))]
    return [rectangle(pivot + reach * np.array([np.sin(a), -np.cos(a)]), width, a) for a in turns]


def _heap(
    rng: Generator, centre: Array, width: float, angle: float, depth: int, mess: float
) -> list[Array]:
    return [
        rectangle(centre + rng.normal(0, mess * width, 2), width, angle + rng.normal(0, mess))
        for _ in range(depth)
    ]


def _column(rng: Generator, centre: Array, width: float, angle: float, depth: int) -> list[Array]:
    quarters = pick(rng, (1, -1, 1, -1, 1, -1, 0, 2))
    heading, longest = angle + quarters * np.pi / 2, 0.88 if quarters % 2 else 0.6
    reach = width * (0.12 + (longest - 0.12) * rng.random() ** 1.4)
    step = reach * np.array([np.cos(heading), np.sin(heading)])
    return [
        rectangle(
            centre - level * step + rng.normal(0, 0.025 * width, 2),
            width,
            angle + rng.normal(0, 0.04),
        )
        for level in reversed(range(depth))
    ]
