"""Frames from a camera or a stream, which is opened again whenever it fails."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import cv2

from models.spec import Array
from referee.problem import Problem
from vision.capture.cameras.camera import refresh_cameras
from vision.capture.frames import MIN_INTERVAL_S, Frame, use_one_opencv_thread
from vision.capture.idling import IDLE_INTERVAL_S, Idling

LOST_AFTER_S = 2.0  # without a frame, and the players are told
RETRY_S = 1.0
FAILING_S = 3.0  # A camera may take this long to warm up, or to get over a bad frame.
FROZEN_AFTER_S = 10.0  # A live sensor's noise never repeats a frame for this long.
STALLED_AFTER_S = 12.0  # V4L2 and Media Foundation give up a read by themselves after 10 s.
OPENING_S = 30.0  # Media Foundation can take 12 s to open a camera and set its size.
BLACK_LEVEL = 20  # of 255; video's black is 16
SAMPLE_STEP = 8  # pixels, between those that tell a black, frozen or still picture
INSTANT_S = 0.001  # A grab that is quicker has not waited for a frame.
PAUSE_S = 0.005  # between reads that come back at once
WAKE_S = 0.2  # On Windows, Ctrl-C is heard only between waits.


class _Reader:
    """One connection, on a thread that can be left behind if it blocks for good."""

    def __init__(self, work: Callable[[_Reader], None]) -> None:
        self.dismissed = threading.Event()
        self.deadline = time.monotonic() + OPENING_S
        self.thread = threading.Thread(target=work, args=(self,), daemon=True)
        self.thread.start()


class LiveSource:
    """Reads on a thread of its own and keeps the newest frame only, so no backlog can form."""

    is_live = True
    frames_delivered = 0
    duration_s: float | None = None

    def __init__(
        self, connect: Callable[[], cv2.VideoCapture | None], failure: Callable[[], Problem]
    ) -> None:
        use_one_opencv_thread()
        self._connect, self._closed = connect, threading.Event()
        self._arrived = threading.Condition()
        self._newest: Frame | None = None
        self._start: float | None = None
        self._last_sample = b""
        self._reader = _Reader(self._read)
        try:
            while self._start is None and self._is_working():
                with self._arrived:
                    self._arrived.wait_for(lambda: self._newest is not None, WAKE_S)
            if self._start is None:
                raise failure()
        except BaseException:
            self.close()
            raise
        threading.Thread(target=self._reconnect, daemon=True).start()

    def frames(self) -> Iterator[Frame]:
        while not self._closed.is_set():
            refresh_cameras()
            patience = time.monotonic() + LOST_AFTER_S
            with self._arrived:
                while not (self._newest or self._closed.is_set()) and time.monotonic() < patience:
                    self._arrived.wait(WAKE_S)
                frame, self._newest = self._newest or Frame(self._clock(), None), None
            if not self._closed.is_set():
                yield frame

    def close(self) -> None:
        with self._arrived:
            self._closed.set()
            self._reader.dismissed.set()
            self._arrived.notify_all()
        self._reader.thread.join(RETRY_S)

    def _clock(self) -> float:
        now = time.monotonic()
        if self._start is None:
            self._start = now
        return now - self._start

    def _is_working(self) -> bool:
        return self._reader.thread.is_alive() and time.monotonic() < self._reader.deadline

    def _reconnect(self) -> None:
        while not self._closed.wait(RETRY_S):
            with self._arrived:
                if not self._is_working() and not self._closed.is_set():
                    self._reader.dismissed.set()
                    self._reader = _Reader(self._read)

    def _read(self, reader: _Reader) -> None:
        with suppress(cv2.error, OSError):
            capture = self._connect()
            if capture is None:
                return
            try:
                self._read_until_lost(capture, reader)
            finally:
                capture.release()

    def _read_until_lost(self, capture: cv2.VideoCapture, reader: _Reader) -> None:
        opened = worked = changed = time.monotonic()
        is_doubted, is_warm = True, False
        idling, interval, is_spared = Idling(), 0.0, False
        while not reader.dismissed.is_set():
            image = self._next_image(capture, worked + interval)
            now = time.monotonic()
            reader.deadline = now + STALLED_AFTER_S
            if image is not None:
                sample = _sample(image)
                is_black = sample.max() <= BLACK_LEVEL
                # A covered lens repeats itself too, but no reconnection mends that.
                is_repeat = not is_black and sample.tobytes() == self._last_sample
                is_warming = is_black and not is_warm and now - opened < FAILING_S
                # After a failure, some back ends hand their last frame over again as a success.
                if not is_warming and not (is_repeat and is_doubted):
                    worked, changed = now, changed if is_repeat else now
                    is_doubted, is_warm = False, True
                    if now - changed > FROZEN_AFTER_S:
                        return
                    is_idle = idling.is_idle(now, sample)
                    interval = IDLE_INTERVAL_S if is_idle else MIN_INTERVAL_S
                    # A still picture is decoded to notice a hand, and every other one for no more.
                    if not (is_spared := is_idle and not is_spared):
                        self._publish(image, sample.tobytes(), reader)
                    continue
            if now - worked > FAILING_S:
                return
            is_doubted = True
            reader.dismissed.wait(PAUSE_S)

    def _next_image(self, capture: cv2.VideoCapture, due: float) -> Array | None:
        """Frames that come before they are due are drained, but not decoded."""
        with suppress(cv2.error):
            asked = time.monotonic()
            while capture.grab():
                now = time.monotonic()
                if now >= due:
                    self.frames_delivered += 1
                    return _in_colour(*capture.retrieve())
                if now - asked < INSTANT_S:
                    time.sleep(PAUSE_S)  # DirectShow's grab never waits: only its retrieve does.
                else:
                    self.frames_delivered += 1
                asked = time.monotonic()
        return None

    def _publish(self, image: Array, sample: bytes, reader: _Reader) -> None:
        with self._arrived:
            if not reader.dismissed.is_set():
                self._newest, self._last_sample = Frame(self._clock(), image), sample
                self._arrived.notify_all()


def _sample(image: Array) -> Array:
    size = [math.ceil(side / SAMPLE_STEP) for side in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_NEAREST)


def _in_colour(decoded: bool, image: Array | None) -> Array | None:
    if not decoded or image is None or not image.size:
        return None
    return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image
