"""Lifting a card that was called or asked about, and laying it again, means that it was fine."""

import math
from collections.abc import Mapping

from referee.inference.belief import OpenFoul
from referee.inference.evidence import SHAKEN
from referee.inference.hand import HOLDING_ODDS, has_reached
from referee.observation import Sighting, Touch
from referee.verdicts.calls import Dispute

HEARD_S = 1.0  # a hand that comes sooner is not answering: it is still laying the card
IN_THE_HAND_S = 4.0  # after longer, the same mistake is a new one


class Insisting:
    def __init__(self) -> None:
        self._dispute: Dispute | None = None
        self._spoken = self._last_there = -math.inf
        self._lifted_by: Touch | None = None
        self._look: int | None = None  # of the card as it lies; none while another shows there
        self.is_answered = False

    def review(
        self,
        t: float,
        dispute: Dispute | None,
        believed: OpenFoul | None,
        latest: Mapping[int, Sighting],
    ) -> None:
        """`latest` is each place's last sighting."""
        if dispute and dispute is not self._dispute:
            self._dispute, self._spoken, self._last_there = dispute, t, t
            self._lifted_by, self._look = None, dispute.foul.look
            return
        if self._dispute is None:
            return
        disputed, seen = self._dispute.foul, latest.get(self._dispute.foul.place)
        if seen and seen.top:  # Whoever uncovers the card may jostle it, and means nothing by that.
            is_the_card = seen.top.face == disputed.move.card
            self._look = (self._look or seen.top.look) if is_the_card else None
        if believed is None or dispute is None:
            self._lifted_by = self._lifted_by or (seen and seen.touch)
        if believed is None:
            return
        if believed.identity == disputed.identity:
            self._last_there = t
            self.is_answered = self._was_handled(disputed, seen)
        else:
            is_the_same = (believed.foul, believed.place) == (disputed.foul, disputed.place)
            is_prompt = self._spoken + HEARD_S < believed.t < self._last_there + IN_THE_HAND_S
            # A child who has put a card back may well slip again with it.
            is_meant = not self._has_been_home(disputed, seen and seen.touch)
            self.is_answered = is_the_same and is_prompt and is_meant

    def _has_been_home(self, disputed: OpenFoul, laid_by: Touch | None) -> bool:
        """To its player's hand, or to the pile that it came from."""
        lifted_by = self._lifted_by
        if not (lifted_by and laid_by):
            return False
        homes = 0, disputed.source and disputed.source.place
        stops = (stop for stop in laid_by.stops if stop.t > lifted_by.t)
        return laid_by.arm != lifted_by.arm or any(stop.place in homes for stop in stops)

    def _was_handled(self, disputed: OpenFoul, seen: Sighting | None) -> bool:
        """The hand hid the pile throughout, and the card now lies otherwise."""
        if not (self._look and seen and seen.top and seen.touch):
            return False
        top, touch = seen.top, seen.touch
        has_moved = top.look != self._look and all(shift > SHAKEN for _, shift in top.echoes)
        is_an_answer = has_reached(touch) and touch.t > self._spoken + HEARD_S
        # A twin that is carried off leaves the same number showing.
        is_a_twin = disputed.foul.due == top.face + 1
        is_gone = is_a_twin and touch.took is not None and touch.took.odds > HOLDING_ODDS
        return has_moved and is_an_answer and not is_gone
