"""Takes fewer frames from a live camera while nothing moves, since decoding is most of the work."""

import math

import cv2

from models.spec import Array

# About four frames a second are decoded. A hand takes longer than one of them to reach a pile.
IDLE_INTERVAL_S = 0.21
STILL_FOR_S = 1.5  # by then, the last card laid has been read
CELLS = (80, 45)  # a card spans two cells or more, and a cell averages the sensor's noise away
SAMPLES = 4  # along a cell's side: averaging every pixel would cost as much as looking at them
CHANGED = 12  # of 255, in one colour of one cell


class Idling:
    def __init__(self) -> None:
        self._at_rest: Array | None = None
        self._moved = -math.inf

    def is_idle(self, t: float, image: Array) -> bool:
        """Compares with the picture at the last motion, so that a slow change adds up."""
        samples = cv2.resize(image, (SAMPLES * CELLS[0], SAMPLES * CELLS[1]))
        cells = cv2.resize(samples, CELLS, interpolation=cv2.INTER_AREA)
        if self._at_rest is None or cv2.absdiff(cells, self._at_rest).max() > CHANGED:
            self._at_rest, self._moved = cells, t
        return t - self._moved >= STILL_FOR_S
