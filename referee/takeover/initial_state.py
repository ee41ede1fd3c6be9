"""What the referee starts from when it takes a game over."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.inference.belief import Belief, Role
from referee.inference.seating import Seating
from referee.observation import Pose, Sighting


class InitialState(NamedTuple):
    seating: Seating
    beliefs: list[Belief]
    changes: tuple[Sighting, ...] = ()  # where the table is not as the beliefs hold


def place_piles(seating: Seating, belief: Belief, poses: Mapping[int, Pose]) -> None:
    """Tells the seating where each pile began: a fanned one shows only its far end."""
    seating.poses.update(poses)
    for place, pile in belief.piles.items():
        if pile.role is Role.DISCARD and place in poses:
            chair, centre = seating.chairs[belief.chairs[pile.seat - 1]], poses[place].centre
            beyond = chair.offset(complex(*centre)).real
            foot = complex(*centre) - max(0.0, beyond) * chair.outward
            seating.poses[place] = poses[place]._replace(centre=(foot.real, foot.imag))
