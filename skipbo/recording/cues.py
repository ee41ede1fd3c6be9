"""Everything that a game's referee was told, in order. It is small, so it is always kept."""

import json
import zlib
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple, get_args

import numpy as np

from models.spec import Array
from referee.api import Correction, Join, Role
from skipbo.settings import CHOICES, GAME_CHOICES, Settings
from skipbo.storage.journal import SavedGame, saved_game, with_notes

CUES_A_BLOCK = 500
MAX_BLOCK_BYTES = 20 * 2**20
OUTLINE_STEPS = 1000  # along a side of the picture
MANNER = ("tips", "talk", "read_to", "points")  # the choices that can change during a game
CORRECTIONS = {kind.__name__: kind for kind in get_args(Correction)}


class Kind(StrEnum):
    BEGIN = "begin"
    TAKE_UP = "take_up"  # It is stored as BEGIN, and read as this after a restart.
    SEE = "see"
    CORRECT = "correct"
    CHOOSE = "choose"
    RENAME = "rename"
    NEW_MATCH = "new_match"
    LOOK_AFRESH = "look_afresh"
    FORGET_VIEW = "forget_view"
    FINISH = "finish"
    # The rest are not for the referee: where the piles lay, the match so far, and what it wrote.
    OUTLINES = "outlines"
    STANDING = "standing"
    LINE = "line"


class Cue(NamedTuple):
    t: float  # on the session's clock, which goes on through a change of camera
    kind: Kind
    value: Any


class CueLog:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._blocks: list[bytes] = []
        self._pending: list[str] = []

    def add(self, kind: Kind, value: object = None) -> None:
        self._pending.append(json.dumps([self._clock(), kind, value], separators=(",", ":")))
        if len(self._pending) >= CUES_A_BLOCK:
            self._pack()

    def blocks(self, first: int = 0) -> list[bytes]:
        """Compressed JSON Lines. Those already given do not change."""
        self._pack()
        return self._blocks[first:]

    def _pack(self) -> None:
        if self._pending:
            self._blocks.append(zlib.compress("\n".join(self._pending).encode()))
            self._pending = []


def unpacked(block: bytes) -> bytes:
    return zlib.decompressobj().decompress(block, MAX_BLOCK_BYTES)


def parse_cues(text: bytes) -> list[Cue]:
    return [Cue(float(t), Kind(kind), v) for t, kind, v in map(json.loads, text.splitlines())]


def manner_value(settings: Settings) -> dict[str, Any]:
    return {key: getattr(settings, key) for key in MANNER} | {"points": bool(settings.points)}


def beginning_value(settings: Settings, earlier: SavedGame | Join | None) -> dict[str, Any]:
    choices = {"language": settings.language.code, "names": settings.names}
    value: dict[str, Any] = {"choices": choices | vars(settings.game) | manner_value(settings)}
    if isinstance(earlier, SavedGame):
        value["journal"] = with_notes(earlier.lines, earlier.notes, earlier.undo)
    elif earlier:
        value["join"] = earlier._asdict()
    return value


def parse_choices(value: Any) -> dict[str, Any]:
    """Never a camera or a link: a file cannot make the referee open those."""
    known = ("language", "names", *GAME_CHOICES, *MANNER)
    return {key: CHOICES[key](value[key]) for key in known if key in value}


def parse_earlier(beginning: Any) -> SavedGame | Join | None:
    if join := beginning.get("join"):
        return Join(tuple(join["stock_left"]), join["turn"], tuple(join["stock_tops"]))
    lines = [(n, dict(line)) for n, line in enumerate(beginning.get("journal", ()), 1) if line]
    return saved_game(lines) if lines else None


def correction_value(correction: Correction) -> list[object]:
    fields = (field.name if isinstance(field, Role) else field for field in correction)
    return [type(correction).__name__, *fields]


def parse_correction(value: Any) -> Correction:
    name, *fields = value
    correction: Correction = CORRECTIONS[name](
        *(Role[field] if isinstance(field, str) else int(field) for field in fields)
    )
    return correction


def outlines_value(outlines: Mapping[int, Array], flips: tuple[bool, bool]) -> dict[str, Any]:
    piles = [
        [place, (corners * OUTLINE_STEPS).astype(int).tolist()]
        for place, corners in outlines.items()
    ]
    return {"piles": piles, "flips": [bool(flip) for flip in flips]}


def parse_outlines(value: Any) -> tuple[dict[int, Array], tuple[bool, bool]]:
    across, down = map(bool, value["flips"])
    piles = {
        place: np.reshape(corners, (4, 2)) / OUTLINE_STEPS for place, corners in value["piles"]
    }
    return piles, (across, down)
