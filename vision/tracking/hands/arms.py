"""Follows fingertips: where a hand stopped, and which side its arm came from."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import groupby, takewhile

import numpy as np

from models.spec import Array
from vision import quads
from vision.detection.scan import Scan, near
from vision.tracking.hands.fingertips import fingertips
from vision.tracking.hands.people import GAP_CELLS, People, joined

VISIT, AWAY = 0.8, 1.6  # card widths from a card: fingertips have arrived, and have left again
LATER_STOP_LEAD = 0.5  # of two visits, it is the later that left what shows
STOPPED, ELSEWHERE, CARRY_S = 2.5, 0.9, 2.0  # card widths a second, card widths, seconds
MEMORY_S = 6.0
# A hand in passing counts as further off than one that stops: by the way it covers in this time.
PASSING_S = 0.06
MAX_SPEED = 40.0  # card widths a second: anything further off in the next frame is another hand
PASSING_MISS = 1.2  # at most
# A card that is tossed or slid goes on the way the arm points: this far at most, and within a cone.
THROW, AIM_WIDTH, AIM_SPREAD = 4.0, 0.5, 0.3
IDLE_S = 1.5  # a hand that has stayed put this long is holding cards, and throws none


@dataclass
class Fingertip:
    t: float
    at: Array
    origin: Array | None
    speed: float = MAX_SPEED
    came: complex = 0j
    before: "Fingertip | None" = None
    idle_s: float = 0.0


class Arms:
    def __init__(self, overhang: float = 0, must_enter: bool = False) -> None:
        """Fingertips lie `overhang` card widths short of where an arm's mask ends."""
        self._overhang, self._must_enter = overhang, must_enter
        self._people = People()
        self._tips: deque[Fingertip] = deque()
        self._latest: list[Fingertip] = []

    def update(self, scan: Scan, mask: Array, active: Array) -> None:
        """Only the `active` parts of the mask have fingertips: a hand at rest lays no card."""
        t, canvas, mask = scan.t, scan.canvas, joined(mask)
        insets = canvas.insets(scan.frame)
        tips = [
            Fingertip(t, quads.warped(at, canvas.from_cells), person.origin)
            for person in self._people.follow(t, mask, canvas, insets)
            if (person.origin is not None or not self._must_enter)
            and _is_among(person.outline, active)
            for at in fingertips(person, mask, insets, self._overhang)
            if _is_among(at.astype(np.int32)[None], active)
        ]
        for tip in tips:
            for last in self._latest:
                velocity = complex(*(tip.at - last.at)) / (tip.t - last.t)
                if abs(velocity) < tip.speed:
                    tip.speed, tip.came, tip.before = abs(velocity), velocity, last
                    turned_back = (velocity * last.came.conjugate()).real < 0
                    last.speed = 0 if turned_back else min(last.speed, abs(velocity))
            if tip.before and tip.speed < STOPPED:
                tip.idle_s = tip.before.idle_s + tip.t - tip.before.t
        self._latest = tips
        self._tips.extend(tips)
        while self._tips and self._tips[0].t < t - MEMORY_S:
            self._tips.popleft().before = None

    def nearest_stop(self, point: Array, since: float) -> tuple[Fingertip, float] | None:
        """The fingertip that came closest to resting on the point, and by how much it missed."""
        best = None
        x, y = point.tolist()
        for tip in reversed(self._tips):
            if tip.t < since:
                break
            miss = math.hypot(tip.at[0] - x, tip.at[1] - y)
            miss += min(PASSING_MISS, PASSING_S * tip.speed)
            lead = LATER_STOP_LEAD if best and best[1] < VISIT and best[0].t - tip.t > 1 else 0
            if best is None or miss < best[1] - lead:
                best = (tip, miss)
        return best

    def nearest_aim(self, point: Array, since: float, until: float) -> Fingertip | None:
        """The fingertip that stopped least short of the point, with its arm pointing at it."""
        aims = []
        for tip in takewhile(lambda tip: tip.t >= since, reversed(self._tips)):
            if tip.origin is None or not (arm := complex(*(tip.at - tip.origin))):
                continue
            way = complex(*(point - tip.at)) * abs(arm) / arm
            is_ahead = 0 < way.real < THROW and abs(way.imag) < AIM_WIDTH + AIM_SPREAD * way.real
            if is_ahead and tip.speed < STOPPED and tip.idle_s < IDLE_S and tip.t <= until:
                aims.append((abs(way), tip))
        return min(aims, key=lambda aim: aim[0])[1] if aims else None

    def stop_before(self, arrival: Fingertip) -> Array | None:
        """Where the same hand had stopped last, unless it has been out of the picture since."""
        tip = arrival.before
        while tip and arrival.t - tip.t < CARRY_S:
            elsewhere = math.dist(tip.at, arrival.at) > ELSEWHERE
            if elsewhere and tip.speed < STOPPED:
                return tip.at
            tip = tip.before
        return None

    def visits(self, point: Array, since: float) -> int:
        """How many separate times fingertips stopped on the point."""
        visits, there = 0, False
        for _, tips in groupby((tip for tip in self._tips if tip.t >= since), lambda tip: tip.t):
            gap, speed = min((math.dist(tip.at, point), tip.speed) for tip in tips)
            arrives = not there and gap < VISIT and speed < STOPPED
            visits, there = visits + arrives, arrives or (there and gap < AWAY)
        return visits


def _is_among(cells: Array, mask: Array) -> bool:
    return bool(np.count_nonzero(near(mask, cells, GAP_CELLS)))
