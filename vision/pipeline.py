"""The whole of vision for a moving picture: frames in, observations out."""

from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from models.shapes import rectify
from models.spec import Array
from referee.observation import Observation
from vision import quads
from vision.detection.finder import Finder, Found
from vision.detection.first_frame import FirstFrame
from vision.detection.scan import Scan
from vision.detection.scanner import Scanner
from vision.recognition.hints import Hints
from vision.recognition.recogniser import Recogniser
from vision.recognition.templates import Deck
from vision.scale_check import OTHER_SIZE, ScaleCheck
from vision.survey import CLEAR_SCORE, SeenCard, survey
from vision.tracking.print_filter import TOO_SMALL, PrintFilter
from vision.tracking.tracked_table import TrackedTable
from vision.tracking.tracker import Tracker
from vision.tracking.visibility import Visibility
from vision.view.frame import Pyramid, SteadyFrame
from vision.view.steady import SteadyView

CARDS_OF_A_TABLE = 2  # one card alone may be held in front of the lens
DARK_LEVEL = 12  # of 255: a covered lens, as against a table with no cards yet


class Pipeline:
    def __init__(
        self, decks: Sequence[Deck] = (), insist: bool = False, hints: Hints | None = None
    ) -> None:
        """Uses whichever deck is on the table, if any. With `insist`, uses the first regardless."""
        self._finder, self._recogniser = Finder(), Recogniser(decks, insist, hints)
        self._view: SteadyView | None = None
        self._table: TrackedTable | None = None
        self._check = ScaleCheck()

    @property
    def table(self) -> TrackedTable | None:
        return self._table

    @property
    def scan(self) -> Scan | None:
        """Of the last frame, once there are cards."""
        return self._table.scan if self._table else None

    @property
    def sees_motion(self) -> bool:
        return self.scan is None or bool(self.scan.motion.any())

    @property
    def deck_name(self) -> str | None:
        return self._recogniser.deck_name

    @property
    def flips(self) -> tuple[bool, bool]:
        """Across and down: what shows the table the right way round, and as it was first seen."""
        if self._view is None or self._table is None:
            return False, False
        is_mirrored = self._view.is_mirrored != self._recogniser.flips_cards
        return is_mirrored != self._view.is_upside_down, self._view.is_upside_down

    def cards(self) -> dict[int, SeenCard]:
        """Each place's top card as it was last seen, in the pixels of the last frame."""
        if self._view is None or self._table is None:
            return {}
        to_frame = self._view.frame.from_table
        return {
            place.number: SeenCard(quads.mapped(place.corners, to_frame) - 0.5, 1.0, place.top.odds)
            for place in self._table.piles()
            if place.top
        }

    def cards_in_view(self) -> list[SeenCard]:
        places = self._table.tracker.places if self._table else []
        hidden = {place.number for place in places if place.hidden_since is not None}
        return [card for number, card in self.cards().items() if number not in hidden]

    def outlines(self) -> dict[int, Array]:
        """Of `cards`, in shares of the picture's sides once it is flipped."""
        size = np.array(self._view.frame.pyramid.size if self._view else (1, 1))
        shares = {number: card.corners / size for number, card in self.cards().items()}
        flips = self.flips
        return {number: np.where(flips, 1 - share, share) for number, share in shares.items()}

    def on_table(self, points: Array) -> Array:
        """Where points of the last frame lie, in the coordinates of the observations."""
        return self._view.frame.on_table(points) if self._view else points

    def correct(self, place_number: int, face: int) -> None:
        """A person says which face lies there, counted from 1."""
        for place in self._table.tracker.places if self._table else ():
            if place.number == place_number and place.top:
                place.top.odds = self._recogniser.correct(place.top.crop, face - 1)

    def observe(self, t: float, image: Array | Pyramid) -> Observation:
        pyramid = image if isinstance(image, Pyramid) else Pyramid(image)
        if self._view and pyramid.size != (size := self._view.frame.pyramid.size):
            pyramid = Pyramid(cv2.resize(pyramid.image, size, interpolation=cv2.INTER_AREA))
        if self._view is None:
            self._view = SteadyView(pyramid)
            self._first_frame = FirstFrame(self._view.frame)
        view, before = self._view, self._table
        view.follow(t, pyramid)
        if before is None:
            self._wait_for_cards(t, view)
        else:
            self._check_the_view(t, view, before)
        is_new_view = before is not None and self._table is not before
        if self._table is None:
            is_dark = float(pyramid.image[::16, ::16].mean()) < DARK_LEVEL
            return Observation(t, blind=is_dark, is_new_view=is_new_view)
        return self._table.observe(t)._replace(is_new_view=is_new_view)

    def _wait_for_cards(self, t: float, view: SteadyView) -> None:
        if view.registration.is_lost:
            self._first_frame = FirstFrame(view.frame)
        if view.registration.is_lost or view.needs_keyframe(t):
            view.take_keyframe(t)
        if self._check.is_worth_a_look(t, view.frame.pyramid):
            self._start_on(view, self._survey(view.frame))

    def _check_the_view(self, t: float, view: SteadyView, table: TrackedTable) -> None:
        tracker, scan, frame = table.tracker, table.scan, view.frame
        is_unused = not tracker.cards_brought
        was_aimed = is_unused and view.has_been_aimed() and view.is_at_rest(t)
        is_another = table.visibility is Visibility.OTHER_TABLE
        if was_aimed or (is_another and view.registration.is_lost):
            self._first_frame = FirstFrame(frame)
            view.is_upside_down = False
        if is_unused and self._recogniser.flips_cards:
            self._start_on(view, self._survey(frame), is_mirrored=not view.is_mirrored)
        elif was_aimed or is_another or tracker.was_misled:
            self._start_on(view, self._survey(frame))
        elif table.visibility is Visibility.UNRECOGNISED:
            self._look_for_another_table(t, view)
        elif scan and table.visibility is Visibility.WHOLE:
            arrivals, places = table.scanner.background.arrivals, tracker.places
            if self._check.is_in_doubt(scan, arrivals, places, tracker.cards_brought):
                self._measure_again(view, arrivals)

    def _look_for_another_table(self, t: float, view: SteadyView) -> None:
        if not (view.registration.is_lost and self._check.is_worth_a_look(t, view.frame.pyramid)):
            return
        cards = self._survey(view.frame)
        outlines = [view.frame.on_table(card.corners) for card in cards]
        if len(cards) >= CARDS_OF_A_TABLE and self._check.is_other_size(outlines):
            self._first_frame, view.is_upside_down = FirstFrame(view.frame), False
            self._start_on(view, cards)

    def _measure_again(self, view: SteadyView, arrivals: Array) -> None:
        frame, cards = view.frame, self._survey(view.frame)
        outlines = self._to_measure_by(frame, cards)
        if self._check.is_other_size([frame.on_table(corners) for corners in outlines]):
            self._start_on(view, cards)
        elif outlines:
            arrivals[:] = 0

    def _survey(self, frame: SteadyFrame) -> list[SeenCard]:
        was_there = partial(self._was_there, frame)
        return survey(frame.pyramid.image, self._finder, self._recogniser.reader, was_there)

    def _was_there(self, frame: SteadyFrame, corners: Array) -> bool:
        first = self._first_frame
        return not first.is_of(frame) and first.holds(frame, frame.on_table(corners + 0.5))

    def _to_measure_by(self, frame: SteadyFrame, cards: list[SeenCard]) -> list[Array]:
        """The outlines of the clear cards: of those that were laid, if any were."""
        clear = [card for card in cards if card.score > CLEAR_SCORE]
        laid = [card for card in clear if not self._was_there(frame, card.corners)] or clear
        return [card.corners + 0.5 for card in laid]

    def _start_on(
        self, view: SteadyView, cards: list[SeenCard], is_mirrored: bool | None = None
    ) -> None:
        """Forgets the places, and measures the table anew from these cards."""
        self._table = None
        old, outlines = view.frame, self._to_measure_by(view.frame, cards)
        if not outlines:
            return
        least = TOO_SMALL * min(quads.width(corners) for corners in outlines)
        clear = [
            c.corners for c in cards if c.score > CLEAR_SCORE and quads.width(c.corners) > least
        ]
        was_bare = not (self._first_frame.is_of(old) or any(self._was_there(old, c) for c in clear))
        crops = [rectify(old.pyramid.image, card.corners) for card in cards]
        is_mirrored = self._recogniser.start_on(crops, is_mirrored)
        self._check.start_on(len(outlines))
        canvas = view.measure(outlines, is_mirrored)
        frame, to_table = view.frame, np.linalg.inv(view.frame.from_table)
        self._first_frame = self._first_frame.rebased(
            np.linalg.inv(old.from_table) @ frame.from_table
        )
        found = [Found(quads.mapped(card.corners + 0.5, to_table), card.score) for card in cards]
        # The end of a fan, taken at another scale, can pass for a small card.
        found = [card for card in found if quads.width(card.corners) > 1 / OTHER_SIZE]
        tracker = Tracker(
            self._recogniser, PrintFilter(self._recogniser, self._first_frame, was_bare), found
        )
        self._table = TrackedTable(view, Scanner(self._finder, canvas, frame), tracker)
