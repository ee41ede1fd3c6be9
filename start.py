"""Installs the referee into .venv beside this file, if need be, and runs it.

python3 start.py demo      any skipbo command
python3 start.py test      the tests
"""

import ctypes.util
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from referee.problem import Problem
from skipbo.language import Language, system_language

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
BAD_INPUT = 2
ON_EVERY_CORE = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]
LIBRARIES = {"GL": "libgl1", "glib-2.0": "libglib2.0-0", "espeak-ng": "espeak-ng"}


def install_system_packages(language: Language) -> None:
    """OpenCV and the voice need a few on Debian and Ubuntu. Without them, skipbo says which."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    missing = [package for name, package in LIBRARIES.items() if not ctypes.util.find_library(name)]
    missing += [] if shutil.which("aplay") else ["alsa-utils"]
    if subprocess.call([sys.executable, "-c", "import ensurepip"], stderr=subprocess.DEVNULL):
        missing.append("python3-venv")
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if not missing or (as_root and not (shutil.which("sudo") and sys.stdin.isatty())):
        return
    print(language.say("installing_system", packages=" ".join(missing)), file=sys.stderr)
    for step in (["update"], ["install", "-y", "--no-install-recommends", *missing]):
        subprocess.call([*as_root, "apt-get", "-qq", *step], stdout=sys.stderr)


def can_import(module: str) -> bool:
    """An environment stops working when the Python that made it is moved or removed."""
    try:
        return not subprocess.call(
            [str(PYTHON), "-c", f"import {module}"], stderr=subprocess.DEVNULL
        )
    except OSError:
        return False


def make_link_relative() -> None:
    """Before 3.12.4, Python on Windows misreads the accents in the path that pip leaves here."""
    for packages in ("Lib/site-packages", "lib/*/site-packages"):
        for link in ENVIRONMENT.glob(f"{packages}/*skipbo_referee*.pth"):
            link.write_text(os.path.relpath(HERE, link.parent) + "\n")


def install(extras: str, language: Language) -> bool:
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + bytes(HERE)).hexdigest()
    stamp, is_sound = ENVIRONMENT / f"installed{extras}", can_import("pip")
    if is_sound and stamp.exists() and stamp.read_text() == wanted:
        return True
    print(language.say("installing"), file=sys.stderr)
    install_system_packages(language)
    ENVIRONMENT.mkdir(exist_ok=True)
    afresh = [] if can_import("sys") else ["--clear"]
    steps = [] if is_sound else [[sys.executable, "-m", "venv", *afresh, str(ENVIRONMENT)]]
    steps.append([str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"])
    if any(subprocess.call(step, cwd=HERE, stdout=sys.stderr) for step in steps):
        return False
    make_link_relative()
    stamp.write_text(wanted)
    return True


def prepare(extras: str, language: Language) -> None:
    if sys.version_info < OLDEST_PYTHON:
        raise Problem("old_python")
    if sys.maxsize < 2**32:  # ONNX Runtime has no 32-bit build.
        raise Problem("narrow_python")
    try:
        if not install(extras, language):
            raise Problem("install_failed")
    except OSError as error:
        raise Problem.of_file(HERE, error) from error


def main(arguments: list[str]) -> int:
    language, testing = Language(system_language()), arguments[:1] == ["test"]
    try:
        prepare("[test]" if testing else "", language)
    except Problem as problem:
        print(language.explain(problem), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 0
    command = ["pytest", *ON_EVERY_CORE, *arguments[1:]] if testing else ["skipbo", *arguments]
    with subprocess.Popen([str(PYTHON), "-m", *command], cwd=HERE if testing else None) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                continue  # The child has had the same Ctrl-C, and is closing the game's record.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
