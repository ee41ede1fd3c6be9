"""The bundle's own code. `python -m bundling.smoke_test` tries a whole archive."""

import os
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

import start
from bundling import launcher
from bundling.archive import data_files
from bundling.licences import write_licences
from models import pairs, spec
from referee.inference.likelihood import WEIGHTS_FILE
from skipbo.language import Language
from skipbo.page.http.routes import STATIC
from tests.support.paths import ROOT


def test_building_installs_nothing_for_playing():
    assert start.prepared_command(["bundle"], Language("en")) == [sys.executable, "-m", "bundling"]


def test_every_file_that_the_referee_reads_is_bundled_beside_its_code():
    networks = (spec.FINDER_FILE, spec.PEOPLE_FILE, spec.READER_FILE)
    networks += (pairs.CHANGE_FILE, pairs.CARRY_FILE, pairs.EDGES_FILE)
    needed = {*networks, spec.PLACING_FILE, WEIGHTS_FILE, *STATIC.rglob("*.*")}
    assert needed <= {ROOT / folder / Path(file).name for file, folder in data_files()}


def test_only_what_is_bundled_has_its_licence_gathered(tmp_path):
    write_licences([Path(numpy.__file__), ROOT / "start.py"], tmp_path / "all")
    folders = {folder.name for folder in (tmp_path / "all").iterdir() if folder.is_dir()}
    assert folders == {"numpy", "python", "skipbo-referee"}
    assert any(b"NumPy Developers" in file.read_bytes() for file in tmp_path.glob("all/numpy/*"))
    assert f"numpy {numpy.__version__}: " in (tmp_path / "all" / "README.txt").read_text("utf-8")


@pytest.mark.parametrize("usual", [None, "/opt/lib"])
def test_the_browser_does_not_inherit_the_bundles_libraries(monkeypatch, usual):
    settings = {"LD_LIBRARY_PATH": "_internal"} | ({"LD_LIBRARY_PATH_ORIG": usual} if usual else {})
    monkeypatch.setattr(os, "environ", settings)
    launcher.restore_the_library_path()
    assert settings.get("LD_LIBRARY_PATH") == usual


def test_the_bundle_is_its_own_speech_engine(monkeypatch):
    script = "import sys; sys.frozen = True; from skipbo.speech.engine import SPEAK_ONCE as s; "
    command = subprocess.check_output([sys.executable, "-c", script + "print(*s[1:])"], cwd=ROOT)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(launcher.speak_once, "main", lambda lifetime_s: "spoke")
    assert launcher.main(command.decode().split()) == "spoke"
