"""Remembers exactly how a top card lay, which is all that tells a 7 from the 7 laid on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.spec import READER_MARGIN, READER_SIZE, Array
from vision import quads
from vision.view import quality
from vision.view.frame import SteadyFrame

INSET_PX = 6  # leaves out the table and the edges of the cards below
CARD_PX = READER_SIZE[0] / (1 + 2 * READER_MARGIN)
WORTH_ALIGNING = 0.35  # correlation; below it no small shift will make two pictures alike
ALIGNED = 0.993  # so alike as they lie that there is no shift to look for
ALIKE = 0.88  # correlation once aligned; the same card keeps this through shadow and blur
ALIGNMENT = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-3)


@dataclass
class Look:
    number: int
    corners: Array
    odds: Array
    picture: Array
    blur: float
    crop: Array  # as the reader saw it
    from_table: Array  # how the camera stood


@dataclass(frozen=True)
class Alignment:
    shift: float  # of the corner that moved most, in card widths
    likeness: float
    corners: Array


def picture_of(crop: Array) -> Array:
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    # Taking out the broad tones takes out a passing shadow with them.
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 1.1) - cv2.blur(grey, (17, 17)))


def blur_at(frame: SteadyFrame, corners: Array) -> float:
    return quality.blur(frame.crop(corners, quality.CARD_SIZE))


def _correlation(first: Array, second: Array) -> float:
    """Taking out the broad tones has left their means near nil."""
    a, b = first.ravel(), second.ravel()
    return float(a @ b / np.sqrt((a @ a) * (b @ b) + 1e-9))


def match(corners: Array, picture: Array, frame: SteadyFrame) -> Alignment | None:
    """Where the remembered card lies now, if it is still there."""
    now = picture_of(frame.crop(corners))
    inner = np.s_[INSET_PX:-INSET_PX, INSET_PX:-INSET_PX]
    template = picture[inner]
    if (likeness := _correlation(now[inner], template)) < WORTH_ALIGNING:
        return None
    if likeness > ALIGNED:
        return Alignment(0.0, likeness, corners)
    start = np.array([[1, 0, INSET_PX], [0, 1, INSET_PX]], np.float32)
    everywhere = np.ones(now.shape, np.uint8)
    try:
        likeness, warp = cv2.findTransformECC(
            template, now, start, cv2.MOTION_EUCLIDEAN, ALIGNMENT, everywhere, 1
        )
    except cv2.error:
        return None
    if likeness < ALIKE:
        return None
    half = np.array(READER_SIZE) / (2 + 4 * READER_MARGIN)
    box = np.array(READER_SIZE) / 2 + half * [[-1, -1], [1, -1], [1, 1], [-1, 1]]
    moved = (box - INSET_PX) @ warp[:, :2].T + warp[:, 2] - box
    corners = corners + (moved / (2 * half)) @ np.array(quads.axes(corners))
    return Alignment(
        float(np.hypot(*moved.T).max() / CARD_PX), likeness, corners.astype(np.float32)
    )
