import pytest

from referee import rules
from referee.inference.beam import WIDTH, pruned
from referee.inference.belief import Belief, Laid, OpenFoul, Pile, Role
from referee.inference.suspicion import Weighed, likeliest_suspicion
from referee.rules import Move


def test_doubts_about_cards_do_not_crowd_out_another_first_player():
    table = rules.deal((5, 6, 7), (10, 10, 10), 1, (), ())
    piles = ({n: Pile(Role.OTHER, cards=(Laid(1, n),))} for n in range(2 * WIDTH))
    likelier = [Belief(0.01 * n, table, (0, 1, 2), each) for n, each in enumerate(piles)]
    other_first = [Belief(2 + each.cost, table, (1, 2, 0), each.piles) for each in likelier]
    assert pruned([*other_first, *likelier]) == [*likelier[:WIDTH], other_first[0]]


def test_another_first_player_is_dropped_once_it_comes_to_the_same_table():
    best = Belief(0.0, rules.deal((5, 6, 7), 10, 2), (0, 1, 2), {})
    renumbered = Belief(4.0, rules.deal((6, 7, 5), 10, 1), (1, 2, 0), {})
    the_other_way = Belief(5.0, rules.deal((6, 5, 7), 10, 1), (1, 0, 2), {})
    assert pruned([the_other_way, renumbered, best]) == [best, the_other_way]


def test_accounts_are_added_up_before_it_is_settled_who_began():
    likeliest = Belief(1.0, rules.deal((5, 6, 7), 10, 2), (0, 1, 2), {})
    accounts = [Belief(1.1, rules.deal((6, 7, 5), 10, 1), (1, 2, 0), {}) for _ in range(3)]
    assert [belief.chairs for belief in pruned([likeliest, *accounts])] == [(1, 2, 0)]


def accused(chairs, seat):
    """That seat has opened a pile with a 7. The stock at place 9 is theirs."""
    move, table = Move(seat, 7, 1), rules.deal((5,) * len(chairs), 10, seat)
    foul = OpenFoul(rules.judge(table, move), move, 1, 1, None, 0.0)
    return Belief(0.0, table, chairs, {9: Pile(Role.STOCK, seat)}, open_foul=foul)


@pytest.mark.parametrize(
    ("chairs", "seat", "is_the_same_name"),
    [((1, 2, 0), 1, True), ((0, 1, 2, 3), 2, True), ((0, 1, 2, 3), 3, False)],
)
def test_two_seatings_agree_on_a_call_only_if_they_speak_one_name(chairs, seat, is_the_same_name):
    beliefs = [Weighed(accused((0, 1, 2), 2), 0.6), Weighed(accused(chairs, seat), 0.4)]
    suspicion = likeliest_suspicion(beliefs, {(1, 1)})
    assert (suspicion.of_any, suspicion.by_player) == (1, 1 if is_the_same_name else 0.6)
