from contextlib import closing
from itertools import islice

import cv2
import numpy as np
import pytest

from benchmarks.simulation.films import SimulatedCamera, filmed
from skipbo.demo.artwork import demo_artwork
from tests.support.cameras import Webcam, plug_in
from tests.support.scripted import Script, builds
from vision.capture import idling, live, sources
from vision.capture.idling import Idling


@pytest.mark.parametrize("light", [1.0, 0.3])
def test_a_noisy_table_idles_until_a_hand_comes_in(light):
    game = Script().turn(*builds(1, 1)).wait(3)
    stage, watcher = game.stage, Idling()
    frames = filmed(game.played, demo_artwork(), SimulatedCamera(size=(640, 360)))
    idle = [
        t
        for t, image in frames
        if watcher.is_idle(t, cv2.convertScaleAbs(image[::3, ::3], alpha=light))
    ]
    came, left = stage.reaches[0].keys[0].t, stage.reaches[-1].keys[-1].t
    assert idle[0] == idling.STILL_FOR_S and idle[-1] > left
    assert [t for t in idle if came + 0.25 < t < left] == []


def test_a_slow_change_adds_up():
    watcher = Idling()
    shades = (np.full((90, 160, 3), 100 + 2 * t, np.uint8) for t in range(20))
    assert not all([watcher.is_idle(t, shade) for t, shade in enumerate(shades)][2:])


def test_an_idle_camera_has_fewer_frames_decoded_and_half_of_those_judged(monkeypatch):
    plug_in(monkeypatch)[0] = Webcam()
    monkeypatch.setattr(live, "IDLE_INTERVAL_S", 0.05)
    monkeypatch.setattr(Idling, "is_idle", lambda *_: True)
    with closing(sources.open_source("0")) as source:
        times = list(islice((t for t, image in source.frames() if image is not None), 5))
    assert times[-1] >= 3 * 2 * 0.05
