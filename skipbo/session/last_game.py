"""A saved game whose cards may still lie on the table."""

import math
from collections.abc import Mapping

from referee.api import Past
from referee.observation import Top
from skipbo.storage.journal import Journal

LOOKS, LOOK_EVERY_S = 8, 0.7
FIRST_CARDS_S = 2.0  # by then, a camera that is on a game has shown some of its cards


class LastGame:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._looks_left, self._looked, self._began = LOOKS, -math.inf, math.inf

    def is_ruled_out(self, tops: Mapping[int, Top], t: float) -> bool:
        return not self._looks_left or (not tops and t - self._began > FIRST_CARDS_S)

    def is_on_the_table(self, tops: Mapping[int, Top], t: float) -> bool:
        """Checked a few times at the start, or its piles would be taken for a new game's."""
        self._began = min(self._began, t)
        if not (self._looks_left and tops) or abs(t - self._looked) < LOOK_EVERY_S:
            return False
        self._looks_left, self._looked = self._looks_left - 1, t
        summary = self.journal.summary
        return Past(summary.table, [], 0, summary.pile_map).lies_in(tops)
