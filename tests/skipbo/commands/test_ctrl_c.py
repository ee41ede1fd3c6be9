"""Ctrl-C, as a terminal sends it: to a real process and all its group."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from tests.support.hosted import PATIENCE_S
from tests.support.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")

# Each stands in for a library, says that it has got there, and hangs.
HANGING_ENGINE = """
import os, pathlib, time, unittest.mock
def hang(*_):
    pathlib.Path(__file__).with_name("draft").write_text(str(os.getpid()))
    pathlib.Path(__file__).with_name("draft").rename(pathlib.Path(__file__).with_name("reached"))
    time.sleep(600)
def init():
    speed = {}
    return unittest.mock.Mock(setProperty=speed.__setitem__, getProperty=speed.get, runAndWait=hang)
"""
SLOW_LIBRARY = """
import pathlib, time
try:
    pathlib.Path(__file__).with_name("reached").touch()
    while True:  # One long sleep would miss a signal that came just before it began.
        time.sleep(0.05)
except KeyboardInterrupt:
    raise ImportError("initialization failed") from None
"""


def interrupted(folder, *flags):
    """Gives the demo's status and errors, after a Ctrl-C once the stand-in has been reached."""
    with subprocess.Popen(
        [sys.executable, "-m", "skipbo", "demo", "--no-page", *flags],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            while not (folder / "reached").exists():
                assert child.poll() is None
                time.sleep(0.01)
            os.killpg(child.pid, signal.SIGINT)
            err = child.communicate(timeout=PATIENCE_S)[1]
        finally:
            with suppress(OSError):
                child.kill()
    return child.returncode, err


def test_the_demo_quits_with_its_record_whole_and_takes_a_hung_engine_along(tmp_path, skipbo):
    (tmp_path / "pyttsx3.py").write_text(HANGING_ENGINE)
    status, err = interrupted(tmp_path, "--events", tmp_path / "e.jsonl")
    assert (status, "Traceback" in err, "speech" in err) == (0, False, False)
    assert skipbo("check", tmp_path / "e.jsonl")[0] == 0
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "reached").read_text()), 0)


@pytest.mark.parametrize("library", ["cv2", "onnxruntime"])
def test_ctrl_c_while_a_library_loads_is_not_taken_for_its_absence(tmp_path, library):
    (tmp_path / f"{library}.py").write_text(SLOW_LIBRARY)
    status, err = interrupted(tmp_path)
    assert (status, any(map(str.isalpha, err))) == (0, False)
