"""A picture that later frames are registered to, with the points on it that are followed."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from models.spec import Array
from vision import quads

WINDOW_PX, MIN_POINTS = 13, 6
PILE_POINTS, TABLE_POINTS, CORNER_QUALITY = 32, 40, 0.01
# A woven cloth matches itself a thread further on, and piles can be pushed: each has half the vote.
PILES_VOTE = 0.5
# Points closer together than this may be on one thing that moved: of the picture, and card widths.
MIN_SPREAD, PILE_SPREAD = 0.06, 0.8
ORB_POINTS = 500


class Keyframe:
    def __init__(
        self, pattern: Array, piles: Sequence[Array], usable: Array, is_dappled: bool = False
    ) -> None:
        """If it `is_dappled`, only piles are followed: swaying shade is bolder than any cloth."""
        self.pattern, self.size = pattern, (pattern.shape[1], pattern.shape[0])
        on_piles = np.zeros(pattern.shape, np.uint8)
        for corners in piles:
            cv2.fillConvexPoly(on_piles, corners.astype(np.int32), 1)
        # Where no pile is known yet, the boldest marks stand in for them.
        bold = on_piles & usable if piles else usable
        pile_points = _corners(pattern, bold, PILE_POINTS, WINDOW_PX)
        others = _corners(pattern, usable & ~on_piles, TABLE_POINTS, max(self.size) / 14)
        if is_dappled and len(pile_points) >= MIN_POINTS:
            others = others[:0]
        widths = [quads.width(corners) for corners in piles] or [0.0]
        self.least_spread = max(MIN_SPREAD * max(self.size), PILE_SPREAD * np.median(widths))
        self.points = np.vstack([pile_points, others])
        self.is_pile = np.arange(len(self.points)) < len(pile_points)
        shares = [
            PILES_VOTE / max(MIN_POINTS, len(pile_points)),
            (1 - PILES_VOTE) / max(1, len(others)),
        ]
        votes = np.where(self.is_pile, *shares)
        self.votes = votes / max(votes.sum(), 1e-9)
        patches = [cv2.getRectSubPix(pattern, (WINDOW_PX,) * 2, p) for p in self.points.tolist()]
        self.contrast = np.array([np.abs(patch - patch.mean()).mean() for patch in patches])

    def is_spread(self, agrees: Array) -> bool:
        points = self.points[agrees, None]
        return bool(len(points)) and math.hypot(*cv2.meanStdDev(points)[1].flat) > self.least_spread

    @cached_property
    def features(self) -> tuple[Array, Array]:
        return features_of(self.pattern)


def _corners(pattern: Array, mask: Array, count: int, apart_px: float) -> Array:
    """Sought at half size, where a fine weave and the sensor's noise have faded."""
    half = cv2.pyrDown(pattern)
    where = np.ascontiguousarray(mask[::2, ::2])
    found = cv2.goodFeaturesToTrack(half, count, CORNER_QUALITY, apart_px / 2, mask=where)
    return np.zeros((0, 2), np.float32) if found is None else found[:, 0] * 2


def features_of(pattern: Array) -> tuple[Array, Array]:
    orb = cv2.ORB.create(ORB_POINTS, edgeThreshold=19, patchSize=19, fastThreshold=10)
    points, codes = orb.detectAndCompute(pattern, None)
    return np.array([point.pt for point in points], np.float32).reshape(-1, 2), codes
