"""Where the archive goes, and what it is called on this system."""

import platform
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FOLDER = "skipbo-referee"
PROGRAM = "skipbo.exe" if sys.platform == "win32" else "skipbo"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
# A ZIP would lose the links and the right to run.
FORMAT, SUFFIX = ("zip", ".zip") if sys.platform == "win32" else ("gztar", ".tar.gz")
STEM = f"skipbo-{PROJECT['version']}-{SYSTEM}-{platform.machine().lower()}"
ARCHIVE = ROOT / "dist" / f"{STEM}{SUFFIX}"
MAX_MB = 200
