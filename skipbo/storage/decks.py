"""The decks kept on this computer."""

import hashlib
import re
import unicodedata
from pathlib import Path

from calibration.deck_file import deck_bytes, read_deck
from referee.files import write_whole
from referee.problem import Problem
from skipbo.storage.home import home
from vision.recognition.templates import Deck

SUFFIX, EARLIER = ".skipbo-deck", ".earlier"
MAX_NAME_LENGTH = 60


def deck_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    has_separator = "/" in name or "\\" in name
    if (
        has_separator
        or not name.strip(".")
        or not name.isprintable()
        or len(name) > MAX_NAME_LENGTH
    ):
        raise Problem("bad_deck_name", limit=MAX_NAME_LENGTH)
    return name


class DeckStore:
    def __init__(self) -> None:
        self._folder = home() / "decks"

    def _path(self, name: str) -> Path:
        """Safe on every system, whatever the name holds. Letter case makes no difference."""
        key = deck_name(name).casefold()
        readable = re.sub(r"[^a-z0-9]+", "-", key).strip("-")[:30] or "deck"
        return self._folder / f"{readable}-{hashlib.sha256(key.encode()).hexdigest()[:8]}{SUFFIX}"

    def sheet_path(self, name: str) -> Path:
        return self._path(name).with_suffix(".png")

    def has(self, name: str) -> bool:
        return self._path(name).is_file()

    def load(self, name: str) -> Deck:
        if not self.has(name):
            raise Problem("no_such_deck", name=name)
        return read_deck(self._path(name))

    def load_all(self) -> tuple[list[Deck], list[Problem]]:
        """One damaged file does not hide the others."""
        decks, problems = [], []
        for path in sorted(self._folder.glob(f"*{SUFFIX}")):
            try:
                deck = read_deck(path)
                decks.append(Deck(deck_name(deck.name), deck.samples))
            except Problem as problem:
                problems.append(problem)
        return decks, problems

    def save(self, deck: Deck) -> None:
        """Any deck of that name is kept as the earlier one."""
        path = self._path(deck.name)
        write_whole(draft := path.with_suffix(".new"), deck_bytes(deck))
        try:
            self._set_aside(deck.name)
            draft.replace(path)
        except OSError as error:
            raise Problem.of_file(path, error) from error

    def remove(self, name: str) -> None:
        if not self.has(name):
            raise Problem("no_such_deck", name=name)
        try:
            self._set_aside(name)
        except OSError as error:
            raise Problem.of_file(self._path(name), error) from error

    def has_earlier(self, name: str) -> bool:
        return self._path(name).with_suffix(EARLIER).is_file()

    def restore(self, name: str) -> None:
        """The deck that was replaced or removed changes places with the present one."""
        if not self.has_earlier(name):
            raise Problem("no_earlier_deck", name=name)
        self.save(read_deck(self._path(name).with_suffix(EARLIER)))

    def _set_aside(self, name: str) -> None:
        if self.has(name):
            self._path(name).replace(self._path(name).with_suffix(EARLIER))
        self.sheet_path(name).unlink(missing_ok=True)


def decks_to_use(name: str | None) -> tuple[list[Deck], list[Problem]]:
    """The deck asked for, or else all that are stored."""
    return DeckStore().load_all() if name is None else ([DeckStore().load(name)], [])
