"""Cameras, through a stand-in for OpenCV's capture: no real one is needed or tried."""

import time
from itertools import count

import cv2
import numpy as np
import pytest

from tests.drawn import laid_out, printed_cards
from tests.test_watch import as_video
from vision import sources


@pytest.fixture
def camera(monkeypatch):
    class Capture:
        picture = cv2.resize(laid_out(printed_cards(), width=45), (640, 480))
        asked, opened, frames_left, is_frozen = {}, 0, 10**9, False
        noise = count()

        def __init__(self, number):
            self.number = number
            Capture.opened += 1

        def isOpened(self):  # noqa: N802
            return self.number == 0

        def set(self, setting, value):
            Capture.asked[setting] = value

        def grab(self):
            time.sleep(0.02)
            Capture.frames_left -= 1
            return Capture.frames_left != 0

        def retrieve(self):
            return True, cv2.add(self.picture, 0 if self.is_frozen else next(self.noise) % 2)

        read = retrieve

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    for setting in ("RETRY_S", "FROZEN_AFTER_S"):
        monkeypatch.setattr(sources, setting, 0.3)
    monkeypatch.setattr(sources, "LOST_AFTER_S", 0.2)
    return Capture


def test_1080p_is_asked_for_and_what_arrives_is_reported(camera, skipbo):
    status, out, _ = skipbo("doctor", "--no-voice")
    assert (camera.asked[cv2.CAP_PROP_FRAME_WIDTH], camera.asked[cv2.CAP_PROP_FRAME_HEIGHT]) == (
        1920,
        1080,
    )
    assert status == 0
    assert "Cameras: 0." in out and "gives 640x480 rather than 1920x1080" in out


@pytest.mark.parametrize("fault", [{"frames_left": 5}, {"is_frozen": True}])
def test_a_camera_that_fails_or_freezes_is_opened_again(camera, fault):
    for name, value in fault.items():
        setattr(camera, name, value)
    source, was_lost = sources.open_source("0"), False
    for frame in source.frames():
        was_lost |= frame.image is None
        if was_lost and camera.opened > 1 and frame.image is not None:
            break
        assert frame.t < 60
    source.close()


def test_a_fast_film_is_thinned_out_on_its_own_clock(tmp_path):
    frames = [(0, np.full((64, 64, 3), shade, np.uint8)) for shade in range(60)]
    source = sources.open_source(str(as_video(tmp_path / "a.mp4", frames, fps=30)))
    assert [frame.t for frame in source.frames()] == pytest.approx([n / 10 for n in range(20)])


@pytest.mark.parametrize(
    ("width", "spoil", "advice"),
    [
        (150, lambda photo: photo, "nothing to change"),
        (33, lambda photo: photo, "bring the camera closer"),
        (100, lambda photo: cv2.GaussianBlur(photo, (0, 0), 5), "focus on the table"),
        (100, lambda photo: photo // 6, "switch on a lamp"),
        (100, lambda photo: photo * 0, "I see no card"),
    ],
)
def test_the_doctor_says_what_to_change(skipbo, tmp_path, width, spoil, advice):
    photo = spoil(laid_out(printed_cards(), width=width))
    status, out, _ = skipbo("doctor", as_video(tmp_path / "a.mp4", [(0, photo)] * 5), "--no-voice")
    assert status == 0
    assert "10 frames a second" in out and advice in out
