"""Draws what was found over a picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from models.spec import Array
from vision import quads
from vision.detection.scan import Scan
from vision.view.frame import warp

OUTLINE, INK, PLATE = (60, 220, 60), (255, 255, 255), (30, 30, 30)
HAND_TINT, HAND_OPACITY = (255, 0, 255), 0.45


def with_hands(image: Array, scan: Scan | None) -> Array:
    if scan is None:
        return image
    to_cells = scan.canvas.to_cells @ np.linalg.inv(scan.frame.from_table)
    mask = warp(scan.hands, to_cells, (image.shape[1], image.shape[0]))
    tint = np.column_stack([np.eye(3) * (1 - HAND_OPACITY), np.array(HAND_TINT) * HAND_OPACITY])
    return cv2.copyTo(cv2.transform(image, tint), mask, image.copy())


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
