"""A line-up: which piles are stocks and when the game began, with an estimate of its cost."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator
from typing import NamedTuple

from referee import rules
from referee.entries import Join, Options
from referee.inference import costs
from referee.inference.belief import BACK, Belief, Pile, Role
from referee.inference.hypothesis import Hypothesis
from referee.inference.log import Candidate, Log, Start
from referee.inference.seating import Seating
from referee.rules import UNKNOWN


class Lineup:
    def __init__(
        self,
        log: Log,
        start: Start,
        stocks: Collection[Candidate],
        draw_pile: Candidate | None,
        join: Join | None,
    ) -> None:
        self.start, self.stocks = start, sorted(stocks, key=lambda stock: stock.place)
        self.name = start.position, [stock.place for stock in self.stocks]
        self._log, self._draw_pile, self._join = log, draw_pile, join
        self._reaches, self._noted = log.reaches, len(log.reaches)
        self._seating = self._new_seating()
        self._facing = self._seating.facing
        self._layout = self._seating.oddness() + self._not_as_said(log)
        chairs = [chair.place for chair in self._seating.chairs]
        for stock in self.stocks:
            arm = stock.first.hand.arm if stock.first.is_before_play else None
            arm_cost = self._seating.arm_cost(chairs.index(stock.place), arm)
            self._layout += costs.PLAYER + min(costs.ODD_STOCK, arm_cost)
        # By index of the log's faces: the cost of those before it, after a deal and in mid-game.
        self._first = bisect_left(log.faces, start.position, key=lambda pile: pile.came)
        self._other_piles = [(0.0, 0.0)]
        # If it is mid-game: each chair's row so far, and then the building piles.
        self._found = [*([self._seating.poses[place]] for place in chairs), []]

    def is_laid_out_right(self) -> bool:
        """Not once arms have shown that somebody sits on another side than was guessed."""
        for reach in self._reaches[self._noted :]:
            self._seating.note_arm(*reach)
        self._noted = len(self._reaches)
        return self._seating.facing == self._facing

    def catch_up(self) -> Iterator[int]:
        """Weighs the piles that have come since it last did. Yields the work that it does."""
        for pile in self._log.faces[self._first + len(self._other_piles) - 1 :]:
            dealt, under_way = self._other_piles[-1]
            as_dealt, as_found = (0.0, 0.0) if pile in self.stocks else self._other_pile(pile)
            self._other_piles.append((dealt + as_dealt, under_way + as_found))
            yield 1

    def estimate(self) -> float:
        """What the log should come to, as far as its piles tell without being replayed."""
        return self._log.idle_costs[self.start.position] + self.outlook(self.start.position)

    def outlook(self, position: int) -> float:
        """Its own cost, and an estimate of what it gains or loses from this point of the log on."""
        index = bisect_left(self._log.faces, position, key=lambda pile: pile.came) - self._first
        total = self._other_piles[-1]
        past = self._other_piles[min(max(0, index), len(self._other_piles) - 1)]
        under_way = costs.UNDER_WAY * (not self._join and index <= 0)
        to_come = min(total[0] - past[0], total[1] - past[1] + under_way)
        turned = sum(at >= position for stock in self.stocks for at in stock.turned_again)
        to_come += costs.TURNED_UP * turned
        return self._layout + to_come + sum(stock.doubt for stock in self.stocks)

    def hypothesis(self, options: Options, is_clockwise: bool) -> Hypothesis:
        seating = self._new_seating()
        seating.poses = self.start.poses | seating.poses
        beliefs = self._beliefs(seating, options, 1 if is_clockwise else -1)
        hypothesis = Hypothesis(self._log, self.start.position, seating, beliefs, self.stocks)
        hypothesis.beam.span = costs.NARROW_SPAN
        return hypothesis

    def _new_seating(self) -> Seating:
        """A seating learns as it is replayed, so each replay needs its own."""
        backs = {self._draw_pile.place: self._draw_pile.pose} if self._draw_pile else {}
        stocks = {stock.place: stock.pose for stock in self.stocks}
        return Seating(stocks, backs, self._reaches[: self._noted])

    def _not_as_said(self, log: Log) -> float:
        said = self._join.stock_tops if self._join else ()
        faces = [log.latest[chair.place].card for chair in self._seating.chairs]
        return sum(
            costs.ODD_STOCK + costs.NO_ROOM * (card not in faces)
            for card, face in zip(said, faces, strict=False)
            if card not in (UNKNOWN, face)
        )

    def _other_pile(self, pile: Candidate) -> tuple[float, float]:
        """The cost of its first card, if the game was seen from its deal, and if it was not."""
        seen, seating = pile.first, self._seating
        if seen.top and seen.top.at_edge:
            return costs.STRAY_AT_EDGE, costs.STRAY_AT_EDGE
        found = costs.STRAY_APART
        if seen.is_early and not seen.hand.was_brought:
            *rows, builds = self._found
            placing = seating.placing_among(rows, builds, pile.pose, is_joined=True)
            roles = [*placing.discard, placing.build]
            self._found[roles.index(min(roles))].append(pile.pose)
            found = min(found, costs.FOUND_IN_PLAY + min(roles))
        return costs.STRAY_APART, found

    def _beliefs(self, seating: Seating, options: Options, way: int) -> list[Belief]:
        """One for each player who might start."""
        players, showing, join = len(self.stocks), self.start.showing, self._join
        teams = rules.opposite_partners(players) if options.partners else ()
        sizes = join.stock_left if join else options.stock_sizes(players)
        beliefs = []
        for first in [join.turn] if join else range(players):
            chairs = tuple((first + way * turn) % players for turn in range(players))
            piles = {place: Pile(Role.OTHER, cards=(laid,)) for place, laid in showing.items()}
            table = rules.deal((UNKNOWN,) * players, sizes, 1, teams, options.allow)
            for seat, chair in enumerate(chairs, 1):
                laid = showing.get(place := seating.chairs[chair].place)
                piles[place] = Pile(Role.STOCK, seat, cards=(laid,) if laid else ())
                top = laid.card if laid and laid.card != BACK else UNKNOWN
                table = table.with_stock(seat, top, sizes[chair])
            belief = Belief(0.0, table, chairs, piles, habits=options.habits)
            beliefs.append(belief._replace(is_under_way=join is not None))
        return beliefs


class Contender(NamedTuple):
    """A line-up, and the way that play goes round it.

    No belief can change that later, so each way is replayed apart and may overtake at any time.
    """

    lineup: Lineup
    is_clockwise: bool

    @property
    def oddness(self) -> float:
        return costs.OTHER_WAY_ROUND * (not self.is_clockwise)

    def outlook(self, position: int) -> float:
        return self.lineup.outlook(position) + self.oddness


def contenders(lineups: Collection[Lineup]) -> set[Contender]:
    return {
        Contender(lineup, is_clockwise)
        for lineup in lineups
        for is_clockwise in (True, False)
        if is_clockwise or len(lineup.stocks) > rules.MIN_PLAYERS
    }


def likeliest_draw_pile(log: Log, stocks: Collection[Candidate]) -> Candidate | None:
    """The back that hands come to most, or else the one nearest the middle."""
    places = {stock.place for stock in stocks}
    middle = [math.fsum(s.pose.centre[axis] for s in stocks) / len(stocks) for axis in (0, 1)]

    def unlikeliness(pile: Candidate) -> float:
        way = costs.PER_WIDTH_ASIDE * math.dist(pile.pose.centre, middle)
        return way + min(pile.cost, costs.STRAY_APART) - costs.LAPSE * pile.draws

    backs = (c for c in log.candidates.values() if c.may_be_drawn_from and c.place not in places)
    return min(backs, key=unlikeliness, default=None)
