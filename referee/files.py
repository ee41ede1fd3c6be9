"""Bounded reads and safe writes, for every package. A failure is a Problem."""

import os
import select
import stat
import sys
import threading
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from referee.problem import Problem

PIPE_WAIT_S = 1.0  # for a program that was started along with this one to open its end
# Windows cannot replace a file while a virus scanner or an indexer has it open.
HELD_PAUSES_S = (0.05, 0.2, 0.5)


@contextmanager
def faults_of(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem.of_file(path, error) from error


def numbered(path: Path) -> Iterator[Path]:
    """The path itself, then NAME-2, NAME-3 and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused(path: Path) -> Path:
    """The first of those that names nothing yet, not even a broken link."""
    return next(each for each in numbered(path) if not os.path.lexists(each))


def _open_unblocked(path: str, flags: int) -> int:
    """A plain open waits for ever on a named pipe that nothing writes to."""
    if os.name == "nt":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    if stat.S_ISFIFO(os.fstat(descriptor).st_mode):
        select.select([descriptor], [], [], PIPE_WAIT_S)
    os.set_blocking(descriptor, True)
    return descriptor


def open_to_read(path: Path) -> BinaryIO:
    with faults_of(path):
        if path.is_dir():  # Windows would report it as forbidden.
            raise Problem("is_a_folder", path=path)
        return open(path, "rb", opener=_open_unblocked)


def read_limited(path: Path, limit_mb: int) -> bytes:
    too_large, limit = Problem("file_too_large", path=path, limit=limit_mb), limit_mb * 2**20
    with faults_of(path), open_to_read(path) as file:
        if os.fstat(file.fileno()).st_size > limit:
            raise too_large
        data = file.read(limit + 1)  # A pipe or a device tells no size.
    if len(data) > limit:
        raise too_large
    return data


def read_member(archive: zipfile.ZipFile, name: str, limit_mb: int, path: Path) -> bytes:
    """Raises ValueError for bzip2 and LZMA, which Python unpacks whole whatever the limit."""
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    with archive.open(name) as member:
        data = member.read(limit_mb * 2**20 + 1)
    if len(data) > limit_mb * 2**20:
        raise Problem("part_too_large", path=path, limit=limit_mb)
    return data


def write_whole(path: Path, data: bytes) -> None:
    """The file is either as it was or complete, whatever happens meanwhile."""
    draft = path.parent / f".{os.getpid()}-{threading.get_ident()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except FileExistsError as error:
        raise Problem.of_file(Path(error.filename), error) from error
    except OSError as error:
        raise Problem.of_file(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    for pause in HELD_PAUSES_S if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
