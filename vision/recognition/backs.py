"""Learns this deck's back from the draw pile, since a wild and a back may bear the same logo."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from models.spec import BACK_CLASS, WILD_CLASS, Array
from vision.view.light import BLACK

SKETCH_SIZE = (10, 15)  # coarse enough to forgive a slightly wrong outline
EVEN_LIKENESS = 0.62  # two backs correlate far above this, and a back and a wild far below
PALETTE_SIZE = 5  # levels of each channel, from the darkest fifth of the card to the lightest
SAME_PALETTE = 0.13  # of the mean level: 98 backs in 100 are within it, and 2 wilds
NATS_PER_LIKENESS = 30.0
MAX_NATS = 7.0
SURE_BACK = 0.9  # after such a reading, no later card is taken as the model of its kind
MAX_KINDS = 4  # of card that read as backs


class _Sketch(NamedTuple):
    shapes: Array
    palette: Array  # each channel's levels, wherever on the card they lie


def _sketch(crop: Array) -> _Sketch:
    shapes = cv2.resize(crop[5:-5, 4:-4], SKETCH_SIZE, interpolation=cv2.INTER_AREA).astype(float)
    shapes -= shapes.mean((0, 1))
    pixels = np.sort(crop[10:-10, 7:-7].reshape(-1, 3), 0)
    palette = np.array([part.mean(0) for part in np.array_split(pixels, PALETTE_SIZE)])
    palette /= palette.mean() + BLACK
    return _Sketch(shapes / (np.linalg.norm(shapes) + 1e-6), palette)


def _likeness(first: _Sketch, second: _Sketch) -> float:
    ways = first.shapes, first.shapes[::-1, ::-1]
    return max(float((way * second.shapes).sum()) for way in ways)


def _has_like_colours(first: _Sketch, second: _Sketch) -> bool:
    """Dots or stripes lie otherwise in each outline, so two backs may agree in nothing else."""
    return bool(abs(first.palette - second.palette).mean() < SAME_PALETTE)


@dataclass
class _Kind:
    sketch: _Sketch
    sureness: float
    votes: float


class Backs:
    """A wild with bare corners reads as a back too, but the draw pile shows far more often."""

    def __init__(self) -> None:
        self._kinds: list[_Kind] = []

    def consider(self, crop: Array, odds: Array) -> None:
        sureness = float(odds[BACK_CLASS])
        if sureness <= 0.5:
            return
        sketch = _sketch(crop)
        for kind in self._kinds:
            has_like_shapes = _likeness(sketch, kind.sketch) > EVEN_LIKENESS
            if has_like_shapes or _has_like_colours(sketch, kind.sketch):
                kind.votes += sureness
                if has_like_shapes and kind.sureness < min(sureness, SURE_BACK):
                    kind.sketch, kind.sureness = sketch, sureness
                break
        else:
            self._kinds[MAX_KINDS - 1 :] = [_Kind(sketch, sureness, sureness)]
        self._kinds.sort(key=lambda kind: -kind.votes)

    def sharpened(self, crop: Array, odds: Array) -> Array:
        both = float(odds[WILD_CLASS] + odds[BACK_CLASS])
        if not self._kinds or both < 0.5:
            return odds
        sketch, model = _sketch(crop), self._kinds[0].sketch
        nats = NATS_PER_LIKENESS * (_likeness(sketch, model) - EVEN_LIKENESS)
        evidence = np.clip(nats, 0 if _has_like_colours(sketch, model) else -MAX_NATS, MAX_NATS)
        back = (odds[BACK_CLASS] + 0.01) * np.exp(evidence)
        share = back / (back + odds[WILD_CLASS] + 0.01)
        odds = odds.copy()
        odds[BACK_CLASS], odds[WILD_CLASS] = both * share, both * (1 - share)
        return odds
