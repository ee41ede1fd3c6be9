"""Outside programs that some tests need."""

import os
import shutil
import sys

import pytest

needs_espeak = pytest.mark.skipif(
    not shutil.which("espeak-ng"), reason="espeak-ng is not installed"
)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="its stand-in is a shell script")


def write_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def missing(program):
    """CI installs every program, so there a missing one is a fault."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def speak(voice, *sentences):
    for sentence in sentences:
        voice.say(sentence)
    voice.finish()
