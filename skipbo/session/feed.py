"""The frames of a session: a film at its own pace, or whichever camera is chosen."""

import threading
import time
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain

from models.spec import Array
from referee.problem import Problem
from skipbo.session.phone_camera import PhoneCamera
from skipbo.settings import PHONE
from skipbo.storage import preferences
from vision.capture.sources import Frame, FrameSource, identified, open_source, refresh_cameras

TICK_S = 0.2  # how soon a pause, a quit or another camera is noticed
REOPEN_S = 3.0


class FilmFeed:
    problem: Problem | None = None

    def __init__(self, source: FrameSource, real_time: bool) -> None:
        self.source: FrameSource = source
        self.is_paused, self.skip_to = False, 0.0
        self._real_time, self._frames = real_time, source.frames()
        self._first = next(self._frames, Frame(0.0, None))
        pixels = b"" if self._first.image is None else self._first.image.tobytes()
        self.fingerprint = None if source.is_live else f"{zlib.crc32(pixels):08x}"

    def frames(self) -> Generator[Frame | None]:
        """None while it is paused. Time lost is not made up, so a film never races."""
        due, last_t = time.monotonic(), None
        for frame in chain([self._first], self._frames):
            while self.is_paused:
                time.sleep(TICK_S)
                yield None
            if frame.t < self.skip_to:
                last_t = None
                continue
            if self._real_time and not self.source.is_live:
                due = max(due + frame.t - (last_t or frame.t), time.monotonic() - TICK_S)
                time.sleep(max(0.0, due - time.monotonic()))
            last_t = frame.t
            yield frame


class CameraFeed:
    """A camera that cannot be opened is tried again, so plugging it in is enough."""

    skip_to, fingerprint = 0.0, None

    def __init__(self, camera: str) -> None:
        self.source: FrameSource | None = None
        self.problem: Problem | None = None
        self.phone = PhoneCamera()
        self.is_paused = False
        self._camera, self._changed = identified(camera), threading.Event()

    def choose(self, camera: str) -> None:
        if identified(camera) != self._camera:
            self._camera = identified(camera)
            self._changed.set()

    def put(self, image: Array, sender: str) -> None:
        """A phone's picture. Another phone has another view, so the camera is opened afresh."""
        if self.phone.hand_over_to(sender):
            self._changed.set()
        else:
            self.phone.put(image)

    def frames(self) -> Generator[Frame | None]:
        """None while there is no camera. Time starts again with each that is opened."""
        while True:
            self._changed.clear()
            try:
                yield from self._frames_of(camera := self._camera)
            except Problem as problem:
                # Many computers have no webcam, and a phone does better than most.
                has_none = (problem.key, camera) == ("camera_missing", preferences.FIRST_CAMERA)
                self.source, self.problem = None, Problem("no_webcam") if has_none else problem
                for _ in range(round(REOPEN_S / TICK_S)):
                    refresh_cameras()
                    yield None
                    if self._changed.wait(TICK_S):
                        break

    def _frames_of(self, camera: str) -> Iterator[Frame]:
        with closing(self.phone.opened() if camera == PHONE else open_source(camera)) as source:
            self.source, self.problem = source, None
            preferences.name_the_camera(camera)
            for frame in source.frames():
                if self._changed.is_set():
                    return
                if camera == PHONE:  # A camera's own source sees to it.
                    refresh_cameras()
                yield frame


Feed = FilmFeed | CameraFeed
