"""Toys, and the boards of other games. Each toy comes with its width in card widths."""

from collections.abc import Sequence
from string import ascii_uppercase

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import paint
from models.drawing.clutter import Thing
from models.drawing.lettering import Ink, scaled, stamp, text_mask
from models.drawing.paint import paste, pick, rectangle
from models.drawing.people import skin_colour
from models.spec import Array

FACE_PX = 64
FACE_SIZE, MIDDLE = (FACE_PX, FACE_PX), (FACE_PX / 2, FACE_PX / 2)
PIPS = ((4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))  # of 3 by 3


def toy_set(rng: Generator, fonts: Sequence[str], pictures: Sequence[Array]) -> list[Thing]:
    """A few toys of one kind and size."""
    kind, font, widths = rng.random(), pick(rng, fonts), rng.uniform(0.8, 1.6)
    wood = pick(rng, (_wood(rng), _wood(rng), paint.pale(rng), paint.vivid(rng)))
    slant = rng.uniform(0.14, 0.55)

    def toy() -> Array:
        if kind < 0.6:
            faces = [_lettered(rng, font, wood, pictures) for _ in range(3)]
            return _block(rng, faces, wood, slant * rng.uniform(0.5, 1.3))
        if kind < 0.64:
            return _block(rng, [_pips(rng, wood) for _ in range(3)], wood, slant)
        if kind < 0.7:
            domino = np.vstack([_pips(rng, wood), _pips(rng, wood)])
            domino[FACE_PX - 1 : FACE_PX + 1, 6:-6] = paint.dark(rng)
            return _block(rng, [domino], wood, slant / 2)
        if kind < 0.8:
            colour = paint.vivid(rng)
            return _block(rng, [_studs(rng, colour)], colour, slant)
        return _piece(rng, pick(rng, (wood, paint.vivid(rng), paint.dark(rng))))

    return [(toy(), widths * (1 if kind < 0.8 else 0.5)) for _ in range(6)]


def _wood(rng: Generator) -> paint.Colour:
    return paint.hsv(rng.uniform(0.06, 0.13), rng.uniform(0.2, 0.65), rng.uniform(0.6, 0.95))


def _lettered(rng: Generator, font: str, wood: paint.Colour, pictures: Sequence[Array]) -> Array:
    bare, dye = pick(rng, (wood, paint.pale(rng))), paint.vivid(rng)
    ground, ink = (bare, dye) if rng.random() < 0.5 else (dye, bare)
    face = paint.flat(FACE_SIZE, ground)
    if rng.random() < 0.8:
        inset = pick(rng, (0, 0, 2, 4, 6))
        far, stroke = FACE_PX - 1 - inset, int(rng.integers(3, 16))
        cv2.rectangle(face, (inset, inset), (far, far), pick(rng, (ink, dye)), stroke)
    if rng.random() < 0.2:
        paste(face, pick(rng, pictures), rectangle(np.array(MIDDLE), 44, 0, 1))
    else:
        # Never a numeral, or the finder learns to doubt a plain Skip-Bo card.
        letter = text_mask(font, pick(rng, ascii_uppercase), pick(rng, (0, 2, 4)))
        stamp(face, scaled(letter, *rng.uniform((24, 32), (42, 46))), MIDDLE, Ink(ink))
    worn = pick(rng, (0, 0, 0.25, 0.5))
    face = np.asarray(cv2.addWeighted(face, 1 - worn, paint.flat(FACE_SIZE, bare), worn, 0))
    if rng.random() < 0.6:
        # Carved, so that each edge has a lit side and a dark one.
        grey = face[..., 1] / np.float32(255)
        face = paint.lit(face, 1 + rng.uniform(-0.9, 0.9) * (grey - np.roll(grey, (2, 2), (0, 1))))
    return face


def _pips(rng: Generator, colour: paint.Colour) -> Array:
    face, ink = paint.flat(FACE_SIZE, colour), (20, 20, 20) if sum(colour) > 400 else (240,) * 3
    for spot in pick(rng, PIPS):
        cv2.circle(face, (15 + 17 * (spot % 3), 15 + 17 * (spot // 3)), 6, ink, -1, cv2.LINE_AA)
    return face


def _studs(rng: Generator, colour: paint.Colour) -> Array:
    rows, pitch = int(rng.integers(2, 5)), FACE_PX // 2
    face = paint.flat((FACE_PX, rows * pitch), colour)
    for x, y in np.mgrid[16:FACE_PX:pitch, 16 : len(face) : pitch].reshape(2, -1).T.tolist():
        cv2.circle(face, (x + 2, y + 2), 10, paint.shade(colour, 0.6), -1, cv2.LINE_AA)
        cv2.circle(face, (x, y), 9, paint.shade(colour, 1.1), -1, cv2.LINE_AA)
    return face


def _block(rng: Generator, faces: Sequence[Array], colour: paint.Colour, slant: float) -> Array:
    """The first face is on top, and any others are on the two sides that show."""
    top, way = faces[0], np.clip(rng.uniform(-0.3, 1.9), 0.03, 1.54)
    drop = FACE_PX * slant * np.array([np.cos(way), np.sin(way)])
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * top.shape[1::-1] + 1.0
    width, height = (corners[2] + drop + 2).astype(int).tolist()
    image = paint.flat((width, height), paint.shade(colour, 0.6))
    alpha = np.zeros((height, width), np.float32)
    for side in (1, 2):
        wall = paint.flat(FACE_SIZE, colour)
        if side < len(faces):
            painted = pick(rng, (0, 0.2, 0.5, 1))
            wall = np.asarray(cv2.addWeighted(wall, 1 - painted, faces[side], painted, 0))
        wall = cv2.convertScaleAbs(wall, alpha=rng.uniform(0.45, 1))
        start, end = corners[side], corners[side + 1]
        outline = np.array([end, start, start + drop, end + drop])
        paste(image, cv2.cvtColor(wall, cv2.COLOR_BGR2BGRA), outline, coverage=alpha)
    rounded = paint.rounded_mask((top.shape[1], top.shape[0]), 0, int(rng.integers(1, 6)))
    paste(image, np.dstack([top, rounded]), corners, coverage=alpha)
    return np.dstack([image, (255 * alpha).astype(np.uint8)])


def _piece(rng: Generator, colour: paint.Colour) -> Array:
    """A pawn or a chessman, as it was turned on a lathe."""
    length = int(rng.integers(40, 110))
    radii = cv2.resize(rng.uniform(5, 20, (5, 1)), (1, length), interpolation=cv2.INTER_CUBIC)
    radii = radii * np.sin(np.linspace(0.05, np.pi - 0.3, length))[:, None] ** 0.4
    across = (np.arange(48) - 24) / radii.clip(1)
    light = 1.05 - 0.3 * (across.clip(-1, 1) - rng.uniform(-0.5, 0.5)) ** 2
    shown = (255 * (abs(across) < 1)).astype(np.uint8)
    return np.dstack([paint.lit(paint.flat((48, length), colour), light), shown])


def board(rng: Generator, size: int, width: float) -> Array:
    """Squares, a ruled grid, or a track of rings and coloured homes. `width` is a card's."""
    kind, step = rng.random(), max(6, int(width * rng.uniform(0.2, 1.1)))
    ground = pick(rng, (_wood, paint.pale, paint.dark, paint.any_colour))(rng)
    ink = pick(rng, (paint.shade(_wood(rng), 0.55), paint.dark(rng), paint.pale(rng)))
    image, cells = paint.flat((size, size), ground), np.arange(size)
    if kind < 0.35:
        image[(cells[:, None] // step + cells // step) % 2 == 0] = ink
    elif kind < 0.6:
        is_line = cells % step < rng.integers(1, 4)
        image[is_line[:, None] | is_line] = ink
    else:
        dyes = [ground, ground, *(paint.vivid(rng) for _ in range(4))]
        spots = np.mgrid[0:size:step, 0:size:step].reshape(2, -1).T
        for radius, share in ((step // 2, 0.6), (int(step * 1.8), 0.04), (step // 2, 0.15)):
            for spot in spots[rng.random(len(spots)) < share].tolist():
                cv2.circle(image, spot, radius, pick(rng, dyes), -1)
                cv2.circle(image, spot, radius, ink, 2)
    warp = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 90), 1)
    return cv2.warpAffine(image, warp, (size, size), borderMode=cv2.BORDER_REFLECT)


def jumble(rng: Generator, size: int) -> Array:
    """Shapes of every size over one another: a jigsaw, a play mat, a room beyond the table."""
    dyes = [
        pick(rng, (paint.any_colour, paint.dark, paint.pale, skin_colour))(rng) for _ in range(4)
    ]
    image, smallest = paint.flat((size, size), dyes[0]), rng.uniform(5, 30)
    for _ in range(int(3000 / smallest)):
        breadth, aspect = min(size / 2, smallest / rng.random() ** 0.6), rng.uniform(1, 2) ** 3
        outline = rectangle(
            rng.uniform(0, size, 2), breadth / aspect**0.5, rng.uniform(0, 7), aspect
        )
        outline += rng.normal(0, 0.15 * breadth, (4, 2))
        dye = paint.shade(pick(rng, dyes), rng.uniform(0.5, 1.2))
        cv2.fillPoly(image, [outline.astype(np.int32)], dye)
    image = paint.lit(image, 1 + rng.uniform(0, 0.15) * paint.clouds(rng, (size, size), (40, 40)))
    return cv2.blur(image, (int(rng.integers(1, 6)),) * 2)
