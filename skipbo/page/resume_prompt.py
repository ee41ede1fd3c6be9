"""An unfinished game that the page offers to take up."""

import math

from referee.api import Referee
from skipbo.storage.journal import SavedGame

LOOKS, LOOK_EVERY_S = 8, 0.7


class ResumePrompt:
    def __init__(self, game: SavedGame) -> None:
        self.game = game
        self._looks_left, self._looked = LOOKS, -math.inf

    def is_on_the_table(self, referee: Referee, t: float) -> bool:
        """Checked a few times at the start, or its piles would be taken for a new game's stocks."""
        if not (self._looks_left and referee.top_cards()) or abs(t - self._looked) < LOOK_EVERY_S:
            return False
        self._looks_left, self._looked = self._looks_left - 1, t
        return referee.recognises(self.game.past)
