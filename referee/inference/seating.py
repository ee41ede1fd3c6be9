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
from referee.inference.belief import BACK, Belief, Role
from referee.observation import Point, Pose

# A stock lies at its player's right, upright to them, with the discard piles in its row.
PLAYER_BEHIND_STOCK, PLAYER_LEFT_OF_STOCK = 2.5, 2.0
NEXT_PILE = 1.7  # between the centres of two piles side by side
ROW_LENGTH, ROW_DEPTH = 6.5, 1.3  # a stock and four discard piles; less than a card's length
SMALL_CARD = 0.82  # of the other stocks: smaller than distance explains, so printed on the box
ARM_SPREAD = 1.9  # of where one player's arm enters the picture
ARM_ANGLE_SPREAD = math.radians(28)
ARMS_REMEMBERED, ARMS_TO_TRUST = 12, 3
# Between the middle (0) and a player's row (1), where building ends and discarding begins.
BORDER, BORDER_SHARPNESS = 0.6, 20.0
# Seen from the middle, most players sit a little to the left of their stock.
TOWARDS_THE_PLAYER = cmath.rect(1, 0.3)

Reach = tuple[Point, Pose]  # where an arm came in, and the card that it touched


class Chair(NamedTuple):
    place: int
    stock: complex
    outward: complex  # as the stock lies
    side: complex  # roughly where the player is, by their arm too, since a stock may lie anyhow
    is_crosswise: bool = False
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


class Placing(NamedTuple):
    build: float
    discard: tuple[float, ...]  # by seat
    stray: float


def _dot(a: complex, b: complex) -> float:
    return (a * b.conjugate()).real


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1j


def _at(pose: Pose) -> complex:
    return complex(*pose.centre)


def _spot(pose: Pose) -> tuple[complex, complex]:
    """Its centre, and four times its angle, so that a card turned by a quarter is as square."""
    across = complex(*pose.across)
    return complex(*pose.centre), (across / abs(across)) ** 4


def _nearest(spots: Sequence[tuple[complex, complex]], point: complex) -> tuple[complex, complex]:
    return min(spots, key=lambda spot: abs(spot[0] - point))


def _bell(gap: float, spread: float) -> float:
    return (gap / spread) ** 2 / 2


def _ramp(excess: float) -> float:
    return math.log1p(math.exp(min(costs.MISPLACED, excess * BORDER_SHARPNESS)))


def _row_distance(from_hub: complex) -> float:
    """Between the middle and a row. Piles that lie far along the row's line say little of it."""
    trust = 1 / (1 + (from_hub.imag / ROW_LENGTH) ** 4)
    return max(NEXT_PILE, trust * from_hub.real + (1 - trust) * 2 * NEXT_PILE)


class Seating:
    def __init__(
        self, stocks: Mapping[int, Pose], backs: Mapping[int, Pose], reaches: Iterable[Reach] = ()
    ) -> None:
        """The back nearest the middle is the draw pile."""
        self.middle = sum(map(_at, stocks.values())) / len(stocks)
        self.draw_pile = min(backs, key=lambda p: abs(_at(backs[p]) - self.middle), default=None)
        self._hub = self.middle if self.draw_pile is None else _at(backs[self.draw_pile])
        self.poses = {**stocks, **backs}
        self._sides = dict.fromkeys(stocks, 0j)  # by stock: the sum of the ways to the nearest arms
        self._other_side = 0.0  # the cost of a player sitting on the other side of their stock
        for origin, touched in reaches:
            self._note_side(complex(*origin), touched)
        chairs = self._oriented(stocks)
        among_them = sum(chair.player for chair in chairs) / len(chairs)
        chairs.sort(key=lambda chair: cmath.phase(chair.player - among_them))
        nearest = chairs.index(max(chairs, key=lambda chair: chair.player.imag))
        self.chairs = chairs[nearest:] + chairs[:nearest]
        self._arms = [deque[complex](maxlen=ARMS_REMEMBERED) for _ in chairs]
        self._placed: Pose | None = None
        self._placings: dict[Hashable, Placing] = {}

    @property
    def facing(self) -> list[complex]:
        return [chair.outward for chair in self.chairs]

    def oddness(self) -> float:
        """The cost of stocks lying as these do."""
        cost = costs.OTHER_WAY_ROUND * (self.chairs[0].handed < 0)
        off_centre = costs.PER_WIDTH_ASIDE * abs(self._hub - self.middle)
        cost += costs.ODD_STOCK if self.draw_pile is None else min(costs.ODD_STOCK, off_centre)
        sizes = sorted(self.poses[chair.place].size for chair in self.chairs)
        cost += costs.NO_ROOM * (sizes[0] < SMALL_CARD * sizes[1])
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
        self._sides[place] = self._sides.pop(self.chairs[chair].place)
        self.chairs[chair] = self.chairs[chair]._replace(place=place, stock=_at(self.poses[place]))

    def note_arm(self, origin: Point, touched: Pose) -> None:
        self._note_side(complex(*origin), touched)
        self.chairs = self._oriented(chair.place for chair in self.chairs)

    def _note_side(self, origin: complex, touched: Pose) -> None:
        """An arm most likely belongs to the nearest stock, and shows which side its player is.

        One that reaches far across the table comes in elsewhere, and may be a neighbour's.
        """
        place = min(self._sides, key=lambda place: abs(origin - _at(self.poses[place])))
        stock = _at(self.poses[place])
        if abs(_at(touched) - stock) < ROW_LENGTH and abs(self._sides[place]) < ARMS_REMEMBERED:
            self._sides[place] += _unit(origin - stock)

    def _oriented(self, stocks: Iterable[int]) -> list[Chair]:
        chairs = [self._chair(place, self.poses[place]) for place in stocks]
        # Rows run from the stocks towards the middle. Side by side, that says nothing.
        leftwards = sum(_dot(self.middle - c.stock, c.left) for c in chairs) / len(chairs)
        self._other_side = costs.UNUSUAL_SEATING * min(1.0, abs(leftwards) / NEXT_PILE)
        return [chair._replace(handed=-1 if leftwards < -1 else 1) for chair in chairs]

    def _chair(self, place: int, pose: Pose) -> Chair:
        axis, side = _unit(complex(*pose.across)) * 1j, self._sides[place]
        aways = [_at(pose) - self.middle, _at(pose) - self._hub]
        is_crosswise = max(abs(_dot(axis, away)) for away in aways) < ROW_DEPTH
        # Stocks may lie side by side, far from the draw pile, so only an arm can show it.
        axis *= 1j if is_crosswise and abs(_dot(axis, side)) < abs(side) / 2 else 1
        side /= max(2.0, abs(side))  # One arm may be a neighbour's, so it counts for half.
        way = _unit(_unit(sum(aways)) * TOWARDS_THE_PLAYER + 2 * side)
        outward = axis if _dot(axis, way) > 0 else -axis
        return Chair(place, _at(pose), outward, _unit(outward + way * abs(side)), is_crosswise)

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
        key = (belief.chairs, *uses, *builds)  # Most beliefs agree on all of this.
        if key not in self._placings:
            rows = [[self.poses[chair.place]] for chair in self.chairs]
            for place, seat in uses:
                chair = belief.chairs[seat - 1]
                rows[chair] += [self.poses[place]] * (place != self.chairs[chair].place)
            by_chair = self.placing_among(rows, [self.poses[place] for place in builds], pose)
            by_seat = tuple(by_chair.discard[chair] for chair in belief.chairs)
            self._placings[key] = by_chair._replace(discard=by_seat)
        placing = self._placings[key]
        is_in_a_hand = placing.stray < costs.STRAY_CARD - costs.KNOWN_STRAY and any(
            pile.role is Role.OTHER
            and pile.cards
            and pile.cards[-1].card != BACK
            and math.dist(self.poses.get(place, pose).centre, pose.centre) < NEXT_PILE
            for place, pile in piles
        )
        stray = costs.STRAY_AT_EDGE if at_edge else placing.stray
        # Beside a stray card, the less a spot looks like a pile's, the more it looks like a hand's.
        beside = max(costs.KNOWN_STRAY, stray - (costs.STRAY_CARD - stray) - costs.STRAY_AT_EDGE)
        return placing._replace(stray=beside if is_in_a_hand else stray)

    def placing_among(
        self, rows: Sequence[Sequence[Pose]], builds: Sequence[Pose], pose: Pose
    ) -> Placing:
        """The rows go by chair, each with its stock first, and so do the discard costs."""
        point, own = _spot(pose)
        central = [*builds, *([] if self.draw_pile is None else [self.poses[self.draw_pile]])]
        hub_at, hub_turn = _nearest([*map(_spot, central)] or [(self.middle, 0j)], point)
        build, discard, stray = 0.0, [], costs.STRAY_CARD
        for chair, poses in zip(self.chairs, rows, strict=True):
            row = [*map(_spot, poses)]
            # Cards lie roughly square to their row, so together they show its direction. Where
            # they lie anyhow, a position says less about a pile.
            turns = own + sum(turn for _, turn in row[1:]) + (row[0][1] + hub_turn) / 2
            tidiness = abs(turns) / (len(row) + (1 + abs(hub_turn)) / 2)
            outward = chair.side * cmath.rect(1, cmath.phase(turns / chair.side**4) / 4)
            offset = (point - _nearest(row, point)[0]) / outward
            behind, aside = offset.real, abs(offset.imag)
            inside = BORDER - 1 - behind / _row_distance((point - hub_at) / outward - behind)
            inside *= max(tidiness, min(1.0, abs(inside)))
            outside = max(0.0, aside - ROW_LENGTH)
            outside += max(0.0, behind - ROW_DEPTH, -behind / 2 - ROW_DEPTH)
            astray = costs.PER_WIDTH_ASIDE * max(0.0, aside - NEXT_PILE)
            astray += costs.PER_WIDTH_ASTRAY * outside
            astray += costs.WRONG_SIDE * (_dot(point - chair.stock, chair.left) < 0)
            discard.append(_ramp(inside) + astray)
            build = max(build, _ramp(-inside))
            # Hands are laid behind a row, and the piles of a crooked row only seem to lie there.
            back = (behind - (aside + NEXT_PILE) * (1 - tidiness) / 4) / ROW_DEPTH
            back *= aside < ROW_LENGTH + NEXT_PILE
            stray = min(stray, max(costs.STRAY_BEHIND, costs.STRAY_CARD - costs.STRAY_APART * back))
        # Rows run into each other, so a new pile in a neighbour's is worth a question at most.
        discard = [min(cost, min(discard) + costs.FOUL + costs.MEDDLING) for cost in discard]
        from_middle = min(abs(point - self.middle), abs(point - hub_at))
        build += costs.PER_WIDTH_ASIDE * max(0.0, from_middle - NEXT_PILE)
        apart = max(costs.STRAY_APART, costs.STRAY_CARD - min(build, *discard))
        return Placing(build, tuple(discard), min(stray, apart))
