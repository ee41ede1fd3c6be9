"""Frames from a video file, on the file's own clock."""

import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

import cv2

from referee.files import open_to_read
from referee.problem import Problem
from vision.capture.frames import MIN_INTERVAL_S, Frame, HalvedFrame, use_one_opencv_thread

MAX_MEGAPIXELS = 36  # 8K video
FALLBACK_FPS, MAX_FPS = 25.0, 1000  # Some containers give their clock's rate as the frames'.
DAMAGED_FRAMES = 30  # in a row, and the file is taken to have ended
TEXT_CODEC = int.from_bytes(b"ansi", "little")  # FFmpeg plays a long .txt as a scrolling screen.
DECODING_THREADS = max(1, (os.cpu_count() or 1) // 2)  # the other cores are for looking
READ_AHEAD = 8  # frames: a still table takes less time to look at than to decode
MP4_BOXES_READ = 16  # A whole film has about four at its top level.


def as_utf8(name: str) -> str:
    """OpenCV crashes the process on a string that UTF-8 cannot encode."""
    return name.encode(errors="replace").decode()


class VideoFile:
    is_live = False
    frames_delivered = 0

    def __init__(self, path: Path) -> None:
        use_one_opencv_thread()
        with open_to_read(path) as file:
            if not path.is_file():
                raise Problem("not_a_video", path=path)
            self._capture = capture = cv2.VideoCapture(
                _ffmpeg_name(path, file), cv2.CAP_FFMPEG, (cv2.CAP_PROP_N_THREADS, DECODING_THREADS)
            )
            try:
                self._start(path, file)
            except Problem:
                capture.release()
                raise
        self._decoder = ThreadPoolExecutor(1)
        fps, length = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._interval = 1 / (fps if 0 < fps < MAX_FPS else FALLBACK_FPS)
        self.duration_s = length * self._interval if length > 0 else None

    def _start(self, path: Path, file: BinaryIO) -> None:
        capture = self._capture
        if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == TEXT_CODEC:
            raise Problem(
                "unfinished_video" if _lacks_its_index(file) else "not_a_video", path=path
            )
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MAX_MEGAPIXELS * 10**6:
            raise Problem("too_many_pixels", path=path, limit=MAX_MEGAPIXELS)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if not (self._grab() and capture.retrieve()[0]):
            raise Problem("undecodable_video" if pixels else "not_a_video", path=path)

    def _grab(self) -> bool:
        return any(self._capture.grab() for _ in range(DAMAGED_FRAMES))

    def frames(self) -> Iterator[Frame]:
        """They are decoded on another thread while earlier ones are being looked at."""
        decode = partial(next, self._decoded(), None)
        coming = deque(self._decoder.submit(decode) for _ in range(READ_AHEAD))
        while ready := coming.popleft().result():
            coming.append(self._decoder.submit(decode))
            self.frames_delivered, frame = ready
            yield frame

    def _decoded(self) -> Iterator[tuple[int, Frame]]:
        capture, t, shown = self._capture, -self._interval, -MIN_INTERVAL_S
        for number in count(1):
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            t = stamp if stamp > t else t + self._interval
            if t - shown >= MIN_INTERVAL_S:
                decoded, image = capture.retrieve()
                if decoded:
                    shown = t
                    yield number, HalvedFrame(t, image)
            if not self._grab():
                return

    def close(self) -> None:
        self._decoder.shutdown(cancel_futures=True)
        self._capture.release()


def _ffmpeg_name(path: Path, file: BinaryIO) -> str:
    """OpenCV hands FFmpeg UTF-8. Windows takes that; elsewhere the name may be in other bytes."""
    name = str(path.resolve())
    is_same = os.name == "nt" or os.fsencode(name) == as_utf8(name).encode()
    return as_utf8(name) if is_same else f"/dev/fd/{file.fileno()}"


def _lacks_its_index(file: BinaryIO) -> bool:
    """An MP4 or a MOV gets its index last, so one that was cut short cannot be played at all."""
    length, at = os.fstat(file.fileno()).st_size, 0
    for _ in range(MP4_BOXES_READ):
        file.seek(at)
        header = file.read(16)
        size, kind = int.from_bytes(header[:4]), header[4:8]
        size = int.from_bytes(header[8:]) if size == 1 else size
        if size == 0 or at + size > length:
            return kind in (b"mdat", b"moov")
        at += size
    return False
