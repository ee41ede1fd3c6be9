"""What every source gives: frames, each with its time."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from models.spec import Array

# A card lands and is let go in about a tenth of a second; more frames add work, not knowledge.
MIN_INTERVAL_S = 0.075


class Frame(NamedTuple):
    t: float
    image: Array | None  # None while a live source is lost


class FrameSource(Protocol):
    is_live: bool
    duration_s: float | None
    frames_delivered: int  # those that were skipped too

    def frames(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...
