"""Chooses the language, and looks sentences up in the catalogue."""

import ctypes
import locale
import os
import re
import subprocess
import sys

from referee.problem import Problem
from skipbo.catalogue import CATALOGUE, NUMBER_WORDS, RESPELLINGS

LANGUAGES = ("en", "fr")
NAMED_FACES = ("wild", "back")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._column = LANGUAGES.index(code)

    def say(self, key: str, /, **details: object) -> str:
        return CATALOGUE[key][self._column].format(**details)

    def explain(self, problem: Problem) -> str:
        cards = {
            k: self.say(f"the_{v}" if v in NAMED_FACES else "the_number", number=v)
            for k, v in problem.details.items()
            if k in ("card", "other")
        }
        return self.say(problem.key, **problem.details | cards)

    def face(self, name: str) -> str:
        return self.say(name) if name in NAMED_FACES else name

    def number(self, number: int) -> str:
        return NUMBER_WORDS[self._column].split()[number - 1]

    def for_the_voice(self, text: str) -> str:
        respellings = RESPELLINGS[self._column]
        return re.sub(r"\w+", lambda word: respellings.get(word[0], word[0]), text)


def system_language() -> str:
    return "fr" if _system_locale().lower().startswith("fr") else "en"


def _system_locale() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable]
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        asked = ["defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(asked, capture_output=True, text=True, check=False).stdout
    return ""
