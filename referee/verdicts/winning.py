"""When an empty stock has stayed empty long enough to name a winner."""

from referee.inference.beam import Beam

# Players lift a stock to turn its next card, so an unexpected empty place is given longer.
WIN_AFTER_S, EARLY_WIN_AFTER_S = 1.0, 3.2
WIN_LEAD = 2.0  # nats


class Winning:
    def __init__(self) -> None:
        self.since: float | None = None

    def is_certain(self, beam: Beam, t: float) -> bool:
        best = beam.best
        winners = best.table.winners
        if not winners:
            self.since = None
            return False
        self.since = t if self.since is None else self.since
        assert best.history
        as_counted = sum(best.history.before.stock_left[seat - 1] for seat in winners) == 1
        is_clear = as_counted and beam.lead_over(lambda other: not other.table.winners) >= WIN_LEAD
        return t - self.since >= (WIN_AFTER_S if is_clear else EARLY_WIN_AFTER_S)
