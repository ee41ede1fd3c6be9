"""Makes one sentence's sound through pyttsx3, then exits: the only way it works on every system.

Run as a script, with the seconds that it may take as its argument. It loads the engine, then waits
for {"text", "language", "voice", "speed", "file"} as JSON on standard input. With no text, it
lists the language's voices in the file.
"""

import faulthandler
import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

NO_ENGINE, NO_SUCH_VOICE, NOT_SAID = 3, 4, 5
# Some voices come with no language, so their names are searched. Best first.
VOICE_HINTS = {
    "fr": (r"^fr[-_]fr$", r"^fr\b", r"french|français|fr[-_]fr|hortense"),
    "en": (r"^en[-_](gb|us)$", r"^en\b", r"english|en[-_](gb|us)"),
}
# macOS lists its joke voices (Albert, Bad News, Bells...) ahead of these.
PLAIN_VOICES = ("samantha", "daniel", "thomas", "amélie", "amelie")
# pyttsx3 lists the first alone, but Windows' settings may add a voice to the second alone.
WINDOWS_VOICES = [
    rf"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\{key}\Voices" for key in ("Speech", "Speech_OneCore")
]
WINDOWS_LANGUAGES = {0x40C: "fr-fr", 0x0C: "fr", 0x09: "en"}
PRIMARY_LANGUAGE = 0x3FF
SAPI_CREATE_FILE = 3  # SSFMCreateForWrite
SENTENCE = "sentence"
SETTING_S = 2.0


def voices_of(voices: Sequence[Any], language: str) -> list[Any]:
    """Best first."""
    ranked = sorted(voices, key=lambda voice: str(voice.name).lower() not in PLAIN_VOICES)
    found = {}
    for hint in VOICE_HINTS[language]:
        for voice in ranked:
            tags = [_tag(tag) for tag in voice.languages or ()]
            is_by_name = not (hint.startswith("^") or any(tags))
            labels = [f"{voice.name} {voice.id}".lower()] if is_by_name else tags
            if any(re.search(hint, label) for label in labels):
                found[str(voice.id)] = voice
    return list(found.values())


def _tag(tag: object) -> str:
    text = tag.decode(errors="ignore") if isinstance(tag, bytes) else str(tag)
    return re.sub(r"[^a-z-]", "", text.lower().replace("_", "-"))


def _installed(engine: Any) -> list[Any]:
    voices = []
    with suppress(Exception):  # One odd voice makes pyttsx3's whole list fail.
        voices += engine.getProperty("voices")
    if sys.platform == "win32":
        with suppress(Exception):
            listed = {voice.id for voice in voices}
            voices += [voice for voice in _windows_voices() if voice.id not in listed]
    return voices


def _set_voice(engine: Any, voices: Sequence[Any], wanted: str | None) -> bool:
    """Takes pyttsx3's engine, or on Windows its driver."""
    with suppress(Exception):
        voice = next((voice for voice in voices if str(voice.id) == wanted), voices[0])
        if hasattr(voice, "token"):  # pyttsx3 sets only the voices that it lists.
            engine._tts.Voice = voice.token
        else:
            engine.setProperty("voice", voice.id)
        return True
    return False


def _set_speed(engine: Any, speed: int) -> None:
    engine.setProperty("rate", speed)
    if sys.platform != "darwin":
        # eSpeak sets it on another thread, and pyttsx3's loop cancels that if it is still at work.
        engine.proxy.setBusy(False)
        deadline = time.monotonic() + SETTING_S
        while engine.getProperty("rate") != speed and time.monotonic() < deadline:
            time.sleep(SETTING_S / 1000)
        engine.proxy.setBusy(True)


def _windows_voices() -> list[Any]:
    from pyttsx3.drivers.sapi5 import comtypes

    voices = {}
    for key in WINDOWS_VOICES:
        with suppress(Exception):
            category = comtypes.client.CreateObject("SAPI.SpObjectTokenCategory")
            category.SetId(key, False)
            for token in category.EnumerateTokens():
                with suppress(Exception):
                    code = int(token.GetAttribute("Language").split(";")[0], 16)
                    tags = [WINDOWS_LANGUAGES.get(c, "") for c in (code, code & PRIMARY_LANGUAGE)]
                    name = token.GetDescription()
                    voice = SimpleNamespace(id=token.Id, name=name, languages=tags, token=token)
                    voices[token.Id] = voice
    return list(voices.values())


def _as_wav(file: Path) -> None:
    """macOS writes AIFF, whatever the file is called."""
    aiff = file.replace(file.with_suffix(".aiff"))
    try:
        subprocess.run(["afconvert", "-f", "WAVE", "-d", "LEI16", aiff, file], check=True)
        aiff.unlink()
    except (OSError, subprocess.CalledProcessError):
        aiff.replace(file)


def main(lifetime_s: float) -> int:
    # If the referee's window is closed, nothing else would end an engine that hangs.
    faulthandler.dump_traceback_later(lifetime_s, exit=True)
    try:
        import pyttsx3

        engine = pyttsx3.init()
    except Exception:  # Each driver fails in its own way.
        return NO_ENGINE
    installed = _installed(engine)
    faulthandler.cancel_dump_traceback_later()
    if not (asked := sys.stdin.read()):
        return 0
    faulthandler.dump_traceback_later(lifetime_s, exit=True)
    request = json.loads(asked)
    voices = voices_of(installed, request["language"])
    if "text" in request and sys.platform == "win32":
        return _say_on_windows(engine.proxy._driver, voices, request)
    if "text" in request:
        return _say(engine, voices, request)
    listed = [{"id": str(voice.id), "name": str(voice.name)} for voice in voices]
    Path(request["file"]).write_text(json.dumps(listed), encoding="ascii")
    return 0


def _say_on_windows(driver: Any, voices: Sequence[Any], request: dict[str, Any]) -> int:
    """pyttsx3's save_to_file first asks for the audio device, and fails where there is none."""
    from pyttsx3.drivers.sapi5 import comtypes

    has_voice = _set_voice(driver, voices, request["voice"])
    try:
        driver.setProperty("rate", request["speed"])
        stream = comtypes.client.CreateObject("SAPI.SPFileStream")
        stream.Open(request["file"], SAPI_CREATE_FILE)
        driver._tts.AudioOutputStream = stream
        driver._tts.Speak(request["text"])  # It returns once the whole sentence is written.
        stream.Close()
    except Exception:  # COM's errors have no closer base class.
        return NOT_SAID
    return 0 if has_voice else NO_SUCH_VOICE


def _say(engine: Any, voices: Sequence[Any], request: dict[str, Any]) -> int:
    refused: list[object] = []

    def on_error(name: str | None, exception: object) -> None:
        if name == SENTENCE:
            os._exit(NOT_SAID)  # The driver stays busy, and its loop would never end.
        refused.append(exception)

    silent = threading.Event()
    silent.set()
    engine.connect("error", on_error)
    engine.connect("started-utterance", lambda **_: silent.clear())
    engine.connect("finished-utterance", lambda **_: silent.set())
    # eSpeak writes its file in a callback from C, whose failure reaches nothing else.
    sys.unraisablehook = lambda _: os._exit(NOT_SAID)
    has_voice = _set_voice(engine, voices, request["voice"])
    _set_speed(engine, request["speed"])
    engine.save_to_file(request["text"], request["file"], SENTENCE)
    engine.runAndWait()
    # With eSpeak that returns while the sentence is still being made, on another thread.
    silent.wait()
    sys.unraisablehook = sys.__unraisablehook__
    if sys.platform == "darwin":
        _as_wav(Path(request["file"]))
    return 0 if has_voice and not refused else NO_SUCH_VOICE


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
