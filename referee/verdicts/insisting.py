"""Lifting a card that was called or asked about, and laying it again, means that it was fine."""

import math
from collections.abc import Mapping

from referee.inference.belief import OpenFoul
from referee.inference.evidence import SHAKEN, TOUCHED
from referee.observation import Sighting

HEARD_S = 1.0  # a hand that comes sooner is not answering: it is still laying the card
IN_THE_HAND_S = 4.0  # after longer, the same mistake is a new one


class Insisting:
    def __init__(self) -> None:
        self._disputed: OpenFoul | None = None
        self._spoken = self._last_there = -math.inf
        self.is_answered = False

    def review(
        self,
        t: float,
        spoken_of: OpenFoul | None,
        believed: OpenFoul | None,
        latest: Mapping[int, Sighting],
    ) -> None:
        """`latest` is each place's last sighting."""
        disputed = self._disputed
        if spoken_of and (disputed is None or disputed.identity != spoken_of.identity):
            self._disputed, self._spoken, self._last_there = spoken_of, t, t
        elif disputed and believed and believed.identity == disputed.identity:
            self._last_there = t
            self.is_answered = self._was_handled(disputed, latest.get(disputed.place))
        elif disputed and believed:
            is_the_same = (believed.foul, believed.place) == (disputed.foul, disputed.place)
            is_prompt = self._spoken + HEARD_S < believed.t < self._last_there + IN_THE_HAND_S
            self.is_answered = is_the_same and is_prompt

    def _was_handled(self, disputed: OpenFoul, seen: Sighting | None) -> bool:
        """The hand hid the pile throughout, and the card now lies otherwise."""
        if not (seen and seen.top and seen.touch):
            return False
        top, touch = seen.top, seen.touch
        has_moved = top.look != disputed.look and all(shift > SHAKEN for _, shift in top.echoes)
        is_an_answer = touch.miss < TOUCHED and touch.t > self._spoken + HEARD_S
        return has_moved and is_an_answer and top.face == disputed.move.card
