"""What is learnt of a player follows their name, and a referee that went quiet can be woken."""

from datetime import timedelta

import pytest

from referee import entries
from referee.api import Habits
from referee.rules import Move
from skipbo.storage import saved_games
from skipbo.storage.habits import habits_of
from skipbo.storage.summary import now
from tests.support.evening import Evening
from tests.support.scripted import Script, builds, mark


def slip():
    """Gives the observations, and a moment after the first player has taken a wrong card back."""
    game = Script().turn(*builds(1, 1, 2)).regret(Move(1, 4, 1))
    mended = mark(game)
    return game.wait(5).observations(), mended


def slips(evening):
    return [bool(habits.slips) for habits in evening.session.game.referee.snapshot().habits[:2]]


def dealt(evening):
    return evening.act("new_game").deal(Script().observations()).act("start").until()


def test_a_slip_follows_the_name_to_the_next_deal_another_chair_and_another_evening():
    with Evening() as evening:
        assert slips(evening.deal(slip()[0]).until()) == [True, False]
        assert slips(dealt(evening)) == [True, False]
        evening.act("choose", names=["Tom", "lea"]).act("start")
        assert slips(evening.deal(Script().observations()).until()) == [False, True]
    with Evening(names=("Zoé", "Léa")) as evening:
        assert slips(dealt(evening)) == [False, True]
    with Evening(names=("Zoé", "Max")) as evening:
        assert slips(dealt(evening)) == [False, False]


@pytest.mark.parametrize("has_its_log", [True, False])
def test_a_slip_outlasts_a_restart(has_its_log):
    seen, mended = slip()
    with Evening() as evening:
        path = evening.deal(seen).until(mended).session.game.path
        evening.restart()
        if not has_its_log:
            saved_games.log_path(path).unlink()
        assert slips(evening.take_up().until()) == [True, False]
    assert saved_games.newest_first()[0].summary.habits[0].slips


def test_a_player_with_no_name_is_known_by_their_chair_for_one_evening(monkeypatch):
    with Evening(names=()) as evening:
        games = [evening.deal(slip()[0]).until().session.game.summary]
    assert habits_of((), (), games)[0].slips
    monkeypatch.setattr("skipbo.storage.habits.now", lambda: now() + timedelta(days=1))
    assert habits_of((), (), games)[0] == Habits()


@pytest.mark.parametrize(("beginners", "remark"), [([], "ask"), ([0], "wrong_number")])
def test_a_beginners_skipped_number_is_called_outright(beginners, remark):
    with Evening() as evening:
        evening.act("choose", beginners=beginners).act("start")
        evening.deal(Script().turn(*builds(1, 1, 3)).observations()).until()
        assert evening.result.remarks == [remark]


def test_a_referee_that_went_quiet_calls_again_once_it_is_asked_to():
    game, calls = Script().turn(Move(1, 1, 1)), []
    for card in (11, 10, 9):
        calls.append(mark(game.lay(Move(1, card, 1))))
    with Evening() as evening:
        evening.deal(game.wait(2).lay(Move(1, 8, 1)).observations())
        for called in calls:
            evening.until(called).session.act(entries.Accept())
        referee = evening.session.game.referee
        assert referee.snapshot().is_quiet
        evening.session.add(entries.SpeakUp())
        assert not referee.snapshot().is_quiet
        assert evening.until().result.of("foul")[-1]["card"] == 8
