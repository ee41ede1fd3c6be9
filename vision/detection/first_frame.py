"""The table as it was first seen. A card is what a hand brought: print was there all along."""

import cv2
import numpy as np

from models.spec import Array
from vision.view.frame import SteadyFrame

SKETCH_SIZE = (16, 24)  # coarse enough to forgive blur and a slight error of registration
MAX_CUT_OFF = 0.5  # card widths
SAME_THING = 0.8  # correlation; a card laid on print leaves far less


class FirstFrame:
    def __init__(self, frame: SteadyFrame) -> None:
        self._frame = frame

    def rebased(self, new_to_old: Array) -> "FirstFrame":
        return FirstFrame(SteadyFrame(self._frame.pyramid, self._frame.from_table @ new_to_old))

    def is_of(self, frame: SteadyFrame) -> bool:
        return frame.pyramid is self._frame.pyramid

    def spans(self, corners: Array) -> bool:
        return bool(self._frame.edge_gaps(corners)[0] > -MAX_CUT_OFF)

    def holds(self, frame: SteadyFrame, corners: Array) -> bool:
        """Whether what lies within the outline now lay there then."""
        if not self.spans(corners):
            return False
        then, now = (
            cv2.resize(each.crop(corners), SKETCH_SIZE, interpolation=cv2.INTER_AREA)
            for each in (self._frame, frame)
        )
        return bool(np.squeeze(cv2.matchTemplate(then, now, cv2.TM_CCOEFF_NORMED)) > SAME_THING)
