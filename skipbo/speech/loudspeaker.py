"""Plays a sound on this computer, and breaks it off when told to."""

import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Protocol

from skipbo.speech.sound import Sound

CHECK_EVERY_S = 0.02
OVERRUN_S = 10.0  # a player that takes this much longer than the sound has hung


class Loudspeaker(Protocol):
    def play(self, sound: Sound, broken_off: threading.Event) -> bool:
        """Returns when it has ended or is broken off. False if it could not be played."""


class OwnLoudspeaker:
    def play(self, sound: Sound, broken_off: threading.Event) -> bool:
        try:
            with tempfile.TemporaryDirectory(prefix="skipbo-", ignore_cleanup_errors=True) as made:
                file = Path(made) / "sentence.wav"
                file.write_bytes(sound.wav)
                return _play(file, sound.seconds, broken_off)
        except (OSError, RuntimeError):
            return False


def _play(file: Path, seconds: float, broken_off: threading.Event) -> bool:
    if sys.platform == "win32":
        import winsound

        winsound.PlaySound(str(file), winsound.SND_FILENAME | winsound.SND_ASYNC)
        if broken_off.wait(seconds):
            winsound.PlaySound(None, 0)
        return True
    command = ["afplay", str(file)] if sys.platform == "darwin" else ["aplay", str(file), "-q"]
    deadline, quiet = time.monotonic() + seconds + OVERRUN_S, subprocess.DEVNULL
    # In a session of its own, Ctrl-C does not look like a fault of the loudspeaker.
    with subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as player:
        while player.poll() is None:
            if broken_off.wait(CHECK_EVERY_S) or time.monotonic() > deadline:
                player.kill()
                return broken_off.is_set()
        return player.returncode == 0
