"""Estimates a card's size and the view's perspective from the cards in the picture."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.spec import CARD_ASPECT, Array
from vision import quads
from vision.view.frame import homography_of, scaling

# Spreads: of an outline's error, and of the squash and the perspective that views usually have.
OUTLINE_ERROR, USUAL_SQUASH, USUAL_PERSPECTIVE = 0.05, 0.12, 0.15
MAX_PERSPECTIVE = 0.28  # change of distance to a corner: beyond it, the far side is mostly wall
FIT_STEPS, NUDGE = 5, 1e-3


class Geometry(NamedTuple):
    """Maps from the picture to a plane on which every card is one unit wide."""

    flat: Array  # as if the perspective were nil
    full: Array


def misfit(outlines: Sequence[Array], homography: Array) -> float:
    """How far, as a share, the typical card is from its true size and shape under this map."""
    return float(np.median(np.abs(_errors(np.array(outlines), homography)).max(1)))


def fit_geometry(outlines: Sequence[Array], size: tuple[int, int]) -> Geometry:
    cards, radius = np.array(outlines), float(np.hypot(*size)) / 2
    middle = cards.mean((0, 1))
    centred = scaling(1 / radius, 1 / radius, *(-middle / radius))
    zoom = radius / float(np.median([quads.width(corners) for corners in outlines]))

    def mapping(guess: Array) -> Array:
        grown, squash, skew, *leaning = guess.tolist()
        linear = np.array([[np.exp(squash), skew], [skew, np.exp(-squash)]]) * zoom * np.exp(grown)
        return np.asarray(homography_of(linear, leaning) @ centred)

    def errors(guess: Array) -> Array:
        return _errors(cards, mapping(guess)) / OUTLINE_ERROR

    guess = np.zeros(5)
    prior = np.diag([0, *[USUAL_SQUASH**-2] * 2, *[USUAL_PERSPECTIVE**-2] * 2])
    for _ in range(FIT_STEPS):
        now = errors(guess)
        slopes = np.stack([(errors(guess + NUDGE * way) - now).ravel() for way in np.eye(5)], 1)
        trust = np.repeat(1 / (1 + (now**2).mean(1) / 4), 3)  # A wrong outline has little say.
        weighted = (slopes / NUDGE * trust[:, None]).T
        guess -= np.linalg.solve(
            weighted @ slopes / NUDGE + prior, weighted @ now.ravel() + prior @ guess
        )
    return Geometry(mapping(guess * (1, 1, 1, 0, 0)), mapping(guess))


def moderated(flattening: Array, size: tuple[int, int]) -> Array:
    """The same about the picture's middle, with no more perspective than is worth undoing."""
    centred = flattening @ scaling(1, 1, size[0] / 2, size[1] / 2)
    leaning = centred[2, :2] / centred[2, 2]
    excess = 1 - MAX_PERSPECTIVE / max(MAX_PERSPECTIVE, float(np.abs(leaning) @ size) / 2)
    eased = centred @ homography_of(np.eye(2), -excess * leaning)
    return np.asarray(eased @ scaling(1, 1, -size[0] / 2, -size[1] / 2))


def _errors(cards: Array, homography: Array) -> Array:
    """For each card: of its width, of its length, and of its right angle."""
    a, b, c, d = (quads.warped(cards, homography) @ (1, 1j)).T
    across, along = (b - a + c - d) / 2, (d - a + c - b) / 2 / CARD_ASPECT
    skew = (across * along.conj()).real / abs(across * along)
    return np.stack([np.log(abs(across)), np.log(abs(along)), skew], 1)
