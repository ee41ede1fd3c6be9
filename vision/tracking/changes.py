"""Says what a visit did to a pile, from its pictures before and after."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.pairs import CHANGE_FILE, CHANGES, EDGES_FILE, of_one_size, pile_rings, refined
from models.spec import Array
from referee.observation import Change
from vision import quads
from vision.detection.finder import SURE_SCORE
from vision.detection.scan import Scan
from vision.runtime import Network
from vision.tracking.places import Place
from vision.tracking.tracker import PlaceUpdate
from vision.view.frame import SteadyFrame

# Whole frames, for one that shows bare table where a new pile has come.
FRAMES_KEPT, FRAME_EVERY_S = 3, 0.8
STALE_S = 2.0  # the light and the neighbouring piles change
# In card widths.
PATCH_MARGIN = 1.4  # room for the next card of a fan, and for what lies round it
CLEAR_MARGIN = 0.3
BARE_OVERLAP = 0.2  # a neighbour may share this much of a card's area


class _Picture(NamedTuple):
    patch: SteadyFrame
    fresh_until: float


class Changes:
    def __init__(self) -> None:
        self._network, self._edges = Network(CHANGE_FILE), Network(EDGES_FILE)
        self._pictures: dict[int, _Picture] = {}  # by place: as it was last seen
        self._earlier = deque[Scan](maxlen=FRAMES_KEPT)

    def odds(self, update: PlaceUpdate, scan: Scan) -> Change | None:
        corners = update.place.corners
        before = self._bare(corners) if update.before is None else self._last_seen(update.place)
        if before is None:
            return None
        shown = (before, update.before), (scan.frame, corners if update.place.top else None)
        # The old card is fitted again too, since the camera may have crept since it came.
        cards = [self._exact(frame, card) for frame, card in shown if card is not None]
        tops = of_one_size(cards[0], cards[-1])  # An empty place takes the other picture's.
        frames = before, scan.frame
        outlines = [frame.in_picture(top) - 0.5 for top in tops for frame in frames]
        rings = pile_rings(before.pyramid.image, scan.frame.pyramid.image, np.array(outlines))
        odds = self._network.run(rings[None])[0][0]
        return Change(**{name: round(float(p), 5) for name, p in zip(CHANGES, odds, strict=True)})

    def remember(self, scan: Scan, places: Sequence[Place], updates: Sequence[PlaceUpdate]) -> None:
        """A pile is pictured as soon as it is in view, and again once the hand has quite gone."""
        for place in (update.place for update in updates):
            self._pictures.pop(place.number, None)
            if place.top:
                self._pictures[place.number] = _Picture(_patch(scan.frame, place.corners), scan.t)
        due = [
            place
            for place in places
            if place.hidden_since is None
            and (picture := self._pictures.get(place.number))
            and picture.fresh_until < scan.t
        ]
        outlines = np.array([place.corners for place in due])
        for place, is_quiet in zip(due, scan.are_quiet(outlines), strict=True):
            if is_quiet:
                patch = _patch(scan.frame, place.corners)
                self._pictures[place.number] = _Picture(patch, scan.t + STALE_S)
        if not self._earlier or scan.t - self._earlier[-1].t >= FRAME_EVERY_S:
            self._earlier.append(scan)

    def _exact(self, frame: SteadyFrame, corners: Array) -> Array:
        """The finder's outline, moved onto the card's edges in that frame."""
        seen = frame.in_picture(corners) - 0.5
        exact = refined(frame.pyramid.image, seen, lambda rings: self._edges.run(rings[None])[0][0])
        return frame.on_table(exact + 0.5)

    def _last_seen(self, place: Place) -> SteadyFrame | None:
        picture = self._pictures.get(place.number)
        return picture.patch if picture else None

    def _bare(self, corners: Array) -> SteadyFrame | None:
        for scan in self._earlier:
            cards = (card.corners for card in scan.cards if card.score >= SURE_SCORE)
            is_taken = any(quads.overlap(corners, card) > BARE_OVERLAP for card in cards)
            if not (is_taken or scan.under_hand(corners, CLEAR_MARGIN)):
                return scan.frame
        return None


def _patch(frame: SteadyFrame, corners: Array) -> SteadyFrame:
    return frame.patch(quads.grown(corners, PATCH_MARGIN))
