"""Keeps a second copy of the referee off a camera, where the system would not say why it fails."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from referee.problem import Problem
from skipbo.storage.home import home
from vision.capture.sources import camera_number


@contextmanager
def claimed(source_name: str) -> Iterator[None]:
    number = camera_number(source_name)
    lock = FileLock(home() / f"camera-{number}.lock", timeout=0, thread_local=False)
    # A folder that cannot be written is no reason not to play.
    with suppress(OSError, NotImplementedError):
        try:
            if number is not None:
                lock.acquire()
        except Timeout:
            raise Problem("already_running", number=number) from None
    try:
        yield
    finally:
        lock.release()
