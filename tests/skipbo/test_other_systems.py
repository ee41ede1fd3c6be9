"""What differs on Windows and macOS, through stand-ins. Cameras have a file of their own."""

import builtins
import ctypes
import json
import os
import subprocess
import sys
import threading
import warnings
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from referee.problem import Problem
from skipbo.language import Language, system_language
from skipbo.speech.engine import Engine, Manner
from skipbo.speech.loudspeaker import OwnLoudspeaker
from skipbo.speech.sound import Sound
from skipbo.speech.speak_once import NO_ENGINE, NO_SUCH_VOICE, NOT_SAID
from skipbo.speech.voice import Voice
from tests.support.paths import ROOT, SAMPLE_RECORD
from tests.support.programs import posix_only, speak, write_program
from vision.runtime import Network

ZIRA = ["Speech", "Zira", "409"]


def program(folder, name, script, monkeypatch):
    write_program(folder / name, script)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


def spoken(platform, voices, *, is_mute=False, file="1.wav", voice=None):
    request = {"text": "Zoé", "language": "fr", "file": file, "voice": voice, "speed": 150}
    system = json.dumps([platform, voices, is_mute])
    command = [sys.executable, "-m", "tests.support.speech_systems", system]
    done = subprocess.run(command, input=json.dumps(request).encode(), cwd=ROOT, stdout=-1)
    return done.returncode, json.loads(done.stdout or "null")


@pytest.mark.parametrize(
    ("voices", "status", "voice"),
    [
        ([ZIRA, ["Speech", "Hortense", "40C"]], 0, "Hortense"),
        ([ZIRA, ["Speech_OneCore", "Claude", "C0C"], ["Speech_OneCore", "Paul", "40C"]], 0, "Paul"),
        ([ZIRA, ["Speech", "Sam", "409;9"], ["Speech", "Julie", "40C;C"]], 0, "Julie"),
        ([ZIRA, ["Speech", "Sam", "409;9"]], NO_SUCH_VOICE, "Zira"),
    ],
    ids=["listed", "unlisted", "unreadable list", "none"],
)
def test_windows_speaks_with_a_french_voice_wherever_it_has_one(voices, status, voice):
    assert spoken("win32", voices) == (status, [voice, "Zoé"])


def test_windows_speaks_with_the_chosen_voice_if_it_is_french():
    voices = [ZIRA, ["Speech", "Hortense", "40C"], ["Speech_OneCore", "Paul", "40C"]]
    assert spoken("win32", voices, voice="Speech_OneCore/Paul") == (0, ["Paul", "Zoé"])
    assert spoken("win32", voices, voice="Speech/Zira") == (0, ["Hortense", "Zoé"])


def test_windows_plays_a_file_and_breaks_it_off(monkeypatch):
    played, broken_off = [], threading.Event()
    winsound = SimpleNamespace(SND_FILENAME=1, SND_ASYNC=2)
    winsound.PlaySound = lambda file, _: played.append(file and Path(file).read_bytes())
    monkeypatch.setitem(sys.modules, "winsound", winsound)
    monkeypatch.setattr(sys, "platform", "win32")
    broken_off.set()
    assert OwnLoudspeaker().play(Sound(b"WAV", 10**4), broken_off)
    assert played == [b"WAV", None]


def test_windows_with_an_engine_that_fails_does_not_hang():
    assert spoken("win32", [ZIRA], is_mute=True) == (NOT_SAID, None)


@posix_only
@pytest.mark.parametrize(("script", "kept"), [('printf WAV > "$6"', "WAV"), ("exit 1", "AIFF")])
def test_macos_takes_a_plain_voice_and_its_aiff_becomes_wav(tmp_path, monkeypatch, script, kept):
    program(tmp_path, "afconvert", script, monkeypatch)
    (folder := tmp_path / "été").mkdir()
    voices = [["Albert", "en_US"], ["Grandma", "fr_FR"], ["Thomas", "fr_FR"]]
    assert spoken("darwin", voices, file=str(folder / "1.wav")) == (0, ["Thomas", "Zoé"])
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("1.wav", kept)]


def test_an_engine_that_hangs_ends_by_itself_if_the_referee_is_gone(tmp_path):
    (tmp_path / "pyttsx3.py").write_text("import time; time.sleep(600)")
    command = [sys.executable, ROOT / "skipbo" / "speech" / "speak_once.py", "0.1"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert subprocess.run(command, input=b"", env=environment, timeout=60).returncode == 1


def test_the_engine_on_windows_does_not_share_the_consoles_ctrl_c(monkeypatch):
    flags, warned = [], []

    def start_process(command, creationflags=0, **_):
        flags.append(creationflags)
        raise FileNotFoundError

    monkeypatch.setattr(subprocess, "Popen", start_process)
    monkeypatch.setattr(sys, "platform", "win32")
    voice = Voice(Manner("en"), warned.append)
    voice.say("Tom")
    voice.finish()
    assert (set(flags), warned) == ({0x08000000}, ["no_speech_windows"])


@pytest.mark.parametrize("speech", [b"", b"WAV"], ids=["engine", "loudspeaker"])
@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_only_linux_is_told_to_install_packages_for_its_voice(monkeypatch, platform, speech):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr("skipbo.speech.sound.mixed", lambda wav, *_: Sound(wav, 1))
    monkeypatch.setattr(OwnLoudspeaker, "play", lambda *_: False)
    engine = Mock(Engine, **{"speech.return_value": (0 if speech else NO_ENGINE, speech)})
    warned = []
    speak(Voice(Manner("en"), warned.append, engine=engine), "Tom")
    (advice,) = (Language("en").say(key).lower() for key in warned)
    assert ("sudo apt" in advice, "settings" in advice) == (
        platform == "linux",
        platform != "linux",
    )


@pytest.fixture
def unset_language(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.mark.parametrize(("identifier", "code"), [(0x40C, "fr"), (0x280C, "fr"), (0x407, "en")])
def test_the_language_on_windows(unset_language, monkeypatch, identifier, code):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == code


@posix_only
@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("""test $3 = AppleLanguages && echo '(\n "de-CH",\n "fr-CH",\n en\n)'""", "fr"),
        ("false", "en"),
    ],
)
def test_the_language_on_macos(unset_language, monkeypatch, tmp_path, script, code):
    program(tmp_path, "defaults", script, monkeypatch)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language() == code


@pytest.mark.parametrize("encoding", ["cp850", "ascii"])
def test_an_old_console_shows_what_it_can(encoding):
    command = [sys.executable, "-m", "skipbo", "check", "日本 été.jsonl", "--lang", "fr"]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True)
    assert done.stderr.strip() == "日本 été.jsonl n'existe pas.".encode(encoding, "replace")


@pytest.mark.parametrize(
    ("library", "command"),
    [
        ("msgspec", "check a"),
        ("numpy", "see a"),
        ("cryptography", "demo --no-voice --phone --port 0"),
    ],
)
def test_whichever_library_is_blocked_gets_one_sentence(tmp_path, library, command):
    (tmp_path / f"{library}.py").write_text(f"raise ImportError('{library}.so: blocked')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    started = [sys.executable, "-m", "skipbo", *command.split()]
    ended = subprocess.run(
        started, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, "Traceback" in ended.stderr) == (2, False)


def test_opencvs_settings_are_made_before_it_loads():
    setting = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
    script = "import os, sys, skipbo.cli; skipbo.cli.main(['check', sys.argv[1]]); "
    script += f"print(os.environ['{setting}'], 'cv2' in sys.modules)"
    environment = {name: value for name, value in os.environ.items() if name != setting}
    out = subprocess.check_output(
        [sys.executable, "-c", script, SAMPLE_RECORD], cwd=ROOT, env=environment
    )
    assert out.splitlines()[-1] == b"0 False"


@pytest.mark.parametrize(
    ("platform", "module", "error", "advice"),
    [
        ("win32", "onnxruntime", ImportError("DLL load failed", name="pybind"), "Visual C++"),
        (
            "win32",
            "skipbo.commands.dispatch",
            ImportError("DLL load failed", name="cv2"),
            "Media Feature",
        ),
        (
            "linux",
            "skipbo.commands.dispatch",
            ImportError("libGL.so.1: cannot open"),
            "(libGL.so.1)",
        ),
        (
            "win32",
            "onnxruntime",
            ImportError("DLL load failed: An Application Control policy has blocked this file."),
            "Smart App Control",
        ),
        ("darwin", "onnxruntime", ModuleNotFoundError(name="onnxruntime"), "onnxruntime is miss"),
    ],
)
def test_a_library_that_does_not_load_is_named(
    skipbo, monkeypatch, platform, module, error, advice
):
    usual = builtins.__import__

    def importing(name, *arguments, **options):
        if name != module:
            return usual(name, *arguments, **options)
        monkeypatch.setattr(sys, "platform", platform)
        if name == "onnxruntime":
            warnings.warn("Please install the 2019 Visual C++ runtime", stacklevel=1)
        raise error

    monkeypatch.setattr(builtins, "__import__", importing)
    with warnings.catch_warnings(action="error"):
        status, out, err = skipbo("see", "a.jpg")
    assert (status, out, err.count("\n"), advice in err) == (2, "", 1, True)


def test_a_model_that_is_cut_short_is_named(tmp_path, capfd):
    (tmp_path / "été.onnx").write_bytes((ROOT / "models" / "reader.onnx").read_bytes()[:9999])
    with pytest.raises(Problem) as caught:
        Network(tmp_path / "été.onnx")
    assert Language("en").explain(caught.value).startswith("été.onnx is missing or damaged")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("guide", "words"),
    [
        ("install.md", ["Smart App Control", "Unblock", "python.org"]),
        ("guide-fr.md", ["Contrôle intelligent des applications", "Débloquer", "python.org"]),
    ],
)
def test_the_guide_gives_the_way_past_smart_app_control(guide, words):
    text = (ROOT / "docs" / guide).read_text(encoding="utf-8")
    assert all(word in text for word in words)
