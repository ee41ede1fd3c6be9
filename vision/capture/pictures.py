"""Reads and writes still pictures, as cameras and phones really save them."""

import io
import logging
import struct
import warnings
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
TABLE_GREY = (110, 110, 110, 255)  # behind a transparent picture: unlike any card's border

# With no handler, Pillow's log of a damaged file would be printed over our one sentence.
logging.getLogger("PIL").addHandler(logging.NullHandler())


def _allow_heic() -> None:
    from pillow_heif import register_heif_opener  # Imported late: a game has no use for it.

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
    file = io.BytesIO(read_limited(path, MAX_FILE_MB))
    try:
        with file, warnings.catch_warnings(action="ignore"), Image.open(file) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            return _as_bgr(ImageOps.exif_transpose(picture) or picture)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Problem("not_a_picture", path=path) from None
    except DAMAGE:
        raise Problem("damaged_picture", path=path) from None


def _as_bgr(picture: Image.Image) -> Array:
    if picture.mode.startswith("I"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        ground = Image.new("RGBA", picture.size, TABLE_GREY)
        picture = Image.alpha_composite(ground, picture.convert("RGBA"))
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)


def write_picture(path: Path, image: Array) -> None:
    write_whole(path, cv2.imencode(path.suffix, image)[1].tobytes())
