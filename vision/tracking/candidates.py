"""The finder's cards from frame to frame: how long each has lain still, and if a hand is on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.spec import Array
from vision import quads
from vision.detection.finder import Found, clashes, distinct
from vision.detection.scan import Scan
from vision.tracking import appearance
from vision.tracking.places import Place

# Lengths are in card widths, and shares are of a card's area.
HAND_MARGIN, HAND_SHARE = 0.06, 0.03  # a hand this far onto a card may be holding it
RESTING_HAND_SHARE, RESTING_S = 0.15, 1.0  # unless the card is on a pile and stays put
MOVING_SHARE = 0.06
STILL = 0.05  # the finder's own wobble from frame to frame stays below this
GRIP_MARGIN = 0.15  # fingers this near a card in a fresh spot are likely holding a fan
# So may fingers out of the picture be, of one this near its edge that the finder is unsure of.
GRIP_OUT_OF_VIEW, FAN_SCORE = 1.0, 0.75
SWAY = 0.025  # a card that is held moves by more in that time
EXPECTED_S = 6.0  # time for the focus to settle, and for three readings
FRAME_S = 0.14  # at most, between two frames that are looked at while anything moves
MAX_OFF_FRAME = 0.12


@dataclass
class Candidate:
    corners: Array
    centre: complex
    score: float
    since: float
    held: bool
    rejected_at: float = -math.inf
    watched: tuple[float, Array, Array] | None = None  # a time, and its outline and picture then
    lies: bool = False

    def may_be_held(self, scan: Scan) -> bool:
        if self.score < FAN_SCORE and scan.frame.edge_gaps(self.corners)[0] < GRIP_OUT_OF_VIEW:
            return True
        return scan.may_be_gripped(self.corners, GRIP_MARGIN)

    def proves_to_lie(self, scan: Scan) -> bool:
        """Whether it has kept stiller for a while than any hand could hold it."""
        if self.watched and not self.lies:
            since, corners, picture = self.watched
            if scan.t - since < RESTING_S:
                return False
            match = appearance.match(corners, picture, scan.frame)
            self.lies = match is not None and match.shift < SWAY
        if not self.lies:
            picture = appearance.picture_of(scan.frame.crop(self.corners))
            self.watched = (scan.t, self.corners, picture)
        return self.lies


class Candidates:
    def __init__(self, expected: Sequence[Found]) -> None:
        """The expected cards come from a more thorough search, and count for a while."""
        self._expected, self._last = list(expected), list[Candidate]()
        self._first_t, self._last_t = math.inf, -math.inf

    def follow(self, scan: Scan, places: Sequence[Place]) -> list[Candidate]:
        self._first_t = min(self._first_t, scan.t)
        self._expected = [
            card
            for card in self._expected
            if scan.t - self._first_t < EXPECTED_S
            and scan.moving(card.corners) < MOVING_SHARE
            and not any(clashes(card, p.corners) for p in places)
        ]
        in_view = distinct([*scan.cards, *self._expected]) if self._expected else scan.cards
        outlines = np.array([found.corners for found in in_view], np.float32).reshape(-1, 4, 2)
        centres = quads.poses(outlines)[0].tolist()
        insets = scan.frame.edge_gaps(outlines)
        cards = []
        each = zip(in_view, centres, insets.tolist(), scan.are_quiet(outlines), strict=True)
        for found, centre, inset, is_quiet in each:
            corners = found.corners
            width = quads.width(corners)
            share = 0.0 if is_quiet else scan.under_hand(corners, HAND_MARGIN)
            if share > RESTING_HAND_SHARE or inset < -MAX_OFF_FRAME:
                continue
            card = Candidate(corners, centre, found.score, scan.t, share > HAND_SHARE)
            same = (old for old in self._last if abs(old.centre - centre) < STILL * width)
            is_still = is_quiet or scan.moving(corners) < MOVING_SHARE
            if is_still and (before := next(same, None)):
                card.since, card.rejected_at = before.since, before.rejected_at
                card.watched, card.lies = before.watched, before.lies
            elif is_still and scan.t > self._first_t:
                # It lay there a frame ago, though the finder had not yet looked.
                card.since = max(scan.t - FRAME_S, self._last_t)
            cards.append(card)
        self._last, self._last_t = cards, scan.t
        return cards
