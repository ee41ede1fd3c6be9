"""The choices made on the page, remembered for the next session."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from referee.files import read_limited, write_whole
from referee.problem import Problem
from referee.record.codec import whole
from referee.record.jsonl import read_text
from referee.rules import MAX_PLAYERS
from skipbo.names import with_the_rest
from skipbo.settings import CHOICES
from skipbo.speech.narrator import Talk
from skipbo.storage.decks import DeckStore
from skipbo.storage.home import home

PREFERENCES_VERSION = 2
MAX_FILE_MB = 1
MAX_VERSION = 10**6
# Not remembered: muting and the number of players apply to one session only.
FORGOTTEN = ("muted", "players")
FORMER_DECK = "former_deck"
DAMAGE = (ValueError, TypeError, OverflowError, RecursionError)


def _path() -> Path:
    return home() / "settings.json"


def _stored() -> dict[str, Any]:
    path = _path()
    try:
        text = read_text(path, MAX_FILE_MB).rstrip("\x1a")
    except Problem as problem:
        if problem.key == "no_such_file":
            return {}
        raise
    try:
        stored = {key.strip().lower(): value for key, value in json.loads(text).items()}
        version = whole(1, MAX_VERSION)(stored.pop("version", 1))
    except (*DAMAGE, AttributeError) as error:
        raise Problem("damaged_settings", path=path, line=getattr(error, "lineno", 1)) from None
    if version > PREFERENCES_VERSION:
        raise Problem("newer_file", path=path)
    return _from_version_one(stored) if version == 1 else stored


def _from_version_one(stored: dict[str, Any]) -> dict[str, Any]:
    """Everyone then played to 500, and "every move" read each player their cards.

    Teaching a deck chose it for good, and the file cannot tell that from a person's choice.
    """
    reads_cards = str(stored.get("talk")).strip().lower() == Talk.MOVES
    implied = {"read_to": list(range(MAX_PLAYERS))} if reads_cards else {}
    renamed = {FORMER_DECK if key == "deck" else key: value for key, value in stored.items()}
    return {"points": True} | implied | renamed


def recall() -> tuple[dict[str, Any], list[Problem]]:
    """One value that makes no sense does not hide the others."""
    choices, problems = {}, []
    try:
        stored = _stored()
    except Problem as problem:
        return {}, [problem]
    for key in stored.keys() & CHOICES.keys():
        try:
            choices[key] = CHOICES[key](stored[key])
        except (*DAMAGE, Problem):
            problems.append(Problem("bad_setting", path=_path(), field=key))
    with suppress(*DAMAGE, Problem):
        former = CHOICES["deck"](stored.get(FORMER_DECK))
        if former and "deck" not in stored and DeckStore().has(former):
            problems.append(Problem(FORMER_DECK, name=former))
    return choices, problems


def remember(choices: Mapping[str, Any]) -> None:
    kept = {key: value for key, value in choices.items() if key not in FORGOTTEN}
    if not kept:
        return
    try:
        stored = _stored()
    except Problem as problem:
        if problem.key != "damaged_settings":
            raise
        write_whole(_path().with_suffix(".damaged"), read_limited(_path(), MAX_FILE_MB))
        stored = {}
    if "names" in kept:  # This evening's may have come from a flag or from a saved game.
        kept["names"] = with_the_rest(kept["names"], recall()[0].get("names", ()))
    text = json.dumps(
        {"version": PREFERENCES_VERSION} | stored | kept, indent=1, ensure_ascii=False
    )
    write_whole(_path(), text.encode(errors="replace"))
