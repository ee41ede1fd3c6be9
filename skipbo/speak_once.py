"""Says one sentence through pyttsx3, then exits: the only way it works on every system.

Run as a script, with {"text", "language", "file"} as JSON on standard input.
"""

import json
import re
import sys
import threading
from collections.abc import Sequence
from typing import Any

NO_ENGINE, NO_SUCH_VOICE = 3, 4
WORDS_A_MINUTE = 150  # slower than the default of 200, for a child
# Some voices come with no language, so their names are searched too. Best first.
VOICE_HINTS = {
    "fr": (r"^fr[-_]fr$", r"^fr\b", r"french|français|fr[-_]fr|hortense"),
    "en": (r"^en[-_](gb|us)$", r"^en\b", r"english|en[-_](gb|us)"),
}
# macOS lists its joke voices (Albert, Bad News, Bells...) ahead of these.
PLAIN_VOICES = ("samantha", "daniel", "thomas", "amélie", "amelie")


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


def main() -> int:
    request = json.load(sys.stdin)
    faults: list[object] = []
    try:
        import pyttsx3

        engine = pyttsx3.init()
        voice = choose_voice(engine.getProperty("voices"), request["language"])
    except Exception:  # Each driver fails in its own way.
        return NO_ENGINE
    engine.connect("error", lambda **fault: faults.append(fault))
    silent = threading.Event()
    silent.set()
    engine.connect("started-utterance", lambda **_: silent.clear())
    for ending in ("finished-utterance", "error"):
        engine.connect(ending, lambda **_: silent.set())
    if voice:
        engine.setProperty("voice", voice)
    engine.setProperty("rate", WORDS_A_MINUTE)
    if request["file"]:
        engine.save_to_file(request["text"], request["file"])
    else:
        engine.say(request["text"])
    engine.runAndWait()
    # With eSpeak that returns while the sentence is still being made, on another thread.
    silent.wait()
    return NO_ENGINE if faults else 0 if voice else NO_SUCH_VOICE


if __name__ == "__main__":
    sys.exit(main())
