"""Ways of mending a foul other than putting the card back, and looks under a building pile."""

import pytest

from benchmarks.simulation import gestures, handling
from benchmarks.simulation.stage import Manner
from referee.rules import WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import ASIDE, Spot
from skipbo.demo.stage import BACK
from tests.support.scripted import Script, builds, carry, discard, mark, with_each_sighting

CHILD, PARENT = 1, 2
AT_THREE, AT_SEVEN = Spot("build", 0, 1), Spot("build", 0, 2)
OWN, THEIRS, STOCK = Spot("discard", CHILD, 1), Spot("discard", PARENT, 1), Spot("stock", CHILD)
FROM_THE_STOCK = Move(CHILD, 8, 2, Source.STOCK, reveals=11)
HEARD_S = 4


@pytest.fixture(params=[0.6, 1.5], ids=["quick", "slow"])
def game(request):
    """The child has drawn, and has an 8 on the stock."""
    manner = Manner(pace=request.param, pause_s=0.6 * request.param)
    game = Script(((9, 9, 11, 8), (10, 10, 10, 12)), manner)
    game.turn(*builds(CHILD, 1, 2, 3), discard(CHILD, 7))
    game.turn(*builds(PARENT, 1, 2, 3, 4, pile=2), discard(PARENT, 6))
    game.turn(*builds(CHILD, 5, 6, 7, pile=2), discard(CHILD, 10, 2)).turn(discard(PARENT, 9, 2))
    actors.draw(game.stage, CHILD)
    return game


def outcome(game):
    """What was said, and the moves since the draw, once the parent has played too."""
    result = game.wait(2).turn(discard(PARENT, 3)).refereed()
    *moves, last = result.moves[14:]
    assert last == discard(PARENT, 3) and {move.seat for move in moves} == {CHILD}
    return result.remarks, [(move.card, move.onto) for move in moves]


@pytest.mark.parametrize("by", [CHILD, PARENT])
@pytest.mark.parametrize(
    ("foul", "spot", "code"),
    [
        (Move(CHILD, 8, 1), AT_THREE, "wrong_number"),
        (Move(CHILD, 8, 1, onto=2), THEIRS, "foreign_pile"),
    ],
)
@pytest.mark.parametrize("target", [AT_SEVEN, OWN])
def test_anybody_may_move_a_wrong_card_to_where_it_can_go(game, by, foul, spot, code, target):
    carry(game.lay(foul).wait(HEARD_S), by, spot, target)
    if target == AT_SEVEN:
        game.lay(discard(CHILD, 12))
    moves = [(8, CHILD)] if target == OWN else [(8, 0), (12, CHILD)]
    assert outcome(game) == ([code, "cleared"], moves)


def test_a_parent_may_lay_the_childs_discard(game):
    handling.put_down(game.stage, PARENT, OWN, 5)
    assert outcome(game) == ([], [(5, CHILD)])


@pytest.mark.parametrize("more", [Move(CHILD, 4, 1), FROM_THE_STOCK, discard(CHILD, 6, 2)])
def test_one_more_card_is_mended_by_taking_back_the_discard(game, more):
    carry(game.lay(discard(CHILD, 5), more).wait(HEARD_S), CHILD, OWN)
    if not more.onto:
        game.lay(discard(CHILD, 12))
    (spoken, *then), moves = outcome(game)
    assert spoken in ("ask", "out_of_turn") and then == ["cleared"]
    assert moves == [(more.card, more.onto), *[(12, CHILD)] * (not more.onto)]


@pytest.mark.parametrize("wrong", [5, 11])
def test_the_right_card_on_top_of_the_wrong_one_is_not_spoken_of(game, wrong):
    game.lay(Move(CHILD, wrong, 1)).wait(HEARD_S).lay(*builds(CHILD, 4, 5), discard(CHILD, 12))
    result = game.refereed()
    assert (result.spoken_of("card"), result.table.build(1)) == ([(wrong,)], 5)


@pytest.mark.parametrize(("wrong", "right"), [(2, 1), (9, 1), (9, WILD)])
def test_nor_is_a_one_on_top_of_a_bad_start(game, wrong, right):
    """A wild on a 2 may as well be a 3 on a squared run, so the next card may be asked about."""
    game.lay(Move(CHILD, wrong, 3)).wait(HEARD_S).lay(Move(CHILD, right, 3)).wait(3)
    result = game.lay(Move(CHILD, 2, 3), discard(CHILD, 12)).refereed()
    assert (result.spoken_of("card"), result.table.builds) == ([(wrong,)], (3, 7, 2, 0))


@pytest.mark.parametrize("after_s", [0, 6])
def test_the_card_under_a_wrong_one_may_come_up_with_it_and_go_back(game, after_s):
    stage = game.lay(Move(CHILD, 11, 1)).wait(HEARD_S).stage
    gestures.take_back_two(stage, CHILD, AT_THREE)
    handling.put_down(game.wait(after_s).stage, CHILD, AT_THREE, 3)
    game.lay(Move(CHILD, 4, 1), discard(CHILD, 12))
    assert outcome(game) == (["wrong_number", "cleared"], [(4, 0), (12, CHILD)])


def test_the_missing_card_may_be_slid_under_the_one_that_came_too_soon(game):
    stage = game.lay(Move(CHILD, 5, 1)).wait(HEARD_S).stage
    stage.reach_in(CHILD, 4)
    stage.tuck_in(AT_THREE, 3)
    stage.withdraw()
    moves = [(4, 0), (5, 0), (12, CHILD)]
    assert outcome(game.lay(discard(CHILD, 12))) == (["ask", "cleared"], moves)


@pytest.mark.parametrize("by", [CHILD, PARENT])
def test_the_whole_pile_may_be_picked_up_to_take_the_wrong_card_off(game, by):
    stage = game.lay(Move(CHILD, 11, 1)).wait(HEARD_S).stage
    handling.pick_up(stage, by, AT_THREE)
    stage.reach_in(by, 3)
    stage.go(stage.top_of(AT_THREE))
    for card in (1, 2, 3):
        stage.put(AT_THREE, card)
    stage.hold(None)
    stage.withdraw()
    assert outcome(game.lay(discard(CHILD, 12))) == (["wrong_number", "cleared"], [(12, CHILD)])


@pytest.mark.parametrize("by", [CHILD, PARENT])
@pytest.mark.parametrize("laid", [(), (WILD,), (4, WILD)])
def test_a_look_under_a_building_piles_top_card_is_no_move(game, by, laid):
    if laid:
        gestures.lay_run(game.stage, builds(CHILD, *laid), fan_mm=0)
    gestures.look_under(game.lay(Move(CHILD, 8, 2)).stage, by, AT_THREE)
    remarks, moves = outcome(game.lay(discard(CHILD, 12)))
    # Whoever lifts their own card for long may as well have taken it back, and played it later.
    assert (remarks, sorted(moves)) == ([], sorted([(12, CHILD), *((it, 0) for it in (*laid, 8))]))


def test_a_wild_that_is_lifted_and_held_low_over_another_pile_is_not_laid_there(game):
    began = mark(game.lay(Move(CHILD, WILD, 1), Move(CHILD, 8, 2)))
    stage = game.stage
    stage.reach_in(PARENT)
    for source, target in ((AT_THREE, THEIRS), (THEIRS, AT_THREE)):
        stage.take(source)
        stage.drop(target)
        stage.go(stage.top_of(target) + 3, dwell_s=0.6)
    stage.withdraw()

    def with_no_hand_made_out(seen):
        return seen._replace(touch=seen.touch and seen.touch._replace(brought=None, took=None))

    seen = with_each_sighting(game.observations(), with_no_hand_made_out, began)
    result = game.refereed(seen)
    assert (result.remarks, result.table.builds[:2]) == ([], (4, 8))


@pytest.mark.parametrize("spot", [OWN, AT_THREE])
def test_cards_that_lie_face_down_on_a_pile_for_a_while_change_nothing(game, spot):
    handling.put_down(game.stage, CHILD, spot, BACK)
    carry(game.wait(3), CHILD, spot).lay(Move(CHILD, 4, 1), discard(CHILD, 12))
    assert outcome(game) == ([], [(4, 0), (12, CHILD)])


def test_nobody_is_told_to_turn_up_a_stock_whose_card_they_are_still_holding(game):
    carry(game, CHILD, STOCK).wait(15)
    handling.put_down(game.stage, CHILD, STOCK, 8)
    assert outcome(game.lay(discard(CHILD, 12))) == ([], [(12, CHILD)])


@pytest.mark.parametrize("source", [Source.HAND, Source.STOCK])
def test_a_wrong_card_that_is_slid_off_and_left_on_the_table_is_not_called_again(game, source):
    carry(game.lay(Move(CHILD, 8, 1, source)).wait(HEARD_S), CHILD, AT_THREE, ASIDE)
    carry(game.wait(3), CHILD, ASIDE, STOCK if source is Source.STOCK else None)
    remarks, moves = outcome(game.lay(discard(CHILD, 12, 2)))
    assert (set(remarks[1:]) - {"ask"}, moves) == ({"cleared"}, [(12, CHILD)])


def test_a_lone_discard_may_be_put_back_a_little_way_from_where_it_lay(game):
    game.lay(Move(CHILD, 10, 1, Source.DISCARD, pile=2)).wait(HEARD_S)
    carry(game, CHILD, AT_THREE, Spot("discard", CHILD, 3)).lay(discard(CHILD, 12))
    assert outcome(game) == (["wrong_number", "cleared"], [(12, CHILD)])


@pytest.mark.parametrize("then", [(), (Move(PARENT, 9, 2),), (discard(PARENT, 5),)])
def test_a_forgotten_discard_is_asked_about_though_the_next_player_goes_straight_on(game, then):
    """The 8 is also the child's stock card, which says nothing of the parent's hand."""
    result = game.lay(Move(CHILD, 4, 1)).turn(Move(PARENT, 8, 2), *then).wait(5).refereed()
    assert result.spoken_of("type", "code", "card") == [("ask", "out_of_turn", 8)]


@pytest.mark.parametrize("cards", [(8,), (8, 9)])
def test_a_forgotten_discard_may_be_made_once_the_next_player_has_begun(game, cards):
    game.lay(Move(CHILD, 4, 1)).turn(*builds(PARENT, *cards, pile=2)).wait(HEARD_S)
    result = game.lay(discard(CHILD, 5), discard(PARENT, 3)).refereed()
    assert result.spoken_of("seat", "card") == [(PARENT, 8)]
    assert (result.table.turn, result.table.discard(CHILD, 1)) == (CHILD, (7, 5))


def test_a_forgotten_discard_may_be_made_after_the_next_players_whole_turn(game):
    game.lay(Move(CHILD, 4, 1)).turn(Move(PARENT, 8, 2), discard(PARENT, 3)).wait(HEARD_S)
    result = game.lay(discard(CHILD, 5)).turn(Move(CHILD, 5, 1), discard(CHILD, 12)).refereed()
    assert result.spoken_of("seat", "card") == [(PARENT, 8)]
    assert (result.table.turn, result.table.discard(CHILD, 1)) == (PARENT, (7, 5, 12))


def test_a_discard_that_is_swapped_for_another_at_one_visit_is_not_called(game):
    stage = game.lay(discard(CHILD, 5)).wait(1).stage
    stage.reach_in(CHILD, 6)
    stage.take(OWN)
    stage.hold(6)
    stage.drop(OWN)
    stage.hold(5)
    stage.withdraw()
    remarks, moves = outcome(game)
    assert (set(remarks) - {"ask", "cleared"}, moves) == (set(), [(6, CHILD)])


def test_of_two_discards_that_stuck_together_the_top_one_may_be_taken_back(game):
    game.stage.reach_in(CHILD, 6)
    game.stage.drop(OWN, [5], 0.1)
    game.stage.withdraw()
    carry(game.wait(HEARD_S), CHILD, OWN).turn(discard(PARENT, 3)).turn(discard(CHILD, 12, 2))
    result = game.refereed()
    assert (result.remarks, result.table.discard(CHILD, 1)) == ([], (7, 5))


@pytest.mark.parametrize("is_a_look", [False, True])
def test_a_wild_that_a_run_had_covered_is_no_new_card_when_it_shows(game, is_a_look):
    gestures.lay_run(game.stage, builds(CHILD, WILD, 5), fan_mm=8)
    game.wait(2)
    if is_a_look:
        gestures.look_under(game.stage, PARENT, AT_THREE)
    else:
        carry(game, CHILD, AT_THREE)
    result = game.lay(Move(CHILD, 5 + is_a_look, 1), discard(CHILD, 12)).refereed()
    assert (result.remarks, result.table.build(1)) == ([], 5 + is_a_look)
    assert WILD not in [move.card for move in result.moves[15:]]


@pytest.mark.parametrize("laid", [[], [4], [WILD]], ids=["old", "fresh", "wild"])
def test_a_building_piles_top_card_may_be_put_beside_it_for_a_look(game, laid):
    game.stage.move_spot(beside := Spot("build", 0, 5), game.stage.top_of(AT_SEVEN) + 1.4)
    pile = AT_THREE if laid else AT_SEVEN
    carry(game.lay(*builds(CHILD, *laid)).wait(1), CHILD, pile, beside).wait(2)
    carry(game, CHILD, beside, pile).lay(discard(CHILD, 12))
    assert outcome(game) == ([], [*((card, 0) for card in laid), (12, CHILD)])


@pytest.mark.parametrize(
    ("by", "spot"), [(CHILD, OWN), (PARENT, THEIRS), (CHILD, STOCK)], ids=["own", "theirs", "stock"]
)
def test_a_card_that_is_held_past_the_end_of_a_turn_may_be_put_back(game, by, spot):
    card = game.stage.piles[spot][-1].face
    carry(game, by, spot).wait(2).lay(discard(CHILD, 12, 2)).wait(3)
    handling.put_down(game.stage, by, spot, card)
    result = game.wait(2).turn(discard(PARENT, 3, 2)).refereed()
    assert result.spoken_of("code") == []
    assert (result.table.stock_left, result.table.stock_tops) == ((4, 4), (8, 12))
    assert [piles[:2] for piles in result.table.discards] == [((7,), (10, 12)), ((6,), (9, 3))]


def test_a_discard_pile_may_be_picked_up_whole_and_put_back_without_its_top_card(game):
    game.lay(discard(CHILD, 9)).turn(discard(PARENT, 2)).turn(discard(CHILD, 4))
    game.turn(discard(PARENT, 2))
    actors.draw(stage := game.stage, CHILD)
    *rest, _ = stage.piles[OWN]
    handling.pick_up(stage, CHILD, OWN)
    stage = game.wait(2).lay(Move(CHILD, 4, 1)).stage
    stage.reach_in(CHILD, rest[-1].face)
    stage.drop(OWN, [card.face for card in rest[:-1]], 0.1)
    stage.withdraw()
    result = game.lay(Move(CHILD, 5, 1), discard(CHILD, 12, 2)).refereed()
    assert result.remarks == [] and result.table.discard(CHILD, 1) == (7, 9)
    assert result.moves[-3] == Move(CHILD, 4, 1, Source.DISCARD, pile=1)


def test_another_players_card_is_not_the_one_that_went_missing(game):
    carry(game, CHILD, OWN).wait(2).lay(discard(CHILD, 12, 2))
    result = game.turn(Move(PARENT, 7, 1, onto=CHILD)).refereed()
    assert result.spoken_of("code", "seat") == [("foreign_pile", PARENT)]


def test_the_twin_of_a_card_that_went_missing_may_be_the_next_discard(game):
    carry(game, CHILD, OWN).wait(2).lay(discard(CHILD, 12, 2)).turn(discard(PARENT, 3))
    result = game.turn(discard(CHILD, 7)).refereed()
    assert (result.moves[-1], result.table.turn) == (discard(CHILD, 7), PARENT)
