"""Choosing a Python, and whether every one that may be chosen has its wheels."""

import os
import platform
import re
import subprocess
import sys
import tomllib

import pytest
from uv import find_uv_bin

from referee.problem import Problem
from skipbo.install import pythons
from skipbo.install.pythons import Python, dotted, suitable_python
from skipbo.language import Language
from tests.support.paths import ROOT
from tests.support.programs import posix_only, write_program

# uv's name for each, then sys.platform, the machine, and the oldest macOS of that kind.
SYSTEMS = [
    ("x86_64-pc-windows-msvc", "win32", "amd64", 0),
    ("x86_64-apple-darwin", "darwin", "x86_64", 13),
    ("aarch64-apple-darwin", "darwin", "arm64", 13),
    ("aarch64-apple-darwin", "darwin", "arm64", 14),
    ("x86_64-manylinux_2_28", "linux", "x86_64", 0),
    ("aarch64-manylinux_2_28", "linux", "aarch64", 0),
]
DARWIN_AHEAD = 9  # macOS 13 is Darwin 22.


def be_on(monkeypatch, system, machine, macos=0, glibc="2.36"):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(platform, "release", lambda: f"{macos + DARWIN_AHEAD}.1.0")
    monkeypatch.setattr(platform, "libc_ver", lambda: ("glibc" if glibc else "", glibc))


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a stand-in for a Python in a folder. The only folder on the PATH is `bin`."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(pythons, "USUAL_FOLDERS", ("~/.pyenv/versions/3.*/bin",))
    be_on(monkeypatch, "linux", "x86_64")

    def install(minor, folder="bin", machine="x86_64", standard="true", running=False):
        answer = f"""echo '[[3, {minor}], "{machine}", {standard}]'"""
        program = str(write_program(tmp_path / folder / f"python3.{minor}", answer))
        if running:
            monkeypatch.setattr(sys, "executable", program)
        return program

    return install


def refusal():
    with pytest.raises(Problem) as caught:
        suitable_python()
    return Language("en").explain(caught.value)


def test_the_python_that_runs_the_tests_is_suitable():
    assert suitable_python()[:2] == (sys.executable, sys.version_info[:2])


@posix_only
@pytest.mark.parametrize("minor", [9, 15])
def test_a_python_that_is_too_old_or_too_new_gives_way_to_another(install, tmp_path, minor):
    install(minor, running=True)
    assert "from 3.11 to 3.14" in refusal()
    write_program(tmp_path / "bin" / "python3.14", "exit 127")  # as an idle pyenv shim does
    install(13, standard="false")
    assert "python3.13 package" in refusal()
    wanted = install(12, ".pyenv/versions/3.12.1/bin")
    assert suitable_python().program == wanted


@posix_only
@pytest.mark.parametrize(
    ("machine", "macos", "minor"), [("x86_64", 15, 13), ("arm64", 13, 13), ("arm64", 14, 14)]
)
def test_older_macs_stop_at_python_3_13(install, monkeypatch, machine, macos, minor):
    be_on(monkeypatch, "darwin", machine, macos)
    install(15, machine=machine, running=True)
    assert f"to 3.{minor}," in refusal() and "Python 3.13 from python.org" in refusal()
    for each in (13, 14):
        install(each, machine=machine)
    assert suitable_python().version == (3, minor)


def test_windows_asks_its_launcher_and_passes_over_arm_builds(monkeypatch):
    arm, wanted = r"C:\Python313-arm64\python.exe", r"C:\Users\Zoé A\Python313\python.exe"
    listed = f" -V:3.13-arm64 *  {arm}\r\n -V:3.13          {wanted}\r\n"
    known = {arm: Python(arm, (3, 13), "arm64", True)}
    known[wanted] = Python(wanted, (3, 13), "amd64", True)
    be_on(monkeypatch, "win32", "ARM64")
    monkeypatch.setattr(pythons, "examined", known.get)
    for code in ("utf-8", "cp1252"):
        monkeypatch.setattr(subprocess, "check_output", lambda *_, c=code, **__: listed.encode(c))
        assert suitable_python().program == wanted


@pytest.mark.parametrize(
    ("system", "advice"),
    [
        (("darwin", "arm64", 12), "macOS 13"),
        (("linux", "x86_64", 0, "2.27"), "glibc 2.28"),
        (("linux", "x86_64", 0, ""), "glibc 2.28"),
        (("linux", "armv7l"), "64-bit Linux"),
    ],
)
def test_a_system_that_has_no_wheels_is_told_so(monkeypatch, system, advice):
    be_on(monkeypatch, *system)
    assert advice in refusal()


def test_the_package_states_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == f">={dotted(pythons.OLDEST)},<3.{pythons.NEWEST[1] + 1}"


def resolved(target, version, macos, cache):
    command = [find_uv_bin(), "pip", "compile", ROOT / "pyproject.toml", "--only-binary", ":all:"]
    command += ["--python", sys.executable, "--python-version", version, "--cache-dir", cache]
    settings = {"MACOSX_DEPLOYMENT_TARGET": f"{macos}.0", "UV_HTTP_TIMEOUT": "120"}
    done = subprocess.run(
        [*command, "--python-platform", target],
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode and re.search("Failed to (fetch|download)|Request failed", done.stderr):
        pytest.skip(f"the package index cannot be reached: {done.stderr}")
    return done


def test_every_supported_system_and_python_has_all_its_wheels(monkeypatch, tmp_path):
    supported = []
    for target, system, machine, macos in SYSTEMS:
        with monkeypatch.context() as patch:
            be_on(patch, system, machine, macos)
            versions = [(3, n) for n in range(20) if Python("", (3, n), machine, True).is_suitable]
        supported += [(target, dotted(version), macos) for version in versions]
    assert len(supported) == 22
    for case in supported:
        done = resolved(*case, tmp_path)
        assert "onnxruntime==" in done.stdout, (case, done.stderr)
    assert "No solution found" in resolved("x86_64-apple-darwin", "3.14", 12, tmp_path).stderr
