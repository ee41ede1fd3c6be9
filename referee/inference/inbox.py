"""Puts sightings into the order in which the hands made them."""

from referee.inference.belief import UNSEEN_LOOK
from referee.inference.evidence import Evidence
from referee.observation import Observation

# An arm hides the pile it took from until it withdraws, which seldom takes longer than this.
WAIT_FOR_EARLIER_S = 1.2
BLIND_SPELL_S = 1.0  # no move fits into less
GATHER_S = 0.7  # after a blind spell, for every pile to be seen again


class Inbox:
    def __init__(self) -> None:
        self._waiting: list[Evidence] = []
        self._unwatched: list[Evidence] = []
        self._last_looks: dict[int, int] = {}
        self._hidden: dict[int, float | None] = {}
        self._blind_from: float | None = None
        self._missed: set[int] = set()
        self._gather_until = 0.0

    @property
    def is_settled(self) -> bool:
        """Whether every pile that a hand stopped on has been seen again, and taken up."""
        touched = any(when is not None for when in self._hidden.values())
        return not (self._waiting or self._unwatched or touched)

    def look_at(self, place: int) -> int:
        return self._last_looks.get(place, UNSEEN_LOOK)

    def put(self, observation: Observation) -> None:
        t = observation.t
        if observation.blind:
            self._blind_from = t if self._blind_from is None else self._blind_from
        elif self._blind_from is not None:
            if t - self._blind_from >= BLIND_SPELL_S:
                self._missed, self._gather_until = set(self._hidden), t + GATHER_S
            self._blind_from = None
        self._hidden = dict(observation.hidden)
        for sighting in observation.sightings:
            place = sighting.place
            unwatched = place in self._missed or t < self._gather_until
            self._missed.discard(place)
            seen = Evidence(t, sighting, self._last_looks.get(place), unwatched)
            self._last_looks[place] = seen.look
            first = all(other.place != place for other in self._unwatched + self._waiting)
            gathers = t < self._gather_until and first and not seen.unchanged
            (self._unwatched if gathers else self._waiting).append(seen)

    def take_unwatched(self, t: float) -> list[Evidence]:
        if t < self._gather_until:
            return []
        changes, self._unwatched = self._unwatched, []
        return changes

    def take(self, t: float) -> Evidence | None:
        if not self._waiting or self._unwatched:
            return None
        earliest = min(self._waiting, key=lambda seen: seen.moment)
        seen = next(other for other in self._waiting if other.place == earliest.place)
        earlier = any(
            when is not None and when < seen.moment and place != seen.place
            for place, when in self._hidden.items()
        )
        if earlier and t - seen.t < WAIT_FOR_EARLIER_S:
            return None
        self._waiting.remove(seen)
        hidden = {place: when is not None for place, when in self._hidden.items()}
        seen.hidden = hidden | {o.place: o.touched for o in self._waiting if not o.unchanged}
        return seen
