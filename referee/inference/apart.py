"""Some turn each of a stock's cards up beside the rest of it, so that it has two places.

The stock's own place is the top card's. While that is bare, the rest stands in for it as its back.
"""

import math
from copy import copy

from referee.inference.belief import BACK, Belief, Laid, Role
from referee.inference.evidence import BESIDE, Evidence
from referee.inference.seating import Seating


def with_stocks_joined(seen: Evidence, belief: Belief, seating: Seating) -> list[Evidence]:
    """The sighting, and then what it says of a stock whose rest it is. It writes on the first."""
    seen.backs_beside = None if seen.top else _backs_beside(seen.place, belief, seating)
    stocks = {it.rest: at for at, it in belief.piles.items() if it.rest and not it.shows_a_face}
    seen.hidden = {**seen.hidden, **{stocks[p]: it for p, it in seen.hidden.items() if p in stocks}}
    if seen.hand.via in stocks:
        seen.hand = seen.hand._replace(via=stocks[seen.hand.via])
    if seen.top or seen.place not in stocks:
        return [seen]
    gone = copy(seen)
    gone.place, gone.backs_beside = stocks[seen.place], None
    return [seen, gone]


def _backs_beside(place: int, belief: Belief, seating: Seating) -> tuple[int, Laid] | None:
    pile, poses = belief.piles.get(place), seating.poses
    if pile is None or pile.role is not Role.STOCK or place not in poses:
        return None
    for other, it in belief.piles.items():
        are_backs = it.role is Role.OTHER and any(top.card == BACK for top in it.cards[-1:])
        is_near = other in poses and math.dist(poses[other].centre, poses[place].centre) < BESIDE
        if are_backs and is_near and other != seating.draw_pile:
            return other, it.cards[-1]
    return None
