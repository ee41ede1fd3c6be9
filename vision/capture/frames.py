"""What every source gives: frames, each with its time."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import cv2

from models.spec import Array
from vision.view.frame import Pyramid
from vision.view.registration import WORKING_PX

# A card lands and is let go in about a tenth of a second; more frames add work, not knowledge.
MIN_INTERVAL_S = 0.075


def use_one_opencv_thread() -> None:
    """Its spare threads would spin between frames, on the cores that decode them."""
    cv2.setNumThreads(1)


class Frame(NamedTuple):
    t: float
    image: Array | None  # None while a live source is lost

    def pyramid(self) -> Pyramid | None:
        return None if self.image is None else Pyramid(self.image)


class HalvedFrame(Frame):
    """One whose smaller pictures were made ahead, by the thread that decoded it."""

    def __init__(self, t: float, image: Array) -> None:
        self._pyramid = Pyramid(image)
        self._pyramid.level(self._pyramid.level_within(WORKING_PX))

    def pyramid(self) -> Pyramid | None:
        return self._pyramid


class FrameSource(Protocol):
    is_live: bool
    duration_s: float | None
    frames_delivered: int  # those that were skipped too

    def frames(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...
