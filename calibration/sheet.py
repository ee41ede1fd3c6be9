"""A picture of a deck as it was understood, for a parent to check at a glance."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.faces import KEPT_SIZE
from calibration.lesson import Lesson
from models.spec import Array

COLUMNS, CAPTION_PX, BORDER_PX = 7, 40, 6
PAPER, INK, WARNING = (255, 255, 255), (30, 30, 30), (0, 110, 230)


def deck_sheet(lesson: Lesson, labels: Sequence[str]) -> Array:
    """Under each card its label, and after a tilde the cards it could be taken for."""
    firsts = dict(reversed(lesson.deck.samples))
    tiles = []
    for face, label in enumerate(labels):
        others = [labels[a + b - face] for a, b in lesson.confusable if face in (a, b)]
        caption = f"{label} ~ {','.join(others)}" if others else label
        crop = cv2.resize(firsts[face], KEPT_SIZE)
        sides = (BORDER_PX, CAPTION_PX, BORDER_PX, BORDER_PX)
        tile = cv2.copyMakeBorder(crop, *sides, cv2.BORDER_CONSTANT, value=PAPER)
        at, colour = (BORDER_PX, tile.shape[0] - 12), WARNING if others else INK
        cv2.putText(tile, caption, at, cv2.FONT_HERSHEY_SIMPLEX, 0.7, colour, 2, cv2.LINE_AA)
        tiles.append(tile)
    return np.vstack([np.hstack(tiles[i : i + COLUMNS]) for i in range(0, len(tiles), COLUMNS)])
