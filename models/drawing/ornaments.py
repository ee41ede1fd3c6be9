"""Backgrounds of card faces and backs. Each paints in place, in one colour."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing.paint import Colour, clouds, lit, shade
from models.spec import Array

Ornament = Callable[[Generator, Array, Colour], None]


def _fill_twice(image: Array, shares: list[tuple[float, float]], colour: Colour) -> None:
    """A polygon, and its copy turned half round."""
    for points in (np.array(shares), 1 - np.array(shares)):
        polygon = (points * image.shape[1::-1]).astype(np.int32)
        cv2.fillPoly(image, [polygon], colour, cv2.LINE_AA)


def plain(rng: Generator, image: Array, colour: Colour) -> None:
    image[:] = lit(image, 1 + 0.04 * clouds(rng, image.shape[1::-1], (3, 3)))


def corner_triangles(rng: Generator, image: Array, colour: Colour) -> None:
    _fill_twice(image, [(rng.uniform(0.5, 0.75), 0), (1, 0), (1, rng.uniform(0.2, 0.45))], colour)


def end_bands(rng: Generator, image: Array, colour: Colour) -> None:
    left, right = rng.uniform(0.08, 0.34, 2)
    _fill_twice(image, [(0, 0), (1, 0), (1, right), (0, left)], colour)


def corner_stripes(rng: Generator, image: Array, colour: Colour) -> None:
    for start in rng.uniform(0.4, 0.8, 2):
        drop = (1 - start) * 0.9
        _fill_twice(image, [(start, 0), (start + 0.1, 0), (1, drop - 0.09), (1, drop)], colour)


def sash(rng: Generator, image: Array, colour: Colour) -> None:
    start, end, breadth = rng.uniform(-0.3, 0.6), rng.uniform(0.2, 1), rng.uniform(0.2, 0.6)
    _fill_twice(image, [(start, 0), (start + breadth, 0), (end, 1), (end - breadth, 1)], colour)


def rays(rng: Generator, image: Array, colour: Colour) -> None:
    tone = shade((int(image[0, 0, 0]), int(image[0, 0, 1]), int(image[0, 0, 2])), 0.85)
    radii = np.linspace(0, image.shape[0], 8)
    twist = rng.uniform(-0.015, 0.015) * radii
    for angle in np.linspace(0, 2 * np.pi, int(rng.integers(12, 40))):
        ray = np.stack([np.cos(angle + twist), np.sin(angle + twist)], 1) * radii[:, None]
        points = (ray + np.array(image.shape[1::-1]) / 2).astype(np.int32)
        cv2.polylines(image, [points], False, tone, 2, cv2.LINE_AA)


def oval(rng: Generator, image: Array, colour: Colour) -> None:
    height, width = image.shape[:2]
    axes = (int(width * rng.uniform(0.32, 0.42)), int(height * rng.uniform(0.33, 0.45)))
    thickness = -1 if rng.random() < 0.35 else int(rng.integers(2, 6))
    turn = rng.uniform(10, 35)
    cv2.ellipse(image, (width // 2, height // 2), axes, turn, 0, 360, colour, thickness, 16)


def dots(rng: Generator, image: Array, colour: Colour) -> None:
    step = int(rng.integers(10, 28))
    radius = max(1, int(step * rng.uniform(0.1, 0.35)))
    for row, y in enumerate(range(0, image.shape[0], step)):
        for x in range(row % 2 * step // 2, image.shape[1], step):
            cv2.circle(image, (x, y), radius, colour, -1, cv2.LINE_AA)


def lattice(rng: Generator, image: Array, colour: Colour) -> None:
    step, thickness = int(rng.integers(8, 30)), int(rng.integers(1, 4))
    height, width = image.shape[:2]
    crossed = rng.random() < 0.6
    for x in range(-height, width, step):
        cv2.line(image, (x, 0), (x + height, height), colour, thickness, cv2.LINE_AA)
        if crossed:
            cv2.line(image, (x + height, 0), (x, height), colour, thickness, cv2.LINE_AA)


def blots(rng: Generator, image: Array, colour: Colour) -> None:
    image[clouds(rng, image.shape[1::-1], (4, 6)) > 0.4] = colour


FACE_ORNAMENTS: tuple[Ornament, ...] = (
    *(plain, plain, corner_triangles, corner_triangles, rays, rays),
    *(oval, oval, sash, corner_stripes, blots),
)
BACK_ORNAMENTS: tuple[Ornament, ...] = (plain, end_bands, end_bands, sash, sash, oval, rays)
PATTERNS: tuple[Ornament, ...] = (dots, lattice)
