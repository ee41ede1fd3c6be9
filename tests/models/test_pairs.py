import cv2
import numpy as np
import pytest

from models.drawing.paint import paste, rectangle
from models.pairs import (
    HAND_CARD_PX,
    HAND_SIZE,
    RINGS,
    edge_offsets,
    hand_frame,
    of_one_size,
    refined,
    turned_like,
    unrolled,
)
from models.spec import CARD_ASPECT


@pytest.mark.parametrize("angle", [0, 0.4, 2])
def test_a_cards_edge_is_in_the_same_ring_all_the_way_round(angle):
    image, corners = np.zeros((300, 300, 3), np.uint8), rectangle(np.full(2, 150.0), 100, angle)
    cv2.fillConvexPoly(image, corners.round().astype(np.int32), (255, 255, 255))
    rings = unrolled(image, corners)
    assert rings[RINGS < -0.03].min() == 255 and rings[RINGS > 0.03].max() == 0


def test_an_outline_is_turned_end_for_end_to_match():
    model, other = (rectangle(np.zeros(2), 1, angle) for angle in (0.3, 0.3 + np.pi))
    assert turned_like(other, model) == pytest.approx(model, abs=1e-5)


def test_an_outline_that_takes_in_a_second_card_keeps_its_pose_and_shares_its_excess():
    old, stretched = rectangle(np.zeros(2), 1, 0.3), rectangle(np.array([0.2, 0.1]), 1.1, 2, 1.8)
    tops = of_one_size(old, stretched)
    aspect = (CARD_ASPECT + 1.1 * 1.8) / 2 / 1.05
    alike = (
        rectangle(np.zeros(2), 1.05, 0.3, aspect),
        rectangle(np.array([0.2, 0.1]), 1.05, 2, aspect),
    )
    assert np.array([turned_like(tops[0], old), tops[1]]) == pytest.approx(
        np.array(alike), abs=1e-5
    )


@pytest.mark.parametrize("turn", [0.04, np.pi - 0.04])
def test_the_offsets_that_are_taught_move_an_outline_onto_the_true_one(turn):
    rough, true = rectangle(np.full(2, 50.0), 40, 0), rectangle(np.array([51.0, 49]), 41, turn)
    moved = refined(np.zeros((99, 99, 3), np.uint8), rough, lambda _: edge_offsets(rough, true))
    assert moved == pytest.approx(turned_like(true, rough), abs=0.01)


def test_a_hand_points_up_in_its_crop_with_its_fingertips_in_the_middle():
    x, y = np.array(HAND_SIZE) / 2
    frame = hand_frame(5 + 7j, heading=3 + 0j)
    assert frame @ (x, y, 1) == pytest.approx((5, 7, 1))
    assert frame @ (x, y - HAND_CARD_PX, 1) == pytest.approx((6, 7, 1))


def test_a_smear_fades_a_sprite_and_does_not_darken_it():
    canvas, white = np.full((80, 80, 3), 255, np.uint8), np.full((30, 20, 4), 255, np.uint8)
    paste(canvas, white, rectangle(np.full(2, 40.0), 20, 0), smear=(25, 1))
    assert canvas[32:48].min() > 235
