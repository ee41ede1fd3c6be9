from referee.inference import costs


def test_the_costs_are_in_the_order_that_the_verdicts_rest_on():
    legal_move = costs.FROM_HAND + costs.DISCARD
    assert legal_move < costs.NUDGED < costs.FOUL < costs.UNSEEN_DISCARD
    assert costs.UNSEEN_DISCARD < costs.MISREAD < costs.RESTATE


def test_a_rival_that_could_turn_a_call_into_a_question_stays_in_the_beam():
    assert costs.SURE_LEAD < costs.NARROW_SPAN < costs.MISTAKEN_LOOK < costs.BEAM_SPAN
