"""The few packages that OpenCV, the voice and pip need on Debian and Ubuntu."""

from __future__ import annotations

import ctypes.util
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress

from skipbo.install.pythons import Python, dotted
from skipbo.language import Language

LIBRARIES = {"GL": "libgl1", "glib-2.0": "libglib2.0-0", "espeak-ng": "espeak-ng"}


def install_system_packages(python: Python, language: Language) -> None:
    """If this is refused or fails, skipbo later says which is missing."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    if not (missing := _missing(python)):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*as_root, "apt-get", "-qq"]
    installing = [*apt, "install", "-y", "--no-install-recommends", *missing]
    if not as_root:
        key = "installing_system"
    elif shutil.which("sudo") and sys.stdin.isatty():
        key = "using_sudo"
    else:
        key = "install_by_hand"
    print(language.say(key, command=shlex.join(installing)), file=sys.stderr, flush=True)
    if key == "installing_system" or (key == "using_sudo" and _agrees(language)):
        for command in ([*apt, "update"], installing):
            subprocess.call(command, stdout=sys.stderr)


def _missing(python: Python) -> list[str]:
    missing = [package for name, package in LIBRARIES.items() if not ctypes.util.find_library(name)]
    missing += [] if shutil.which("aplay") else ["alsa-utils"]
    if subprocess.call([python.program, "-c", "import ensurepip"], stderr=subprocess.DEVNULL):
        missing.append(f"python{dotted(python.version)}-venv")
    return missing


def _agrees(language: Language) -> bool:
    print(language.say("go_on"), end=" ", file=sys.stderr, flush=True)
    with suppress(EOFError):
        return not input().strip().lower().startswith("n")
    return False
