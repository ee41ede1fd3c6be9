"""A child's slips that are no move at all: a card laid on a stock or the draw pile, or kept."""

import pytest

from benchmarks.simulation import handling
from benchmarks.simulation.stage import Manner
from referee.api import Options, Referee
from referee.entries import Accept, Pause, Resume, SetCard, Undo
from referee.inference.belief import Belief, Laid, Lifted, OpenFoul, Pile, Role
from referee.inference.transitions import reconcile, rewinding
from referee.rules import NO_CARD, WILD, Code, Move, Source, deal, judge
from skipbo.demo import actors
from skipbo.demo.layout import DRAW, Spot
from skipbo.language import Language
from skipbo.speech.narrator import Narrator
from tests.support.scripted import Script, blurred, builds, carry, discard, mark
from tests.support.sitting import Sitting

CHILD, PARENT = 1, 2
STOCK, THEIR_STOCK = Spot("stock", CHILD), Spot("stock", PARENT)
OWN, OTHER, THEIRS = (Spot("discard", *at) for at in ((CHILD, 1), (CHILD, 2), (PARENT, 1)))
HEARD_S = 5


@pytest.fixture(params=[0.6, 1.5], ids=["quick", "slow"])
def game(request):
    """The child has drawn. The pile is at three, and their stock shows a 4."""
    manner = Manner(pace=request.param, pause_s=0.6 * request.param)
    game = Script(((9, 9, 11, 4), (10, 10, 10, 12)), manner)
    game.turn(*builds(CHILD, 1, 2), discard(CHILD, 7)).turn(discard(PARENT, 6))
    game.turn(discard(CHILD, 5)).turn(discard(PARENT, 9, 2))
    game.turn(discard(CHILD, 10, 2)).turn(Move(PARENT, 3, 1), discard(PARENT, 9, 2))
    actors.draw(game.stage, CHILD)
    return game


def reminders(result):
    assert result.spoken_of("code") == []
    return [(line["topic"], line["seat"]) for line in result.of("remind")]


def played_on(game):
    return game.lay(discard(CHILD, 2, 3)).wait(1).turn(discard(PARENT, 3)).refereed()


@pytest.mark.parametrize("card", [8, WILD])
@pytest.mark.parametrize("spot", [STOCK, THEIR_STOCK], ids=["own", "theirs"])
def test_a_card_on_a_stock_is_pointed_out_and_changes_no_count(game, spot, card):
    handling.put_down(game.stage, CHILD, spot, card)
    result = played_on(carry(game.wait(HEARD_S), CHILD, spot))
    assert reminders(result) == [("covered_stock", spot.seat)]
    assert (result.table.stock_left, result.table.stock_tops) == ((4, 4), (4, 12))


def test_it_may_go_straight_on_to_a_discard_pile(game):
    handling.put_down(game.stage, CHILD, STOCK, 8)
    result = carry(game.wait(HEARD_S), CHILD, STOCK, OTHER).turn(discard(PARENT, 3)).refereed()
    assert reminders(result) == [("covered_stock", CHILD)]
    assert result.moves[-2:] == [discard(CHILD, 8, 2), discard(PARENT, 3)]


def test_one_that_is_left_there_is_pointed_out_once(game):
    handling.put_down(game.stage, CHILD, STOCK, 8)
    result = played_on(game.wait(30))
    assert (reminders(result), result.table.stock_left) == ([("covered_stock", CHILD)], (4, 4))


def test_playing_it_from_there_brings_the_stock_no_nearer_its_end():
    game = Script(((9,), (10,))).turn(Move(CHILD, 1, 1), discard(CHILD, 7)).turn(discard(PARENT, 6))
    actors.draw(game.stage, CHILD)
    handling.put_down(game.stage, CHILD, STOCK, WILD)
    actors.lay(game.wait(HEARD_S).stage, Move(CHILD, WILD, 1, Source.STOCK))
    result = played_on(game.wait(HEARD_S))
    assert (result.table.stock_left, result.table.build(1), result.of("win")) == ((1, 1), 2, [])
    game.turn(*builds(CHILD, *range(3, 9)), Move(CHILD, 9, 1, Source.STOCK, reveals=NO_CARD))
    assert [win["winner"] for win in game.refereed().of("win")] == [CHILD]


def test_the_stocks_own_card_may_be_played_from_under_it(game):
    handling.put_down(game.stage, CHILD, STOCK, 8)
    stage = game.wait(HEARD_S).stage
    stage.reach_in(CHILD)
    stage.pull_out(STOCK, 3)
    stage.drop(Spot("build", 0, 1))
    stage.withdraw()
    actors.turn_up(carry(game.wait(2), CHILD, STOCK).stage, CHILD, CHILD, 11)
    result = played_on(game)
    assert (reminders(result), result.table.stock_left) == ([("covered_stock", CHILD)], (3, 4))


def test_one_reach_may_take_it_off_and_play_the_last_card():
    game = Script(((2,), (10,))).turn(Move(CHILD, 1, 1), discard(CHILD, 7)).turn(discard(PARENT, 6))
    actors.draw(stage := game.stage, CHILD)
    handling.put_down(stage, CHILD, STOCK, 8)
    game.wait(HEARD_S).stage.reach_in(CHILD)
    stage.take(STOCK)
    stage.take(STOCK)
    stage.drop(Spot("build", 0, 1))
    stage.withdraw()
    assert [win["winner"] for win in game.refereed().of("win")] == [CHILD]


def test_a_person_may_say_that_it_is_the_stocks_own_card(game):
    handling.put_down(game.stage, CHILD, STOCK, 8)
    said = mark(game)
    sitting = Sitting(game.lay(discard(CHILD, 2, 3)).observations()).until(said)
    result = sitting.correct(SetCard(sitting.place(Role.STOCK, 8), 8)).until().result
    assert result.table.stock_tops == (8, 12)


@pytest.mark.parametrize(("card", "said"), [(8, [("covered_draw_pile", 0)]), (12, [])])
def test_a_discard_on_the_draw_pile_is_pointed_out_but_for_a_twelve(game, card, said):
    handling.put_down(game.stage, CHILD, DRAW, card)
    result = played_on(carry(game.wait(HEARD_S), CHILD, DRAW))
    assert (reminders(result), result.table.builds) == (said, (3, 0, 0, 0))


@pytest.mark.parametrize("players", [3, 4])
def test_a_card_on_the_draw_pile_is_no_further_players_stock(players):
    game = Script([(8, card) for card in range(8, 8 + players)]).turn(discard(1, 5))
    actors.draw(game.stage, 2)
    handling.put_down(game.stage, 2, DRAW, 7)
    carry(game.wait(HEARD_S), 2, DRAW).lay(discard(2, 7))
    assert {line["players"] for line in game.refereed().of("setup")} == {players}


@pytest.mark.parametrize(
    "spot", [STOCK, OWN, OTHER, THEIRS], ids=["stock", "own", "lone", "theirs"]
)
def test_a_card_that_is_taken_into_the_hand_is_asked_for_as_the_turn_ends(game, spot):
    card = game.stage.piles[spot][-1].face
    carry(game, CHILD, spot).wait(2).lay(discard(CHILD, 2, 3)).wait(HEARD_S)
    handling.put_down(game.stage, CHILD, spot, card)
    result = game.wait(2).turn(discard(PARENT, 3, 2)).turn(discard(CHILD, 2, 3)).refereed()
    assert reminders(result) == [("kept_card", CHILD)]
    assert (result.table.stock_left, result.table.discard(CHILD, 1)) == ((4, 4), (7, 5))


def test_a_stock_card_that_is_put_back_much_later_is_no_stray(game):
    actors.turn_up(carry(game, CHILD, STOCK).stage, CHILD, CHILD, 11)
    handling.put_down(game.lay(discard(CHILD, 2, 3)).wait(90).stage, CHILD, STOCK, 4)
    result = game.turn(discard(PARENT, 3)).refereed()
    assert (reminders(result), result.table.stock_left) == ([("kept_card", CHILD)], (4, 4))


def test_the_next_player_is_not_told_of_it_again(game):
    result = played_on(carry(game, CHILD, OWN).wait(2))
    assert reminders(result) == [("kept_card", CHILD)]


def test_the_mover_is_not_told_of_a_card_that_another_player_holds(game):
    result = carry(game, PARENT, THEIRS).wait(5).lay(discard(CHILD, 2, 3)).refereed()
    assert reminders(result) == []


def test_a_card_may_be_held_for_long_before_it_is_played(game):
    carry(game, CHILD, OWN).wait(20).lay(Move(CHILD, 4, 1), Move(CHILD, 5, 1))
    assert reminders(played_on(game)) == []


def move_two(stage, source, target):
    *under, lower, _ = stage.piles[source]
    stage.reach_in(CHILD)
    stage.take(source)
    stage.set(source, tuple(under))
    stage.drop(target, [lower.face], 0.1)
    stage.withdraw()


@pytest.mark.parametrize("goes_back", [False, True])
def test_one_discard_pile_put_on_another_is_a_discard_moved(game, goes_back):
    move_two(game.stage, OWN, OTHER)
    if goes_back:
        move_two(game.wait(HEARD_S).stage, OTHER, OWN)
    game.wait(HEARD_S).lay(discard(CHILD, 2, 3)).wait(1)
    result = game.turn(Move(PARENT, 4, 1), discard(PARENT, 3)).refereed()
    assert result.spoken_of("type", "code", "card") == [("foul", "discard_moved", 5)]
    piles = ((7, 5), (10,), (2,), ()) if goes_back else ((), (10, 7, 5), (2,), ())
    assert result.table.discards[0] == piles
    assert not result.of("remind")


def test_to_reopen_that_foul_undoes_letting_it_stand():
    table = deal((4, 12), 4).with_discard(CHILD, 1, (7, 5)).with_discard(CHILD, 2, (10,))
    move = Move(CHILD, 5, 2, Source.DISCARD, pile=1, onto=CHILD)
    foul = OpenFoul(judge(table, move), move, 2, 2, Lifted(1, (Laid(7), Laid(5)), 0), 0)
    piles = {
        1: Pile(Role.DISCARD, CHILD, 1),
        2: Pile(Role.DISCARD, CHILD, 2, (Laid(10), Laid(5, 2))),
    }
    (stood,) = reconcile.played_on(Belief(0, table, (0, 1), piles, open_foul=foul), 1)
    assert stood.piles[2].faces == (10, 7, 5)
    assert rewinding.reopened(stood, 2).piles == piles


@pytest.mark.parametrize("goes_back", [False, True])
def test_nothing_is_said_of_that_where_it_is_allowed(game, goes_back):
    move_two(game.stage, OWN, OTHER)
    if goes_back:
        move_two(game.wait(HEARD_S).stage, OTHER, OWN)
    result = game.wait(HEARD_S).lay(discard(CHILD, 2, 3)).refereed(allow=(Code.DISCARD_MOVED,))
    assert (result.remarks, result.table.turn) == ([], PARENT)
    piles = ((7, 5), (10,), (2,), ()) if goes_back else ((2,), (10, 7, 5), (), ())
    assert result.table.discards[0] == piles


def test_a_stocks_last_card_is_asked_for_too_and_wins_nothing():
    game = Script(((9,), (10,))).turn(Move(CHILD, 1, 1), discard(CHILD, 7)).turn(discard(PARENT, 6))
    actors.draw(game.stage, CHILD)
    result = played_on(carry(game, CHILD, STOCK).wait(2))
    assert (result.of("remind")[0]["topic"], result.of("win")) == ("kept_card", [])


@pytest.mark.parametrize(
    ("spots", "said"), [([STOCK], "a four"), ([OWN], "a five"), ([STOCK, OWN], "a card")]
)
def test_the_reminder_names_the_card_that_was_kept_if_it_is_only_one(game, spots, said):
    for spot in spots:
        carry(game, CHILD, spot).wait(2)
    referee, narrator = Referee(Options(stock=4)), Narrator(Language("en"), ("Léa", "Tom"))
    seen = game.lay(discard(CHILD, 2, 3)).observations()
    *_, last = (narrator.tell(event).spoken for each in seen for event in referee.step(each))
    assert last == f"Léa, if you took {said} from a pile, put it back."


def test_a_discard_that_reads_a_little_like_the_kept_card_is_not_called(game):
    carry(game, CHILD, STOCK).wait(1).lay(discard(CHILD, 11, 3))
    result = game.refereed(blurred(game.observations(), {11: 0.95, 4: 0.05}))
    assert reminders(result) == [("kept_card", CHILD)]


@pytest.mark.parametrize("spot", [STOCK, OWN, OTHER], ids=["stock", "own", "lone"])
@pytest.mark.parametrize(
    "undone", [Move(CHILD, 4, 1), discard(CHILD, 2, 3)], ids=["play", "discard"]
)
def test_a_card_that_is_held_through_an_undo_may_be_put_back(game, spot, undone):
    card = game.stage.piles[spot][-1].face
    if card == undone.card:
        undone = undone._replace(card=WILD)
    laid = mark(carry(game, CHILD, spot).wait(4).lay(undone))
    actors.take_back(game.wait(1).stage, undone)
    handling.put_down(game.wait(1).stage, CHILD, spot, card)
    game.wait(2).lay(discard(CHILD, 8, 3)).turn(discard(PARENT, 3))
    result = Sitting(game.observations()).until(laid).correct(Undo()).until().result
    assert result.spoken_of("code") == []
    assert result.table.discards[0] == ((7, 5), (10,), (8,), ())
    assert result.table.stock_left == (4, 4)


@pytest.mark.parametrize(("spot", "played"), [(STOCK, [4]), (OWN, [WILD, 5])], ids=["stock", "own"])
def test_a_kept_card_may_be_played_once_the_discard_is_undone(game, spot, played):
    laid = mark(carry(game, CHILD, spot).wait(2).lay(discard(CHILD, 2, 3)))
    actors.take_back(game.wait(1).stage, discard(CHILD, 2, 3))
    game.wait(2).lay(*builds(CHILD, *played))
    if spot == STOCK:
        actors.turn_up(game.stage, CHILD, CHILD, 11)
    game.lay(discard(CHILD, 8, 4)).turn(discard(PARENT, 3))
    result = Sitting(game.observations()).until(laid).correct(Undo()).until().result
    assert result.remarks == ["kept_card", "undone"]
    assert (result.moves[-3].source, result.moves[-2].card) == (spot.kind, 8)


@pytest.mark.parametrize(("spot", "played"), [(STOCK, [4]), (OWN, [WILD, 5])], ids=["stock", "own"])
def test_a_kept_card_may_be_played_once_the_discard_is_taken_back(game, spot, played):
    carry(game, CHILD, spot).wait(2).regret(discard(CHILD, 2, 3))
    game.wait(2).lay(*builds(CHILD, *played))
    if spot == STOCK:
        actors.turn_up(game.stage, CHILD, CHILD, 11)
    result = game.lay(discard(CHILD, 8, 3)).turn(discard(PARENT, 3)).refereed()
    assert result.remarks == ["kept_card"]
    assert (result.moves[-3].source, result.table.discards[0][2]) == (spot.kind, (8,))
    assert result.table.stock_left == (4 - (spot == STOCK), 4)


@pytest.mark.parametrize("spot", [STOCK, OWN, OTHER], ids=["stock", "own", "lone"])
def test_a_kept_card_may_be_put_back_once_the_discard_is_taken_back(game, spot):
    card = game.stage.piles[spot][-1].face
    carry(game, CHILD, spot).wait(2).regret(discard(CHILD, 2, 3))
    handling.put_down(game.wait(1).stage, CHILD, spot, card)
    result = (
        game.lay(Move(CHILD, WILD, 1), discard(CHILD, 8, 3)).turn(discard(PARENT, 3)).refereed()
    )
    assert result.remarks == ["kept_card"]
    assert result.table.discards[0] == ((7, 5), (10,), (8,), ())
    assert result.table.stock_left == (4, 4)


@pytest.mark.parametrize(("waited", "then"), [(20, []), (80, ["turn_stock"])])
def test_whoever_was_asked_for_a_stock_card_is_not_soon_told_to_turn_up_the_next(
    game, waited, then
):
    carry(game, CHILD, STOCK).wait(2).lay(discard(CHILD, 2, 3))
    assert game.wait(waited).refereed().remarks == ["kept_card", *then]


@pytest.mark.parametrize("spot", [STOCK, OWN], ids=["stock", "own"])
@pytest.mark.parametrize("is_undone", [False, True])
def test_the_kept_card_may_go_back_before_the_discard_does(game, spot, is_undone):
    card = game.stage.piles[spot][-1].face
    carry(game, CHILD, spot).wait(2).lay(discard(CHILD, 2, 3)).wait(4)
    handling.put_down(game.stage, CHILD, spot, card)
    is_back = mark(game)
    actors.take_back(game.wait(1).stage, discard(CHILD, 2, 3))
    game.wait(2).lay(Move(CHILD, WILD, 1), discard(CHILD, 8, 3)).turn(discard(PARENT, 3))
    sitting = Sitting(game.observations()).until(is_back)
    result = (sitting.correct(Undo()) if is_undone else sitting).until().result
    assert result.remarks == ["kept_card", *["undone"] * is_undone]
    assert (result.table.discards[0], result.table.stock_left) == (
        ((7, 5), (10,), (8,), ()),
        (4, 4),
    )


def test_a_kept_card_is_still_held_once_a_discard_that_was_let_pass_is_taken_back(game):
    game.lay(discard(CHILD, 2, 3))
    called = mark(carry(game, CHILD, STOCK).wait(2).lay(discard(CHILD, 3, 4)))
    actors.take_back(game.wait(1).stage, discard(CHILD, 3, 4))
    handling.put_down(game.wait(1).stage, CHILD, STOCK, 4)
    sitting = Sitting(game.turn(discard(PARENT, 3)).observations()).until(called)
    result = sitting.correct(Accept()).until().result
    assert ("covered_stock" in result.remarks, result.table.stock_left) == (False, (4, 4))


def test_to_correct_the_top_of_a_moved_pile_keeps_the_rest_under_it(game):
    move_two(game.stage, OWN, OTHER)
    sitting = Sitting(game.observations(), Options(stock=4, allow=(Code.DISCARD_MOVED,))).until()
    sitting.correct(SetCard(sitting.place(Role.DISCARD, 5), 6))
    assert sitting.result.table.discards[0] == ((), (10, 7, 6), (), ())


def test_to_correct_a_discard_keeps_what_a_pause_did_to_other_piles(game):
    paused = mark(game)
    over = mark(game.lay(*builds(CHILD, *range(4, 9))).wait(1).lay(discard(CHILD, 2, 3)))
    sitting = Sitting(game.observations()).until(paused).correct(Pause()).until(over)
    sitting.correct(Resume()).until().correct(SetCard(sitting.place(Role.DISCARD, 2), 12))
    table = sitting.result.table
    assert (table.builds, table.discard(CHILD, 3)) == ((8, 0, 0, 0), (12,))


def with_three_lifted(game):
    """The child's first discard pile grows to 7, 5, 8, 6, and all but the 7 are picked up."""
    for card in (8, 6):
        game.lay(discard(CHILD, card)).turn(discard(PARENT, 3))
        actors.draw(game.stage, CHILD)
    game.stage.reach_in(CHILD)
    game.stage.take(OWN)
    game.stage.set(OWN, game.stage.piles[OWN][:1])
    game.stage.withdraw()
    return game


def put_down_together(game, spot, *cards):
    game.wait(1).stage.reach_in(CHILD, cards[-1])
    game.stage.drop(spot, cards[:-1], 0.1)
    game.stage.withdraw()


@pytest.mark.parametrize(
    "lots", [[(5, 8, 6)], [(5, 8), (6,)], [(5,), (8,), (6,)]], ids=["once", "twice", "thrice"]
)
def test_the_top_of_a_deep_discard_pile_may_be_lifted_to_look_through_it(game, lots):
    with_three_lifted(game)
    for cards in lots:
        put_down_together(game, OWN, *cards)
    result = played_on(game)
    assert (result.remarks, result.of("state")) == ([], [])
    assert result.table.discard(CHILD, 1) == (7, 5, 8, 6)


def test_to_put_them_on_another_pile_is_a_discard_moved(game):
    put_down_together(with_three_lifted(game), OTHER, 5, 8, 6)
    assert game.refereed().spoken_of("type", "code") == [("foul", "discard_moved")]
