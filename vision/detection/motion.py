"""Tells where the picture changed, so that the finder runs only there."""

from copy import copy
from functools import cache

import cv2
import numpy as np

from models.spec import Array

# A change counts from this share of the picture's mean level: well above sensor noise once
# pixels are averaged, and below a hand on wood of its own colour.
CHANGE_SHARE = 0.13
MIN_CHANGE_LEVELS = 8
MAX_CHANGE_LEVELS = 18
# While the camera moves, each frame's pixels fall otherwise on an edge, by this share of its step.
EDGE_SHIMMER = 0.2
DEEPEST_SHADOW = 0.55  # of the light, under an arm: the room's other lamps and walls give the rest


class Change:
    """What counts as a change from this thumbnail."""

    is_of_colour = False  # whether a change of brightness alone is passed over

    def __init__(self, thumbnail: Array, gain: float = 1.0, is_shaking: bool = False) -> None:
        """Its levels, and so its noise, were multiplied by `gain`."""
        self.thumbnail, level = thumbnail, sum(cv2.mean(thumbnail)[:3]) / 3 / gain
        self._levels = gain * min(MAX_CHANGE_LEVELS, max(MIN_CHANGE_LEVELS, CHANGE_SHARE * level))
        self._shimmer = None
        if is_shaking:
            steps = cv2.morphologyEx(thumbnail, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
            self._shimmer = cv2.convertScaleAbs(steps, alpha=EDGE_SHIMMER)

    def scaled(self, share: float) -> "Change":
        """One that counts from that share of this one's threshold."""
        other = copy(self)
        other._levels *= share
        return other

    def since(self, earlier: Array) -> Array:
        """A mask of what differs."""
        return self._beyond_noise(cv2.absdiff(self.thumbnail, earlier))

    def is_no_shadow(self, earlier: Array) -> Array:
        """A mask of what has grown lighter, or darker than a shadow makes it."""
        darkest = cv2.convertScaleAbs(earlier, alpha=DEEPEST_SHADOW)
        lighter = cv2.subtract(self.thumbnail, earlier)
        return self._beyond_noise(cv2.max(lighter, cv2.subtract(darkest, self.thumbnail)))

    def _beyond_noise(self, difference: Array) -> Array:
        if self._shimmer is not None:
            difference = cv2.subtract(difference, self._shimmer)
        beyond = cv2.threshold(difference, round(self._levels), 255, cv2.THRESH_BINARY)[1]
        return cv2.threshold(cv2.cvtColor(beyond, cv2.COLOR_BGR2GRAY), 0, 1, cv2.THRESH_BINARY)[1]


def dilated(mask: Array, cells: int) -> Array:
    return cv2.dilate(mask, _square(2 * cells + 1))


@cache
def _square(side: int) -> Array:
    return np.ones((side, side), np.uint8)
