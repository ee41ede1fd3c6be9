"""Finds the fingertips on the outline of an arm, or of a whole body."""

from collections.abc import Iterator
from itertools import cycle

import cv2
import numpy as np

from models.spec import Array
from vision.tracking.hands.people import EDGE_CELLS, Person
from vision.view.canvas import CARD_WIDTH_CELLS

# Lengths are in card widths, unless they say cells.
STRAIGHT = 0.75  # of its convex hull: an outline that fills less has an elbow, or two arms
OTHER_ARM = 2.0  # a second limb stands out from the outline by this much, and a thumb by less
HAND_LENGTH = 2.5
HEAD_RADIUS = 1.15  # a limb's end that holds such a disc is a head, not a hand
TIP_CELLS = 2  # fingers that end this near the furthest one count with it
COARSE = 2  # cells to a step, in following a bent arm
# Taken in turn, they spread about as fast aslant as straight.
STEPS = [cv2.getStructuringElement(shape, (3, 3)) for shape in (cv2.MORPH_RECT, cv2.MORPH_CROSS)]


def fingertips(person: Person, mask: Array, insets: Array, overhang: float) -> Iterator[Array]:
    """In cells. They lie `overhang` short of where the outline ends."""
    outline, start = person.outline, person.root.mean(0)
    filled = person.area / cv2.contourArea(cv2.convexHull(outline))
    is_straight = filled > STRAIGHT and person.origin is not None
    reach = np.hypot(*(outline - start).T) if is_straight else _way_along(outline, person.root)
    limbs = _limbs(reach)
    for limb in limbs:
        points, ways, wrist = outline[limb], reach[limb], start
        if not is_straight:
            points = points[ways > ways.max() - HAND_LENGTH * CARD_WIDTH_CELLS]
            wrist = (points[0] + points[-1]) / 2
            ways = np.hypot(*(points - wrist).T)
        longest = ways.max()
        tip = points[ways >= longest - TIP_CELLS].mean(0)
        if (len(limbs) > 1 or person.is_a_body) and _is_no_hand(mask, insets, tip):
            continue
        yield tip + 0.5 - (tip - wrist) * min(0.5, overhang * CARD_WIDTH_CELLS / max(longest, 1))


def _way_along(outline: Array, root: Array) -> Array:
    """How far each point is from the root without leaving the outline, as round an elbow."""
    corner = outline.min(0)
    points, sources = (outline - corner) // COARSE, (root - corner) // COARSE
    inside = np.zeros(points.max(0)[::-1] + 1, np.uint8)
    reached, steps_inside = inside.copy(), np.zeros(inside.shape, np.uint16)
    cv2.fillPoly(inside, [points], 1)
    reached[sources[:, 1], sources[:, 0]] = 1
    count = 0
    for step in cycle(STEPS):
        if count == (count := cv2.countNonZero(reached)):
            break
        steps_inside += reached
        reached = cv2.dilate(reached, step) & inside
    return np.asarray(
        COARSE * (float(steps_inside.max()) - steps_inside[points[:, 1], points[:, 0]])
    )


def _limbs(reach: Array) -> list[slice]:
    """Cuts an outline at each deep hollow, such as the one between a body's two arms."""
    highest = np.minimum(np.maximum.accumulate(reach), np.maximum.accumulate(reach[::-1])[::-1])
    depth = highest - reach
    cut = int(depth.argmax())
    if depth[cut] < OTHER_ARM * CARD_WIDTH_CELLS:
        return [slice(0, len(reach))]
    later = [slice(limb.start + cut, limb.stop + cut) for limb in _limbs(reach[cut:])]
    return [*_limbs(reach[:cut]), *later]


def _is_no_hand(mask: Array, insets: Array, tip: Array) -> bool:
    """A head, or a shoulder at the picture's edge."""
    (x, y), radius = tip.astype(int).tolist(), HEAD_RADIUS * CARD_WIDTH_CELLS
    near, rim = round(1.3 * radius), round(radius) + 1
    window = cv2.getRectSubPix(mask, (2 * (near + rim) + 1,) * 2, (x, y))
    thickest = cv2.distanceTransform(window, cv2.DIST_L2, 3)[rim:-rim, rim:-rim].max()
    return bool(thickest > radius or insets[y, x] <= EDGE_CELLS)
