"""Most decks have one colour for 1 to 4, one for 5 to 8 and one for 9 to 12."""

import cmath
import math
from collections import defaultdict, deque
from itertools import combinations

import numpy as np

from models.spec import Array

GROUP_SIZE = 4
INNER = np.s_[9:-9, 7:-7]  # of a crop, clear of the table and of the card's edge
PAPER_SHARE = 0.03  # The lightest part of a card tells the colour of the light.
COLOURLESS = 0.02  # Black on white has less tint than this.
SAME_HUE = math.radians(15)  # Light and ink move a colour by less, and two colours differ by more.
HUES_KEPT = 5  # for each number
FEWEST_NUMBERS = 3  # Fewer can fit the three colours by chance.


def hue_of(crop: Array) -> complex | None:
    """As a direction, whatever the light and however much of the card is inked."""
    pixels = crop[INNER].reshape(-1, 3).astype(np.float32) + 1
    lightness = pixels.sum(1)
    paper = pixels[lightness >= np.quantile(lightness, 1 - PAPER_SHARE)].mean(0)
    blue, green, red = (pixels.mean(0) / paper).tolist()
    tint = complex(red - (green + blue) / 2, (green - blue) * math.sqrt(3) / 2)
    return tint / abs(tint) if abs(tint) > COLOURLESS else None


def _are_alike(first: complex, second: complex) -> bool:
    return abs(cmath.phase(first * second.conjugate())) < SAME_HUE


class Colours:
    def __init__(self) -> None:
        self._hues: dict[int, deque[complex]] = defaultdict(lambda: deque(maxlen=HUES_KEPT))
        self._by_group: dict[int, complex] = {}  # if the numbers seen so far are coloured in groups

    def note(self, hue: complex, face: int) -> None:
        self._hues[face].append(hue)
        hues = {face: sum(seen) for face, seen in self._hues.items()}
        are_grouped = len(hues) >= FEWEST_NUMBERS and all(
            (first // GROUP_SIZE == second // GROUP_SIZE) == _are_alike(hues[first], hues[second])
            for first, second in combinations(hues, 2)
        )
        by_group = {face // GROUP_SIZE: hue for face, hue in hues.items()}
        self._by_group = by_group if are_grouped and len(by_group) > 1 else {}

    def faces_of(self, hue: complex | None, read_as: int) -> range:
        """Those that have this hue. None, until the colour of the face that was read is known."""
        if hue and read_as // GROUP_SIZE in self._by_group:
            for group, own in self._by_group.items():
                if _are_alike(hue, own):
                    return range(group * GROUP_SIZE, (group + 1) * GROUP_SIZE)
        return range(0)
