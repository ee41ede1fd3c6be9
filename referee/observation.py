"""What vision tells the referee. Lengths are in card widths, and fixed to the table."""

import math
from enum import StrEnum
from typing import NamedTuple

Point = tuple[float, float]

# `Top.odds` holds 1 to 12, the wild, then the back.
FACES = 14


class Pose(NamedTuple):
    centre: Point
    across: Point  # from one long side of the card to the other
    along: Point  # from one short side to the other

    @property
    def size(self) -> float:
        return math.sqrt(abs(self.across[0] * self.along[1] - self.across[1] * self.along[0]))

    def cards_to(self, point: Point) -> float:
        """How many widths or lengths away it is, whichever is more."""
        way = complex(*point) - complex(*self.centre)
        return max(abs((way / complex(*side)).real) for side in (self.across, self.along))


class Top(NamedTuple):
    """A pile's top card. Its `look` is a number that lasts until the card moves or is covered."""

    look: int
    odds: tuple[float, ...]
    pose: Pose
    # Earlier looks of this place that show the same picture, each with how far it has shifted.
    echoes: tuple[tuple[int, float], ...] = ()
    at_edge: bool = False

    @property
    def face(self) -> int:
        """The likeliest, counted from 1."""
        return self.odds.index(max(self.odds)) + 1


class Change(NamedTuple):
    """The odds of each thing that a visit may have done to a pile, from its pictures alone.

    They add up to one, and take each to be as common as the others.
    """

    untouched: float
    nudged: float
    one_added: float
    several_added: float
    top_removed: float
    pulled_from_under: float
    several_removed: float = 0.0


class Carried(NamedTuple):
    """What a hand held on its way to a pile, or away from it."""

    odds: float  # that there was a card in the fingers, which is even if nothing could be seen
    face: int = 0  # counted from 1, if it could be read


class Stop(NamedTuple):
    place: int  # the nearest, or 0 if no pile is near: a hand of cards, or the table's edge
    t: float
    odds: float  # that the hand stopped at that pile, and did not merely pass over it


class Touch(NamedTuple):
    t: float
    miss: float  # how far from the card's centre the fingertips stopped
    origin: Point | None  # where the arm comes into the picture
    visits: int = 1  # how many separate times fingertips came while the place was hidden
    arm: int = 0  # a number that an arm keeps from entering the picture to leaving it
    stops: tuple[Stop, ...] = ()  # that arm's last few before this one, in order
    thrown: bool = False  # the hand stopped short, pointing at the pile
    brought: Carried | None = None
    took: Carried | None = None


class Sighting(NamedTuple):
    """A place is in plain view again, changed or not. With no top card, it is empty."""

    place: int
    top: Top | None
    hidden_for: float = 0.0
    touch: Touch | None = None
    change: Change | None = None  # if there is a clear picture from before, to compare with


class Doubt(StrEnum):
    """Why a picture that shows the table is not fit to accuse anybody by."""

    BLURRED = "blurred"
    UNKNOWN_DECK = "unknown_deck"


class Observation(NamedTuple):
    t: float
    sightings: tuple[Sighting, ...] = ()
    # The places that cannot be seen now, each with when a hand last stopped on it, if one has.
    hidden: tuple[tuple[int, float | None], ...] = ()
    blind: bool = False
    # From here on, the places and the coordinates have nothing to do with the earlier ones.
    is_new_view: bool = False
    doubt: Doubt | None = None
