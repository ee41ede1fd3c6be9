"""Vision on short drawn films, with the finder's hand mask spoilt as real tables spoil it."""

from dataclasses import replace
from unittest import mock

import cv2
import numpy as np
import pytest

from benchmarks.simulation import handling
from benchmarks.simulation.films import SimulatedCamera, filmed
from benchmarks.simulation.stage import SLIDE, TOSS
from referee.rules import Move
from skipbo.demo.artwork import demo_artwork
from tests.support.scripted import Script
from vision.detection.finder import Finder
from vision.pipeline import Pipeline
from vision.tracking import appearance
from vision.tracking.focus import Focus
from vision.tracking.places import Place
from vision.tracking.print_filter import PrintFilter
from vision.view.frame import Pyramid

CAMERA = SimulatedCamera(size=(800, 450))
SKIPPED = Move(1, 11, 1)


def watch(script, **camera):
    pipeline, frames = Pipeline(), filmed(script.played, demo_artwork(), replace(CAMERA, **camera))
    return [pipeline.observe(*frame) for frame in frames]


def with_a_skipped_number(throw=None):
    script = Script().lay(Move(1, 1, 1))
    handling.send(script.stage, SKIPPED, throw)
    return script.wait(1.5)


def no_hands(image, odds):
    return odds * 0


def bare_table_for_skin(image, odds):
    small = cv2.resize(image, odds.shape[::-1], interpolation=cv2.INTER_AREA).astype(float)
    hues = small / (small.sum(2, keepdims=True) + 1)
    is_wood = np.abs(hues - np.median(hues, (0, 1))).sum(2) < 0.03
    return np.maximum(odds, cv2.erode(is_wood.astype(np.float32), np.ones((7, 7))))


@pytest.mark.parametrize("spoil", [no_hands, bare_table_for_skin])
def test_a_foul_is_called_when_the_finder_cannot_tell_skin_from_table(monkeypatch, spoil):
    hand_odds = Finder.hand_odds

    def spoilt(self, image, gain):
        return spoil(image, hand_odds(self, image, gain))

    monkeypatch.setattr(Finder, "hand_odds", spoilt)
    script = with_a_skipped_number()
    result = script.refereed(watch(script, lamp_off_at=1.5))
    assert [(call["code"], call["seat"]) for call in result.of("foul")] == [("wrong_number", 1)]


@pytest.mark.parametrize("throw", [TOSS, SLIDE])
def test_a_thrown_card_is_traced_to_the_hand_that_aimed_it(throw):
    script = with_a_skipped_number(throw)
    seen = watch(script)
    landed = next(s for o in seen for s in o.sightings if s.top and s.top.face == SKIPPED.card)
    assert landed.touch.miss < 1 and landed.touch.origin[1] > landed.top.pose.centre[1]
    assert script.refereed(seen).remarks == ["wrong_number"]


def test_piles_beside_somebody_in_the_way_are_still_followed_and_none_is_called_empty():
    script = Script().lay(Move(1, 1, 3), Move(1, 1, 1), Move(1, 5, 4, onto=1))
    start = script.stage.t
    script.lay(Move(2, 2, 3)).wait(7)
    script.played.blind.append((start, script.stage.t))
    during = [o for o in watch(script, blocked_share=0.52) if o.t > start + 0.5]
    tops = [sighting.top for observation in during for sighting in observation.sightings]
    assert all(observation.blind for observation in during)
    assert all(tops) and 2 in [top.face for top in tops]


def test_a_card_that_was_read_out_of_focus_does_not_hide_the_next_hunt():
    frame = next(filmed(Script().played, demo_artwork(), CAMERA)).image
    blurred = cv2.GaussianBlur(frame, (0, 0), 3)
    pipeline = Pipeline()
    pipeline.observe(0, frame)
    scan = pipeline.scan
    hunting = replace(scan, frame=replace(scan.frame, pyramid=Pyramid(blurred)))
    places = []
    for card, read_in in zip(scan.cards, (hunting, scan, scan), strict=False):
        blur = appearance.blur_at(read_in.frame, card.corners)
        look = appearance.Look(0, card.corners, None, None, blur, None, None)
        places.append(Place(0, card.corners, look))
    assert len(places) == 3 and not Focus().is_hunting(scan, places)
    assert Focus().is_hunting(hunting, places)


def test_a_thing_that_comes_and_proves_to_be_print_in_one_frame_is_not_reported(monkeypatch):
    proved = mock.Mock(return_value=True)
    monkeypatch.setattr(PrintFilter, "rejects", lambda *_: False)
    monkeypatch.setattr(PrintFilter, "is_proved", proved)
    pipeline, frames = Pipeline(), filmed(Script().played, demo_artwork(), CAMERA)
    assert not [seen for t, image in frames for seen in pipeline.observe(t, image).sightings]
    assert proved.called
