"""The whole of vision for a moving picture: frames in, observations out."""

from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np

from models.shapes import rectify
from models.spec import BACK_CLASS, CARD_ASPECT, FINDER_CARD_LENGTH_PX, Array
from referee.observation import Observation, Point, Pose, Sighting, Top, Touch
from vision import quads
from vision.detection.finder import Finder
from vision.detection.scanner import Scan, Scanner
from vision.recognition.backs import Backs
from vision.recognition.hints import Hints
from vision.recognition.reader import Reader
from vision.recognition.templates import Deck, Templates, matching_deck
from vision.survey import SeenCard, finder_scale, survey, usual_width
from vision.tracking.touches import TOUCH, Touches
from vision.tracking.tracker import EDGE_MARGIN, HAND_MARGIN, HAND_SHARE, Seen, Tracker, edge_gap
from vision.view.registration import register

SURVEY_EVERY_S = 1.0
MIN_CARDS_FOR_SCALE = 2
DECK_TRIES, DECK_WITNESSES = 20, 7  # a minute of looking for a taught deck, at so many cards
IN_PLACE = 0.1  # card widths; a pile found further off than this has moved
MIN_IN_PLACE_SHARE = 0.4  # one move disturbs two piles; a knock or a blocked view, nearly all
BLOCKED_SHARE = 0.5  # of the picture, under what the finder takes for arms
OBSCURED_PILES_SHARE = 0.25  # with more out of sight, the game cannot be followed
MIN_PILES_IN_SIGHT = 2  # where they were, to show that the camera has not moved
DARK_LEVEL = 12  # of 255: a covered lens, as against a table with no cards yet
GIVE_UP_S = 4.0  # of a still table that will not match: take it as it is
FOREIGN_FACE_ODDS = 0.6  # with less than this on the faces it knows, the reader is guessing


class Visibility(Enum):
    WHOLE = auto()
    PARTIAL = auto()  # too little to referee by, but what shows will help to catch up
    LOST = auto()


class Pipeline:
    def __init__(
        self, decks: Sequence[Deck] = (), insist: bool = False, hints: Hints | None = None
    ) -> None:
        """Uses whichever deck is on the table, if any. With `insist`, uses the first regardless."""
        self._finder, self._reader, self._backs = Finder(), Reader(hints), Backs()
        self._tracker = Tracker(self._reader, self._backs)
        self._scanner: Scanner | None = None
        self._touches = Touches(1.0)
        self._to_table = np.eye(3)
        self._size: tuple[int, int] | None = None
        self._surveyed = -np.inf
        self._adrift_since: float | None = None
        self._last_centres = np.zeros((0, 2), np.float32)
        self.card_width_px = 0.0
        self.sees_motion = True
        self._deck_tries = 0
        self.first_cards: list[SeenCard] = []
        self._decks = [Templates(deck, self._reader.read_crops) for deck in decks]
        self._reader.deck = self._decks[0] if insist else None

    @property
    def deck_name(self) -> str | None:
        return self._reader.deck.name if self._reader.deck else None

    def outlines(self) -> dict[int, Array]:
        """Each place's top card as it was last seen, in shares of the picture's sides."""
        size = np.array(self._size or (1, 1))
        return {place.number: place.corners / size for place in self._tracker.places if place.top}

    def correct(self, place_number: int, face: int) -> None:
        """A person says which face lies there, counted from 1."""
        for place in self._tracker.places:
            if place.number == place_number and place.top:
                place.top.odds = self._reader.correct(place.top.crop, face - 1)

    def observe(self, t: float, frame: Array) -> Observation:
        if self._size and frame.shape[1::-1] != self._size:
            frame = cv2.resize(frame, self._size, interpolation=cv2.INTER_AREA)
        if self._scanner is None and t - self._surveyed >= SURVEY_EVERY_S:
            self._take_scale(t, frame)
        if self._scanner is None:
            return Observation(t, blind=float(frame[::16, ::16].mean()) < DARK_LEVEL)
        scan = self._scanner.scan(t, frame)
        self.sees_motion = bool(scan.motion.any())
        self._touches.update(scan)
        view = self._view(scan)
        if view is Visibility.LOST:
            return Observation(t, hidden=self._hidden(), blind=True)
        if view is Visibility.PARTIAL:
            scan = scan.screened()
        elif scan.is_whole:
            self._choose_deck(frame, [card.corners for card in scan.cards])
        sightings = tuple(self._sighting(seen, scan) for seen in self._tracker.update(scan))
        return Observation(t, sightings, self._hidden(), blind=scan.is_screened)

    def _take_scale(self, t: float, frame: Array) -> None:
        self._surveyed = t
        cards = survey(frame, self._finder, self._reader)
        if len(cards) < MIN_CARDS_FOR_SCALE:
            return
        self._choose_deck(frame, [card.corners for card in cards])
        self.first_cards = cards
        for card in cards:
            self._backs.consider(frame, card.corners, card.odds)
        self.card_width_px = usual_width(cards)
        across, down = np.diag(quads.squash([card.corners for card in cards]))
        scale = finder_scale(self.card_width_px, stretch=float(np.sqrt(across / down)))
        self._scanner, self._touches = Scanner(self._finder, scale), Touches(self.card_width_px)
        self._to_table = np.diag([*scale * CARD_ASPECT / FINDER_CARD_LENGTH_PX, 1.0])
        self._tracker.expect(cards)
        self._size = (frame.shape[1], frame.shape[0])

    def _choose_deck(self, frame: Array, outlines: list[Array]) -> None:
        if self._reader.deck is None and self._decks and self._deck_tries < DECK_TRIES:
            self._deck_tries += 1
            crops = [rectify(frame, corners) for corners in outlines[:DECK_WITNESSES]]
            self._reader.deck = matching_deck(self._decks, crops)

    def _view(self, scan: Scan) -> Visibility:
        """How much of the table is in sight. After a knock, finds it again."""
        found = _centres([card.corners for card in scan.cards])
        is_still = self._share_near(found, self._last_centres) > 0.7
        self._last_centres = found
        piles = [place for place in self._tracker.places if place.top]
        clear = [p for p in piles if scan.under_hand(p.corners, HAND_MARGIN) <= HAND_SHARE]
        known = _centres([place.corners for place in clear])
        most_covered = len(clear) < BLOCKED_SHARE * len(piles)
        covering = scan.hands if most_covered else scan.intruders.arms
        blocked = covering.mean() > BLOCKED_SHARE or not len(found)
        in_place = self._share_near(known, found)
        if in_place < 1 - OBSCURED_PILES_SHARE:
            unseen = [
                p
                for p, at in zip(clear, known, strict=True)
                if not self._share_near(at[None], found)
            ]
            obscured = sum(scan.is_obscured(place.corners) for place in unseen)
            if max(2, OBSCURED_PILES_SHARE * len(clear)) <= obscured and in_place > 0:
                blocked = True
        too_few_to_tell = len(known) < 3 and in_place > 0
        if not blocked and (in_place >= MIN_IN_PLACE_SHARE or too_few_to_tell or not len(known)):
            self._adrift_since = None
            return Visibility.WHOLE
        if blocked and in_place * len(known) >= MIN_PILES_IN_SIGHT:
            self._adrift_since = scan.t
            return Visibility.PARTIAL
        knock = None if blocked or not is_still else register(known, found, self.card_width_px)
        self._tracker.hide_all(scan.t, handled=blocked)
        if knock is not None:
            for place in self._tracker.places:
                place.move(knock)
            self._to_table = self._to_table @ np.linalg.inv(knock)
            return Visibility.WHOLE
        if (
            self._adrift_since is None
            or blocked
            or not is_still
            or len(found) < MIN_CARDS_FOR_SCALE
        ):
            self._adrift_since = scan.t
        return Visibility.LOST if scan.t - self._adrift_since < GIVE_UP_S else Visibility.WHOLE

    def _share_near(self, points: Array, others: Array) -> float:
        if not len(points) or not len(others):
            return 0.0
        gaps = np.linalg.norm(points[:, None] - others[None], axis=2).min(1)
        return float((gaps < IN_PLACE * self.card_width_px).mean())

    def _hidden(self) -> tuple[tuple[int, float | None], ...]:
        hidden = []
        for place in self._tracker.places:
            if place.hidden_since is not None:
                touched = self._touches.last_touched(place.corners, place.hidden_since)
                hidden.append((place.number, touched and round(touched, 3)))
        return tuple(hidden)

    def _sighting(self, seen: Seen, scan: Scan) -> Sighting:
        place, look = seen.place, seen.place.top
        touch = None
        if contact := self._touches.behind(seen, scan.t):
            tip, miss, visits, came_from = contact
            origin = None if tip.origin is None else _point(self.on_table(tip.origin))
            touch = Touch(round(tip.t, 3), round(miss, 2), origin, visits, self._via(came_from))
        top = None
        if look:
            corners = self.on_table(look.corners)
            across, along = quads.axes(corners)
            pose = Pose(_point(quads.centre(corners)), _point(across), _point(along))
            odds = _face_odds(look.odds)
            at_edge = edge_gap(look.corners, scan.frame) < EDGE_MARGIN
            top = Top(look.number, odds, pose, seen.echoes, at_edge)
        return Sighting(place.number, top, round(scan.t - seen.since, 3), touch)

    def _via(self, stop: Array | None) -> int:
        places = self._tracker.places
        if stop is None:
            return 0
        gaps = np.hypot(*(_centres([place.corners for place in places]) - stop).T)
        return places[gaps.argmin()].number if gaps.min() < TOUCH * self.card_width_px else 0

    def on_table(self, points: Array) -> Array:
        return quads.warped(points, self._to_table)


def _centres(outlines: list[Array]) -> Array:
    return np.asarray(np.array(outlines, np.float32).reshape(-1, 4, 2).mean(1))


def _face_odds(odds: Array) -> tuple[float, ...]:
    """A card that the reader takes for no face of this game could be any of them."""
    faces = odds[: BACK_CLASS + 1]
    faces = faces + max(0.0, FOREIGN_FACE_ODDS - faces.sum()) / len(faces)
    return tuple(round(float(p), 6) for p in faces / faces.sum())


def _point(vector: Array) -> Point:
    return round(float(vector[0]), 3), round(float(vector[1]), 3)
