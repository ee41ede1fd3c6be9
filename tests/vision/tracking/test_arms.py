from itertools import count

import numpy as np

from vision.tracking.hands.arms import Arms, Fingertip

LEFT, RIGHT = np.array([-6.0, 0]), np.array([6.0, 0])


def followed(frames, monkeypatch):
    """Each frame lists fingertips, each with where its arm comes in, if that can be told."""
    arms = Arms(count(1))
    for number, tips in enumerate(frames):
        found = [Fingertip(number / 10, np.array(at, float), origin) for at, origin in tips]
        monkeypatch.setattr(arms, "_fingertips", lambda *_, found=found: found)
        arms.update(Fingertip(number / 10, LEFT, None))
    return arms.lately


def test_two_arms_keep_their_own_sides_through_a_crossing(monkeypatch):
    frames = [
        [((-x, 0.4), None if abs(x) < 1 else RIGHT), ((x, 0), None if abs(x) < 1 else LEFT)]
        for x in np.arange(-4, 3, 0.8)
    ]
    right, left = followed(frames, monkeypatch)
    assert all(tip.at[1] == 0 and tip.origin is LEFT for tip in left.track)
    assert all(tip.at[1] == 0.4 and tip.origin is RIGHT for tip in right.track)


def test_an_arm_outlasts_a_missed_frame_but_not_leaving_the_picture(monkeypatch):
    here = [((0, 0), LEFT)]
    arms = followed([here, [], here, *[[]] * 8, here], monkeypatch)
    assert [len(arm.track) for arm in arms] == [2, 1]
