"""No route gives a picture in which a hand of cards can be read."""

from contextlib import closing

import cv2
import httpx
import numpy as np
import pytest

from benchmarks.simulation import handling
from referee.observation import Observation
from referee.rules import NO_CARD, Move, Source
from skipbo.demo import actors
from skipbo.page.playback import Playback
from skipbo.recording.file import Recording
from skipbo.recording.recorder import save_report
from skipbo.storage import recordings
from tests.support import evening as evenings
from tests.support.evening import Evening
from tests.support.paths import SAMPLES
from tests.support.scripted import Script, discard, lying, mark, with_sighting
from vision.capture import jpeg
from vision.capture.sources import Frame

REPORT = SAMPLES / "v1.skipbo-report"
SHARP, VEILED = 150, 30  # the spread of the grey levels


@pytest.fixture(autouse=True)
def stripes(monkeypatch):
    grey = np.tile(np.uint8([0, 0, 0, 0, 255, 255, 255, 255]), (360, 80))
    monkeypatch.setattr(evenings, "PICTURE", np.dstack([grey] * 3))


def contrast(answer, corners, flips=(False, False)):
    image = jpeg.decoded(answer.raise_for_status().content)
    x, y = np.rint(abs(np.mean(corners, axis=0) - flips) * image.shape[1::-1]).astype(int)
    return np.ptp(image[y - 3 : y + 3, x - 4 : x + 4, 1])


def with_a_card_in_hand(game):
    held = lying(99, 11, 0.0, 9.0)
    held = held._replace(top=held.top._replace(at_edge=True))
    return with_sighting(game.observations(), 3, held)


def stock_and_hand(state):
    stock = next(pile for pile in state["piles"] if pile["role"] == "stock")
    return stock["corners"], next(pile["corners"] for pile in state["piles"] if pile["private"])


@pytest.mark.parametrize("flips", [(False, False), (True, False)], ids=["plain", "mirrored"])
def test_the_live_picture_and_a_fouls_snapshots_show_the_piles_alone(monkeypatch, flips):
    monkeypatch.setattr(evenings._Eyes, "flips", flips)
    game = Script().wait(2).turn(Move(1, 1, 1), Move(1, 9, 1))
    with Evening() as evening, httpx.Client(base_url=evening.serve(), trust_env=False) as http:
        stock, hand = stock_and_hand(evening.deal(with_a_card_in_hand(game)).until().state)
        for route in ("picture", "foul?when=before", "foul?when=after"):
            answer = http.get(f"/api/{route}")
            assert contrast(answer, stock, flips) > SHARP, route
            assert contrast(answer, hand, flips) < VEILED, route


def test_a_recording_is_veiled_too_and_ends():
    game = Script().wait(2).turn(Move(1, 1, 1)).wait(2)
    with (
        Evening(record=True) as evening,
        httpx.Client(base_url=evening.serve(), trust_env=False, timeout=None) as http,
    ):
        stock, hand = stock_and_hand(evening.deal(with_a_card_in_hand(game)).until().state)
        (kept,) = recordings.newest_first()

        def at(t):
            return http.get("/api/recording", params={"name": kept.path.name, "t": t})

        for t in (12, 10):
            assert contrast(at(t), stock) > SHARP and contrast(at(t), hand) < VEILED
        assert (at(1000).status_code, at("soon").status_code) == (204, 400)


def test_a_hand_that_was_called_a_stock_is_veiled_in_the_recording_once_that_is_undone():
    game = Script()
    dealt = mark(game)
    with (
        Evening(record=True) as evening,
        httpx.Client(base_url=evening.serve(), trust_env=False, timeout=None) as http,
    ):
        evening.deal(with_a_card_in_hand(game.wait(2).turn(Move(1, 1, 1)))).act("start")
        evening.until(dealt).act("role", place=99, role="stock", seat=1)
        evening.act("rename", names=["Zoé", "Tom"]).act("undo")
        stock, hand = stock_and_hand(evening.until().state)
        (kept,) = recordings.newest_first()
        shown = http.get("/api/recording", params={"name": kept.path.name, "t": dealt + 1})
        assert contrast(shown, stock) > SHARP and contrast(shown, hand) < VEILED


def test_a_bug_report_of_version_one_is_veiled_but_for_its_piles():
    with closing(Playback()) as playback, closing(Recording(REPORT)) as report:
        shown = jpeg.decoded(playback.picture_at(REPORT, report.duration_s))
        *_, (_, whole) = report.frames()
    assert 0.01 < (cv2.absdiff(shown, whole).max(2) < 12).mean() < 0.25


def test_a_recording_that_has_lost_its_outlines_is_all_veiled():
    with Evening() as evening:
        game = evening.deal(Script().turn(Move(1, 1, 1)).observations()).until().session.game
        log = [entry for entry in game.log if b"Outlines" not in bytes(entry)]
        path = save_report([(log, [Frame(game.clock, evenings.PICTURE)])], None, "a")
    with closing(Playback()) as playback:
        assert np.ptp(jpeg.decoded(playback.picture_at(path, 0))[..., 1]) < VEILED


def test_the_picture_is_whole_only_while_there_is_no_hand_to_hide():
    game = Script(((1,), (5,)))
    dealt = mark(game)
    game.wait(3).turn(Move(1, 1, 1, Source.STOCK, reveals=NO_CARD))
    with (
        Evening(stock=1) as evening,
        httpx.Client(base_url=evening.serve(), trust_env=False) as http,
    ):

        def is_whole():
            return contrast(http.get("/api/picture"), [(0.1, 0.1)]) > SHARP

        evening.deal(game.observations()).until(dealt)
        assert not is_whole()
        evening.act("choose", stock=1).until(dealt + 1)
        assert is_whole()
        evening.act("start").until(dealt + 3)
        assert not is_whole()
        assert evening.until().state["result"] and is_whole()


def test_a_game_that_waits_to_be_taken_up_stays_veiled():
    game = Script().turn(Move(1, 1, 1), discard(1, 5))
    stopped = mark(game)
    with Evening() as evening:
        evening.deal(game.wait(10).observations()).until(stopped).restart().until()
        assert evening.state["held"] and evening.state["offer"]
        answer = httpx.get(f"{evening.serve()}api/picture", trust_env=False)
        assert contrast(answer, [(0.1, 0.1)]) < VEILED


def test_after_a_restart_the_picture_is_veiled_until_the_table_proves_bare():
    game = Script().turn(Move(1, 1, 1), discard(1, 5))
    with Evening() as evening:
        evening.deal(game.wait(4).observations()).until().restart()
        evening.deal(Observation(tenths / 10) for tenths in range(40))
        with httpx.Client(base_url=evening.serve(), trust_env=False) as http:
            evening.until(1)
            assert contrast(http.get("/api/picture"), [(0.1, 0.1)]) < VEILED
            evening.until()
            assert contrast(http.get("/api/picture"), [(0.1, 0.1)]) > SHARP


def test_a_game_that_is_left_by_new_game_stays_veiled_while_it_is_on_offer():
    game = Script().turn(Move(1, 1, 1), discard(1, 5))
    left = mark(game)
    with Evening() as evening:
        evening.deal(game.wait(4).observations()).until(left).act("new_game").until()
        assert evening.state["offer"]
        answer = httpx.get(f"{evening.serve()}api/picture", trust_env=False)
        assert contrast(answer, [(0.1, 0.1)]) < VEILED


def test_the_next_deal_is_veiled_from_when_the_won_table_is_cleared():
    game = Script(((1,), (5,))).turn(Move(1, 1, 1, Source.STOCK, reveals=NO_CARD))
    for spot in [s for s, cards in game.wait(6).stage.piles.items() if cards and s.kind != "draw"]:
        handling.pick_up(game.stage, 1, spot)
    cleared = mark(game)
    actors.deal(game.stage, ((2,), (8,)))
    with (
        Evening(stock=1) as evening,
        httpx.Client(base_url=evening.serve(), trust_env=False) as http,
    ):
        won = evening.deal(game.wait(3).observations()).until(cleared).session.game
        while evening.ahead:
            assert contrast(http.get("/api/picture"), [(0.1, 0.1)]) < VEILED, evening.t
            evening.until(evening.t + 0.3)
        assert won.result and evening.session.game is not won
