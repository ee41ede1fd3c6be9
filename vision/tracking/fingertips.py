"""Finds the fingertips in a mask of people, and where each one's owner enters the picture."""

from collections.abc import Iterator

import cv2
import numpy as np

from models.spec import Array
from vision.view.canvas import CARD_WIDTH_CELLS

# Lengths are in card widths, unless they say cells.
MIN_HAND_AREA = 0.5  # anything smaller is a stray mark or a few fingertips
GAP_CELLS = 5  # a cuff or a blurred wrist can cut an arm's mask in two
EDGE_CELLS = 3  # the finder's mask can stop this far short of the edge
# Where an outline meets the edge. Further apart than the first, two arms have run together; but
# a stretch with only small gaps may be as broad as a pair of shoulders.
MAX_ARM_BREADTH, MAX_BODY_BREADTH, BODY_GAP = 5.0, 11.0, 3.0
OTHER_ARM = 2.0  # a second limb stands out from the outline by this much, and a thumb by less
HEAD_RADIUS = 1.15  # a limb's end that holds such a disc is a head, not a hand

Tip = tuple[Array, Array | None]  # in cells: the fingertips, and where the arm comes in


def fingertips(mask: Array, insets: Array, overhang: float, must_enter: bool) -> Iterator[Tip]:
    """Fingertips lie `overhang` short of where the mask ends."""
    if not cv2.countNonZero(mask):
        return
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((GAP_CELLS,) * 2, np.uint8))
    for contour in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        if cv2.contourArea(contour) < MIN_HAND_AREA * CARD_WIDTH_CELLS**2:
            continue
        outline: Array = contour[:, 0]
        inset = insets[outline[:, 1], outline[:, 0]]
        is_root = inset <= max(EDGE_CELLS, inset.min())
        root = outline[is_root]
        breadth = np.hypot(*np.ptp(root, axis=0)) / CARD_WIDTH_CELLS
        along = np.sort(root[:, np.ptp(root, axis=0).argmax()])
        is_one_body = np.diff(along).max(initial=0) < BODY_GAP * CARD_WIDTH_CELLS
        widest = MAX_BODY_BREADTH if is_one_body else MAX_ARM_BREADTH
        enters, start = inset.min() <= EDGE_CELLS and breadth < widest, root.mean(0)
        if must_enter and not enters:
            continue
        outline = np.roll(outline, -int(is_root.argmax()), 0)
        reach = np.hypot(*(outline - start).T)
        limbs = _limbs(reach) if enters else [slice(None)]
        for limb in limbs:
            longest = reach[limb].max()
            tip = outline[limb][reach[limb] >= longest - 2].mean(0)
            if len(limbs) > 1 and _is_no_hand(joined, insets, tip):
                continue
            tip -= (tip - start) * min(0.5, overhang * CARD_WIDTH_CELLS / max(longest, 1))
            yield tip + 0.5, start + 0.5 if enters else None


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
    near = int(2.3 * radius)
    window = np.pad(mask[max(0, y - near) : y + near, max(0, x - near) : x + near], 1)
    thickest = cv2.distanceTransform(window, cv2.DIST_L2, 3).max()
    return bool(thickest > radius or insets[y, x] <= EDGE_CELLS)
