"""Tells cards laid together from one alone, by the edges that show under the top one.

Only on bare table: on a pile, new edges cannot be told from old ones that the landing has nudged.
"""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from models.spec import CARD_ASPECT, READER_MARGIN, Array
from vision import quads
from vision.detection.scan import Scan
from vision.tracking.tracker import PlaceUpdate
from vision.view.frame import SteadyFrame

# Lengths are in card widths.
KEPT, KEPT_EVERY_S = 2, 0.9  # earlier frames, for one from before the hand came
MARGIN, CARD_PX = 0.25, 64
LIGHTER = 0.1  # of a card's white. Only its border counts, since a shadow darkens the table too.
PRINT_SHARE = 0.55  # of a card, within its border; a deck that is white all over tells nothing
RIM_PX = 3  # of the patch, where only the table shows
# How uneven the border is, and the evidence for a bunch, in nats. On drawn decks, one bunch in ten
# is squared up to less than the first, and one lone card in ten blurs to more than the second.
UNEVEN, NATS = (0.035, 0.065), (-2.0, 2.0)


class Bunches:
    def __init__(self) -> None:
        self._earlier = deque[Scan](maxlen=KEPT)
        self._changed_at: dict[int, float] = {}  # by place

    def evidence(self, scan: Scan, updates: Sequence[PlaceUpdate]) -> list[float]:
        """For each, in nats, that several cards came and not one. Nil if it cannot be told."""
        nats = [self._weighed(scan, update) for update in updates]
        self._changed_at |= {update.place.number: scan.t for update in updates if update.is_new}
        if not self._earlier or scan.t - self._earlier[-1].t >= KEPT_EVERY_S:
            self._earlier.append(scan)
        return nats

    def _weighed(self, scan: Scan, update: PlaceUpdate) -> float:
        top, bare_since = update.place.top, self._changed_at.get(update.place.number, -np.inf)
        if top is None or update.before is not None or scan.under_hand(top.corners, MARGIN):
            return 0.0
        for before in self._earlier:
            if before.t >= bare_since and not before.under_hand(top.corners, MARGIN):
                return evidence_of_a_bunch(before.frame, scan.frame, top.corners)
        return 0.0


def evidence_of_a_bunch(bare: SteadyFrame, now: SteadyFrame, corners: Array) -> float:
    uneven = _unevenness(_patch(bare, corners), _patch(now, corners))
    return 0.0 if uneven is None else round(float(np.interp(uneven, UNEVEN, NATS)), 1)


def _patch(frame: SteadyFrame, corners: Array) -> Array:
    size = (np.array([1, CARD_ASPECT]) + 2 * MARGIN) * (1 + 2 * READER_MARGIN) * CARD_PX
    return frame.crop(quads.grown(corners, MARGIN), (round(size[0]), round(size[1])))


def _unevenness(before: Array, after: Array) -> float | None:
    """By how much the white round the top card's print varies in breadth, if it shows all round."""
    then, now = (patch.min(2).astype(np.float32) + 1 for patch in (before, after))
    is_rim = np.ones(now.shape, bool)
    is_rim[RIM_PX:-RIM_PX, RIM_PX:-RIM_PX] = False
    gained = now - then * np.median((now / then)[is_rim])
    is_white = gained > max(LIGHTER * np.percentile(now, 98), np.percentile(gained, 98) / 2)
    outlines, _ = cv2.findContours(is_white.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    large = [o for o in outlines if cv2.contourArea(o) > PRINT_SHARE * CARD_ASPECT * CARD_PX**2]
    if len(large) != 2:
        return None
    inner = cv2.convexHull(min(large, key=cv2.contourArea))
    edge = max(large, key=cv2.contourArea)[::4, 0].tolist()
    breadths = [-cv2.pointPolygonTest(inner, point, True) / CARD_PX for point in edge]
    return float(np.ptp(np.percentile(breadths, (10, 90))))
