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

from skipbo.language import Language, system_language

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
BAD_INPUT = 2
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


def install(extras: str, language: Language) -> bool:
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + bytes(HERE)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return True
    print(language.say("installing"), file=sys.stderr)
    install_system_packages(language)
    steps = (
        [sys.executable, "-m", "venv", str(ENVIRONMENT)],
        [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"],
    )
    if any(subprocess.call(step, cwd=HERE, stdout=sys.stderr) for step in steps):
        return False
    stamp.write_text(wanted)
    return True


def main(arguments: list[str]) -> int:
    language, testing = Language(system_language()), arguments[:1] == ["test"]
    too_old = sys.version_info < OLDEST_PYTHON
    if too_old or not install("[test]" if testing else "", language):
        print(language.say("old_python" if too_old else "install_failed"), file=sys.stderr)
        return BAD_INPUT
    command = ["pytest", *arguments[1:]] if testing else ["skipbo", *arguments]
    with subprocess.Popen([str(PYTHON), "-m", *command], cwd=HERE if testing else None) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                continue  # The child has had the same Ctrl-C, and is closing the game's record.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
