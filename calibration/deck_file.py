"""A deck as one file: a ZIP of PNG crops and a JSON list of them. Nothing in it is ever run."""

import io
import json
import struct
import zipfile
import zlib
from pathlib import Path

import cv2
import msgspec
import numpy as np
from PIL import Image

from calibration.faces import FACE_NAMES, KEPT_SIZE
from calibration.lesson import MAX_SAMPLES
from models.spec import Array
from referee.files import read_limited, read_member
from referee.problem import Problem
from referee.schema import Versioned, typed
from vision.recognition.templates import Deck

DECK_VERSION = 1
MANIFEST = "deck.json"
MAX_MEMBER_MB = 1  # a crop takes 70 kB
MAX_CROP_SIDE = 1024
MAX_FILE_MB = 50
MAX_MEMBERS = 4 * MAX_SAMPLES  # Zipped again by macOS, each file gains a companion.
MEMBER_MARK = b"PK\x01\x02"
PNG_SIGNATURE_BYTES, CHUNK_FRAME_BYTES = 8, 12
HEADER = slice(12, 29)  # of a PNG: the chunk that gives its size, followed by its checksum
PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"IDAT", b"IEND")
MAX_CHUNKS = 300  # Encoders cut the pixels into chunks of 4 kB or more.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    Image.DecompressionBombError,
    EOFError,
    KeyError,
    OSError,
    OverflowError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
)


class Sample(msgspec.Struct):
    face: str
    file: str


class Manifest(Versioned, kw_only=True):
    name: str
    samples: list[Sample]


def deck_bytes(deck: Deck) -> bytes:
    samples = [Sample(FACE_NAMES[face], f"{n}.png") for n, (face, _) in enumerate(deck.samples, 1)]
    manifest = Manifest(version=DECK_VERSION, name=deck.name, samples=samples)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(MANIFEST), msgspec.json.encode(manifest))
        for sample, (_, crop) in zip(samples, deck.samples, strict=True):
            archive.writestr(zipfile.ZipInfo(sample.file), cv2.imencode(".png", crop)[1].tobytes())
    return packed.getvalue()


def read_deck(path: Path) -> Deck:
    return deck_of(read_limited(path, MAX_FILE_MB), path)


def deck_of(data: bytes, path: Path) -> Deck:
    """The path only names the file in a complaint."""
    if data.count(MEMBER_MARK) > MAX_MEMBERS:  # Listing a million members takes 500 MB.
        raise Problem("deck_too_large", path=path, limit=MAX_SAMPLES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            manifest = _manifest(read_member(archive, MANIFEST, MAX_MEMBER_MB, path), path)
            pngs = (read_member(archive, s.file, MAX_MEMBER_MB, path) for s in manifest.samples)
            crops = [_crop(png, path) for png in pngs]
    except DAMAGE:
        raise Problem("not_a_deck", path=path) from None
    faces = (FACE_NAMES.index(sample.face) for sample in manifest.samples)
    return Deck(manifest.name, tuple(zip(faces, crops, strict=True)))


def _manifest(text: bytes, path: Path) -> Manifest:
    stored = json.loads(text)
    if typed(stored, Versioned, path).version > DECK_VERSION:
        raise Problem("newer_deck", path=path)
    manifest = typed(stored, Manifest, path)
    if len(manifest.samples) > MAX_SAMPLES:
        raise Problem("deck_too_large", path=path, limit=MAX_SAMPLES)
    if {sample.face for sample in manifest.samples} != set(FACE_NAMES):
        raise Problem("not_a_deck", path=path)
    return manifest


def _pixels_alone(png: bytes) -> bytes:
    """A PNG's text and colour profiles are compressed too, and could unpack to gigabytes."""
    kept, at = [png[:PNG_SIGNATURE_BYTES]], PNG_SIGNATURE_BYTES
    for _ in range(MAX_CHUNKS):
        length, kind = struct.unpack_from(">I4s", png, at)
        if (kind == b"IHDR") != (at == PNG_SIGNATURE_BYTES):
            raise ValueError(kind)  # Of two sizes, Pillow's releases differ in which they take.
        if kind in PIXEL_CHUNKS:
            kept.append(png[at : at + length + CHUNK_FRAME_BYTES])
        if kind == b"IEND":
            return b"".join(kept)
        at += length + CHUNK_FRAME_BYTES
    raise ValueError(MAX_CHUNKS)


def _crop(data: bytes, path: Path) -> Array:
    width, height = struct.unpack_from(">II", data, 2 * PNG_SIGNATURE_BYTES)
    if max(width, height) > MAX_CROP_SIDE:
        if zlib.crc32(data[HEADER]) != struct.unpack_from(">I", data, HEADER.stop)[0]:
            raise ValueError(width, height)
        raise Problem("crop_too_large", path=path, limit=MAX_CROP_SIDE)
    with Image.open(io.BytesIO(_pixels_alone(data)), formats=["PNG"]) as picture:
        crop = cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)
    # Kept at the largest size allowed, a small file's crops would fill 900 MB.
    is_large = width * height > KEPT_SIZE[0] * KEPT_SIZE[1]
    return cv2.resize(crop, KEPT_SIZE, interpolation=cv2.INTER_AREA) if is_large else crop
