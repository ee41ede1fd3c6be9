"""A building or discard pile is as it was believed to be, or else as it shows."""

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Laid, Pile, Role
from referee.inference.evidence import Evidence
from referee.rules import HIGHEST, WILD


def as_it_stands(belief: Belief, seen: Evidence) -> Belief:
    """Explains the sighting as no change: the card on top is the one believed to be there."""
    pile = belief.piles[seen.place]
    if not pile.cards:
        return belief.plus(costs.RESTATE if seen.top else 0)
    if seen.top is None:
        return belief.plus(costs.MISTAKEN_LOOK)
    top = pile.cards[-1]
    if top.look == seen.look:
        return belief
    cost = seen.is_still(top)
    if top.look == seen.earlier.look and seen.hand.touched:
        # Nobody straightens a pile with a card in their fingers, and few straighten another's.
        carrying = any(a.place == seen.hand.via and a.card == top.card for a in belief.air)
        cost += costs.FROM_HAND_WHILE_HOLDING * carrying
        if pile.seat:
            cost += min(costs.MEDDLING, seen.chair_costs[belief.chairs[pile.seat - 1]])
        if seen.hand.face == top.card and seen.hand.left_empty:
            cost += costs.ANY_CARD  # Its twin was seen on the way here.
    return belief.with_pile(seen.place, pile.seen_as(seen.look)).plus(cost)


def restated(belief: Belief, pile: Pile, seen: Evidence) -> Belief:
    """The last resort: the pile is what it shows."""
    cost = costs.RESTATE_UNSEEN if seen.unwatched or seen.hand.interrupted else costs.RESTATE
    cost = costs.RESTATE_AFTER_A_GAP if seen.is_after_a_gap else cost
    return as_shown(belief, pile, seen).in_doubt().plus(cost)


def as_shown(belief: Belief, pile: Pile, seen: Evidence) -> Belief:
    for lifted in belief.lifted_from(seen.place):
        belief = belief.without(lifted)
    shows = seen.card not in (None, BACK)
    if pile.role is Role.DISCARD:
        pile = pile.holding(down_to(pile.cards, seen) if shows else ())
        table = pile.as_discards_of(belief.table)
    elif seen.card and shows:
        value = belief.table.build(pile.number) + 1 if seen.card == WILD else seen.card
        table = belief.table.with_build(pile.number, value)
        role = Role.FINISHED if value == HIGHEST else Role.BUILD
        cards = (*pile.cards, Laid(seen.card, seen.look))
        pile = Pile(role, 0, pile.number, cards, unsure=seen.card == WILD)
    else:
        table, pile = belief.table.with_build(pile.number, 0), Pile(Role.BUILD)
    return belief.restated(table, seen.t).with_pile(seen.place, pile)


def down_to(cards: tuple[Laid, ...], seen: Evidence) -> tuple[Laid, ...]:
    """The pile cut at the card that shows, or with that card added if it was not in it."""
    if seen.card is None:
        return ()
    depth = max((i for i, laid in enumerate(cards) if laid.card == seen.card), default=len(cards))
    return (*cards[:depth], Laid(seen.card, seen.look))
