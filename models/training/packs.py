"""Scans of printed packs, one to a folder, with the files named as PySol names them."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from models.drawing import paint
from models.drawing.deck import SIZE
from models.spec import Array

FACES_KEPT, BACKS_KEPT = 16, 4
ASPECTS, MIN_WIDTH_PX = (1.28, 1.95), 60  # any other is a tile, or too small to be enlarged
OUTLINE_PX = 2  # a screen's card has a black line round it, which a real one lacks
MIN_SPREAD = 12  # of 255: a blank rectangle is as likely to be a sheet of paper


class Pack(NamedTuple):
    faces: list[Array]
    backs: list[Array]


def load_packs(folder: Path) -> list[Pack]:
    packs = (
        Pack(_sprites(own, "[01][0-9][a-z].*", FACES_KEPT), _sprites(own, "back*", BACKS_KEPT))
        for own in sorted(folder.glob("*/"))
    )
    return [pack for pack in packs if pack.faces]


def _sprites(folder: Path, pattern: str, most: int) -> list[Array]:
    files, sprites = sorted(folder.glob(pattern)), []
    for file in files[:: len(files) // most + 1]:
        with Image.open(file) as opened:
            picture = np.array(opened.convert("RGBA"))
        height, width = picture.shape[:2]
        inside = picture[OUTLINE_PX:-OUTLINE_PX, OUTLINE_PX:-OUTLINE_PX]
        is_a_card = ASPECTS[0] < height / width < ASPECTS[1] and width >= MIN_WIDTH_PX
        if is_a_card and inside[..., 3].mean() > 250 and inside.std((0, 1)).max() > MIN_SPREAD:
            card = cv2.resize(cv2.cvtColor(inside, cv2.COLOR_RGBA2BGR), SIZE)
            sprites.append(np.dstack([card, paint.rounded_mask(SIZE, 0, 7)]))
    return sprites
