"""No tap and no fault loses points, names, games or decks."""

import errno
import io
import json
import os
from contextlib import closing
from datetime import timedelta

import cv2
import pytest

from referee.problem import Problem
from referee.rules import NO_CARD, Move, Source
from skipbo.demo import actors
from skipbo.language import Language
from skipbo.page import history
from skipbo.session import phone_camera
from skipbo.session.feed import CameraFeed
from skipbo.storage import preferences, saved_games
from skipbo.storage.decks import DeckStore
from skipbo.storage.summary import now
from tests.support.damage import stored
from tests.support.drawn import laid_out, lettered_cards, printed_cards, saved
from tests.support.evening import PICTURE, Evening
from tests.support.hosted import Reel, hosted
from tests.support.paths import SAMPLE_DECK, SAMPLES
from tests.support.scripted import Script, blurred, builds, discard, mark, two_card_game
from vision.capture.sources import Frame

GAME, MIDDLE = two_card_game()


def won(evening):
    return evening.act("new_game").deal(GAME).act("start").until()


def test_finishing_an_older_game_adds_its_points_to_those_won_since():
    with Evening(stock=2) as evening:
        older = evening.deal(GAME).until(MIDDLE).state["current"]
        assert won(evening).points == [35, 0]
        evening.act("new_game").deal(GAME).skip_to(MIDDLE).act("resume", game=older).until()
        assert (evening.points, evening.state["game"]) == ([70, 0], 2)
        assert won(evening.restart()).points == [105, 0]


def test_a_new_match_outlasts_a_restart():
    with Evening(stock=2) as evening:
        won(evening).act("new_match").restart()
        assert won(evening).points == [35, 0]
        assert won(evening.restart()).points == [70, 0]


def test_a_game_between_others_takes_nobodys_points():
    for names, points in [(("Léa", "Tom"), 35), (("Zoé", "Max"), 35), (("Léa", "Tom"), 70)]:
        with Evening(stock=2, names=names) as evening:
            assert won(evening).points == [points, 0]


def test_the_match_file_of_version_one_opens_and_a_damaged_one_is_named():
    with Evening(stock=2) as evening:
        won(evening)
        stored("match.json", (SAMPLES / "match-v1.json").read_bytes())
        assert won(evening.restart()).points == [70, 0]
    stored("match.json", b"{")
    with hosted(None, camera="phone") as remote:
        assert "damaged_match" in remote.state["warnings"]


@pytest.mark.parametrize("is_dealt_again", [False, True])
def test_a_win_on_a_full_disk_is_saved_once_there_is_room(monkeypatch, is_dealt_again):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "full")

    with Evening(stock=2) as evening:
        evening.deal(GAME).until(MIDDLE)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            assert evening.until().state["result"]
            if is_dealt_again:
                evening.act("new_game")
            assert not saved_games.newest_first()[0].summary.is_won
        evening.controller.see(None)
        assert saved_games.newest_first()[0].summary.is_won
        assert "journal_lost" not in evening.state["warnings"]


def test_fewer_players_leave_the_other_names_saved():
    preferences.remember({"names": ("Léa", "Tom", "Zoé", "Max")})
    with Evening(names=("Léa", "Tom", "Zoé", "Max")) as evening:
        state = evening.act("choose", players=2).act("choose", names=["Max", "Eva"]).state
        assert state["choices"]["names"] == ["Max", "Eva", "Zoé"]
    with Evening(names=("Max", "Eva")) as evening:
        evening.act("choose", names=["Eva", "Max"])
    assert preferences.recall()[0]["names"] == ("Eva", "Max", "Zoé")


@pytest.mark.parametrize("typed", ["0", "12.5", "?", "1000"])
def test_a_stock_size_that_cannot_be_is_refused_by_name(typed):
    with Evening() as evening, pytest.raises(Problem, match="bad_stock"):
        evening.act("choose", stock=typed)


@pytest.mark.parametrize("choice", [{"names": ["Eva"]}, {"stock": 9}, {"link": None}])
def test_a_choice_made_after_start_does_not_stop_the_referee(choice):
    with Evening() as evening:
        evening.deal(Script().turn(*builds(1, 1, 9)).observations()).act("start").until(1)
        assert evening.act("choose", **choice).until().state["call"]


@pytest.mark.parametrize(("opened_s", "is_started"), [(1, False), (1, True), (8, True)])
def test_closing_teach_a_deck_goes_on_as_before(opened_s, is_started):
    game = Script().wait(1).turn(Move(1, 1, 1)).wait(8).lay(Move(1, 9, 1))
    with Evening() as evening:
        evening.deal(game.observations()).until(opened_s)
        before = (evening.act("start") if is_started else evening).state
        assert any(evening.act("hold").state[key] for key in ("held", "paused"))
        assert evening.act("release").state["setting_up"] == before["setting_up"]
        assert evening.until().state["call"]


def test_closing_teach_a_deck_does_not_end_a_pause():
    with Evening() as evening:
        evening.deal(Script().turn(Move(1, 1, 1)).observations()).until().act("pause")
        assert evening.act("hold").act("release").state["paused"]


def first_crop(name):
    return DeckStore().load(name).samples[0][1].tobytes()


def test_a_deck_is_replaced_only_once_its_sheet_is_confirmed_and_can_be_brought_back(skipbo):
    assert skipbo("decks", "import", SAMPLE_DECK, "Ours")[0] == 0
    old, photo = first_crop("Ours"), laid_out(lettered_cards(), width=70)
    with hosted(reel := Reel([Frame(0, photo)])) as remote:
        reel.run_to()
        remote.act("choose", deck="Ours")
        assert remote.http.post("/api/teach?name=ours").json()["replaces"]
        assert remote.http.get("/api/sheet?name=ours").content.startswith(b"\x89PNG")
        assert first_crop("Ours") == old
        assert remote.send("keep_deck", name="other").status_code == 400
        remote.act("keep_deck", name="ours")
        assert first_crop("Ours") != old and remote.state["replaced_decks"] == ["ours"]
        assert preferences.recall()[0]["deck"] is None  # Later evenings go by the cards in view.
        remote.act("restore_deck", name="ours")
    assert first_crop("Ours") == old


def test_the_command_asks_before_it_replaces_a_deck(skipbo, tmp_path, monkeypatch):
    class Keyboard(io.StringIO):
        def isatty(self):
            return True

    assert skipbo("decks", "import", SAMPLE_DECK, "d")[0] == 0
    old, photo = first_crop("d"), saved(tmp_path / "a.png", laid_out(printed_cards(), width=60))
    monkeypatch.setattr("sys.stdin", Keyboard("no\noui\n"))
    assert "is as it was" in skipbo("calibrate", "d", photo)[1] and first_crop("d") == old
    assert "decks restore" in skipbo("calibrate", "d", photo)[1] and first_crop("d") != old
    assert skipbo("decks", "restore", "d")[0] == skipbo("decks", "remove", "d")[0] == 0
    assert skipbo("decks", "restore", "d")[0] == 0 and first_crop("d") == old
    assert "no earlier deck" in skipbo("decks", "restore", "e")[2]


def test_a_damaged_remembered_deck_stops_nothing(skipbo, tmp_path, monkeypatch):
    assert skipbo("decks", "import", SAMPLE_DECK, "d")[0] == 0
    stored("settings.json", json.dumps({"version": 2, "deck": "d"}).encode())
    with hosted(None, camera="phone", deck="d") as remote:
        next((tmp_path / "home" / "decks").iterdir()).write_bytes(b"PK")
        state = remote.act("new_game") and remote.act("start")
        assert "deck_left_out" in state["warnings"] and state["choices"]["deck"] is None
    monkeypatch.setattr("skipbo.page.hosting.host", lambda *_: None)
    status, _, err = skipbo("watch", "--no-voice")
    assert (status, "is damaged" in err) == (0, True)


def test_a_second_phone_takes_over_with_a_new_view_and_the_first_is_told():
    def post(phone, width):
        picture = cv2.imencode(".jpg", laid_out(printed_cards(), [2], width=width))[1].tobytes()
        return remote.http.post(f"/api/frame?phone={phone}", content=picture)

    with hosted(None, camera="phone") as remote:
        remote.until(lambda state: post("first", 20) and state["picture"] == [260, 180])
        remote.until(lambda state: post("second", 30) and state["picture"] == [390, 270])
        answer = post("first", 20)
        assert (answer.status_code, "Another phone" in answer.text) == (409, True)
        assert post("second", 30).is_success


def test_a_second_phone_of_the_same_make_is_looked_through_afresh(monkeypatch):
    monkeypatch.setattr(phone_camera, "SILENT_AFTER_S", 0.01)
    feed, views = CameraFeed("phone"), []
    with Evening() as evening, closing(feed.frames()) as frames:
        evening.deal(Script().observations()).skip_to(1)
        for phone in ["first"] * 3 + ["second"] * 3:
            feed.put(PICTURE, phone)
            evening.session.see(next(frames), feed.source)
            views.append(evening.session.pipeline)
    assert views[0] is views[2] is not views[5]


def test_stepping_through_shows_fouls_and_wilds():
    game = Script().turn(*builds(1, 1, 13)).regret(Move(1, 9, 1)).lay(Move(1, 3, 1), discard(1, 5))
    with Evening() as evening:
        played = evening.deal(game.observations()).until().state["current"]
    steps = history.steps(played, Language("en"))["steps"]
    assert [step["wilds"][0] for step in steps] == [False, False, True, False, False]
    assert [(at, text) for at, step in enumerate(steps) for text in step["fouls"]] == [
        (2, "Then a foul: Léa builds the wrong number (9). The card is taken back.")
    ]


def test_a_card_that_could_not_be_read_is_called_and_looked_back_on_with_no_number():
    called = mark(game := Script().turn(*builds(1, 1, 11)))
    with Evening() as evening:
        state = evening.deal(blurred(game.observations(), {11: 0.6, 10: 0.4})).until(called).state
    steps = history.steps(state["current"], Language("en"))["steps"]
    assert state["call"]["text"] == "Léa, take back your card. It needs a two."
    assert steps[1]["fouls"] == ["Then a foul: Léa builds the wrong number."]


@pytest.mark.parametrize("is_taken_back", [True, False])
def test_stepping_through_shows_a_foul_that_was_asked_about_if_it_was_taken_back(is_taken_back):
    asked = mark(game := Script().turn(*builds(1, 1, 3)))
    actors.take_back(game.stage, Move(1, 3, 1))
    with Evening() as evening:
        call = evening.deal(game.observations()).until(asked).state["call"]
        (evening.until() if is_taken_back else evening.act("accept", call=call["id"]))
        steps = history.steps(evening.state["current"], Language("en"))["steps"]
    text = "Then a foul: Léa builds the wrong number (3). The card is taken back."
    assert call["question"] and steps[1]["fouls"] == [text] * is_taken_back


def test_past_games_give_their_lengths_and_the_standings_of_tonight_and_the_season(monkeypatch):
    last_month = now() - timedelta(days=30)
    with Evening(stock=2) as evening:
        with monkeypatch.context() as patch:
            patch.setattr("skipbo.session.game.now", lambda: last_month)
            won(evening).act("new_game")
        won(evening.act("choose", names=["Tom", "Léa"]))
        times = [line["t"] for line in evening.result.lines]
    listed = history.listing(Language("en"))
    assert [game["names"] for game in listed["games"]] == [["Tom", "Léa"], ["Léa", "Tom"]]
    assert listed["games"][0]["length_s"] == round(times[-1] - times[0]) > 10
    assert [tuple(row.values()) for row in listed["tonight"]] == [
        ("Tom", 1, 1, 35),
        ("Léa", 1, 0, 0),
    ]
    assert [tuple(row.values()) for row in listed["season"]] == [
        ("Tom", 2, 1, 35),
        ("Léa", 2, 1, 35),
    ]


@pytest.mark.parametrize("other", [(b'"film":null', b'"film":"demo"'), (b"Tom", b"Zoe")])
def test_the_match_outlasts_any_number_of_demos_and_of_other_peoples_games(other):
    with Evening(stock=2) as evening:
        played = won(evening).session.game.path.read_bytes()
        later = played.replace(*other).replace(b'"order":', b'"order":1')
        for number in range(120):
            stored(f"games/9{number}.jsonl", later)
        assert won(evening.restart()).points == [70, 0]


def test_the_game_played_last_is_resumed_though_the_clock_has_gone_back(monkeypatch):
    with Evening(stock=2) as evening:
        with monkeypatch.context() as patch:
            patch.setattr("skipbo.session.game.now", lambda: now() + timedelta(days=1))
            older = evening.deal(GAME).until(MIDDLE).session.game.path
            evening.act("new_game")
        older.rename(older.with_stem("99990101"))
        newer = evening.deal(GAME).act("start").until(MIDDLE).session.game.path
    assert saved_games.to_resume(None).path == newer


def test_a_win_that_is_withdrawn_takes_its_score_with_it():
    game = Script(((2,), (5,))).turn(Move(1, 1, 1), Move(1, 2, 1, Source.STOCK, reveals=NO_CARD))
    gone = mark(game)
    with Evening(stock=5, points=True) as evening:
        evening.deal(game.wait(2).lay(discard(1, 9)).observations()).until(gone)
        assert evening.act("stock", seat=1, left=0).points == [50, 0]
        assert (evening.until().state["result"], evening.points) == (None, [0, 0])
        assert history.listing(Language("en"))["tonight"] == []
        assert won(evening.restart().act("choose", stock=2)).points == [35, 0]


def test_a_game_that_is_left_for_a_new_one_is_offered():
    with Evening(stock=2) as evening:
        left = evening.deal(GAME).until(MIDDLE).state["current"]
        assert evening.act("new_game").state["offer"]["id"] == left
        assert evening.take_up().until().points == [35, 0]


def test_undo_names_a_swap_and_takes_it_back_rather_than_a_move():
    with Evening(stock=2) as evening:
        won(evening).act("new_game").deal(GAME).act("start").until(MIDDLE)
        before = evening.state
        swapped = evening.act("rename", names=["Tom", "Léa"]).state
        assert (before["undo"], swapped["undo"], evening.points) == (
            "Léa's 2",
            "the names",
            [0, 35],
        )
        undone = evening.act("undo").state
        assert [undone[key] for key in ("players", "moves")] == [before["players"], before["moves"]]
        assert preferences.recall()[0]["names"] == ("Léa", "Tom")
        assert evening.act("redo").state["players"] == swapped["players"]


def test_a_new_match_in_mid_game_can_be_undone():
    with Evening(stock=2) as evening:
        won(evening).act("new_game").deal(GAME).act("start").until(MIDDLE)
        assert evening.act("new_match").points == [0, 0]
        assert evening.act("undo").until().points == [70, 0]
        assert won(evening.restart()).points == [105, 0]


def test_a_name_that_is_wrong_or_spelt_otherwise_costs_no_points():
    with Evening(stock=2) as evening:
        won(evening).act("new_game").act("choose", names=["Léa", "Zoé"])
        evening.deal(GAME).act("start").until(MIDDLE).act("rename", names=["Léa", "Tom"])
        assert evening.until().points == [70, 0]
        assert won(evening.restart().act("choose", names=["lea", "Tom"])).points == [105, 0]


def test_a_clock_that_is_put_back_costs_no_points(monkeypatch):
    ahead = now() + timedelta(hours=1)
    with Evening(stock=2) as evening:
        with monkeypatch.context() as patch:
            patch.setattr("skipbo.session.game.now", lambda: ahead)
            won(evening).act("new_game")
        assert [won(evening.restart()).points[0] for _ in range(2)] == [70, 105]
        assert won(evening.act("new_match").restart()).points == [35, 0]
