"""Waits for a good look at the table, then finds a saved game on it."""

import math
from collections.abc import Mapping

from referee.observation import Observation, Top
from referee.takeover.resuming import Past, Resumed, resumed

FIRST_LOOK_S = 1.0  # for every card in plain view to be read
HANDS_GONE_S = 4.0  # a pile that is still missing by then is not just under a hand
COMPLAIN_AFTER_S = 7.0


class Takeover:
    def __init__(self, past: Past) -> None:
        self.belief, self._pile_map = past.as_belief(), past.pile_map
        self._looking_since, self._tried = math.inf, -math.inf

    def found(self, observation: Observation, tops: Mapping[int, Top]) -> Resumed | None:
        t = observation.t
        if observation.blind or not tops:
            return None
        self._looking_since = min(t, self._looking_since)
        looked_s = t - self._looking_since
        if looked_s < FIRST_LOOK_S or t - self._tried < FIRST_LOOK_S:
            return None
        self._tried = t
        return resumed(self.belief, self._pile_map, tops, looked_s < HANDS_GONE_S, t)

    def is_overdue(self, t: float) -> bool:
        return t - self._looking_since >= COMPLAIN_AFTER_S
