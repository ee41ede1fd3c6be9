"""Reads the cards of one table, and learns about them: which deck, its back, and any mirror."""

from collections.abc import Sequence

import numpy as np

from models.spec import BACK_CLASS, OTHER_CLASS, WILD_CLASS, Array
from vision.recognition.backs import Backs
from vision.recognition.deck_choice import DeckChoice
from vision.recognition.familiarity import MAYBE_PRINT, is_unknown, sure_numbers
from vision.recognition.hints import Hints
from vision.recognition.mirroring import Mirroring
from vision.recognition.numerals import NINE, SIX, Numerals
from vision.recognition.reader import Reader
from vision.recognition.templates import Deck, Templates
from vision.view.frame import flipped

FOREIGN_ODDS = 0.8
DOUBT_ODDS, LOGO_ODDS = 0.9, 0.96


def sureness(odds: Array, classes: int = BACK_CLASS + 1) -> float:
    """That the card was seen clearly. No better look would tell a bare 6 from a 9."""
    return max(float(odds[:classes].max()), float(odds[SIX] + odds[NINE]))


def convinces(odds: Array, is_expected: bool = False) -> bool:
    """Whether the reading alone shows that there is a card. A jumble can pass for a logo."""
    number_odds, last = (0.5, OTHER_CLASS) if is_expected else (DOUBT_ODDS, BACK_CLASS)
    is_a_number = sureness(odds, WILD_CLASS) > number_odds
    return is_a_number or bool(odds[WILD_CLASS : last + 1].sum() > LOGO_ODDS)


class Recogniser:
    def __init__(self, decks: Sequence[Deck], insist: bool, hints: Hints | None) -> None:
        self.reader, self._backs, self._mirroring = Reader(hints), Backs(), Mirroring()
        self._numerals = Numerals()
        taught = [Templates(deck, self.reader.read_crops) for deck in decks]
        self._insisted = taught[0] if insist else None
        self._choice = DeckChoice([] if insist else taught)
        self.reader.deck = self._insisted
        self.is_this_game = False
        self.is_deck_unknown = False  # Its readings are then guesses, however sure they look.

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
        """From the odds of the top cards: those that a hand brought, and those that lay there.

        The game is this one while its numbers outweigh the cards of other games.
        """
        self.is_deck_unknown = is_unknown(brought, found, self.is_deck_unknown)
        numbers = sure_numbers([*brought, *found])
        laid, lying = (sum(o[OTHER_CLASS] > FOREIGN_ODDS for o in own) for own in (brought, found))
        if lead := numbers - laid - MAYBE_PRINT * lying:
            self.is_this_game = bool(lead > 0)

    def start_on(self, crops: Sequence[Array], is_mirrored: bool | None) -> bool:
        """Learns from the first cards of a view, and says whether it is mirrored, if not told."""
        self._backs, self._numerals, self.is_deck_unknown = Backs(), Numerals(), False
        self._mirroring = Mirroring(is_known=is_mirrored is not None)
        self._choice.start_on(crops)
        self.reader.deck = self._insisted or self._choice.deck
        if is_mirrored is None:
            is_mirrored = self.reader.is_mirrored(crops)
        upright = np.stack([flipped(crop) if is_mirrored else crop for crop in crops])
        for crop, odds in zip(upright, self.reader.read_crops(upright), strict=True):
            self._backs.consider(crop, odds)
        return is_mirrored

    def read(self, crop: Array) -> Array:
        crop = self._right_way_round(crop)
        odds: Array = self.reader.read_cards(crop[None])[0]
        if self.reader.deck:
            return odds
        return self._numerals.shared_out(crop, self._backs.sharpened(crop, odds))

    def learn(self, crop: Array) -> bool:
        """From a card newly seen. True if the cards read so far have to be read again."""
        before, mirroring = self.reader.deck, self._mirroring
        self._choice.weigh(crop)
        self.reader.deck = self._insisted or self._choice.deck
        is_overturned = mirroring.asks() and mirroring.weigh(self.reader.mirror_evidence(crop))
        if is_overturned:
            self._backs, self._numerals = Backs(), Numerals()
        crop = self._right_way_round(crop)
        odds = self.reader.read_crops(crop[None])[0]
        self._numerals.learn(crop, odds)
        self._backs.consider(crop, odds)
        return is_overturned or self.reader.deck is not before

    def correct(self, crop: Array, face: int) -> Array:
        crop = self._right_way_round(crop)
        self._numerals.note(crop, face)
        return self.reader.correct(crop, face)

    def _right_way_round(self, crop: Array) -> Array:
        return flipped(crop) if self.flips_cards else crop
