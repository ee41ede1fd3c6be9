from referee import rules
from referee.inference.beam import WIDTH, pruned
from referee.inference.belief import Belief, Laid, Pile, Role


def test_doubts_about_cards_do_not_crowd_out_the_other_way_round():
    table = rules.deal((5, 6, 7), (10, 10, 10), 1, (), ())
    piles = ({n: Pile(Role.OTHER, cards=(Laid(1, n),))} for n in range(2 * WIDTH))
    clockwise = [Belief(0.01 * n, table, (0, 1, 2), each) for n, each in enumerate(piles)]
    other_way = [Belief(2 + each.cost, table, (0, 2, 1), each.piles) for each in clockwise]
    assert pruned([*other_way, *clockwise]) == [*clockwise[:WIDTH], other_way[0]]
