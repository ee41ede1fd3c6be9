"""The last minute's pictures, for showing a foul and for a bug report."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Raw

from models.spec import Array
from referee.api import OpenCall
from referee.observation import Observation
from skipbo.session.game import Game
from vision.capture import jpeg
from vision.capture.sources import Frame

KEPT_S = 60.0
MAX_MEGABYTES = 110
# A patterned cloth or a noisy camera makes large pictures, so the quality drops to fit a minute.
FRAME_BYTES = 130_000
BEST_QUALITY, WORST_QUALITY, QUALITY_STEP = 80, 30, 5
LINGER_S = 1.5  # after the last motion, while cards are still being read
STILL_INTERVAL_S = 0.5
REUSE_S = 2.0  # a still table is not encoded again so soon: its last picture is kept once more
REPORT_FPS = 8  # A hand that stops on a pile is still in two frames.
# The "before" picture is this long before the pile was hidden, so that no hand is over it.
APPROACH_S, NEW_PILE_APPROACH_S = 0.4, 1.6


class Kept(NamedTuple):
    t: float
    jpeg: bytes
    clock: float  # the game's
    game: Game


class _Landing(NamedTuple):
    look: int | None  # of the top card
    before: float  # when the pile was last in the clear without it


class ReplayBuffer:
    def __init__(self) -> None:
        self.pictures: deque[Kept] = deque()
        self._landings: dict[int, _Landing] = {}  # by place
        self._bytes, self._moved, self._quality = 0, 0.0, BEST_QUALITY
        self._encoded = 0.0

    def note(self, seen: Observation) -> None:
        for place, top, hidden_for, *_ in seen.sightings:
            look, landing = top and top.look, self._landings.get(place)
            if not landing or look != landing.look:
                approach_s = APPROACH_S if landing and landing.look else NEW_PILE_APPROACH_S
                self._landings[place] = _Landing(look, seen.t - hidden_for - approach_s)

    def keep(self, t: float, image: Array, is_moving: bool, game: Game) -> bytes | None:
        """Returns the picture as JPEG, unless it is too like the last to be worth encoding."""
        if self.pictures and t < self.pictures[-1].t:  # Another camera's clock.
            self.pictures.clear()
            self._bytes, self._moved = 0, 0.0
        self._moved, pictures = t if is_moving else self._moved, self.pictures
        is_still = t - self._moved > LINGER_S
        if is_still and pictures and t - pictures[-1].t < STILL_INTERVAL_S:
            return None
        is_reusable = is_still and pictures and t - self._encoded < REUSE_S
        data = pictures[-1].jpeg if is_reusable else self._encode(t, image)
        if not pictures or t > pictures[-1].t:
            pictures.append(Kept(t, data, game.clock, game))
            self._bytes += len(data)
        while pictures[0].t < t - KEPT_S or self._bytes > MAX_MEGABYTES * 2**20:
            self._bytes -= len(pictures.popleft().jpeg)
        return data

    def _encode(self, t: float, image: Array) -> bytes:
        data, self._encoded = jpeg.encoded(image, self._quality), t
        step = -QUALITY_STEP if len(data) > FRAME_BYTES else 1
        self._quality = max(WORST_QUALITY, min(BEST_QUALITY, self._quality + step))
        return data

    def games(self) -> list[tuple[list[Raw], Iterator[Frame]]]:
        """The log of each game that the pictures show, with its frames."""
        shown = groupby(self.pictures, key=lambda kept: kept.game)
        return [(list(game.log), frames_of(list(pictures))) for game, pictures in shown]

    def around(self, call: OpenCall) -> tuple[bytes, bytes]:
        """The table before the card came, and now."""
        landing = self._landings.get(call.place)
        t = (
            landing.before
            if landing and landing.look == call.look
            else call.t - NEW_PILE_APPROACH_S
        )
        earlier = (kept for kept in reversed(self.pictures) if kept.t <= t)
        return next(earlier, self.pictures[0]).jpeg, self.pictures[-1].jpeg


def frames_of(pictures: Sequence[Kept]) -> Iterator[Frame]:
    """For a report. Decoding is most of its time, so it gets only the frames that vision needs."""
    thinned = {int(kept.clock * REPORT_FPS): kept for kept in pictures}.values()
    for data, alike in groupby(thinned, key=lambda kept: kept.jpeg):
        image = jpeg.decoded_unchecked(data)
        yield from (Frame(kept.clock, image) for kept in alike)
