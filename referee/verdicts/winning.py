"""When an empty stock names a winner, and when play shows that it did not."""

from collections.abc import Mapping

from referee import rules
from referee.events import StockQuestion, Win
from referee.inference import costs
from referee.inference.belief import BACK, Belief, Role
from referee.inference.search import SeatingSearch
from referee.observation import Top

# Players lift a stock to turn its next card or to count it. So the wait is short if the count
# says that it is empty, longer if the count is in doubt, and ends in a question if cards remain.
AS_COUNTED_S, IN_DOUBT_S, ASK_AFTER_S = 1.0, 3.2, 8.0
PILES_A_TURN = 3  # with more changed than this, the table is being cleared


class Winning:
    def __init__(self) -> None:
        self.since: float | None = None
        self._has_asked = False

    def review(self, search: SeatingSearch, t: float) -> Win | StockQuestion | None:
        assert search.leader
        best = search.leader.beam.best
        if not best.table.winners or best.history is None:
            self.since, self._has_asked = None, False
            return None
        self.since = t if self.since is None else self.since
        before = next(step.before for step in best.steps() if not step.before.winners)
        seat = max(best.table.winners, key=lambda seat: before.stock_left[seat - 1])
        left = before.stock_left[seat - 1] - 1
        if left and not _may_be_miscounted(best, seat, left, search):
            if t - self.since >= ASK_AFTER_S and not self._has_asked:
                self._has_asked = True
                return StockQuestion(seat)
            wait = 2 * ASK_AFTER_S
        else:
            lead = search.lead_over(lambda other: not other.table.winners)
            wait = IN_DOUBT_S if left or lead < costs.STOCK_SHORTER_THAN_SAID else AS_COUNTED_S
        return Win(best.table) if t - self.since >= wait and not search.is_busy else None


def _may_be_miscounted(best: Belief, seat: int, left: int, search: SeatingSearch) -> bool:
    """One play may have been missed, or any number unwatched, unless a hand came back for it."""
    for place, pile in best.piles.items():
        if (pile.role, pile.seat) == (Role.STOCK, seat):
            seen = search.log.latest.get(place)
            return (pile.unsure or left == 1) and not (seen and seen.interrupted)
    return True


def play_goes_on(won: Belief, tops: Mapping[int, Top]) -> bool:
    """The winner's stock is back, most piles are as they were, and a card has been built."""
    is_back = was_built = False
    changed = 0
    for place, pile in won.piles.items():
        top = tops.get(place)
        if pile.cards and pile.role is not Role.OTHER:
            changed += top is None or top.face != pile.cards[-1].card
        if top and pile.role is Role.STOCK:
            is_back |= pile.seat in won.table.winners
        elif top and pile.role is Role.BUILD and pile.cards and top.face != pile.cards[-1].card:
            above = top.face - won.table.build(pile.number)
            was_built |= top.face == rules.WILD or (
                top.face != BACK and 0 < above <= rules.HAND_SIZE
            )
    return is_back and was_built and changed <= PILES_A_TURN
