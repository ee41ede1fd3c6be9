"""The networks that look closely at one spot: their files, and how their inputs are cut."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from models.spec import CARD_ASPECT, Array

CHANGE_FILE = Path(__file__).with_name("change.onnx")
CARRY_FILE = Path(__file__).with_name("carry.onnx")
EDGES_FILE = Path(__file__).with_name("edges.onnx")

# The outputs of the change network, in order.
CHANGES = (
    "untouched",
    "nudged",
    "one_added",
    "several_added",
    "top_removed",
    "pulled_from_under",
    "several_removed",
)

# A pile is unrolled into rings round its top card, one to a row, so that the card's edge is always
# in the same row. In card widths beyond that edge: about a millimetre apart where lower cards show.
RINGS = np.array(
    [-0.44, -0.36, -0.28, -0.2, -0.14, *np.arange(-5, 12) / 50, 0.26, 0.31, 0.37, 0.44, 0.52, 0.6]
)
SIDE_COLUMNS, SAMPLES_A_COLUMN = (6, 10, 6, 10), 4
RING_SIZE = (sum(SIDE_COLUMNS), len(RINGS))
COLUMNS_A_STRETCH = 2  # the networks answer for each stretch of the edge
FAR_OUT = 0.1  # card widths: such an edge falls where the rings are too far apart to place it

# A hand is cut out round its fingertips, pointing up, with room for a card on any side of them.
HAND_SIZE, HAND_CARD_PX = (48, 48), 12

_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)
_CARD = _SQUARE * np.array([1, CARD_ASPECT], np.float32) / 2


def _ring_points() -> Array:
    sides = []
    for side, columns in enumerate(SIDE_COLUMNS):
        shares = (np.arange(columns * SAMPLES_A_COLUMN) + 0.5) / (columns * SAMPLES_A_COLUMN)
        sides.append(_SQUARE[side] + shares[:, None] * (_SQUARE[(side + 1) % 4] - _SQUARE[side]))
    return np.asarray(np.vstack(sides) * (_CARD[2] + RINGS[:, None, None]), np.float32)


def _stretch_shifts() -> Array:
    """How far out each stretch of the edge moves with each coordinate of the corners."""
    rows = []
    for side, columns in enumerate(SIDE_COLUMNS):
        ends, stretches = [side, (side + 1) % 4], columns // COLUMNS_A_STRETCH
        for share in (np.arange(stretches) + 0.5) / stretches:
            row = np.zeros((4, 2), np.float32)
            row[ends] = np.outer((1 - share, share), _SQUARE[ends].mean(0))
            rows.append(row.ravel())
    return np.array(rows)


_RING_POINTS, _STRETCH_SHIFTS = _ring_points(), _stretch_shifts()
_CORNER_SHIFTS = np.linalg.pinv(_STRETCH_SHIFTS)


def unrolled(image: Array, corners: Array) -> Array:
    to_image = cv2.getPerspectiveTransform(_CARD, corners.astype(np.float32))
    x, y = cv2.split(cv2.perspectiveTransform(_RING_POINTS, to_image))
    rings = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(rings, RING_SIZE, interpolation=cv2.INTER_AREA)


def edge_offsets(corners: Array, true: Array) -> Array:
    """How many card widths each stretch of the true edge lies beyond this outline."""
    to_card = cv2.getPerspectiveTransform(corners, _CARD)
    shifts = cv2.perspectiveTransform(turned_like(true, corners)[None], to_card)[0] - _CARD
    return np.asarray(_STRETCH_SHIFTS @ shifts.ravel())


def refined(image: Array, corners: Array, edges: Callable[[Array], Array]) -> Array:
    """The outline, moved onto the card's edges. `edges` gives their offsets from its rings."""
    offsets = edges(unrolled(image, corners))
    nearer = _moved(corners, offsets)
    is_rough = abs(offsets).max() > FAR_OUT
    return _moved(nearer, edges(unrolled(image, nearer))) if is_rough else nearer


def _moved(corners: Array, offsets: Array) -> Array:
    shifted = _CARD + (_CORNER_SHIFTS @ offsets).reshape(4, 2)
    to_image = cv2.getPerspectiveTransform(_CARD, corners)
    return np.asarray(cv2.perspectiveTransform(shifted[None], to_image)[0])


def turned_like(corners: Array, model: Array) -> Array:
    """An outline does not say which end of its card is up, so either may come first."""
    is_alike = (corners[1] - corners[0]) @ (model[1] - model[0]) >= 0
    return corners if is_alike else np.roll(corners, 2, 0)


def of_one_size(old: Array, new: Array) -> tuple[Array, Array]:
    """Two cards' outlines on the table, each stretched to the mean of their widths and lengths.

    An outline that takes in a second card would hide it, by shrinking both to the size of one.
    """
    outlines = np.array([turned_like(old, new), new])
    axes = _SQUARE.T @ outlines / 4
    lengths = np.linalg.norm(axes, axis=2, keepdims=True)
    old, new = outlines.mean(1, keepdims=True) + _SQUARE @ (axes * lengths.mean(0) / lengths)
    return old, new


def pile_rings(before: Array, after: Array, outlines: Array) -> Array:
    """The change network's input: both pictures, each unrolled round both top cards.

    `outlines` are the old top card's in the earlier picture and in the later, then the new one's.
    So a card that came leaves the rings outside the new outline as they were, one that went leaves
    those outside the old, and a pile that was pushed looks the same round each in its own picture.
    """
    return np.dstack([unrolled(*each) for each in zip((before, after) * 2, outlines, strict=True)])


def hand_frame(fingertips: complex, heading: complex, card_width: float = 1.0) -> Array:
    """The matrix that takes the pixels of a hand's crop to where they lie."""
    across = 1j * heading / abs(heading) * card_width / HAND_CARD_PX
    corner = fingertips - across * complex(*HAND_SIZE) / 2
    return np.array(
        [
            [across.real, -across.imag, corner.real],
            [across.imag, across.real, corner.imag],
            [0, 0, 1],
        ]
    )
