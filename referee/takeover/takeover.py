"""Waits for a good look at a game in progress, then gives the beliefs to start from."""

import math
from collections.abc import Mapping

from referee import rules
from referee.events import News
from referee.observation import Observation, Top
from referee.record.ledger import Ledger
from referee.takeover.initial_state import InitialState
from referee.takeover.joining import Join, joined
from referee.takeover.resuming import Past, resumed

FIRST_LOOK_S = 1.0  # for every card in plain view to be read
HANDS_GONE_S = 4.0  # a pile that is still missing by then is not just under a hand
COMPLAIN_AFTER_S = 7.0
RETRY_S = 0.5


class Takeover:
    def __init__(self, earlier: Past | Join, stock: int | None, partners: bool) -> None:
        self._earlier, self._stock, self._partners = earlier, stock, partners
        self._belief = earlier.as_belief() if isinstance(earlier, Past) else None
        self._looking_since, self._tried = math.inf, -math.inf

    def prime(self, ledger: Ledger) -> None:
        if isinstance(self._earlier, Past) and self._belief:
            past = self._earlier
            ledger.carry_on(past.setup, self._belief, past.entries, past.line_count)

    def initial_state(
        self, observation: Observation, tops: Mapping[int, Top]
    ) -> InitialState | None:
        t, earlier = observation.t, self._earlier
        if observation.blind or not tops:
            return None
        self._looking_since = min(t, self._looking_since)
        looked_s = t - self._looking_since
        if looked_s < FIRST_LOOK_S or t - self._tried < RETRY_S:
            return None
        self._tried, is_patient = t, looked_s < HANDS_GONE_S
        if isinstance(earlier, Past):
            assert self._belief
            return resumed(self._belief, earlier.pile_map, tops, is_patient, t)
        if observation.hidden and is_patient:
            return None
        stock = self._stock or rules.usual_stock(len(earlier.stock_left))
        return joined(earlier, tops, stock, self._partners, t)

    def complaint(self, t: float) -> News | None:
        if t - self._looking_since < COMPLAIN_AFTER_S:
            return None
        return News.OTHER_TABLE if self._belief else News.NO_STOCKS
