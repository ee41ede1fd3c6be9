"""Everything that is followed in one set of the table's coordinates, frame by frame."""

from dataclasses import replace

from referee.observation import Doubt, Observation, Sighting
from vision.detection.scan import Scan
from vision.detection.scanner import Scanner
from vision.tracking.focus import LastingBlur
from vision.tracking.gaps import Gaps
from vision.tracking.places import Place
from vision.tracking.tracker import PlaceUpdate, Tracker
from vision.tracking.visibility import Visibility, VisibilityJudge
from vision.tracking.visits import Visits
from vision.view.steady import SteadyView

COVERED = (Visibility.BLOCKED, Visibility.UNRECOGNISED)


class TrackedTable:
    def __init__(self, view: SteadyView, scanner: Scanner, tracker: Tracker) -> None:
        self._view, self.scanner, self.tracker = view, scanner, tracker
        self.visits, self._judge = Visits(scanner, tracker.recogniser), VisibilityJudge()
        self._gaps, self._blur = Gaps(), LastingBlur()
        self.visibility = Visibility.WHOLE
        self.scan: Scan | None = None

    def piles(self) -> list[Place]:
        """Those that the camera is pointed at, hidden or not."""
        return [place for place in self.tracker.places if place.top and not place.is_out_of_view]

    def observe(self, t: float) -> Observation:
        """Of the frame that the view has just followed."""
        view, tracker, places = self._view, self.tracker, self.tracker.places
        self._renew_the_canvas(t)
        if (is_after_a_gap := self._gaps.is_ended_by(t)) and self.scan:
            tracker.hide_all(self.scan.t, handled=True)
            self.visits.touches.update(self.scan.unseen((self.scan.t + t) / 2), places)
        frame = self._blur.lessened_in(view.frame)
        awaited = [place.corners for place in self.piles() if place.hidden_since is not None]
        self.scan = scan = self.scanner.scan(t, frame, view.registration.landmarks, awaited)
        self.visits.touches.update(scan, places)
        self._blur.follow(scan, view.frame, self.piles())
        self.visibility = self._judge.judge(scan, places, not view.registration.is_lost)
        if self.visibility is Visibility.PARTIAL:
            scan = scan.screened()
        # The frame that ends a gap only reports it, so that every pile is listed as hidden.
        seen = [] if is_after_a_gap else self._track(scan)
        return Observation(
            t,
            tuple(
                self._with_no_guess(each, t) for each in self.visits.sightings(scan, seen, places)
            ),
            self.visits.hidden(places),
            blind=is_after_a_gap or self.visibility is not Visibility.WHOLE,
            doubt=self._doubt(),
        )

    def _doubt(self) -> Doubt | None:
        if self._blur.has_lasted:
            return Doubt.BLURRED
        return Doubt.UNKNOWN_DECK if self.tracker.recogniser.is_deck_unknown else None

    def _track(self, scan: Scan) -> list[PlaceUpdate]:
        if self.visibility not in (Visibility.WHOLE, Visibility.PARTIAL):
            self.tracker.hide_all(scan.t, handled=self.visibility in COVERED)
            return []
        seen = self.tracker.update(scan)
        if self.visibility is Visibility.WHOLE:
            self._renew_the_keyframe(scan)
        return [each if each.before is not None else self._dated(each) for each in seen]

    def _dated(self, arrival: PlaceUpdate) -> PlaceUpdate:
        return replace(arrival, since=self._gaps.hidden_since(arrival.since))

    def _with_no_guess(self, sighting: Sighting, t: float) -> Sighting:
        """The hand that made a change may have come and gone in a gap, so none is guessed at."""
        has_stopped = sighting.touch is not None and sighting.touch.visits > 0
        is_guessed = self._gaps.has_one_since(t - sighting.hidden_for) and not has_stopped
        return sighting._replace(touch=None) if is_guessed else sighting

    def _renew_the_keyframe(self, scan: Scan) -> None:
        if self._view.needs_keyframe(scan.t):
            piles = [place.corners for place in self.piles()]
            outlines = piles or [card.corners for card in scan.cards]
            self._view.take_keyframe(scan.t, outlines, scan.people(), self.scanner.shade.is_swaying)

    def _renew_the_canvas(self, t: float) -> None:
        if self.scan is None or self.visibility is not Visibility.WHOLE:
            return
        cards = [place.corners for place in self.piles()] if self.scan.is_whole else []
        if canvas := self._view.better_canvas(t, self.scanner.canvas, cards):
            self.scanner.move_to(canvas, self.scan.frame)
