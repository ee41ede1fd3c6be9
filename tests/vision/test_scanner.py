"""The networks look again only where they have to, and leave nothing stale."""

import cv2
import numpy as np
import pytest

from tests.support.drawn import laid_out, printed_cards
from vision.detection.finder import Finder
from vision.pipeline import Pipeline

SLEEVE = (255, 0, 255)


def sleeve_odds(self, image, gain):
    """Marks the sleeve, and the table for a card's width beyond its end."""
    cells = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    is_sleeve = (cells == SLEEVE).all(2)
    return cv2.dilate(is_sleeve.astype(np.float32), np.ones((17, 1)))


def all_that_is_brown(self, image, gain):
    blue, green, red = cv2.split(cv2.resize(image, None, fx=0.5, fy=0.5).astype(int))
    return cv2.erode(((red > green) & (green > blue + 10)).astype(np.float32), np.ones((3, 3)))


def table_and_pipeline(monkeypatch):
    monkeypatch.setattr(Finder, "hand_odds", sleeve_odds)
    table, pipeline = laid_out(printed_cards(), range(5), width=60), Pipeline()
    for frame in range(10):
        pipeline.observe(frame / 10, table)
    return table, pipeline


def reach(pipeline, table, lengths, shadow=1.0):
    for frame, length in enumerate(lengths, 10):
        image = table.copy()
        beside = image[len(image) - length :, 430:480]
        beside[:] = beside * shadow
        image[len(image) - length :, 350:430] = SLEEVE
        pipeline.observe(frame / 10, image)


@pytest.mark.parametrize("shadow", [1.0, 0.65])
def test_no_card_is_looked_for_under_an_arm_that_passes_over_bare_table(monkeypatch, shadow):
    table, pipeline = table_and_pipeline(monkeypatch)
    looks, card_maps = [], Finder.card_maps
    monkeypatch.setattr(Finder, "card_maps", lambda *args: looks.append(1) or card_maps(*args))
    reach(pipeline, table, [60, 120, 180, 240, 180, 120, 60], shadow)
    assert pipeline.scan.hands.any() and not looks


def test_a_mark_that_spilt_from_an_arm_goes_when_the_arm_has(monkeypatch):
    table, pipeline = table_and_pipeline(monkeypatch)
    reach(pipeline, table, [60, 120, 180, 240, 200, 160, 120, 80, 40, *[0] * 20])
    assert not pipeline.scan.intruders.marked.any()


def test_a_pile_is_seen_to_go_from_a_table_that_is_itself_taken_for_a_hand(monkeypatch):
    monkeypatch.setattr(Finder, "hand_odds", all_that_is_brown)
    table, bare = (laid_out(printed_cards(), faces, width=60) for faces in (range(5), range(4)))
    pipeline = Pipeline()
    for frame in range(30):
        pipeline.observe(frame / 10, table)
    assert len(pipeline.cards()) == 5
    for frame in range(30, 60):
        pipeline.observe(frame / 10, bare)
    assert len(pipeline.cards()) == 4
