"""Sees whether a moving hand holds a card, and which."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from heapq import nlargest
from statistics import fmean

import numpy as np

from models.pairs import HAND_CARD_PX, HAND_SIZE, hand_frame
from models.spec import BACK_CLASS, Array
from referee.observation import Carried
from vision import quads
from vision.detection.scan import Scan
from vision.detection.scanner import Scanner
from vision.recognition.recogniser import DOUBT_ODDS, Recogniser
from vision.runtime import Network
from vision.view.frame import SteadyFrame

GRIP = 1.2  # card widths, from the fingertips to the centre of a card that they hold
MOVING_SHARE, PILE_OVERLAP = 0.3, 0.7  # of such a card, as against a pile that the hand passes
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)
PICTURED = 2.2  # card widths from the fingertips: room for the whole of such a card
FRAMES = 3
WITNESSES = 2  # glimpses
SUREST = 1e-4


@dataclass(eq=False)
class Glimpse:
    """Moving fingertips in one frame. Most are never asked about, so none is judged before."""

    to_table: Array  # from the pixels of its crops
    crops: list[Array]  # of one spot: in the frame before, in this one, and then in the next
    card: Callable[[], Array | None]  # what the finder outlines in the fingers
    log_odds: float | None = None

    @property
    def is_whole(self) -> bool:
        return len(self.crops) == FRAMES

    def add(self, frame: SteadyFrame) -> None:
        to_frame = frame.from_table @ self.to_table
        card_px = math.dist(*quads.warped(np.array([(0.0, 0), (HAND_CARD_PX, 0)]), to_frame))
        self.crops.append(frame.pyramid.warped(to_frame, HAND_SIZE, card_px / HAND_CARD_PX))


class Carrying:
    def __init__(self, network: Network, scanner: Scanner, recogniser: Recogniser) -> None:
        self._network, self._scanner, self._recogniser = network, scanner, recogniser

    def glimpse(
        self, before: SteadyFrame, scan: Scan, at: Array, heading: complex, piles: Sequence[Array]
    ) -> Glimpse:
        """Of fingertips at that point of the table."""
        kept = replace(scan, frame=scan.frame.patch(at + PICTURED * CORNERS))
        card = cache(partial(self._card_in_the_fingers, kept, at, piles))
        begun = Glimpse(hand_frame(complex(*at), heading), [], card)
        begun.add(before)
        begun.add(scan.frame)
        return begun

    def _card_in_the_fingers(self, scan: Scan, at: Array, piles: Sequence[Array]) -> Array | None:
        held = (
            scan.frame.crop(card.corners)
            for card in self._scanner.cards_round(scan, at + GRIP * CORNERS)
            if math.dist(quads.centre(card.corners), at) < GRIP
            and scan.moving(card.corners) > MOVING_SHARE
            and all(quads.overlap(card.corners, pile) < PILE_OVERLAP for pile in piles)
        )
        return next(held, None)

    def over(self, glimpses: Sequence[Glimpse], errand: Iterable[Glimpse] = ()) -> Carried | None:
        """What the hand held over that stretch of its way.

        A card in flight is seldom sharp, so its face is looked for all along the `errand` too.
        """
        if not (glimpses := [each for each in glimpses if each.is_whole]):
            return None
        if unjudged := [each for each in glimpses if each.log_odds is None]:
            odds = self._network.run(np.stack([np.dstack(each.crops) for each in unjudged]))[0]
            for each, (empty, held) in zip(unjudged, odds.tolist(), strict=True):
                each.log_odds = math.log((held + SUREST) / (empty + SUREST))
        # A card may be hidden in one frame, but is hardly imagined in two.
        log_odds = fmean(nlargest(WITNESSES, (each.log_odds or 0.0 for each in glimpses)))
        face = self._face([*glimpses, *errand]) if log_odds > 0 else 0
        return Carried(round(1 / (1 + math.exp(-log_odds)), 4), face)

    def _face(self, glimpses: Sequence[Glimpse]) -> int:
        found = (each.card() for each in dict.fromkeys(glimpses))
        crops = (crop for crop in found if crop is not None)
        readings = (self._recogniser.read(crop)[: BACK_CLASS + 1] for crop in crops)
        return next((int(odds.argmax()) + 1 for odds in readings if odds.max() > DOUBT_ODDS), 0)
