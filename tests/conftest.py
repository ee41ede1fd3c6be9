import os
from pathlib import Path

import pytest
from hypothesis import settings

from skipbo.cli import LIBRARY_SETTINGS, main
from tests.support.paths import ROOT

# A command makes these before any library loads, but a test may write a video before it runs one.
os.environ.update(LIBRARY_SETTINGS)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIPBO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("BROWSER", "true")  # On a desktop, no test opens the real one.
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")  # Nor does any ask it to stay awake.


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("SKIPBO_TEST_DATA", ROOT.parent / "shared"))
    if not (folder / "films").is_dir():
        pytest.skip(f"no test data in {folder}: set SKIPBO_TEST_DATA")
    return folder


@pytest.fixture
def skipbo(capfd):
    """Runs a command, and gives its status, output and errors."""

    def run(*arguments):
        capfd.readouterr()  # What a game in the test has printed would pass for the command's.
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run
