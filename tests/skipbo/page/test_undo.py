"""Undo and Redo cover every correction, and outlast a restart and a change of camera."""

import json

import pytest

from referee.entries import SetStock
from referee.rules import WILD, Move
from referee.top_cards import TopCards
from skipbo.storage import preferences, recordings, saved_games
from tests.support.commands import QUIET, lines_of
from tests.support.evening import Evening
from tests.support.scripted import Script, builds, discard, mark, two_card_game

FOUND_S = 3  # for a new referee to find the piles


def restart(evening):
    return settled(evening.restart().take_up())


def change_camera(evening):
    evening.session.look_afresh()
    return settled(evening)


def settled(evening):
    return evening.until(evening.t + FOUND_S)


def under_way(evening):
    """A still moment that lasts. Later, Tom builds a three on the wild."""
    game = Script().turn(*builds(1, 1, WILD), discard(1, 5))
    still = mark(game)
    return evening.deal(game.wait(30).turn(Move(2, 3, 1)).observations()).until(still)


def place_of(evening, card):
    return next(pile["place"] for pile in evening.state["piles"] if pile["card"] == card)


def shown(evening):
    state = evening.state
    piles = sorted((str(p["card"]), p["role"], p["seat"], p["needs"]) for p in state["piles"])
    return state["players"], state["moves"], piles


MISTAKES = {
    "the names": lambda e: e.act("rename", names=["Tom", "Léa"]),
    "Tom's count": lambda e: e.act("stock", seat=2, left=9),
    "the turn given to Léa": lambda e: e.act("turn", seat=1),
    "the number needed": lambda e: e.act("need", place=place_of(e, "wild"), need=11),
    "the pile's role": lambda e: e.act("role", place=place_of(e, 5), role="discard", seat=2),
}


# After a restart, the card itself would show this one to be wrong.
MISREAD = {"the corrected card": lambda e: e.act("card", place=place_of(e, 5), card=8)}


@pytest.mark.parametrize("name", MISTAKES | MISREAD)
def test_every_kind_of_correction_is_named_undone_and_redone(name):
    with Evening() as evening:
        right = shown(under_way(evening))
        wrong = shown((MISTAKES | MISREAD)[name](evening))
        assert (evening.state["undo"], wrong != right) == (name, True)
        assert shown(evening.act("undo")) == right and evening.state["redo"] == name
        assert shown(evening.act("redo")) == wrong


@pytest.mark.parametrize("interrupt", [restart, change_camera])
@pytest.mark.parametrize("name", MISTAKES)
def test_a_correction_is_named_undone_and_redone_after_an_interruption(name, interrupt):
    with Evening() as evening:
        right = shown(interrupt(under_way(evening)))
        wrong = shown(interrupt(MISTAKES[name](evening)))
        assert (evening.state["undo"], wrong != right) == (name, True)
        assert shown(interrupt(evening.act("undo"))) == right
        assert (evening.state["undo"], evening.state["redo"]) == ("Léa's 5", name)
        assert shown(settled(evening.act("redo"))) == wrong
        result = evening.act("undo").until().result
    assert ([move.card for move in result.moves], result.foul) == ([1, WILD, 5, 3], None)
    assert result.of("foul") == result.of("ask") == []


@pytest.mark.parametrize("names", [(), ("Léa",)])
def test_names_given_to_players_who_had_none_are_undone_and_redone(names):
    with Evening(names=names) as evening:
        unnamed = shown(under_way(evening))
        named = shown(evening.act("rename", names=["Léa", "Tom"]))
        assert shown(evening.act("undo")) == unnamed
        assert "Tom" not in preferences.recall()[0]["names"]
        assert shown(evening.act("redo")) == named


def test_undo_goes_back_through_a_later_move_to_what_was_said_before_a_restart():
    with Evening() as evening:
        under_way(evening).act("rename", names=["Eva", "Tom"]).act("stock", seat=2, left=9)
        restart(evening).until(evening.t + 33)
        named = []
        for _ in range(3):
            named.append(evening.state["undo"])
            evening.act("undo")
        assert named == ["Tom's 3", "Tom's count", "the names"]
        assert evening.state["choices"]["names"] == ["Léa", "Tom"]
        assert evening.result.table.stock_left == (4, 4)


def test_that_was_fine_is_undone_after_a_restart_and_the_card_is_asked_about():
    called = mark(game := Script().turn(*builds(1, 1, 9)))
    with Evening() as evening:
        evening.deal(game.wait(20).observations()).until(called)
        restart(evening.act("accept", call=evening.state["call"]["id"]))
        assert evening.act("undo").until().state["call"]["question"]
        assert evening.result.table.builds[0] == 1


@pytest.mark.parametrize("is_another_won", [False, True])
def test_a_new_match_is_undone_after_a_restart_unless_a_game_has_counted_for_it(is_another_won):
    game, middle = two_card_game()
    with Evening(stock=2) as evening:
        for _ in range(2):
            evening.act("new_game").deal(game).act("start").until()
        left = evening.act("new_game").deal(game).act("start").until(middle).state["current"]
        evening.act("new_match").restart()
        if is_another_won:
            evening.act("new_game").deal(game).act("start").until().act("new_game")
        settled(evening.deal(game).skip_to(middle).act("resume", game=left))
        assert (evening.state["undo"] == "the new match") != is_another_won
        assert evening.act("undo").points == ([35, 0] if is_another_won else [70, 0])


def test_an_undo_from_before_a_restart_replays_exactly(skipbo, tmp_path):
    with Evening() as evening:
        restart(under_way(evening).act("stock", seat=2, left=9)).act("record")
        lines = settled(evening).act("undo").until().session.game.lines
    events = tmp_path / "e.jsonl"
    assert skipbo("watch", recordings.newest_first()[0].path, "--events", events, *QUIET)[0] == 0
    assert lines_of(events) == json.loads(json.dumps(lines))


@pytest.mark.parametrize("kept", [0, 30, -30])
def test_a_damaged_log_costs_only_the_undoing_of_corrections(kept):
    with Evening() as evening:
        log = saved_games.log_path(
            under_way(evening).act("stock", seat=2, left=9).session.game.path
        )
        evening.restart()
        log.write_bytes(log.read_bytes()[:kept])
        state = settled(evening.take_up()).state
        assert (state["undo"], state["players"][1]["left"]) == ("the last update", 9)


def test_undo_reaches_back_past_its_checkpoints():
    with Evening() as evening:
        under_way(evening)
        for left in range(16):
            evening.session.act(SetStock(2, 5 + left % 2))
        assert restart(evening).act("undo").result.table.stock_left == (4, 5)
        while evening.state["undo"] == "Tom's count":
            evening.act("undo")
        assert evening.result.table.stock_left == (4, 4)


def test_a_win_that_is_undone_and_redone_counts_though_the_table_has_been_cleared():
    with Evening(stock=2, points=True) as evening:
        evening.deal(two_card_game()[0]).until().session.look_afresh()
        evening.cards = TopCards()
        for _ in range(2):
            assert evening.state["undo"] == "Léa's 3"
            assert not evening.act("undo").state.get("result")
            assert not evening.result.table.winners
            assert evening.act("redo").state["result"] and evening.points[0] == 35
        assert evening.act("stock", seat=2, left=1).points[0] == 30


@pytest.mark.parametrize("interrupt", [lambda e: e.restart().take_up(), lambda e: e.deal([])])
def test_a_game_whose_piles_are_being_looked_for_says_so(interrupt):
    with Evening() as evening:
        assert not under_way(evening).state["looking"]
        assert interrupt(evening).until(evening.t).state["looking"]
