"""Weighs whether the picture is mirrored, card after card. Evidence is in nats."""

from collections.abc import Sequence

MAX_CARD_NATS = 4.0  # one odd card does not overturn the others
FIRST_NATS = 2.5  # most cameras are no mirror
# To change the estimate later takes two clear cards, and a few more once it has long held.
OVERTURN_NATS, MAX_NATS = 6.0, 12.0
SPOT_CHECK = 4  # once it is as sure as it gets, one card in so many is asked


def _bounded(nats: float, bound: float) -> float:
    return max(-bound, min(bound, nats))


def are_mirrored(evidence: Sequence[float]) -> bool:
    return sum(_bounded(nats, MAX_CARD_NATS) for nats in evidence) > FIRST_NATS


class Mirroring:
    def __init__(self, is_known: bool = False) -> None:
        self.is_mirrored, self._nats = False, -MAX_NATS * is_known
        self._cards = 0

    def asks(self) -> bool:
        """Whether the next card is worth weighing."""
        self._cards += 1
        return abs(self._nats) < MAX_NATS or self._cards % SPOT_CHECK == 0

    def weigh(self, nats: float) -> bool:
        """Takes one card's evidence for a mirror. True if that has overturned the estimate."""
        self._nats = _bounded(self._nats + _bounded(nats, MAX_CARD_NATS), MAX_NATS)
        is_wrong = (-self._nats if self.is_mirrored else self._nats) > OVERTURN_NATS
        self.is_mirrored ^= is_wrong
        return is_wrong
