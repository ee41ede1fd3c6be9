"""A repair is placed by a line that stays in the record, or by the move that it replaces."""

import pytest

from referee import rules
from referee.events import Written
from referee.inference.belief import Belief
from referee.record.ledger import Ledger
from referee.rules import WILD, Move

DEALT = Belief(0, rules.deal((5, 6), 10), (0, 1), {})
ONE, TWO, THREE = (Move(1, card, 1) for card in (1, 2, 3))


@pytest.mark.parametrize("guessed", [(), (Move(1, WILD, 1),)], ids=["alone", "before a move"])
def test_a_move_that_replaces_a_restated_table_is_never_placed_by_that_line(guessed):
    start = DEALT.then(ONE, 1)
    first = start.restated(start.table.with_build(1, 2 - len(guessed)).with_build(2, 1), 2)
    for move in (*guessed, THREE):
        first = first.then(move, 3)
    ledger = Ledger()
    ledger.begin(0, DEALT)
    ledger.follow(3, first, until=3)
    line_of = {entry: line for line, entry in ledger.lines}
    ledger.drain()
    ledger.follow(4, start.then(TWO, 2).then(THREE, 3), until=4)
    (repair,) = (event.report for event in ledger.drain() if isinstance(event.report, Written))
    assert (repair.replaces or repair.before) == line_of[(*guessed, THREE)[0]]
    assert [entry for _, entry in ledger.lines] == [ONE, TWO, THREE]
