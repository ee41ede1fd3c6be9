"""Follows the table through a camera's shake, knocks, zoom and turns.

Each frame is compared with a keyframe, not with the frame before, so errors do not add up.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from models.spec import Array
from vision import quads
from vision.view.frame import Pyramid, scaling, warp
from vision.view.keyframe import MIN_POINTS, WINDOW_PX, Keyframe, features_of
from vision.view.stillness import Patches

# Lengths here are in pixels of the picture halved to this size, since no card is known at first.
WORKING_PX = 700
LIGHT_BLUR_PX = 21  # dividing by so broad a blur takes out the light, and leaves the pattern
SAME_PATCH = 0.65  # of a patch's own contrast: a larger difference shows something else
STILL_PX, INLIER_PX = 0.12, 0.8  # the first is the flow's noise in dim light
GOOD_VOTE, ENOUGH_VOTE = 0.55, 0.15
STRONGER = 1.3  # a jump has to explain this much more than staying put does
POINTS_FOR_PERSPECTIVE, PERSPECTIVE_GAIN = 16, 0.7
FAR_LEVELS = 3  # of the flow's pyramid, to follow about 50 pixels
HORIZON = 0.15  # the middle's distance over a corner's: with less, the corner is off any table
SEARCH_EVERY_S = 0.25
# While so much of the vote shows the very same pixels, the camera has not moved. It is still fitted
# now and then, which tells when the keyframe has grown old.
UNMOVED_VOTE, FIT_EVERY_S = 0.45, 1.0
ORB_INLIER_PX = 3.0
FLOW_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.02)
IDENTITY = np.eye(3)


class _Fit(NamedTuple):
    motion: Array  # from the keyframe to this frame
    agrees: Array  # by point
    vote: float


class Registration:
    def __init__(self, pyramid: Pyramid) -> None:
        self._level = pyramid.level_within(WORKING_PX)
        self._shrink = scaling(0.5**self._level, 0.5**self._level)
        self._searched, self._fitted = -np.inf, -np.inf
        self._image = pyramid.level(self._level)
        self.from_table, self.is_lost, self.vote = IDENTITY, False, 1.0
        self.landmarks = np.zeros((0, 2), np.float32)  # points in view, on the table
        self.take_keyframe()

    def take_keyframe(
        self, piles: Sequence[Array] = (), people: Sequence[Array] = (), is_dappled: bool = False
    ) -> None:
        """The last frame followed. Piles and people are outlines on the table."""
        self._key_from_table = to_key = self._shrink @ self.from_table
        self._pattern = _pattern_of(self._image)
        usable = np.zeros(self._pattern.shape, np.uint8)
        usable[WINDOW_PX:-WINDOW_PX, WINDOW_PX:-WINDOW_PX] = 1
        for outline in people:
            points = [quads.warped(outline, to_key).astype(np.int32)]
            cv2.fillPoly(usable, points, 0)
            cv2.polylines(usable, points, True, 0, WINDOW_PX)
        self._key = Keyframe(
            self._pattern, [quads.warped(p, to_key) for p in piles], usable, is_dappled
        )
        self._place_the_points()
        self._motion = IDENTITY
        self._patches: Patches | None = None

    def rebase(self, from_table: Array) -> None:
        """Gives the table other coordinates, which `from_table` takes to the last frame."""
        self._key_from_table = self._key_from_table @ np.linalg.inv(self.from_table) @ from_table
        self.from_table = from_table
        self._place_the_points()

    def _place_the_points(self) -> None:
        self._on_table = quads.warped(self._key.points + 0.5, np.linalg.inv(self._key_from_table))

    def follow(self, t: float, pyramid: Pyramid) -> None:
        self._image = pyramid.level(self._level)
        agrees = self._unmoved(t)
        if agrees is None:
            agrees = self._fit(t, pyramid)
        self.landmarks = self._on_table[agrees]

    def _unmoved(self, t: float) -> Array | None:
        """The points that are as they were at the last fit, if those are enough."""
        if self._patches is None or t - self._fitted >= FIT_EVERY_S:
            return None
        unmoved = self._patches.unmoved(self._image, STILL_PX)
        is_enough = self._key.votes @ unmoved >= UNMOVED_VOTE and self._key.is_spread(unmoved)
        return unmoved if is_enough else None

    def _fit(self, t: float, pyramid: Pyramid) -> Array:
        """Gives the points that agree."""
        self._pattern, self._fitted, self._patches = _pattern_of(self._image), t, None
        fit = self._refined(self._motion)
        if fit.vote < GOOD_VOTE and t - self._searched >= SEARCH_EVERY_S:
            fit = self._searched_for(fit)
            self._searched = t if fit.vote < GOOD_VOTE else -np.inf
        from_table = np.linalg.inv(self._shrink) @ fit.motion @ self._key_from_table
        has_moved = fit.motion is not self._motion
        self.vote = 0.0 if has_moved and _shows_the_horizon(from_table, pyramid) else fit.vote
        self.is_lost = self.vote < ENOUGH_VOTE
        if has_moved and not self.is_lost:
            self._motion, self.from_table = fit.motion, from_table
        elif self.vote >= GOOD_VOTE:
            self._patches = Patches(self._image, quads.warped(self._key.points, self._motion))
        return fit.agrees & (not self.is_lost)

    def _searched_for(self, best: _Fit) -> _Fit:
        needed, key = STRONGER * best.vote, self._key
        piles_vote = key.votes[best.agrees & key.is_pile].sum()
        for guess in self._guesses(is_lost=piles_vote < ENOUGH_VOTE):
            fit = self._refined(guess)
            if fit.vote > max(needed, best.vote) and key.is_spread(fit.agrees):
                best = fit
            if best.vote >= GOOD_VOTE:
                break
        return best

    def _guesses(self, is_lost: bool) -> Iterator[Array]:
        """Cheapest first: a knock, a picture turned over or mirrored, and then anything."""
        key, (wide, high) = self._key, self._key.size
        if len(key.points) < MIN_POINTS:
            return
        moved, alike = self._flow(self._motion, FAR_LEVELS)
        for chosen in (alike & key.is_pile, alike):
            if (step := _similarity(key.points[chosen], moved[chosen], 2 * INLIER_PX)) is not None:
                yield self._motion @ step
        if is_lost:
            for across, down in ((-1, -1), (-1, 1), (1, -1)):
                yield scaling(across, down, wide * (across < 0), high * (down < 0)) @ self._motion
            if (anywhere := _matched(key.features, features_of(self._pattern))) is not None:
                yield anywhere

    def _flow(self, guess: Array, levels: int) -> tuple[Array, Array]:
        """Where each point lies once the guess is undone, and whether it looks the same there."""
        key = self._key
        undone = self._pattern if guess is IDENTITY else warp(self._pattern, guess, key.size)
        moved, found, difference = cv2.calcOpticalFlowPyrLK(
            key.pattern,
            undone,
            key.points,
            key.points.copy(),
            winSize=(WINDOW_PX, WINDOW_PX),
            maxLevel=levels,
            criteria=FLOW_STOP,
            minEigThreshold=1e-6,
        )
        return moved, (found[:, 0] > 0) & (difference[:, 0] < SAME_PATCH * key.contrast)

    def _refined(self, guess: Array) -> _Fit:
        key = self._key
        if len(key.points) < MIN_POINTS:
            return _Fit(guess, np.zeros(len(key.points), bool), 0.0)
        moved, alike = self._flow(guess, 1)

        def fit(step: Array) -> _Fit:
            misses = np.hypot(*(quads.warped(key.points + 0.5, step) - moved - 0.5).T)
            agrees = alike & (misses < INLIER_PX)
            vote = float(key.votes[agrees].sum()) if agrees.sum() >= MIN_POINTS else 0.0
            return _Fit(guess if step is IDENTITY else guess @ step, agrees, vote)

        still, stayed = fit(IDENTITY), alike & (np.hypot(*(moved - key.points).T) < STILL_PX)
        if 2 * stayed.sum() >= alike.sum() or _piles_stayed(key, stayed, alike):
            return still
        step = _best_map(key.points[alike], moved[alike])
        if step is None or not (found := fit(step)).vote or not key.is_spread(found.agrees):
            return still
        points = key.points[found.agrees]
        expected = quads.warped(points, step)
        travel = np.hypot(*(expected - points).T).mean()
        scatter = np.hypot(*(expected - moved[found.agrees]).T).mean()
        # After a real move, even a small one, no point is left that only staying put explains.
        denying = key.votes[still.agrees & ~found.agrees].sum()
        return (
            found if travel > max(STILL_PX, scatter) and found.vote > STRONGER * denying else still
        )


def _piles_stayed(key: Keyframe, stayed: Array, alike: Array) -> bool:
    """Then the camera did too, and what seems to move the cloth is shade that sways over it."""
    stayed = stayed & key.is_pile
    enough = max(MIN_POINTS, np.count_nonzero(alike & key.is_pile) / 2)
    return bool(stayed.sum() >= enough) and key.is_spread(stayed)


def _pattern_of(image: Array) -> Array:
    grey = cv2.add(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), 8)
    return cv2.divide(grey, cv2.blur(grey, (LIGHT_BLUR_PX,) * 2), scale=110)


def _shows_the_horizon(from_table: Array, pyramid: Pyramid) -> bool:
    to_table = np.linalg.inv(from_table)
    nearness = pyramid.corners() @ to_table[2, :2] + to_table[2, 2]
    return bool((nearness / nearness.mean()).min() < HORIZON)


def _similarity(old: Array, new: Array, tolerance_px: float) -> Array | None:
    if len(old) < MIN_POINTS:
        return None
    affine, _ = cv2.estimateAffinePartial2D(
        old + 0.5, new + 0.5, ransacReprojThreshold=tolerance_px
    )
    return None if affine is None else np.vstack([affine, [0, 0, 1]])


def _best_map(old: Array, new: Array) -> Array | None:
    """A turn, a zoom and a shift, or a change of perspective where that clearly fits better."""
    simple = _similarity(old, new, INLIER_PX)
    if simple is None or len(old) < POINTS_FOR_PERSPECTIVE:
        return simple

    def miss(step: Array) -> float:
        misses = np.hypot(*(quads.warped(old + 0.5, step) - new - 0.5).T)
        return float(np.minimum(misses, INLIER_PX).mean())

    if miss(simple) < 2 * STILL_PX:
        return simple
    full, _ = cv2.findHomography(old + 0.5, new + 0.5, cv2.RANSAC, INLIER_PX, maxIters=100)
    return full if full is not None and miss(full) < PERSPECTIVE_GAIN * miss(simple) else simple


def _matched(old: tuple[Array, Array], new: tuple[Array, Array]) -> Array | None:
    if min(len(old[0]), len(new[0])) < MIN_POINTS:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old[1], new[1])
    ends = np.array([(match.queryIdx, match.trainIdx) for match in matches], int).reshape(-1, 2)
    found = _similarity(old[0][ends[:, 0]], new[0][ends[:, 1]], ORB_INLIER_PX)
    return found if found is not None and np.linalg.det(found) > 0.01 else None
