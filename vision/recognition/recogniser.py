"""Reads the cards of one table, and learns about them: which deck, its back, and any mirror."""

from collections.abc import Sequence

import numpy as np

from models.spec import BACK_CLASS, OTHER_CLASS, WILD_CLASS, Array
from vision.recognition.backs import Backs
from vision.recognition.hints import Hints
from vision.recognition.mirroring import Mirroring
from vision.recognition.reader import Reader
from vision.recognition.templates import Deck, Templates, matching_deck
from vision.view.frame import flipped

DECK_TRIES, DECK_WITNESSES = 20, 7  # a minute of looking for a taught deck, at so many cards
# The game is this one while the numbers on the table outweigh the cards of other games. One of
# those that no hand brought may be print, and counts for less.
SURE_NUMBER, FOREIGN_ODDS, MAYBE_PRINT = 0.95, 0.8, 0.3
DOUBT_ODDS, LOGO_ODDS = 0.9, 0.96


def convinces(odds: Array, is_expected: bool = False) -> bool:
    """Whether the reading alone shows that there is a card. A jumble can pass for a logo."""
    number_odds, last = (0.5, OTHER_CLASS) if is_expected else (DOUBT_ODDS, BACK_CLASS)
    return bool(
        odds[:WILD_CLASS].max() > number_odds or odds[WILD_CLASS : last + 1].sum() > LOGO_ODDS
    )


class Recogniser:
    def __init__(self, decks: Sequence[Deck], insist: bool, hints: Hints | None) -> None:
        self.reader, self._backs, self._mirroring = Reader(hints), Backs(), Mirroring()
        self._decks = [Templates(deck, self.reader.read_crops) for deck in decks]
        self.reader.deck = self._decks[0] if insist else None
        self._deck_tries, self.is_this_game = 0, False

    @property
    def deck_name(self) -> str | None:
        return self.reader.deck.name if self.reader.deck else None

    @property
    def flips_cards(self) -> bool:
        """The table's coordinates have proved to be mirrored, so crops are turned back."""
        return self._mirroring.is_mirrored

    def is_foreign(self, odds: Array) -> bool:
        """It is no card of this game, on a table where this game is being played."""
        return self.is_this_game and bool(odds[OTHER_CLASS] > FOREIGN_ODDS)

    def weigh_the_game(self, brought: Sequence[Array], found: Sequence[Array]) -> None:
        """From the odds of the top cards: those that a hand brought, and those that lay there."""
        numbers = sum(odds[:WILD_CLASS].max() > SURE_NUMBER for odds in (*brought, *found))
        laid, lying = (sum(o[OTHER_CLASS] > FOREIGN_ODDS for o in own) for own in (brought, found))
        if lead := numbers - laid - MAYBE_PRINT * lying:
            self.is_this_game = bool(lead > 0)

    def start_on(self, crops: Sequence[Array], is_mirrored: bool | None) -> bool:
        """Learns from the first cards of a view, and says whether it is mirrored, if not told."""
        self._backs, self._deck_tries = Backs(), 0
        self._mirroring = Mirroring(is_known=is_mirrored is not None)
        self.choose_deck(crops)
        if is_mirrored is None:
            is_mirrored = self.reader.is_mirrored(crops)
        upright = np.stack([flipped(crop) if is_mirrored else crop for crop in crops])
        for crop, odds in zip(upright, self.reader.read_crops(upright), strict=True):
            self._backs.consider(crop, odds)
        return is_mirrored

    @property
    def seeks_a_deck(self) -> bool:
        return self.reader.deck is None and bool(self._decks) and self._deck_tries < DECK_TRIES

    def choose_deck(self, crops: Sequence[Array]) -> None:
        if self.seeks_a_deck and crops:
            self._deck_tries += 1
            self.reader.deck = matching_deck(self._decks, crops[:DECK_WITNESSES])

    def read(self, crop: Array) -> Array:
        crop = self._right_way_round(crop)
        odds = self.reader.read_cards(crop[None])[0]
        return odds if self.reader.deck else self._backs.sharpened(crop, odds)

    def learn(self, crop: Array) -> bool:
        """From a card newly seen. True if the cards read so far have to be read again."""
        mirroring = self._mirroring
        is_overturned = mirroring.asks() and mirroring.weigh(self.reader.mirror_evidence(crop))
        if is_overturned:
            self._backs = Backs()
        if not self._backs.is_known:
            crop = self._right_way_round(crop)
            self._backs.consider(crop, self.reader.read_crops(crop[None])[0])
        return is_overturned

    def correct(self, crop: Array, face: int) -> Array:
        return self.reader.correct(self._right_way_round(crop), face)

    def _right_way_round(self, crop: Array) -> Array:
        return flipped(crop) if self.flips_cards else crop
