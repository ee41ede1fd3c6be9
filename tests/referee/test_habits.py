"""What families do that is no foul: runs, a lent arm, looking under a card, counting a stock."""

import pytest

from benchmarks.simulation import gestures, handling
from referee.api import Options
from referee.entries import Accept, SetStock
from referee.events import Event, Excuse, News, Notice, Question, Reminder, StockQuestion, Topic
from referee.observation import Observation
from referee.rules import NO_CARD, WILD, Code, Foul, Move, Source
from skipbo.demo import actors
from skipbo.demo.layout import Spot
from skipbo.language import Language
from skipbo.speech.narrator import Narrator
from tests.support.scripted import Script, builds, discard, mark
from tests.support.sitting import Sitting

STOCK = Source.STOCK


def with_run(script, *cards, seat=1, pile=1, fan_mm=0):
    """Squared, it looks like one card."""
    gestures.lay_run(script.stage, builds(seat, *cards, pile=pile), fan_mm)
    return script.wait(2)


def handed_over(script, move, helper):
    gestures.hand_over(script.stage, move, helper)
    return script.wait(2)


def test_a_first_run_that_looks_like_one_card_is_asked_about_and_then_stands():
    script = with_run(Script().turn(*builds(1, 1, 2)), WILD, 4).lay(discard(1, 9))
    result = script.turn(Move(2, 5, 1), discard(2, 3)).refereed()
    assert result.remarks == ["ask"]
    assert [move.card for move in result.moves] == [1, 2, 3, 4, 9, 5, 3]


def test_a_first_run_that_shows_its_cards_is_not_asked_about():
    result = with_run(Script().turn(Move(1, 1, 1)), 2, 3, fan_mm=5).refereed()
    assert (result.remarks, result.table.build(1)) == ([], 3)


def test_a_skipped_number_that_came_alone_is_asked_about_where_runs_are_laid():
    script = with_run(Script().turn(Move(1, 1, 1)), 2, 3, fan_mm=5)
    assert script.lay(Move(1, 5, 1)).refereed().remarks == ["ask"]


def test_a_run_under_a_wild_is_found_by_the_next_card():
    result = with_run(Script().turn(Move(1, 1, 1)), 2, 3, WILD).lay(*builds(1, 5, 6)).refereed()
    assert result.of("foul") == []
    assert (len(result.moves), result.table.build(1)) == (6, 6)


def test_yes_on_the_page_writes_the_run_and_teaches_the_habit():
    script = with_run(Script().turn(Move(1, 1, 1)), 2, 3)
    sitting = Sitting(script.observations()).until().correct(Accept())
    assert [move.card for move in sitting.result.moves] == [1, 2, 3]
    assert sitting.result.remarks == ["ask", "cleared"]
    assert round(sum(habits.runs for habits in sitting.referee.snapshot().habits)) == 1


def test_a_jump_that_passed_for_a_run_goes_when_it_is_taken_back():
    script = with_run(Script().turn(Move(1, 1, 1)), 2, 3, fan_mm=5)
    gestures.take_back_two(script.stage, 1, Spot("build", 0, 1))
    result = script.lay(Move(1, 2, 1)).refereed()
    assert ([move.card for move in result.moves], result.remarks) == ([1, 2], [])


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_stock_card_that_another_arm_lays_is_the_movers(players):
    move = Move(1, 2, 1, STOCK)
    script = handed_over(Script(((9, 2),) * players).turn(Move(1, 1, 1)), move, players)
    result = script.lay(discard(1, 5)).refereed()
    assert (result.moves[1], result.of("foul"), result.of("ask")) == (move, [], [])


def test_a_card_from_the_hand_that_another_arm_lays_is_asked_about_once():
    script = Script().turn(Move(1, 1, 1))
    for card in (2, 4):
        handed_over(script, Move(1, card, 1), 2).lay(Move(1, card + 1, 1))
    result = script.refereed()
    assert (result.moves, result.remarks) == (builds(1, 1, 2, 3, 4, 5), ["ask"])


def test_a_partner_may_lay_their_own_stock_card_when_asked():
    script = Script(((9, 9), (9, 9), (7, 2), (9, 9))).turn(Move(1, 1, 1))
    result = script.lay(Move(3, 2, 1, STOCK, reveals=7), discard(1, 5)).refereed(partners=True)
    assert (result.moves[1], result.remarks) == (Move(1, 2, 1, STOCK, owner=3), [])


def test_looking_under_a_discard_is_no_move():
    script = Script().turn(discard(1, 4)).turn(discard(2, 5)).turn(discard(1, 6))
    gestures.look_under(script.stage, 1, Spot("discard", 1, 1))
    result = script.turn(discard(2, 7)).refereed()
    assert (result.table.discard(1, 1), len(result.moves), result.remarks) == ((4, 6), 4, [])


def counted_after_a_play(stock):
    script = Script(((*[9] * (stock - 2), 2, 1), (5,) * stock)).turn(Move(1, 1, 1, STOCK))
    handling.pick_up(script.stage, 1, Spot("stock", 1))
    script.wait(6).stage.put(Spot("stock", 1), 2)
    return script.wait(2)


def test_a_stock_that_is_picked_up_to_be_counted_wins_nothing():
    result = counted_after_a_play(4).lay(Move(1, 2, 1)).refereed()
    assert (result.of("win"), result.remarks, result.table.stock_left) == ([], [], (3, 4))


def test_a_stock_that_is_longer_than_was_said_does_not_win_at_once_when_it_goes():
    script = Script(((9, 2, 1), (5, 5, 5))).turn(Move(1, 1, 1, STOCK, reveals=2))
    script.stage.set(Spot("stock", 1), script.stage.piles[Spot("stock", 1)][-1:])
    script.lay(Move(1, 2, 1, STOCK, reveals=NO_CARD)).wait(1).stage.put(Spot("stock", 1), 9)
    assert script.refereed(stock=1).of("win") == []


def ran_out_early():
    return Script(((1,), (5,))).turn(Move(1, 1, 1, STOCK, reveals=NO_CARD))


@pytest.mark.parametrize("said", [2, 10, 30])
def test_a_last_card_wins_within_five_seconds_whatever_size_was_set(said):
    script = ran_out_early()
    laid = script.stage.t
    result = script.wait(20).refereed(stock=said)
    assert [(win["winner"], win["t"] < laid + 4.5) for win in result.of("win")] == [(1, True)]
    assert result.remarks == []


def kept_in_the_hand():
    """Seat 1 picks its whole stock up, and builds the top card."""
    script = Script(((9, 9, 9, 2), (5, 5, 5, 5))).turn(Move(1, 1, 1))
    handling.pick_up(script.stage, 1, Spot("stock", 1))
    return script.wait(1).lay(Move(1, 2, 1)).wait(40)


@pytest.mark.parametrize("said", [4, 30])
def test_a_stock_kept_in_the_hand_wins_nothing_however_long_nobody_answers(said):
    script = kept_in_the_hand().lay(discard(1, 7)).turn(discard(2, 8))
    result = script.refereed(stock=said)
    assert (result.of("win"), result.table.stock_left) == ([], (said - 1, said))
    assert [ask["topic"] for ask in result.of("ask")] == ["stock_empty"]


def test_only_an_empty_count_on_the_page_answers_that_question():
    sitting = Sitting(kept_in_the_hand().observations(), Options(stock=30)).until()
    assert not sitting.correct(SetStock(2, 7)).referee.is_over
    assert sitting.correct(SetStock(1, 0)).referee.is_over


def test_a_wrong_win_is_withdrawn_when_play_goes_on():
    script = ran_out_early()
    script.wait(6).stage.put(Spot("stock", 1), 2)
    result = script.wait(2).lay(Move(1, 2, 1)).wait(2).lay(discard(1, 8)).refereed(stock=1)
    assert (len(result.of("win")), result.remarks) == (1, ["win_withdrawn"])
    assert (result.table.winners, result.table.build(1), result.table.turn) == ((), 2, 2)


def test_a_hand_laid_where_the_stock_was_does_not_withdraw_a_win():
    script = ran_out_early().wait(4)
    handling.put_down(script.stage, 1, Spot("stock", 1), 8)
    result = script.lay(discard(2, 7)).refereed()
    assert (result.table.winners, result.remarks) == ((1,), [])


def thinned(seen, every):
    groups = (seen[index : index + every] for index in range(0, len(seen), every))
    return [g[-1]._replace(sightings=tuple(s for o in g for s in o.sightings)) for g in groups]


@pytest.mark.parametrize(("every", "remarks"), [(2, ["wrong_number"]), (4, ["few_frames", "ask"])])
def test_with_too_few_frames_it_says_so_once_and_only_asks(every, remarks):
    script = Script().turn(*builds(1, 1, 2, 3, 4, 5)).turn(Move(1, 6, 1), Move(1, 2, 1))
    assert script.refereed(thinned(script.observations(), every)).remarks == remarks


def test_a_still_table_that_is_given_few_frames_is_no_trouble():
    script = Script().turn(Move(1, 1, 1))
    seen = script.observations()
    seen += [Observation(seen[-1].t + second) for second in range(1, 40)]
    assert script.refereed(seen).remarks == []


def test_when_nothing_explains_the_table_it_says_so_once_and_recovers():
    script = Script().turn(Move(1, 1, 1), Move(1, 1, 2), discard(1, 4)).turn(discard(2, 5))
    for card in (11, 3, 9, 2, 8, 1, 7):
        for spot in (Spot("build", 0, 1), Spot("build", 0, 2)):
            script.wait(0.6).stage.put(spot, card)
    for card in range(8, 12):
        for seat in (1, 2):
            script.turn(
                Move(seat, card, seat),
                discard(seat, card - 5),
            )
    for seat in (1, 2) * 8:
        script.turn(discard(seat, script.stage.rng.randrange(1, 13), 2))
    remarks = script.turn(Move(1, 2, 1)).refereed().remarks
    assert remarks[remarks.index("lost") :] == ["lost", "found_again", "wrong_number"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_question_and_notice_has_words(language):
    fouls = [Foul(code, 1, 5, 3, 2) for code in Code]
    reports = [Question(foul, excuse) for foul in fouls for excuse in Excuse]
    reports += [StockQuestion(1), *(Notice(news, 1) for news in News)]
    narrator = Narrator(Language(language))
    spoken = [narrator.tell(Event(0, report, (0, 1))).spoken for report in reports]
    assert [text for text in spoken if not text.endswith((".", "?"))] == []


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("topic", Topic)
def test_every_reminder_has_words(language, topic):
    spoken = Narrator(Language(language)).tell(Event(0, Reminder(topic, 1), (0, 1))).spoken
    assert spoken.endswith("!" if topic is Topic.PLAY_STOCK else ".")


def test_a_run_that_another_arm_lays_is_the_movers():
    script = handed_over(Script().turn(Move(1, 1, 1)), Move(1, 2, 1), 2).lay(Move(1, 3, 1))
    result = with_run(script, 4, 5, seat=2, fan_mm=5).lay(discard(1, 9)).refereed()
    assert result.moves == [*builds(1, 1, 2, 3, 4, 5), discard(1, 9)]


def with_a_player_gone():
    """The second of three plays one turn, and is then passed over once."""
    game = Script(((7, 7, 8), (11, 11, 12), (9, 9, 10)))
    game.turn(Move(1, 1, 1), discard(1, 5)).turn(Move(2, 2, 1), discard(2, 6))
    game.turn(Move(3, 3, 1), discard(3, 12))
    return without_the_second(game, 4)


def without_the_second(game, card):
    game.turn(discard(1, card + 1)).wait(3)
    return game.turn(Move(3, card, 1)).wait(5).lay(discard(3, card + 5)).wait(2)


def test_a_player_who_has_left_the_table_is_spoken_of_only_once():
    game = with_a_player_gone()
    once = mark(game)
    result = without_the_second(without_the_second(game, 5), 6).refereed()
    spoken = result.spoken_of("code", "t")
    assert [(code, t < once) for code, t in spoken] == [("out_of_turn", True)]
    assert (result.table.players, result.table.build(1), result.of("remind")) == (3, 6, [])


def test_a_player_who_comes_back_has_their_turn_again():
    game = without_the_second(with_a_player_gone(), 5).turn(discard(1, 2))
    back = mark(game)
    game.turn(Move(2, 6, 1), discard(2, 3)).turn(discard(3, 4)).turn(discard(1, 3)).wait(3)
    result = game.turn(Move(3, 7, 1)).refereed()
    assert [card for card, t in result.spoken_of("card", "t") if t > back] == [7]
    assert Move(2, 6, 1) in result.moves


def test_a_player_who_is_back_and_has_drawn_is_not_passed_over():
    game = with_a_player_gone().turn(discard(1, 2))
    back = mark(game)
    actors.draw(game.stage, 2)
    result = game.wait(3).turn(Move(3, 5, 1)).refereed()
    assert [seat for seat, t in result.spoken_of("seat", "t") if t > back] == [3]
