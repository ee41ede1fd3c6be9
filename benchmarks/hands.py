"""How much of the real hands in `photos/hands` the finder marks, and how much bare table."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from models.shapes import brightening
from models.spec import FINDER_CARD_LENGTH_PX, HAND_MASK_STRIDE, PEOPLE_SHRINK, Array
from vision.detection.finder import Finder, shrunk
from vision.detection.scanner import HAND_ODDS

HAND_CARD_LENGTHS = 1.7
# The photos' masks leave out arms and bodies, which the finder is right to mark. These boxes hold
# the table and the game on it, and no body. They are model-labelled: left, top, right and bottom.
TABLES = {
    "02": ((170, 450, 1000, 720), (660, 260, 1040, 450), (230, 350, 420, 450)),
    "04": ((170, 440, 1000, 720), (850, 260, 1060, 440)),
    "06": ((0, 220, 400, 720), (400, 410, 580, 720), (1000, 300, 1280, 420)),
    "12": ((0, 200, 280, 560), (280, 230, 1280, 330), (800, 330, 1280, 460)),
    "14": ((950, 420, 1200, 600), (130, 300, 340, 440)),
    "16": ((0, 340, 850, 720), (130, 200, 380, 340)),
    "18": ((0, 160, 560, 400), (0, 400, 200, 600), (1170, 200, 1280, 720)),
}


def hands(data: Path) -> Iterator[str]:
    """A row for each photo, and then their totals."""
    finder, counts = Finder(), []
    for name, boxes in TABLES.items():
        photo = data / "photos" / "hands" / f"{name}.jpg"
        truth = np.asarray(cv2.imread(str(photo.with_suffix(".png")), cv2.IMREAD_GRAYSCALE)) > 0
        marked = marks(finder, np.asarray(cv2.imread(str(photo))), hand_length(truth))
        table = np.zeros_like(truth)
        for left, top, right, bottom in boxes:
            table[top:bottom, left:right] = True
        table &= ~truth  # A hand reaches into some of the boxes.
        counts.append([part.sum() for part in (marked & truth, truth, marked & table, table)])
        yield _row(name, np.array(counts[-1]))
    yield _row("all", np.sum(counts, 0))


def hand_length(truth: Array) -> float:
    """In pixels: the median of the longer sides of the rectangles around the hands."""
    outlines, _ = cv2.findContours(truth.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return float(np.median([max(cv2.minAreaRect(outline)[1]) for outline in outlines]))


def marks(finder: Finder, image: Array, hand_px: float) -> Array:
    scale = HAND_CARD_LENGTHS * FINDER_CARD_LENGTH_PX / hand_px
    small = shrunk(image, scale)
    half = cv2.resize(small, None, fx=1 / PEOPLE_SHRINK, fy=1 / PEOPLE_SHRINK)
    odds, zoom = finder.hand_odds(half, brightening(half)), HAND_MASK_STRIDE / scale
    warp = np.array([[zoom, 0, (zoom - 1) / 2], [0, zoom, (zoom - 1) / 2]])
    size = (image.shape[1], image.shape[0])
    return np.asarray(cv2.warpAffine(odds, warp, size, borderMode=cv2.BORDER_REPLICATE) > HAND_ODDS)


def _row(name: str, counts: Array) -> str:
    found, hand, mistaken, table = counts
    return f"{name}: {found / hand:.1%} of the hands, {mistaken / table:.2%} of the table"
