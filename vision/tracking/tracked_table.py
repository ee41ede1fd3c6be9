"""Everything that is followed in one set of the table's coordinates, frame by frame."""

from referee.observation import Observation
from vision.detection.scan import Scan
from vision.detection.scanner import Scanner
from vision.tracking import sightings
from vision.tracking.bunches import Bunches
from vision.tracking.hands.touches import Touches
from vision.tracking.places import Place
from vision.tracking.tracker import Tracker
from vision.tracking.visibility import Visibility, VisibilityJudge
from vision.view.steady import SteadyView

COVERED = (Visibility.BLOCKED, Visibility.UNRECOGNISED)


class TrackedTable:
    def __init__(self, view: SteadyView, scanner: Scanner, tracker: Tracker) -> None:
        self._view, self.scanner, self.tracker = view, scanner, tracker
        self._touches, self._judge = Touches(), VisibilityJudge()
        self._bunches = Bunches()
        self.visibility = Visibility.WHOLE
        self.scan: Scan | None = None

    def piles(self) -> list[Place]:
        """Those that the camera is pointed at, hidden or not."""
        return [place for place in self.tracker.places if place.top and not place.is_out_of_view]

    def observe(self, t: float) -> Observation:
        """Of the frame that the view has just followed."""
        view, tracker, places = self._view, self.tracker, self.tracker.places
        self._renew_the_canvas(t)
        self.scan = scan = self.scanner.scan(t, view.frame, view.registration.landmarks)
        self._touches.update(scan)
        self.visibility = self._judge.judge(scan, places, not view.registration.is_lost)
        seen = []
        if self.visibility is Visibility.WHOLE:
            seen = tracker.update(scan)
            self._renew_the_keyframe(scan)
        elif self.visibility is Visibility.PARTIAL:
            seen = tracker.update(scan := scan.screened())
        else:
            tracker.hide_all(t, handled=self.visibility in COVERED)
        evidence = zip(seen, self._bunches.evidence(scan, seen), strict=True)
        return Observation(
            t,
            tuple(sightings.sighting(*each, scan, self._touches, places) for each in evidence),
            sightings.hidden(places, self._touches),
            blind=self.visibility is not Visibility.WHOLE,
        )

    def _renew_the_keyframe(self, scan: Scan) -> None:
        if self._view.needs_keyframe(scan.t):
            piles = [place.corners for place in self.piles()]
            outlines = piles or [card.corners for card in scan.cards]
            self._view.take_keyframe(scan.t, outlines, scan.people())

    def _renew_the_canvas(self, t: float) -> None:
        if self.scan is None or self.visibility is not Visibility.WHOLE:
            return
        cards = [place.corners for place in self.piles()] if self.scan.is_whole else []
        if canvas := self._view.better_canvas(t, self.scanner.canvas, cards):
            self.scanner.move_to(canvas, self.scan.frame)
