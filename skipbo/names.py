"""Players' names, as typed anywhere."""

import re
import unicodedata
from collections.abc import Iterable

from referee import rules
from referee.problem import Problem

MAX_NAME_LENGTH = 40
# These set the direction of whatever follows them, so they could turn a whole sentence round.
DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def checked_names(typed: Iterable[str]) -> tuple[str, ...]:
    """Control characters are dropped, so that a name cannot command the terminal."""
    names = tuple(map(_plain, typed))
    if len(names) > rules.MAX_PLAYERS or max(map(len, names), default=0) > MAX_NAME_LENGTH:
        raise Problem("bad_names", most=rules.MAX_PLAYERS, length=MAX_NAME_LENGTH)
    return names


def _plain(name: str) -> str:
    composed = unicodedata.normalize("NFC", DIRECTION_MARKS.sub("", name))
    plain = "".join(c if unicodedata.category(c) not in ("Cc", "Cs") else " " for c in composed)
    return " ".join(plain.split())


def one_a_chair(names: tuple[str, ...], players: int) -> tuple[str, ...]:
    return (*names, *[""] * players)[:players]


def with_the_rest(names: tuple[str, ...], known: tuple[str, ...]) -> tuple[str, ...]:
    """The chairs beyond those named keep their names, unless that person has just been seated."""
    seated = {name.casefold() for name in names}
    return (*names, *(name for name in known[len(names) :] if name.casefold() not in seated))
