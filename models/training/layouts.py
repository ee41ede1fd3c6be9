"""Made-up tables for the placing network: where families put their piles, tidily or not.

Points are complex numbers, in card widths, with y downwards. In a player's own terms, x runs to
their right and y towards them.
"""

import cmath
import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

NEAREST_PILES = 1.1  # between centres
SHARED_SIDE = (3.7, 5.5)  # from the middle of a side to each of two rows there
ROOM_TO_SCATTER = 2.6  # from the middle to the nearest row
TRIES = 12


class Lying(NamedTuple):
    at: complex
    turn: float


class Player(NamedTuple):
    stock: Lying
    discards: list[Lying]
    hands: list[Lying]  # where a hand of cards may be laid or held
    row: Lying
    neck: complex
    span: float  # from there to the right shoulder, or to the left one if that arm plays
    in_view: float  # how far behind the row the arm comes into the picture

    def arm_to(self, rng: Random, target: complex) -> complex:
        """Where it comes in."""
        outward = cmath.rect(1, self.row.turn) * 1j
        shoulder = self.neck + outward * -1j * self.span * rng.choice((1, 1, 1, 1, 1, -1))
        near, far = (((point - self.row.at) / outward).real for point in (target, shoulder))
        share = min(1.0, max(0.3, (self.in_view - near) / max(1.0, far - near)))
        return target + (shoulder - target) * share + complex(rng.gauss(0, 0.7), rng.gauss(0, 0.7))


class Table(NamedTuple):
    players: list[Player]
    builds: list[Lying]
    draw: Lying


@dataclass
class _Layer:
    rng: Random
    mess: float  # card widths by which a pile strays
    askew: float  # radians by which it turns
    taken: list[complex]

    def laid(self, frame: Lying, offset: complex, depth: float = 1.5) -> Lying:
        """Raises a LookupError if there is no room."""
        gauss = self.rng.gauss
        for _ in range(TRIES):
            stray = complex(gauss(0, 0.6 * self.mess), gauss(0, 0.6 * depth * self.mess))
            at = frame.at + cmath.rect(1, frame.turn) * (offset + stray)
            if all(abs(at - other) > NEAREST_PILES for other in self.taken):
                self.taken.append(at)
                return Lying(at, frame.turn + gauss(0, self.askew))
        raise LookupError(offset)


def any_table(rng: Random) -> Table:
    players = rng.choice((2, 2, 2, 2, 3, 3, 4, 4, 5, 6))
    mess = rng.uniform(0.02, rng.choice((0.15, 0.2, 0.5, 0.9)))
    askew = rng.uniform(0.03, 0.22) + mess * rng.uniform(0, 0.4)
    while True:
        layer, rows = _Layer(rng, mess, askew, []), _rows(rng, players, mess)
        try:
            seated = [_player(layer, row) for row in rows]
            return Table(seated, *_middle(layer, min(abs(row.at) for row in rows)))
        except LookupError:
            continue


def fanned(rng: Random, player: Player) -> Player:
    """With the top cards of their discard piles in place of the first ones."""
    step = cmath.rect(rng.choice((0, 0.36, 0.36, -0.25)), player.row.turn) * 1j
    tops = [card._replace(at=card.at + step * rng.triangular(0, 6, 0)) for card in player.discards]
    return player._replace(discards=tops)


def _rows(rng: Random, players: int, mess: float) -> list[Lying]:
    kind, askew = rng.random(), rng.choice((0.0, 0.0, 0.05, 0.2))
    if kind < 0.12:
        chairs, first = rng.randint(max(3, players), 6), rng.uniform(0, 2 * math.pi)
        turns = [first + 2 * math.pi * n / chairs for n in rng.sample(range(chairs), players)]
        radius = rng.uniform(0.8, 1.6) * chairs + 1
        return [Lying(cmath.rect(radius, turn) * 1j, turn + rng.gauss(0, askew)) for turn in turns]
    is_facing = players == 2 and kind < 0.6
    sides = [0, 2] if is_facing else rng.sample((0, 0, 1, 2, 2, 3), players)
    depth = 1.9 + mess + rng.expovariate(1.2 if is_facing else 0.7)
    end = rng.uniform(4.3, 8.5) + 3 * (len(set(sides)) < players)
    rows = []
    for index, side in enumerate(sides):
        along = rng.gauss(0, 0.4 + 1.2 * rng.random())
        if sides.count(side) > 1:
            along = rng.uniform(*SHARED_SIDE) * (1 if sides.index(side) == index else -1)
        away, turn = (end if side % 2 else depth) + abs(rng.gauss(0, mess)), side * math.pi / 2
        rows.append(Lying(cmath.rect(1, turn) * complex(along, away), turn + rng.gauss(0, askew)))
    return rows


def _middle(layer: _Layer, room: float) -> tuple[list[Lying], Lying]:
    """Anywhere, in a line, or around the draw pile. A fifth pile, a foul, comes last."""
    rng, kind = layer.rng, layer.rng.random()
    pitch, way = rng.uniform(1.15, 1.6) + layer.mess / 2, rng.choice((1, -1))
    frame = Lying(complex(rng.gauss(0, 0.6), 0), rng.choice((0,) * 9 + (math.pi / 2,)))
    if kind < 0.15 + layer.mess / 2 and room > ROOM_TO_SCATTER:
        wide, deep = rng.uniform(3, 5), rng.uniform(0.7, 1) * min(2.5, room - 1.9)
        spots = [complex(rng.uniform(-wide, wide), rng.uniform(-deep, deep)) for _ in range(6)]
    elif kind < 0.8:
        spots = [complex(way * pitch * (n - 2)) for n in (0, 1, 2, 3, 4, rng.choice((5, 5, -1)))]
        spots[:5] = rng.sample(spots[:5], 5) if rng.random() < 0.15 else spots[:5]
    else:
        rise = rng.uniform(0.85, 1.8)
        square = [complex(x * pitch, y * rise) for x in (-1, 1) for y in (-1, 1)]
        spots = [0j, *square, complex(way * 2.3 * pitch)]
    if rng.random() < 0.1 + layer.mess / 3:
        spots[0] = complex(way * rng.uniform(4, 9), rng.gauss(0, 1.2))
    draw, *builds, fifth = (layer.laid(frame, spot, depth=0.9) for spot in spots)
    return [*(builds if rng.random() < 0.4 else rng.sample(builds, 4)), fifth], draw


def _player(layer: _Layer, row: Lying) -> Player:
    rng = layer.rng
    pitch, hand = rng.uniform(1.15, 1.6) + layer.mess / 3, -1 if rng.random() < 0.14 else 1
    stock, kind = complex(pitch * rng.uniform(2.0, 3.1)), rng.random()
    if kind < 0.14:
        stock = complex(rng.choice((stock.real, rng.uniform(-3, 4))), rng.uniform(1.7, 2.8))
    slots = [*range(4)] if rng.random() < 0.4 else rng.sample(range(4), 4)
    offsets = [stock, *(complex((1 - slot) * pitch) for slot in (*slots, 4))]
    own, *discards = (layer.laid(row, complex(hand * to.real, to.imag)) for to in offsets)
    own = own._replace(turn=own.turn + math.pi / 2 * (rng.random() < 0.04))
    turn = cmath.rect(1, row.turn)
    hands = [
        Lying(
            row.at + turn * complex(rng.uniform(-4.5, 5), rng.uniform(1.7, 2.5) + beyond),
            row.turn + rng.gauss(0, 0.3),
        )
        for beyond in (0, rng.expovariate(1.0))
    ]
    neck = row.at + turn * complex(rng.gauss(0.3, 1.2), rng.uniform(5, 9))
    span = rng.uniform(0, 4) * rng.choice((hand, hand, hand, hand, -hand))
    return Player(own, discards, hands, row, neck, span, rng.uniform(2, 8))
