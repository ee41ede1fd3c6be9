"""The last stock card wins, though it is not always seen to leave, and only if it is legal."""

import pytest

from benchmarks.simulation import gestures, handling
from referee.api import Habits, Options
from referee.entries import Accept, Pause, Resume, SetStock
from referee.observation import Carried, Change
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from skipbo.demo.stage import BACK
from tests.support.scripted import (
    Script,
    builds,
    discard,
    down_to_a_two,
    mark,
    place_showing,
    with_each_sighting,
    with_place_hidden,
    with_sighting,
)
from tests.support.sitting import Sitting

FOULS = {
    "wrong_number": Move(1, 6, 1, Source.STOCK, reveals=NO_CARD),
    "bad_start": Move(1, 6, 2, Source.STOCK, reveals=NO_CARD),
    "stock_discarded": Move(1, 6, 1, Source.STOCK, onto=1, reveals=NO_CARD),
}


@pytest.mark.parametrize("foul", FOULS.values(), ids=FOULS)
def test_a_foul_with_the_last_stock_card_during_a_pause_is_no_win(foul):
    paused = mark(game := Script(((6,), (9,))).turn(*builds(1, 1, 2)))
    over = mark(game.lay(foul))
    actors.take_back(game.wait(6).stage, foul)
    sitting = Sitting(game.wait(20).observations(), Options(stock=1)).until(paused)
    sitting.referee.step(Pause())
    sitting.until(over).referee.step(Resume())
    result = sitting.until().result
    assert (result.of("win"), result.table.stock_left) == ([], (1, 1))


def test_a_last_stock_card_that_nobody_saw_played_is_asked_about_and_silence_names_no_winner():
    paused = mark(game := Script(((6,), (9,))).turn(*builds(1, 1, 2)))
    over = mark(game.lay(*builds(1, 3, 4, 5), FOULS["wrong_number"]))
    sitting = Sitting(game.wait(20).observations(), Options(stock=1)).until(paused)
    sitting.referee.step(Pause())
    sitting.until(over).referee.step(Resume())
    assert sitting.until().lines[-1]["topic"] == "stock_empty" and not sitting.referee.is_over
    assert sitting.correct(SetStock(1, 0)).referee.is_over


def test_a_last_card_that_is_picked_up_face_down_and_then_played_wins():
    game = Script(((2, 1), (9, 9))).turn(Move(1, 1, 1, Source.STOCK)).wait(2)
    handling.pick_up(game.stage, 1, Spot("stock", 1))
    result = game.wait(2).lay(Move(1, 2, 1)).refereed()
    assert [win["winner"] for win in result.of("win")] == [1]


def test_the_stock_card_is_likelier_played_than_its_twin_from_the_hand():
    game = Script(((2,), (9,))).turn(Move(1, 1, 1), discard(1, 5)).turn(discard(2, 6))
    began = mark(game)
    seen = game.turn(Move(1, 2, 1, Source.STOCK, reveals=NO_CARD)).wait(5).observations()
    # The hand stays over the stock's place, and is taken to come to it after the building pile.
    at = next(i for i, o in enumerate(seen) if o.t > began and any(not s.top for s in o.sightings))
    (gone,), late = seen[at].sightings, at + 12
    for i in range(at, late):
        seen[i] = seen[i]._replace(
            sightings=tuple(
                s._replace(touch=s.touch._replace(stops=())) for s in seen[i].sightings if s.top
            ),
            hidden=(*seen[i].hidden, (gone.place, seen[at].t)),
        )
    gone = gone._replace(touch=gone.touch._replace(t=seen[late].t - 0.1))
    seen[late] = seen[late]._replace(sightings=(gone,))
    (win,) = game.refereed(seen).of("win")
    assert win["t"] < seen[late].t + 4


def test_a_pile_that_empties_in_a_game_found_under_way_wins_nothing_if_play_goes_on():
    game = Script(((3,), (9,))).turn(*builds(1, 1, 2), discard(1, 5)).turn(discard(2, 6))
    began = mark(game)
    game.wait(3).turn(Move(1, 3, 1, Source.STOCK, reveals=NO_CARD)).wait(5)
    sitting = Sitting(game.turn(Move(1, 4, 1)).wait(20).observations(), Options())
    sitting.skip_to(began)
    result = sitting.take_over(None).until().result
    assert (result.of("win"), [move.card for move in result.moves]) == ([], [3, 4])


@pytest.mark.parametrize("is_accepted", [False, True])
def test_a_last_card_that_is_asked_about_wins_only_if_somebody_says_so(is_accepted):
    last = Move(1, 4, 1, Source.STOCK, reveals=NO_CARD)
    game = Script(((4,), (9,))).turn(*builds(1, 1, WILD)).wait(2).lay(last)
    asked = mark(game)
    sitting = Sitting(game.wait(30).observations(), Options(stock=1)).until(asked)
    result = (sitting.correct(Accept()) if is_accepted else sitting).until().result
    assert (result.remarks[0], len(result.of("win"))) == ("ask", is_accepted)


@pytest.mark.parametrize("said", [1, 2])
def test_a_stock_that_has_outlasted_its_count_wins_when_its_last_card_is_played(said):
    game = Script(((3, 2, 1), (9, 9, 9))).turn(Move(1, 1, 1, Source.STOCK, reveals=2))
    game.lay(Move(1, 2, 1, Source.STOCK, reveals=3), Move(1, 3, 1, Source.STOCK, reveals=NO_CARD))
    laid = game.stage.t
    result = game.wait(20).refereed(stock=said)
    assert result.of("win")[0]["t"] < laid + 4.5
    assert [line["type"] for line in result.lines if line["type"] in ("ask", "win")] == ["win"]


def unseen_until_gone(seen, began):
    """The hand comes to the stock twice, and hides it all the while."""
    gone_at, gone = next((o.t, s) for o in seen for s in o.sightings if o.t > began and not s.top)
    twice = gone._replace(touch=gone.touch._replace(visits=2), hidden_for=3.0)
    seen = with_place_hidden(seen, gone.place, began, gone_at)
    return with_each_sighting(seen, lambda s: twice if s is gone else s)


def test_two_last_cards_played_with_no_look_at_the_stock_between_them_win():
    game = Script(((3, 2), (9, 9))).turn(Move(1, 1, 1))
    began = mark(game)
    game.lay(Move(1, 2, 1, Source.STOCK, reveals=3), Move(1, 3, 1, Source.STOCK, reveals=NO_CARD))
    seen = unseen_until_gone(game.wait(3).observations(), began)
    assert [win["winner"] for win in game.refereed(seen).of("win")] == [1]


def with_odds_of_one_card(seen, odds):
    """Against several, by the pictures of each pile that has gone."""
    change = Change(0, 0, 0, 0, odds, 0, 1 - odds)
    return with_each_sighting(seen, lambda s: s if s.top else s._replace(change=change))


def test_a_stock_that_is_picked_up_before_it_was_seen_again_wins_nothing():
    game = Script(((9, 9, 9, 2), (5, 5, 5, 5))).turn(Move(1, 1, 1))
    began = mark(game)
    handling.pick_up(game.lay(Move(1, 2, 1, Source.STOCK)).stage, 1, Spot("stock", 1))
    seen = unseen_until_gone(game.wait(20).observations(), began)
    assert game.refereed(with_odds_of_one_card(seen, 0.5)).of("win") == []


def test_a_stock_that_leaves_the_picture_wins_nothing_though_a_card_comes_straight_back():
    game = Script(((9, 9, 9, 2), (5, 5, 5, 5))).turn(Move(1, 1, 1))
    handling.pick_up(game.stage, 1, Spot("stock", 1))
    seen = game.lay(Move(1, 2, 1)).wait(20).observations()
    assert game.refereed(with_odds_of_one_card(seen, 0.5)).of("win") == []


def test_a_hand_that_lays_the_stocks_card_and_leaves_empty_wins_though_it_looked_like_several():
    game = down_to_a_two().lay(Move(1, 2, 1, Source.STOCK, reveals=NO_CARD))
    result = game.refereed(with_odds_of_one_card(game.observations(), 0.15), stock=30)
    assert [win["winner"] for win in result.of("win")] == [1]


@pytest.mark.parametrize(("said", "winners"), [(1, [1]), (4, [])])
def test_a_stock_that_goes_at_its_first_card_and_looks_like_several_wins_only_by_count(
    said, winners
):
    game = Script(((2,), (5,))).turn(Move(1, 1, 1), Move(1, 2, 1, Source.STOCK, reveals=NO_CARD))
    result = game.refereed(with_odds_of_one_card(game.observations(), 0.15), stock=said)
    assert [win["winner"] for win in result.of("win")] == winners


@pytest.mark.parametrize("way", [0.8, -1.2, 1.2j])
def test_a_stock_that_is_pushed_aside_as_its_top_card_is_taken_wins_nothing(way):
    game = Script(((9, 9, 9, 2), (5, 5, 5, 5))).turn(Move(1, 1, 1))
    stage, stock = game.stage, Spot("stock", 1)
    stage.reach_in(1)
    stage.go(stage.top_of(stock), 0)
    stage.push(stock, way)
    stage.take(stock)
    stage.drop(Spot("build", 0, 1))
    stage.withdraw()
    seen = with_odds_of_one_card(game.wait(10).observations(), 0.7)
    assert game.refereed(seen).of("win") == []


def test_a_last_card_laid_in_haste_on_a_called_one_leaves_time_to_take_both_back():
    foul, hasty = Move(1, 7, 1), Move(1, 8, 1, Source.STOCK, reveals=NO_CARD)
    game = Script(((8,), (9,))).turn(Move(1, 1, 1)).lay(foul).wait(1).lay(hasty).wait(4)
    actors.take_back(game.stage, hasty)
    actors.take_back(game.stage, foul)
    result = game.wait(5).refereed()
    assert result.of("foul") and not result.of("win")


def test_a_last_card_that_is_handed_to_a_longer_arm_wins_though_the_stocks_size_was_wrong():
    game = down_to_a_two()
    gestures.hand_over(game.stage, Move(1, 2, 1, Source.STOCK), helper=2)
    result = game.refereed(with_odds_of_one_card(game.observations(), 0.9), stock=30)
    assert [win["winner"] for win in result.of("win")] == [1]


def test_a_hand_that_lays_a_stock_card_and_leaves_with_more_wins_nothing():
    game = Script(((9, 9, 9, 2), (5, 5, 5, 5))).turn(Move(1, 1, 1))
    stage, stock = game.stage, Spot("stock", 1)
    stage.reach_in(1)
    stage.take(stock)
    stage.set(stock, ())
    stage.drop(Spot("build", 0, 1))
    stage.hold(BACK)
    stage.withdraw()
    seen = with_odds_of_one_card(game.wait(10).observations(), 0.7)
    assert game.refereed(seen, stock=30).of("win") == []


def with_a_last_card():
    game = down_to_a_two().lay(discard(1, 9)).turn(discard(2, 9))
    return game.turn(Move(1, 2, 1, Source.STOCK, reveals=NO_CARD))


@pytest.mark.parametrize("seat", [1, 2])
def test_the_card_that_withdraws_a_win_is_not_taken_for_the_stocks_last(seat):
    result = with_a_last_card().wait(8).turn(Move(seat, 3, 1)).wait(10).refereed()
    assert (len(result.of("win")), result.table.winners) == (1, ())


def test_a_win_that_a_discard_from_habit_forestalled_stands_once_the_cards_are_gathered():
    game = with_a_last_card().lay(discard(1, 7)).wait(3)
    for spot in [spot for spot, cards in game.stage.piles.items() if cards]:
        handling.pick_up(game.stage, 2, spot)
    assert [win["winner"] for win in game.refereed(stock=30).of("win")] == [1]


def test_a_count_answers_the_question_about_a_stock_that_is_held():
    game = Script(((9, 9, 9, 2), (5, 5, 5, 5))).turn(Move(1, 1, 1))
    handling.pick_up(game.stage, 1, Spot("stock", 1))
    asked = mark(game.wait(2).lay(Move(1, 2, 1)).wait(10))
    sitting = Sitting(game.wait(20).observations(), Options(stock=4)).until(asked)
    assert sitting.referee.snapshot().stock_in_question == 1
    sitting.correct(SetStock(1, 3)).until()
    assert not sitting.referee.snapshot().stock_in_question and len(sitting.result.of("ask")) == 1


def test_a_win_that_a_person_has_counted_away_does_not_come_back_as_the_cards_are_gathered():
    won = mark(game := with_a_last_card().wait(4))
    for spot in [spot for spot, cards in game.wait(2).stage.piles.items() if cards]:
        handling.pick_up(game.stage, 2, spot)
    sitting = Sitting(game.observations(), Options(stock=3)).until(won)
    assert sitting.referee.is_over
    assert not sitting.correct(SetStock(1, 3)).until().referee.is_over


@pytest.mark.parametrize(("odds_of_one", "wait_s"), [(0.7, 3), (0.95, 8)])
def test_only_a_likely_foul_under_the_last_card_keeps_the_win_waiting(odds_of_one, wait_s):
    game = Script(((5, 4), (9, 9))).turn(Move(1, 1, 1))
    gestures.lay_run(game.stage, builds(1, 2, WILD), fan_mm=0)
    game.lay(Move(1, 4, 1, Source.STOCK, reveals=5)).wait(1)
    laid = game.lay(Move(1, 5, 1, Source.STOCK, reveals=NO_CARD)).stage.t
    edges = Change(0, 0, odds_of_one, 1 - odds_of_one, 0, 0)
    seen = with_each_sighting(
        game.wait(10).observations(),
        lambda s: s._replace(change=edges) if s.top and s.top.face == WILD else s,
    )
    (win,) = game.refereed(seen).of("win")
    assert wait_s - 2 < win["t"] - laid < wait_s


def test_a_last_card_that_is_picked_up_face_down_wins_though_the_count_was_out():
    game = Script(((2, 1), (9, 9))).turn(Move(1, 1, 1, Source.STOCK)).wait(2)
    handling.pick_up(game.stage, 1, Spot("stock", 1))
    result = game.wait(1).lay(Move(1, 2, 1)).wait(10).refereed(stock=3)
    assert [win["winner"] for win in result.of("win")] == [1]


@pytest.mark.parametrize("card", [2, WILD])
def test_a_last_card_that_is_held_for_long_before_it_is_laid_wins(card):
    game = Script(((card,), (9,))).turn(Move(1, 1, 1))
    handling.pick_up(game.stage, 1, Spot("stock", 1))
    result = game.wait(5).lay(Move(1, card, 1)).wait(5).refereed()
    assert [win["winner"] for win in result.of("win")] == [1]


def test_a_called_last_card_with_another_laid_on_it_wins_only_once_it_is_played_rightly():
    foul, hasty = Move(1, 3, 1, Source.STOCK, reveals=NO_CARD), Move(1, 4, 1)
    game = Script(((3,), (9,))).turn(Move(1, 1, 1)).lay(foul).wait(1).lay(hasty).wait(4)
    actors.take_back(game.stage, hasty)
    mended = actors.take_back(game.wait(4).stage, foul)
    (win,) = game.wait(2).lay(Move(1, 2, 1), foul).wait(5).refereed().of("win")
    assert win["t"] > mended


def test_a_stock_that_is_seen_empty_only_after_its_card_has_landed_wins_at_once():
    script = Script(((9, 9), (2,))).turn(Move(1, 1, 1), discard(1, 4))
    began = mark(script)
    seen = script.turn(Move(2, 2, 1, Source.STOCK, reveals=NO_CARD)).observations()
    emptied = next(s for o in seen for s in o.sightings if s.top is None)
    landed = next(
        o.t
        for o in seen
        for s in o.sightings
        if o.t > began and s.top and s.top.face == 2 and s.place != emptied.place
    )
    seen = [
        o._replace(
            sightings=tuple(
                s._replace(touch=None) for s in o.sightings if s.place != emptied.place
            ),
            hidden=(),
        )
        if o.t > began
        else o
        for o in seen
    ]
    seen = with_sighting(seen, landed + 0.5, emptied._replace(hidden_for=2.5, touch=None))
    wins = script.refereed(seen, stock=1).of("win")
    assert [(win["winner"], win["t"] < landed + 2) for win in wins] == [(2, True)]


def test_a_hand_that_comes_back_over_its_emptied_stock_does_not_hold_up_the_win():
    game = Script(((2,), (9,))).turn(Move(1, 1, 1))
    began = mark(game)
    game.lay(Move(1, 2, 1, Source.STOCK, reveals=NO_CARD))
    seen = game.wait(3).observations()
    gone = next(s for o in seen for s in o.sightings if o.t > began and not s.top)
    laid = next(o.t for o in seen for s in o.sightings if o.t > began and s.top and s.top.face == 2)
    seen = with_place_hidden(seen, gone.place, began, laid + 0.45)
    late = gone._replace(touch=gone.touch._replace(t=laid, visits=2), hidden_for=2.0)
    seen = with_odds_of_one_card(with_sighting(seen, laid + 0.45, late), 0.95)
    assert [win["winner"] for win in game.refereed(seen).of("win")] == [1]


@pytest.mark.parametrize(("left", "unsure"), [((), ()), ((7,), (1,))])
def test_a_count_is_doubted_only_once_its_stock_is_seen_to_have_outlasted_it(left, unsure):
    game = Script(((*left, 2), (9, 9))).turn(Move(1, 1, 1))
    began = mark(game)
    game.lay(Move(1, 2, 1, Source.STOCK, reveals=(*left, NO_CARD)[0]))
    seen = game.wait(4).observations()
    t, shown = [(o.t, s) for o in seen for s in o.sightings if s.place == stock_of(seen)][-1]
    seen = with_sighting(with_place_hidden(seen, shown.place, began, t + 2), t + 2, shown)
    sitting = Sitting(seen, Options(stock=1)).until(t + 1.9)
    assert sitting.referee.snapshot().unsure_stocks == ()
    assert sitting.until().referee.snapshot().unsure_stocks == unsure


def stock_of(seen):
    return next(s.place for o in seen for s in o.sightings if s.top.face == 2)


def test_a_card_that_was_spoken_of_long_ago_does_not_keep_the_win_waiting():
    game = Script(((5,), (9,))).turn(Move(1, 1, 1), Move(1, 2, 1))
    gestures.lay_run(game.stage, builds(1, 3, 4), fan_mm=0)
    game.lay(discard(1, 8)).wait(8).turn(discard(2, 7)).wait(8)
    laid = game.turn(Move(1, 5, 1, Source.STOCK, reveals=NO_CARD)).stage.t
    one_card = Change(0, 0, 0.99, 0.01, 0, 0)
    seen = with_each_sighting(
        game.wait(10).observations(),
        lambda s: s._replace(change=one_card) if s.top and s.top.face == 4 else s,
    )
    result = game.refereed(seen, habits=(Habits(plays=10, slips=1),) * 2)
    assert result.remarks == ["wrong_number"] and result.of("win")[0]["t"] < laid + 2


def test_a_count_that_a_pause_left_in_doubt_may_be_one_too_high_and_holds_up_no_win():
    paused = mark(game := Script(((4, 3, 2), (9, 9, 9))).turn(Move(1, 1, 1)))
    game.lay(Move(1, 2, 1, Source.STOCK, reveals=3), Move(1, 3, 1, Source.STOCK, reveals=4))
    over = mark(game)
    began = mark(game.lay(discard(1, 8)).turn(discard(2, 7)))
    seen = game.turn(Move(1, 4, 1, Source.STOCK, reveals=NO_CARD)).wait(10).observations()
    sitting = Sitting(with_odds_of_one_card(seen, 0.05), Options(stock=4)).until(paused)
    sitting.referee.step(Pause())
    sitting.until(over).referee.step(Resume())
    assert sitting.until(began).result.table.stock_left == (2, 4)
    assert [win["winner"] for win in sitting.until().result.of("win")] == [1]


@pytest.mark.parametrize("odds", [0.3, 0.7])
def test_a_stock_that_outlasts_its_count_in_the_hand_is_in_doubt_and_wins_nothing(odds):
    began = mark(game := Script(((9, 9, 3, 2), (5, 5, 5, 5))).turn(Move(1, 1, 1)))
    gestures.count_stock(game.lay(Move(1, 2, 1, Source.STOCK)).stage, 1, 3)
    put_back = mark(game)
    handling.pick_up(game.stage, 1, Spot("stock", 1))
    seen = unseen_until_gone(game.lay(Move(1, 3, 1)).wait(12).observations(), began)
    seen = with_odds_of_one_card([o for o in seen if o.t <= put_back], 0.02) + (
        with_odds_of_one_card([o for o in seen if o.t > put_back], odds)
    )
    sitting = Sitting(seen, Options(stock=1)).until(put_back)
    assert sitting.referee.snapshot().unsure_stocks == (1,)
    assert sitting.until().result.of("win") == []


def test_a_held_last_card_that_may_have_been_put_down_and_played_is_asked_about():
    game = Script(((3, 2), (9, 9))).turn(Move(1, 1, 1))
    gestures.build_from_stock_in_hand(game.stage, Move(1, 2, 1, Source.STOCK, reveals=3))
    seen = game.lay(Move(1, 3, 1, Source.STOCK, reveals=NO_CARD)).wait(9).observations()
    stock = place_showing(seen, 2)
    gone = next(o.t for o in seen for s in o.sightings if s.place == stock and not s.top)
    seen = [
        o._replace(sightings=tuple(s for s in o.sightings if s.place != stock), hidden=())
        if o.t > gone
        else o
        for o in seen
    ]
    result = game.refereed(seen)
    assert (result.table.stock_left, result.remarks, result.of("win")) == ((0, 2), ["ask"], [])


@pytest.mark.parametrize(
    ("other_source", "stocks", "winners"),
    [(Source.HAND, (), [1]), (Source.STOCK, (), []), (Source.STOCK, (None, 20), [1])],
)
def test_a_doubtful_last_card_wins_only_if_no_stock_of_its_size_has_given_more(
    other_source, stocks, winners
):
    game = down_to_a_two(other=(9, 9, 5, 4, 3)).lay(discard(1, 4))
    is_the_stock = other_source is Source.STOCK
    plays = ((3, 4), (4, 5), (5, 9))
    game.turn(*(Move(2, it, 2, other_source, reveals=up * is_the_stock) for it, up in plays))
    game.lay(discard(2, 6)).turn(Move(1, 2, 1, Source.STOCK, reveals=NO_CARD)).wait(10)
    seen = with_odds_of_one_card(game.observations(), 0.2)
    result = game.refereed(seen, stock=10, stocks=stocks)
    assert [win["winner"] for win in result.of("win")] == winners


@pytest.mark.parametrize(("said", "winners"), [(3, [1]), (4, [])])
def test_whoever_plays_from_a_stock_in_their_hand_wins_only_by_count_if_the_pictures_are_unsure(
    said, winners
):
    game = Script(((4, 3, 2), (5, 5, 5))).turn(Move(1, 1, 1))
    gestures.build_from_stock_in_hand(game.stage, Move(1, 2, 1, Source.STOCK, reveals=3))
    began = mark(game.wait(2).lay(Move(1, 3, 1, Source.STOCK, reveals=4)))
    handling.pick_up(game.stage, 1, Spot("stock", 1))
    seen = game.lay(Move(1, 4, 1)).observations()
    seen = [o for o in seen if o.t <= began] + with_odds_of_one_card(
        [o for o in seen if o.t > began], 0.98
    )
    assert [win["winner"] for win in game.refereed(seen, stock=said).of("win")] == winners


@pytest.mark.parametrize("is_a_pile_hidden", [False, True])
def test_a_win_waits_for_a_question_about_its_last_card(is_a_pile_hidden):
    game = Script(((2,), (5,))).turn(Move(1, 1, 1), discard(1, 7)).turn(discard(2, 11))
    actors.draw(game.turn(discard(1, 8)).stage, 2)
    drawn = game.stage.t
    laid = game.lay(discard(2, 11), Move(1, 2, 1, Source.STOCK, reveals=NO_CARD)).stage.t

    def as_a_nudge(seen):
        if not (seen.top and seen.top.face == 11 and seen.touch):
            return seen
        touch = seen.touch._replace(brought=Carried(0.4), took=None)
        return seen._replace(change=Change(0, 1, 0, 0, 0, 0, 0), touch=touch)

    seen = with_each_sighting(game.observations(), as_a_nudge, since=drawn)
    if is_a_pile_hidden:
        seen = with_place_hidden(seen, place_showing(seen, 8), laid - 1.5, laid + 5)
    result = game.refereed(seen)
    assert (result.spoken_of("type", "code"), result.of("win")) == ([("ask", "out_of_turn")], [])
