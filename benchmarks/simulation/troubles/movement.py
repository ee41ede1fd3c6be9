"""A camera that moves. `moved` makes one filter of any of these movements.

A movement gives a homography for each moment. Its unit is the picture's width, from the centre.
"""

import cmath
import math
from collections.abc import Callable, Sequence
from random import Random

import cv2
import numpy as np

from benchmarks.simulation.troubles.filters import Filter, progress
from models.spec import Array

Movement = Callable[[float], Array]
FLOOR = (70, 80, 90)  # beyond the table
# With more of the picture than this off the table, it shows the floor rather than more table.
OVERHANG = 0.06
SHUTTER_S = 0.02
TREMOR_HZ = (0.3, 0.7, 1.9, 4.3)


def _homography(shift: complex = 0j, turn: float = 0, zoom: float = 1, lean: complex = 0j) -> Array:
    axis = cmath.rect(zoom, turn)
    rows = [[axis.real, -axis.imag, shift.real], [axis.imag, axis.real, shift.imag]]
    return np.array([*rows, [lean.real, lean.imag, 1]])


def _any_way(rng: Random, length: float) -> complex:
    return cmath.rect(length, rng.uniform(0, math.tau))


def moved(*movements: Movement) -> Filter:
    def at(t: float) -> Array:
        view = np.eye(3)
        for movement in movements:
            view = movement(t) @ view
        return view

    def move(t: float, image: Array) -> Array:
        view, (height, width) = at(t), image.shape[:2]
        if np.allclose(view, np.eye(3), atol=1e-5):
            return image
        pixels = np.array([[width, 0, (width - 1) / 2], [0, width, (height - 1) / 2], [0, 0, 1]])
        is_off = math.hypot(*view[:2, 2]) > OVERHANG
        border = cv2.BORDER_CONSTANT if is_off else cv2.BORDER_REPLICATE
        warp = pixels @ view @ np.linalg.inv(pixels)
        image = cv2.warpPerspective(
            image, warp, (width, height), None, cv2.INTER_LINEAR, border, FLOOR
        )
        smear = 1 + (abs(view - at(t - SHUTTER_S))[:2, 2] * width).astype(int)
        return cv2.blur(image, smear.tolist()) if smear.max() > 1 else image

    return move


def shake(rng: Random, size: float = 0.0015) -> Movement:
    """A hand or a flimsy arm holds the camera. The size is of each of its tremors."""
    tremors = [
        (_any_way(rng, size), hz * rng.uniform(0.8, 1.2), rng.uniform(0, 7)) for hz in TREMOR_HZ
    ]

    def at(t: float) -> Array:
        shift = sum(way * math.sin(math.tau * hz * t + phase) for way, hz, phase in tremors)
        return _homography(shift, turn=shift.real)

    return at


def bumps(rng: Random, times: Sequence[float], size: float = 0.008) -> Movement:
    """At each time the camera rings for about a second, and settles a little to one side."""
    knocks = [(t, _any_way(rng, size * rng.uniform(0.3, 1)), rng.uniform(2, 4)) for t in times]

    def at(t: float) -> Array:
        shift = 0j
        for when, way, hz in knocks:
            if (since := t - when) > 0:
                shift += way * (1 - math.exp(-2.5 * since) * math.cos(math.tau * hz * since)) / 2
        return _homography(shift, turn=2 * shift.imag)

    return at


def zoom(at_s: float, before: float, after: float, seconds: float = 1.0) -> Movement:
    return lambda t: _homography(zoom=before + (after - before) * progress(t, at_s, seconds))


def raised(rng: Random, until_s: float) -> Movement:
    """It starts close to the table and askew, and is lifted into place."""
    return _into_place(rng, until_s, rng.uniform(0.05, 0.3), rng.uniform(1.8, 3.0))


def aimed(rng: Random, until_s: float) -> Movement:
    """It starts pointing beside the table, and is swung round onto it."""
    return _into_place(rng, until_s, rng.uniform(0.5, 0.9), rng.uniform(0.6, 1.2))


def _into_place(rng: Random, until_s: float, off: float, first_zoom: float) -> Movement:
    shift, turn, lean = _any_way(rng, off), rng.uniform(-0.7, 0.7), _any_way(rng, 0.5)
    unsteady, stage_s = shake(rng, 0.006), until_s / 3

    def at(t: float) -> Array:
        # Most of the way, then a pause to look at the screen, then the rest.
        left = 1 - 0.7 * progress(t, stage_s / 2, stage_s) - 0.3 * progress(t, 2 * stage_s, stage_s)
        view = _homography(shift * left, turn * left, first_zoom**left, lean * left)
        return np.asarray(unsteady(t) @ view) if t < until_s else view

    return at


def mirror(t: float, image: Array) -> Array:
    return cv2.flip(image, 1)


def half_turn(at_s: float) -> Filter:
    return lambda t, image: cv2.rotate(image, cv2.ROTATE_180) if t >= at_s else image
