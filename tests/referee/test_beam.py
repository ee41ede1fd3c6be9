from referee import rules
from referee.inference.beam import WIDTH, pruned
from referee.inference.belief import Belief, Laid, Pile, Role


def test_doubts_about_cards_do_not_crowd_out_another_first_player():
    table = rules.deal((5, 6, 7), (10, 10, 10), 1, (), ())
    piles = ({n: Pile(Role.OTHER, cards=(Laid(1, n),))} for n in range(2 * WIDTH))
    likelier = [Belief(0.01 * n, table, (0, 1, 2), each) for n, each in enumerate(piles)]
    other_first = [Belief(2 + each.cost, table, (1, 2, 0), each.piles) for each in likelier]
    assert pruned([*other_first, *likelier]) == [*likelier[:WIDTH], other_first[0]]
