"""Sees whether a moving hand holds a card, and which."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from heapq import nlargest
from statistics import fmean

import numpy as np

from models.pairs import hand_frame
from models.spec import BACK_CLASS, Array
from referee.observation import Carried
from vision import quads
from vision.detection.scan import Scan
from vision.detection.scanner import Scanner
from vision.recognition.recogniser import DOUBT_ODDS, Recogniser
from vision.runtime import Network
from vision.tracking.hands.arms import Fingertip
from vision.tracking.hands.glimpse import Glimpse
from vision.view.frame import SteadyFrame

GRIP = 1.2  # card widths, from the fingertips to the centre of a card that they hold
MOVING_SHARE, PILE_OVERLAP = 0.3, 0.7  # of such a card, as against a pile that the hand passes
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)
PICTURED = 2.2  # card widths from the fingertips: room for the whole of such a card
WITNESSES = 2  # glimpses
SUREST = 1e-4


class Carrying:
    def __init__(self, network: Network, scanner: Scanner, recogniser: Recogniser) -> None:
        self._network, self._scanner, self._recogniser = network, scanner, recogniser

    def glimpse(
        self, before: SteadyFrame, scan: Scan, tip: Fingertip, piles: Sequence[Array]
    ) -> Glimpse:
        kept = replace(scan, frame=scan.frame.patch(tip.at + PICTURED * CORNERS))
        card = cache(partial(self._card_in_the_fingers, kept, tip.at, piles))
        begun = Glimpse(hand_frame(complex(*tip.at), tip.heading), [], card)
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
