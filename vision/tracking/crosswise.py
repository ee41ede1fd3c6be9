"""Finds a top card's angle with the reader, where cards laid crosswise mislead the finder."""

import numpy as np

from models.spec import WILD_CLASS, Array
from vision import quads
from vision.detection.scan import Scan
from vision.recognition.recogniser import Recogniser
from vision.tracking.candidates import Candidate

TURNS = np.exp(1j * np.radians(np.arange(12, 180, 12)))  # the reader forgives half of such a step
PLAIN_SCORE = 0.8  # a card that the finder scores higher lies as it says
SURE_ODDS = 0.95  # more than is asked of one reading, since many are tried


def turned_to_read(
    card: Candidate, scan: Scan, recogniser: Recogniser
) -> tuple[Array, Array] | None:
    """The outline and the odds at the angle where the card reads best, if it reads surely."""
    if card.score > PLAIN_SCORE:
        return None
    points = card.centre + np.outer(TURNS, (card.corners - quads.centre(card.corners)) @ (1, 1j))
    outlines = np.stack([points.real, points.imag], 2).astype(np.float32)
    readings = ((corners, recogniser.read(scan.frame.crop(corners))) for corners in outlines)
    corners, odds = max(readings, key=lambda reading: reading[1][: WILD_CLASS + 1].max())
    return (corners, odds) if odds[: WILD_CLASS + 1].max() > SURE_ODDS else None
