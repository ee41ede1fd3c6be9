"""Tells numbers that look alike apart: a 6 from a 9, a 7 from a 1, a 2 from a 9.

The network knows no deck's colours, and goes by the line under a 6, which not every deck has.
"""

import numpy as np

from models.spec import WILD_CLASS, Array
from vision.recognition.colours import Colours, hue_of

SIX, NINE = 5, 8  # as classes
SURE = 0.9
BARE_DECK_ODDS = 0.25  # that a deck leaves its 6 bare, before any card is seen
MAX_DOUBLINGS = 10
SLIP = 0.01  # Colours can mislead too.


def _looks_bare(odds: Array) -> bool:
    return bool(odds.argmax() in (SIX, NINE) and odds[SIX] <= SURE)


class Numerals:
    """Learns how they are printed from the cards of one table."""

    def __init__(self) -> None:
        self._colours = Colours()
        self._underlined = 0  # sixes seen
        self._bare: list[complex | None] = []  # the hues of the last cards that looked bare

    def learn(self, crop: Array, odds: Array) -> None:
        """From the network's own odds."""
        face = int(odds.argmax())
        if _looks_bare(odds):
            self._bare = [*self._bare, hue_of(crop)][-MAX_DOUBLINGS:]
        elif face < WILD_CLASS and odds[face] > SURE:
            self._underlined += face == SIX
            self.note(crop, face)

    def note(self, crop: Array, face: int) -> None:
        """That the card shows this face."""
        if face < WILD_CLASS and (hue := hue_of(crop)):
            self._colours.note(hue, face)

    def shared_out(self, crop: Array, odds: Array) -> Array:
        """The odds, with those of the numbers divided anew."""
        face, odds = int(odds.argmax()), odds.copy()
        faces = self._colours.faces_of(hue_of(crop), face) if face < WILD_CLASS else range(0)
        if _looks_bare(odds) and (deck_odds := self._bare_deck_odds()):
            both = odds[SIX] + odds[NINE]
            # In a deck with no line the network's leaning tells nothing, and only the colour can.
            evened = odds[SIX] + deck_odds * (both / 2 - odds[SIX])
            odds[SIX] = both * (1 - SLIP) if SIX in faces else evened
            odds[NINE] = both - odds[SIX]
        if faces:
            weights = np.full(WILD_CLASS, SLIP)
            weights[faces] = 1
            numbers = odds[:WILD_CLASS] * weights
            odds[:WILD_CLASS] = numbers * odds[:WILD_CLASS].sum() / numbers.sum()
        return odds

    def _bare_deck_odds(self) -> float:
        if self._underlined > sum(SIX in self._colours.faces_of(hue, NINE) for hue in self._bare):
            return 0.0
        # Bare cards are twice as common in a deck that has no line, where half of them are sixes.
        bare_deck = BARE_DECK_ODDS * 2.0 ** max(1, len(self._bare))
        return bare_deck / (1 + bare_deck)
