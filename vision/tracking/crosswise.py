"""Finds a top card's outline with the reader, where cards laid askew mislead the finder."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from models.spec import BACK_CLASS, CARD_ASPECT, Array
from vision import quads
from vision.detection.scan import Scan
from vision.recognition.recogniser import Recogniser
from vision.view.canvas import CARD_WIDTH_PX

# The reader forgives half of such a step: in angle, and in card widths.
TURNS = np.exp(1j * np.radians(np.arange(0, 180, 12)))
SHIFTS = (0, 0.15, -0.15, 0.15j, -0.15j)
SURE_ODDS = 0.95  # more than is asked of one reading, since many are tried
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ (0.5, 0.5j * CARD_ASPECT)


def turned_to_read(found: Array, scan: Scan, recogniser: Recogniser) -> tuple[Array, Array] | None:
    """A card's own outline near that one, and its odds, if it reads surely at some angle.

    The finder outlines such a pile as a blend of its cards, so only the centre is of use.
    """
    centre = complex(*quads.warped(quads.centre(found), scan.canvas.from_table))

    def best(poses: Iterable[tuple[complex, complex]]) -> tuple[complex, Array, Array]:
        readings = []
        for shift, turn in poses:
            points = centre + CARD_WIDTH_PX * (shift + turn * CORNERS)
            corners = quads.mapped(np.stack([points.real, points.imag], 1), scan.canvas.to_table)
            readings.append((turn, corners, recogniser.read(scan.frame.crop(corners))))
        return max(readings, key=lambda reading: _sureness(reading[2]))

    for shift in SHIFTS:
        turn, _, odds = best(product([shift], TURNS))
        if _sureness(odds) > SURE_ODDS:
            return best(product(SHIFTS, [turn]))[1:]
    return None


def _sureness(odds: Array) -> float:
    return float(odds[: BACK_CLASS + 1].max())
