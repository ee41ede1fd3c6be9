"""The beliefs that a seating starts from, and what that seating costs before anything is played."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee import rules
from referee.inference import costs
from referee.inference.belief import BACK, Belief, Habit, Pile, Role
from referee.inference.log import Candidate, Log, Start
from referee.inference.seating import Seating
from referee.rules import UNKNOWN, Card, Code


@dataclass(frozen=True)
class Options:
    players: int | None = None
    stock: int | None = None
    partners: bool = False
    stocks: tuple[int | None, ...] = ()  # by chair, for those who are not dealt `stock`
    allow: tuple[Code, ...] = ()

    def stock_sizes(self, players: int) -> tuple[int, ...]:
        """By chair."""
        own = (*self.stocks, *[None] * players)[:players]
        return tuple(size or self.stock or rules.usual_stock(players) for size in own)


class Join(NamedTuple):
    """What the players say about a game that is under way."""

    stock_left: tuple[int, ...]  # by chair, clockwise from the bottom of the picture
    turn: int  # a chair
    stock_tops: tuple[Card, ...] = ()  # by chair, as far as the players have said


class Opening:
    def __init__(
        self,
        log: Log,
        start: Start,
        stocks: Sequence[Candidate],
        draw_pile: Candidate | None,
        join: Join | None,
    ) -> None:
        self.start, self.stocks, self._join = start, stocks, join
        self._draw_pile = draw_pile
        self._seating = self.new_seating()
        self.prior = self._seating.oddness() + self._not_as_said(log)
        chairs = [chair.place for chair in self._seating.chairs]
        for stock in stocks:
            arm = self._seating.arm_cost(chairs.index(stock.place), stock.brought_by)
            self.prior += costs.PLAYER + stock.cost + min(costs.ODD_STOCK, arm)
        # What the replay should come to once it has met every pile that came before play.
        self.estimate = self.prior + log.idle_costs[start.position] + self._other_piles()

    def new_seating(self) -> Seating:
        """A seating learns as it is replayed, so each replay needs its own."""
        backs = {self._draw_pile.place: self._draw_pile.pose} if self._draw_pile else {}
        return Seating({stock.place: stock.pose for stock in self.stocks}, backs)

    def _not_as_said(self, log: Log) -> float:
        said = self._join.stock_tops if self._join else ()
        faces = [log.latest[chair.place].card for chair in self._seating.chairs]
        return sum(
            costs.ODD_STOCK + costs.NO_ROOM * (card not in faces)
            for card, face in zip(said, faces, strict=False)
            if card not in (UNKNOWN, face)
        )

    def _other_piles(self) -> float:
        places = {stock.place for stock in self.stocks}
        rows = [[self._seating.poses[chair.place]] for chair in self._seating.chairs]
        as_strays, in_play = 0.0, 0.0 if self._join else costs.UNDER_WAY
        for pile in self.start.found:
            if pile.place not in places:
                build, discards, stray = self._seating.placing_among(rows, [], pile.pose)
                stray, placing = (
                    costs.STRAY_AT_EDGE if pile.at_edge else stray,
                    min(build, *discards),
                )
                stray = min(stray, costs.STRAY_APART)
                as_strays += stray
                in_play += min(stray, costs.FOUND_IN_PLAY + placing) if pile.was_there else stray
        return min(as_strays, in_play)

    def beliefs(self, options: Options) -> list[Belief]:
        """One for each player who might start, and each way round."""
        players, showing, join = len(self.stocks), self.start.showing, self._join
        teams = rules.opposite_partners(players) if options.partners else ()
        sizes = join.stock_left if join else options.stock_sizes(players)
        beliefs = []
        for first in [join.turn] if join else range(players):
            for way in (1, -1) if players > rules.MIN_PLAYERS else (1,):
                chairs = tuple((first + way * turn) % players for turn in range(players))
                piles = {place: Pile(Role.OTHER, cards=(laid,)) for place, laid in showing.items()}
                table = rules.deal((UNKNOWN,) * players, sizes, 1, teams, options.allow)
                for seat, chair in enumerate(chairs, 1):
                    laid = showing.get(place := self._seating.chairs[chair].place)
                    piles[place] = Pile(Role.STOCK, seat, cards=(laid,) if laid else ())
                    top = laid.card if laid and laid.card != BACK else UNKNOWN
                    table = table.with_stock(seat, top, sizes[chair])
                habits = Habit.UNDER_WAY if join else Habit(0)
                cost = costs.TO_THE_RIGHT * (way < 0)
                beliefs.append(Belief(cost, table, chairs, piles, habits=habits))
        return beliefs


def likeliest_draw_pile(log: Log, stocks: Sequence[Candidate]) -> Candidate | None:
    """The back that hands come to most, or else the one nearest the middle."""
    places = {stock.place for stock in stocks}
    middle = [sum(stock.pose.centre[axis] for stock in stocks) / len(stocks) for axis in (0, 1)]

    def unlikeliness(pile: Candidate) -> float:
        way = costs.PER_WIDTH_ASIDE * math.dist(pile.pose.centre, middle)
        return way + pile.cost - costs.STOCK_LEFT_FACE_DOWN * log.draws.get(pile.place, 0)

    backs = (c for c in log.candidates.values() if not (c.is_face_up or c.place in places))
    return min(backs, key=unlikeliness, default=None)
