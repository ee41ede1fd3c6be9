"""Gathers the licence of everything that went into the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from bundling.archive import ROOT

NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
SOURCE = re.compile(r"source|repo|code|github|home", re.IGNORECASE)
CODE = (".py", ".pyc", ".pyi")
DEBIAN_DOCS = Path("/usr/share/doc")
PREAMBLE = """\
The referee is under the MIT licence (skipbo-referee/LICENSE). It comes with what is listed
below, unchanged. Each has its own terms, in the folder of its name, and its source at its address.

FFmpeg (in OpenCV), libheif and libde265 (in pi-heif) are under the LGPL. They are separate
libraries, and the bundle can be built again with others: python3 start.py bundle.
OpenCV's wheel for macOS also holds x264 and x265, so the macOS bundle as a whole is under the GPL.
The texts of both licences are at https://www.gnu.org/licenses/.
"""


def write_licences(bundled: Iterable[Path], folder: Path) -> None:
    """`bundled` holds the files where they were taken from."""
    files, lines = {file.resolve() for file in bundled}, [PREAMBLE]
    models = sorted((ROOT / "models").glob("*.md"))
    _copy([ROOT / "LICENSE", ROOT / "docs" / "models.md", *models], folder / "skipbo-referee")
    _copy([_pythons_licence()], folder / "python")
    lines.append(f"python {sys.version.split()[0]}: PSF-2.0, https://www.python.org/")
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        owned = {Path(str(file.locate())).resolve() for file in package.files or ()}
        if owned & files:
            files -= owned
            notices = (f for f in sorted(owned) if NOTICE.search(f.name) and f.suffix not in CODE)
            _copy(notices, folder / package.name)
            lines.append(f"{package.name} {package.version}: {_terms(package)}")
    for name in sorted(set(_debian_packages(files))):
        _copy([DEBIAN_DOCS / name / "copyright"], folder / name)
        lines.append(f"{name}: from the Linux distribution that built this")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _pythons_licence() -> Path:
    folders = (sys.base_prefix, sysconfig.get_path("stdlib"))
    return next(file for folder in folders for file in sorted(Path(folder).glob("LICENSE*")))


def _terms(package: metadata.Distribution) -> str:
    def first(*fields: str) -> str:
        values = (value for field in fields for value in package.metadata.get_all(field, []))
        return next(filter(None, values), "see its folder").splitlines()[0]

    links = sorted(package.metadata.get_all("Project-URL", []), key=lambda s: not SOURCE.match(s))
    address = links[0].rpartition(" ")[2] if links else first("Home-page")
    return f"{first('License-Expression', 'License')}, {address}"


def _debian_packages(files: Iterable[Path]) -> Iterator[str]:
    """Of the system's libraries that Python is linked with."""
    if not shutil.which("dpkg-query"):
        return
    for file in files:
        if ".so" in file.suffixes and file.is_relative_to("/usr/lib"):
            # Some packages still name /lib, which is the same folder.
            names = [str(file), str(file).removeprefix("/usr")]
            owners = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, text=True)
            yield from (line.partition(":")[0] for line in owners.stdout.splitlines())


def _copy(files: Iterable[Path], folder: Path) -> None:
    """Several of a package's notices may have one name."""
    folder.mkdir(parents=True)
    for number, file in enumerate(files):
        is_taken = (folder / file.name).exists()
        shutil.copyfile(file, folder / (f"{number}-{file.name}" if is_taken else file.name))
