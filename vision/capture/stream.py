"""A network camera, or a phone app, that gives an MJPEG or RTSP address."""

from __future__ import annotations

import cv2

from referee.problem import Problem
from vision.capture.video_file import MAX_MEGAPIXELS, as_utf8

TIMEOUT_MS = 5000  # FFmpeg's own is 30 s


class Stream:
    def __init__(self, url: str) -> None:
        self._url, self._is_too_large = url, False

    def connect(self) -> cv2.VideoCapture | None:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, TIMEOUT_MS]
        limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, TIMEOUT_MS]
        capture = cv2.VideoCapture(as_utf8(self._url), cv2.CAP_FFMPEG, limits)
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        self._is_too_large = pixels > MAX_MEGAPIXELS * 10**6
        if capture.isOpened() and not self._is_too_large:
            return capture
        capture.release()
        return None

    def problem(self) -> Problem:
        """The address is left out, as it may hold a password."""
        if self._is_too_large:
            return Problem("stream_too_large", limit=MAX_MEGAPIXELS)
        return Problem("no_stream")
