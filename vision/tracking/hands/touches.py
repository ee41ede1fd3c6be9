"""Says which hand, if any, brought about what a place now shows, and what that hand held."""

from collections.abc import Sequence
from itertools import count

from models.spec import Array
from referee.observation import Touch
from vision import quads
from vision.detection.scan import Scan
from vision.tracking.hands import stops
from vision.tracking.hands.arms import STOPPED, Arms
from vision.tracking.hands.carrying import Carrying, Glimpse
from vision.tracking.hands.stops import TOUCH, Arrival
from vision.tracking.places import Place
from vision.tracking.tracker import PlaceUpdate
from vision.view.frame import SteadyFrame

LEAD_S = 0.3  # fingertips can stop on a card just before it counts as hidden
NEW_CARD_LEAD_S = 2.0
# A card that is tossed or slid was let go at most this long before it got there, and at least
# this long before it is seen at rest.
FLIGHT_S, LANDING_S = 1.0, 0.15
CARD_OVERHANG = 0.4  # card widths: half of what a carried card adds to an arm's outline


class Touches:
    def __init__(self, carrying: Carrying) -> None:
        self.carrying, numbers = carrying, count(1)
        self.hands = Arms(numbers)
        # Whatever reaches in from the edge. It finds an arm that the finder misses, but shadows
        # too, so it is asked only about a change that no hand accounts for.
        self._shapes = Arms(numbers, overhang=CARD_OVERHANG, must_enter=True)
        self._last_frame: SteadyFrame | None = None
        self._begun: list[Glimpse] = []
        self._emptied: dict[int, float] = {}  # by place: when it was seen to be

    def update(self, scan: Scan, places: Sequence[Place]) -> None:
        arms, shapes = scan.intruders.arms, scan.intruders.arms | scan.intruders.differs
        piles = [place.corners for place in places if place.top]
        while self._begun:
            self._begun.pop().add(scan.frame)
        for tip in self.hands.update(scan, scan.hands, arms):
            if self._last_frame and tip.speed > STOPPED:
                tip.glimpse = self.carrying.glimpse(
                    self._last_frame, scan, tip.at, tip.heading, piles
                )
                self._begun.append(tip.glimpse)
        self._shapes.update(scan, shapes, shapes)
        self._last_frame = scan.frame

    def last_touched(self, corners: Array, since: float) -> float | None:
        stop = stops.nearest_stop(self.hands.lately, [quads.centre(corners)], since)
        return stop.tip.t if stop and stop.miss < TOUCH else None

    def behind(self, seen: PlaceUpdate, t: float, places: Sequence[Place]) -> Touch | None:
        since = seen.since - (NEW_CARD_LEAD_S if seen.before is None else LEAD_S)
        # The hand that cleared a place did not bring what lies there next.
        since = max(since, self._emptied.pop(seen.place.number, since))
        if seen.place.top is None:
            self._emptied[seen.place.number] = t
        centre, everyone = quads.centre(seen.place.corners), [self.hands, self._shapes]
        for arms in everyone if seen.was_played_on else [self.hands]:
            stop = _nearest(arms, seen, since)
            if stop and stop.miss < TOUCH:
                return self._touch(stop, stops.visits(arms.lately, centre, since), places)
        for arms in everyone if seen.was_played_on else []:
            if aim := stops.nearest_aim(arms.lately, centre, seen.since - FLIGHT_S, t - LANDING_S):
                touch = self._touch(aim, 0, places)._replace(thrown=True)
                # Until it is seen without its card, the hand may only be on its way elsewhere.
                return touch if touch.took else touch._replace(brought=None)
        if passing := _nearest(self.hands, seen, since):
            return _passing_by(passing, stops.visits(self.hands.lately, centre, since), places)
        return None

    def _touch(self, arrival: Arrival, visits: int, places: Sequence[Place]) -> Touch:
        return _passing_by(arrival, visits, places)._replace(
            brought=self.carrying.over(arrival.way_there(), arrival.errand()),
            took=self.carrying.over(arrival.way_back()),
        )


def _passing_by(arrival: Arrival, visits: int, places: Sequence[Place]) -> Touch:
    tip = arrival.tip
    origin = None if tip.origin is None else quads.point(tip.origin)
    t, miss = round(tip.t, 3), round(arrival.miss, 2)
    return Touch(t, miss, origin, visits, arrival.arm.number, arrival.stops_before(places))


def _nearest(arms: Arms, seen: PlaceUpdate, since: float) -> Arrival | None:
    outlines = [corners for corners in (seen.before, seen.place.corners) if corners is not None]
    return stops.nearest_stop(arms.lately, [*map(quads.centre, outlines)], since)
