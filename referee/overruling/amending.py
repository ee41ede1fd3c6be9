"""Changes a card, a pile's role, a stock's count or the turn. None of these accuses anyone anew."""

from referee.inference.belief import BACK, Belief, Pile, Role
from referee.inference.transitions import moves
from referee.inference.transitions.rewinding import reopened
from referee.overruling import retrial
from referee.problem import Problem
from referee.rules import HIGHEST, NO_CARD, UNKNOWN, WILD, Card

BUILDING = (Role.BUILD, Role.FINISHED)


def with_card(belief: Belief, place: int, card: Card, t: float) -> Belief:
    pile = _pile_at(belief, place)
    if pile.role is Role.DISCARD and pile.cards[-1].card == card:
        return belief
    under = () if pile.role is Role.STOCK else pile.cards[:-1]
    pile = pile.holding((*under, pile.cards[-1]._replace(card=card)))
    belief = belief.with_pile(place, pile)
    if pending := reopened(belief, t, place):
        after = retrial.rejudged(retrial.with_card(pending, card, t), t)
        if belief.open_foul or not after.open_foul:
            return after
    belief, table = _with_nothing_lifted(belief, place), belief.table
    if pile.role is Role.STOCK:
        return belief.restated(
            table.with_stock(pile.seat, card, table.stock_left[pile.seat - 1]), t
        )
    if pile.role is Role.DISCARD:
        disputed = belief.open_foul and belief.open_foul.source
        if disputed and disputed.place == place:
            pile = pile.restored(disputed)  # The rules still count it here.
        return belief.restated(pile.as_discards_of(table), t)
    return _with_value(belief, place, card, t) if pile.role in BUILDING and card != WILD else belief


def with_need(belief: Belief, place: int, need: Card, t: float) -> Belief:
    if _pile_at(belief, place).role not in BUILDING:
        raise Problem("pile_has_changed")
    return _with_value(belief, place, need - 1, t)


def with_stock_left(belief: Belief, seat: int, left: int, t: float) -> Belief:
    top = belief.table.stock_tops[seat - 1]
    top = NO_CARD if not left else UNKNOWN if top == NO_CARD else top
    for place, pile in belief.piles.items():
        if (pile.role, pile.seat) == (Role.STOCK, seat):
            is_lifted = left == belief.table.stock_left[seat - 1] == 1 and not pile.in_hand
            is_held = bool(left) and not (pile.cards or is_lifted)
            counted = pile._replace(unsure=False, written_off=(), in_hand=is_held)
            belief = belief.with_pile(place, counted)
    return belief.restated(belief.table.with_stock(seat, top, left), t)


def with_turn(belief: Belief, seat: int, t: float) -> Belief:
    return belief.restated(belief.table._replace(turn=seat), t)._replace(doubt=0)


def with_role(belief: Belief, place: int, role: Role, seat: int, t: float) -> Belief:
    pile = _pile_at(belief, place)
    if (pile.role, pile.seat) == (role, seat):
        return belief
    if pile.role is Role.STOCK:
        raise Problem("stock_is_needed")
    if pile.cards[-1].card == BACK and role in (Role.BUILD, Role.DISCARD):
        raise Problem("card_is_face_down")
    pending = reopened(belief, t, place)
    if pending and len(pile.cards) == 1:
        after = _laid_otherwise(pending, role, seat, t)
        if belief.open_foul or not after.open_foul:
            return after
    elif pending and belief.open_foul:
        belief = retrial.accepted(belief, t)[0]
    return _given_role(_without_role(belief, place, t), place, role, seat, t)


def _pile_at(belief: Belief, place: int) -> Pile:
    pile = belief.piles.get(place)
    if pile is None or not pile.cards:
        raise Problem("pile_has_changed")
    return pile


def _with_nothing_lifted(belief: Belief, place: int) -> Belief:
    return belief._replace(air=tuple(lifted for lifted in belief.air if lifted.place != place))


def _with_value(belief: Belief, place: int, value: int, t: float) -> Belief:
    number = moves.open_build(belief, place).number
    role = Role.FINISHED if value == HIGHEST else Role.BUILD
    pile = Pile(role, 0, number, belief.piles[place].cards)
    return belief.with_pile(place, pile).restated(belief.table.with_build(number, value), t)


def _laid_otherwise(pending: Belief, role: Role, seat: int, t: float) -> Belief:
    """The card that opened a pile opened one of another kind, or none."""
    open_foul = pending.open_foul
    assert open_foul
    place, cards = open_foul.place, pending.piles[open_foul.place].cards
    if role in (Role.STOCK, Role.OTHER):
        air = (*pending.air, open_foul.source) if open_foul.source else pending.air
        strayed = pending._replace(open_foul=None, air=air)
        strayed = strayed.with_pile(place, Pile(Role.OTHER, cards=cards))
        return _given_role(strayed, place, role, seat, t)
    number = moves.new_pile(pending._replace(open_foul=None), seat).number
    move = open_foul.move._replace(target=number, onto=seat)
    pending = pending.with_pile(place, Pile(role, seat, number, cards))
    return retrial.rejudged(pending._replace(open_foul=open_foul._replace(move=move)), t)


def _without_role(belief: Belief, place: int, t: float) -> Belief:
    pile, table = belief.piles[place], belief.table
    if pile.role is Role.DISCARD:
        table = table.with_discard(pile.seat, pile.number, ())
    elif pile.role is Role.BUILD:
        table = table.with_build(pile.number, 0)
    open_foul = belief.open_foul
    if open_foul and open_foul.source and open_foul.source.place == place:
        belief = belief._replace(open_foul=open_foul.from_the_hand())
    belief = _with_nothing_lifted(belief, place)
    return belief.with_pile(place, Pile(Role.OTHER, cards=pile.cards)).restated(table, t)


def _given_role(belief: Belief, place: int, role: Role, seat: int, t: float) -> Belief:
    cards, table = belief.piles[place].cards, belief.table
    top = cards[-1].card
    if role is Role.OTHER:
        return belief.with_pile(place, Pile(role, cards=cards[-1:], restless=True))
    if role is Role.DISCARD:
        pile = moves.new_pile(belief, seat).holding(cards)
        return belief.with_pile(place, pile).restated(pile.as_discards_of(table), t)
    if role is Role.BUILD:
        belief = _with_value(belief, place, min(len(cards), HIGHEST) if top == WILD else top, t)
        return belief.with_pile(place, belief.piles[place]._replace(unsure=top == WILD))
    for old, pile in belief.piles.items():
        if (pile.role, pile.seat) == (Role.STOCK, seat):
            belief = _without_role(belief, old, t)
            if pile.shows_a_face:
                belief = _given_role(belief, old, Role.DISCARD, seat, t)
    table = belief.table
    table = table.with_stock(seat, UNKNOWN if top == BACK else top, table.stock_left[seat - 1])
    return belief.with_pile(place, Pile(role, seat, cards=cards[-1:])).restated(table, t)
