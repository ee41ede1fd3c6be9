"""After a knock, finds how the view moved from where the piles are now."""

import cv2
import numpy as np

from models.spec import Array

MAX_KNOCK = 5.0  # card widths
# Pairing tightens as the fit improves. In card widths; piles are more than one apart.
PAIRING = (0.55, 0.35, 0.2)
MIN_SHARE = 0.6  # of the piles in view must fall into place
POINTS_FOR_SHEAR = 7


def register(before: Array, after: Array, card_width_px: float) -> Array | None:
    """The map, as a homography, that takes most of the old centres onto new ones."""
    if min(len(before), len(after)) < 2:
        return None
    shifts = (after[None] - before[:, None]).reshape(-1, 2)
    shifts = shifts[np.argsort(np.hypot(*shifts.T))]
    shifts = shifts[np.hypot(*shifts.T) < MAX_KNOCK * card_width_px]
    if not len(shifts):
        return None
    votes = [len(_pairs(before + s, after, PAIRING[0] * card_width_px)[0]) for s in shifts]
    moved = before + shifts[int(np.argmax(votes))]
    homography = None
    for reach in PAIRING:
        old, new = _pairs(moved, after, reach * card_width_px)
        homography = _fit(before[old], after[new])
        if homography is None:
            return None
        moved = cv2.perspectiveTransform(before[None], homography)[0]
    fitting = len(_pairs(moved, after, PAIRING[-1] * card_width_px)[0])
    needed = max(min(3, len(before)), MIN_SHARE * min(len(before), len(after)))
    return homography if fitting >= needed else None


def _pairs(moved: Array, after: Array, reach: float) -> tuple[Array, Array]:
    gaps = np.linalg.norm(moved[:, None] - after[None], axis=2)
    close = np.flatnonzero(gaps.min(1) < reach)
    return close, gaps.argmin(1)[close]


def _fit(old: Array, new: Array) -> Array | None:
    if len(old) < 2:
        return None
    # Least median of squares leaves out a pile that was played on meanwhile.
    if len(old) >= POINTS_FOR_SHEAR:
        affine = cv2.estimateAffine2D(old, new, method=cv2.LMEDS)[0]
    else:
        affine = cv2.estimateAffinePartial2D(old, new, method=cv2.LMEDS)[0]
    return None if affine is None else np.vstack([affine, [0, 0, 1]])
