"""The evidence of one view, in order. Each line-up is weighed by replaying it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from referee.entries import Correction
from referee.inference import costs
from referee.inference.belief import BACK, Laid
from referee.inference.evidence import (
    BESIDE,
    HELD_LONG_S,
    NEXT_CARD_S,
    OVERLAPPING,
    PUSHED,
    Evidence,
)
from referee.inference.seating import Reach
from referee.observation import Pose, Top
from referee.rules import WILD, Card

UNCOVERING_S = 2.0  # for every card on the table to come out from under passing hands
CLEARED_SHARE = 0.25  # with no more of its faces left, a table may be about to be dealt again
UNREAD = 1.0  # nats: no face has a third of the odds, as with a hand of cards seen edge on
FEW_DRAWS = 2  # backs that have given more, with no card turned up beside them, are the draw pile
REACHES_KEPT = 60  # a few rounds from the first face on, since a dealer's arm goes everywhere


class Seen(NamedTuple):
    t: float
    batch: list[Evidence]

    def __deepcopy__(self, memo: object) -> "Seen":
        return self  # Each replay works on a copy of its own.


FORGOTTEN = Seen(0.0, [])


class Corrected(NamedTuple):
    t: float
    correction: Correction
    stock: int  # of the seat that it names, since seats are numbered otherwise in other seatings
    tops: dict[int, Top]
    disputed: int  # the place of the card that is open to question, if there is one
    vouched_for: int  # the stock of its player, if this says that the turn was theirs after all


@dataclass(eq=False)
class Candidate:
    """A pile that could be a stock. Its cost follows what its use says for that or against it."""

    first: Evidence
    pose: Pose
    came: int  # an index of the log
    cost: float
    is_face_up: bool
    card: Card | None  # the last that it showed
    came_in_play: bool
    draws: int = 0  # how often the back lying there lost cards
    was_turned: bool = False  # a hand made a face of its back
    turned_again: tuple[int, ...] = ()  # indices of the log
    missed: int = 0  # how often hands have come to other piles since it went, unplayed
    told: float = 0.0  # what a person's word adds to its cost

    def is_seen_again(self, seen: Evidence) -> bool:
        """Whether this is the pile again, which had only been picked up or pushed aside."""
        way = math.dist(seen.top.pose.centre, self.pose.centre) if seen.top else math.inf
        # A stock may be picked up whole for its first play, and come back with its next card up.
        is_in_use = self.was_turned or self.card == BACK or seen.looks_alone < 0
        is_alike = self.card == seen.card != BACK or (is_in_use and seen.place == self.place)
        is_played_from = seen.card == BACK and seen.place != self.place and way < OVERLAPPING
        return self.is_face_up and way < PUSHED and (is_alike or is_played_from)

    @property
    def doubt(self) -> float:
        return self.cost + self.told + min(costs.STRAY_CARD, costs.STOCK_UNSEEN * self.missed)

    @property
    def may_be_drawn_from(self) -> bool:
        """Backs that came during play are a hand of cards, until somebody draws from them."""
        return bool(self.draws) or not (self.is_face_up or self.came_in_play)

    @property
    def place(self) -> int:
        return self.first.place


class Start(NamedTuple):
    """A point of the log at which a game may have begun."""

    position: int
    showing: dict[int, Laid]
    poses: dict[int, Pose]


class Log:
    def __init__(self) -> None:
        self.entries: list[Seen | Corrected] = []
        self.idle_costs = [0.0]  # by index: the cost of all that came before being no game
        self.latest: dict[int, Evidence] = {}  # by place
        self.candidates: dict[int, Candidate] = {}  # by place
        self.faces: list[Candidate] = []  # those that came face up, before any sign of play
        self.start = Start(0, {}, {})
        self.first_face_t: float | None = None
        self.reaches: list[Reach] = []
        self._most_faces = 0
        self._handled = 0  # how often a hand has come to a pile since the first face was seen
        self._vacated: dict[int, Candidate] = {}  # by the place that each has left

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def has_faces(self) -> bool:
        return any(seen.card not in (None, BACK) for seen in self.latest.values())

    def append(self, entry: Seen | Corrected) -> None:
        changes = [s for s in entry.batch if not s.unchanged] if isinstance(entry, Seen) else []
        faces = sum(seen.card not in (None, BACK) and seen.is_news for seen in changes)
        self.idle_costs.append(self.idle_costs[-1] + costs.BEFORE_THE_GAME * faces)
        for seen in entry.batch if isinstance(entry, Seen) else ():
            self._count_a_draw(seen)
            if not seen.unchanged:
                self._note(seen)
        self.entries.append(entry)
        count = sum(seen.card not in (None, BACK) for seen in self.latest.values())
        self._most_faces = max(self._most_faces, count)
        if count <= CLEARED_SHARE * self._most_faces and changes:
            self._start_again(count)

    def forget(self) -> None:
        """Frees the entries, once no line-up will replay them, and keeps their numbers."""
        self.entries = [FORGOTTEN] * len(self)

    def tell(self, place: int, is_stock: bool) -> None:
        """A person says whether the pile is a stock."""
        self.candidates[place].told = costs.CONTRADICTED * (-1 if is_stock else 1)

    def _start_again(self, faces: int) -> None:
        showing = {p: Laid(s.card, s.look) for p, s in self.latest.items() if s.card}
        poses = {p: s.top.pose for p, s in self.latest.items() if s.top}
        self.start, self.reaches = Start(len(self), showing, poses), []
        self.first_face_t, self._most_faces, self._handled = None, faces, 0

    def _count_a_draw(self, seen: Evidence) -> None:
        """The next back often lies just as the last did, and then only the hand shows the draw."""
        pile = self.candidates.get(seen.place)
        has_lost_cards = seen.hand.left_holding if seen.unchanged else not seen.is_only_stirred
        is_reached = seen.hand.was_brought and self.first_face_t is not None
        if pile and pile.card == seen.card == BACK and is_reached and has_lost_cards:
            pile.draws += 1
            pile.cost += costs.LAPSE if seen.hand.left_holding else costs.STOCK_UNSEEN
            self._handled += seen.unchanged  # A pile that has changed is counted with the others.

    def _note(self, seen: Evidence) -> None:
        place, pile = seen.place, self.candidates.get(seen.place)
        self.latest[place] = seen
        if seen.top and BACK not in seen.faces.likely and self.first_face_t is None:
            self.first_face_t = seen.t
        is_opening = self.first_face_t is not None and len(self.reaches) < REACHES_KEPT
        is_opening &= not seen.is_only_stirred
        if is_opening and seen.hand.arm and seen.top and seen.hand.was_brought:
            self.reaches.append((seen.hand.arm, seen.top.pose))
        if pile and seen.top:
            self._weigh_use(pile, seen)
            return
        if pile and (twin := self._seen_before_it_left(pile, seen)):
            self.candidates[twin] = self.candidates.pop(place)
            pile.card = self.latest[twin].card
        elif pile:
            self._vacated[place] = self.candidates.pop(place)
            # Backs that go without ever being turned up were a heap of the deal, or a hand.
            pile.cost += costs.CONTRADICTED * (not pile.is_face_up)
        elif seen.top and (rest := self._turned_up_from(seen, seen.top)):
            pile = self._vacated.pop(place, None) or self._arrival(seen, seen.top)
            self.candidates[place], pile.card, pile.missed, rest.draws = pile, BACK, 0, 0
            pile.cost = pile.cost if pile.was_turned else 0.0
            self._weigh_use(pile, seen)
        elif gone := next((at for at, it in self._vacated.items() if it.is_seen_again(seen)), 0):
            self.candidates[place] = pile = self._vacated.pop(gone)
            pile.missed = 0
        elif seen.top:
            self.candidates[place] = pile = self._arrival(seen, seen.top)
            self.faces += [pile] * (pile.is_face_up and (seen.is_early or not self._handled))

    def _turned_up_from(self, seen: Evidence, top: Top) -> Candidate | None:
        """Some keep a stock's top card beside the rest. These are the backs that it came from."""
        if BACK in seen.faces.likely:
            return None
        for place, pile in self.candidates.items():
            is_a_rest = not (pile.is_face_up or pile.came_in_play) and pile.draws <= FEW_DRAWS
            has_given = seen.hand.via == place or seen.hidden.get(place)
            has_given = has_given or seen.t - self.latest[place].t < NEXT_CARD_S
            if is_a_rest and has_given and math.dist(pile.pose.centre, top.pose.centre) < BESIDE:
                return pile
        return None

    def _seen_before_it_left(self, pile: Candidate, gone: Evidence) -> int:
        """The place that a pile was pushed to, if that showed while a hand hid the old one."""
        since = gone.t - gone.sighting.hidden_for
        others = ((at, it.first) for at, it in self.candidates.items() if it is not pile)
        return next((at for at, came in others if came.t > since and pile.is_seen_again(came)), 0)

    def _arrival(self, seen: Evidence, top: Top) -> Candidate:
        is_face_up = BACK not in seen.faces.likely
        is_brought = (seen.hand.was_brought or seen.hand.was_thrown) and (
            is_face_up or self._handled > 0
        )
        seen.is_early = self.first_face_t is None or seen.t - self.first_face_t < UNCOVERING_S
        seen.is_before_play = seen.hand.was_brought and is_face_up and not self._handled
        is_late = is_face_up and not (seen.is_early or is_brought)
        cost = costs.ODD_STOCK * (
            is_brought + bool(self._handled and (seen.hand.touched or seen.hand.was_thrown))
        )
        cost += costs.STOCK_UNSEEN * (self._handled + is_late)
        cost += costs.ODD_STOCK * top.at_edge + costs.STOCK_UNSEEN * (not is_face_up)
        cost += max(0.0, seen.looks_alone) * (is_brought and is_face_up)  # One card is no stock.
        cost += costs.LAPSE * (seen.faces.vagueness > UNREAD)
        came_in_play = is_brought and self._handled > 0
        return Candidate(seen, top.pose, len(self), cost, is_face_up, seen.card, came_in_play)

    def _weigh_use(self, pile: Candidate, seen: Evidence) -> None:
        assert seen.top
        is_a_face, last = BACK not in seen.faces.likely, pile.card
        is_drawn_from = pile.draws > (0 if seen.hand.had_a_card else FEW_DRAWS)
        if is_a_face and is_drawn_from and not pile.is_face_up:
            return  # A card has been laid on the draw pile.
        was_a_back = last == BACK and (seen.hand.was_brought or not pile.is_face_up)
        pile.card, pile.is_face_up = seen.card, pile.is_face_up or is_a_face
        if seen.card == WILD and seen.is_only_stirred and not pile.was_turned:
            pile.cost += costs.LAPSE  # A fan of backs shows its logo, and sways.
        if is_a_face and was_a_back and not pile.was_turned and seen.card != WILD:
            # That settles how it came, unless very late. A wild may be a misread back.
            doubt = min(costs.NO_ROOM, max(0.0, pile.cost - costs.STRAY_APART))
            pile.cost = costs.TURNED_UP + doubt + costs.ODD_STOCK * seen.top.at_edge
            pile.was_turned = True
        elif seen.hand.was_brought and self.first_face_t is not None:
            pile.turned_again += (len(self),) * (is_a_face and was_a_back)
            self._handled += 1
            for absent in self._vacated.values():
                absent.missed += not absent.turned_again
        if is_a_face and last not in (BACK, *seen.faces.likely) and not pile.was_turned:
            # A stock's card would show up elsewhere. This one was more likely covered.
            recent = (o for o in self.latest.values() if seen.t - o.t < HELD_LONG_S and o.is_news)
            was_played = any(other.card == last for other in recent)
            pile.cost += costs.STOCK_UNSEEN + seen.hand.cost + costs.ODD_STOCK * (not was_played)
