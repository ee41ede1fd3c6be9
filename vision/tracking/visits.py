"""Puts each visit to a pile in the referee's terms: what it shows, who came, what they did."""

from collections.abc import Sequence

from models.pairs import CARRY_FILE
from models.spec import BACK_CLASS, Array
from referee.observation import Change, Pose, Sighting, Top
from vision import quads
from vision.detection.scan import Scan
from vision.detection.scanner import Scanner
from vision.recognition.recogniser import Recogniser
from vision.runtime import Network
from vision.tracking.changes import Changes
from vision.tracking.hands.carrying import Carrying
from vision.tracking.hands.stops import TOUCH
from vision.tracking.hands.touches import Touches
from vision.tracking.places import Place
from vision.tracking.tracker import PlaceUpdate

FOREIGN_FACE_ODDS = 0.6  # with less than this on the faces it knows, the reader is guessing
EDGE_MARGIN = 0.35  # card widths: this near the edge, a hand out of the picture may hold a card


class Visits:
    def __init__(self, scanner: Scanner, recogniser: Recogniser) -> None:
        self.touches = Touches(Carrying(Network(CARRY_FILE), scanner, recogniser))
        self._changes = Changes()
        self.last_changes: dict[int, tuple[float, Change]] = {}  # by place, each with its time

    def sightings(
        self, scan: Scan, updates: Sequence[PlaceUpdate], places: Sequence[Place]
    ) -> tuple[Sighting, ...]:
        sightings = tuple(self._sighting(update, scan, places) for update in updates)
        self._changes.remember(scan, places, updates)
        return sightings

    def hidden(self, places: Sequence[Place]) -> tuple[tuple[int, float | None], ...]:
        touched = (
            (place.number, self.touches.last_touched(place.corners, place.hidden_since))
            for place in places
            if place.hidden_since is not None
        )
        return tuple((number, t and round(t, 3)) for number, t in touched)

    def _sighting(self, update: PlaceUpdate, scan: Scan, places: Sequence[Place]) -> Sighting:
        touch = self.touches.behind(update, scan.t, places)
        # Most sightings are of a pile that an arm merely passed over.
        is_worth_comparing = update.is_new or (touch is not None and touch.miss < TOUCH)
        change = self._changes.odds(update, scan) if is_worth_comparing else None
        if change:
            self.last_changes[update.place.number] = scan.t, change
        hidden_for = round(scan.t - update.since, 3)
        return Sighting(update.place.number, _top(update, scan), hidden_for, touch, change)


def _top(update: PlaceUpdate, scan: Scan) -> Top | None:
    look = update.place.top
    if look is None:
        return None
    pose = Pose(*map(quads.point, (quads.centre(look.corners), *quads.axes(look.corners))))
    at_edge = bool(scan.frame.edge_gaps(look.corners)[0] < EDGE_MARGIN)
    return Top(look.number, _face_odds(look.odds), pose, update.echoes, at_edge)


def _face_odds(odds: Array) -> tuple[float, ...]:
    """A card that the reader takes for no face of this game could be any of them."""
    faces = odds[: BACK_CLASS + 1]
    faces = faces + max(0.0, FOREIGN_FACE_ODDS - faces.sum()) / len(faces)
    return tuple(round(float(p), 6) for p in faces / faces.sum())
