"""How a game is watched, and the part of that which the page can choose."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee import rules
from referee.api import Options
from referee.record.codec import MAX_STOCK, foul_codes, whole, word
from skipbo.language import LANGUAGES, Language
from skipbo.names import checked_names, one_a_chair
from skipbo.speech import engine
from skipbo.speech.narrator import Talk
from skipbo.storage.decks import deck_name
from vision.capture.sources import camera_number

PHONE = "phone"  # in place of a camera's number


@dataclass(frozen=True)
class Settings:
    language: Language
    game: Options
    names: tuple[str, ...] = ()
    events: Path | None = None
    speaks: bool = True
    voice_out: Path | None = None
    real_time: bool = True
    deck: str | None = None
    talk: Talk = Talk.FOULS
    tips: tuple[int, ...] = ()  # chairs
    read_to: tuple[int, ...] = ()  # likewise
    points: bool | None = None  # to 500. None is as the last game was counted, or else no
    voice: str | None = None
    speed: int = engine.USUAL_SPEED
    volume: int = engine.LOUDEST
    muted: bool = False
    camera: str | None = None  # None for a film
    resume: bool = False
    record: bool = False
    afresh: bool = False  # a recording is judged from its pictures, not replayed
    page: bool = False
    port: int | None = None
    link: str | None = None  # the phone link's address, "" for any, or None while it is off
    link_was_typed: bool = False


def _flag(value: Any) -> bool:
    if isinstance(value, str):
        return bool(("false", "true").index(word(value)))
    return bool((False, True).index(value))


def _language(value: Any) -> str:
    return LANGUAGES[LANGUAGES.index(word(value))]


def _camera(value: Any) -> str:
    """Never a file or an address: the page cannot make the referee open those."""
    name = word(str(value))
    if name != PHONE and camera_number(name) is None:
        raise ValueError(value)
    return name


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _or_none(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else convert(value)


def _by_chair(convert: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    def convert_all(values: Any) -> tuple[Any, ...]:
        if not isinstance(values, list | tuple) or len(values) > rules.MAX_PLAYERS:
            raise ValueError(values)
        return tuple(map(convert, values))

    return convert_all


_chairs = _by_chair(whole(0, rules.MAX_PLAYERS - 1))

CHOICES: dict[str, Callable[[Any], Any]] = {
    "language": _language,
    "names": checked_names,
    "players": _or_none(whole(rules.MIN_PLAYERS, rules.MAX_PLAYERS)),
    "stock": _or_none(whole(1, MAX_STOCK)),
    "stocks": _by_chair(_or_none(whole(1, MAX_STOCK))),
    "allow": foul_codes,
    "tips": _chairs,
    "partners": _flag,
    "deck": _or_none(lambda value: deck_name(_text(value))),
    "talk": lambda value: Talk(word(value)),
    "read_to": _chairs,
    "points": _flag,
    "voice": _or_none(_text),
    "speed": whole(engine.SLOWEST, engine.FASTEST),
    "volume": whole(engine.SOFTEST, engine.LOUDEST),
    "muted": _flag,
    "camera": _camera,
    "link": _or_none(_text),
}
# The remembered choices that apply to a film too.
MANNERS = ("language", "talk", "voice", "speed", "volume", "points")
GAME_CHOICES = ("players", "stock", "partners", "stocks", "allow")


def following_the_players(
    own: Mapping[str, Any], old: tuple[str, ...], new: tuple[str, ...], are_renamed: bool
) -> dict[str, Any]:
    """Those of the choices by chair that change, when the `old` names become the `new` ones.

    If they `are_renamed`, an unknown name keeps its chair's. Otherwise it is somebody else.
    """
    chairs = range(rules.MAX_PLAYERS)
    was, now = ([name.casefold() for name in one_a_chair(n, len(chairs))] for n in (old, new))

    def came_from(chair: int) -> int | None:
        if now[chair] == was[chair]:
            return chair
        if now[chair] and now[chair] in was:
            return was.index(now[chair])
        return chair if not was[chair] or (are_renamed and was[chair] not in now) else None

    sources, sizes = [came_from(chair) for chair in chairs], dict(enumerate(own.get("stocks", ())))
    if sources == list(chairs):
        return {}
    moved: dict[str, Any] = {
        key: tuple(chair for chair in chairs if sources[chair] in own.get(key, ()))
        for key in ("tips", "read_to")
    }
    moved["stocks"] = tuple(None if source is None else sizes.get(source) for source in sources)
    return {key: value for key, value in moved.items() if own.get(key)}


def with_choices(settings: Settings, choices: Mapping[str, Any]) -> Settings:
    """The choices have been through `CHOICES`."""
    game = replace(settings.game, **{k: v for k, v in choices.items() if k in GAME_CHOICES})
    others = {key: value for key, value in choices.items() if key not in GAME_CHOICES}
    if "language" in others:
        others["language"] = Language(others["language"])
    return replace(settings, game=game, **others)
