"""Every way in which one belief can account for one sighting."""

from collections.abc import Iterator

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Pile, Role
from referee.inference.evidence import Evidence
from referee.inference.seating import Seating
from referee.inference.transitions import free_places, overlaps, piles, reconcile, rewinding
from referee.inference.transitions.arrivals import arrivals, never_left
from referee.inference.transitions.missing import still_held
from referee.inference.transitions.movers import after_a_draw
from referee.inference.transitions.removals import held_aside, removals, returns, take_backs
from referee.inference.transitions.stocks import explain_stock
from referee.rules import Source


def explain(belief: Belief, seen: Evidence, seating: Seating) -> Iterator[Belief]:
    """Explanations that would cost more than `seen.limit` may be left out."""
    pile = belief.piles.get(seen.place)
    top = pile.cards[-1] if pile and pile.cards and seen.top and not seen.hand.was_brought else None
    if top and top.look == seen.look:
        yield belief
        return
    if (
        pile
        and top
        and seen.is_read_again
        and (top.card, top.look) == (seen.card, seen.earlier.look)
    ):
        yield belief.with_pile(seen.place, pile.seen_as(seen.look))
        return
    if belief.waived and (fouled := rewinding.unwaived(belief)):
        mended = explain(fouled, seen, seating)
        yield from (
            after for after in mended if not after.open_foul and after.stood == fouled.stood
        )
    if held := still_held(belief, seen):
        yield from (it for it in explain(held, seen, seating) if not it.lifted_from(seen.place))
    is_the_draw_pile = seen.place == seating.draw_pile and not _in_play(belief, seen.place)
    if is_the_draw_pile and BACK in seen.faces.likely:
        yield from after_a_draw(free_places.put_aside(belief, seen), seen)
        return
    if is_the_draw_pile and seen.may_be_a_face_laid and seen.hand.had_a_card:
        yield free_places.put_aside(belief, seen).plus(costs.ON_THE_WRONG_PILE + seen.any_added)
    if pile and pile.role is Role.STOCK:
        yield from explain_stock(belief, pile, seen)
        if reconcile.stock_is_gone(belief, pile.seat) and not (belief.table.winners or pile.cards):
            # A player whose partner plays on may use the place for something else.
            yield from explain(
                belief.with_pile(seen.place, Pile(Role.DISCARD, pile.seat)), seen, seating
            )
        return
    if _in_play(belief, seen.place):
        assert pile
        yield piles.as_it_stands(belief, seen).plus(seen.left_alone)
        yield from removals(belief, pile, seen)
        yield from overlaps.taken_off_a_pile(belief, seating, seen)
        if seen.card == BACK:
            yield belief.plus(0 if seen.unchanged else costs.COVERED + seen.faces.cost(BACK))
    else:
        if pile and pile.role is Role.FINISHED and pile.cards:
            yield from take_backs(belief, seen)
        yield from free_places.found_in_play(belief, seating, seen)
        yield from free_places.without_play(belief, seating, seen)
    for recast in free_places.in_other_roles(belief, seating, seen):
        if recast.cost <= seen.limit and not recast.table.winners:
            yield from arrivals(recast, recast.piles[seen.place], seen)
    yield from returns(belief, seen)
    yield from held_aside(belief, seen)
    for ready in _ready_for_a_card(belief, seen):
        if ready.cost > seen.limit:
            continue
        if ready is not belief:
            yield from returns(ready, seen)
        if _in_play(ready, seen.place):
            yield from arrivals(ready, ready.piles[seen.place], seen)
            yield piles.restated(ready, ready.piles[seen.place], seen)
        else:
            yield from free_places.new_piles(ready, seating, seen)
            yield from overlaps.laid_partly_on_a_pile(ready, seating, seen)
    yield from never_left(belief, seen)


def _in_play(belief: Belief, place: int) -> bool:
    pile = belief.piles.get(place)
    return bool(pile and pile.cards and pile.role in (Role.BUILD, Role.DISCARD))


def _ready_for_a_card(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """A foul that is still open may be let stand, be taken back out of sight, or wait."""
    if winners := belief.table.winners:
        last = next((move for move in belief.moves() if move.source is Source.STOCK), None)
        seat = last.source_seat if last else winners[0]
        yield reconcile.refilled(belief, seat, BACK, seen.t)  # Play goes on, so nobody has won.
    if belief.open_foul:
        yield from reconcile.played_on(reconcile.with_no_win_by_a_foul(belief), seen.t, seen.place)
        place = belief.open_foul.place
        if place != seen.place and not seen.unwatched:
            yield belief.plus(reconcile.heedless(belief.open_foul, seen.t))
    else:
        yield belief
        place = belief.history.target if belief.history else 0
    out_of_sight = place == seen.place or seen.hidden.get(place)
    if (
        out_of_sight
        and not seen.unchanged
        and (undone := rewinding.taken_back(belief, place, seen.t))
    ):
        in_one_go = place == seen.place and not (seen.hand.interrupted or seen.unwatched)
        yield undone.plus(costs.BETWEEN_LOOKS + (_swap(belief, seen) if in_one_go else 0))


def _swap(belief: Belief, seen: Evidence) -> float:
    """The cost of one hand taking the pile's top card and leaving another."""
    hand, foul = seen.hand, belief.open_foul
    is_the_same = any(top.card == seen.card for top in belief.piles[seen.place].cards[-1:])
    if foul and foul.skipped and is_the_same and hand.had_a_card:
        return 0.0  # The missing card is slid under the one that came too soon.
    is_seen = hand.had_a_card and hand.left_holding and not is_the_same
    return costs.BETWEEN_LOOKS + costs.NO_TOUCH * hand.left_empty - costs.REST_IMAGINED * is_seen
