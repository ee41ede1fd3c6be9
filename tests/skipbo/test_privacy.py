"""Every address that a whole game's system calls name, native libraries' and the voice's too."""

import re
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.drawn import as_video
from tests.support.hosted import LOOPBACK, PATIENCE_S, Remote, film_of, free_port
from tests.support.programs import missing
from tests.support.scripted import won_at_once

ADDRESS = re.compile(r'sin_addr=inet_addr\("([^"]+)"|"([^"]+)", &sin6_addr')


@pytest.mark.skipif(sys.platform != "linux", reason="strace is Linux's")
def test_a_whole_game_opens_no_connection_beyond_loopback(tmp_path):
    if not shutil.which("strace"):
        missing("strace")
    port, trace = free_port(), tmp_path / "trace"
    video = as_video(tmp_path / "a.mp4", film_of(won_at_once()))
    traced = ["strace", "-f", "--seccomp-bpf", "-e", "trace=%network", "-o", trace]
    command = [sys.executable, "-m", "skipbo", "watch", video, "--port", str(port), "--stock=1"]
    remote = Remote(port)
    with (
        closing(remote.http),
        subprocess.Popen([*traced, *command, "--voice-out", tmp_path]) as game,
    ):
        try:
            assert remote.until(lambda state: state.get("result"))["players"][0]["won"]
            remote.send("quit")
            assert game.wait(PATIENCE_S) == 0
        finally:
            game.kill()
    assert {"".join(found) for found in ADDRESS.findall(trace.read_text())} == {LOOPBACK}
