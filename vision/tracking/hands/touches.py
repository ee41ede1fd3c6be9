"""Says which hand, if any, brought about what a place now shows, and what that hand held."""

from collections import deque
from collections.abc import Sequence
from itertools import count

from models.spec import Array
from referee.observation import Touch
from vision import quads
from vision.detection.scan import Scan
from vision.tracking.hands import stops
from vision.tracking.hands.arms import MEMORY_S, STOPPED, Arm, Arms, Figures
from vision.tracking.hands.carrying import Carrying
from vision.tracking.hands.glimpse import Glimpse
from vision.tracking.hands.stops import ERRAND_S, TOUCH, Arrival, Span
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
        self.carrying, self._numbers = carrying, count(1)
        self.hands = Arms(self._numbers)
        self._shapes = deque[Figures]()  # of all that was unlike the table
        self._last_frame: SteadyFrame | None = None
        self._begun: list[Glimpse] = []
        self._emptied: dict[int, float] = {}  # by place: when it was seen to be

    def update(self, scan: Scan, places: Sequence[Place]) -> None:
        arms, shapes = scan.intruders.arms, scan.intruders.arms | scan.intruders.differs
        figures = Figures(scan.t, scan.canvas, scan.canvas.insets(scan.frame), scan.hands, arms)
        piles = [place.corners for place in places if place.top]
        while self._begun:
            self._begun.pop().add(scan.frame)
        for tip in self.hands.update(figures):
            if self._last_frame and tip.speed > STOPPED:
                tip.glimpse = self.carrying.glimpse(self._last_frame, scan, tip, piles)
                self._begun.append(tip.glimpse)
        self._shapes.append(figures._replace(mask=shapes, active=shapes))
        while self._shapes[0].t < scan.t - MEMORY_S:
            self._shapes.popleft()
        self._last_frame = scan.frame

    def last_touched(self, corners: Array, since: float) -> float | None:
        stop = stops.nearest_stop(self.hands.lately, [quads.centre(corners)], Span(since))
        return stop.tip.t if stop and stop.miss < TOUCH else None

    def behind(self, seen: PlaceUpdate, t: float, places: Sequence[Place]) -> Touch | None:
        since = seen.since - (NEW_CARD_LEAD_S if seen.before is None else LEAD_S)
        # The hand that cleared a place did not bring what lies there next.
        since = max(since, self._emptied.pop(seen.place.number, since))
        if seen.place.top is None:
            self._emptied[seen.place.number] = t
        span = Span(since, seen.at_rest)  # Nor did one that came when the card already lay there.
        hands, centre = self.hands.lately, quads.centre(seen.place.corners)
        spots = [centre] if seen.before is None else [quads.centre(seen.before), centre]
        nearest = stops.nearest_stop(hands, spots, span)
        if nearest and nearest.miss < TOUCH:
            touch = self._touch(nearest, stops.visits(hands, centre, span), places)
            if seen.was_played_on and not touch.stops and nearest.began_at_another(places):
                # A hand of the table's own colour is often missed until it moves.
                shapes = self._shapes_since(nearest.arm.track[0].t - ERRAND_S)
                if shape := stops.nearest_stop(shapes, spots, span):
                    return touch._replace(stops=shape.stops_before(places))
            return touch
        if seen.was_played_on:
            flight = Span(seen.since - FLIGHT_S, min(seen.at_rest, t - LANDING_S))
            shapes = self._shapes_since(min(since, flight.since))
            if (stop := stops.nearest_stop(shapes, spots, span)) and stop.miss < TOUCH:
                has_stopped = stops.visits(shapes, centre, span) > 0  # A shadow comes too often.
                return self._touch(stop, int(has_stopped), places)
            throwers = (hands, shapes) if seen.place.top else ()  # Nothing is thrown off a pile.
            for arms in throwers:
                if aim := stops.nearest_aim(arms, centre, flight):
                    touch = self._touch(aim, 0, places)._replace(thrown=True)
                    # Until it is seen without its card, the hand may be on its way elsewhere.
                    return touch if touch.took else touch._replace(brought=None)
        return nearest and _passing_by(nearest, stops.visits(hands, centre, span), places)

    def _shapes_since(self, t: float) -> list[Arm]:
        """Whatever reached in from the edge: an arm that the finder missed, but its shadow too.

        So they are followed only for a change that no hand accounts for.
        """
        shapes = Arms(self._numbers, overhang=CARD_OVERHANG, must_enter=True)
        for figures in self._shapes:
            if figures.t >= t:
                shapes.update(figures)
        return shapes.lately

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
