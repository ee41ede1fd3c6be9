"""Registration, light and geometry, on pictures whose every motion is known."""

from itertools import pairwise

import cv2
import numpy as np
import pytest

from models.drawing import cloths, paint
from tests.support.drawn import printed_cards
from vision import quads
from vision.detection import motion
from vision.view.canvas import Canvas
from vision.view.frame import Pyramid, SteadyFrame, homography_of, scaling, warp
from vision.view.geometry import fit_geometry, misfit, moderated
from vision.view.light import Light
from vision.view.registration import Registration

SIZE, WIDTH = (1280, 720), 60
SPOTS = [(400, 180), (520, 360), (640, 370), (850, 560), (760, 170)]
PILES = [paint.rectangle(np.array(spot, float), WIDTH, 0.1 * n) for n, spot in enumerate(SPOTS)]


def table(cloth="plain", piles=PILES):
    image = paint.flat(SIZE, (120, 150, 180))
    if cloth == "gingham":
        stripes = (np.arange(SIZE[0]) // 12 % 2).astype(np.float32)
        image = paint.lit(image, 1 - 0.3 * (stripes + stripes[: SIZE[1], None]))
    elif cloth == "tartan":
        cloths.tartan(np.random.default_rng(1), image, WIDTH)
    for card, corners in zip(printed_cards(), piles, strict=False):
        paint.paste(image, card, corners)
    return image


def moved(degrees=0.0, zoom=1.0, shift=(0, 0)):
    affine = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), degrees, zoom)
    return scaling(1, 1, *shift) @ np.vstack([affine, [0, 0, 1]])


def registered(first, then):
    registration = Registration(Pyramid(first))
    registration.take_keyframe(PILES)
    registration.follow(0.1, Pyramid(then))
    return registration


@pytest.mark.parametrize("cloth", ["plain", "gingham", "tartan"])
@pytest.mark.parametrize(
    "camera",
    [
        moved(0.1, shift=(1.3, -0.7)),
        moved(shift=(24, 24)),  # exactly one check of the gingham
        moved(3, shift=(35, -20)),
        moved(zoom=1.2),
        moved(40, 0.9),
        moved(180),
        scaling(-1, 1, SIZE[0]),
    ],
    ids=["shake", "slide", "knock", "zoom", "turn", "half turn", "mirror"],
)
def test_the_table_is_followed_through_a_cameras_moves(cloth, camera):
    first = table(cloth)
    registration = registered(first, warp(first, np.linalg.inv(camera), SIZE))
    spots = np.array(SPOTS, np.float32)
    error = quads.warped(spots, registration.from_table) - quads.warped(spots, camera)
    assert not registration.is_lost and np.abs(error).max() < 0.012 * WIDTH


def test_a_pushed_pile_and_a_dimmed_lamp_do_not_move_the_table():
    pushed = table(piles=[PILES[0] + 4, *PILES[1:]])
    registration = registered(table(), cv2.convertScaleAbs(pushed, alpha=0.4))
    assert not registration.is_lost and np.array_equal(registration.from_table, np.eye(3))


def test_a_covered_lens_loses_the_table_and_leaves_it_where_it_was():
    registration = registered(table(), np.zeros((*SIZE[::-1], 3), np.uint8))
    assert registration.is_lost and np.array_equal(registration.from_table, np.eye(3))


def bands(t):
    return 1 + 0.2 * np.sin(np.arange(90) / 5 - 8 * t)[:, None] + np.zeros(160)


def lamp_off(t):
    return np.full((90, 160), 1.0 if t < 0.5 else 0.4)


def lamp_to_one_side(t):
    return 1 + (t >= 0.5) * np.linspace(-0.3, 0.15, 160) + np.zeros((90, 1))


@pytest.mark.parametrize("lighting", [bands, lamp_off, lamp_to_one_side])
def test_a_change_of_light_is_no_motion_but_an_arm_across_the_table_is(lighting):
    thumbnail = cv2.resize(table(), (160, 90), interpolation=cv2.INTER_AREA)
    light, landmarks, arm = Light(), np.array(SPOTS) / 8, np.s_[10:20, :110]
    evened = [
        light.evened(t, paint.lit(thumbnail, lighting(t)), landmarks) for t in np.arange(9) / 10
    ]
    thumbnail[arm] = (70, 90, 160)
    evened.append(light.evened(0.9, paint.lit(thumbnail, lighting(0.9)), landmarks))
    *quiet, last = (
        motion.Change(now, light.gains.mean()).since(before) for before, now in pairwise(evened)
    )
    assert np.mean(quiet) < 0.001
    assert last[arm].mean() > 0.95 and last.sum() < 1.05 * last[arm].size


def test_the_perspective_is_found_from_the_cards_despite_a_wrong_outline():
    rng = np.random.default_rng(0)
    tilt = np.array([[60, 0, 640], [0, 45, 360], [0, -0.035, 1]])
    flat = [paint.rectangle(rng.uniform(-5, 5, 2), 1, rng.uniform(0, 7)) for _ in range(12)]
    outlines = [quads.warped(corners, tilt) for corners in flat]
    wrong = paint.rectangle(np.array([100.0, 100.0]), 25, 0)
    geometry = fit_geometry([*outlines, wrong], SIZE)
    assert misfit(outlines, scaling(1 / 52, 1 / 52)) > 0.15
    assert misfit(outlines, geometry.full) < 0.05


@pytest.mark.parametrize("camera", [homography_of(np.eye(2), (0, -1 / 750)), scaling(40, 40)])
def test_the_canvas_stays_small_however_the_camera_is_tilted_or_raised(camera):
    frame = SteadyFrame(Pyramid(table()), np.eye(3))
    canvas = Canvas(frame, moderated(scaling(1 / WIDTH, 1 / WIDTH) @ camera, SIZE))
    assert max(canvas.size) < 2000
