"""Puts what the tracker has seen in the referee's terms."""

import numpy as np

from models.spec import BACK_CLASS, Array
from referee.observation import Point, Pose, Sighting, Top, Touch
from vision import quads
from vision.detection.scan import Scan
from vision.tracking.hands.touches import TOUCH, Touches
from vision.tracking.places import Place
from vision.tracking.tracker import PlaceUpdate

FOREIGN_FACE_ODDS = 0.6  # with less than this on the faces it knows, the reader is guessing
EDGE_MARGIN = 0.35  # card widths: this near the edge, a hand out of the picture may hold a card


def sighting(
    seen: PlaceUpdate, several: float, scan: Scan, touches: Touches, places: list[Place]
) -> Sighting:
    touch = top = None
    if contact := touches.behind(seen, scan.t):
        tip, miss, visits, came_from = contact
        origin = None if tip.origin is None else _point(tip.origin)
        via = _via(came_from, places)
        touch = Touch(round(tip.t, 3), round(miss, 2), origin, visits, via, several)
    if look := seen.place.top:
        across, along = quads.axes(look.corners)
        pose = Pose(_point(quads.centre(look.corners)), _point(across), _point(along))
        at_edge = bool(scan.frame.edge_gaps(look.corners)[0] < EDGE_MARGIN)
        top = Top(look.number, _face_odds(look.odds), pose, seen.echoes, at_edge)
    return Sighting(seen.place.number, top, round(scan.t - seen.since, 3), touch)


def hidden(places: list[Place], touches: Touches) -> tuple[tuple[int, float | None], ...]:
    since = ((p, p.hidden_since) for p in places if p.hidden_since is not None)
    touched = ((place.number, touches.last_touched(place.corners, t)) for place, t in since)
    return tuple((number, t and round(t, 3)) for number, t in touched)


def _via(stop: Array | None, places: list[Place]) -> int:
    if stop is None:
        return 0
    gaps = np.hypot(*(np.array([place.corners for place in places]).mean(1) - stop).T)
    return places[gaps.argmin()].number if gaps.min() < TOUCH else 0


def _face_odds(odds: Array) -> tuple[float, ...]:
    """A card that the reader takes for no face of this game could be any of them."""
    faces = odds[: BACK_CLASS + 1]
    faces = faces + max(0.0, FOREIGN_FACE_ODDS - faces.sum()) / len(faces)
    return tuple(round(float(p), 6) for p in faces / faces.sum())


def _point(vector: Array) -> Point:
    return round(float(vector[0]), 3), round(float(vector[1]), 3)
