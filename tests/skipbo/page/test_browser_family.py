"""The page for a family: read from afar, on a phone, with full hands, and aloud. In Chromium."""

import pytest
from playwright.sync_api import expect

from referee.problem import Problem
from referee.rules import NO_CARD, WILD, Move, Source
from skipbo.speech.loudspeaker import OwnLoudspeaker
from skipbo.storage import preferences
from tests.support.browsing import LAPTOP, PHONE, press
from tests.support.evening import Evening
from tests.support.hosted import eventually, hosted
from tests.support.programs import needs_espeak
from tests.support.scripted import Script, builds, discard, lying, mark, with_sighting

FINGER_PX = 44
SIX_STOCKS = tuple((5, 5, top) for top in range(7, 13))
COUNT_SOUNDS = """() => {
  const start = AudioBufferSourceNode.prototype.start;
  window.sounds = [];
  AudioBufferSourceNode.prototype.start = function () {
    sounds.push(this.buffer.duration);
    start.call(this);
  };
}"""


def boxes(locator):
    return [each.bounding_box() for each in locator.all()]


def test_a_second_screen_opens_on_the_big_view_with_the_piles_in_the_tables_order(browser):
    game = Script().turn(Move(1, 1, 4), *builds(1, 1, 2, 3), discard(1, 5))
    game.turn(*builds(2, 1, WILD, pile=2), discard(2, 9)).turn(discard(1, 12, 2))
    with Evening() as evening:
        evening.deal(game.observations()).until().serve()
        page = browser(evening.act("choose", link="").state["link"]["url"])
        expect(page.locator("#board #banner strong")).to_have_text("Tom's turn")
        expect(page.locator("canvas")).to_be_hidden()
        expect(page.locator("#board .builds .card")).to_have_text(["4", "3", "2", "1"])
        rows = page.locator(".seat-row")
        expect(rows.first.locator("button .card")).to_have_text(["9", "5", "12"])
        expect(rows.last.locator("button .card")).to_have_text(["10", "9"])
        assert min(box["height"] for box in boxes(page.locator("#board .card"))) > 90
        assert page.evaluate("(m) => m.scrollHeight <= m.clientHeight", page.query_selector("main"))


def test_on_a_phone_every_pile_of_six_players_is_corrected_from_a_fingers_width(browser):
    game = Script(SIX_STOCKS).turn(Move(1, 1, 1), discard(1, 1))
    for seat in range(2, 7):
        game.turn(discard(seat, seat))
    with Evening(stock=3, names=()) as evening:
        page = browser(evening.deal(game.observations()).until().serve(), viewport=PHONE)
        tags = page.locator(".picture .stock .tag span")
        expect(tags).to_have_count(6)
        labels = page.locator(".picture .tag span, .player strong")
        assert labels.evaluate_all("(all) => all.every((e) => e.scrollWidth <= e.clientWidth)")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        for control in ("#undo", "#pause"):
            expect(page.locator(control)).to_be_in_viewport(ratio=1)
        sizes = boxes(page.locator("#table button:visible"))
        press(page, "Correct a pile")
        piles = page.locator("dialog button.target")
        expect(piles).to_have_count(len(evening.state["piles"]))
        assert min(min(box["width"], box["height"]) for box in sizes + boxes(piles)) >= FINGER_PX
        press(page, "Player five's discard pile 1, 5")
        page.get_by_role("group", name="The top card is").get_by_role("button", name="8").click()
        eventually(lambda: evening.result.table.discard(5, 1) == (8,))


def test_on_a_phone_undo_stays_under_the_finger_when_redo_appears(browser):
    with Evening() as evening:
        evening.deal(Script().turn(*builds(1, 1, 2, 3)).observations()).until()
        page = browser(evening.serve(), viewport=PHONE)
        expect(page.locator("#undo")).to_have_text("Undo Léa's 3")
        box = page.locator("#undo").bounding_box()
        for card in (3, 2):
            page.mouse.move(0, 0)
            with page.expect_response("**/api/order"):
                page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            assert (evening.state["redo"], evening.state["paused"]) == (f"Léa's {card}", False)
            expect(page.locator("#redo")).to_have_text(f"Redo Léa's {card}")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_card_in_a_hand_is_not_labelled(browser):
    game = Script().turn(Move(1, 1, 1), discard(1, 5))
    held = lying(99, 11, 0.0, 9.0)
    held = held._replace(top=held.top._replace(at_edge=True))
    with Evening() as evening:
        evening.deal(with_sighting(game.observations(), game.stage.t - 3, held)).until()
        page = browser(evening.serve())
        hand = page.locator(".pile.private")
        expect(hand).to_have_accessible_name("Not in play, hidden")
        expect(hand).to_be_empty()


def test_a_call_marks_its_piles_and_is_repeated_and_overruled_by_one_key(browser, said):
    game = Script().turn(*builds(1, 1, 2), Move(1, 9, 1, Source.STOCK))
    with Evening() as evening:
        page = browser(evening.deal(game.observations()).until().serve())
        press(page, "Big view")
        expect(page.locator("#board button.called")).to_have_accessible_name("Building pile 1, 9")
        expect(page.locator("#board .meant")).to_have_accessible_name("Léa's stock, face down")
        fine = page.get_by_role("button", name="That was fine").bounding_box()
        assert fine["width"] > 250 and fine["height"] > 100
        page.keyboard.press("r")
        eventually(lambda: said[1:] == ["Léa, put your nine back. It needs a three."] * 2)
        page.keyboard.press("Space")
        expect(page.locator("#board .builds .card").first).to_have_text("10")
        expect(page.locator("#banner strong")).to_have_text("Léa's turn")


def test_house_rules_go_from_the_page_to_the_record_and_the_win_is_an_occasion(browser, said):
    game = Script(((1,), (5, 5, 5))).turn(Move(1, 9, 2))
    game.lay(Move(1, 1, 1, Source.STOCK, reveals=NO_CARD))
    with Evening(stock=3) as evening:
        page = browser(evening.serve())
        lea = page.locator("#own-help").get_by_role("group", name="Léa")
        lea.get_by_label("Stock").fill("1")
        lea.get_by_label("Stock").blur()
        eventually(lambda: evening.state["choices"]["stocks"])
        lea.get_by_label("Tips").click()
        eventually(lambda: evening.state["choices"]["tips"])
        page.get_by_text("Fouls that we let pass").click()
        page.get_by_label("Starting a pile without a 1").click()
        expect(page.locator("#allowed-count")).to_have_text("(1)")
        expect(page.get_by_label("Play to 500 points")).not_to_be_checked()
        press(page, "Start")
        expect(page.locator("#table")).to_be_visible()
        evening.deal(game.observations()).until()
        expect(page.locator("#banner.won .confetti")).to_be_attached()
        expect(page.locator(".player").first).to_contain_text("1 game won")
        setup = evening.result.of("setup")[-1]
        assert (setup["stocks"], setup["allow"]) == ([1, 3], ["bad_start"])
        assert said[1:] == ["Léa, look at your stock!", "Léa wins the game. Well done!"]
        press(page, "Set up")
        page.get_by_label("Play to 500 points").click()
        press(page, "Table")
        expect(page.locator("#banner")).to_contain_text("That is 40 points.")
    remembered = {"stocks": (1,), "tips": (0,), "allow": ("bad_start",), "points": True}
    assert eventually(lambda: preferences.recall()[0]) == remembered


@needs_espeak
def test_a_screen_is_the_loudspeaker_at_the_speed_chosen(browser, monkeypatch):
    on_the_computer = []
    monkeypatch.setattr(OwnLoudspeaker, "play", lambda *_: on_the_computer.append(1) or True)
    monkeypatch.setattr("skipbo.page.http.screens.ANSWER_S", 10**4)
    monkeypatch.setattr("skipbo.page.http.screens.GONE_AFTER_S", 10**4)
    with Evening(speaks=True) as evening:
        page = browser(evening.serve(), "--disable-audio-output")
        page.evaluate(COUNT_SOUNDS)
        press(page, "Voice")
        press(page, "Test the voice")
        eventually(lambda: on_the_computer)
        with page.expect_response(lambda answer: "/api/sound" in answer.url):
            press(page, "Play the sound on this screen")
        page.get_by_role("combobox", name="Voice").select_option(index=1)
        eventually(lambda: page.evaluate("sounds.length") == 1)
        page.get_by_label("Speed").fill("100")
        eventually(lambda: page.evaluate("sounds.length") == 2)
        usual, slow = page.evaluate("sounds")
        assert (usual > 1, slow > usual, on_the_computer) == (True, True, [1])
        assert preferences.recall()[0].keys() == {"voice", "speed"}
        evening.session.notifier.close()


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_no_button_moves_when_the_voices_are_listed(browser, viewport):
    voices = [
        {"id": str(n), "name": f"A voice with quite a long name, number {n}"} for n in (1, 2, 3)
    ]
    with Evening() as evening:
        page, waiting = browser(evening.serve(), viewport=viewport), []
        page.route("**/api/voices", lambda route: waiting.append(route))
        press(page, "Voice")
        controls = page.locator("dialog :is(button, input)")
        eventually(lambda: controls.count() and waiting)
        before = boxes(controls)
        waiting[0].fulfill(json={"voices": voices})
        expect(page.locator("dialog option")).to_have_count(3)
        assert boxes(controls) == before
        expect(page.get_by_role("combobox", name="Voice")).to_have_value("1")


def test_with_no_webcam_the_page_leads_with_the_phone(browser, monkeypatch):
    def missing(name):
        raise Problem("camera_missing", number=name)

    monkeypatch.setattr("skipbo.session.feed.open_source", missing)
    with hosted(None, camera="0") as remote:
        page = browser(remote.url)
        expect(page.locator(".trouble")).to_contain_text("a phone can film the table")
        press(page, "Film with a phone")
        expect(page.get_by_role("img", name="QR code")).to_be_visible()
        page.get_by_text("Where to put the phone").click()
        expect(page.locator("#setup details").first).to_contain_text("80 cm for two")


def test_in_the_practice_each_player_hears_their_card_and_no_game_begins(
    browser, said, monkeypatch
):
    monkeypatch.setattr("skipbo.page.jobs.Jobs.advice", lambda _: {"problem": "none"})
    game = Script()
    begun = mark(game)
    game.lay(Move(1, 7, 1)).wait(2).lay(Move(2, WILD, 2))
    with Evening() as evening:
        page = browser(evening.deal(game.observations()).until(begun).serve())
        press(page, "30-second practice")
        expect(page.locator("dialog")).to_contain_text("Léa, lay a card in the middle.")
        evening.until()
        expect(page.locator("dialog .card")).to_have_text(["7", "★"])
        assert said == [
            "Léa, lay a card in the middle.",
            "I see a seven. Tom, lay a card in the middle.",
            "I see a wild card. Well done! Take your cards back, and press Start.",
        ]
        assert not evening.state["begun"]


def test_the_filming_phone_shows_the_advice_which_is_also_said_once(browser, said, monkeypatch):
    advice = "I see three stocks out of four: move the phone back."
    looks = []
    look = {"good": False, "advice": [advice], "spoken": advice, "flips": [0, 0], "cards": []}
    monkeypatch.setattr("skipbo.page.jobs.preview", lambda *_: looks.append(1) or look)
    monkeypatch.setattr("skipbo.page.jobs.SHARED_FOR_S", 0)
    with Evening() as evening:
        url = evening.deal(Script().observations()).until().serve()
        link = evening.act("choose", link="").state["link"]["url"]
        flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
        page = browser(link, *flags, viewport=PHONE)
        press(page, "Make this phone the camera")
        expect(page.locator("#filming #advice")).to_contain_text(advice)
        while len(looks) < 4:
            page.request.get(f"{url}/api/advice")
        assert said == [advice]
