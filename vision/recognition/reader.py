"""Reads cards, both ways up."""

from collections.abc import Sequence

import numpy as np

from models.shapes import rectify
from models.spec import BACK_CLASS, CLASS_COUNT, READER_FILE, WILD_CLASS, Array
from vision.recognition.hints import Hints
from vision.recognition.mirroring import are_mirrored
from vision.recognition.templates import FAMILIAR, Templates
from vision.runtime import Network
from vision.view.frame import flipped

NATS_PER_LIKENESS = 15.0  # a fifth more likeness one way round is as sure as one card gets


class Reader:
    def __init__(self, hints: Hints | None = None) -> None:
        self._network = Network(READER_FILE)
        self.deck: Templates | None = None
        self._hints = hints or Hints()
        self._last: tuple[Array, Array] = np.zeros(0), np.zeros(0)

    def read(self, image: Array, outlines: Sequence[Array]) -> Array:
        """One row of odds a card, in the classes of `models.spec`."""
        if not outlines:
            return np.zeros((0, CLASS_COUNT), np.float32)
        return self.read_cards(np.stack([rectify(image, corners) for corners in outlines]))

    def read_cards(self, crops: Array) -> Array:
        cards = zip(crops, self._own_odds(crops), strict=True)
        return np.stack([self._hints.applied(*card) for card in cards])

    def correct(self, crop: Array, face: int) -> Array:
        """Learns that the crop shows this face, and gives its odds now."""
        odds = self._own_odds(crop[None])[0]
        self._hints.learn(crop, odds, face)
        return self._hints.applied(crop, odds)

    def _own_odds(self, crops: Array) -> Array:
        odds = self.read_crops(crops)
        if self.deck is None:
            return odds
        return np.stack([self.deck.read(*card) for card in zip(crops, odds, strict=True)])

    def read_crops(self, crops: Array) -> Array:
        """The network's own odds, whatever deck was taught."""
        if not np.array_equal(crops, self._last[0]):  # A new card is read, and then learnt from.
            odds, _ = self._network.run(np.concatenate([crops, crops[:, ::-1, ::-1]]))
            self._last = crops.copy(), (odds[: len(crops)] + odds[len(crops) :]) / 2
        return self._last[1].copy()

    def mirror_evidence(self, crop: Array) -> float:
        """In nats, that the crop is mirrored. A card that reads neither way round gives none."""
        both = np.stack([crop, flipped(crop)])
        if self.deck:
            as_seen, turned = (self.deck.likenesses(c).max() for c in both)
            is_familiar = max(as_seen, turned) > FAMILIAR
            return NATS_PER_LIKENESS * float(turned - as_seen) if is_familiar else 0.0
        odds, mirrored = self._network.run(np.concatenate([both, both[:, ::-1, ::-1]]))
        nats = float(mirrored @ (1, -1, 1, -1)) / 4
        return nats * float(odds[int(nats > 0) :: 2, : BACK_CLASS + 1].mean(0).max())

    def is_mirrored(self, crops: Sequence[Array]) -> bool:
        return are_mirrored([self.mirror_evidence(crop) for crop in crops])


def best_face(odds: Array) -> tuple[int | str, float]:
    face = int(odds[: BACK_CLASS + 1].argmax())
    names: dict[int, int | str] = {WILD_CLASS: "wild", BACK_CLASS: "back"}
    return names.get(face, face + 1), float(odds[face])
