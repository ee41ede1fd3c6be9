"""Before the first move: finds the stocks among the cards on the table."""

import math
from collections import Counter

from referee import rules
from referee.inference.belief import BACK, Belief, Laid, Role
from referee.inference.evidence import TOUCHED, UNMOVED
from referee.inference.seating import Seating
from referee.observation import FACES, Observation, Top, Touch
from referee.overruling.corrections import Correction, SetCard, SetRole
from referee.problem import Problem
from referee.rules import Reveal

STEADY_S = 0.8
BETWEEN_STOCKS = 2.0  # card widths; no stock lies nearer than this to the draw pile either
OWN_ROW = 5.0  # card widths: a stock and four discard piles, so what lies further is not theirs
PRINTED_SIZE = 0.82  # of the smallest other card; outlines are good to a tenth
MIGHT_BE = 0.01  # a wild and a back may bear the same logo
DRIFTS_IN_A_HAND = 2  # a card that moves this often with no hand coming to it is being held


class Dealing:
    def __init__(self, players: int | None) -> None:
        self._turned_up: set[int] = set()
        self._dealt: set[int] = set()
        self._no_stocks: set[int] = set()
        self._played: set[int] = set()  # since the stocks were last counted
        self._draw_pile: int | None = None  # once no other back could be it
        self._came_late: set[int] = set()
        self._came_with: dict[int, Touch | None] = {}
        self._players = players
        self._tops: dict[int, Top] = {}
        self._since: dict[int, float] = {}
        self._drifts = Counter[int]()

    def note(self, observation: Observation) -> None:
        t = observation.t
        for place, top, _, touch in observation.sightings:
            old, touched = self._tops.pop(place, None), bool(touch and touch.miss < TOUCHED)
            if top is None:
                continue
            self._tops[place] = top
            if old and old.look == top.look:
                continue
            if old and old.face == BACK != top.face and t - self._since[place] > STEADY_S:
                self._turned_up.add(place)
            if not old:
                self._came_with[place] = touch
                if self._dealt:
                    self._came_late.add(place)
            only_read_again = any(shift < UNMOVED for _, shift in top.echoes)
            self._drifts[place] += bool(old) and not (touched or only_read_again)
            self._since[place] = t

    def correct(self, correction: Correction) -> None:
        """All that can be wrong before the first move is a card, or what counts as a stock."""
        match correction:
            case SetCard(place, card) if place in self._tops:
                odds = tuple(float(face == card) for face in range(1, FACES + 1))
                self._tops[place] = self._tops[place]._replace(odds=odds)
            case SetRole(place, Role.OTHER):
                self._no_stocks.add(place)
                self._played.discard(place)
            case SetRole(place, Role.STOCK):
                self._no_stocks.discard(place)
                self._played.discard(place)
            case _:
                raise Problem("no_game_yet")

    def was_otherwise(self, best: Belief, seating: Seating, t: float) -> bool:
        """Until the first move is written, a stock may come, be turned up or prove a hand."""
        stocks = [place for place, pile in best.piles.items() if pile.role is Role.STOCK]
        all_seated = self._players and self._dealt.isdisjoint(self._backs())
        late = set() if all_seated else set(self.inside()) - self._dealt
        # A wild that opens a building pile may be read as a back, and the next card turns it up.
        came_late = self._came_late.intersection(self._tops)
        self._turned_up -= {p for p in came_late if self._is_by_the_draw_pile(p, seating)}
        more = {p for p in late if p in self._turned_up or self._was_there_all_along(p, seating)}
        others = self._tops.keys() - self._dealt - self._turned_up - self._no_stocks - more
        self._played = {place for place in others if self._is_a_move(place, best, seating)}
        only_turned_up = best.history and all(isinstance(s.entry, Reveal) for s in best.steps())
        if more or (only_turned_up and not best.open_foul) or any(map(self.is_held, stocks)):
            return True
        resting = late.intersection(best.piles) - self.just_come(t)
        # A hand of cards is held further out than the stocks lie.
        in_a_row = any(not seating.is_behind_a_row(seating.poses[p]) for p in resting)
        return in_a_row and not (best.history or best.open_foul)

    def _is_a_move(self, place: int, best: Belief, seating: Seating) -> bool:
        pile = best.piles.get(place)
        if pile and pile.role in (Role.BUILD, Role.DISCARD):
            return True
        return self._tops[place].face != BACK and self._is_by_the_draw_pile(place, seating)

    def _is_by_the_draw_pile(self, place: int, seating: Seating) -> bool:
        if seating.draw_pile is None or seating.draw_pile == place:
            return False
        draw_pile = seating.poses[seating.draw_pile]
        return math.dist(self._tops[place].pose.centre, draw_pile.centre) < BETWEEN_STOCKS

    def _was_there_all_along(self, place: int, seating: Seating) -> bool:
        """It lies where nobody's piles reach, and no known player's hand brought it."""
        touch = self._came_with[place]
        if touch and (touch.visits or not touch.origin or seating.is_a_players(touch.origin)):
            return False
        return self._lies_apart(place, seating)

    def _lies_apart(self, place: int, seating: Seating) -> bool:
        top = self._tops[place]
        point = complex(*top.pose.centre)
        return (
            all(abs(point - chair.stock) > OWN_ROW for chair in seating.chairs)
            and not (top.at_edge or seating.is_behind_a_row(top.pose))
            and not self._is_by_the_draw_pile(place, seating)
        )

    def showing(self) -> dict[int, Laid]:
        """With no back in sight, a wild that might be one is taken for the draw pile."""
        cards = {place: Laid(top.face, top.look) for place, top in self._tops.items()}
        likeliest = max(cards, key=lambda place: self._tops[place].odds[BACK - 1], default=None)
        for place in (likeliest, self._draw_pile):
            if place and place in cards and self._tops[place].odds[BACK - 1] > MIGHT_BE:
                cards[place] = cards[place]._replace(card=BACK)
        return cards

    def is_held(self, place: int) -> bool:
        return self._drifts[place] >= DRIFTS_IN_A_HAND

    def _lying_face_up(self) -> list[int]:
        places = [
            p for p, laid in self.showing().items() if laid.card != BACK and not self.is_held(p)
        ]
        places = [place for place in places if not self._is_printed(place)]
        return [place for place in places if place not in self._no_stocks]

    def face_up(self) -> list[int]:
        """Likeliest stocks first: clear of the picture's edge, and longest at rest."""
        places = self._lying_face_up()
        places = [p for p in places if not any(self._crowds_out(other, p) for other in places)]
        return sorted(places, key=lambda place: (self._tops[place].at_edge, self._since[place]))

    def _is_printed(self, place: int) -> bool:
        """The game's box shows cards, smaller than distance can explain."""
        pose = self._tops[place].pose
        others = [top.pose for other, top in self._tops.items() if other != place]
        is_furthest = all(other.centre[1] > pose.centre[1] + 1 for other in others)
        return not is_furthest and all(pose.size < PRINTED_SIZE * other.size for other in others)

    def _crowds_out(self, place: int, other: int) -> bool:
        """Two stocks are never side by side, so of two such cards the one seen first is it."""
        gap = math.dist(self._tops[place].pose.centre, self._tops[other].pose.centre)
        return place < other and gap < BETWEEN_STOCKS

    def inside(self) -> list[int]:
        return [place for place in self.face_up() if not self._tops[place].at_edge]

    def just_come(self, t: float) -> set[int]:
        """What may be the first move, and is to be weighed as one whoever proves to be playing."""
        return self._played | {p for p in self._lying_face_up() if t - self._since[p] < STEADY_S}

    def seating(self, t: float) -> Seating | None:
        """A card that has only just come does not count: it may be the first move."""
        fresh = self.just_come(t)
        stocks = [place for place in self.face_up() if place not in fresh]
        inside = len(set(stocks).intersection(self.inside()))
        if len(stocks) + 1 == (self._players or rules.MIN_PLAYERS):
            stocks += self._wild_stock(self._seated(stocks))
        players = self._players or (inside if inside >= rules.MIN_PLAYERS else len(stocks))
        if not rules.MIN_PLAYERS <= players <= min(len(stocks), rules.MAX_PLAYERS):
            return None
        self._dealt = set(stocks)
        stocks = stocks[:players]
        seating = self._seated(stocks)
        if sum(not self._tops[place].at_edge for place in self._backs()) == 1:
            self._draw_pile = seating.draw_pile
        if self._players or players == rules.MAX_PLAYERS:
            return seating
        wild = self._wild_stock(seating)
        return self._seated(stocks + wild) if wild else seating

    def _backs(self) -> list[int]:
        return [place for place, laid in self.showing().items() if laid.card == BACK]

    def _seated(self, stocks: list[int]) -> Seating:
        backs = {place: self._tops[place].pose for place in self._backs() if place not in stocks}
        return Seating({place: self._tops[place].pose for place in stocks}, backs)

    def _wild_stock(self, seating: Seating) -> list[int]:
        return [place for place in self._backs() if self._may_be_a_wild_stock(place, seating)][:1]

    def _may_be_a_wild_stock(self, place: int, seating: Seating) -> bool:
        """A doubtful back that lies just where another player's stock would."""
        return (
            self._tops[place].odds[rules.WILD - 1] > MIGHT_BE
            and seating.draw_pile not in (None, place)
            and not (place in self._no_stocks or self.is_held(place))
            and self._lies_apart(place, seating)
        )
