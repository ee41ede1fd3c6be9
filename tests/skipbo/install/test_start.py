"""start.py, with a shell script for a Python: its venv and its pip are only acted out."""

import ast
import ctypes.util
import io
import os
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import start
from skipbo.install import environment, system_packages, wheels
from skipbo.install.pythons import Python, suitable_python
from skipbo.language import Language
from tests.support.paths import ROOT
from tests.support.programs import posix_only, write_program

pytestmark = posix_only

PYTHON = """
packages="$PROJECT/.venv/lib/python3/site-packages"
case "$2" in
  -c) echo "[[3, $MINOR], \\"$MACHINE\\", true]" ;;
  venv) echo venv >> "$PROJECT/steps"; rm -rf "$4"; mkdir -p "$4/bin" "$packages/pip"
    sed "s/[$]MINOR/$MINOR/" "$0" > "$4/bin/python"; chmod +x "$4/bin/python" ;;
  pip) echo "pip $6" >> "$PROJECT/steps"; echo "$PROJECT" > "$packages/_skipbo_referee.pth"
    echo "  Downloading numpy-2.4.6-cp311-cp311-win_amd64.whl.metadata (6 kB)"
    echo "Downloading numpy-2.4.6-cp311-cp311-win_amd64.whl (12.6 MB)"
    echo "$FAULT"; test -z "$FAULT" ;;
  *) echo "$2" >> "$PROJECT/steps" ;;
esac
"""
AFRESH = ["venv", "pip --only-binary=:all:"]


@pytest.fixture
def clone(tmp_path, monkeypatch, capfd):
    project = tmp_path / "Léa et Tom"
    program = write_program(project / "python", PYTHON)
    (project / "pyproject.toml").touch()
    settings = {"PROJECT": project, "MINOR": 13, "MACHINE": suitable_python().machine, "FAULT": ""}
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr(start, "HERE", project)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setattr(environment, "install_system_packages", lambda *_: None)

    def run(*arguments):
        """Gives the status, the steps taken, and what was said."""
        (project / "steps").write_text("")
        status = start.main(list(arguments))
        return status, (project / "steps").read_text().splitlines(), capfd.readouterr().err

    return SimpleNamespace(project=project, run=run, python=project / ".venv" / "bin" / "python")


def test_it_installs_wheels_once_and_shows_its_progress(clone):
    status, steps, said = clone.run("demo", "--lang", "fr")
    assert (status, steps) == (0, [*AFRESH, "skipbo"])
    assert "avec Python 3.13" in said and said.count("numpy") == said.count("numpy (12.6 MB)") == 1
    assert clone.run() == (0, ["skipbo"], "")
    assert clone.run("test")[1] == [AFRESH[1], "pytest"]
    (clone.project / "pyproject.toml").write_text("# newer")
    assert clone.run("test")[1] == [AFRESH[1], "pytest"]
    assert clone.run("demo")[1] == ["skipbo"]


def test_the_installation_is_found_whatever_the_code_page(clone):
    clone.run()
    (link,) = clone.project.rglob("*.pth")
    assert (link.parent / link.read_bytes().decode("cp1252").strip()).resolve() == clone.project


@pytest.mark.parametrize("answer", ["exit 103", """echo '[[3, 15], "x86_64", true]'"""])
def test_an_environment_whose_python_is_gone_or_unsuitable_is_built_again(clone, answer):
    clone.run()
    write_program(clone.python, answer)
    assert clone.run()[1] == [*AFRESH, "skipbo"]


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ("ERROR: No matching distribution found for onnxruntime", "not on offer for this system"),
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution", "the connection"),
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("Retrying (Retry(total=4)) after SSLError\nERROR: Access is denied", "the reason above"),
    ],
)
def test_a_failure_is_put_down_to_its_cause_and_the_next_try_begins_afresh(
    clone, monkeypatch, fault, advice
):
    monkeypatch.setenv("FAULT", fault)
    status, steps, said = clone.run()
    assert (status, steps, fault.splitlines()[-1] in said) == (2, AFRESH, True)
    assert advice in said.splitlines()[-1]
    monkeypatch.setenv("FAULT", "")
    assert clone.run()[:2] == (0, [*AFRESH, "skipbo"])


def test_failing_to_fetch_the_test_tools_leaves_the_game_playable(clone, monkeypatch):
    clone.run()
    monkeypatch.setenv("FAULT", "WARNING: Retrying (Retry(total=0))")
    assert [clone.run("test")[0] for _ in range(2)] == [2, 2]
    assert clone.run()[:2] == (0, ["skipbo"])


@pytest.mark.parametrize(
    ("fault", "is_kept"), [("Retrying (Retry(total=0))", True), (wheels.UNPACKING, False)]
)
def test_a_failed_update_keeps_what_pip_has_not_touched(clone, monkeypatch, fault, is_kept):
    clone.run()
    (clone.project / "pyproject.toml").write_text("# newer")
    monkeypatch.setenv("FAULT", fault)
    assert [clone.run()[1] for _ in range(2)] == [AFRESH[1:], AFRESH[1:] if is_kept else AFRESH]
    (clone.project / "pyproject.toml").write_text("")
    assert clone.run()[0] == (0 if is_kept else 2)


def test_a_second_double_click_leaves_the_first_installation_alone(clone, monkeypatch):
    second = []

    def install_wheels(*arguments):
        second.extend(clone.run())
        wheels.install_wheels(*arguments)

    monkeypatch.setattr(environment, "install_wheels", install_wheels)
    assert clone.run()[0] == 0
    assert second[:2] == [2, []] and "in another window" in second[2]


@pytest.mark.parametrize(
    ("fault", "status", "advice"),
    [(KeyboardInterrupt(), 0, ""), (PermissionError(13, "denied"), 2, "is not allowed")],
)
def test_an_installation_that_is_stopped_ends_plainly(clone, monkeypatch, fault, status, advice):
    def create(*_):
        raise fault

    monkeypatch.setattr(environment, "create", create)
    ended, _, said = clone.run("demo")
    assert ended == status and advice in said


@pytest.mark.parametrize(
    ("typed", "runs"), [("\n", True), ("non\n", False), ("", False), (None, False)]
)
def test_sudo_is_announced_and_may_be_declined(tmp_path, monkeypatch, capfd, typed, runs):
    for name, script in {"apt-get": "", "aplay": "", "sudo": 'echo "ran $*"'}.items():
        write_program(tmp_path / name, script)
    python = Python(str(write_program(tmp_path / "python", "exit 1")), (3, 12), "x86_64", True)
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: typed is not None
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(ctypes.util, "find_library", lambda name: name != "espeak-ng")
    system_packages.install_system_packages(python, Language("en"))
    first, _, rest = capfd.readouterr().err.partition("\n")
    command = "apt-get -qq install -y --no-install-recommends espeak-ng python3.12-venv"
    assert first.endswith(f"sudo {command}") and "administrator" in first
    assert ("ran " in rest, f"ran {command}" in rest) == (runs, runs)


def test_a_python_too_old_to_look_for_another_says_which_to_get(monkeypatch, capsys):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="2"):
        patch.setattr(sys, "version_info", (3, 8, 10))
        runpy.run_path(start.__file__)
    assert capsys.readouterr().err.count("Python 3.13") == 2


def test_the_python_that_comes_with_macos_gets_far_enough_to_look_for_another():
    """That is 3.9, which has no `match` and cannot evaluate `int | None`."""
    script = "import start, sys; print(*(getattr(m, '__file__', 0) for m in sys.modules.values()), "
    listed = subprocess.check_output([sys.executable, "-Sc", script + "sep='\\n')"], cwd=ROOT)
    files = [Path(os.fsdecode(line)) for line in listed.splitlines()]
    ours = [file for file in files if file.is_relative_to(ROOT)]
    assert ROOT / "skipbo" / "language.py" in ours
    for file in ours:
        source = file.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source, feature_version=(3, 9))):
            hint = getattr(node, "annotation", None) or getattr(node, "returns", None)
            if hint and "|" in ast.unparse(hint):
                assert "from __future__ import annotations" in source, file
