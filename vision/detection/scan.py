"""What the scanner makes of one frame. Outlines are on the table, and masks on the canvas."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from models.spec import Array
from vision import quads
from vision.detection.background import Intruders, broad
from vision.detection.finder import Found
from vision.detection.motion import dilated
from vision.view.canvas import CARD_WIDTH_CELLS, Canvas
from vision.view.frame import SteadyFrame

# A pile that is taken away changes a third of the area this many card widths around it.
OBSCURED_MARGIN, OBSCURED_SHARE = 0.6, 0.75
SCREEN_RIM_CELLS = 2  # what is near the lens has a blurred edge
QUIET_CELLS = 2  # more than the margin within which a hand counts as on a card
LATELY_S = 4.0


@dataclass(frozen=True)
class Scan:
    t: float
    frame: SteadyFrame
    canvas: Canvas
    cards: list[Found]
    hands: Array
    intruders: Intruders
    motion: Array  # since the frame before
    still_for: Array
    is_whole: bool
    is_screened: bool = False  # something hides much of the table

    def screened(self) -> "Scan":
        """The same scan, with whatever is in the way counted as a hand."""
        screen = dilated(broad(self.intruders.differs), SCREEN_RIM_CELLS)
        return replace(self, hands=self.hands | screen, is_screened=True)

    def unseen(self, t: float) -> "Scan":
        """One for a time at which no frame came, and so with no hand in it."""
        nothing = np.zeros_like(self.hands)
        intruders = Intruders(nothing, nothing, nothing, nothing)
        return replace(self, t=t, hands=nothing, intruders=intruders, motion=nothing)

    def are_quiet(self, outlines: Array) -> list[bool]:
        """For each, whether no hand and no motion is near it: most piles, at one go."""
        boxes = _boxes(self.canvas, outlines.astype(np.float32, copy=False).tobytes())
        return [a + d == b + c for a, b, c, d in self._busy_sums.take(boxes).tolist()]

    @cached_property
    def _busy_sums(self) -> Array:
        return cv2.integral(cv2.bitwise_or(self.hands, self.motion))

    def under_hand(self, corners: Array, margin: float) -> float:
        return self._share(self.hands, corners, margin)

    def may_be_gripped(self, corners: Array, margin: float) -> bool:
        """By anything that the finder takes for a hand, even one that has never moved."""
        return self._share(self.intruders.marked, corners, margin) > 0

    def moving(self, corners: Array) -> float:
        return self._share(self.motion, corners, 0.0)

    def has_moved(self, corners: Array) -> bool:
        return self._share((self.still_for < LATELY_S).view(np.uint8), corners, 0.0) > 0

    def is_obscured(self, corners: Array) -> bool:
        """Whether something large, hand or not, hides the card and the table around it."""
        return self._share(self.intruders.differs, corners, OBSCURED_MARGIN) > OBSCURED_SHARE

    def people(self) -> list[Array]:
        """The outlines of the hand mask."""
        outlines, _ = cv2.findContours(self.hands, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return [quads.warped(outline[:, 0] + 0.5, self.canvas.from_cells) for outline in outlines]

    def _share(self, mask: Array, corners: Array, margin: float) -> float:
        cells = cv2.perspectiveTransform(corners[None], self.canvas.to_cells)[0]
        if not np.count_nonzero(near(mask, cells, int(2 * margin * CARD_WIDTH_CELLS) + 1)):
            return 0.0
        return quads.share_under(mask, quads.grown(cells, margin) if margin else cells)


@lru_cache(maxsize=8)  # Piles lie still for many frames.
def _boxes(canvas: Canvas, outlines: bytes) -> Array:
    """The corners of the box round each, as flat indices of an integral image of the cells."""
    cells = quads.warped(np.frombuffer(outlines, np.float32).reshape(-1, 4, 2), canvas.to_cells)
    ends = np.floor([cells.min(1) - QUIET_CELLS, cells.max(1) + QUIET_CELLS + 1])
    columns, rows = ends.clip(0, canvas.cells[::-1]).astype(int).T
    return np.asarray(rows[:, :, None] * (canvas.cells[1] + 1) + columns[:, None]).reshape(-1, 4)


def near(mask: Array, cells: Array, pad: int) -> Array:
    """The part of the mask around those cells."""
    x, y, wide, high = cv2.boundingRect(cells)
    return mask[max(0, y - pad) : max(0, y + high + pad), max(0, x - pad) : max(0, x + wide + pad)]
