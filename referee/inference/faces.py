"""What it costs to take a card that was read as this or that face."""

import math
from functools import lru_cache
from typing import NamedTuple

from referee.inference import costs
from referee.inference.belief import BACK
from referee.observation import FACES
from referee.rules import WILD, Card

# Trained to hedge, the reader is right more often than its odds say: on the test films, 210
# of 211 readings that left another face a thousandth or more were right.
READER_TRUST = 1.7
# By what was read and what it really is: the most that this costs.
LOOKALIKES = {
    **dict.fromkeys([(6, 9), (9, 6)], costs.SIX_FOR_NINE),
    (9, 5): costs.FIVE_FOR_NINE,
    **dict.fromkeys([(WILD, BACK), (BACK, WILD)], costs.MISTAKEN_LOOK),
}


class Faces(NamedTuple):
    by_card: dict[Card, float]
    likely: tuple[Card, ...] = ()  # the likeliest first
    # A new card nearly always reads well, unlike an old one that a neighbour now overlaps.
    vagueness: float = 0.0

    def cost(self, card: Card) -> float:
        return self.by_card.get(card, costs.MISREAD)

    @property
    def least_face_up(self) -> float:
        return min(map(self.cost, range(1, BACK)))


NO_FACES = Faces({})


@lru_cache  # A card that has not moved is sighted many times, and the log keeps each sighting.
def faces_of(odds: tuple[float, ...], in_flight: Card = 0) -> Faces:
    """`in_flight` is how the card read in the fingers that brought it, if it did."""
    surest = max(odds)
    best = odds.index(surest) + 1
    by_card, is_read_twice = {}, best == in_flight != BACK
    for card, chance in zip(range(1, FACES + 1), odds, strict=True):
        trust = 1 if (best, card) == (9, 5) else READER_TRUST
        cost = trust * math.log(surest / max(chance, 1e-9))
        cost += costs.MISREAD_IN_FLIGHT * (is_read_twice and card != best)
        cost = min(cost, LOOKALIKES.get((best, card), costs.MISREAD))
        by_card[card] = max(0.0, cost - costs.MISREAD_IN_FLIGHT * (card == in_flight != BACK))
    likely = sorted((c for c in by_card if by_card[c] < costs.NARROW_SPAN), key=by_card.__getitem__)
    # No better look would tell a bare six from a nine.
    clarity = max(surest, odds[6 - 1] + odds[9 - 1])
    if is_read_twice:
        clarity /= clarity + (1 - clarity) * math.exp(-costs.MISREAD_IN_FLIGHT)
    return Faces(by_card, tuple(likely), -math.log(clarity))
