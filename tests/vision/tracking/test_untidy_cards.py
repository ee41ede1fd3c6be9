"""Cards that are laid crosswise, or that are held and not laid at all."""

from dataclasses import replace

import numpy as np
import pytest

from models.drawing import paint
from models.spec import BACK_CLASS, CLASS_COUNT, NO_CARD_CLASS
from tests.support.drawn import laid_out, printed_cards
from vision import quads
from vision.detection.finder import Found
from vision.detection.scan import Scan
from vision.detection.scanner import Scanner
from vision.pipeline import Pipeline
from vision.recognition.recogniser import Recogniser
from vision.tracking.candidates import Candidate

WIDTH, SPOT, WILD = 60, np.array([390.0, 400.0]), 12


def table_with(*cards):
    """Two stocks, and these at one spot: each a face, a shift in card widths and an angle."""
    image = laid_out(printed_cards(), [6, None, 11], 3, width=WIDTH)
    for face, shift, angle in cards:
        paint.paste(image, printed_cards()[face], outline(shift, angle), (1, 2, 5, 0.3))
    return image


def outline(shift=(0, 0), angle=0.0):
    return np.float32(paint.rectangle(SPOT + np.multiply(shift, WIDTH), WIDTH, angle))


@pytest.mark.parametrize("turn", [0.5, 0.9, 1.2, 1.57])
@pytest.mark.parametrize("shift", [0.0, 0.15])
def test_the_top_card_of_a_crosswise_pile_is_outlined_and_read(turn, shift):
    pipeline = Pipeline()
    pile = [(1, (0, 0), 0), (WILD, (shift, 0), turn), (3, (0, shift), 0.05)]
    for depth in (1, 2, 3):
        for frame in range(10):
            pipeline.observe(depth + frame / 10, table_with(*pile[:depth]))
        (face, *pose), cards = pile[depth - 1], pipeline.cards().values()
        top = max(cards, key=lambda card: quads.overlap(card.corners, outline(*pose)))
        assert top.odds.argmax() == face and quads.overlap(top.corners, outline(*pose)) > 0.85
        assert len(cards) == 3


def test_a_pile_that_cannot_be_read_is_not_taken_for_an_empty_place(monkeypatch):
    pipeline, no_card = Pipeline(), np.eye(CLASS_COUNT, dtype=np.float32)[NO_CARD_CLASS]
    tables = [[]] * 5 + [[(0, (0, 0), 0)]] * 10 + [[(0, (0, 0), 0), (1, (0.05, 0), 0.3)]] * 25
    for frame, cards in enumerate(tables):
        if len(cards) == 2:
            monkeypatch.setattr(Recogniser, "read", lambda *_: no_card)
        seen = pipeline.observe(frame / 10, table_with(*cards))
    assert len(pipeline.cards()) == 3 and len(seen.hidden) == 1


@pytest.mark.parametrize(("sway", "piles"), [(0.0, 3), (0.01, 2)])
def test_a_card_in_the_fingers_is_a_pile_only_if_it_keeps_quite_still(monkeypatch, sway, piles):
    monkeypatch.setattr(Candidate, "may_be_held", lambda card, _: card.centre.imag > 5)
    pipeline = Pipeline()
    for frame in range(30):
        held = [(4, (sway * frame, 0), 0)] if frame > 3 else []
        pipeline.observe(frame / 10, table_with(*held))
    assert len(pipeline.cards()) == piles


def test_a_card_in_the_shadow_of_a_hovering_hand_is_still_the_same_card(monkeypatch):
    pipeline, table = Pipeline(), table_with((4, (0, 0), 0))
    shaded = table.copy()
    for row in range(358, 442, 28):
        shaded[row : row + 14, 350:430] = table[row : row + 14, 350:430] * 0.45
    looks = set()
    monkeypatch.setattr(Scan, "under_hand", lambda _, corners, margin: 0.1 * (margin > 0.5))
    for frame, image in enumerate([table] * 15 + [shaded] * 8 + [table] * 10):
        seen = pipeline.observe(frame / 10, image).sightings
        looks |= {each.top.look for each in seen if each.top.face == 5}
    assert len(looks) == 1


def with_a_card_laid(monkeypatch, listed):
    """Its sightings. `listed` alters the finder's cards, given its outline and whether it lies."""
    pipeline, sightings, scan = Pipeline(), [], Scanner.scan

    def scanned(*arguments):
        found = scan(*arguments)
        return replace(found, cards=listed(found.cards, found.frame.on_table(outline()), is_laid))

    monkeypatch.setattr(Scanner, "scan", scanned)
    for frame in range(40):
        is_laid = frame >= 25
        seen = pipeline.observe(frame / 10, table_with(*[(4, (0, 0), 0)] * is_laid))
        sightings += seen.sightings * is_laid
    return sightings


@pytest.mark.parametrize(("score", "piles"), [(0.6, 0), (0.9, 1)])
def test_what_reads_doubtfully_as_a_logo_needs_a_clear_outline(monkeypatch, score, piles):
    jumble = np.eye(CLASS_COUNT)[[WILD, BACK_CLASS, 0]].T @ (0.6, 0.2, 0.2)

    def listed(cards, spot, is_laid):
        if is_laid:
            monkeypatch.setattr(Recogniser, "read", lambda *_: jumble)
        return [Found(card.corners, score) for card in cards]

    assert len(with_a_card_laid(monkeypatch, listed)) == piles


def test_a_faint_outline_on_the_bare_table_does_not_stop_a_new_pile_being_compared(monkeypatch):
    def listed(cards, spot, is_laid):
        return cards if is_laid else [*cards, Found(spot, 0.3)]

    (laid,) = with_a_card_laid(monkeypatch, listed)
    assert laid.change.one_added > 0.5
