"""A tip for a chosen player, who seems not to have seen that their stock card can be played."""

from collections.abc import Collection, Iterator

from referee import rules
from referee.events import Reminder, Topic
from referee.inference.belief import Belief, Role
from referee.rules import Move, Source, Table

TIME_TO_SEE_IT_S = 6.0  # enough to draw, and to find it alone


class Tips:
    def __init__(self) -> None:
        self.chairs: Collection[int] = ()
        self._chance: tuple[int, int] | None = None  # the seat, and the cards left in its stock
        self._since = 0.0
        self._is_given = False
        self._hasty: set[int] = set()  # seats that have ended a turn without taking their chance

    def review(self, t: float, belief: Belief) -> Iterator[Reminder]:
        """Once for each chance: when they have been slow to take it, or have laid another card.

        A player who has discarded too soon for that is told at once from then on.
        """
        table, seat = belief.table, belief.table.turn
        is_open = belief.chairs[seat - 1] in self.chairs and _can_play_stock(table)
        chance = (seat, table.stock_left[seat - 1]) if is_open else None
        if chance != self._chance:
            if self._chance and self._chance in enumerate(table.stock_left, 1):
                self._hasty |= {self._chance[0]} - {seat}
            self._chance, self._since, self._is_given = chance, t, False
        is_in_hand = any(belief.piles[lifted.place].role is Role.STOCK for lifted in belief.air)
        if not chance or self._is_given or is_in_hand or belief.doubt:
            return
        last = belief.history
        is_passed_over = (
            last
            and isinstance(last.entry, Move)
            and last.entry.source is not Source.STOCK
            and last.before.turn == seat
            and _can_play_stock(last.before)
        )
        if is_passed_over or seat in self._hasty or t - self._since >= TIME_TO_SEE_IT_S:
            self._is_given = True
            yield Reminder(Topic.PLAY_STOCK, seat)


def _can_play_stock(table: Table) -> bool:
    top = table.stock_tops[table.turn - 1]
    return top == rules.WILD or top in (value + 1 for value in table.builds)
