"""Finds a top card's outline with the reader, where cards laid askew mislead the finder."""

from typing import NamedTuple

import numpy as np

from models.spec import BACK_CLASS, CARD_ASPECT, Array
from vision import quads
from vision.detection.scan import Scan
from vision.recognition.recogniser import Recogniser
from vision.view.canvas import CARD_WIDTH_PX

# The reader forgives half of such a step: in radians, and in card widths.
TURN = np.pi / 15
SHIFTS = (0.15, -0.15, 0.15j, -0.15j)
SURE_ODDS = 0.95  # more than is asked of one reading, since many are tried
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ (0.5, 0.5j * CARD_ASPECT)


class Reading(NamedTuple):
    sureness: float
    shift: complex
    turn: float
    corners: Array
    odds: Array


def turned_to_read(found: Array, scan: Scan, recogniser: Recogniser) -> tuple[Array, Array] | None:
    """A card's own outline near that one, and its odds, if it reads surely at some angle.

    The finder outlines such a pile as a blend of its cards, so only the centre is of use.
    """
    centre = complex(*quads.warped(quads.centre(found), scan.canvas.from_table))

    def read(shift: complex, turn: float) -> Reading:
        points = centre + CARD_WIDTH_PX * (shift + np.exp(1j * turn) * CORNERS)
        corners = quads.mapped(np.stack([points.real, points.imag], 1), scan.canvas.to_table)
        odds = recogniser.read(scan.frame.crop(corners))
        return Reading(float(odds[: BACK_CLASS + 1].max()), shift, turn, corners, odds)

    readings: list[Reading] = []
    for shift in (0, *SHIFTS):
        readings += (read(shift, turn) for turn in np.arange(0, np.pi, TURN).tolist())
        if (best := _surest(readings)).sureness > SURE_ODDS:
            break
    # A card reads as surely a little to either side, so it lies in the middle of where it does.
    for step in SHIFTS[::2]:
        row = [read(best.shift + steps * step, best.turn) for steps in range(-2, 3)]
        sure = [each.shift for each in row if each.sureness > SURE_ODDS]
        best = read(sum(sure) / len(sure), best.turn) if sure else _surest(row)
    best = _surest([best, *(read(best.shift, best.turn + way * TURN / 2) for way in (1, -1))])
    return (best.corners, best.odds) if best.sureness > SURE_ODDS else None


def _surest(readings: list[Reading]) -> Reading:
    return max(readings, key=lambda reading: reading.sureness)
