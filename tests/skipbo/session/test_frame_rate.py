from types import SimpleNamespace

import numpy as np
import pytest

from skipbo.session.frame_rate import FrameRate
from vision.capture.sources import Frame

PICTURE = np.zeros((2, 2, 3), np.uint8)


def advice_after(*spells, is_wired=True):
    """Each spell is its seconds, the frames a second that come and are judged, and any motion."""
    rate, t, delivered = FrameRate(), 0.0, 0.0
    for seconds, coming, judged, is_moving in spells:
        for _ in range(seconds * judged):
            t, delivered = t + 1 / judged, delivered + coming / judged
            source = SimpleNamespace(is_live=True, frames_delivered=round(delivered))
            rate.note(Frame(t, PICTURE), source, is_moving)
            advice = rate.advice(is_wired)
    return advice and (advice[0], advice[1]["fps"])


GOOD = (600, 30, 10, True)


@pytest.mark.parametrize(
    ("spells", "advice"),
    [
        ([GOOD, (8, 30, 2, True)], ("slow_computer", 2)),
        ([GOOD, (8, 3, 3, True)], ("slow_camera", 3)),
        ([GOOD, (60, 6, 3, False)], None),
        ([(60, 2, 2, True), (8, 30, 5, False)], None),
        ([(60, 30, 2, True), (8, 30, 10, True)], None),
    ],
)
def test_the_warning_follows_the_frames_of_the_last_seconds(spells, advice):
    assert advice_after(*spells) == advice


def test_a_phone_is_not_told_to_try_another_usb_port():
    assert advice_after((8, 3, 3, True), is_wired=False) == ("slow_wifi", 3)
