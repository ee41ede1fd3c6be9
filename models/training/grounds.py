"""What the cards of a lesson lie on: a table, its edge, and whatever is printed on it."""

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import cloths, paint
from models.drawing.paint import pick
from models.drawing.tables import planks, table
from models.spec import Array
from models.training.props import Sources

EDGE_SHARE, CLOCK_SHARE = 0.2, 0.08


def bare_ground(rng: Generator, size: int, sources: Sources) -> Array:
    kind = rng.random()
    if kind < 0.14:
        return planks(rng, size)
    if kind < 0.3 and sources.real_grounds:
        top = pick(rng, sources.real_grounds)
        warp = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.5, 1.3))
        view = cv2.warpAffine(top, warp, (size, size), borderMode=cv2.BORDER_REFLECT)
        return cv2.transform(view, np.diag(rng.uniform(0.8, 1.5) * rng.uniform(0.85, 1.15, 3)))
    return table(rng, size, sources.textures)


def ground(rng: Generator, size: int, width: float, sources: Sources, printed: float) -> Array:
    """`width` is a card's, and `printed` the odds that the table bears a print."""
    image = bare_ground(rng, size, sources)
    if rng.random() < printed:
        _print_on(rng, image, width, sources)
    if rng.random() < EDGE_SHARE:
        _end_the_table(rng, image, sources)
    if rng.random() < CLOCK_SHARE:
        cloths.clock(rng, image, width, sources.fonts)
    return image


def _print_on(rng: Generator, image: Array, width: float, sources: Sources) -> None:
    kind, size = rng.random(), len(image)
    if rng.random() < 0.5:
        image[:] = paint.flat((size, size), pick(rng, (paint.any_colour, paint.pale))(rng))
    if kind < 0.36:
        cloths.lettering(rng, image, width, sources.fonts)
    elif kind < 0.56:
        cloths.tartan(rng, image, width)
        warp = cv2.getRotationMatrix2D((size / 2, size / 2), pick(rng, (0, rng.uniform(0, 90))), 1)
        image[:] = cv2.warpAffine(image, warp, (size, size), borderMode=cv2.BORDER_REFLECT)
    elif kind < 0.74:
        cloths.motifs(rng, image, width, sources.pictures)
    elif kind < 0.84:
        cloths.placemat(rng, image, width)
    else:
        cloths.zones(rng, image, width)


def _end_the_table(rng: Generator, image: Array, sources: Sources) -> None:
    """Beyond a straight edge lies the floor, or the table under a mat."""
    size = len(image)
    beyond = bare_ground(rng, size, sources)
    if rng.random() < 0.5:
        beyond = cv2.convertScaleAbs(cv2.blur(beyond, (7, 7)), alpha=rng.uniform(0.15, 0.7))
    mask, angle = np.zeros((size, size), np.uint8), rng.uniform(0, 7)
    centre = size * (0.5 + rng.uniform(0.6, 1.4) * np.array([np.cos(angle), np.sin(angle)]))
    turn = angle + pick(rng, (0, 0, np.pi / 4))
    corners = paint.rectangle(centre, 2 * size * (1 if turn == angle else 0.7), turn, 1)
    cv2.fillConvexPoly(mask, corners.astype(np.int32), 255, cv2.LINE_AA)
    image[:] = paint.blend(image, beyond, mask / np.float32(255))
