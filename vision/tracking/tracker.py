"""Follows each place from hidden to seen, and says what it then shows."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

import numpy as np

from models.spec import BACK_CLASS, NO_CARD_CLASS, OTHER_CLASS, WILD_CLASS, Array
from vision import quads
from vision.detection.finder import SURE_SCORE, Found, clashes
from vision.detection.scan import Scan
from vision.recognition.recogniser import DOUBT_ODDS, Recogniser, convinces, sureness
from vision.survey import CLEAR_SCORE
from vision.tracking import appearance
from vision.tracking.appearance import ALIGNED, Look
from vision.tracking.candidates import (
    HAND_MARGIN,
    HAND_SHARE,
    MAX_OFF_FRAME,
    MOVING_SHARE,
    RESTING_S,
    Candidate,
    Candidates,
)
from vision.tracking.focus import Focus
from vision.tracking.places import Place, assign
from vision.tracking.print_filter import PrintFilter

# Lengths are in card widths, and shares are of a card's area.
CARRY_MARGIN = 0.9  # a carried card sticks out this far from the fingers and hides what is below
HANDLED_SHARE = 0.3  # so much motion on one card is a hand, whether or not it looks like one
SETTLE_S = 0.06  # two frames in a row
NEW_PLACE_SETTLE_S = 0.15
DOUBT_S = 0.35  # a poor reading is given time to improve
REREAD_S = 2.0  # for a thing that was found to be no card, and has not moved
BARE_S = 0.25
# The aligner's own error stays below the first, and that of following a shake below the second.
UNMOVED, UNMOVED_IF_SHAKEN = 0.012, 0.03
SAME_POSE = 0.2  # a card found further than this from a remembered one is another
SAME_OUTLINE = 0.1  # the finder outlines one card within this, shaded or not
SAME_FACE_LIKENESS = 0.97  # with less, an 8 may have been laid squarely on a 3
SAME_FACE_ODDS = 0.001  # with less, two readings are not of one card
NEIGHBOUR = 2.0  # the next pile in a row is nearer than this
BROUGHT_KEPT = 9
FACE_UP_IN_A_GAME = 3  # two stocks and a first move
MAX_PLACES = 80  # twice what six players can fill
Echoes = tuple[tuple[int, float], ...]  # earlier looks, each with how far the card lies from it


class State(Enum):
    """How a place that had a card is, in one frame."""

    UNDISTURBED = auto()
    OUT_OF_VIEW = auto()  # the camera has moved off it
    COVERED = auto()  # by a hand
    AS_BEFORE = auto()  # something came near, and the same card lies there
    NO_CARD = auto()
    OTHER_CARD = auto()  # or the same one, lying otherwise


@dataclass(frozen=True)
class PlaceUpdate:
    place: Place
    since: float
    before: Array | None  # the outline of the last top card, if there was one
    echoes: Echoes
    is_new: bool
    was_played_on: bool  # it has changed, and something was seen to come over it
    at_rest: float  # since when it has looked as it does, at the latest


class Tracker:
    def __init__(
        self, recogniser: Recogniser, prints: PrintFilter, expected: Sequence[Found]
    ) -> None:
        self.was_misled = False  # by print, when no game can have begun yet
        self.places: list[Place] = []
        self.cards_brought = deque[Array](maxlen=BROUGHT_KEPT)  # outlines of the last ones laid
        self.recogniser, self._prints = recogniser, prints
        self._follower = Candidates(expected)
        self._focus = Focus()
        self._candidates: list[Candidate] = []
        self._place_numbers, self._look_numbers = count(1), count(1)
        self._first_trusted_look = 0  # those before it were read the wrong way round

    def hide_all(self, t: float, handled: bool) -> None:
        for place in self.places:
            if place.top:
                place.hide(t)
                place.handled = handled or (place.handled and place.hidden_since != t)
                place.bare_since = None

    def update(self, scan: Scan) -> list[PlaceUpdate]:
        self._candidates = self._follower.follow(scan, self.places)
        outlines = np.array([place.corners for place in self.places])
        self._mind_the_edges(scan, outlines)
        chosen = assign(self.places, [card.corners for card in self._candidates])
        seen = []
        for place, is_quiet in zip(self.places, scan.are_quiet(outlines), strict=True):
            card = self._candidates[chosen[place.number]] if place.number in chosen else None
            if is_quiet and not scan.is_whole and _lies_as_before(place, card):
                continue
            seen.append(
                self._watch(place, card, scan) if place.top else self._fill(place, card, scan)
            )
        unplaced = (card for n, card in enumerate(self._candidates) if n not in chosen.values())
        seen += [self._fill(None, card, scan) for card in unplaced]
        if len(self.places) > MAX_PLACES:
            self.places.remove(next((p for p in self.places if not p.top), self.places[-1]))
        shown = [sighting for sighting in seen if sighting]
        new = [s.place.top for s in shown if s.is_new and s.place.top]
        for look in new:
            self._learn_from(look, scan)
        if not new:
            return shown
        emptied = self._without_print(scan)
        # Print that was no sooner seen than found out is not reported at all.
        stale = {s.place.number for s in shown if s.before is None and s.place.top is None}
        return [each for each in shown + emptied if each.place.number not in stale]

    def _without_print(self, scan: Scan) -> list[PlaceUpdate]:
        """Empties the places of what was taken for a card at the start, and has proved none."""
        untouched = [
            (p, p.top) for p in self.places if p.top and not p.was_bare and len(p.looks) == 1
        ]
        piles = [place.corners for place in self.places if place.top]
        prints = [
            p for p, top in untouched if self._prints.is_proved(scan, top.corners, top.odds, piles)
        ]
        updates = [self._shown(place, None, scan.t) for place in prints]
        face_up = sum(int(p.top.odds.argmax()) <= WILD_CLASS for p in self.places if p.top)
        self.was_misled |= bool(prints) and face_up < FACE_UP_IN_A_GAME
        return updates

    def _learn_from(self, look: Look, scan: Scan) -> None:
        if scan.has_moved(look.corners) and self._prints.is_brought(scan, look.corners):
            self.cards_brought.append(look.corners)
        tops = [(place.top.odds, place.was_bare) for place in self.places if place.top]
        brought, found = ([odds for odds, bare in tops if bare == kind] for kind in (True, False))
        self.recogniser.weigh_the_game(brought, found)
        if self.recogniser.learn(look.crop):
            self._first_trusted_look = next(self._look_numbers)
            self.hide_all(scan.t, handled=False)

    def _mind_the_edges(self, scan: Scan, outlines: Array) -> None:
        gaps = scan.frame.edge_gaps(outlines)
        for place, gap in zip(self.places, gaps.tolist(), strict=True):
            place.is_out_of_view = gap < -2 * MAX_OFF_FRAME

    def _watch(self, place: Place, card: Candidate | None, scan: Scan) -> PlaceUpdate | None:
        state = self._state(place, card, scan)
        if state in (State.UNDISTURBED, State.AS_BEFORE):
            return None if place.hidden_since is None else self._shown(place, place.top, scan.t)
        place.hide(scan.t)
        if state is State.COVERED:
            place.handled, place.bare_since = True, None
        elif state is State.NO_CARD:
            return self._bare(place, scan)
        elif state is State.OTHER_CARD and card:
            return self._changed(place, card, scan)
        return None

    def _state(self, place: Place, card: Candidate | None, scan: Scan) -> State:
        if place.is_out_of_view and card is None:
            return State.OUT_OF_VIEW
        covered = scan.under_hand(place.corners, HAND_MARGIN) > HAND_SHARE
        rested = card is not None and scan.t - card.since >= RESTING_S
        in_place = card is not None and _apart(card.corners, place.corners) < SAME_POSE
        is_left_alone = place.hidden_since is None and in_place and (rested or not covered)
        if is_left_alone and not scan.is_whole and scan.moving(place.corners) < MOVING_SHARE:
            return State.UNDISTURBED
        if (card.held if card else covered) and not rested:
            return State.COVERED
        # With fingers on the top card, what shows of those under it can pass faintly for a card.
        is_faint = card is not None and card.score < SURE_SCORE and not (in_place or rested)
        if is_faint and scan.under_hand(place.corners, CARRY_MARGIN):
            return State.COVERED
        place.handled |= scan.moving(place.corners) > HANDLED_SHARE
        if (in_place or card is None) and self._is_unchanged(place, scan):
            return State.AS_BEFORE
        return State.OTHER_CARD if card else State.NO_CARD

    def _changed(self, place: Place, card: Candidate, scan: Scan) -> PlaceUpdate | None:
        rested = scan.t - card.since >= RESTING_S
        if not rested:
            place.bare_since = None
        if place.hidden_since == scan.t:
            card.since = scan.t
        look = self._settled(card, scan, SETTLE_S, is_expected=True)
        if look and place.was_bare and self._is_print(look, card, scan):
            card.rejected_at, look = scan.t, None
        if look:
            echoes = self._echoes(place, look, scan)
            if not rested and _may_be_only_shaded(place, look, dict(echoes), scan):
                return None
            at_rest = scan.t if echoes else card.since  # The outline may have been its twin's.
            return self._shown(place, look, scan.t, at_rest, echoes)
        # What looks like a pile and does not read leaves the place unknown, not empty.
        may_be_a_pile = place.was_bare and card.score >= SURE_SCORE
        if not rested or (may_be_a_pile and self._prints.is_brought(scan, card.corners)):
            return None
        return self._bare(place, scan)

    def _is_unchanged(self, place: Place, scan: Scan) -> bool:
        look = place.top
        assert look
        if look.number < self._first_trusted_look:
            return False
        match = appearance.match(look.corners, look.picture, scan.frame)
        unmoved = UNMOVED if look.from_table is scan.frame.from_table else UNMOVED_IF_SHAKEN
        if match is None or (match.shift > unmoved and place.handled):
            return False
        if match.likeness < (SAME_FACE_LIKENESS if place.hidden_since is None else ALIGNED):
            odds = self.recogniser.read(scan.frame.crop(match.corners))
            if odds.argmax() != look.odds.argmax() and odds.max() > DOUBT_ODDS:
                return False
        if match.shift > UNMOVED:
            # No hand came near, so it is the camera or the cloth that crept, with the whole pile.
            place.move(quads.centre(match.corners) - quads.centre(look.corners))
            look.corners = match.corners
        return True

    def _bare(self, place: Place, scan: Scan) -> PlaceUpdate | None:
        near_hand = scan.under_hand(place.corners, CARRY_MARGIN) > 0
        if place.bare_since is None or scan.moving(place.corners) > MOVING_SHARE:
            place.bare_since = scan.t
        if scan.t - place.bare_since < (RESTING_S if near_hand else BARE_S):
            return None
        if scan.is_screened and (near_hand or not self._has_a_neighbour(place)):
            return None
        if scan.is_obscured(place.corners) or self._focus.is_hunting(scan, self.places):
            return None
        if place.was_bare and self._prints.was_there(scan, place.corners):
            return self._shown(place, None, scan.t)
        # The finder may have missed a card that the reader sees.
        crop = scan.frame.crop(place.corners)
        if convinces(odds := self.recogniser.read(crop), is_expected=True):
            return self._shown(place, self._look(scan, place.corners, crop, odds), scan.t)
        return self._shown(place, None, scan.t)

    def _has_a_neighbour(self, place: Place) -> bool:
        """With the view partly blocked, a place counts as empty only if a card shows near it."""
        return any(_apart(card.corners, place.corners) < NEIGHBOUR for card in self._candidates)

    def _fill(self, place: Place | None, card: Candidate | None, scan: Scan) -> PlaceUpdate | None:
        if card is None or card.held or scan.t - card.rejected_at < REREAD_S:
            return None
        if card.may_be_held(scan) and not card.proves_to_lie(scan):
            return None
        found = Found(card.corners, card.score)
        if any(p.top and clashes(found, p.corners) for p in self.places):
            return None
        look = self._settled(card, scan, SETTLE_S if place else NEW_PLACE_SETTLE_S)
        if look and self._is_print(look, card, scan):
            card.rejected_at, look = scan.t, None
        if look is None:
            return None
        if place is None:
            is_brought = self._prints.is_brought(scan, card.corners)
            place = Place(next(self._place_numbers), card.corners, was_bare=is_brought)
            self.places.append(place)
        place.hide(card.since)
        return self._shown(place, look, scan.t, at_rest=card.since)

    def _is_print(self, look: Look, card: Candidate, scan: Scan) -> bool:
        if self._prints.is_brought(scan, card.corners):
            return False
        return self._prints.rejects(scan, Found(card.corners, card.score), look.odds, self.places)

    def _settled(
        self, card: Candidate, scan: Scan, settle_s: float, is_expected: bool = False
    ) -> Look | None:
        still_for = scan.t - card.since
        if still_for < settle_s or scan.t - card.rejected_at < REREAD_S:
            return None
        if self._focus.is_hunting(scan, self.places):
            return None
        odds = self.recogniser.read(crop := scan.frame.crop(card.corners))
        # At a table of another game, that is all that a better look would tell.
        sure = sureness(odds, 1 + (BACK_CLASS if self.recogniser.is_this_game else OTHER_CLASS))
        if sure < DOUBT_ODDS and still_for < DOUBT_S:
            return None
        if not _is_a_card(card.score, odds, is_expected):
            card.rejected_at = scan.t
            return None
        return self._look(scan, card.corners, crop, odds)

    def _look(self, scan: Scan, corners: Array, crop: Array, odds: Array) -> Look:
        blur = appearance.blur_at(scan.frame, corners)
        number, picture = next(self._look_numbers), appearance.picture_of(crop)
        return Look(number, corners, odds, picture, blur, crop, scan.frame.from_table)

    def _echoes(self, place: Place, look: Look, scan: Scan) -> Echoes:
        # One back is much like another, so only the last is worth comparing.
        below = [] if look.odds.argmax() == BACK_CLASS else place.looks[:-1]
        olds = [old for old in below if old.odds @ look.odds > SAME_FACE_ODDS] + place.looks[-1:]
        near = [old for old in olds if _apart(old.corners, look.corners) < SAME_POSE]
        matches = [
            (old.number, appearance.match(old.corners, old.picture, scan.frame)) for old in near
        ]
        return tuple((number, round(match.shift, 4)) for number, match in matches if match)

    def _shown(
        self,
        place: Place,
        look: Look | None,
        t: float,
        at_rest: float = math.inf,
        echoes: Echoes = (),
    ) -> PlaceUpdate:
        since = t if place.hidden_since is None else place.hidden_since
        before = place.corners if place.top else None
        is_new = look is not place.top
        was_played_on = is_new and (place.handled or not place.top)
        place.show(look)
        return PlaceUpdate(place, since, before, echoes, is_new, was_played_on, min(t, at_rest))


def _is_a_card(score: float, odds: Array, is_expected: bool) -> bool:
    """The end of a fan has a faint outline, and its jumble can pass for a logo."""
    if odds[NO_CARD_CLASS] > 0.5:
        return False
    face = int(odds.argmax())
    if convinces(odds, is_expected):
        return is_expected or face < WILD_CLASS or score >= SURE_SCORE
    return score >= (CLEAR_SCORE if face in (WILD_CLASS, BACK_CLASS) else SURE_SCORE)


def _may_be_only_shaded(place: Place, look: Look, echoes: dict[int, float], scan: Scan) -> bool:
    """The shadow of a hand that hovers can change a card's picture past matching."""
    old = place.top
    assert old
    is_alike = old.odds.argmax() == look.odds.argmax() != BACK_CLASS
    if not is_alike or old.number in echoes or _apart(old.corners, look.corners) >= SAME_OUTLINE:
        return False
    return scan.under_hand(look.corners, CARRY_MARGIN) > 0


def _lies_as_before(place: Place, card: Candidate | None) -> bool:
    is_in_view = place.top is not None and place.hidden_since is None
    return is_in_view and card is not None and _apart(card.corners, place.corners) < SAME_POSE


def _apart(first: Array, second: Array) -> float:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = (first - second).tolist()
    return math.hypot(ax + bx + cx + dx, ay + by + cy + dy) / 4 / quads.width(first)
