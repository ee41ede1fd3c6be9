import json
import math
import subprocess
import sys
import tempfile
import time
import wave
from types import SimpleNamespace

import pytest

from skipbo.language import Language
from skipbo.speech.speak_once import NO_ENGINE, NO_SUCH_VOICE, choose_voice
from skipbo.speech.voice import FAILURES_TO_GIVE_UP, Voice
from tests.support.programs import needs_espeak, speak

# Logs what it was asked to say, then does as the text tells it.
FAKE_ENGINE = """
import json, os, pathlib, subprocess, sys, tempfile, time
request = json.load(sys.stdin)
text, log = request["text"], pathlib.Path(sys.argv[1])
if request["file"]:
    pathlib.Path(request["file"]).write_text(text)
if text == "orphan":
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
if text == "hang":
    tempfile.mkstemp()
with log.open("a") as file:
    print(json.dumps(text), file=file)
if text == "crash":
    os.kill(os.getpid(), 9)
while text == "hang" or (text == "wait" and not log.with_suffix(".go").exists()):
    time.sleep(0.01)
if text == "mute":
    print("aplay: main:831: audio open error", file=sys.stderr)
if text == "no room":
    print("Playback error: [Errno 28] No space left on device")
sys.exit(int(text) if text.isdigit() else 0)
"""


@pytest.fixture
def engine(tmp_path, monkeypatch):
    monkeypatch.setattr("skipbo.speech.voice.STALE_S", math.inf)
    log, warnings = tmp_path / "said.log", []
    log.touch()

    def heard():
        return [json.loads(line) for line in log.read_text().splitlines()]

    def voice(timeout_s=10**4, **options):
        command = [sys.executable, "-c", FAKE_ENGINE, str(log)]
        return Voice("en", warnings.append, command=command, timeout_s=timeout_s, **options)

    def until_speaking(earlier=0):
        while len(heard()) <= earlier:
            time.sleep(0.01)

    release = log.with_suffix(".go").touch
    return SimpleNamespace(
        heard=heard, voice=voice, until_speaking=until_speaking, release=release, warnings=warnings
    )


def test_five_warnings_in_a_row_are_all_heard(engine):
    speak(engine.voice(), *"abcde")
    assert (engine.heard(), engine.warnings) == (list("abcde"), [])


@pytest.mark.parametrize("fault", ["hang", "crash", "orphan"])
def test_speech_goes_on_after_an_engine_that_hangs_dies_or_leaves_its_player(
    engine, monkeypatch, fault
):
    usual = subprocess.Popen.communicate

    def out_of_time_once_faulty(child, request=None, timeout=None):
        if request and json.loads(request)["text"] == fault:
            with child.stdin:
                child.stdin.write(request)
            engine.until_speaking()
            child.stdin, request, timeout = None, None, min(timeout, 0.2)
        return usual(child, request, timeout)

    monkeypatch.setattr(subprocess.Popen, "communicate", out_of_time_once_faulty)
    speak(engine.voice(), fault, "next")
    assert engine.heard() == [fault, "next"]


def test_stopping_does_not_wait_for_an_engine_that_hangs(engine):
    voice = engine.voice()
    voice.say("hang")
    voice.say("never")
    engine.until_speaking()
    voice.stop()
    voice.finish()
    assert (engine.heard(), engine.warnings) == (["hang"], [])


def test_hushing_breaks_off_and_drops_but_is_no_failure(engine, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", None)
    voice = engine.voice()
    for spoken in range(FAILURES_TO_GIVE_UP):
        voice.say("hang")
        voice.say("never", lasting=True)
        engine.until_speaking(spoken)
        voice.hush()
    speak(voice, "next")
    assert (engine.heard(), engine.warnings) == (["hang"] * FAILURES_TO_GIVE_UP + ["next"], [])
    assert list(scratch.iterdir()) == []


def test_hushing_loses_no_file(engine, tmp_path):
    voice = engine.voice(folder=tmp_path / "wav")
    voice.say("wait")
    voice.say("kept")
    engine.until_speaking()
    voice.hush()
    engine.release()
    voice.finish()
    assert [file.read_text() for file in sorted((tmp_path / "wav").iterdir())] == ["wait", "kept"]


@pytest.mark.parametrize(("to_files", "heard"), [(False, ["new"]), (True, ["old", "new"])])
def test_an_outdated_sentence_is_dropped_except_from_files(engine, tmp_path, to_files, heard):
    voice = engine.voice(folder=tmp_path / "wav" if to_files else None)
    voice.say("wait")
    engine.until_speaking()
    voice.say("old")
    voice.say("new", outdates_the_rest=True)
    engine.release()
    voice.finish()
    assert engine.heard() == ["wait", *heard]


@pytest.mark.parametrize(
    ("fault", "warning", "tries"),
    [
        (NO_ENGINE, "no_speech", 1),
        (1, "no_speech", 3),
        ("crash", "no_speech", 3),
        ("mute", "no_sound", 1),
        ("no room", "no_sound", 1),
        (NO_SUCH_VOICE, "no_voice", 5),
    ],
)
def test_a_faulty_engine_gets_one_message(engine, fault, warning, tries):
    speak(engine.voice(), *[str(fault)] * 5)
    assert (engine.warnings, len(engine.heard())) == ([warning], tries)


def test_a_name_cannot_command_the_engine(engine):
    speak(engine.voice(), "<b>Zoé</b> [[volm 0]] $(x)")
    assert engine.heard() == [" b Zoé /b    volm 0   $(x)"]


def test_a_voice_is_found_by_its_language_or_else_by_its_name():
    def voice(name, *languages):
        return SimpleNamespace(id=name, name=name, languages=languages)

    english, hortense = voice("Zira", "en_US"), voice("Microsoft Hortense Desktop")
    french = [voice("Belgium", "fr-be"), voice("France", b"\x05fr-fr")]
    assert choose_voice([english, *french], "fr") == "France"
    assert choose_voice([english, hortense], "fr") == hortense.id
    assert choose_voice([english, voice("Afrikaans", "af")], "fr") is None


@needs_espeak
def test_files_are_numbered_on_and_each_language_has_its_voice(tmp_path):
    warnings = []
    for language in ("fr", "en"):
        speak(Voice(language, warnings.append, tmp_path), "Tom, 12.")
    sounds = []
    for name in ("001.wav", "002.wav"):
        with wave.open(str(tmp_path / name)) as sound:
            sounds.append(sound.readframes(sound.getnframes()))
    assert warnings == []
    assert min(map(len, sounds)) > 20_000
    assert len(sounds[0]) != len(sounds[1])


@needs_espeak
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux plays through aplay")
def test_a_sentence_is_played_to_its_end(tmp_path, monkeypatch):
    player, played = tmp_path / "aplay", tmp_path / "played.wav"
    player.write_text(f'#!/bin/sh\nsleep 0.5\ncp "$1" "{played}"\n')
    player.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    warnings = []
    speak(Voice("en", warnings.append), "A long sentence, which takes a while to make. " * 20)
    assert (warnings, played.stat().st_size > 10**6) == ([], True)


@needs_espeak
@pytest.mark.parametrize(
    ("text", "phonemes"),
    [("Joueur six commence", "s'is"), ("pas un dix.", "d'is"), ("un joker", "Zok'Er")],
)
def test_french_is_pronounced_as_french(text, phonemes):
    command = ["espeak-ng", "-v", "fr", "-qx", Language("fr").for_the_voice(text)]
    assert phonemes.lower() in subprocess.check_output(command, text=True).lower()
