"""Hands in other poses and skins, and whole people as a camera over the table sees them."""

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import cloths, paint
from models.drawing.arms import ARM_SIZE, PALM_PX
from models.drawing.paint import paste, pick, rectangle
from models.spec import Array

BODY_SIZE = (520, 560)
BODY_PALM_PX = 36
HAIR = ((20, 20, 25), (25, 45, 80), (30, 60, 130), (100, 170, 210), (190, 190, 195))


def reposed(rng: Generator, cutout: Array) -> Array:
    """The fingers curled and bent aside, as they are around a card, and the skin retinted."""
    height, width = cutout.shape[:2]
    rows, columns = np.mgrid[:height, :width].astype(np.float32)
    knuckles = height * rng.uniform(0.45, 0.7)
    beyond = np.maximum(knuckles - rows, 0)
    bend = rng.normal(0, 0.9) * beyond**2 / height
    narrowing = 1 + rng.uniform(0, 0.7) * beyond / knuckles
    across = (columns - width / 2 + bend) * narrowing + width / 2
    down = rows - beyond * rng.uniform(0, 1.0)
    hand = cv2.remap(cutout, across.astype(np.float32), down.astype(np.float32), cv2.INTER_LINEAR)
    # From very dark to pale, and from ruddy to the violet that a cold lamp gives.
    tone = pick(rng, (0.6, 1, 1, 1.2, 1.4)) * np.exp(rng.normal((0.12, 0, 0), (0.18, 0.03, 0.08)))
    shading = 1 + rng.uniform(0, 0.2) * paint.clouds(rng, (width, height), (5, 7))
    skin = np.median(cutout[cutout[..., 3] > 200][:, :3], 0)
    creased = skin + (hand[..., :3] - skin) * rng.uniform(0.8, 2.2)
    hand[..., :3] = np.clip(creased * tone * shading[..., None], 0, 255)
    return hand


def lit_from_aside(rng: Generator, arm: Array) -> Array:
    """A lamp to one side: bright ridges, dark gaps between fingers, veins and folds."""
    size, way = (arm.shape[1], arm.shape[0]), rng.uniform(0, 7)
    depth = cv2.distanceTransform((arm[..., 3] > 128).view(np.uint8), cv2.DIST_L2, 3)
    bumps = rng.uniform(0, 0.5) * paint.clouds(rng, size, (int(rng.integers(10, 30)), 50))
    height = cv2.GaussianBlur(np.sqrt(depth) + bumps, (0, 0), 2)
    slope = np.cos(way) * np.gradient(height, axis=0) + np.sin(way) * np.gradient(height, axis=1)
    light = rng.uniform(0.9, 1.35) * (1 + np.clip(rng.uniform(0.5, 2.5) * slope, -0.6, 0.35))
    return np.dstack([paint.lit(np.ascontiguousarray(arm[..., :3]), light), arm[..., 3]])


def body_sprite(rng: Generator, arm: Array) -> Array:
    """Head, shoulders and two bent arms, facing the top. `arm` is an arm's sprite."""
    dye = pick(rng, (paint.any_colour, paint.vivid, paint.dark))(rng)
    shirt = paint.flat(BODY_SIZE, dye)
    if rng.random() < 0.2:
        cloths.tartan(rng, shirt, 12)
    image, alpha = shirt.copy(), np.zeros(BODY_SIZE[::-1], np.float32)
    clothed = np.zeros(BODY_SIZE[::-1], np.uint8)
    neck, span = np.array([BODY_SIZE[0] / 2, 420]), rng.uniform(1.8, 2.7) * BODY_PALM_PX
    for side in (-1, 1):
        shoulder, upper = neck + np.array([side * span * 0.85, 0]), side * rng.uniform(-0.2, 0.9)
        elbow = shoulder + BODY_PALM_PX * rng.uniform(1.8, 3.6) * _heading(upper)
        fore = upper - side * rng.uniform(0.1, 1.5)
        forearm = arm[: int(ARM_SIZE[1] * rng.uniform(0.48, 0.56)), ::side]
        wide, aspect = ARM_SIZE[0] * BODY_PALM_PX / PALM_PX, len(forearm) / ARM_SIZE[0]
        corners = rectangle(elbow + wide * aspect / 2 * _heading(fore), wide, fore, aspect)
        paste(image, np.ascontiguousarray(forearm), corners, coverage=alpha)
        ends = [point.astype(int).tolist() for point in (shoulder, elbow)]
        cv2.line(clothed, ends[0], ends[1], 255, int(BODY_PALM_PX * rng.uniform(1.1, 1.5)), 16)
    axes = (int(span), int(span * rng.uniform(0.55, 1.1)))
    cv2.ellipse(
        clothed, (neck + np.array([0, 20])).astype(int).tolist(), axes, 0, 0, 360, 255, -1, 16
    )
    folds = 1 + rng.uniform(0.02, 0.15) * paint.clouds(rng, BODY_SIZE, (28, 28))
    cover = clothed / np.float32(255)
    image = paint.blend(image, paint.lit(shirt, folds * _rounded(rng, clothed)), cover)
    alpha = np.maximum(alpha, cover)
    head = rectangle(neck - (0, rng.uniform(0, 60)), BODY_PALM_PX * rng.uniform(2, 3), 0, 1.15)
    paste(image, _head(rng), head, (0, 4, 15, 0.4), coverage=alpha)
    return np.dstack([image, (alpha * 255).astype(np.uint8)])


def _heading(angle: float) -> Array:
    return np.array([np.sin(angle), -np.cos(angle)])


def _rounded(rng: Generator, mask: Array) -> Array:
    edge = rng.uniform(0.5, 0.95)
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 18, 1)
    return np.asarray(edge + (1 - edge) * np.sqrt(depth))


def _head(rng: Generator) -> Array:
    size, mask = (96, 96), np.zeros((96, 96), np.uint8)
    cv2.circle(mask, (48, 48), 46, 255, -1, cv2.LINE_AA)
    strands = paint.clouds(rng, size, (int(rng.integers(10, 70)), int(rng.integers(2, 12))))
    hair = paint.flat(size, paint.shade(pick(rng, HAIR), rng.uniform(0.6, 1.3)))
    return np.dstack([paint.lit(hair, (1 + 0.2 * strands) * _rounded(rng, mask)), mask])
