"""Has pip install wheels, shows how far it has got, and says why it failed."""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from referee.problem import Problem

TICK_S = 1.0
LINES_SHOWN = 8  # of the log, after a failure
# Without this, pip compiles OpenCV or cryptography on a Mac that their newest wheel leaves out.
WHEELS_ONLY = "--only-binary=:all:"
FETCHED = re.compile(r"(?:Downloading|Using cached) (?:\S*/)?(\w+)-\S+\.whl (\(.*\))")
# In order: with no connection, pip also says that it finds no version.
CAUSES = {
    "install_disk_full": r"No space left|Errno 28|WinError 112",
    "install_offline": r"Retry\(total=0|(Connection|Proxy|SSL|Timeout)Error|incomplete-download",
    "no_wheels": r"No matching distribution|ResolutionImpossible",
}
EARLY_RETRY = re.compile(r"Retrying \(Retry\(total=[1-9].*")  # A later one may have worked.
UNPACKING = "Installing collected packages"


def install_wheels(python: Path, requirements: Sequence[str], project: Path, log: Path) -> None:
    pip = [str(python), "-m", "pip", "--disable-pip-version-check", "--no-input"]
    with log.open("wb") as output:
        command = [*pip, "install", WHEELS_ONLY, *requirements]
        with subprocess.Popen(
            command, cwd=project, stdout=output, stderr=subprocess.STDOUT
        ) as child:
            _show_progress(child, log)
    if child.returncode:
        said = EARLY_RETRY.sub("Retrying", _text(log))
        print(*said.splitlines()[-LINES_SHOWN:], sep="\n", file=sys.stderr)
        causes = (key for key, sign in CAUSES.items() if re.search(sign, said))
        raise Problem(next(causes, "install_failed"), log=log)


def has_changed_anything(log: Path) -> bool:
    """pip fetches everything before it touches the environment."""
    return UNPACKING in _text(log)


def _show_progress(child: subprocess.Popen[bytes], log: Path) -> None:
    """Each package with its size, and a dot for each second."""
    shown = 0
    while child.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            child.wait(TICK_S)
        fetched = FETCHED.findall(_text(log))
        news = "".join(f"\n  {name} {size} " for name, size in fetched[shown:])
        print(news or ".", end="", file=sys.stderr, flush=True)
        shown = len(fetched)
    print(file=sys.stderr)


def _text(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace")
