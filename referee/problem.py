"""Bad input, as a value that the application can put into the user's language."""

import errno
from pathlib import Path

FILE_FAULTS = {
    errno.ENOENT: "no_such_file",
    errno.ENOTDIR: "no_such_file",
    errno.EISDIR: "is_a_folder",
    errno.EEXIST: "is_a_file",
    errno.EACCES: "file_forbidden",
    errno.EPERM: "file_forbidden",
    errno.EROFS: "file_forbidden",
    errno.ENOSPC: "disk_full",
}


class Problem(Exception):
    def __init__(self, key: str, **details: object) -> None:
        super().__init__(key, details)
        self.key = key
        self.details = details

    @classmethod
    def of_file(cls, path: Path, error: OSError) -> "Problem":
        key = FILE_FAULTS.get(error.errno or 0, "file_fault")
        return cls(key, path=path, cause=error.strerror)


def read_limited(path: Path, limit_mb: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit_mb * 2**20 + 1)
    except OSError as error:
        raise Problem.of_file(path, error) from error
    if len(data) > limit_mb * 2**20:
        raise Problem("file_too_large", path=path, limit=limit_mb)
    return data
