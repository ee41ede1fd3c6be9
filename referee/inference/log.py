"""Everything that was seen or corrected, in order. Every belief is replayed from it."""

from typing import NamedTuple

from referee.inference import costs
from referee.inference.belief import BACK, Laid
from referee.inference.evidence import Evidence
from referee.observation import Point, Pose, Top
from referee.overruling.corrections import Correction

FIRST_LOOK_S = 2.0  # for every card on the table to come out from under passing hands
CLEARED_SHARE = 0.25  # with no more of its faces left, a table may be about to be dealt again


class Seen(NamedTuple):
    t: float
    batch: list[Evidence]


FORGOTTEN = Seen(0.0, [])


class Corrected(NamedTuple):
    t: float
    correction: Correction
    stock: int  # of the seat that it names, since seats are numbered otherwise in other seatings
    tops: dict[int, Top]


class Candidate(NamedTuple):
    """A pile that could be a stock, with what the way that it came says against that."""

    place: int
    came: int  # an index of the log
    pose: Pose
    cost: float
    was_there: bool  # among the first faces that were seen, with no hand to bring it
    is_face_up: bool
    at_edge: bool
    brought_by: Point | None  # the arm, if a hand put it there face up


class Start(NamedTuple):
    """A point of the log at which a game may have begun."""

    position: int
    showing: dict[int, Laid]
    found: list[Candidate]  # the faces that came next, before any sign of play


class Log:
    def __init__(self) -> None:
        self.entries: list[Seen | Corrected] = []
        self.idle_costs = [0.0]  # by index: the cost of all that came before being no game
        self.latest: dict[int, Evidence] = {}  # by place
        self.candidates: dict[int, Candidate] = {}  # by place
        self.draws: dict[int, int] = {}  # by place: how often a hand came to the back lying there
        self.turned_up: set[int] = set()  # the places where a hand made a face of a back
        self.start = Start(0, {}, [])
        self.revision = 0  # of the candidates and the start
        self.first_face_t: float | None = None
        self._most_faces = self._forgotten = 0
        self._handled = 0  # how often a hand has come to a pile since the first face was seen
        self._told: dict[int, bool] = {}

    def __len__(self) -> int:
        return len(self.entries)

    def append(self, entry: Seen | Corrected) -> None:
        changes = [s for s in entry.batch if not s.unchanged] if isinstance(entry, Seen) else []
        faces = sum(seen.card not in (None, BACK) and seen.is_news for seen in changes)
        self.idle_costs.append(self.idle_costs[-1] + costs.BEFORE_THE_GAME * faces)
        for seen in changes:
            self._note(seen)
        self.entries.append(entry)
        count = sum(seen.card not in (None, BACK) for seen in self.latest.values())
        self._most_faces = max(self._most_faces, count)
        if count <= CLEARED_SHARE * self._most_faces and changes:
            self._start_again(count)

    def forget(self) -> None:
        """Frees the entries so far, and keeps their numbers."""
        self.entries[self._forgotten :] = [FORGOTTEN] * (len(self) - self._forgotten)
        self._forgotten = len(self)

    def tell(self, place: int, is_stock: bool) -> None:
        """A person says whether the pile is a stock."""
        self._told[place] = is_stock
        self._offer(self.candidates[place])

    def _start_again(self, faces: int) -> None:
        showing = {p: Laid(s.card, s.look) for p, s in self.latest.items() if s.card}
        self.start = Start(len(self), showing, [])
        self.first_face_t, self._most_faces, self._handled = None, faces, 0
        self.revision += 1

    def _note(self, seen: Evidence) -> None:
        place, top, old = seen.place, seen.top, self.candidates.get(seen.place)
        last, self.latest[place] = self.latest.get(place), seen
        if last and last.card == BACK and top and BACK not in seen.readings and seen.was_brought:
            self.turned_up.add(place)
        if top is None:
            self.candidates.pop(place, None)
            self.draws.pop(place, None)
            return
        is_face_up = BACK not in seen.readings
        if seen.card != BACK and self.first_face_t is None:
            self.first_face_t = seen.t
        if old is None:
            is_brought = seen.was_brought and (is_face_up or self._handled > 0)
            cost = costs.STOCK_BROUGHT * (is_brought + bool(self._handled and seen.touched))
            cost += min(costs.NO_ROOM, costs.STOCK_UNSEEN * self._handled)
            cost += costs.ODD_STOCK * top.at_edge + costs.FACE_DOWN_STOCK * (not is_face_up)
            arm = seen.arm if is_brought else None
            seen.is_early = seen.t - (self.first_face_t or 0) < FIRST_LOOK_S
            seen.is_before_play = is_brought and not self._handled
            was_there = seen.is_early and not is_brought
            cost += costs.STOCK_UNSEEN * (is_face_up and not (seen.is_early or is_brought))
            self._offer(
                Candidate(place, len(self), top.pose, cost, was_there, is_face_up, top.at_edge, arm)
            )
            if is_face_up and (seen.is_early or not self._handled):
                self.start.found.append(self.candidates[place])
        elif is_face_up and not old.is_face_up:
            cost = costs.TURNED_UP + costs.ODD_STOCK * top.at_edge
            self._offer(Candidate(place, old.came, top.pose, cost, False, True, top.at_edge, None))
        elif seen.was_brought and self.first_face_t is not None:
            self._handled += 1
            if not old.is_face_up:
                self.draws[place] = self.draws.get(place, 0) + 1
                self.revision += 1

    def _offer(self, candidate: Candidate) -> None:
        if (is_stock := self._told.get(candidate.place)) is not None:
            candidate = candidate._replace(cost=costs.CONTRADICTED * (-1 if is_stock else 1))
        self.candidates[candidate.place] = candidate
        self.revision += 1
