"""Says one sentence through pyttsx3, then exits: the only way it works on every system.

Run as a script, with {"text", "language", "file", "lifetime_s"} as JSON on standard input.
"""

import faulthandler
import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

NO_ENGINE, NO_SUCH_VOICE, NOT_SAID = 3, 4, 5
WORDS_A_MINUTE = 150  # slower than the default of 200, for a child
# Some voices come with no language, so their names are searched too. Best first.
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
SENTENCE = "sentence"


def choose_voice(voices: Sequence[Any], language: str) -> str | None:
    ranked = sorted(voices, key=lambda voice: str(voice.name).lower() not in PLAIN_VOICES)
    for hint in VOICE_HINTS[language]:
        for voice in ranked:
            tags = [_tag(tag) for tag in voice.languages or ()]
            labels = tags if hint.startswith("^") else [f"{voice.name} {voice.id}".lower()]
            if any(re.search(hint, label) for label in labels):
                return str(voice.id)
    return None


def _tag(tag: object) -> str:
    text = tag.decode(errors="ignore") if isinstance(tag, bytes) else str(tag)
    return re.sub(r"[^a-z-]", "", text.lower().replace("_", "-"))


def _set_voice(engine: Any, language: str) -> bool:
    with suppress(Exception):  # One odd voice makes pyttsx3's whole list fail.
        if voice := choose_voice(engine.getProperty("voices"), language):
            engine.setProperty("voice", voice)
            return True
    if sys.platform == "win32":
        with suppress(Exception):
            return _set_unlisted_windows_voice(engine, language)
    return False


def _set_unlisted_windows_voice(engine: Any, language: str) -> bool:
    """pyttsx3 sets only the voices that it lists, so this goes to SAPI through its driver."""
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
    if chosen := choose_voice(list(voices.values()), language):
        engine.proxy._driver._tts.Voice = voices[chosen].token
    return chosen is not None


def _as_wav(file: Path) -> None:
    """macOS writes AIFF, whatever the file is called."""
    aiff = file.replace(file.with_suffix(".aiff"))
    try:
        subprocess.run(["afconvert", "-f", "WAVE", "-d", "LEI16", aiff, file], check=True)
        aiff.unlink()
    except (OSError, subprocess.CalledProcessError):
        aiff.replace(file)


def main() -> int:
    request = json.load(sys.stdin)
    # If the referee's window is closed, nothing else would end an engine that hangs.
    faulthandler.dump_traceback_later(request["lifetime_s"], exit=True)
    try:
        import pyttsx3

        engine = pyttsx3.init()
    except Exception:  # Each driver fails in its own way.
        return NO_ENGINE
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
    sys.unraisablehook = lambda _: os._exit(NOT_SAID) if request["file"] else None
    has_voice = _set_voice(engine, request["language"])
    engine.setProperty("rate", WORDS_A_MINUTE)
    if request["file"]:
        engine.save_to_file(request["text"], request["file"], SENTENCE)
    else:
        engine.say(request["text"], SENTENCE)
    engine.runAndWait()
    # With eSpeak that returns while the sentence is still being made, on another thread.
    silent.wait()
    sys.unraisablehook = sys.__unraisablehook__
    if request["file"] and sys.platform == "darwin":
        _as_wav(Path(request["file"]))
    return 0 if has_voice and not refused else NO_SUCH_VOICE


if __name__ == "__main__":
    sys.exit(main())
