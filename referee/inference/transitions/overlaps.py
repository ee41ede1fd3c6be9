"""A card that lands only partly on its building pile leaves two tops showing.

The pile is then at the new card's place, and the card that still shows is no part of the game.
"""

from collections.abc import Iterator

from referee.inference import costs
from referee.inference.belief import Belief, Pile, Role
from referee.inference.evidence import Evidence
from referee.inference.seating import Seating
from referee.inference.transitions import rewinding
from referee.inference.transitions.arrivals import arrivals
from referee.inference.transitions.moves import legal

# In widths or lengths. The first card of the next pile may be tossed a little way onto this one, so
# a card that is only just on it is taken to belong there if it fits, and not otherwise.
JUST_ON, PLAINLY_ON = 0.97, 0.8


def laid_partly_on_a_pile(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    if seen.top is None or seen.unchanged or belief.lifted_from(seen.place):
        return
    showed = _first_looks(belief.piles.get(seen.place))
    for place, pile, way in _overlapped(belief, seating, seen, Role.BUILD):
        if not belief.lifted_from(place) and belief.foul_place() != place:
            moved = belief.with_pile(place, Pile(Role.OTHER, cards=pile.cards[-1:]))
            moved = moved.with_pile(seen.place, pile)
            is_on_an_older_top = bool(showed & _first_looks(pile))
            cost = costs.EXPECTED if is_on_an_older_top else costs.PARTLY_ON * way**2
            landed = arrivals(moved.plus(cost), pile, seen)
            yield from landed if is_on_an_older_top or way < PLAINLY_ON else legal(landed, belief)


def _first_looks(pile: Pile | None) -> set[int]:
    return {laid.came_as for laid in pile.cards if laid.look} if pile else set()


def taken_back_off_a_pile(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """Such a card leaves bare table or an older card, and the pile is where it was before."""
    pile = belief.piles[seen.place]
    older = tuple(laid.seen_as(seen.look) for laid in pile.cards[:-2] if laid.card == seen.card)
    if pile.role is not Role.BUILD or seen.unchanged or (seen.top and not older):
        return
    for place, under, _ in _overlapped(belief, seating, seen, Role.OTHER):
        after = rewinding.taken_back(belief, seen.place, seen.t)
        rest = after.piles[seen.place] if after else pile.holding(())
        if after and rest.cards and rest.cards[-1].card == under.cards[-1].card:
            after = after.with_pile(place, rest.seen_as(under.cards[-1].look))
            after = after.with_pile(seen.place, Pile(Role.OTHER, cards=older[-1:]))
            yield after.plus(seen.removed(1))


def _overlapped(
    belief: Belief, seating: Seating, seen: Evidence, role: Role
) -> Iterator[tuple[int, Pile, float]]:
    """Piles of that role, each with how far off this place is: at 1, the cards only touch."""
    here = seen.top.pose if seen.top else seating.last_poses.get(seen.place)
    for place, pile in belief.piles.items():
        if here and pile.role is role and pile.cards and place != seen.place:
            pose = seating.last_poses.get(place)
            if pose and (way := pose.cards_to(here.centre)) < JUST_ON:
                yield place, pile, way
