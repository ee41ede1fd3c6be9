"""Turns sightings into evidence, and keeps track of what cannot be seen."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator

from referee.inference.belief import BACK
from referee.inference.evidence import Earlier, Evidence
from referee.inference.hand import CARRY_S, MOVE_S, Watch
from referee.observation import Observation, Point, Sighting

LOOKS_REMEMBERED = 30
TOUCHES_REMEMBERED = 20  # more than two arms make as they cross the table
LONG_HIDDEN_S = 5.0  # with no hand seen there either, anything may have happened
GATHER_S = 0.7  # after a blind spell or a jolt, for every pile to be seen again
MAX_GATHER_S = 2.5  # if the focus has to settle first, or a hand is still over a pile
JOLTED_PILES = 4  # more than two hands can shift at once
MAX_CHANGES = 24  # the search for their order has to stay quick


class EvidenceQueue:
    def __init__(self) -> None:
        self.touched: set[int] = set()  # a hand stopped on these, and they are not yet seen again
        self._gathered: list[Evidence] = []
        self._last_looks: dict[int, int] = {}
        self._faces: dict[int, int] = {}
        self._jolted = -math.inf
        self._changed = defaultdict[int, float](lambda: -math.inf)
        self._centres: dict[int, dict[int, Point]] = {}
        self._origins = deque[tuple[int, Point]](maxlen=TOUCHES_REMEMBERED)  # with each arm
        self._handled: dict[int, float] = {}
        self._blind_from: float | None = None
        self._last_in_view = math.inf
        self._missed: set[int] = set()
        self._at_edge: set[int] = set()  # mostly hands of cards, which are not worth waiting for
        self._gather_until, self._blind_until = 0.0, -math.inf

    def sort(self, observation: Observation) -> list[list[Evidence]]:
        """Batches of evidence: several in one if they come from a blind spell, in no order."""
        t = observation.t
        self._note_blindness(observation)
        missed = self._missed - self._at_edge
        hidden = {place: when is not None for place, when in observation.hidden}
        self.touched = {place for place, touched in hidden.items() if touched}
        sightings = self._with_their_arms(self._unshaken(observation))
        fresh = [self._evidence(t, sighting, observation.blind) for sighting in sightings]
        for seen in fresh:
            seen.hidden = hidden | {
                o.place: True
                for o in fresh
                if o.moment > seen.moment and not (o.unchanged or o.is_idle)
            }
        is_overdue = any(seen.place in missed and not seen.unchanged for seen in fresh)
        if is_overdue and self._missed - self._at_edge:
            # Piles that stayed hidden after the spell come back together, an empty place last.
            self._gather_until = max(self._gather_until, t + GATHER_S)
        if t < self._gather_until:
            self._gathered += fresh
            return []
        spell = _telling([seen for seen in self._gathered if not seen.unchanged])
        later = [seen for seen in _latest(self._gathered) if seen.unchanged]
        self._gathered = []
        batches = [spell] if spell else []
        return batches + [[seen] for seen in later + sorted(fresh, key=lambda seen: seen.moment)]

    def expect_unwatched(self, t: float) -> None:
        """The sightings that come next show what happened while nobody was refereeing."""
        self._gather_until = t + GATHER_S

    def _unshaken(self, observation: Observation) -> list[Sighting]:
        """The sightings, with no hand blamed for what a jolt did to every pile at once."""
        shifted = {
            place
            for place, top, *_ in observation.sightings
            if top
            and top.look != self._last_looks.get(place)
            and top.face == self._faces.get(place)
        }
        self._faces |= {place: top.face if top else 0 for place, top, *_ in observation.sightings}
        if len(shifted) >= JOLTED_PILES:
            self._jolted = observation.t
        if observation.t - self._jolted > GATHER_S:
            return list(observation.sightings)
        return [s._replace(touch=None) if s.place in shifted else s for s in observation.sightings]

    def _with_their_arms(self, sightings: list[Sighting]) -> Iterator[Sighting]:
        """An arm that cannot be traced to the picture's edge here may have been, on its way."""
        touches = (sighting.touch for sighting in sightings if sighting.touch)
        self._origins += [(it.arm, it.origin) for it in touches if it.arm and it.origin]
        for sighting in sightings:
            if (touch := sighting.touch) and not touch.origin:
                origin = dict(self._origins).get(touch.arm)
                sighting = sighting._replace(touch=touch._replace(origin=origin))
            yield sighting

    def _note_blindness(self, observation: Observation) -> None:
        t = observation.t
        if observation.blind:
            # A stream that stalls gives one blind frame, for all the time since the last.
            if self._blind_from is None:
                self._blind_from = min(t, self._last_in_view)
            if t - self._blind_from >= MOVE_S:
                self._missed = {place for place, _ in observation.hidden}
                self._gather_until, self._blind_until = t + GATHER_S, t
        else:
            self._blind_from, self._last_in_view = None, t
            if self._missed - self._at_edge and t - self._blind_until < MAX_GATHER_S:
                self._gather_until = max(self._gather_until, t + GATHER_S)

    def _evidence(self, t: float, sighting: Sighting, blind: bool) -> Evidence:
        place = sighting.place
        unwatched = place in self._missed or t < self._gather_until
        unwatched |= (
            sighting.hidden_for >= LONG_HIDDEN_S
            and place in self._last_looks
            and not sighting.touch
        )
        self._missed.discard(place)
        centres = self._centres.get(place, {})
        earlier = Earlier(self._last_looks.get(place), self._changed[place], centres)
        touch = sighting.touch
        just_touched = bool(touch and touch.visits and t - touch.t < CARRY_S)
        is_glimpsed = sighting.hidden_for < LONG_HIDDEN_S and (blind or just_touched)
        missed = Watch.GLIMPSED if is_glimpsed else Watch.UNWATCHED
        seen = Evidence(t, sighting, earlier, missed if unwatched else Watch.WATCHED)
        if seen.top and not seen.unchanged:
            (self._at_edge.add if seen.top.at_edge else self._at_edge.discard)(place)
            recent = list(centres.items())[-LOOKS_REMEMBERED:]
            self._centres[place] = dict(recent) | {seen.look: seen.top.pose.centre}
        self._last_looks[place] = seen.look
        if seen.hand.touched and not seen.unchanged:
            self._handled = {p: at for p, at in self._handled.items() if seen.moment - at < CARRY_S}
            seen.just_handled = frozenset(p for p, at in self._handled.items() if at < seen.moment)
            self._handled[place] = seen.moment
        if not seen.unchanged:
            self._changed[place] = t if seen.top else -math.inf
        return seen


def _latest(sightings: list[Evidence]) -> list[Evidence]:
    last = {seen.place: seen for seen in sightings}
    return [seen for seen in sightings if last[seen.place] is seen]


def _telling(changes: list[Evidence]) -> list[Evidence]:
    """Of the draw pile and of hands of cards, how they lie at the end is all that matters."""
    latest = _latest(changes)
    played = {s.place for s in changes if s.top and s.card != BACK and not s.top.at_edge}
    telling = [
        seen
        for seen in changes
        if seen in latest
        or (seen.place in played and (seen.hand.arm or seen.watch is not Watch.GLIMPSED))
    ]
    return telling if len(telling) <= MAX_CHANGES else latest
