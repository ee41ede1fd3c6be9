"""Tells where the picture changed, so that the finder runs only there."""

import cv2
import numpy as np

from models.spec import Array

# A change counts from this share of the picture's mean level: well above sensor noise once
# pixels are averaged, and below a hand on wood of its own colour.
CHANGE_SHARE = 0.13
MIN_CHANGE_LEVELS = 8
MAX_CHANGE_LEVELS = 18


def threshold(thumbnail: Array, gain: float) -> float:
    """For a thumbnail whose levels, and so whose noise, were multiplied by `gain`."""
    level = sum(cv2.mean(thumbnail)[:3]) / 3 / gain
    return gain * min(MAX_CHANGE_LEVELS, max(MIN_CHANGE_LEVELS, CHANGE_SHARE * level))


def changes(before: Array, after: Array, levels: float) -> Array:
    """A mask of what differs between two thumbnails."""
    same = cv2.inRange(cv2.absdiff(after, before), (0, 0, 0), (levels,) * 3)
    return np.asarray(same == 0).view(np.uint8)


def grown(mask: Array, cells: int) -> Array:
    return cv2.dilate(mask, np.ones((2 * cells + 1,) * 2, np.uint8))
