"""Where frames come from: a video file, a camera or a stream. Time comes with the frames."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import cv2

from models.spec import Array
from referee.problem import Problem

WANTED_SIZE = (1920, 1080)
MAX_PIXELS = 36_000_000  # 8K video
# A card lands and is let go in about a tenth of a second; more frames add work, not knowledge.
MIN_INTERVAL_S = 0.075
FALLBACK_FPS = 25.0
STREAM_TIMEOUT_MS = 5000
LOST_AFTER_S = 2.0
FROZEN_AFTER_S = 10.0  # a live sensor's noise never repeats a frame for this long
CAMERAS_TRIED = 8  # on Linux each webcam takes two numbers
SILENT = 0
RETRY_S = 1.0
DAMAGED_FRAMES = 30  # in a row, and the file is taken to have ended


class Frame(NamedTuple):
    t: float
    image: Array | None  # None while a live source is lost


class Source(Protocol):
    is_live: bool
    duration_s: float | None
    frames_delivered: int  # those that were skipped too

    def frames(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...


def _hush_opencv() -> None:
    """OpenCV and FFmpeg would otherwise print their own complaints over our one sentence."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging: Any = getattr(cv2.utils, "logging", cv2)  # It has moved since OpenCV 4.10.
    logging.setLogLevel(SILENT)


def camera_number(name: str) -> int | None:
    return int(name) if name.isascii() and name.isdigit() and len(name) < 4 else None


def list_cameras() -> list[int]:
    _hush_opencv()
    found = []
    for number in range(CAMERAS_TRIED):
        capture = cv2.VideoCapture(number)
        found += [number] * capture.isOpened()
        capture.release()
    return found


def open_source(name: str) -> Source:
    _hush_opencv()
    if (number := camera_number(name)) is not None:
        return LiveSource(lambda: _open_camera(number), lambda: _camera_problem(number))
    if "://" in name:
        return LiveSource(lambda: _open_stream(name), lambda: Problem("no_stream"))
    return VideoFile(Path(name))


def _open_camera(number: int) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(number)
    # Many webcams give 1080p only as MJPG, and open at 640x480 unless asked.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
    return capture


def _camera_problem(number: int) -> Problem:
    if sys.platform != "linux":
        return Problem("camera_unavailable", number=number)
    device = Path(f"/dev/video{number}")
    if not device.exists():
        return Problem("camera_missing", number=number)
    allowed = os.access(device, os.R_OK | os.W_OK)
    return Problem("camera_busy" if allowed else "camera_forbidden", number=number)


def _open_stream(url: str) -> cv2.VideoCapture:
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
    limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
    return cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)


class VideoFile:
    is_live = False
    frames_delivered = 0

    def __init__(self, path: Path) -> None:
        try:
            path.open("rb").close()
        except OSError as error:
            raise Problem.of_file(path, error) from error
        self._capture = capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MAX_PIXELS:
            raise Problem("too_many_pixels", path=path, limit=MAX_PIXELS // 10**6)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if not capture.grab():
            raise Problem("not_a_video", path=path)
        fps, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._interval = 1 / (fps if 0 < fps < 1000 else FALLBACK_FPS)
        self.duration_s = count * self._interval if count > 0 else None

    def frames(self) -> Iterator[Frame]:
        capture, t, shown = self._capture, -self._interval, -MIN_INTERVAL_S
        while True:
            self.frames_delivered += 1
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            t = stamp if stamp > t else t + self._interval
            if t - shown >= MIN_INTERVAL_S:
                decoded, image = capture.retrieve()
                if decoded:
                    shown = t
                    yield Frame(t, image)
            if not any(capture.grab() for _ in range(DAMAGED_FRAMES)):
                return

    def close(self) -> None:
        self._capture.release()


class LiveSource:
    """Reads on a thread of its own and keeps the newest frame only, so no backlog can form."""

    is_live = True
    frames_delivered = 0
    duration_s: float | None = None

    def __init__(
        self, connect: Callable[[], cv2.VideoCapture], failure: Callable[[], Problem]
    ) -> None:
        self._connect, self._closed = connect, threading.Event()
        capture = connect()
        works, image = capture.read()
        if not works:
            capture.release()
            raise failure()
        self._start = time.monotonic()
        self._newest: Frame | None = Frame(0.0, image)
        self._arrived = threading.Condition()
        self._reader = threading.Thread(target=self._read_on, args=(capture,), daemon=True)
        self._reader.start()

    def frames(self) -> Iterator[Frame]:
        while not self._closed.is_set():
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest is not None, LOST_AFTER_S)
                frame, self._newest = self._newest, None
            yield frame or Frame(time.monotonic() - self._start, None)

    def close(self) -> None:
        self._closed.set()
        self._reader.join(RETRY_S)

    def _read_on(self, capture: cv2.VideoCapture) -> None:
        while True:
            self._read_until_lost(capture)
            capture.release()
            if self._closed.wait(RETRY_S):
                return
            capture = self._connect()

    def _read_until_lost(self, capture: cv2.VideoCapture) -> None:
        shown = changed = time.monotonic() - self._start
        last_sample = b""
        while not self._closed.is_set() and capture.grab():
            self.frames_delivered += 1
            t = time.monotonic() - self._start
            if t - shown < MIN_INTERVAL_S:
                continue
            decoded, image = capture.retrieve()
            if not decoded:
                return
            sample = image[::8, ::8].tobytes()
            if sample != last_sample:
                last_sample, changed = sample, t
            elif t - changed > FROZEN_AFTER_S:
                return
            shown = t
            with self._arrived:
                self._newest = Frame(t, image)
                self._arrived.notify()
