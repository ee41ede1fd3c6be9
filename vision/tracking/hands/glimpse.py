"""What is kept of moving fingertips, to tell later whether they held a card."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from models.pairs import HAND_CARD_PX, HAND_SIZE
from models.spec import Array
from vision import quads
from vision.view.frame import SteadyFrame

FRAMES = 3


@dataclass(eq=False)
class Glimpse:
    """Moving fingertips in one frame. Most are never asked about, so none is judged before."""

    to_table: Array  # from the pixels of its crops
    crops: list[Array]  # of one spot: in the frame before, in this one, and then in the next
    card: Callable[[], Array | None]  # what the finder outlines in the fingers
    log_odds: float | None = None

    @property
    def is_whole(self) -> bool:
        return len(self.crops) == FRAMES

    def add(self, frame: SteadyFrame) -> None:
        to_frame = frame.from_table @ self.to_table
        card_px = math.dist(*quads.warped(np.array([(0.0, 0), (HAND_CARD_PX, 0)]), to_frame))
        self.crops.append(frame.pyramid.warped(to_frame, HAND_SIZE, card_px / HAND_CARD_PX))
