"""The voice's thread, its engine and its loudspeaker."""

import io
import json
import math
import queue
import subprocess
import sys
import threading
import wave
from types import SimpleNamespace

import numpy as np
import pytest

from skipbo.language import Language
from skipbo.speech import speech_queue
from skipbo.speech.engine import Engine, Manner
from skipbo.speech.loudspeaker import OwnLoudspeaker
from skipbo.speech.sound import RING_S, Sound
from skipbo.speech.speak_once import NO_ENGINE, NO_SUCH_VOICE, voices_of
from skipbo.speech.speech_queue import Kind
from skipbo.speech.voice import FAILURES_TO_REST, Voice
from tests.support.hosted import PATIENCE_S, eventually
from tests.support.programs import needs_espeak, speak

# Its sound is the text itself. It logs its start and its text, then does as the text tells it.
FAKE_ENGINE = """
import json, os, pathlib, subprocess, sys, time
def log(what):
    with open(sys.argv[1], "a") as file:
        print(json.dumps(what), file=file)
log(None)
request = json.load(sys.stdin)
text = request["text"]
pathlib.Path(request["file"]).write_text(text, encoding="utf-8")
if text == "orphan":
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
log(text)
if text == "crash":
    os.kill(os.getpid(), 9)
while text == "hang":
    time.sleep(0.01)
sys.exit(int(text) if text.isdigit() else 0)
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux plays through aplay")


class Ear:
    """A loudspeaker that keeps what it plays. A text in capitals lasts until it is broken off."""

    def __init__(self):
        self.heard, self.begun, self.faults = [], queue.Queue(), 0

    def play(self, sound, broken_off):
        if self.faults:
            self.faults -= 1
            return False
        text = sound.wav.decode()
        is_long = text.isupper() and f"{text}…" not in self.heard
        self.begun.put(text)
        self.heard.append(f"{text}…" if is_long and broken_off.wait(PATIENCE_S) else text)
        return True


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setattr(speech_queue, "STALE_S", {})
    monkeypatch.setattr("skipbo.speech.voice.REST_S", math.inf)
    log, warnings, ear = tmp_path / "said.log", [], Ear()
    log.touch()

    def logged():
        return [json.loads(line) for line in log.read_text().splitlines()]

    def voice(folder=None):
        engine = Engine([sys.executable, "-Sc", FAKE_ENGINE, str(log)], 10**4)
        made = Voice(Manner("en"), warnings.append, folder, warnings.remove, engine)
        made.loudspeakers = [ear]
        return made

    return SimpleNamespace(voice=voice, logged=logged, warnings=warnings, ear=ear)


def test_five_warnings_in_a_row_are_all_heard(rig):
    speak(rig.voice(), *"abcde")
    assert (rig.ear.heard, rig.warnings) == (list("abcde"), [])


def test_the_next_engine_waits_before_there_is_anything_to_say(rig):
    voice = rig.voice()
    eventually(lambda: rig.logged() == [None])
    voice.say("a")
    eventually(lambda: rig.logged() == [None, "a", None])
    voice.finish()


def test_a_foul_breaks_off_a_players_cards_which_are_then_read_again(rig):
    voice = rig.voice()
    voice.say("CARDS", kind=Kind.TURN)
    rig.ear.begun.get(timeout=PATIENCE_S)
    voice.say("move", kind=Kind.MOVE)
    voice.say("foul", kind=Kind.CALL)
    voice.finish()
    assert rig.ear.heard == ["CARDS…", "foul", "CARDS"]


def test_a_foul_does_not_wait_for_an_engine_that_hangs(rig):
    voice = rig.voice()
    voice.say("hang", kind=Kind.MOVE)
    eventually(lambda: "hang" in rig.logged())
    voice.say("foul", kind=Kind.CALL)
    voice.finish()
    assert (rig.ear.heard, rig.warnings) == (["foul"], [])


@pytest.mark.parametrize("fault", ["hang", "crash", "orphan"])
def test_speech_goes_on_after_an_engine_that_hangs_dies_or_leaves_its_player(
    rig, monkeypatch, fault
):
    usual = subprocess.Popen.communicate

    def out_of_time_once_faulty(child, request=None, timeout=None):
        if json.loads(request)["text"] == fault:
            with child.stdin:
                child.stdin.write(request)
            eventually(lambda: fault in rig.logged())
            child.stdin, request, timeout = None, None, 0.2
        return usual(child, request, timeout)

    monkeypatch.setattr(subprocess.Popen, "communicate", out_of_time_once_faulty)
    speak(rig.voice(), fault, "next")
    assert (rig.ear.heard[-1], rig.warnings) == ("next", [])


def test_stopping_does_not_wait_for_an_engine_that_hangs(rig):
    voice = rig.voice()
    voice.say("hang")
    voice.say("never")
    eventually(lambda: "hang" in rig.logged())
    voice.stop()
    voice.finish()
    assert (rig.ear.heard, rig.warnings) == ([], [])


def test_hushing_breaks_off_and_drops_but_is_no_failure(rig, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    voice = rig.voice()
    for hung in range(1, FAILURES_TO_REST + 1):
        voice.say("hang")
        voice.say("never", kind=Kind.GUIDANCE)
        eventually(lambda hung=hung: rig.logged().count("hang") == hung)
        voice.hush()
    speak(voice, "next")
    assert (rig.ear.heard, rig.warnings, list(scratch.iterdir())) == (["next"], [], [])


def test_files_lose_nothing_to_a_foul_or_a_hush(rig, tmp_path):
    voice = rig.voice(tmp_path / "wav")
    for text, kind in (("move", Kind.MOVE), ("turn", Kind.TURN), ("foul", Kind.CALL)):
        voice.say(text, kind=kind)
    voice.hush()
    voice.finish()
    files = sorted((tmp_path / "wav").iterdir())
    assert [file.read_text() for file in files] == ["move", "turn", "foul"]


@pytest.mark.parametrize(
    ("fault", "warning", "tries"),
    [
        (NO_ENGINE, "no_speech", 1),
        (1, "no_speech", 3),
        ("crash", "no_speech", 3),
        (NO_SUCH_VOICE, "no_voice", 5),
    ],
)
def test_a_faulty_engine_gets_one_message(rig, fault, warning, tries):
    speak(rig.voice(), *[str(fault)] * 5)
    assert (rig.warnings, rig.logged().count(str(fault))) == ([warning], tries)


def test_an_engine_that_has_rested_is_tried_again(rig, monkeypatch):
    monkeypatch.setattr("skipbo.speech.voice.REST_S", 0)
    voice = rig.voice()
    voice.say(str(NO_ENGINE))
    eventually(lambda: rig.warnings)
    speak(voice, "back")
    assert (rig.ear.heard, rig.warnings) == (["back"], [])


def test_a_loudspeaker_that_fails_is_tried_again_and_loses_no_foul(rig):
    voice, rig.ear.faults = rig.voice(), 5
    for text in "abcd":
        voice.say(text, kind=Kind.MOVE)
    eventually(lambda: rig.ear.faults == 1)
    assert rig.warnings == ["no_sound"]
    voice.say("foul", kind=Kind.CALL)
    speak(voice, "next")
    assert (rig.ear.heard, rig.warnings) == (["foul", "next"], [])


def aplay(folder, monkeypatch, script):
    (folder / "aplay").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "aplay").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=":")


@linux_only
def test_one_aplay_error_does_not_silence_the_evening(rig, tmp_path, monkeypatch):
    failed, played = tmp_path / "failed", tmp_path / "played"
    script = f'[ -e "{failed}" ] || {{ touch "{failed}"; exit 1; }}; cat "$1" >> "{played}"'
    aplay(tmp_path, monkeypatch, script)
    voice = rig.voice()
    voice.loudspeakers = [OwnLoudspeaker()]
    speak(voice, *"abc")
    assert (played.read_text(), rig.warnings) == ("bc", [])


@linux_only
def test_aplay_is_broken_off(tmp_path, monkeypatch):
    aplay(tmp_path, monkeypatch, "exec sleep 10000")
    (broken_off := threading.Event()).set()
    assert OwnLoudspeaker().play(Sound(b"", 10**4), broken_off)


def test_a_name_cannot_command_the_engine(rig):
    speak(rig.voice(), "<b>Zoé</b> [[volm 0]] $(x)")
    assert rig.ear.heard == [" b Zoé /b    volm 0   $(x)"]


def test_a_voice_is_found_by_its_language_or_else_by_its_name():
    def voice(name, *languages):
        return SimpleNamespace(id=name, name=name, languages=languages)

    english, hortense = voice("Zira", "en_US"), voice("Microsoft Hortense Desktop")
    french = [voice("Belgium", "fr-be"), voice("France", b"\x05fr-fr")]
    assert voices_of([english, *french], "fr") == french[::-1]
    assert voices_of([english, hortense], "fr") == [hortense]
    assert voices_of([english, voice("Afrikaans", "af")], "fr") == []
    assert voices_of([english, voice("Chinese (latin as English)", "cmn")], "en") == [english]


def samples_of(path):
    with wave.open(io.BytesIO(path.read_bytes())) as sound:
        return np.frombuffer(sound.readframes(sound.getnframes()), np.int16), sound.getframerate()


@needs_espeak
def test_files_are_numbered_on_and_follow_the_language_voice_speed_and_volume(tmp_path):
    engine, warnings, usual = Engine(), [], Manner("en")
    first, other, *_ = (voice["id"] for voice in engine.voices("en"))
    changes = [{}, {"voice": first}, {"volume": 50}, {"speed": 100}, {"voice": other}]
    for change in [*changes, {"language": "fr", "voice": other}]:
        speak(Voice(usual._replace(**change), warnings.append, tmp_path), "Tom, 12 or 4.")
    plain, same, soft, slow, another, french = (
        samples_of(tmp_path / f"00{number}.wav")[0] for number in range(1, 7)
    )
    assert (warnings, len(plain) > 20_000, len(same)) == ([], True, len(plain))
    assert soft.max() == pytest.approx(plain.max() / 2, rel=0.1)
    assert len(slow) > 1.3 * len(plain)
    assert len({len(plain), len(another), len(french)}) == 3


@needs_espeak
def test_a_chime_comes_before_the_name(tmp_path):
    voice = Voice(Manner("fr"), pytest.fail, tmp_path)
    voice.say("Léa", kind=Kind.CALL)
    voice.finish()
    samples, rate = samples_of(tmp_path / "001.wav")
    power = abs(np.fft.rfft(samples[: round(RING_S * rate)])) ** 2
    hertz = np.arange(len(power)) / RING_S
    assert power[(hertz > 640) & (hertz < 800)].sum() > 0.95 * power.sum()
    assert abs(samples[round(1.5 * RING_S * rate) :]).max() > 5000


@needs_espeak
@pytest.mark.parametrize(
    ("text", "phonemes"),
    [
        ("Joueur six commence", "s'is"),
        ("reprends ton dix.", "d'is"),
        ("un joker", "Zok'Er"),
        ("Joker pour le six.", "Zok'Er"),
        ("Dix du stock.", "d'is"),
    ],
)
def test_french_is_pronounced_as_french(text, phonemes):
    command = ["espeak-ng", "-v", "fr", "-qx", Language("fr").for_the_voice(text)]
    assert phonemes.lower() in subprocess.check_output(command, text=True).lower()
