"""Before the first move: finds the stocks among the cards on the table."""

from referee import rules
from referee.inference.belief import BACK, Laid
from referee.inference.evidence import TOUCHED
from referee.inference.seating import Seating
from referee.observation import Observation, Top

STEADY_S = 0.8
MIGHT_BE_A_BACK = 0.01


def _card(top: Top) -> rules.Card:
    return top.odds.index(max(top.odds)) + 1


class Dealing:
    def __init__(self, players: int | None) -> None:
        self._players = players
        self._tops: dict[int, Top] = {}
        self._since: dict[int, float] = {}
        self.turned_up: set[int] = set()
        self._dealt: set[int] = set()

    def note(self, observation: Observation) -> None:
        for place, top, _, touch in observation.sightings:
            old = self._tops.pop(place, None)
            if touch and touch.miss < TOUCHED:
                self._dealt.add(place)
            lay_face_down = (
                old and _card(old) == BACK and observation.t - self._since[place] > STEADY_S
            )
            if lay_face_down and top and _card(top) != BACK and not top.at_edge:
                self.turned_up.add(place)
            if top:
                self._tops[place] = top
                if old is None or _card(old) != _card(top):
                    self._since[place] = observation.t

    def showing(self) -> dict[int, Laid]:
        """With no back in sight, a wild that might be one is taken for the draw pile."""
        cards = {place: Laid(_card(top), top.look) for place, top in self._tops.items()}
        likeliest = max(cards, key=lambda place: self._tops[place].odds[BACK - 1], default=None)
        if likeliest and self._tops[likeliest].odds[BACK - 1] > MIGHT_BE_A_BACK:
            cards[likeliest] = cards[likeliest]._replace(card=BACK)
        return cards

    def face_up(self) -> list[int]:
        """Likeliest stocks first: clear of the picture's edge, and longest on the table."""
        places = [place for place, laid in self.showing().items() if laid.card != BACK]
        return sorted(places, key=lambda place: (self._tops[place].at_edge, self._since[place]))

    def latecomers(self, t: float) -> list[int]:
        """Cards that a hand put down or turned up, unlike a hand of cards that drifts into view."""
        return [p for p in self._inside() if p in self._dealt and t - self._since[p] >= STEADY_S]

    def _inside(self) -> list[int]:
        return [place for place in self.face_up() if not self._tops[place].at_edge]

    def seating(self, t: float) -> Seating | None:
        stocks = self.face_up()
        inside = len(self._inside())
        players = self._players or (inside if inside >= rules.MIN_PLAYERS else len(stocks))
        if not rules.MIN_PLAYERS <= players <= min(len(stocks), rules.MAX_PLAYERS):
            return None
        if any(t - self._since[place] < STEADY_S for place in stocks[:players]):
            return None
        backs = {p: self._tops[p].pose for p, laid in self.showing().items() if laid.card == BACK}
        return Seating({place: self._tops[place].pose for place in stocks[:players]}, backs)
