"""Reads and writes still pictures, as cameras and phones really save them."""

import io
import logging
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from models.spec import Array
from referee.files import read_limited, write_whole
from referee.problem import Problem

MAX_MEGAPIXELS = 120  # above the largest phone sensors' usual 48 and 108
MAX_FILE_MB = 400  # the largest picture, with no compression
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
# OpenCV and ONNX Runtime have no class of error for it.
OUT_OF_MEMORY = re.compile("Insufficient memory|Failed to allocate|bad.alloc")
TABLE_GREY = (110, 110, 110, 255)  # behind a transparent picture: unlike any card's border
STRIP_PIXELS = 4 * 10**6  # converted at a time, since each step makes a copy

# With no handler, Pillow's log of a damaged file would be printed over our one sentence.
logging.getLogger("PIL").addHandler(logging.NullHandler())


def _allow_heic() -> None:
    from pi_heif import register_heif_opener  # Imported late: a game has no use for it.

    register_heif_opener()


def is_picture(path: Path) -> bool:
    """By its first bytes alone. A damaged picture is one, and `read_picture` says what is wrong."""
    _allow_heic()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as picture:
            return picture.format != "MPEG"  # Pillow knows that video's header, and no more.
    except UnidentifiedImageError:
        return False
    except (Image.DecompressionBombError, *DAMAGE):
        return True


def read_picture(path: Path) -> Array:
    _allow_heic()
    too_large = Problem("too_many_pixels", path=path, limit=MAX_MEGAPIXELS)
    try:
        with (
            enough_memory(path),
            io.BytesIO(read_limited(path, MAX_FILE_MB)) as file,
            warnings.catch_warnings(action="ignore"),
            Image.open(file) as picture,
        ):
            if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            ImageOps.exif_transpose(picture, in_place=True)
            return _in_strips(picture)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Problem("not_a_picture", path=path) from None
    except DAMAGE:
        raise Problem("damaged_picture", path=path) from None


@contextmanager
def enough_memory(*paths: Path) -> Iterator[None]:
    """Running out of it while these pictures are looked at is a Problem."""
    try:
        yield
    except Exception as error:
        if not (isinstance(error, MemoryError) or OUT_OF_MEMORY.search(str(error))):
            raise
        raise Problem("no_memory", path=", ".join(map(str, paths))) from None


def _in_strips(picture: Image.Image) -> Array:
    width, height = picture.size
    image, rows = np.empty((height, width, 3), np.uint8), max(1, STRIP_PIXELS // width)
    for top in range(0, height, rows):
        image[top : top + rows] = _as_bgr(picture.crop((0, top, width, min(height, top + rows))))
    return image


def _as_bgr(picture: Image.Image) -> Array:
    if picture.mode.startswith("I"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        ground = Image.new("RGBA", picture.size, TABLE_GREY)
        picture = Image.alpha_composite(ground, picture.convert("RGBA"))
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)


def png_of(image: Array) -> bytes:
    return cv2.imencode(".png", image)[1].tobytes()


def write_picture(path: Path, image: Array) -> None:
    write_whole(path, cv2.imencode(path.suffix, image)[1].tobytes())
