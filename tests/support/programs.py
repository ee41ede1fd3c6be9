"""Outside programs that some tests need."""

import os
import shutil

import pytest

needs_espeak = pytest.mark.skipif(
    not shutil.which("espeak-ng"), reason="espeak-ng is not installed"
)


def missing(program):
    """CI installs every program, so there a missing one is a fault."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def speak(voice, *sentences):
    for sentence in sentences:
        voice.say(sentence)
    voice.finish()
