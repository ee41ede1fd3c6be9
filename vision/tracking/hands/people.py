"""Follows each outline in a mask of people, and where its owner sits."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from models.spec import Array
from vision import quads
from vision.view.canvas import CARD_WIDTH_CELLS, Canvas

# Lengths are in card widths, unless they say cells.
MIN_HAND_AREA = 0.5  # anything smaller is a stray mark or a few fingertips
GAP_CELLS = 5  # a cuff or a blurred wrist can cut an arm's mask in two
EDGE_CELLS = 3  # the finder's mask can stop this far short of the edge
# Where an outline meets the edge with a wider gap, or more broadly than shoulders near the lens
# do, two people have run together.
MAX_GAP, MAX_BREADTH = 5.0, 15.0
OWN_HANDS = 11.0  # one person's two hands come in no further apart
TORSO_RADIUS = 1.7  # no arm holds such a disc
# A body that leans in meets the edge anywhere, or nowhere. It is given the place that it came
# from, and only in about this time the place where it is.
LEANING_S = 4.0
SAME_PERSON = 0.3  # of an outline's area, to be still within the next frame's


class Person(NamedTuple):
    """In cells. The outline starts at the root, which is its part nearest the picture's edge."""

    outline: Array
    root: Array
    area: float
    is_a_body: bool
    origin: Array | None  # on the table


class People:
    def __init__(self) -> None:
        self._last: list[Person] = []
        self._canvas: Canvas | None = None
        self._t = 0.0

    def follow(self, t: float, mask: Array, canvas: Canvas, insets: Array) -> list[Person]:
        last = self._last if canvas is self._canvas else []
        blend, self._t, self._canvas = min(1.0, (t - self._t) / LEANING_S), t, canvas
        self._last = []
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            if (area := cv2.contourArea(contour)) < MIN_HAND_AREA * CARD_WIDTH_CELLS**2:
                continue
            outline: Array = contour[:, 0]
            inset = insets[outline[:, 1], outline[:, 0]]
            is_root = inset <= max(EDGE_CELLS, inset.min())
            root, is_a_body = outline[is_root], _has_a_torso(mask, outline, area)
            enters = inset.min() <= EDGE_CELLS and _is_one_persons(root)
            origin = quads.warped(root.mean(0) + 0.5, canvas.from_cells) if enters else None
            if is_a_body and (came := _came_from(outline, last)) is not None:
                origin = came if origin is None else came + blend * (origin - came)
            outline = np.roll(outline, -int(is_root.argmax()), 0)
            self._last.append(Person(outline, root, area, is_a_body, origin))
        return self._last


def joined(mask: Array) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((GAP_CELLS,) * 2, np.uint8))


def _is_one_persons(root: Array) -> bool:
    spans = root.max(0) - root.min(0)
    breadth, gap = math.hypot(*spans), np.diff(np.sort(root[:, spans.argmax()])).max(initial=0)
    return bool(breadth < MAX_BREADTH * CARD_WIDTH_CELLS and gap < MAX_GAP * CARD_WIDTH_CELLS)


def _has_a_torso(mask: Array, outline: Array, area: float) -> bool:
    radius = TORSO_RADIUS * CARD_WIDTH_CELLS
    if area < math.pi * radius**2:
        return False
    x, y, wide, high = cv2.boundingRect(outline)
    near = mask[max(0, y - 1) : y + high + 1, max(0, x - 1) : x + wide + 1]
    return bool(cv2.distanceTransform(near, cv2.DIST_L2, 3).max() > radius)


def _came_from(outline: Array, last: list[Person]) -> Array | None:
    """The origin of those in the last frame who are now within the outline, if they agree."""
    hull = cv2.convexHull(outline)
    parts = [
        person
        for person in last
        if person.origin is not None
        and cv2.intersectConvexConvex(hull, cv2.convexHull(person.outline))[0]
        > SAME_PERSON * person.area
    ]
    origins = np.array([person.origin for person in parts])
    if not parts or np.hypot(*np.ptp(origins, axis=0)) > OWN_HANDS:
        return None
    return np.asarray(np.average(origins, 0, [person.area for person in parts]))
