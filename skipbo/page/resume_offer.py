"""An unfinished game that the page offers to take up."""

import math

from referee.inference.belief import BACK
from referee.takeover.resuming import resumed
from skipbo.session.game import LiveGame
from skipbo.storage.journal import SavedGame

LOOKS, LOOK_EVERY_S = 8, 0.7


class ResumeOffer:
    def __init__(self, game: SavedGame) -> None:
        self.game, self._belief = game, game.past.as_belief()
        self._looks_left, self._looked = LOOKS, -math.inf

    def is_on_the_table(self, current: LiveGame, t: float) -> bool:
        """Its piles would otherwise be taken for the stocks of a new game."""
        tops = current.referee.top_cards.tops
        if not (tops and self._looks_left) or abs(t - self._looked) < LOOK_EVERY_S:
            return False
        self._looks_left, self._looked = self._looks_left - 1, t
        if sum(top.face != BACK for top in tops.values()) <= self._belief.table.players:
            return False  # It could just as well be a new deal.
        return resumed(self._belief, self.game.past.pile_map, tops, whole=False) is not None
