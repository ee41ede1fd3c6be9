"""Where each pile of a game lay, in a form that outlives the view it was seen in."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from referee.inference.belief import BACK, Belief, Role
from referee.inference.seating import Seating
from referee.observation import Pose, Top
from referee.record.codec import MAX_PILE_NUMBER, whole, word
from referee.rules import NO_CARD, WILD, Card, Move, Source

MAX_MAPPED_PILES = 100
FURTHEST = 1000.0  # card widths: far beyond any table


class MappedPile(NamedTuple):
    role: Role
    seat: int
    number: int
    card: Card  # the top one, or 0 where the pile is empty
    pose: Pose


class PileMap(NamedTuple):
    chairs: tuple[int, ...]
    spots: tuple[MappedPile, ...]
    disputed: Move | None = None  # a card that lies on the table, and is not in the record
    unsure: tuple[int, ...] = ()  # the seats whose stock count may be wrong


def pile_map_of(belief: Belief, seating: Seating, tops: Mapping[int, Top]) -> PileMap:
    spots = [
        MappedPile(
            pile.role,
            pile.seat,
            pile.number,
            pile.cards[-1].card if pile.cards else 0,
            tops[place].pose if place in tops else seating.poses[place],
        )
        for place, pile in belief.piles.items()
        if (place in tops or place in seating.poses)
        and (pile.cards or pile.role is Role.STOCK or pile.number)
    ]
    spots.sort(key=lambda spot: (spot.role is not Role.STOCK, not spot.card))
    disputed = belief.open_foul.move if belief.open_foul else None
    return PileMap(belief.chairs, tuple(spots[:MAX_MAPPED_PILES]), disputed, belief.unsure_stocks)


def pile_map_value(pile_map: PileMap) -> dict[str, Any]:
    spots = [
        [role.name.lower(), seat, number, card, [round(x, 2) for point in pose for x in point]]
        for role, seat, number, card, pose in pile_map.spots
    ]
    disputed = {"disputed": pile_map.disputed._asdict()} if pile_map.disputed else {}
    unsure = {"unsure": list(pile_map.unsure)} if pile_map.unsure else {}
    return {"chairs": list(pile_map.chairs), "spots": spots} | disputed | unsure


def parse_pile_map(value: Any, players: int) -> PileMap:
    """Raises KeyError, TypeError or ValueError for anything but a whole layout."""
    chairs = tuple(map(whole(0, players - 1), value["chairs"]))
    spots = tuple(_spot(each, players) for each in value["spots"][:MAX_MAPPED_PILES])
    stocks = sorted(spot.seat - 1 for spot in spots if spot.role is Role.STOCK)
    if sorted(chairs) != [*range(players)] or len(set(stocks)) != len(stocks):
        raise ValueError(value)
    disputed = _move(value["disputed"], players) if "disputed" in value else None
    unsure = tuple(map(whole(1, players), value.get("unsure", ())))
    return PileMap(chairs, spots, disputed, unsure)


def _move(value: Any, players: int) -> Move:
    a_seat, a_pile = whole(0, players), whole(0, MAX_PILE_NUMBER)
    return Move(
        whole(1, players)(value["seat"]),
        whole(1, WILD)(value["card"]),
        whole(1, MAX_PILE_NUMBER)(value["target"]),
        Source(value["source"]),
        a_seat(value["owner"]),
        a_pile(value["pile"]),
        a_seat(value["onto"]),
        whole(NO_CARD, WILD)(value["reveals"]),
    )


def _spot(value: Any, players: int) -> MappedPile:
    role_name, seat, number, card, pose = value
    role = Role[word(role_name).upper()]
    x, y, *axes = numbers = [float(n) for n in pose]
    if len(axes) != 4 or not all(math.isfinite(n) and abs(n) < FURTHEST for n in numbers):
        raise ValueError(pose)
    is_owned = role in (Role.STOCK, Role.DISCARD)
    return MappedPile(
        role,
        whole(1, players)(seat) if is_owned else 0,
        whole(0, MAX_PILE_NUMBER)(number),
        whole(0, BACK)(card),
        Pose((x, y), (axes[0], axes[1]), (axes[2], axes[3])),
    )
