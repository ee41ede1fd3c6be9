from types import SimpleNamespace

import cv2
import numpy as np

from vision.tracking.hands.fingertips import fingertips
from vision.tracking.hands.people import People

ROWS, COLUMNS = np.ogrid[:100, :160]
INSETS = 1 + np.minimum(np.minimum(ROWS, 99 - ROWS), np.minimum(COLUMNS, 159 - COLUMNS))
CELLS_A_WIDTH = 7
CANVAS = SimpleNamespace(from_cells=np.diag([1 / CELLS_A_WIDTH, 1 / CELLS_A_WIDTH, 1]))


def found(*limbs, discs=(), people=None, t=0.0):
    """Each fingertip and its origin, in cells."""
    mask = np.zeros(INSETS.shape, np.uint8)
    for start, end in limbs:
        cv2.line(mask, start, end, 1, 9)
    for centre, radius in discs:
        cv2.circle(mask, centre, radius, 1, -1)
    tips = [
        (tip, None if person.origin is None else person.origin * CELLS_A_WIDTH)
        for person in (people or People()).follow(t, mask, CANVAS, INSETS)
        for tip in fingertips(person, mask, INSETS, 0)
    ]
    return sorted(tips, key=lambda tip: tip[0][0])


def test_each_hand_of_a_body_in_view_is_found_and_its_head_is_not():
    arms = [((58, 99), (45, 45)), ((102, 99), (112, 70))]
    tips = found(*arms, discs=[((80, 112), 30), ((80, 72), 12)])
    assert np.allclose([tip for tip, _ in tips], [(44, 42), (114, 67)], atol=3)
    assert np.allclose([origin for _, origin in tips], (80, 99), atol=4)


def test_two_players_arms_that_meet_are_given_to_neither():
    tips, origins = zip(*found(((20, 99), (80, 50)), ((140, 0), (80, 50))), strict=True)
    assert set(origins) == {None} and np.allclose(tips, (80, 50), atol=CELLS_A_WIDTH)


def test_an_elbow_that_reaches_further_than_the_hand_is_no_fingertip():
    [(tip, _)] = found(((60, 99), (60, 30)), ((60, 30), (95, 65)))
    assert np.allclose(tip, (98, 68), atol=3)


def test_a_body_that_leans_in_keeps_the_side_that_it_came_from():
    people = People()
    found(((0, 40), (25, 35)), people=people)
    # Now only the head touches an edge, and it is another one.
    leaning = found(((30, 35), (100, 60)), discs=[((28, 18), 20)], people=people, t=0.1)
    [(tip, origin)] = leaning
    assert np.allclose(tip, (104, 61), atol=3) and np.allclose(origin, (1, 40), atol=4)
