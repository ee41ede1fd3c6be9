"""Explains a card at a place that holds no pile in play."""

import math
from collections.abc import Iterator

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Laid, Lifted, Pile, Role
from referee.inference.evidence import Evidence
from referee.inference.seating import Placing, Seating
from referee.inference.transitions import moves, piles
from referee.rules import Card

SAME_USE_AGAIN = 0.3  # at most, for a place that had this role before
OTHER_USE_NOW = 2.0  # at least, for one that had another
IN_A_HAND = 4.0
KNOWN_STRAY = 1.0
# A card that comes with no hand is likelier a stray, though the first time it may have been tossed.
UNTOUCHED_AT_FIRST, UNTOUCHED_AGAIN = 1.5, 2.0
SPARE_BACK = 1.0  # it reads as a face, and is in a spot where no back ever lay
SET_ASIDE = 0.3
SET_ASIDE_S = 3.0  # by then a finished pile has been put down somewhere
OVERLAPPING = 1.05  # card widths between centres: too close to be two piles
PER_WIDTH_MOVED = 1.5  # a stock is pushed a little way, not to the far end of its row
PUSHED = 2.0  # card widths: as far as a stock is shifted without being picked up
WORTH_TRYING = 11.0


def put_aside(belief: Belief, seen: Evidence) -> Belief:
    cards = (Laid(seen.card, seen.look),) if seen.card else ()
    old = belief.piles.get(seen.place)
    drifts = not (seen.unchanged or seen.unwatched or seen.card == BACK) and seen.handling > 0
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
    stray = _placing(belief, seating, seen).stray
    if pile and pile.role is Role.OTHER:
        stray = 0 if pile.restless else max(KNOWN_STRAY, stray / 2 - seen.handling)
    untouched = seen.handling * (UNTOUCHED_AGAIN if pile else UNTOUCHED_AT_FIRST)
    face_down = seen.reading(BACK) + SPARE_BACK * (seen.card != BACK and pile is None)
    cost = min(face_down, stray, max(costs.CREPT, stray - untouched))
    for card in _finished_tops(belief, seen):
        cost = min(cost, seen.reading(card) + SET_ASIDE)
    yield (belief if in_use else put_aside(belief, seen)).plus(0 if seen.unchanged else cost)
    for lifted in belief.air:
        if lifted.place != seen.place and not in_use:
            yield from _relocated(belief, lifted, seating, seen)
    if not in_use and not seen.unchanged:
        yield from _slid_from_under_a_hand(belief, seating, seen)


def _finished_tops(belief: Belief, seen: Evidence) -> Iterator[Card]:
    """What a finished pile that is being carried off would show."""
    if belief.cleared and seen.moment - belief.cleared[1] < SET_ASIDE_S:
        yield belief.cleared[0]
    for place in seen.hidden:
        pile = belief.piles.get(place)
        if pile and pile.role is Role.FINISHED and pile.cards:
            yield pile.cards[-1].card


def _finished(belief: Belief, pile: Pile, seen: Evidence) -> Belief:
    if seen.top is None:
        return belief.with_pile_cleared(seen.place, seen.t)
    return put_aside(belief, seen) if seen.card == BACK else piles.as_it_stands(belief, seen)


def _relocated(
    belief: Belief, lifted: Lifted, seating: Seating, seen: Evidence
) -> Iterator[Belief]:
    old = belief.piles[lifted.place]
    if not old.cards and len(belief.lifted_from(lifted.place)) == 1:
        placing = _placing(belief, seating, seen)
        astray = placing.discard[old.seat - 1] if old.seat else placing.build
        cards = (*lifted.cards[:-1], Laid(lifted.card, seen.look))
        moved = belief.without(lifted).with_pile(seen.place, old.holding(cards))
        vacated = old._replace(role=Role.OTHER, seat=0) if old.role is Role.STOCK else old
        assert seen.top
        way = math.dist(seating.poses[lifted.place].centre, seen.top.pose.centre)
        paid = old.role is Role.BUILD or len(cards) > 1
        if old.role is Role.STOCK:
            # More than one card has gone, and the top one shows close by: it is the whole stock.
            if way < PUSHED and belief.table.stock_left[old.seat - 1] > 1:
                astray, paid = costs.SLID, True
            astray += PER_WIDTH_MOVED * max(0.0, way - OVERLAPPING)
        cost = seen.reading(lifted.card) + astray + (0 if paid else costs.PILE_MOVED)
        yield moved.with_pile(lifted.place, vacated).plus(cost)


def _slid_from_under_a_hand(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """The pile's old place, right beside this one, has not been seen again yet."""
    assert seen.top
    for place in seen.hidden:
        pile = belief.piles.get(place)
        busy = belief.lifted_from(place) or (belief.open_foul and belief.open_foul.place == place)
        if not pile or not pile.cards or pile.role is Role.OTHER or busy:
            continue
        if math.dist(seating.poses[place].centre, seen.top.pose.centre) < OVERLAPPING:
            top = Laid(pile.cards[-1].card, seen.look)
            moved = belief.with_pile(seen.place, pile.holding((*pile.cards[:-1], top)))
            yield moved.with_pile(place, Pile(Role.OTHER)).plus(seen.reading(top.card) + costs.SLID)


def lost_stock_found(belief: Belief, seating: Seating, seen: Evidence) -> Iterator[Belief]:
    """A stock has vanished without being played out, and here is a back in its owner's row."""
    pile = belief.piles.get(seen.place)
    if not seen.top or seen.card != BACK or seen.place == seating.draw_pile:
        return
    for place, stock in belief.piles.items():
        if (
            stock.role is not Role.STOCK
            or stock.cards
            or not belief.table.stock_left[stock.seat - 1]
        ):
            continue
        if pile and pile.cards and pile.role is not Role.OTHER and pile.seat != stock.seat:
            continue
        way = math.dist(seating.poses[place].centre, seen.top.pose.centre)
        if seen.top.at_edge and (way > PUSHED or belief.table.stock_left[stock.seat - 1] == 1):
            continue  # a hand of cards
        astray = seating.placing(belief, seen.top.pose, False).discard[stock.seat - 1]
        air = tuple(a._replace(place=seen.place) if a.place == place else a for a in belief.air)
        found = belief._replace(air=air).with_pile(place, Pile(Role.OTHER))
        if pile and pile.cards and pile.role is Role.DISCARD:
            found = found.restated(found.table.with_discard(pile.seat, pile.number, ()), seen.t)
        if not belief.open_foul and not belief.lifted_from(seen.place):
            showing = stock.holding((Laid(BACK, seen.look),))
            yield found.with_pile(seen.place, showing).plus(astray)


def new_piles(belief: Belief, seating: Seating, seen: Evidence, limit: float) -> Iterator[Belief]:
    if seen.top is None or seen.unchanged or belief.lifted_from(seen.place):
        return
    placing, table = _placing(belief, seating, seen), belief.table
    options = [(placing.build, Pile(Role.BUILD, 0, moves.free_number(table.builds)))]
    for seat, cost in enumerate(placing.discard, 1):
        options.append(
            (cost, Pile(Role.DISCARD, seat, moves.free_number(table.discards[seat - 1])))
        )
    for cost, pile in options:
        if cost < WORTH_TRYING and belief.cost + cost <= limit:
            yield from piles.arrivals(belief.plus(cost), pile, seen, limit)
            if seen.unwatched:
                yield piles.restated(belief.plus(cost), pile, seen)


def _placing(belief: Belief, seating: Seating, seen: Evidence) -> Placing:
    assert seen.top
    placing = seating.placing(belief, seen.top.pose, seen.top.at_edge)
    pile = belief.piles.get(seen.place)
    if pile is None:
        return placing

    def given_past_use(cost: float, same: bool) -> float:
        return (
            min(cost, SAME_USE_AGAIN) if same else cost + OTHER_USE_NOW + IN_A_HAND * pile.restless
        )

    return Placing(
        given_past_use(placing.build, pile.role in (Role.BUILD, Role.FINISHED)),
        tuple(given_past_use(c, pile.seat == seat) for seat, c in enumerate(placing.discard, 1)),
        placing.stray,
    )
