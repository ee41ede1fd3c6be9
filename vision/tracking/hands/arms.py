"""Follows each arm, from where it enters the picture to where it leaves."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from models.spec import Array
from vision import quads
from vision.detection.scan import near
from vision.tracking.hands.fingertips import fingertips
from vision.tracking.hands.glimpse import Glimpse
from vision.tracking.hands.people import GAP_CELLS, People, joined
from vision.view.canvas import Canvas

# Lengths are in card widths, and speeds in card widths a second.
STOPPED = 2.5
MAX_SPEED = 40.0  # anything further off in the next frame is another hand
MAX_LEAP = 5.0  # and so is anything further than this, however few the frames
OTHER_SIDE = 9.0  # one arm does not come into the picture at two points so far apart
SURE_STEP = 1.5  # a hand found this near where it was expected is the same beyond doubt
LOST_S = 0.35  # a blurred hand can be missed in a frame or two
MEMORY_S = 6.0


class Figures(NamedTuple):
    """The people of one frame, as masks of the canvas."""

    t: float
    canvas: Canvas
    insets: Array
    mask: Array
    active: Array  # only these parts have fingertips: a hand at rest lays no card


@dataclass
class Fingertip:
    t: float
    at: Array
    origin: Array | None  # where the arm comes into the picture
    speed: float = MAX_SPEED  # the lower of those before and after; nil if it turned back
    velocity: complex = 0j  # since the frame before
    idle_s: float = 0.0
    glimpse: Glimpse | None = None

    @property
    def heading(self) -> complex:
        """The way that the arm points, as far as is known."""
        along_the_arm = 0j if self.origin is None else complex(*(self.at - self.origin))
        return along_the_arm or self.velocity or 1j


@dataclass
class Arm:
    number: int
    track: deque[Fingertip] = field(default_factory=deque)

    def gap_to(self, tip: Fingertip) -> float:
        """From where it was expected. Infinite if these fingertips cannot be its own."""
        last = self.track[-1]
        elapsed, way = tip.t - last.t, complex(*(tip.at - last.at))
        apart = 0.0
        if tip.origin is not None and last.origin is not None:
            apart = math.dist(tip.origin, last.origin)
        if abs(way) > min(MAX_LEAP, MAX_SPEED * elapsed) or apart > OTHER_SIDE:
            return math.inf
        # A hand is as likely to have stopped as to have gone on.
        return min(abs(way), abs(way - last.velocity * elapsed)) + apart / OTHER_SIDE

    def reach(self, tip: Fingertip) -> None:
        if self.track:
            last = self.track[-1]
            if tip.origin is None and self.gap_to(tip) < SURE_STEP:
                tip.origin = last.origin  # Two arms have crossed, and share one outline.
            tip.velocity = complex(*(tip.at - last.at)) / (tip.t - last.t)
            tip.speed = abs(tip.velocity)
            has_turned_back = (tip.velocity * last.velocity.conjugate()).real < 0
            last.speed = 0 if has_turned_back else min(last.speed, tip.speed)
            tip.idle_s = last.idle_s + tip.t - last.t if tip.speed < STOPPED else 0.0
        self.track.append(tip)


class Arms:
    def __init__(
        self, numbers: Iterator[int], overhang: float = 0, must_enter: bool = False
    ) -> None:
        """Fingertips lie `overhang` card widths short of where an arm's mask ends."""
        self._numbers, self._overhang, self._must_enter = numbers, overhang, must_enter
        self._people = People()
        self._last_t = -math.inf
        self.lately: list[Arm] = []

    def update(self, figures: Figures) -> list[Fingertip]:
        t, tips = figures.t, list(self._fingertips(figures))
        since, self._last_t = min(self._last_t, t - LOST_S), t
        present = [arm for arm in self.lately if arm.track[-1].t >= since]
        gaps = [(arm.gap_to(tip), arm, n) for arm in present for n, tip in enumerate(tips)]
        unclaimed = dict(enumerate(tips))
        for gap, arm, n in sorted(gaps, key=lambda pairing: pairing[0]):
            if gap < math.inf and n in unclaimed and arm.track[-1].t < t:
                arm.reach(unclaimed.pop(n))
        for tip in unclaimed.values():
            self.lately.append(Arm(next(self._numbers), deque([tip])))
        for arm in self.lately:
            while arm.track and arm.track[0].t < t - MEMORY_S:
                arm.track.popleft()
        self.lately = [arm for arm in self.lately if arm.track]
        return tips

    def _fingertips(self, figures: Figures) -> Iterator[Fingertip]:
        t, canvas, insets, mask, active = figures
        mask = joined(mask)
        for person in self._people.follow(t, mask, canvas, insets):
            if (self._must_enter and person.origin is None) or not _among(person.outline, active):
                continue
            for at in fingertips(person, mask, insets, self._overhang):
                if _among(at.astype(np.int32)[None], active):
                    yield Fingertip(t, quads.warped(at, canvas.from_cells), person.origin)


def _among(cells: Array, mask: Array) -> bool:
    return bool(np.count_nonzero(near(mask, cells, GAP_CELLS)))
