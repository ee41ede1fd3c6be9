"""Where a card that lands may have come from: the hand, a stock or a discard pile."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Laid, Lifted, Role
from referee.inference.evidence import Evidence
from referee.inference.hand import CARRY_S
from referee.rules import UNKNOWN, WILD, Card, Source

PLAYABLE = (Role.STOCK, Role.DISCARD)


class Origin(NamedTuple):
    """A belief in which the card has just left its source. With nothing lifted, it is the hand."""

    belief: Belief
    lifted: Lifted | None
    oversight: float = 0.0  # if whoever has the turn lays it, and passes over their own stock card


def origins(belief: Belief, laid: Laid, seen: Evidence, is_built: bool) -> Iterator[Origin]:
    """The hand comes first."""
    is_watched = seen.shows(laid)
    held = [lifted for lifted in belief.air if _may_land(belief, lifted, seen)]
    is_telling = is_watched and not seen.comes_with(belief.in_fingers)
    visited = belief.piles.get(seen.hand.via) if is_telling else None
    via = seen.hand.via if visited and visited.role in PLAYABLE else 0
    # What it costs to say that the card is not the one just lifted, or the one just reached for.
    despite = costs.NOT_FROM_LAST_STOP * bool(via)
    carried = [lifted.card for lifted in held if not lifted.overdue and seen.may_hold(lifted)]
    despite = max(despite, costs.FROM_HAND_WHILE_HOLDING * (is_watched and bool(carried)))
    despite += costs.NOT_FROM_LAST_STOP * (bool(via) and laid.card in carried)
    gone = [lifted.card for lifted in held if belief.piles[lifted.place].role is Role.STOCK]
    # The rules say what can be built, but any card can be discarded.
    is_unseen_since = via in seen.hidden and not is_built
    reached_for = [top.card for top in belief.piles[via].cards[-1:]] if is_unseen_since else []
    may_be_any = is_built or seen.looks_alone < 0  # A lone discard is seldom off a held pile.
    in_hand = _piles_in_hand(belief, laid.card)
    whole = [it for it in in_hand if may_be_any or seen.comes_straight_from(it)]
    reached_for += [it.card for it in whole if not is_built]
    despite += costs.ANY_CARD * (laid.card in carried + gone + reached_for)
    stock_top = belief.table.stock_tops[belief.table.turn - 1]
    own_stock = belief.stock_places.get(belief.table.turn, 0)
    face_down = stock_top == UNKNOWN and not (own_stock and belief.piles[own_stock].in_hand)
    # A stock's last card may be picked up face down, and turned over on the way.
    holds_it = bool(face_down and own_stock and not belief.piles[own_stock].cards)
    is_last = holds_it or (face_down and belief.table.stock_left[belief.table.turn - 1] == 1)
    fits = laid.card == WILD or laid.card - 1 in belief.table.builds
    passed_over = is_built and stock_top == laid.card and fits
    oversight = costs.LAPSE * (face_down or passed_over) + costs.NOT_FROM_LAST_STOP * holds_it
    yield Origin(belief.plus(costs.FROM_HAND + despite), None, oversight)
    for lifted in held:
        if lifted.card in (laid.card, BACK):
            turned = lifted._replace(cards=(Laid(laid.card),)) if lifted.card == BACK else lifted
            yield Origin(belief.without(lifted).plus(_timing(belief, lifted, seen)), turned)
        elif is_watched and lifted.place == via and not lifted.covered_by:
            yield _misread(belief.without(lifted).plus(costs.MISREAD_AT_REST), lifted, laid, seen.t)
    for held_whole in whole:
        yield _off_a_pile_in_hand(belief, held_whole)
        if not is_built:  # The rest may have come with it.
            yield Origin(belief.without(held_whole).plus(seen.added(2) - seen.added(1)), held_whole)
    for place in {*seen.hidden, via, *seen.just_handled, own_stock * is_last} - {seen.place}:
        if place not in belief.piles or belief.piles[place].role not in PLAYABLE:
            continue
        touched = seen.hidden.get(place, True) or place in seen.just_handled
        cost = costs.FROM_TOUCHED_PILE if touched else costs.FROM_HIDDEN_PILE
        cost = costs.EXPECTED if place == via else cost + despite
        yield from _taken_unseen(belief.plus(cost), place, laid.card, seen)


def _piles_in_hand(belief: Belief, top: Card) -> Iterator[Lifted]:
    """Discards that have been picked up together, with that card on top."""
    held = (it for it in belief.air if belief.piles[it.place].role is Role.DISCARD)
    return (it for it in held if len(it.cards) > 1 and it.card == top)


def _off_a_pile_in_hand(belief: Belief, held: Lifted) -> Origin:
    rest, top = held._replace(cards=held.cards[:-1]), held._replace(cards=held.cards[-1:])
    return Origin(belief._replace(air=(*belief.without(held).air, rest)).plus(costs.EXPECTED), top)


def _may_land(belief: Belief, lifted: Lifted, seen: Evidence) -> bool:
    if len(lifted.cards) != 1 or belief.piles[lifted.place].role not in PLAYABLE:
        return False
    if lifted.card != BACK:
        return True
    # A card that left face down would match any, so it must be in the very hand that lays one.
    return seen.comes_straight_from(lifted) or seen.hand.track == lifted.track != 0


def _misread(belief: Belief, lifted: Lifted, laid: Laid, t: float) -> Origin:
    """The hand came straight from that pile, so its top card was the one that now shows."""
    pile = belief.piles[lifted.place]
    if pile.role is Role.STOCK:
        belief = belief.revealed(pile.seat, laid.card, t)
    else:
        belief = belief.restated(pile.with_top(laid).as_discards_of(belief.table), t)
    return Origin(belief, lifted._replace(cards=(Laid(laid.card),)))


def _timing(belief: Belief, lifted: Lifted, seen: Evidence) -> float:
    """A last card goes straight to its pile, while a whole stock is first settled in the hand."""
    stock = belief.piles[lifted.place]
    if stock.role is not Role.STOCK or stock.cards or seen.unwatched:
        return 0.0
    carries = 1 if seen.may_hold(lifted) else 2  # It may be handed to a longer arm on the way.
    is_direct = seen.hand.via == lifted.place
    is_soon = seen.moment - lifted.touched < carries * CARRY_S
    if not stock.in_hand:
        is_late = not (is_direct or is_soon)
        return costs.LAST_CARD_HELD * is_late + costs.REST_IMAGINED * seen.hand.left_holding
    has_been_away = bool(lifted.track) and seen.hand.track not in (0, lifted.track)
    if has_been_away or not (is_direct or is_soon):
        return costs.DEALT_OFF_AT_ONCE * is_direct
    # The hand that had the whole stock would still hold the rest of it.
    return costs.DEALT_OFF_AT_ONCE + costs.REST_UNSEEN * seen.hand.left_empty


def _taken_unseen(belief: Belief, place: int, card: Card, seen: Evidence) -> Iterator[Origin]:
    """The card comes from a pile that has not been seen without it."""
    pile, lifted = belief.piles[place], Lifted(place, (Laid(card),), seen.t)
    is_hidden = place in seen.hidden
    if pile.role is Role.DISCARD:
        if is_hidden and pile.cards and pile.cards[-1].card == card:
            yield Origin(belief.with_pile(place, pile.holding(pile.cards[:-1])), lifted)
        return
    top = belief.table.stock_tops[pile.seat - 1]
    is_disputed = belief.open_foul and belief.open_foul.move.source is Source.STOCK
    if is_disputed or belief.lifted_from(place) or top not in (card, UNKNOWN):
        return
    if pile.in_hand:
        if place == seen.hand.via and belief.table.stock_left[pile.seat - 1] == 1:
            # Its last card was put down, and played before it was seen.
            emptied = belief.with_pile(place, pile._replace(in_hand=False, unsure=True))
            yield Origin(emptied.plus(costs.BETWEEN_LOOKS), lifted)
    elif is_hidden and pile.cards:
        yield Origin(belief.with_pile(place, pile.holding((Laid(BACK), *pile.cards[1:]))), lifted)
    elif top == UNKNOWN:
        yield Origin(belief, lifted)  # It was turned up and carried off in one go.
