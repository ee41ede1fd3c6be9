"""A phone's camera as a source: its page posts one picture at a time."""

import threading
import time
from collections.abc import Iterator

from models.spec import Array
from vision.capture.sources import MIN_INTERVAL_S, Frame

SILENT_AFTER_S = 2.0  # longer than Wi-Fi usually stutters


class PhoneCamera:
    is_live = True
    duration_s: float | None = None

    def __init__(self) -> None:
        self.frames_delivered = 0
        self._newest: Array | None = None
        self._arrived = threading.Condition()

    def opened(self) -> "PhoneCamera":
        self.frames_delivered = 0
        return self

    def put(self, image: Array) -> None:
        with self._arrived:
            self.frames_delivered += 1
            self._newest = image
            self._arrived.notify()

    def frames(self) -> Iterator[Frame]:
        """Its clock starts with the first picture, however long the phone takes to join."""
        start = None
        while True:
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest is not None, SILENT_AFTER_S)
                image, self._newest = self._newest, None
            now = time.monotonic()
            start = now if start is None and image is not None else start
            yield Frame(0.0 if start is None else now - start, image)
            time.sleep(max(0.0, now + MIN_INTERVAL_S - time.monotonic()))

    def close(self) -> None:
        self._newest = None
