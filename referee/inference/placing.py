"""What a card in a fresh spot is likely to be, by where it lies among the other piles.

A small network gives each role's density there. It learnt from made-up tables, tidy and loose:
see models/placing.md. Points are complex numbers, in card widths.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from models.spec import PLACING_FILE, Array
from referee.inference import costs
from referee.observation import Pose

FAR = 6.0  # card widths: the network sees a longer way as ever less so
SQUARENESS = 12  # a power that sets nearly square and nearly straight apart from quite so
POINTS = 10  # of a player's surroundings, which end with angles


class Row(NamedTuple):
    """One player's part of the table."""

    side: complex  # the way from the stock to the player
    arm: complex | None  # where it comes in
    stock: Pose
    discards: Sequence[Pose]


class Placing(NamedTuple):
    build: float
    discard: tuple[float, ...]  # by player
    stray: float
    holder: int  # the player whose hand of cards a stray card there would belong to


def placing(
    rows: Sequence[Row], builds: Sequence[Pose], draw: Pose | None, card: Pose, is_joined: bool
) -> Placing:
    """In a game that was joined, a pile may be known only by the far end of its fan."""
    layer = features(np.array(surroundings(rows, builds, draw, card, is_joined)))
    for weights, bias in _layers()[:-1]:
        layer = np.maximum(0, layer @ weights + bias)
    weights, bias = _layers()[-1]
    rarity = (costs.BY_POSITION * (-costs.USUAL_SPOT - layer @ weights - bias)).round(2).tolist()
    as_build, as_discard, as_hand = zip(*rarity, strict=True)
    build = min(max(0.0, sum(as_build) / len(rows)), costs.MISPLACED)
    # Rows run into each other, so a new pile in a neighbour's is worth a question at most.
    in_any_row = max(0.0, min(as_discard)) + costs.FOUL + costs.MEDDLING
    discard = tuple(min(max(0.0, cost), in_any_row) for cost in as_discard)
    in_a_hand = costs.STRAY_BEHIND + max(0.0, min(as_hand))
    return Placing(build, discard, min(costs.STRAY_CARD, in_a_hand), as_hand.index(min(as_hand)))


def surroundings(
    rows: Sequence[Row], builds: Sequence[Pose], draw: Pose | None, card: Pose, is_joined: bool
) -> list[list[complex]]:
    """For each player, as they face the table: the ways from the card, 0 if there is none."""
    point = _at(card)

    def to_nearest(points: Iterable[complex | None]) -> complex:
        return min((at - point for at in points if at is not None), key=abs, default=0j)

    def to_mean(poses: Sequence[Pose]) -> complex:
        return sum(_at(pose) - point for pose in poses) / max(1, len(poses))

    to_middle = [to_nearest([draw and _at(draw)]), to_nearest(map(_at, builds)), to_mean(builds)]
    to_middle.append(to_mean([row.stock for row in rows]))
    middle = [*builds, *([draw] if draw else [])]
    angles = [_lie([card]), _lie(middle), _line([*map(_at, middle)])]
    angles.append(_line([point, *map(_at, middle)]))
    found = []
    for row in rows:
        others = [other for other in rows if other is not row]
        ways = [
            _at(row.stock) - point,
            to_nearest([row.arm]),
            to_nearest(map(_at, row.discards)),
            to_nearest(_at(other.stock) for other in others),
            to_nearest(other.arm for other in others),
            to_nearest(_at(pile) for other in others for pile in other.discards),
            *to_middle,
        ]
        own = [row.stock, *row.discards]
        lines = [_lie(own), _line([*map(_at, own)]), _line([point, *map(_at, own)]), *angles]
        found.append(
            [*(way / row.side for way in ways), *(line / row.side**2 for line in lines), is_joined]
        )
    return found


def features(ways: Array) -> Array:
    """The network's input."""
    points, turns = ways[..., :POINTS], ways[..., POINTS:]
    lengths = abs(points)
    shrunk = 2 * points / (FAR + lengths)
    parts = (shrunk.real, shrunk.imag, np.exp(-lengths / 2) * (lengths > 0), lengths > 0)
    return np.concatenate(
        [*parts, turns.real, turns.imag, abs(turns) ** SQUARENESS], -1, dtype=np.float32
    )


@cache
def _layers() -> list[tuple[Array, Array]]:
    with np.load(PLACING_FILE) as stored:
        arrays = list(stored.values())
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _lie(cards: Sequence[Pose]) -> complex:
    """Their angle, doubled since either way up is the same. Its length is how well they agree."""
    return _mean_angle([complex(*card.across) for card in cards])


def _line(points: Sequence[complex]) -> complex:
    """Likewise, for the line that the points lie along."""
    return _mean_angle([point - sum(points) / len(points) for point in points])


def _mean_angle(ways: Sequence[complex]) -> complex:
    return sum(way * way for way in ways) / (sum(abs(way) ** 2 for way in ways) or 1)


def _at(pose: Pose) -> complex:
    return complex(*pose.centre)
