"""Draws what was found over a picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from models.spec import Array
from vision import quads

OUTLINE, INK, PLATE = (60, 220, 60), (255, 255, 255), (30, 30, 30)


def outlined(image: Array, cards: Iterable[tuple[Array, str]]) -> Array:
    image = image.copy()
    for corners, label in cards:
        width = quads.width(corners)
        stroke, size = max(1, round(width / 45)), max(0.35, width / 150)
        cv2.polylines(image, [np.rint(corners).astype(np.int32)], True, OUTLINE, stroke, 16)
        (wide, high), below = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, size, stroke)
        x, y = int(quads.centre(corners)[0] - wide / 2), max(high, int(corners[:, 1].min()))
        cv2.rectangle(image, (x - 2, y - high - 2), (x + wide + 2, y + below), PLATE, -1)
        cv2.putText(image, label, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, INK, stroke, 16)
    return image
