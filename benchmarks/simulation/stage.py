"""The demo's stage, for players with habits: they toss, linger, dig, and hold cards in view."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from referee.rules import WILD
from skipbo.demo.layout import Layout, Spot
from skipbo.demo.stage import BACK, Hand, Key, Lying, PlainManner, PlainStage

MM = 1 / 57  # in card widths
GRIP = 0.3  # card widths from the middle of a fan to the fingertips that hold it
HAND_STEP, HAND_TURN = 0.2, 0.16  # between the cards of a hand: card widths, and radians
SWAY, SWAY_RATES = 0.07, (0.9, 2.3)  # of a hand that is held: card widths, and radians a second
FIRST_PROP = BACK + 1  # the faces from here on are the artwork's props
OTHER_SHOULDER = 3.5  # card widths to the player's left
JOLT, JOLTED_CARDS = 0.7 * MM, 2  # how far a landing shifts the cards under it, and how many


class Flight(NamedTuple):
    """A card on its way with no hand holding it."""

    start_t: float
    end_t: float
    start: Lying
    end: Lying

    def card_at(self, t: float) -> tuple[Lying, complex]:
        """With its velocity."""
        rate = math.pi / 2 / (self.end_t - self.start_t)
        done = math.sin(rate * (t - self.start_t))
        velocity = (self.end.at - self.start.at) * rate * math.cos(rate * (t - self.start_t))
        at = self.start.at + (self.end.at - self.start.at) * done
        turn = math.remainder(self.end.angle - self.start.angle, math.pi)
        return self.end._replace(at=at, angle=self.end.angle - turn * (1 - done)), velocity


class Throw(NamedTuple):
    """How a card is sent to its pile. Distances are from there, towards the player."""

    let_go: tuple[float, float]  # the least and the most
    fingers_end: float | None  # None if they stay where they let go
    seconds: float
    mess: float  # times the table's own, for the angle; half as much for the spot


TOSS = Throw(let_go=(1.3, 3.0), fingers_end=None, seconds=0.3, mess=3.0)
SLIDE = Throw(let_go=(1.6, 2.4), fingers_end=0.9, seconds=0.7, mess=1.5)


@dataclass(frozen=True)
class Manner(PlainManner):
    wild_turn: float = 0.0  # radians, for a wild on a building pile
    other_hand: float = 0.0  # the chance that a reach is made with it
    lingering: float = 0.0  # that a hand goes straight on to its next card
    jolts: float = 0.0  # that a landing shifts the cards under it
    # From a stock's top card to the rest of it, if that lies apart: outwards, and to the left.
    stock_rest: complex = 0j


def _sway(seat: int, t: float) -> complex:
    return sum(cmath.rect(SWAY, rate * t + seat) for rate in SWAY_RATES)


class Stage(PlainStage):
    manner: Manner

    def __init__(self, layout: Layout, manner: Manner, rng: Random) -> None:
        self.flights: list[Flight] = []
        self.fans: dict[int, list[tuple[float, tuple[int, ...]]]] = {}  # held in view, by seat
        self.resting: dict[int, complex] = {}  # by seat: the fingertips of an arm on the table
        self._shifts: dict[Spot, complex] = {}
        self._paused_until = -math.inf  # after the last withdrawal
        self._is_lingering = False
        super().__init__(layout, manner, rng)

    def above_the_table(self, t: float) -> list[Hand]:
        flying = [Hand(0, card.at, 0j, (card,), velocity) for card, velocity in self.flying_at(t)]
        fans = [self._holding(seat, fan) for seat, fan in self.fans_at(t).items()]
        return [*flying, *fans, *self.resting_at(t), *self.hands_at(t)]

    def _holding(self, seat: int, fan: tuple[Lying, ...]) -> Hand:
        grip = fan[len(fan) // 2].at + GRIP * self.layout.outward(seat)
        return Hand(seat, grip, self.layout.shoulder(seat), fan)

    def flying_at(self, t: float) -> list[tuple[Lying, complex]]:
        last = bisect_right(self.flights, t, key=lambda flight: flight.start_t)
        return [f.card_at(t) for f in self.flights[max(0, last - 2) : last] if t < f.end_t]

    def fans_at(self, t: float) -> dict[int, tuple[Lying, ...]]:
        """The hands of cards that are held in view, by seat."""
        held = {}
        for seat, changes in self.fans.items():
            last = bisect_right(changes, t, key=lambda change: change[0])
            if last and (faces := changes[last - 1][1]):
                shift = _sway(seat, t) + self.layout.outward(seat) * 0.2
                held[seat] = self.fanned(seat, faces, shift)
        return held

    def resting_at(self, t: float) -> list[Hand]:
        shoulder = self.layout.shoulder
        return [Hand(s, at + _sway(s, t / 4), shoulder(s)) for s, at in self.resting.items()]

    def by_habit(self, chance: float) -> bool:
        """Draws no number for a habit that the table lacks, so its other games stay the same."""
        return bool(chance) and self.rng.random() < chance

    def fanned(self, seat: int, faces: Sequence[int], shift: complex) -> tuple[Lying, ...]:
        spot = Spot("hand", seat)
        at, angle = self.layout.position(spot) + shift, self.layout.angle(spot)
        right = self.layout.outward(seat) * -1j
        steps = [(face, index - (len(faces) - 1) / 2) for index, face in enumerate(faces)]
        return tuple(
            Lying(face, at + right * HAND_STEP * step, angle + HAND_TURN * step, 0)
            for face, step in steps
        )

    def hold_in_view(self, seat: int, faces: Sequence[int]) -> None:
        self.fans.setdefault(seat, []).append((self.t, tuple(faces)))

    def spread(self, seat: int, faces: Sequence[int]) -> None:
        """Lays a hand of cards on the table."""
        cards = self.fanned(seat, faces, self.scatter(2 * self.manner.mess))
        self.set(Spot("hand", seat), tuple(map(self._laid, cards)))

    def move_spot(self, spot: Spot, to: complex) -> None:
        self._shifts[spot] = to - self.layout.position(spot)

    def shift_spot(self, spot: Spot, by: complex) -> None:
        self._shifts[spot] = self._shifts.get(spot, 0) + by

    def _position(self, spot: Spot) -> complex:
        return super()._position(spot) + self._shifts.get(spot, 0)

    def _to_the_rest(self, spot: Spot) -> complex:
        is_a_stock = spot.kind == "stock"
        return self.layout.outward(spot.seat) * self.manner.stock_rest if is_a_stock else 0j

    def top_of(self, spot: Spot) -> complex:
        is_face_down = any(card.face == BACK for card in self.piles.get(spot, ())[-1:])
        return super().top_of(spot) + self._to_the_rest(spot) * is_face_down

    def set(self, spot: Spot, cards: tuple[Lying, ...]) -> None:
        if way := self._to_the_rest(spot):
            rest = tuple(card._replace(at=card.at + way) for card in cards if card.face == BACK)
            if rest != self.piles.get(apart := Spot("rest", spot.seat)):
                super().set(apart, rest)
            self.changes.append((self.t, spot, cards[len(rest) :]))
            self.piles[spot] = cards
        else:
            super().set(spot, cards)

    def put(self, spot: Spot, face: int) -> None:
        if self._to_the_rest(spot) and self._held and face != BACK:
            self.hold(face)
            self.drop(spot)
        else:
            super().put(spot, face)

    def placed(self, spot: Spot, face: int, depth: int) -> Lying:
        card = super().placed(spot, face, depth)
        if face == WILD and spot.kind == "build":
            return card._replace(angle=card.angle + self.manner.wild_turn)
        return card

    def push(self, spot: Spot, by: complex) -> None:
        """Lays the whole pile out afresh, so far from where it was."""
        self.shift_spot(spot, by)
        cards = self.piles[spot]
        self.set(spot, tuple(self._relaid(spot, card, depth) for depth, card in enumerate(cards)))

    def linger(self, seat: int) -> None:
        """Now and then calls off the withdrawal just made, so that the next reach goes on."""
        has_just_left = self.t == self._paused_until and self.reaches[-1].seat == seat
        if has_just_left and self.by_habit(self.manner.lingering):
            keys = self.reaches[-1].keys
            if keys[-1].carried is None:
                keys.pop()
                self.t, self._is_lingering = keys[-1].t, True

    def _enter(self, seat: int, shoulder: complex) -> None:
        if not self._is_lingering:
            if self.by_habit(self.manner.other_hand):
                shoulder += self.layout.outward(seat) * 1j * OTHER_SHOULDER
            super()._enter(seat, shoulder)
        self._is_lingering = False

    def withdraw(self) -> None:
        super().withdraw()
        self._paused_until = self.t

    def pull_out(self, spot: Spot, depth: int) -> None:
        """Takes a covered card, which shifts those that lie on it."""
        cards = self.piles[spot]
        self.go(cards[depth].at, dwell_s=0.6)
        self.set(spot, (*cards[:depth], *map(self._jogged, cards[depth + 1 :])))
        self._held = cards[depth]

    def tuck_in(self, spot: Spot, depth: int) -> None:
        assert self._held
        cards, card = self.piles[spot], self._relaid(spot, self._held, depth)
        self._bring(card, dwell_s=0.6)
        self.set(spot, (*cards[:depth], card, *map(self._jogged, cards[depth:])))
        self._held = None

    def _jogged(self, card: Lying) -> Lying:
        at = card.at + self.scatter(self.manner.mess)
        return card._replace(at=at, serial=next(self._serials))

    def drop(self, spot: Spot, under: Sequence[int] = (), step: complex = 0j) -> None:
        """The faces `under` the held card come with it, each a step further from it."""
        assert self._held
        top = self._relaid(spot, self._held, len(self.piles.get(spot, ())))
        run = [
            Lying(face, step * (len(under) - index), math.pi * self.rng.randrange(2), 0)
            for index, face in enumerate(under)
        ]
        self._bring(top, tuple(run))
        below = [card._replace(at=top.at + card.at, angle=top.angle + card.angle) for card in run]
        self._land(spot, [*below, top])

    def _land(self, spot: Spot, cards: Sequence[Lying]) -> None:
        if self.by_habit(self.manner.jolts):
            lower = self.piles.get(spot, ())
            jolted = (c._replace(at=c.at + self.scatter(JOLT)) for c in lower[-JOLTED_CARDS:])
            self.piles[spot] = (*lower[:-JOLTED_CARDS], *jolted)
        super()._land(spot, cards)

    def send(self, spot: Spot, throw: Throw) -> None:
        """Like `drop`, but the fingertips never come onto the pile."""
        assert self._held
        cards, mess = self.piles.get(spot, ()), self.manner.mess * throw.mess
        card = self._relaid(spot, self._held, len(cards))
        angle = card.angle + self.rng.gauss(0, mess)
        card = card._replace(at=card.at + self.scatter(mess / 2), angle=angle)
        home = self.reaches[-1].shoulder - card.at
        home /= abs(home)
        start = self._held._replace(at=card.at + home * self.rng.uniform(*throw.let_go))
        self.go(start.at, dwell_s=0.05)
        self.flights.append(Flight(self.t, self.t + throw.seconds, start, card))
        self.t, self._held = self.t + throw.seconds, None
        fingers = start.at if throw.fingers_end is None else card.at + home * throw.fingers_end
        self.reaches[-1].keys.append(Key(self.t, fingers))
        self._land(spot, [card])
