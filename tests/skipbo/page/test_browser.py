"""The page in a real Chromium, and its main paths in Firefox."""

import http.server
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from itertools import chain
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.simulation.troubles.filters import filtered
from benchmarks.simulation.troubles.movement import mirror
from referee.api import Options
from referee.rules import Move
from skipbo.demo.script import demo_film
from skipbo.language import Language
from skipbo.page.coaching.preview import preview
from skipbo.session import phone_camera
from skipbo.settings import Settings
from skipbo.storage import saved_games
from tests.support import stepped_film
from tests.support.browsing import FAKE_CAMERA, PHONE, in_firefox_too, press, tap
from tests.support.commands import lines_of
from tests.support.drawn import laid_out, printed_cards, saved
from tests.support.evening import Evening
from tests.support.hosted import (
    LOOPBACK,
    PATIENCE_S,
    Reel,
    film_of,
    free_port,
    hosted,
)
from tests.support.paths import ROOT
from tests.support.scripted import Result, Script, builds, discard, mark
from vision.capture import jpeg
from vision.capture.sources import Frame

WORST = 40  # the lowest quality that a phone sends
FIRST_DISCARD_S, FIRST_CALL_S = 15, 24  # in the demo, a moment after each
ANSWER_IS_BESIDE_THE_SNAPSHOTS = """() => {
    const box = (part) => document.querySelector(`#banner ${part}`).getBoundingClientRect();
    return box(".huge").left > box(".snapshots").right;
}"""


@contextmanager
def stepped_demo(*flags, port):
    """Gives the process, the page's address, and a function that plays the film up to a time."""
    command = [sys.executable, "-m", stepped_film.__name__, "demo", "--no-voice", "--port", port]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "errors": "replace"}
    with subprocess.Popen([*map(str, [*command, *flags])], cwd=ROOT, **pipes) as child:

        def play_to(t):
            print(t, file=child.stdin, flush=True)
            assert stepped_film.REACHED in child.stdout

        try:
            assert stepped_film.REACHED in child.stdout
            yield child, f"http://{LOOPBACK}:{port}", play_to
        finally:
            child.kill()


def test_the_demo_is_followed_to_its_winner_through_a_crash_and_names_stay_text(browser, tmp_path):
    port, events = free_port(), tmp_path / "e.jsonl"
    with stepped_demo("--names", "<b>Zoé</b>,Tom", "--points", port=port) as (child, url, play_to):
        page = browser(url)
        play_to(FIRST_DISCARD_S)
        expect(page.locator("#moves")).to_contain_text("<b>Zoé</b> discards a seven.")
        child.kill()
    expect(page.locator("#notices")).to_contain_text("does not answer")
    with stepped_demo("--resume", "--events", events, port=port) as (child, _, play_to):
        play_to(FIRST_DISCARD_S + 3)
        expect(page.locator("#notices")).to_be_empty()
        expect(page.locator("#moves li").last).to_contain_text("<b>Zoé</b> plays a one")
        play_to(FIRST_CALL_S)
        expect(page.locator("#banner")).to_contain_text("Tom, take back your ten. It needs a four.")
        play_to(demo_film().duration_s - 0.5)
        child.stdin.close()
        expect(page.locator("#banner")).to_contain_text("<b>Zoé</b> wins the game.")
        expect(page.locator("#banner")).to_contain_text("That is 40 points.")
        press(page, "Past games")
        press(page, "Step through")
        page.get_by_role("slider").press("End")
        expect(page.locator("#games")).to_contain_text("10 / 10 · <b>Zoé</b> plays an eight")
        assert page.locator("b", has_text="Zoé").count() == 0
        child.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        assert child.wait(PATIENCE_S) == 0 or os.name != "posix"
    result = Result(lines_of(events))
    assert (len(result.moves), result.table.winners, len(result.of("foul"))) == (10, (1,), 3)
    assert [game.summary.is_won for game in saved_games.newest_first()] == [True]


@in_firefox_too
def test_a_foul_is_shown_with_its_pictures_then_overruled_by_keyboard(browser):
    game = Script().turn(*builds(1, 1, 2, 9))
    with Evening() as evening:
        page = browser(evening.serve())
        with page.expect_response(lambda answer: "when=before" in answer.url) as before:
            evening.deal(game.observations()).until()
        assert before.value.ok
        expect(page.locator("#banner")).to_contain_text(
            "Léa, take back your nine. It needs a three."
        )
        expect(page.locator("figcaption")).to_have_text(["Before", "After"])
        press(page, "Français")
        expect(page.locator("#banner")).to_contain_text("ton neuf. Il faut un trois")
        assert page.evaluate(ANSWER_IS_BESIDE_THE_SNAPSHOTS)
        page.keyboard.press("Tab")
        while not page.evaluate("document.activeElement.closest('#banner') !== null"):
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#banner strong")).to_have_text("À toi, Léa")
        expect(page.locator("#builds .card").first).to_have_text("10")
        press(page, "Annuler")
        expect(page.locator("#banner")).to_contain_text("ton neuf. Il faut un trois")


def test_a_mirrored_camera_is_shown_the_right_way_round(browser):
    def first_stock(*filters):
        with hosted(reel := Reel(filtered(film_of(Script()), *filters)), names=("Léa",)) as remote:
            page = browser(remote.url)
            reel.run_to()
            box = page.locator(".pile.stock", has_text="Léa").first.bounding_box()
            turned = page.locator(".picture canvas").evaluate("(canvas) => canvas.style.transform")
            return (box["x"], box["y"]), turned

    (plain, as_it_is), (mirrored, turned) = first_stock(), first_stock(mirror)
    assert mirrored == pytest.approx(plain, abs=5)
    assert (as_it_is, turned) == ("scale(1, 1)", "scale(-1, 1)")


@pytest.mark.parametrize("held_from_s", [0, 3], ids=["mirror unknown", "mirror known"])
def test_a_mirrored_cameras_seats_lie_on_their_cards_while_setting_up(browser, held_from_s):
    plain = next(film_of(Script())).image
    blank = [Frame(0, plain * 0 + 128)]  # so that the game can be held before any card is read
    film = (Frame(t + 0.1, image) for t, image in filtered(film_of(Script()), mirror))
    with hosted(reel := Reel(chain(blank, film))) as remote:
        reel.run_to(held_from_s)
        remote.act("hold")
        reel.run_to()
        state = remote.state
        assert state["held"] and state["flips"] == [held_from_s > 0, False]
        page = browser(remote.url)
        expect(page.locator(".seat")).to_have_count(2)
        canvas = page.locator(".picture canvas")
        assert canvas.evaluate("(canvas) => canvas.style.transform") == "scale(-1, 1)"
        picture, seat = canvas.bounding_box(), page.locator(".seat[data-key='0']").bounding_box()
    cards = preview(plain, (False, False), None, Settings(Language("en"), Options()))["cards"]
    left = min(x for card in cards if card["chair"] == 0 for x, _ in card["corners"])
    assert (seat["x"] - picture["x"]) / picture["width"] == pytest.approx(left, abs=0.01)


def test_a_corrected_card_changes_the_next_verdict(browser):
    game = Script().turn(*builds(1, 1, 2, 3))
    laid = mark(game)
    with Evening() as evening:
        page = browser(evening.deal(game.lay(Move(1, 4, 1)).observations()).until(laid).serve())
        tap(page, "Building pile 1, 3")
        page.get_by_role("group", name="The top card is").get_by_role("button", name="8").click()
        expect(page.locator("#builds .card").first).to_have_text("9")
        evening.until()
        expect(page.locator("#banner")).to_contain_text("your four. It needs a nine")


@in_firefox_too
def test_counts_the_turn_and_seats_are_corrected_in_two_taps(browser):
    game = Script().turn(Move(1, 1, 1), discard(1, 5))
    with Evening() as evening:
        page = browser(evening.deal(game.observations()).until().serve(), viewport=PHONE)
        first = page.locator(".player").first
        first.click()
        press(page, "One more")
        expect(first.locator(".left b")).to_have_text("5")
        press(page, "It is Léa's turn")
        expect(page.locator("#banner strong")).to_have_text("Léa's turn")
        first.click()
        press(page, "Swap with Tom")
        expect(page.locator("#banner strong")).to_have_text("Tom's turn")
        press(page, "Correct a pile")
        press(page, "Tom's discard pile 1, 5")
        press(page, "A building pile")
        expect(page.locator("#builds button .card")).to_have_text(["2", "6"])
        overflow = page.locator("html").evaluate("(html) => html.scrollWidth - html.clientWidth")
        assert overflow == 0


@in_firefox_too
def test_a_deck_is_taught_from_a_photo_and_a_game_is_joined(browser, tmp_path):
    game = Script().turn(*builds(1, 1, 2), discard(1, 5))
    joined = mark(game)
    with Evening() as evening:
        evening.deal(game.wait(4).turn(Move(2, 9, 1)).observations()).skip_to(joined)
        page = browser(evening.serve())
        press(page, "Teach a deck")
        with page.expect_file_chooser() as chooser:
            press(page, "Use a photo")
        chooser.value.set_files(saved(tmp_path / "a.jpg", laid_out(printed_cards())))
        press(page, "Yes, use these cards")
        expect(page.locator("dialog")).to_contain_text("I know your cards now.")
        page.keyboard.press("Escape")
        press(page, "Join a game in progress")
        for name, left in (("Léa", "6"), ("Tom", "11")):
            page.get_by_role("group", name=name).get_by_label("Cards left").fill(left)
        page.get_by_role("group", name="Tom").get_by_label("Top card").select_option("10")
        page.get_by_role("group", name="Tom").get_by_label("To play").check()
        press(page, "Join")
        expect(page.locator("#banner")).to_contain_text("Looking for the piles")
        evening.until()
        expect(page.locator(".player .left b")).to_have_text(["6", "11"])
        expect(page.locator("#banner")).to_contain_text(
            "Tom, take back your nine. It needs a three"
        )


def test_a_phone_becomes_the_camera_and_shows_the_same_table(browser, tmp_path):
    """Chromium's camera plays in real time, so it films a still table. Moves are sent below."""
    video = tmp_path / "a.mjpeg"
    video.write_bytes(jpeg.encoded(next(film_of(Script())).image, 90) * 2)
    with hosted(None, camera="97", link=LOOPBACK, link_was_typed=True) as remote:
        laptop = browser(remote.url)
        expect(laptop.locator(".trouble")).to_contain_text("amera 97")
        laptop.get_by_role("textbox", name="Seat 1").fill("Léa")
        laptop.get_by_role("textbox", name="Seat 1").blur()
        expect(laptop.get_by_alt_text("QR code")).to_be_visible()
        url = laptop.locator(".code .path").inner_text()
        flag = f"--use-file-for-fake-video-capture={video}"
        phone = browser(url.partition("?")[0], *FAKE_CAMERA, flag, viewport=PHONE)
        expect(phone.locator("body")).to_have_text(
            "Scan the QR code on the referee's page to get in."
        )
        phone.goto(url)
        press(phone, "Make this phone the camera")
        expect(laptop.locator(".trouble")).to_be_hidden()
        press(laptop, "Start")
        stock = {"role": "button", "name": "Léa's stock, 9"}
        expect(laptop.get_by_role(**stock)).to_be_visible()
        press(phone, "Stop filming")
        expect(phone.get_by_role(**stock)).to_be_visible()


def test_a_phones_pictures_lead_to_a_called_foul(browser, monkeypatch):
    judged, now = threading.Semaphore(0), [0.0]
    clock = SimpleNamespace(monotonic=lambda: now[0], sleep=lambda _: judged.release())
    monkeypatch.setattr(phone_camera, "time", clock)
    monkeypatch.setattr(phone_camera, "SILENT_AFTER_S", PATIENCE_S)
    with hosted(None, camera="phone", names=("Léa", "Tom")) as remote:
        for now[0], image in film_of(Script().turn(Move(1, 1, 1), Move(1, 10, 1))):
            assert remote.http.post("/api/frame", content=jpeg.encoded(image, WORST)).is_success
            assert judged.acquire(timeout=PATIENCE_S)
        banner = browser(remote.url).locator("#banner")
        expect(banner).to_contain_text("Léa, take back your ten. It needs a two.")
        monkeypatch.setattr(phone_camera, "SILENT_AFTER_S", 0.05)
        remote.http.post("/api/frame", content=jpeg.encoded(image, 80))


def test_a_page_from_another_origin_can_neither_look_nor_act(browser):
    class Blank(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()

    attempt = """async (url) => {
        await fetch(`${url}/api/order`, {method: "POST", mode: "no-cors", body: '{"do":"pause"}'})
            .catch(() => {});
        const image = Object.assign(new Image(), {src: `${url}/api/picture`});
        const worked = (promise) => promise.then(() => true, () => false);
        return [await worked(fetch(`${url}/api/state`)), await worked(image.decode())];
    }"""
    other = http.server.ThreadingHTTPServer((LOOPBACK, 0), Blank)
    threading.Thread(target=other.serve_forever, daemon=True).start()
    with other, hosted(Reel(film_of(Script()))) as remote:
        stranger = browser(f"http://{LOOPBACK}:{other.server_port}/")
        assert stranger.evaluate(attempt, remote.url) == [False, False]
        assert not remote.state["held"]  # which is what a pause is, while setting up
        stranger.goto(remote.url)
        assert stranger.evaluate(attempt, remote.url) == [True, True]
        assert remote.state["held"]
        other.shutdown()
