"""Follows fingertips: where a hand stopped, and which side its arm came from."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import groupby, takewhile

import cv2
import numpy as np

from models.spec import Array

MIN_HAND_AREA = 0.5  # square card widths; anything smaller is a stray mark or a few fingertips
GAP_CELLS = 5  # a cuff or a blurred wrist can cut an arm's mask in two
EDGE_CELLS = 5  # the picture is padded by up to four cells
MAX_ARM_BREADTH = 5.0  # card widths; wider than this at the edge, two arms have run together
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
    def __init__(self, card_width_px: float, overhang: float = 0, must_enter: bool = False) -> None:
        """Fingertips lie `overhang` card widths short of where an arm's mask ends."""
        self._width, self._overhang, self._must_enter = card_width_px, overhang, must_enter
        self._tips: deque[Fingertip] = deque()
        self._latest: list[Fingertip] = []

    def update(self, t: float, mask: Array, cell_px: Array) -> None:
        tips = self._fingertips(t, mask, cell_px)
        for tip in tips:
            for last in self._latest:
                velocity = complex(*(tip.at - last.at)) / self._width / (tip.t - last.t)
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
            miss = math.hypot(tip.at[0] - x, tip.at[1] - y) / self._width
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
            way = complex(*(point - tip.at)) / self._width * abs(arm) / arm
            is_ahead = 0 < way.real < THROW and abs(way.imag) < AIM_WIDTH + AIM_SPREAD * way.real
            if is_ahead and tip.speed < STOPPED and tip.idle_s < IDLE_S and tip.t <= until:
                aims.append((abs(way), tip))
        return min(aims, key=lambda aim: aim[0])[1] if aims else None

    def stop_before(self, arrival: Fingertip) -> Array | None:
        """Where the same hand had stopped last, unless it has been out of the picture since."""
        tip = arrival.before
        while tip and arrival.t - tip.t < CARRY_S:
            elsewhere = math.dist(tip.at, arrival.at) > ELSEWHERE * self._width
            if elsewhere and tip.speed < STOPPED:
                return tip.at
            tip = tip.before
        return None

    def visits(self, point: Array, since: float) -> int:
        """How many separate times fingertips stopped on the point."""
        visits, there = 0, False
        for _, tips in groupby((tip for tip in self._tips if tip.t >= since), lambda tip: tip.t):
            gap, speed = min((math.dist(tip.at, point) / self._width, tip.speed) for tip in tips)
            arrives = not there and gap < VISIT and speed < STOPPED
            visits, there = visits + arrives, arrives or (there and gap < AWAY)
        return visits

    def _fingertips(self, t: float, mask: Array, cell_px: Array) -> list[Fingertip]:
        if not mask.any():
            return []
        joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((GAP_CELLS,) * 2, np.uint8))
        outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        least = MIN_HAND_AREA * self._width**2 / float(cell_px.prod())
        size = np.array(mask.shape[::-1])
        tips = []
        for outline in (o[:, 0] for o in outlines if cv2.contourArea(o) >= least):
            inset = np.minimum(outline, size - EDGE_CELLS - outline).min(1)
            root = outline[inset <= max(1, inset.min())]
            breadth = np.hypot(*np.ptp(root, axis=0) * cell_px) / self._width
            enters, start = inset.min() <= 1 and breadth < MAX_ARM_BREADTH, root.mean(0)
            if self._must_enter and not enters:
                continue
            reach = np.hypot(*(outline - start).T)
            tip = outline[reach >= reach.max() - 2].mean(0)
            overhang = self._overhang * self._width / float(cell_px.mean())
            tip -= (tip - start) * min(0.5, overhang / reach.max())
            origin = (start + 0.5) * cell_px if enters else None
            tips.append(Fingertip(t, (tip + 0.5) * cell_px, origin))
        return tips
