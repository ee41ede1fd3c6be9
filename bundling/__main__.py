"""Builds the archive with PyInstaller, in an environment that holds nothing else."""

import os
import shutil
import subprocess
import sys

from bundling.archive import ARCHIVE, FOLDER, FORMAT, PROJECT, ROOT, STEM
from referee.problem import Problem
from skipbo.install.environment import create, python_in
from skipbo.install.pythons import suitable_python
from skipbo.install.wheels import install_wheels
from skipbo.language import Language, system_language

WORK = ROOT / "build" / "bundle"
FAILED = 2


def requirements() -> list[str]:
    """The referee opens no window, and OpenCV's own would bring Qt and need OpenGL."""
    wanted = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["bundle"]]
    return [each.replace("opencv-python", "opencv-python-headless") for each in wanted]


def build(language: Language) -> int:
    python, environment, made = suitable_python(), WORK / "venv", WORK / "made"
    shutil.rmtree(made, ignore_errors=True)
    create(environment, python)
    print(language.say("fetching"), file=sys.stderr)
    install_wheels(
        python_in(environment), ["--no-compile", *requirements()], ROOT, WORK / "pip.log"
    )
    freeze = [str(python_in(environment)), "-m", "PyInstaller", "--clean", "--noconfirm"]
    freeze += ["--workpath", str(WORK / "work"), "--distpath", str(made), "bundling/skipbo.spec"]
    # PyInstaller looks at some libraries by importing them.
    quiet = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    if subprocess.call(freeze, cwd=ROOT, env=quiet, stdout=sys.stderr):
        return FAILED
    shutil.copy(ROOT / "bundling" / "README.txt", made / FOLDER)
    packed = shutil.make_archive(str(WORK / STEM), FORMAT, made, FOLDER)
    ARCHIVE.parent.mkdir(exist_ok=True)
    shutil.move(packed, ARCHIVE)
    print(f"{ARCHIVE} ({ARCHIVE.stat().st_size / 1e6:.0f} MB)")
    return 0


def main() -> int:
    language = Language(system_language())
    try:
        return build(language)
    except Problem as problem:
        print(language.explain(problem), file=sys.stderr)
    except OSError as error:
        print(language.explain(Problem.of_file(WORK, error)), file=sys.stderr)
    except KeyboardInterrupt:
        pass
    return FAILED


if __name__ == "__main__":
    sys.exit(main())
