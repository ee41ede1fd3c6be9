"""Says which hand, if any, brought about what a place now shows."""

from typing import NamedTuple

from models.spec import Array
from vision import quads
from vision.detection.scan import Scan
from vision.tracking.hands.arms import Arms, Fingertip
from vision.tracking.tracker import PlaceUpdate

TOUCH = 1.0  # card widths from a card's centre to fingertips that stopped on it
LEAD_S = 0.3  # fingertips can stop on a card just before it counts as hidden
NEW_CARD_LEAD_S = 2.0
# A card that is tossed or slid was let go at most this long before it got there, and at least
# this long before it is seen at rest.
FLIGHT_S, LANDING_S = 1.0, 0.15
AIMED_MISS = 0.9  # a hand that stopped short and pointed at a change counts as just touching
CARD_OVERHANG = 0.4  # card widths: half of what a carried card adds to an arm's outline


class Contact(NamedTuple):
    tip: Fingertip
    miss: float
    visits: int
    came_from: Array | None


class Touches:
    def __init__(self) -> None:
        self._hands = Arms()
        # Whatever reaches in from the edge. It finds an arm that the finder misses, but shadows
        # too, so it is asked only about a change that no hand accounts for.
        self._shapes = Arms(overhang=CARD_OVERHANG, must_enter=True)

    def update(self, scan: Scan) -> None:
        arms, shapes = scan.intruders.arms, scan.intruders.arms | scan.intruders.differs
        self._hands.update(scan, scan.hands, arms)
        self._shapes.update(scan, shapes, shapes)

    def last_touched(self, corners: Array, since: float) -> float | None:
        stop = self._hands.nearest_stop(quads.centre(corners), since)
        return stop[0].t if stop and stop[1] < TOUCH else None

    def behind(self, seen: PlaceUpdate, t: float) -> Contact | None:
        nearest = _nearest(self._hands, seen)
        if not seen.was_played_on or (nearest and nearest.miss < TOUCH):
            return nearest
        if (shape := _nearest(self._shapes, seen)) and shape.miss < TOUCH:
            return shape
        return _aimed(self._hands, seen, t) or _aimed(self._shapes, seen, t) or nearest


def _nearest(arms: Arms, seen: PlaceUpdate) -> Contact | None:
    since = seen.since - (NEW_CARD_LEAD_S if seen.before is None else LEAD_S)
    outlines = [corners for corners in (seen.before, seen.place.corners) if corners is not None]
    stops = [arms.nearest_stop(quads.centre(corners), since) for corners in outlines]
    stop = min((s for s in stops if s), key=lambda s: s[1], default=None)
    if stop is None:
        return None
    visits = arms.visits(quads.centre(seen.place.corners), since)
    return Contact(*stop, visits, arms.stop_before(stop[0]))


def _aimed(arms: Arms, seen: PlaceUpdate, t: float) -> Contact | None:
    tip = arms.nearest_aim(quads.centre(seen.place.corners), seen.since - FLIGHT_S, t - LANDING_S)
    return Contact(tip, AIMED_MISS, 0, arms.stop_before(tip)) if tip else None
