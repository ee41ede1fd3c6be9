"""A card that lands only partly on its pile leaves two tops showing.

The pile is then at the new card's place, and the card that still shows is no part of the game.
"""

from collections.abc import Iterator

from referee.inference import costs
from referee.inference.belief import Belief, Pile, Role
from referee.inference.evidence import Evidence
from referee.inference.seating import Seating
from referee.inference.transitions import rewinding
from referee.inference.transitions.arrivals import arrivals
from referee.inference.transitions.moves import legal, new_pile
from referee.rules import MAX_PILES

# In widths or lengths. The first card of the next pile may be tossed a little way onto this one, so
# a card that is only just on it is taken to belong there if it fits, and not otherwise.
JUST_ON, PLAINLY_ON = 0.97, 0.8


def laid_partly_on_a_pile(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    if seen.top is None or seen.unchanged or belief.lifted_from(seen.place):
        return
    showed = _first_looks(belief.piles.get(seen.place))
    for place, pile, way in _overlapped(belief, seating, seen, Role.BUILD, Role.DISCARD):
        # Any discard but a fifth may as well be a pile of its own.
        if pile.seat and (way >= PLAINLY_ON or new_pile(belief, pile.seat).number <= MAX_PILES):
            continue
        if not belief.lifted_from(place) and belief.foul_place() != place:
            is_on_an_older_top = bool(showed & _first_looks(pile))
            cost = costs.EXPECTED if is_on_an_older_top else costs.PARTLY_ON * way**2
            left = belief.with_pile(place, Pile(Role.OTHER, cards=pile.cards[-1:]))
            landed = arrivals(left.with_pile(seen.place, pile).plus(cost), pile, seen)
            yield from landed if is_on_an_older_top or way < PLAINLY_ON else legal(landed, belief)


def _first_looks(pile: Pile | None) -> set[int]:
    return {laid.came_as for laid in pile.cards if laid.look} if pile else set()


def taken_off_a_pile(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """Such a card leaves bare table or an older card, and the pile is where it was before."""
    pile = belief.piles[seen.place]
    if len(pile.cards) == 1 or seen.unchanged:
        return
    older = tuple(laid.seen_as(seen.look) for laid in pile.cards[:-2] if laid.card == seen.card)
    if seen.top and not older:
        return
    for place, under, _ in _overlapped(belief, seating, seen, Role.OTHER):
        if under.cards[-1].card != pile.cards[-2].card:
            continue
        rest = pile.holding(pile.cards[:-1]).seen_as(under.cards[-1].look)
        lifted = seen.lifting(pile.cards[-1:])._replace(place=place)
        played_from = belief._replace(air=(*belief.air, lifted)) if pile.seat else None
        for after in filter(None, (played_from, rewinding.taken_back(belief, seen.place, seen.t))):
            after = after.with_pile(seen.place, Pile(Role.OTHER, cards=older[-1:]))
            yield after.with_pile(place, rest).plus(seen.removed(1))


def _overlapped(
    belief: Belief, seating: Seating, seen: Evidence, *roles: Role
) -> Iterator[tuple[int, Pile, float]]:
    """Piles of those roles, each with how far off this place is: at 1, the cards only touch."""
    here = seen.top.pose if seen.top else seating.last_poses.get(seen.place)
    for place, pile in belief.piles.items():
        if here and pile.role in roles and pile.cards and place != seen.place:
            pose = seating.last_poses.get(place)
            if pose and (way := pose.cards_to(here.centre)) < JUST_ON:
                yield place, pile, way
