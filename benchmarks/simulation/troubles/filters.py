"""A filter takes a frame's time and picture, and gives another picture."""

from collections.abc import Callable, Iterable, Iterator

from models.spec import Array
from vision.capture.sources import Frame

Filter = Callable[[float, Array], Array]


def filtered(frames: Iterable[Frame], *filters: Filter) -> Iterator[Frame]:
    for t, image in frames:
        for each in filters:
            image = None if image is None else each(t, image)
        yield Frame(t, image)


def progress(t: float, start_s: float, seconds: float) -> float:
    """From 0 before the start to 1 after the end, easing in and out."""
    done = min(1.0, max(0.0, (t - start_s) / seconds))
    return done * done * (3 - 2 * done)
