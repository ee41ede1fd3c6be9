"""New cards come to a building or discard pile."""

from collections.abc import Iterator

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Laid, Pile, Role, Step
from referee.inference.evidence import HELD_LONG_S, HINDSIGHT_S, Evidence
from referee.inference.hand import CARRY_S
from referee.inference.transitions import moves, runs, wilds
from referee.inference.transitions.movers import has_turn_begun
from referee.rules import HAND_SIZE, HIGHEST, WILD, Card, Move, Pass

MAX_UNSEEN_PLAYS = HAND_SIZE - 1


def arrivals(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """One card or several have landed on the pile, which may be a new one."""
    if belief.lifted_from(seen.place):
        return
    if pile.role is Role.DISCARD:
        yield from _discards(belief, pile, seen)
        return
    due = belief.table.build(pile.number) + 1
    if seen.card in (None, BACK) and pile.cards and _can_hide(HIGHEST - due, seen):
        yield from _finished_unseen(belief, pile, HIGHEST - due + 1, seen)
    if seen.top is None:
        return
    for card in {*seen.faces.likely, due, WILD} - {BACK}:
        landing = belief.plus(seen.is_new(card))
        if landing.cost > seen.limit:
            continue
        laid = Laid(card, seen.look, seen.looks_alone)
        yield from moves.lay(landing.plus(seen.added(1)), pile, laid, seen)
        for count in _unseen_counts(card, due, seen):
            if card == due + count <= HIGHEST and count <= MAX_UNSEEN_PLAYS:
                yield from _on_a_wilds_run(landing.plus(seen.added(1)), count, laid, seen)
            yield from _with_more_under(landing, pile, count, laid, seen)


def never_left(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """A pile that seemed to have gone, or a card that was lifted, is back under a new card."""
    lifted = belief.lifted_from(seen.place)
    if len(lifted) != 1 or belief.open_foul:
        return
    pile = belief.piles[seen.place]
    if pile.role in (Role.BUILD, Role.DISCARD):
        # A card that vision could not make out looks like no pile, so the count may be out.
        whole = pile.holding(pile.cards + lifted[0].cards)._replace(unsure=not pile.cards)
        back = belief.without(lifted[0]).with_pile(seen.place, whole)
        # Under its twin it shows just what it would alone, so only the edges can speak for two.
        is_put_back = seen.card == lifted[0].card and seen.looks_alone >= 0
        back = back.plus(costs.NEVER_LEFT + costs.ANY_CARD * is_put_back)
        yield from arrivals(back, whole, seen.without_its_count())


def _on_a_wilds_run(belief: Belief, count: int, laid: Laid, seen: Evidence) -> Iterator[Belief]:
    """So many cards under a wild make this one due. With fewer, it is a jump."""
    for hidden in range(1, count + 1):
        for mended in wilds.with_implied_run(belief, seen.place, hidden, seen.limit):
            landed = moves.lay(mended, moves.open_build(mended, seen.place), laid, seen)
            yield from (
                it for it in landed if (it.open_foul is belief.open_foul) == (hidden == count)
            )


def _with_more_under(
    belief: Belief, pile: Pile, count: int, laid: Laid, seen: Evidence
) -> Iterator[Belief]:
    """So many cards have come with this one: as a run, or one by one and out of sight."""
    if belief.cost + seen.any_added > seen.limit:
        return
    value = belief.table.build(pile.number) + 1 + count
    if not seen.unwatched and laid.card in (value, WILD):
        yield from runs.lay_run(belief.plus(seen.any_added), pile, count, laid, seen)
    belief = belief.plus(seen.added(count + 1))
    had_time_for_two = seen.hand.visits > 1 or seen.sighting.hidden_for > 2 * CARRY_S
    if seen.hand.touched and had_time_for_two and count > 1 and not belief.table.winners:
        # A run, and then this card before the pile was seen again.
        run = runs.as_a_run(belief, pile, count - 1).plus(costs.UNSEEN_PLAY + seen.arm_of(belief))
        if under := runs.with_covered_cards(run, pile, [None] * count, seen):
            yield from _on_top_of_unseen(under, laid, seen)
    if laid.card != WILD or count <= MAX_UNSEEN_PLAYS / 2:
        for after in moves.unseen_plays(belief.plus(seen.unseen_plays(count)), pile, count, seen):
            yield from _on_top_of_unseen(after, laid, seen)


def _finished_unseen(belief: Belief, pile: Pile, count: int, seen: Evidence) -> Iterator[Belief]:
    """The hand that laid the 12 took the pile away with it."""
    belief = belief.plus(costs.BETWEEN_LOOKS)
    cost = seen.unseen_plays(count - 1) if count > 1 else 0
    finished = moves.unseen_plays(belief.plus(cost), pile, count, seen)
    if 1 < count <= HAND_SIZE and not seen.unwatched:
        finished += runs.lay_run(belief, pile, count - 1, Laid(HIGHEST), seen)
    for after in finished:
        yield after.with_pile_cleared(seen.place, seen.t)


def _can_hide(count: int, seen: Evidence) -> bool:
    return count <= MAX_UNSEEN_PLAYS or seen.unwatched


def _unseen_counts(card: Card, due: int, seen: Evidence) -> range:
    if seen.unchanged:
        return range(0)
    if card == WILD:
        return range(1, min(MAX_UNSEEN_PLAYS, HIGHEST - due) + 1)
    count = (card - due) % HIGHEST if seen.unwatched else card - due
    return range(count, count + 1) if count > 0 and _can_hide(count, seen) else range(0)


def _on_top_of_unseen(belief: Belief, laid: Laid, seen: Evidence) -> Iterator[Belief]:
    landed = moves.lay(belief, moves.open_build(belief, seen.place), laid, seen)
    return moves.legal(landed, belief)


def _discards(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    yield from _put_home(belief, pile, seen)
    passed = _pass_with_no_discard(belief, pile.seat)
    for card in {*seen.faces.likely, *(lifted.card for lifted in belief.air)} - {BACK}:
        laid = Laid(card, seen.look, seen.looks_alone)
        landing = belief.plus(seen.is_new(card) + seen.added(1))
        if seen.top is None or landing.cost > seen.limit:
            continue
        yield from moves.lay(landing, pile, laid, seen)
        if passed:
            yield from _owed(belief, pile.with_top(laid), passed, seen)


def _put_home(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """A card that was taken back had come from this pile, and not from the hand as was thought."""
    held = belief.in_fingers
    if held is None or len(held.cards) > 1 or not seen.top or seen.moment - held.t > HELD_LONG_S:
        return
    if seen.hand.via != held.place and seen.moment - held.t > CARRY_S:
        return
    has_been_away = seen.hand.is_followed and seen.hand.via != held.place
    cost = costs.PUT_HOME + costs.NOT_FROM_LAST_STOP * has_been_away + seen.any_added
    belief = belief._replace(in_fingers=None).plus(cost)
    on_top = pile.with_top(Laid(held.card, seen.look))
    if belief.table.turn == pile.seat:
        cost = seen.faces.cost(held.card) + costs.BETWEEN_LOOKS  # It was not seen to leave.
        after = belief.restated(on_top.as_discards_of(belief.table), seen.t)
        yield after.with_pile(seen.place, on_top).plus(cost)
    if any(laid.card == held.card for laid in pile.cards[:-1]):  # It was dug out, and is tucked in.
        tucked = belief.with_pile(seen.place, pile.seen_as(seen.look))
        yield tucked.plus(seen.faces.cost(pile.cards[-1].card))


def _pass_with_no_discard(belief: Belief, seat: int) -> Step | None:
    """That ended their last turn, if none has been found since."""
    turns = (step for step in belief.steps() if isinstance(step.entry, Move | Pass))
    last = next((step for step in turns if step.before.turn == seat), None)
    if last is None or last.entry != Pass(seat) or belief.open_foul:
        return None
    return last if last.before.discards[seat - 1] == belief.table.discards[seat - 1] else None


def _owed(belief: Belief, pile: Pile, passed: Step, seen: Evidence) -> Iterator[Belief]:
    """The pile's top card is the discard that was missing: it is found late, or laid late."""
    late = belief.restated(pile.as_discards_of(belief.table), seen.t).with_pile(seen.place, pile)
    card, touch = pile.cards[-1].card, seen.sighting.touch
    if not (touch and seen.hand.touched and touch.t > passed.t):
        if seen.t - passed.t < HINDSIGHT_S:
            yield late.plus(seen.faces.cost(card) + costs.DISCARD)
    elif belief.table.turn != pile.seat or not has_turn_begun(belief, seen):
        arm = seen.chair_costs[belief.chairs[pile.seat - 1]]
        lateness = costs.LAPSE * (1 + (belief.table.turn == pile.seat))
        yield late.plus(seen.is_new(card) + seen.added(1) + arm + costs.DISCARD + lateness)
