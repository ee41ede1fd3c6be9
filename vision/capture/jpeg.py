"""Frames as JPEG bytes, for keeping and sending."""

import io
import warnings

import cv2
import numpy as np
from PIL import Image

from models.spec import Array
from referee.problem import Problem

MAX_FRAME_PIXELS = 13_000_000  # a phone's video is 4K at most
MIN_SIDE = 16
LONGEST_SIDE = 1920  # kept of a frame: enough for six players' cards


def shrunk(image: Array) -> Array:
    if (zoom := LONGEST_SIDE / max(image.shape)) < 1:
        size = [max(1, round(side * zoom)) for side in image.shape[1::-1]]
        image = cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)
    return image


def encoded(image: Array, quality: int) -> bytes:
    return cv2.imencode(".jpg", shrunk(image), [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decoded(data: bytes) -> Array:
    """The size is checked first, since a small file can claim a vast picture."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=["JPEG"])
        if picture.width * picture.height > MAX_FRAME_PIXELS or min(picture.size) < MIN_SIDE:
            raise ValueError(picture.size)
        colour = picture if picture.mode == "RGB" else picture.convert("RGB")
        return cv2.cvtColor(np.asarray(colour), cv2.COLOR_RGB2BGR)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Problem("bad_frame", limit=MAX_FRAME_PIXELS // 10**6) from None


def decoded_unchecked(data: bytes) -> Array:
    """Quicker, for what `encoded` has given in this run."""
    return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))
