"""Explains a card at a place that holds no pile in play."""

import math
from collections.abc import Iterator

from referee import rules
from referee.inference import costs
from referee.inference.belief import BACK, Belief, Laid, Lifted, Pile, Role
from referee.inference.evidence import HELD_LONG_S, OVERLAPPING, PUSHED, Evidence
from referee.inference.hand import CARRY_S
from referee.inference.placing import Placing
from referee.inference.seating import Seating
from referee.inference.transitions import moves, piles
from referee.inference.transitions.arrivals import arrivals
from referee.inference.transitions.origins import PLAYABLE
from referee.rules import Card


def put_aside(belief: Belief, seen: Evidence) -> Belief:
    old = belief.piles.get(seen.place)
    cards = (Laid(seen.card, seen.look),) if seen.card else ()
    if old and old.cards and old.cards[-1].card == seen.card:
        cards = (old.cards[-1].seen_as(seen.look),)
    drifts = not (seen.unchanged or seen.unwatched or seen.card == BACK) and seen.hand.cost > 0
    restless = old is not None and old.role is Role.OTHER and (old.restless or drifts)
    return belief.with_pile(seen.place, Pile(Role.OTHER, cards=cards, restless=restless))


def without_play(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """The card is no move: a back, a stray card, or a pile that was pushed here."""
    pile = belief.piles.get(seen.place)
    if pile and pile.role is Role.FINISHED and pile.cards:
        yield _finished(belief, pile, seen)
        return
    if seen.top is None:
        yield belief.with_pile(seen.place, pile.holding(())) if pile else belief
        return
    in_use = bool(belief.lifted_from(seen.place))
    is_aside = pile is not None and pile.role is Role.OTHER and bool(pile.cards)
    if is_aside and not in_use and seen.is_only_stirred and seen.card in (rules.WILD, BACK):
        yield put_aside(belief, seen)  # A fan of backs shows its logo, and often reads as a wild.
        return
    if seen.unchanged:  # It was taken to have left this pile unseen, and has not.
        cost = costs.MISTAKEN_LOOK * bool(pile and pile.role is not Role.OTHER and not in_use)
    else:
        cost = _as_no_move(belief, seating, seen)
    yield (belief if in_use else put_aside(belief, seen)).plus(cost)
    yield from _pushed_here(belief, seating, seen)
    if not in_use and not seen.unchanged:
        yield from _slid_from_under_a_hand(belief, seating, seen)


def _as_no_move(belief: Belief, seating: Seating, seen: Evidence) -> float:
    """The cost of a new card being a back, a stray, or the top of a finished pile."""
    pile = belief.piles.get(seen.place)
    face_down = seen.faces.cost(BACK)
    if seen.card != BACK and pile is None:
        face_down += costs.SPARE_BACK + _as_several(seen)
    face_down += costs.BACK_UNDER_A_STRAY * _is_played_from_like_a_stock(pile, seen)
    cost = min(face_down, _as_a_stray(belief, seating, seen))
    if seen.card != BACK and pile and pile.cards and pile.cards[-1].card != seen.card:
        cost += costs.ANY_CARD  # Or else a pile that climbs would be as likely a stray card.
    visited = belief.piles.get(seen.hand.via)
    if visited and visited.role in PLAYABLE and seen.card != BACK:
        cost += costs.NOT_FROM_LAST_STOP  # A hand that comes from a pile brings that pile's card.
    finished = (seen.faces.cost(card) + costs.EXPECTED for card in _finished_tops(belief, seen))
    return min([cost, *finished, *_as_just_taken_off(belief, seen)])


def _as_just_taken_off(belief: Belief, seen: Evidence) -> Iterator[float]:
    """It comes from a pile where it was wrong or was built, and has not been to a hand since."""
    for held in filter(None, (belief.in_fingers, *belief.air)):
        if held.card != seen.card or seen.moment - held.t >= CARRY_S:
            continue
        left = map(belief.piles.get, {held.place, *seen.just_handled & {seen.hand.via}})
        if held.was_wrong and seen.hand.via:
            yield costs.PUT_DOWN
        elif not held.was_wrong and any(it and it.role is Role.BUILD and it.cards for it in left):
            yield costs.LAID_BY


def _is_played_from_like_a_stock(pile: Pile | None, seen: Evidence) -> bool:
    """A hand has lifted a plain number off a pile that is otherwise face down."""
    if pile is None or pile.role is not Role.OTHER or pile.restless or not pile.shows_a_face:
        return False
    is_plain = pile.cards[-1].card != rules.WILD and seen.top and not seen.top.at_edge
    return bool(is_plain) and seen.is_pictured_as_lifted


def _as_a_stray(belief: Belief, seating: Seating, seen: Evidence) -> float:
    assert seen.top
    pile = belief.piles.get(seen.place)
    cost = math.inf if seen.card == BACK else _astray_here(belief, seating, seen)
    if pile and pile.role is Role.OTHER and pile.cards:
        is_a_hand = pile.restless and cost < costs.STRAY_CARD
        cost = 0 if is_a_hand else max(costs.KNOWN_STRAY, cost / 2)
        # Any pile may creep or be nudged, so that says nothing of its role.
        if pile.cards[-1].card == seen.card and not seen.top.at_edge:
            cost = seen.is_still(pile.cards[-1])
        cost = 0 if seen.in_old_pose else cost
    if seen.is_early or seen.is_before_play:
        # A first move with no draw seen is a lapse, and so is a card put down among the piles.
        return min(cost, costs.STRAY_APART + costs.LAPSE * (not seen.is_early))
    # What comes with no hand is a fan, and no lone card. No more, since it may have been tossed.
    untouched = 1.5 * seen.hand.cost * (seen.looks_alone <= 0 or seen.top.at_edge)
    return min(cost, max(costs.CREPT, cost - untouched))


def _astray_here(belief: Belief, seating: Seating, seen: Evidence) -> float:
    """Most strays are a fan, a back that reads as a wild, or a pile that is being moved."""
    placing, hand = _placing(belief, seating, seen), seen.hand
    if placing.stray < costs.STRAY_CARD:
        by_another = min(costs.ODD_STOCK, seen.chair_costs[placing.holder]) * hand.was_brought
        is_the_first = placing.stray >= costs.STRAY_BEHIND
        spread_out = min(costs.CARD_BY_CARD, _as_several(seen)) * is_the_first
        return min(costs.STRAY_CARD, placing.stray + by_another + spread_out)
    is_plain = _as_several(seen) and seen.card != rules.WILD
    return costs.STRAY_LAID if is_plain else costs.STRAY_CARD


def _as_several(seen: Evidence) -> float:
    """The cost of what a hand has put down being a fan or a pile, and not one card."""
    is_put_down = seen.hand.had_a_card and not seen.hand.left_holding
    return max(0.0, seen.looks_alone) * is_put_down


def _finished_tops(belief: Belief, seen: Evidence) -> Iterator[Card]:
    """What a finished pile that is being carried off would show."""
    held = belief.in_fingers
    if held and len(held.cards) > 1 and seen.moment - held.t < HELD_LONG_S:
        yield held.card
    for place in seen.hidden:
        pile = belief.piles.get(place)
        if pile and pile.role is Role.FINISHED and pile.cards:
            yield pile.cards[-1].card


def _finished(belief: Belief, pile: Pile, seen: Evidence) -> Belief:
    if seen.top is None:
        return belief.with_pile_cleared(seen.place, seen.t)
    return put_aside(belief, seen) if seen.card == BACK else piles.as_it_stands(belief, seen)


def _relocations(
    belief: Belief, seating: Seating, seen: Evidence
) -> Iterator[tuple[Lifted, Belief]]:
    """Each pile that has gone whole from its place, and the belief with it lying here."""
    for lifted in () if belief.lifted_from(seen.place) else belief.air:
        old = belief.piles[lifted.place]
        is_in_play = old.number or old.role is Role.STOCK  # Not once its first card is taken back.
        if old.cards or not is_in_play or len(belief.lifted_from(lifted.place)) > 1:
            continue
        assert seen.top
        way = math.dist(seating.poses[lifted.place].centre, seen.top.pose.centre)
        placing = _placing(belief, seating, seen)
        cost = placing.discard[old.seat - 1] if old.seat else placing.build
        if old.role is Role.STOCK:
            # More than one card has gone, and the top one shows close by: it is the whole stock.
            is_whole = way < PUSHED and belief.table.stock_left[old.seat - 1] > 1
            cost = (
                costs.SLID if is_whole else costs.PILE_MOVED + max(0, costs.AMONG_DISCARDS - cost)
            )
            cost += costs.PER_WIDTH_ASTRAY * max(0.0, way - OVERLAPPING)
        else:
            cost = min(cost, costs.SLID) if seen.hand.via == lifted.place and way < PUSHED else cost
            is_alone = old.role is Role.DISCARD and len(lifted.cards) == 1
            cost += costs.PILE_MOVED * (is_alone and not lifted.was_wrong)
        moved = belief.without(lifted).with_pile(seen.place, old.holding(lifted.cards))
        vacated = Pile(Role.OTHER) if old.role is Role.STOCK else old
        yield lifted, moved.with_pile(lifted.place, vacated).plus(cost)


def _pushed_here(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """The hand that moves a pile may have laid a card on it first, or taken a stock's off."""
    for lifted, moved in _relocations(belief, seating, seen):
        pile = moved.piles[seen.place]
        top = pile.cards[-1]
        yield moved.with_pile(seen.place, pile.seen_as(seen.look)).plus(seen.faces.cost(top.card))
        if pile.role is not Role.STOCK and seen.card != top.card:
            is_one_reach = seen.comes_straight_from(lifted)
            added = moved.plus(0 if is_one_reach else costs.FROM_HAND_WHILE_HOLDING + seen.added(2))
            yield from moves.legal(arrivals(added, pile, seen.without_its_deeds()), belief)
        elif seen.card == BACK != top.card:
            played_from = moved.with_pile(seen.place, pile.holding((Laid(BACK, seen.look),)))
            yield played_from._replace(air=(*moved.air, seen.lifting((top,)))).plus(costs.EXPECTED)


def _slid_from_under_a_hand(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """The pile's old place, right beside this one, has not been seen again yet."""
    assert seen.top
    for place in seen.hidden:
        pile = belief.piles.get(place)
        busy = belief.lifted_from(place) or (belief.open_foul and belief.open_foul.place == place)
        if not pile or not pile.cards or pile.role is Role.OTHER or busy:
            continue
        if math.dist(seating.poses[place].centre, seen.top.pose.centre) < OVERLAPPING:
            moved = belief.with_pile(seen.place, pile.seen_as(seen.look))
            cost = seen.faces.cost(pile.cards[-1].card) + costs.SLID
            yield moved.with_pile(place, Pile(Role.OTHER)).plus(cost)


def new_piles(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    is_too_dear = belief.cost + seen.faces.least_face_up + costs.FROM_HAND > seen.limit
    if seen.top is None or seen.unchanged or is_too_dear or belief.lifted_from(seen.place):
        return
    # Most of what shows in the first look was there all along.
    early = costs.LAPSE * seen.is_before_play + seen.hand.cost * seen.is_early
    belief = belief.plus(early * (belief.history is None))
    for cost, pile in _roles(belief, _placing(belief, seating, seen)):
        if belief.cost + cost + seen.faces.least_face_up + costs.FROM_HAND <= seen.limit:
            yield from arrivals(belief.plus(cost), pile, seen)


def _roles(belief: Belief, placing: Placing) -> Iterator[tuple[float, Pile]]:
    """The piles that could be opened in a spot, each with the cost of its lying there."""
    by_seat = enumerate((placing.build, *placing.discard))
    return (
        (cost, moves.new_pile(belief, seat)) for seat, cost in by_seat if cost < costs.STRAY_CARD
    )


def found_in_play(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """The game began before the camera did, and this pile was there all along."""
    is_new = seen.place not in belief.piles and seen.card not in (None, BACK)
    is_late = belief.history is not None or not seen.is_early
    if (
        not is_new
        or seen.hand.was_brought
        or belief.open_foul
        or (is_late and not belief.is_under_way)
    ):
        return
    if not belief.is_under_way:
        stocks = {p: pile._replace(unsure=True) for p, pile in belief.piles.items() if pile.seat}
        belief = belief._replace(piles=belief.piles | stocks, is_under_way=True)
        belief = belief.plus(costs.UNDER_WAY)
    belief = belief.plus(costs.FOUND_IN_PLAY + costs.RESTATE_UNSURE * is_late)
    pose = seating.poses[seen.place]
    for cost, pile in _roles(belief, _placing(belief, seating, seen)):
        if pile.number <= rules.MAX_PILES:
            cost += seating.out_of_row(belief.chairs[pile.seat - 1], pose) if pile.seat else 0
            yield piles.as_shown(belief.plus(cost), pile._replace(unsure=True), seen)


def in_other_roles(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """A pile of one card has shown little of its use, so it may be of another kind or owner."""
    pile, table = belief.piles.get(seen.place), belief.table
    if not (pile and len(pile.cards) == 1 and seen.top and seen.is_news and seen.hand.touched):
        return
    card = pile.cards[0].card
    if belief.open_foul or belief.air or BACK in (card, seen.card) or pile.role is Role.FINISHED:
        return
    if pile.role is Role.BUILD:
        table = table.with_build(pile.number, 0)
    elif pile.role is Role.DISCARD:
        table = table.with_discard(pile.seat, pile.number, ())
    belief = belief._replace(piles={p: it for p, it in belief.piles.items() if p != seen.place})
    placing = seating.placing(belief, seen.top.pose, False)
    paid = placing.discard[pile.seat - 1] if pile.seat else placing.build
    paid *= pile.role is not Role.OTHER
    mistake = costs.ROLE_MISTAKEN / (1 + belief.is_under_way)
    for cost, other in _roles(belief._replace(table=table), placing):
        is_new = (other.role, other.seat) != (pile.role, pile.seat)
        if is_new and other.number <= rules.MAX_PILES:
            other = other._replace(cards=pile.cards, unsure=bool(other.seat) or card == rules.WILD)
            value = 1 if card == rules.WILD else card
            mended = (
                other.as_discards_of(table) if other.seat else table.with_build(other.number, value)
            )
            after = belief.restated(mended, seen.t).with_pile(seen.place, other).in_doubt()
            yield after.plus(mistake + max(0.0, cost - paid))


def _placing(belief: Belief, seating: Seating, seen: Evidence) -> Placing:
    assert seen.top
    placing = seating.placing(belief, seen.top.pose, seen.top.at_edge)
    pile = belief.piles.get(seen.place)
    if pile is None or (pile.role is Role.OTHER and not (pile.cards or pile.restless)):
        return placing

    # Nobody starts a pile on a stray card, on the draw pile, or in a hand of cards.
    is_taken = any(laid.card != BACK or seen.place == seating.draw_pile for laid in pile.cards)
    is_taken = pile.role is Role.OTHER and (is_taken or pile.restless)
    other_use = costs.OTHER_USE_NOW * (1 + 2 * is_taken)

    def given_past_use(cost: float, same: bool) -> float:
        return min(cost, costs.EXPECTED) if same else cost + other_use

    return placing._replace(
        build=given_past_use(placing.build, pile.role in (Role.BUILD, Role.FINISHED)),
        discard=tuple(given_past_use(c, pile.seat == n) for n, c in enumerate(placing.discard, 1)),
    )
