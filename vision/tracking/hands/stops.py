"""Reads the arms' tracks: where a hand stopped, what it aimed at, and its way there and back."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from models.spec import Array
from referee.observation import Stop
from vision import quads
from vision.tracking.hands.arms import STOPPED, Arm, Fingertip
from vision.tracking.hands.glimpse import Glimpse
from vision.tracking.places import Place

# Lengths are in card widths.
TOUCH = 1.0  # from a card's centre to fingertips that stopped on it
TOUCH_SPREAD = 0.2  # how well fingertips are found
VISIT, AWAY = 0.8, 1.6  # from a card: fingertips have arrived, and have left again
ELSEWHERE = 0.9  # from one stop to another
FIDGET = 0.7  # fingertips that are laying a card, or gripping one, are found within this
VISIT_S = 1.0  # a stop that was longer before another belongs to an earlier visit
# A hand in passing counts as further off than one that stops: by the way it covers in this time.
PASSING_S, PASSING_MISS = 0.06, 1.2
# A card that is tossed or slid goes on the way the arm points: this far at most, and within a cone.
THROW, AIM_WIDTH, AIM_SPREAD = 4.0, 0.5, 0.3
IDLE_S = 1.5  # a hand that has stayed put this long is holding cards, and throws none
STOPS_KEPT = 3
GLIMPSES = 3  # on either side of a stop: further off, the hand may have had another errand

ERRAND_S = 1.2  # time to cross the table, and to deal a card or two off


class Span(NamedTuple):
    since: float
    until: float = math.inf


class Arrival(NamedTuple):
    arm: Arm
    tip: Fingertip
    miss: float

    def way_there(self) -> list[Glimpse]:
        return self._glimpses(self._earlier(), ELSEWHERE)

    def errand(self) -> Iterator[Glimpse]:
        """The whole way here from the last stop elsewhere, latest first."""
        for tip in self._earlier():
            gap = math.dist(tip.at, self.tip.at)
            if (gap > AWAY and tip.speed < STOPPED) or self.tip.t - tip.t > ERRAND_S:
                return
            if gap >= FIDGET and tip.glimpse:
                yield tip.glimpse

    def way_back(self) -> list[Glimpse]:
        # A carried card passes for fingertips, so they seem to arrive before the hand has stopped.
        stay = AWAY if self.tip.glimpse else ELSEWHERE
        return self._glimpses([tip for tip in self.arm.track if tip.t > self.tip.t], stay)

    def _earlier(self) -> list[Fingertip]:
        return [tip for tip in reversed(self.arm.track) if tip.t <= self.tip.t]

    def _glimpses(self, tips: Sequence[Fingertip], stay: float) -> list[Glimpse]:
        """Of the first stretch over which they move, once they rest no more within `stay`."""
        near = takewhile(lambda tip: math.dist(tip.at, self.tip.at) < stay, tips)
        rested = max((n for n, tip in enumerate(near) if not tip.glimpse), default=0)
        for is_moving, stretch in groupby(tips[rested:], lambda tip: tip.glimpse is not None):
            if is_moving:
                return [tip.glimpse for tip in islice(stretch, GLIMPSES) if tip.glimpse]
        return []

    def began_at_another(self, places: Sequence[Place]) -> bool:
        """Whether the arm was first seen with its fingertips on some other pile."""
        first = self.arm.track[0]
        return math.dist(first.at, self.tip.at) > AWAY and _stop_at(first, places).odds > 0.5

    def stops_before(self, places: Sequence[Place]) -> tuple[Stop, ...]:
        stops: list[Stop] = []
        last = self.tip
        for tip in reversed(self.arm.track):
            if tip.t >= last.t or tip.speed >= STOPPED:
                continue
            if math.dist(tip.at, last.at) > ELSEWHERE:
                stops.insert(0, _stop_at(last := tip, places))
            elif stops:  # A card that the hand has picked up passes for its fingertips.
                stops[0] = max(stops[0], _stop_at(tip, places), key=lambda stop: stop.odds)
        return tuple(stops[-STOPS_KEPT:])


def _stop_at(tip: Fingertip, places: Sequence[Place]) -> Stop:
    gap, number = min((math.dist(quads.centre(p.corners), tip.at), p.number) for p in places)
    odds = 1 / (1 + math.exp(min(AWAY, gap - TOUCH) / TOUCH_SPREAD))
    return Stop(number if gap < AWAY else 0, round(tip.t, 3), round(odds, 2))


def _during(arms: Iterable[Arm], span: Span) -> Iterator[tuple[Arm, Fingertip]]:
    for arm in arms:
        for tip in takewhile(lambda tip: tip.t >= span.since, reversed(arm.track)):
            if tip.t <= span.until:
                yield arm, tip


def nearest_stop(arms: Iterable[Arm], points: Sequence[Array], span: Span) -> Arrival | None:
    """The fingertips that came closest to resting on one of the points, at their last visit."""
    best = None
    spots = [point.tolist() for point in points]
    for arm, tip in sorted(_during(arms, span), key=lambda pair: -pair[1].t):
        if best and best.miss < VISIT and best.tip.t - tip.t > VISIT_S:
            break
        miss = min(math.dist(tip.at.tolist(), spot) for spot in spots)
        miss += min(PASSING_MISS, PASSING_S * tip.speed)
        if best is None or miss < best.miss:
            best = Arrival(arm, tip, miss)
    return best


def nearest_aim(arms: Iterable[Arm], point: Array, span: Span) -> Arrival | None:
    """The fingertips that stopped least short of the point, with their arm pointing at it."""
    aims = []
    for arm, tip in _during(arms, span):
        if tip.origin is None or not (heading := complex(*(tip.at - tip.origin))):
            continue
        way = complex(*(point - tip.at)) * abs(heading) / heading
        is_ahead = 0 < way.real < THROW and abs(way.imag) < AIM_WIDTH + AIM_SPREAD * way.real
        if is_ahead and tip.speed < STOPPED and tip.idle_s < IDLE_S:
            aims.append(Arrival(arm, tip, abs(way)))
    return min(aims, key=lambda aim: aim.miss, default=None)


def visits(arms: Iterable[Arm], point: Array, span: Span) -> int:
    """How many separate times fingertips stopped on the point."""
    count, is_there = 0, False
    in_order = sorted((tip for _, tip in _during(arms, span)), key=lambda tip: tip.t)
    for _, tips in groupby(in_order, lambda tip: tip.t):
        gap, speed = min((math.dist(tip.at, point), tip.speed) for tip in tips)
        arrives = not is_there and gap < VISIT and speed < STOPPED
        count, is_there = count + arrives, arrives or (is_there and gap < AWAY)
    return count
