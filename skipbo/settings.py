"""How a game is watched, and the part of that which the page can choose."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta

from referee import rules
from referee.api import Options
from referee.problem import without_passwords
from referee.record.codec import Players, StockSize, in_order
from referee.schema import Place, bad_value, folded, typed
from skipbo.language import Language
from skipbo.names import checked_names, one_a_chair
from skipbo.speech import engine
from skipbo.speech.narrator import Talk
from skipbo.storage.decks import deck_name
from vision.capture.sources import camera_number, identified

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
    beginners: tuple[int, ...] = ()  # likewise
    draw_reminder: bool = True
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

    def by_name(self) -> dict[str, Any]:
        """With the game's options among them, as choices are."""
        return vars(self) | vars(self.game)


Chair = Annotated[int, Meta(ge=0, lt=rules.MAX_PLAYERS)]
BY_CHAIR = Meta(max_length=rules.MAX_PLAYERS)


class Choices(TypedDict, total=False):
    language: Literal["en", "fr"]
    names: list[str]
    players: Players | None
    stock: StockSize | None
    stocks: Annotated[tuple[StockSize | None, ...], BY_CHAIR]
    allow: frozenset[rules.Code]
    tips: Annotated[tuple[Chair, ...], BY_CHAIR]
    partners: bool
    deck: str | None
    talk: Talk
    read_to: Annotated[tuple[Chair, ...], BY_CHAIR]
    beginners: Annotated[tuple[Chair, ...], BY_CHAIR]
    draw_reminder: bool
    points: bool
    voice: str | None
    speed: Annotated[int, Meta(ge=engine.SLOWEST, le=engine.FASTEST)]
    volume: Annotated[int, Meta(ge=engine.SOFTEST, le=engine.LOUDEST)]
    muted: bool
    camera: int | str
    link: str | None


WORDS = ("language", "allow", "talk")  # in any letter case
# The remembered choices that apply to a film too.
MANNERS = ("language", "talk", "voice", "speed", "volume", "points", "draw_reminder")
GAME_CHOICES = ("players", "stock", "partners", "stocks", "allow")


def checked_choices(given: Mapping[str, Any], place: Place) -> dict[str, Any]:
    """Those that are among the `Choices`, each in the form that `Settings` holds."""
    lowered = {key: folded(value) if key in WORDS else value for key, value in given.items()}
    choices: dict[str, Any] = dict(typed(lowered, Choices, place))
    if "names" in choices:
        choices["names"] = checked_names(choices["names"])
    if "allow" in choices:
        choices["allow"] = in_order(choices["allow"])
    if choices.get("deck") is not None:
        choices["deck"] = deck_name(choices["deck"])
    if "camera" in choices:
        choices["camera"] = _camera(str(choices["camera"]).strip(), place)
    return choices


def _camera(name: str, place: Place) -> str:
    """Never a file or an address: the page cannot make the referee open those."""
    if folded(name) == PHONE:
        return PHONE
    if camera_number(name) is None:
        raise bad_value("camera", without_passwords(name), place)
    return identified(name)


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
        for key in ("tips", "read_to", "beginners")
    }
    moved["stocks"] = tuple(None if source is None else sizes.get(source) for source in sources)
    return {key: value for key, value in moved.items() if own.get(key)}


def with_choices(settings: Settings, choices: Mapping[str, Any]) -> Settings:
    """The choices have been through `checked_choices`."""
    game = replace(settings.game, **{k: v for k, v in choices.items() if k in GAME_CHOICES})
    others = {key: value for key, value in choices.items() if key not in GAME_CHOICES}
    if "language" in others:
        others["language"] = Language(others["language"])
    return replace(settings, game=game, **others)
