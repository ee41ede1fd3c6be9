"""Where the players sit, whose arm is whose, and what a pile in a new spot is likely to be.

Points are complex numbers, in card widths, with y downwards as in the picture.
"""

import cmath
import math
from collections import deque
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from referee.inference import costs
from referee.inference.belief import Belief, Role
from referee.inference.placing import Placing, Row, placing
from referee.observation import Point, Pose

# A stock lies at its player's right, upright to them, with the discard piles in its row.
PLAYER_BEHIND_STOCK, PLAYER_LEFT_OF_STOCK = 2.5, 2.0
NEXT_PILE = 1.7  # between the centres of two piles side by side
ROW_LENGTH, ROW_DEPTH = 6.5, 1.3  # a stock and four discard piles; less than a card's length
SMALL_CARD = 0.82  # of the other stocks: smaller than distance explains, so printed on the box
USUAL_SIZE = math.sqrt(88 / 57)  # of one card. A tall or untidy stock is outlined larger.
ARM_SPREAD = 1.9  # of where one player's arm enters the picture
ARM_ANGLE_SPREAD = math.radians(28)
ARMS_REMEMBERED, ARMS_TO_TRUST = 12, 3

Reach = tuple[Point, Pose]  # where an arm came in, and the card that it touched


class Chair(NamedTuple):
    place: int
    stock: complex
    outward: complex  # as the stock lies
    side: complex  # roughly where the player is, by their arm too, since a stock may lie anyhow
    arm: complex | None  # where it usually comes in
    is_crosswise: bool = False  # it lies as the building piles do, and nobody's arm is near
    handed: int = 1

    @property
    def left(self) -> complex:
        """The way that the row runs from the stock."""
        return self.outward * 1j * self.handed

    @property
    def player(self) -> complex:
        return self.stock + PLAYER_BEHIND_STOCK * self.outward + PLAYER_LEFT_OF_STOCK * self.left

    def offset(self, point: complex) -> complex:
        """From the stock: the real part is outwards, and the imaginary part along the row."""
        return (point - self.stock) / self.outward


def _dot(a: complex, b: complex) -> float:
    return (a * b.conjugate()).real


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1j


def _at(pose: Pose) -> complex:
    return complex(*pose.centre)


def _bell(gap: float, spread: float) -> float:
    return (gap / spread) ** 2 / 2


def _clockwise(chairs: Sequence[Chair], first: Chair) -> list[Chair]:
    """By their arms where those were seen, since a player may sit on either side of a stock."""
    spots = {c: c.player if c.arm is None else (c.stock + c.arm) / 2 for c in chairs}
    among_them = sum(spots.values()) / len(spots)
    in_order = sorted(chairs, key=lambda chair: cmath.phase(spots[chair] - among_them))
    return in_order[in_order.index(first) :] + in_order[: in_order.index(first)]


class Seating:
    def __init__(
        self, stocks: Mapping[int, Pose], backs: Mapping[int, Pose], reaches: Iterable[Reach] = ()
    ) -> None:
        """The back nearest the middle is the draw pile."""
        self.middle = sum(map(_at, stocks.values())) / len(stocks)
        self.draw_pile = min(backs, key=lambda p: abs(_at(backs[p]) - self.middle), default=None)
        self._hub = self.middle if self.draw_pile is None else _at(backs[self.draw_pile])
        self.poses = {**stocks, **backs}  # by place: of the first card there
        self.last_poses: dict[int, Pose] = {}
        self._sides: dict[int, list[complex]] = {place: [] for place in stocks}  # ways to its arms
        self._other_side = 0.0  # the cost of a player sitting on the other side of their stock
        for origin, touched in reaches:
            self._note_side(stocks, complex(*origin), touched)
        chairs = self._oriented(stocks)
        self.chairs = _clockwise(chairs, max(chairs, key=lambda chair: chair.player.imag))
        self._arms = [deque[complex](maxlen=ARMS_REMEMBERED) for _ in chairs]
        self._placed: Pose | None = None
        self._placings: dict[Hashable, Placing] = {}

    @property
    def facing(self) -> list[tuple[int, complex, bool]]:
        """How the stocks lie, in the order that the arms seen so far give them."""
        in_order = _clockwise(self.chairs, self.chairs[0])
        return [(chair.place, chair.outward, chair.is_crosswise) for chair in in_order]

    def oddness(self) -> float:
        """The cost of stocks lying as these do."""
        cost = costs.OTHER_WAY_ROUND * (self.chairs[0].handed < 0)
        off_centre = costs.PER_WIDTH_ASIDE * abs(self._hub - self.middle)
        cost += costs.ODD_STOCK if self.draw_pile is None else min(costs.ODD_STOCK, off_centre)
        sizes = sorted(self.poses[chair.place].size for chair in self.chairs)
        cost += costs.NO_ROOM * (sizes[0] < SMALL_CARD * min(sizes[1], USUAL_SIZE))
        for chair in self.chairs:
            cost += costs.CROSSWISE * (
                chair.is_crosswise and abs(chair.stock - self._hub) < ROW_LENGTH
            )
            is_central = self.draw_pile is not None and abs(chair.stock - self._hub) < NEXT_PILE
            cost += costs.NO_ROOM * is_central
        for first, second in combinations(self.chairs, 2):
            offsets = first.offset(second.stock), second.offset(first.stock)
            depth = ROW_DEPTH + PLAYER_BEHIND_STOCK * (_dot(first.outward, second.outward) > 0)
            in_row = any(abs(to.real) < depth and abs(to.imag) < ROW_LENGTH for to in offsets)
            is_beside = abs(first.stock - second.stock) < NEXT_PILE
            in_line = costs.IN_A_ROW * in_row * abs(_dot(first.outward, second.outward))
            cost += max(in_line, costs.NO_ROOM * is_beside)
        return cost

    def keep_order(self, stock_places: Sequence[int]) -> None:
        """The chairs were numbered in an earlier view, and the names go by those numbers."""
        self.chairs.sort(key=lambda chair: stock_places.index(chair.place))

    def move_stock(self, chair: int, place: int) -> None:
        self._sides[place] = self._sides[self.chairs[chair].place]
        self.chairs[chair] = self.chairs[chair]._replace(place=place, stock=_at(self.poses[place]))

    def note_arm(self, origin: Point, touched: Pose) -> None:
        stocks = [chair.place for chair in self.chairs]
        if self._note_side(stocks, complex(*origin), touched):
            self.chairs = self._oriented(stocks)

    def _note_side(self, stocks: Iterable[int], origin: complex, touched: Pose) -> bool:
        """An arm most likely belongs to the nearest stock, and shows which side its player is.

        One that reaches far across the table comes in elsewhere, and may be a neighbour's.
        """
        place = min(stocks, key=lambda place: abs(origin - _at(self.poses[place])))
        stock = _at(self.poses[place])
        tells = abs(_at(touched) - stock) < ROW_LENGTH and len(self._sides[place]) < ARMS_REMEMBERED
        tells &= origin - stock not in self._sides[place]  # A replay comes to its hindsight again.
        self._sides[place] += [origin - stock] * tells
        return tells

    def _oriented(self, stocks: Iterable[int]) -> list[Chair]:
        chairs = [self._chair(place, self.poses[place]) for place in stocks]
        # Rows run from the stocks towards the middle. Side by side, that says nothing.
        leftwards = sum(_dot(self.middle - c.stock, c.left) for c in chairs) / len(chairs)
        self._other_side = costs.UNUSUAL_SEATING * min(1.0, abs(leftwards) / NEXT_PILE)
        return [chair._replace(handed=-1 if leftwards < -1 else 1) for chair in chairs]

    def _chair(self, place: int, pose: Pose) -> Chair:
        axis, arms = _unit(complex(*pose.across)) * 1j, self._sides[place]
        side, arm = sum(map(_unit, arms), 0j), _at(pose) + sum(arms) / len(arms) if arms else None
        aways = [_at(pose) - self.middle, _at(pose) - self._hub]
        is_crosswise = max(abs(_dot(axis, away)) for away in aways) < ROW_DEPTH
        # Stocks may lie side by side, far from the draw pile, so only an arm can show it.
        axis *= 1j if is_crosswise and abs(_dot(axis, side)) < abs(side) / 2 else 1
        side /= max(2.0, abs(side))  # One arm may be a neighbour's, so it counts for half.
        way = _unit(_unit(sum(aways)) + 2 * side)
        outward = axis if _dot(axis, way) > 0 else -axis
        side = _unit(outward + way * abs(side))
        return Chair(place, _at(pose), outward, side, arm, is_crosswise and not arms)

    def learn_arm(self, chair: int, origin: Point) -> None:
        self._arms[chair].append(complex(*origin))

    def chair_costs(self, origin: Point | None) -> tuple[float, ...]:
        raw = [self.arm_cost(chair, origin) for chair in range(len(self.chairs))]
        return tuple(min(costs.MISREAD, cost - min(raw)) for cost in raw)

    def strangeness(self, origin: Point) -> float:
        """The cost of an arm that is nobody's, which speaks for a player who has been missed."""
        least = min(self.arm_cost(chair, origin) for chair in range(len(self.chairs)))
        return min(costs.ODD_STOCK, max(0.0, least - costs.UNUSUAL_SEATING))

    def arm_cost(self, number: int, arm: Point | None) -> float:
        if arm is None:
            return 0.0
        chair, seen, origin = self.chairs[number], self._arms[number], complex(*arm)
        aside = _dot(origin - chair.stock, chair.left)
        turn = cmath.phase((origin - self.middle) * (chair.stock - self.middle).conjugate())
        guesses = [costs.UNUSUAL_SEATING + _bell(turn, ARM_ANGLE_SPREAD)]
        if _dot(origin - chair.stock, chair.outward) > 0:
            guesses.append(_bell(aside - PLAYER_LEFT_OF_STOCK, ARM_SPREAD))
            guesses.append(self._other_side + _bell(aside + PLAYER_LEFT_OF_STOCK, ARM_SPREAD))
        if len(seen) < ARMS_TO_TRUST:
            return min(guesses)
        # Not the very nearest, so that a few moves given to the wrong player teach nothing.
        gap = sorted(abs(origin - known) for known in seen)[len(seen) // ARMS_TO_TRUST]
        return min(min(guesses) + 2 * costs.UNUSUAL_SEATING, _bell(gap, ARM_SPREAD))

    def placing(self, belief: Belief, pose: Pose, at_edge: bool) -> Placing:
        """What it costs to take a card in a fresh spot as each kind of pile."""
        piles = belief.piles.items()
        uses = [(place, pile.seat) for place, pile in piles if pile.seat]
        builds = [place for place, pile in piles if pile.role is Role.BUILD]
        if pose is not self._placed:
            self._placed, self._placings = pose, {}
        is_joined = belief.is_under_way
        key = (belief.chairs, is_joined, *uses, *builds)  # Most beliefs agree on all of this.
        if key not in self._placings:
            rows = [[self.poses[chair.place]] for chair in self.chairs]
            for place, seat in uses:
                chair = belief.chairs[seat - 1]
                rows[chair] += [self.poses[place]] * (place != self.chairs[chair].place)
            by_chair = self.placing_among(
                rows, [self.poses[place] for place in builds], pose, is_joined
            )
            by_seat = tuple(by_chair.discard[chair] for chair in belief.chairs)
            self._placings[key] = by_chair._replace(discard=by_seat)
        known = self._placings[key]
        stray = costs.STRAY_AT_EDGE if at_edge else known.stray
        others = (p for p, pile in piles if pile.role is Role.OTHER and pile.shows_a_face)
        if any(math.dist(self.poses.get(p, pose).centre, pose.centre) < NEXT_PILE for p in others):
            # Beside a stray card, it is one too unless the spot suits a pile better than a hand.
            unlike = stray - costs.STRAY_BEHIND - min(known.build, *known.discard)
            stray = min(stray, costs.KNOWN_STRAY + 2 * max(0.0, unlike))
        return known._replace(stray=stray)

    def placing_among(
        self,
        rows: Sequence[Sequence[Pose]],
        builds: Sequence[Pose],
        pose: Pose,
        is_joined: bool = False,
    ) -> Placing:
        """The rows go by chair, each with its stock first, and so do the discard costs."""
        draw = self.poses.get(self.draw_pile or 0)
        return placing(self.as_rows(rows), builds, draw, pose, is_joined)

    def out_of_row(self, chair: int, pose: Pose) -> float:
        """For a pile found in play, which no hand was seen to lay: whose is it, if a discard?"""
        along = _dot(_at(pose) - self.chairs[chair].stock, self.chairs[chair].left)
        beyond = max(0.0, abs(along) - ROW_LENGTH)
        return costs.WRONG_SIDE * (along < 0) + costs.PER_WIDTH_ASTRAY * beyond

    def as_rows(self, piles: Sequence[Sequence[Pose]]) -> list[Row]:
        return [
            Row(chair.side, chair.arm, stock, discards)
            for chair, (stock, *discards) in zip(self.chairs, piles, strict=True)
        ]
