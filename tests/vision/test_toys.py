"""Toys and papers are no cards, though the finder may outline them faintly."""

import cv2
import pytest

from tests.support.drawn import laid_out, printed_cards
from vision.detection.finder import Finder
from vision.recognition.reader import Reader
from vision.survey import survey


@pytest.mark.parametrize("clip", ["blocks", "ludo"])
def test_real_toys_are_no_cards(shared, clip):
    video = cv2.VideoCapture(str(shared / "clips" / "no-cards" / f"{clip}.mp4"))
    frames = [video.read()[1] for _ in range(int(video.get(cv2.CAP_PROP_FRAME_COUNT)))]
    video.release()
    finder, reader = Finder(), Reader()
    assert not any(survey(image, finder, reader) for image in frames[:: len(frames) // 24])


def test_cards_that_a_slant_makes_square_are_still_cards():
    table = laid_out(printed_cards(), range(5), width=90)
    assert len(survey(cv2.resize(table, None, fx=1, fy=0.7), Finder(), Reader())) == 5


def test_a_leaflet_among_real_cards_is_none(shared):
    photo = cv2.imread(str(shared / "photos" / "uno" / "uno-test-15.jpg"))
    assert len(survey(photo, Finder(), Reader())) == 11
