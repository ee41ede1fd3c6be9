"""What is learnt from the cards of one table: its deck, its sixes and its back."""

import json
from unittest import mock

import cv2
import numpy as np
import pytest

from models.drawing import lettering, ornaments, paint
from models.drawing.deck import DeckStyle
from models.shapes import rectify
from models.spec import BACK_CLASS, CLASS_COUNT, OTHER_CLASS, WILD_CLASS
from referee.observation import Doubt
from referee.rules import Move
from skipbo.demo.artwork import demo_artwork
from tests.support.drawn import laid_out, lettered_cards, printed_cards, saved
from tests.support.scripted import Script, builds
from vision.pipeline import Pipeline
from vision.recognition import templates
from vision.recognition.backs import Backs
from vision.recognition.numerals import NINE, SIX, Numerals
from vision.recognition.recogniser import Recogniser, convinces
from vision.recognition.templates import Deck

BLUE, GREEN, RED = (190, 90, 20), (50, 150, 30), (40, 40, 200)


def crops_of(cards):
    outline = paint.rectangle(np.array([70.0, 70.0]), 60, 0.1)
    tables = [cv2.resize(demo_artwork().table, (140, 140)) for _ in cards]
    for table, card in zip(tables, cards, strict=True):
        paint.paste(table, card, outline)
    return [rectify(table, outline) for table in tables]


@pytest.fixture
def numbered():
    def draw(colours, underlines=()):
        style = DeckStyle(np.random.default_rng(0), [lettering.BUILT_IN_FONT])
        style.weight, style.paper, style.border, style.one = 3, (245, 248, 250), 6, None
        style.coloured_field, style.ornament, style.underlines = True, ornaments.plain, underlines
        style.numeral_height, style.stretch, style.index_height = 62, 0.95, 19
        cards = []
        for face in range(WILD_CLASS):
            # No longer than this: the demo's artwork is drawn once, and kept for every test.
            with mock.patch.object(paint, "vivid", return_value=colours[face // 4]):
                cards.append(style.card(face))
        return crops_of(cards)

    return draw


def having_seen(crops, faces, decks=()):
    recogniser = Recogniser(decks, False, None)
    for face in faces:
        recogniser.learn(crops[face])
    return recogniser


def test_a_bare_six_is_in_doubt_until_the_decks_colours_settle_it(numbered):
    crops = numbered((BLUE, GREEN, RED))
    alone = having_seen(crops, []).read(crops[NINE])
    assert alone[SIX] > 0.1 and alone[NINE] < 0.9 and convinces(alone)
    recogniser = having_seen(crops, [0, 4, 7, 9])
    assert recogniser.read(crops[SIX])[SIX] > 0.9
    assert recogniser.read(crops[NINE])[NINE] > 0.9


def test_in_one_colour_bare_cards_come_to_even_odds(numbered):
    crops = numbered((RED, RED, RED))
    recogniser = having_seen(crops, [*range(12)] * 3)
    for face in (SIX, NINE):
        assert recogniser.read(crops[face])[[SIX, NINE]] == pytest.approx([0.5, 0.5], abs=0.15)


def test_an_underlined_six_settles_the_nine(numbered):
    crops = numbered((RED, RED, RED), underlines=(6,))
    assert having_seen(crops, [NINE, NINE, SIX]).read(crops[NINE])[NINE] > 0.95


def scans(shared, name):
    files = [shared / "decks" / name / f"{number}.png" for number in range(1, 13)]
    faces = [
        cv2.resize(cv2.imread(str(f)), (104, 160), interpolation=cv2.INTER_AREA) for f in files
    ]
    return crops_of([cv2.cvtColor(face, cv2.COLOR_BGR2BGRA) for face in faces])


@pytest.mark.parametrize("name", ["fan", "swirl", "triangle", "white"])
def test_six_and_nine_are_read_in_each_scanned_deck(shared, name):
    crops = scans(shared, name)
    recogniser = having_seen(crops, [0, 3, 4, 6, 7, 10, 11])
    assert [recogniser.read(crops[face])[face] > 0.9 for face in (SIX, NINE)] == [True, True]


@pytest.mark.parametrize(("cards", "is_unknown"), [(lettered_cards, True), (printed_cards, False)])
def test_it_says_whether_it_knows_the_deck_until_that_is_taught(cards, is_unknown):
    crops = crops_of(cards())
    for decks, expected in (([], is_unknown), ([Deck("ours", tuple(enumerate(crops)))], False)):
        recogniser = having_seen(crops, range(14), decks)
        tops = [recogniser.read(crop) for crop in crops]
        recogniser.weigh_the_game(tops[:8], tops[12:])
        assert recogniser.is_deck_unknown == expected


def test_a_doubt_outlasts_the_cards_that_raised_it_until_numbers_are_read():
    number, back, strange = np.eye(CLASS_COUNT)[[4, BACK_CLASS, OTHER_CLASS]]
    recogniser, doubts = Recogniser((), False, None), []
    for brought in ([strange] * 2, [strange, 0.7 * number], [number], [number] * 2):
        recogniser.weigh_the_game(brought, [back])
        doubts.append(recogniser.is_deck_unknown)
    assert doubts == [True, True, True, False]


def test_print_and_a_coaster_do_not_make_a_known_deck_unknown():
    number, back, strange = np.eye(CLASS_COUNT)[[4, BACK_CLASS, OTHER_CLASS]]
    recogniser = Recogniser((), False, None)
    for brought, found in (
        ([], [strange] * 3),
        ([strange], [back]),
        ([], [back, *[number, strange] * 2]),
    ):
        recogniser.weigh_the_game(brought, found)
        assert not recogniser.is_deck_unknown


def test_vision_tells_the_referee_that_it_does_not_know_the_deck():
    pipeline, table = Pipeline(), laid_out(lettered_cards(), width=60)
    assert [pipeline.observe(n / 5, table) for n in range(10)][-1].doubt is Doubt.UNKNOWN_DECK


@pytest.mark.parametrize(("doubt", "is_accused"), [(None, True), (Doubt.UNKNOWN_DECK, False)])
def test_nobody_is_accused_while_the_deck_is_unknown(doubt, is_accused):
    game = Script().turn(*builds(1, 1, 2, 3)).wait(2).regret(Move(1, 11, 1))
    result = game.refereed([seen._replace(doubt=doubt) for seen in game.observations()])
    assert bool(result.of("foul") + result.of("ask")) == is_accused


def test_see_is_sure_of_no_symbol_of_an_unknown_deck_and_offers_to_learn_it(skipbo, tmp_path):
    photo = saved(tmp_path / "a.png", laid_out(lettered_cards(), width=60))
    cards = json.loads(skipbo("see", photo, "--json")[1])["cards"]
    assert max(card["confidence"] for card in cards if card["card"] != "back") < 0.5
    assert "skipbo calibrate" in skipbo("see", photo)[1]


def test_more_decks_take_no_more_aligning_and_the_table_may_change_decks(monkeypatch):
    ours, theirs = crops_of(lettered_cards()), crops_of(printed_cards())
    aligned, likeness = [], templates.likeness
    monkeypatch.setattr(templates, "likeness", lambda *given: aligned.append(1) or likeness(*given))
    decks = [Deck(str(number), tuple(enumerate(ours))) for number in range(10)]
    recogniser = having_seen(theirs, range(14), decks)
    assert recogniser.deck_name is None and len(aligned) <= 14
    are_read_again = [recogniser.learn(crop) for crop in ours]
    assert (recogniser.deck_name, sum(are_read_again)) == ("0", 1)
    for crop in theirs:
        recogniser.learn(crop)
    assert recogniser.deck_name is None


def test_a_wild_that_first_read_as_the_back_gives_way_to_the_draw_pile():
    wild, back = crops_of(lettered_cards()[WILD_CLASS:])
    backs, as_a_back = Backs(), np.eye(CLASS_COUNT)[BACK_CLASS]
    for crop in (wild, back, back):
        backs.consider(crop, as_a_back)
    assert [backs.sharpened(c, as_a_back).argmax() for c in (wild, back)] == [
        WILD_CLASS,
        BACK_CLASS,
    ]


@pytest.mark.parametrize(("colours", "is_settled"), [((BLUE, GREEN, RED), 1), ((RED,) * 3, 0)])
@pytest.mark.parametrize(("face", "lookalike"), [(6, 0), (1, NINE), (4, NINE)])
def test_a_doubt_between_two_numbers_is_settled_by_their_colours(
    numbered, colours, is_settled, face, lookalike
):
    crops, numerals, odds = numbered(colours), Numerals(), np.zeros(CLASS_COUNT)
    for seen in (2, 7, 10):
        numerals.note(crops[seen], seen)
    odds[[face, lookalike, OTHER_CLASS]] = 0.6, 0.3, 0.1
    after = numerals.shared_out(crops[face], odds)
    assert after[face] == pytest.approx(0.9 if is_settled else 0.6, abs=0.01)
    assert (after[OTHER_CLASS], after.sum()) == pytest.approx((0.1, 1))


def test_a_striped_back_stays_a_back_however_its_outline_falls_on_the_stripes():
    stripes = np.indices((72, 48)).sum(0) // 6 % 2
    back = np.uint8([RED, (240, 240, 240)])[stripes]
    backs, as_a_back = Backs(), np.eye(CLASS_COUNT)[BACK_CLASS]
    backs.consider(back, as_a_back)
    for shift in range(12):
        assert backs.sharpened(np.roll(back, shift, 1), as_a_back).argmax() == BACK_CLASS


def test_a_card_that_has_only_the_backs_colours_does_not_become_its_model():
    halves, stripes = np.indices((72, 48))[0] // 36, np.indices((72, 48))[1] // 12 % 2
    back, lookalike = (np.uint8([RED, (240, 240, 240)])[shapes] for shapes in (halves, stripes))
    backs, (as_a_wild, as_a_back) = Backs(), np.eye(CLASS_COUNT)[[WILD_CLASS, BACK_CLASS]]
    backs.consider(back, 0.6 * as_a_back + 0.4 * as_a_wild)
    backs.consider(lookalike, as_a_back)
    assert backs.sharpened(back, (as_a_back + as_a_wild) / 2)[BACK_CLASS] > 0.99
