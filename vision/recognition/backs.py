"""Learns this deck's back from the draw pile, since a wild and a back may bear the same logo."""

import cv2
import numpy as np

from models.spec import BACK_CLASS, WILD_CLASS, Array

SKETCH_SIZE = (10, 15)  # coarse enough to forgive a slightly wrong outline
EVEN_LIKENESS = 0.62  # two backs correlate far above this, and a back and a wild far below
NATS_PER_LIKENESS = 30.0
MAX_NATS = 7.0
SURE_BACK = 0.9  # after such a reading, no later card is taken as the model


def _sketch(crop: Array) -> Array:
    sketch = cv2.resize(crop[5:-5, 4:-4], SKETCH_SIZE, interpolation=cv2.INTER_AREA).astype(
        np.float32
    )
    sketch -= sketch.mean((0, 1))
    return np.asarray(sketch / (np.linalg.norm(sketch) + 1e-6))


class Backs:
    def __init__(self) -> None:
        self._back: Array | None = None
        self._sureness = 0.5

    @property
    def is_known(self) -> bool:
        return self._sureness > SURE_BACK

    def consider(self, crop: Array, odds: Array) -> None:
        """Takes the card as the model of a back, if none was read as one more surely."""
        if odds[BACK_CLASS] > self._sureness:
            self._back, self._sureness = _sketch(crop), float(odds[BACK_CLASS])

    def sharpened(self, crop: Array, odds: Array) -> Array:
        both = float(odds[WILD_CLASS] + odds[BACK_CLASS])
        if self._back is None or both < 0.5:
            return odds
        sketch = _sketch(crop)
        likeness = max(float((way * self._back).sum()) for way in (sketch, sketch[::-1, ::-1]))
        evidence = np.clip(NATS_PER_LIKENESS * (likeness - EVEN_LIKENESS), -MAX_NATS, MAX_NATS)
        back = (odds[BACK_CLASS] + 0.01) * np.exp(evidence)
        share = back / (back + odds[WILD_CLASS] + 0.01)
        odds = odds.copy()
        odds[BACK_CLASS], odds[WILD_CLASS] = both * share, both * (1 - share)
        return odds
