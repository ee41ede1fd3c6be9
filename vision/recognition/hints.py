"""Cards that a person has corrected, so that the same misreading is not made again."""

from collections import deque
from typing import NamedTuple

import numpy as np

from models.spec import Array
from vision.recognition.templates import likeness, prepared

HINTS_KEPT = 26  # two for each face
SAME_FACE = 0.8  # likeness; two numbers of one edition stay below it
# People slip too, so the reader's own answer stays likely enough for a legal move to bear it out.
TRUST = 0.92


class _Hint(NamedTuple):
    picture: Array
    misread_as: int
    face: int


class Hints:
    def __init__(self) -> None:
        self._hints: deque[_Hint] = deque(maxlen=HINTS_KEPT)

    def learn(self, crop: Array, own_odds: Array, face: int) -> None:
        """A correction replaces any earlier one of the same picture."""
        for hint in self._matching(crop, own_odds):
            self._hints = deque((h for h in self._hints if h is not hint), HINTS_KEPT)
        if own_odds[face] < TRUST:
            self._hints.append(_Hint(prepared(crop), int(own_odds.argmax()), face))

    def applied(self, crop: Array, own_odds: Array) -> Array:
        hints = self._matching(crop, own_odds)
        if not hints:
            return own_odds
        odds = (1 - TRUST) * own_odds
        odds[hints[-1].face] += TRUST
        return odds

    def _matching(self, crop: Array, own_odds: Array) -> list[_Hint]:
        suspects = [hint for hint in self._hints if hint.misread_as == own_odds.argmax()]
        if not suspects:
            return []
        picture = prepared(crop)
        ways_up = (picture, np.ascontiguousarray(picture[::-1, ::-1]))
        return [h for h in suspects if any(likeness(h.picture, w) > SAME_FACE for w in ways_up)]
