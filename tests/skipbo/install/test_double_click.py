"""Starting with no command, and the files that do so."""

import os
import shutil
import subprocess
import sys
import webbrowser

import pytest

from referee.problem import Problem
from skipbo.cli import main
from skipbo.page import hosting
from skipbo.session import feed
from tests.support.hosted import Remote
from tests.support.paths import ROOT
from tests.support.programs import posix_only, write_program


def test_with_no_command_the_page_is_opened_even_with_no_camera(monkeypatch):
    seen = []

    def browse(url):
        remote = Remote(int(url.rstrip("/").rpartition(":")[2]))
        try:
            seen.append(remote.state["setting_up"])
        finally:
            remote.send("quit")

    def no_camera(name):
        raise Problem("camera_missing", number=name)

    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(webbrowser, "open", browse)
    monkeypatch.setattr(feed, "open_source", no_camera)
    monkeypatch.setattr(hosting, "USUAL_PORT", 0)
    assert (main([]), seen) == (0, [True])


@posix_only
@pytest.mark.parametrize(
    ("name", "said"), [("play-macos.command", "started\n"), ("play-linux.sh", "-e\nstarted\n")]
)
def test_a_double_click_starts_it_from_any_folder(tmp_path, name, said):
    (folder := tmp_path / "Léa et Tom").mkdir()
    (folder / "start.py").write_text("print('started'); raise SystemExit(1)")
    write_program(tmp_path / "bin" / "python3", f'exec "{sys.executable}" "$@"')
    write_program(tmp_path / "bin" / "x-terminal-emulator", 'printf "%s\\n" "$1"; shift; exec "$@"')
    settings = {"PATH": f"{tmp_path / 'bin'}:{os.defpath}", "DISPLAY": ":0"}
    copy = shutil.copy(ROOT / name, folder)
    done = subprocess.run([copy], cwd="/", env=settings, input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, said)


@posix_only
def test_with_no_python_on_linux_it_says_what_to_get(tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    done = subprocess.run(
        [ROOT / "play-linux.sh"], env={"PATH": str(tmp_path)}, input=b"", capture_output=True
    )
    assert (done.returncode, done.stdout.count(b"python3")) == (2, 2)
