import cv2
import numpy as np

from vision.tracking.fingertips import fingertips

ROWS, COLUMNS = np.ogrid[:100, :160]
INSETS = 1 + np.minimum(np.minimum(ROWS, 99 - ROWS), np.minimum(COLUMNS, 159 - COLUMNS))


def found(*limbs, discs=()):
    mask = np.zeros(INSETS.shape, np.uint8)
    for start, end in limbs:
        cv2.line(mask, start, end, 1, 9)
    for centre, radius in discs:
        cv2.circle(mask, centre, radius, 1, -1)
    return sorted(fingertips(mask, INSETS, 0, False), key=lambda tip: tip[0][0])


def test_each_hand_of_a_body_in_view_is_found_and_its_head_is_not():
    arms = [((58, 99), (45, 45)), ((102, 99), (112, 70))]
    tips = found(*arms, discs=[((80, 112), 30), ((80, 72), 12)])
    assert np.allclose([tip for tip, _ in tips], [(44, 42), (114, 67)], atol=3)
    assert np.allclose([origin for _, origin in tips], (80, 99), atol=4)


def test_two_players_arms_that_meet_are_given_to_neither():
    assert [origin for _, origin in found(((20, 99), (80, 50)), ((140, 0), (80, 50)))] == [None]
