"""Which Pythons the dependencies have wheels for, and where one may be installed."""

from __future__ import annotations

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.problem import Problem

OLDEST, NEWEST = (3, 11), (3, 14)
EVERYWHERE = (3, 13)  # ONNX Runtime has no later wheel for Intel Macs, nor for macOS 13.
MACOS_13, MACOS_14 = 22, 23  # Darwin's numbers: an old Python calls every recent macOS 10.16.
OLDEST_GLIBC = (2, 28)
MACHINES = {"win32": ("amd64",), "darwin": ("arm64", "x86_64"), "linux": ("aarch64", "x86_64")}
# A double-click on macOS, or a version manager's own choice, leaves these off the PATH.
USUAL_FOLDERS = (
    "/Library/Frameworks/Python.framework/Versions/3.*/bin",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "~/.pyenv/versions/3.*/bin",
    "~/.local/share/uv/python/cpython-3.*/bin",
)
ASKING_S = 30.0  # A virus scanner can hold up a program's first start.
QUESTIONS = """
import json, platform, sys, sysconfig
print(json.dumps([
    sys.version_info[:2],
    sysconfig.get_platform().split("-")[-1] if sys.platform == "win32" else platform.machine(),
    sys.maxsize > 2**32
    and sys.implementation.name == "cpython"
    and not sysconfig.get_config_var("Py_GIL_DISABLED"),
]))
"""


class Python(NamedTuple):
    program: str
    version: tuple[int, ...]
    machine: str  # that it was built for, which may be an emulated one
    is_standard: bool  # CPython, of 64 bits and not free-threaded

    @property
    def is_suitable(self) -> bool:
        return (
            self.is_standard
            and self.machine in MACHINES.get(sys.platform, ())
            and OLDEST <= self.version <= newest_for(self.machine)
        )


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def newest_for(machine: str) -> tuple[int, int]:
    is_older_mac = sys.platform == "darwin" and (machine != "arm64" or _darwin() < MACOS_14)
    return EVERYWHERE if is_older_mac else NEWEST


def _darwin() -> int:
    return int(platform.release().partition(".")[0])


def examined(program: str) -> Python | None:
    """None if it does not run."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        answer = subprocess.check_output(
            [program, "-I", "-c", QUESTIONS],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=ASKING_S,
        )
        version, machine, is_standard = json.loads(answer)
        return Python(program, tuple(version), machine, is_standard)
    return None


def suitable_python() -> Python:
    """The one that is running if it will do, or else another that is installed."""
    _check_the_system()
    for python in filter(None, map(examined, _candidates())):
        if python.is_suitable:
            return python
    raise Problem(
        "no_python_linux" if sys.platform == "linux" else "no_python",
        running=platform.python_version(),
        oldest=dotted(OLDEST),
        newest=dotted(newest_for(platform.machine())),
        advised=dotted(EVERYWHERE),
    )


def _check_the_system() -> None:
    if sys.platform == "darwin" and _darwin() < MACOS_13:
        raise Problem("old_macos")
    if sys.platform == "linux":
        library, version = platform.libc_ver()
        glibc = tuple(map(int, re.findall(r"\d+", version))) if library == "glibc" else ()
        if glibc < OLDEST_GLIBC or platform.machine() not in MACHINES["linux"]:
            raise Problem("old_linux", glibc=dotted(OLDEST_GLIBC))


def _candidates() -> Iterator[str]:
    yield sys.executable
    if sys.platform == "win32":
        yield from _known_to_the_launcher()
        return
    folders = [Path(folder) for folder in os.get_exec_path() if folder]
    for pattern in USUAL_FOLDERS:
        root, path = (Path.home(), pattern[2:]) if pattern[0] == "~" else (Path("/"), pattern[1:])
        folders += sorted(root.glob(path))
    for minor in range(NEWEST[1], OLDEST[1] - 1, -1):
        yield from (str(folder / f"python3.{minor}") for folder in folders)


def _known_to_the_launcher() -> list[str]:
    """Listed rather than asked for by version, which could make the launcher download one."""
    with suppress(OSError, subprocess.SubprocessError):
        listed = subprocess.check_output(["py", "-0p"], stderr=subprocess.DEVNULL, timeout=ASKING_S)
        # The old launcher writes UTF-8, and the new one the system's code page.
        texts = (listed.decode(code, errors="replace") for code in ("utf-8", "cp1252"))
        return list(dict.fromkeys(re.findall(r"[A-Za-z]:\\.*\.exe", "\n".join(texts))))
    return []
