"""Games followed and corrected through the page's routes, without a browser."""

import os
from pathlib import Path

import cv2
import pytest

from referee.rules import NO_CARD, Move, Source
from skipbo.page import history
from skipbo.storage import saved_games
from tests.support.commands import QUIET, lines_of
from tests.support.drawn import laid_out, lettered_cards
from tests.support.evening import Evening
from tests.support.hosted import Reel, film_of, hosted
from tests.support.scripted import Result, Script, builds, discard, mark, won_at_once
from vision.capture.sources import Frame


def after(first, second):
    """One film, then another on the same clock."""
    t = 0
    for t, image in first:
        yield Frame(t, image)
    yield from (Frame(t + 0.1 + frame.t, frame.image) for frame in second)


def test_a_late_tap_does_not_overrule_a_newer_call():
    game = Script().turn(Move(1, 1, 1), Move(1, 9, 1))
    with hosted(reel := Reel(film_of(game))) as remote:
        reel.run_to()
        assert remote.send("accept", call="an earlier one").status_code == 400
        before, now = (remote.http.get(f"/api/foul?when={w}").content for w in ("before", "after"))
        assert remote.state["call"] and before != now


def test_setting_up_judges_nothing_until_start_and_shows_the_seats():
    game = Script().turn(Move(1, 9, 1))
    with hosted(reel := Reel(film_of(game))) as remote:
        reel.run_to(1)
        assert remote.act("choose", names=["Léa", "Tom"], stock=12)["held"]
        preview = remote.http.get("/api/advice").json()
        seats = {card["chair"]: card["corners"][0][1] for card in preview["cards"]}
        assert preview["good"] and seats[0] > 0.5 > seats[1]
        reel.run_to()
        assert not remote.state["begun"]
        assert not remote.act("start")["setting_up"]


def test_a_deck_is_taught_from_the_camera_or_a_photo_and_used_only_after_a_yes():
    photo = laid_out(lettered_cards())
    with hosted(reel := Reel([Frame(0, photo)])) as remote:
        reel.run_to()
        post = remote.http.post
        assert "not a picture" in post("/api/teach?name=a", content=b"text").json()["problem"]
        assert post("/api/teach?name=Été").status_code == 200
        assert remote.http.get("/api/sheet?name=Été").content.startswith(b"\x89PNG")
        assert remote.state["decks"] == [] and remote.act("keep_deck", name="Été")["decks"] == [
            "Été"
        ]
        jpeg = cv2.imencode(".jpg", photo)[1].tobytes()
        assert post("/api/teach?name=Photo", content=jpeg).status_code == 200
        remote.act("keep_deck", name="Photo")
        assert sorted(remote.state["decks"]) == ["Photo", "Été"]
        assert remote.state["choices"]["deck"] == "Photo"


def test_the_next_deal_is_recognised_and_the_match_is_kept_between_sessions(tmp_path):
    events, names = tmp_path / "e.jsonl", ("Léa", "Tom")
    reel = Reel(after(film_of(won_at_once()), film_of(won_at_once_later())))
    with hosted(reel, stock=2, names=names, events=events, points=True) as remote:
        reel.run_to()
        state = remote.state
        assert (state["game"], [player["points"] for player in state["players"]]) == (2, [70, 0])
        assert state["result"]["score"] == "That is 35 points. Léa: 70 points."
        games = remote.http.get("/api/games").json()["games"]
        steps = remote.http.get(f"/api/games/{games[1]['id']}").json()["steps"]
        assert [step["players"][0]["left"] for step in steps] == [2, 0]
    assert lines_of(tmp_path / "e-2.jsonl")[-1]["match"] == [70, 0]
    assert lines_of(events)[-1]["match"] == [35, 0]
    with hosted(reel := Reel(film_of(won_at_once())), stock=2, names=names[::-1]) as remote:
        reel.run_to()
        assert [player["points"] for player in remote.state["players"]] == [35, 70]
        assert not remote.act("new_match")["begun"]


def won_at_once_later():
    game = Script(((2,), (8, 8))).wait(6)
    return game.turn(Move(1, 1, 1), Move(1, 2, 1, Source.STOCK, reveals=NO_CARD))


def test_the_page_offers_an_unfinished_game_that_it_sees_on_the_table():
    game = Script().turn(*builds(1, 1, 2), discard(1, 5))
    stopped = mark(game)
    frames = film_of(game.wait(8).turn(Move(2, 10, 1)))
    with hosted(reel := Reel(frames), names=("Léa", "Tom")) as remote:
        reel.run_to(stopped)
    with hosted(reel := Reel(frames)) as remote:
        reel.run_to(stopped + 4)
        assert remote.state["held"] and not remote.state["begun"]
        remote.act("resume", game=remote.state["offer"]["id"])
        reel.run_to()
        assert remote.state["call"]["text"].startswith("Tom, take back your ten. It needs a three")


def test_the_next_deal_is_recognised_after_a_full_table_and_in_another_light():
    won = Script(((3,), (5, 5))).turn(*builds(1, 1, 2), Move(1, 1, 2), discard(1, 8))
    won.turn(Move(2, 1, 3), discard(2, 4)).turn(Move(1, 3, 1, Source.STOCK, reveals=NO_CARD))
    dimmer = (Frame(t, image // 2) for t, image in film_of(Script(((2, 2), (8, 8))).wait(12)))
    with hosted(reel := Reel(after(film_of(won.wait(4)), dimmer)), stock=2) as remote:
        reel.run_to(won.stage.t - 1)
        assert remote.state["result"]
        reel.run_to()
        assert [(p["top"], p["points"]) for p in remote.state["players"]] == [(2, 35), (8, 0)]


def test_a_camera_that_comes_back_at_another_size_keeps_the_game(tmp_path):
    game = Script().turn(*builds(1, 1, 2), discard(1, 5))
    lost = mark(game)

    def faulty(t, image):
        cropped = cv2.resize(image[:, 160:-160], (640, 480), interpolation=cv2.INTER_AREA)
        return Frame(t, image if t < lost else None if t < lost + 5 else cropped)

    frames = (faulty(*frame) for frame in film_of(game.wait(9).turn(*builds(2, 3, 9))))
    with hosted(reel := Reel(frames), events=tmp_path / "e.jsonl") as remote:
        reel.run_to(lost + 4.5)
        assert "camera has stopped" in remote.state["trouble"]
        reel.run_to()
        assert remote.state["trouble"] is None
    result = Result(lines_of(tmp_path / "e.jsonl"))
    assert [move.card for move in result.moves] == [1, 2, 5, 3]
    assert result.remarks == ["cannot_see", "taken_up", "wrong_number"]


def test_the_last_minute_is_saved_and_replays_to_the_same_call(skipbo, tmp_path):
    game = Script().turn(*builds(1, 1, 2), discard(1, 5)).wait(65).turn(*builds(2, 3, 10))
    frames = (f for f in film_of(game) if not 16 < f.t < 70 or round(f.t * 10) % 10 == 0)
    with hosted(reel := Reel(frames), names=("Léa", "Tom")) as remote:
        reel.run_to()
        report = Path(remote.http.post("/api/report").json()["path"])
    status, out, _ = skipbo("watch", report, "--events", tmp_path / "e.jsonl", *QUIET)
    assert (status, "Tom, take back your ten. It needs a four" in out) == (0, True)
    assert (
        out.count("plays a three") == 1 and len(Result(lines_of(tmp_path / "e.jsonl")).moves) == 4
    )
    assert len(list((tmp_path / "home" / "games").glob("*.jsonl"))) == 1


@pytest.fixture
def waiting(monkeypatch):
    """What a voice that never gets to speak has been given."""
    waiting = []

    class Stuck:
        def __init__(self, *_):
            self.stop = self.finish = lambda: None
            self.hush, self.loudspeakers = waiting.clear, []

        def say(self, text, **_):
            waiting.append(text)

    monkeypatch.setattr("skipbo.session.notifier.Voice", Stuck)
    return waiting


def test_a_foul_is_spoken_once_with_the_page_closed(waiting):
    with Evening(speaks=True) as evening:
        evening.deal(Script().turn(*builds(1, 1, 2, 3, 4, 11)).wait(6).observations()).until()
    assert waiting[1:] == ["Léa, take back your eleven. It needs a five."]


def test_after_a_reset_the_page_the_voice_and_the_rules_agree(waiting):
    fouled, dealt = Script().turn(*builds(1, 1, 9)), Script(((3, 3), (6, 6))).wait(2)
    called = mark(fouled)
    reel = Reel(after(film_of(fouled), film_of(dealt.turn(Move(2, 1, 1)))))
    with hosted(reel, names=("Léa", "Tom"), speaks=True) as remote:
        reel.run_to(called)
        assert remote.state["call"] and waiting
        state = remote.act("new_game")
        assert (state.get("call"), state["moves"], waiting) == (None, [], [])
        reel.run_to(fouled.stage.t + 0.5)
        remote.act("start")
        reel.run_to()
        state = remote.state
        assert (waiting, [p["turn"] for p in state["players"]]) == (["Tom starts."], [False, True])
        assert [pile["needs"] for pile in state["builds"]] == [2]


def test_a_correction_drops_the_speech_that_was_waiting(waiting):
    with Evening(speaks=True) as evening:
        evening.deal(Script().turn(*builds(1, 1, 2, 9)).observations()).until()
        assert "your nine" in waiting[-1]
        state = evening.act("card", place=evening.state["builds"][0]["place"], card=3).state
        assert (waiting, state["builds"][0]["needs"]) == (["Sorry, my mistake. Play on, Léa."], 4)
        evening.act("choose", muted=True).act("undo")
        assert waiting == []


def test_a_corrected_card_teaches_the_reader():
    game = Script().turn(Move(1, 1, 1), discard(1, 5))
    laid = mark(game)
    game.turn(discard(2, 5)).turn(discard(1, 8, 2))
    with hosted(reel := Reel(film_of(game))) as remote:
        reel.run_to(laid)
        (five,) = [pile for pile in remote.state["piles"] if pile["role"] == "discard"]
        remote.act("card", place=five["place"], card=12)
        reel.run_to()
        assert [p["card"] for p in remote.state["piles"] if p["role"] == "discard"] == [12, 12, 8]


def test_seats_swapped_after_a_win_are_for_the_next_game_unless_they_mend_this_one():
    with Evening(stock=1) as evening:
        evening.deal(won_at_once().observations()).until()
        for kind, first, winner in (("choose", "Tom", "Léa wins"), ("rename", "Zoé", "Zoé wins")):
            assert winner in evening.act(kind, names=[first, "Léa"]).state["result"]["winner"]
            assert winner in history.listing(evening.settings.language)["games"][0]["outcome"]
        assert evening.act("new_match").state["held"]


def test_a_mere_deal_is_not_saved_nor_taken_for_an_unfinished_game():
    for game, saved in ((Script(), 0), (Script().turn(Move(1, 1, 1)), 1)):
        with hosted(reel := Reel(film_of(game))):
            reel.run_to()
        assert len(saved_games.newest_first()) == saved
    with hosted(reel := Reel(film_of(Script().wait(6).turn(Move(1, 9, 1))))) as remote:
        reel.run_to()
        assert remote.state["call"]


def test_teaching_a_deck_pauses_a_game_until_it_goes_on():
    with Evening() as evening:
        evening.deal(Script().turn(Move(1, 1, 1)).observations()).until()
        assert evening.act("hold").state["paused"] and not evening.act("start").state["paused"]


def test_files_that_go_missing_during_a_session_stop_nothing(tmp_path):
    game, events = Script().turn(*builds(1, 1, 2)), tmp_path / "out" / "e.jsonl"
    laid = mark(game)
    with hosted(reel := Reel(film_of(game.lay(Move(1, 3, 1)))), events=events) as remote:
        reel.run_to(laid)
        saved_games.newest_first()[0].path.unlink()
        reel.run_to()
        assert Result(saved_games.newest_first()[0].lines()).table.builds[0] == 3
        if os.name == "posix":
            events.parent.rename(tmp_path / "moved")
            events.parent.touch()
            assert "events_lost" in remote.act("new_game")["warnings"]
