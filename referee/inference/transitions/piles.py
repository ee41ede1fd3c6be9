"""Explains a sighting of a building or discard pile that has cards."""

from collections.abc import Iterator
from itertools import takewhile

from referee.inference import costs
from referee.inference.belief import BACK, Belief, Laid, Pile, Role
from referee.inference.evidence import HELD_LONG_S, HINDSIGHT_S, Evidence
from referee.inference.hand import CARRY_S
from referee.inference.likelihood import Deed
from referee.inference.transitions import moves, rewinding, runs, wilds
from referee.rules import HAND_SIZE, HIGHEST, WILD, Card, Pass

MAX_LIFTED = 2  # cards of one pile in a hand at once
IN_REACH = 2  # under so few cards, any may be pulled out; deeper, only one that can be played
MAX_UNSEEN_PLAYS = HAND_SIZE - 1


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


def removals(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    yield from take_backs(belief, seen)
    if belief.foul_place() == seen.place:
        if mended := rewinding.taken_back(belief, seen.place, seen.t):
            yield from _picked_up_whole(mended, seen)
        return
    yield from _picked_up_whole(belief, seen)
    if pile.role is not Role.DISCARD:
        if not (seen.unchanged or belief.lifted_from(seen.place)):
            for each in (belief, *_under_a_wild(belief, seen)):
                yield from _uncovered(each, seen)
        return
    busy = any(not a.overdue and seen.may_hold(a) for a in belief.air) and not seen.unwatched
    step = rewinding.last_step(belief)
    has_just_come = step is not None and step.target == seen.place
    belief = belief.plus(costs.SECOND_LIFT * busy + costs.LIFTED_AGAIN * has_just_come)
    after, cards = belief.plus(seen.lifting_cost), pile.cards
    for count in range(min(len(cards), MAX_LIFTED)):
        after = after._replace(air=(*after.air, seen.lifting(cards[-1:])))
        cards = cards[:-1]
        after = after.with_pile(seen.place, pile.holding(cards))
        after = after.plus(costs.FROM_HIDDEN_PILE if count else costs.EXPECTED)
        yield as_it_stands(after, seen).plus(seen.removed(count + 1))
    if not belief.lifted_from(seen.place) and not belief.open_foul:
        yield from _lifted_off_a_surprise(belief, pile, seen)
        yield from _pulled_from_under(belief, pile, seen)


def _picked_up_whole(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    pile = belief.piles[seen.place]
    if seen.top is None and len(pile.cards) > (pile.role is Role.DISCARD):
        gone = belief._replace(air=(*belief.air, seen.lifting(pile.cards)))
        played_on_first = seen.added(1) + costs.BETWEEN_LOOKS
        cost = costs.PILE_MOVED + min(seen.removed(2), seen.removed(1), played_on_first)
        yield gone.with_pile(seen.place, pile.holding(())).plus(cost)


def take_backs(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    after: Belief | None = belief.plus(seen.lifting_cost)
    for count in range(1, MAX_LIFTED + 1):
        after = after and rewinding.taken_back(after, seen.place, seen.t)
        if after is None or after.cost > seen.limit:
            return
        yield as_it_stands(after, seen).plus(seen.removed(count))
        if not after.piles[seen.place].cards:
            return


def _uncovered(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """A building pile shows an earlier card. What lay on it has gone, or is only being lifted."""
    pile = belief.piles[seen.place]
    for count in range(1, min(len(pile.cards), HAND_SIZE + 1)):
        shown, lifted = pile.cards[-1 - count].card, seen.lifting(pile.cards[-count:])
        if shown != seen.card or (shown == WILD and belief.table.build(pile.number) <= count):
            continue
        rest = pile.holding(pile.cards[:-count])
        after = as_it_stands(belief.with_pile(seen.place, rest), seen)
        after = after.plus(seen.lifting_cost + seen.removed(count))
        yield after._replace(air=(*after.air, lifted)).plus(costs.LOOKED_UNDER)
        table = rest.as_built_on(belief.table, count)
        yield after.restated(table, seen.t).plus(costs.RESTATE_UNSEEN)


def _under_a_wild(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """The number that shows may be one of a run that the wild had hidden."""
    pile = belief.piles[seen.place]
    hidden = (seen.card or 0) + 1 - belief.table.build(pile.number)
    if pile.cards[-1].card == WILD and seen.card not in (WILD, BACK) and 0 < hidden < HAND_SIZE:
        yield from wilds.with_implied_run(belief, seen.place, hidden, seen.limit)


def _pulled_from_under(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """The top card stays, and one that it covered has gone."""
    top, cost = pile.cards[-1], costs.PULLED + seen.deeds[Deed.PULLED_FROM_UNDER]
    is_handled = seen.hand.was_brought or seen.has_plainly_changed  # A fan is long.
    if not is_handled or seen.card != top.card or belief.cost + cost > seen.limit:
        return
    cost += min(seen.is_still(top), costs.EXPECTED)  # It is dragged a little, or not at all.
    pile = pile.seen_as(seen.look)
    worth_digging_for = {WILD, *(value + 1 for value in belief.table.builds)}
    worth_digging_for |= {laid.card for laid in pile.cards[-1 - IN_REACH : -1]}
    for card in {laid.card for laid in pile.cards} & worth_digging_for - {top.card}:
        lifted = seen.lifting((Laid(card),))._replace(covered_by=pile.covering(card))
        after = belief._replace(air=(*belief.air, lifted))
        yield after.with_pile(seen.place, pile.less(card)).plus(cost)


def _lifted_off_a_surprise(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """The top card has gone, and what lay under it is not what was thought."""
    if seen.card == BACK or seen.unchanged:
        return
    below = _down_to(pile.cards[:-1], seen)
    belief = belief.plus(costs.ANY_CARD * (len(below) == len(pile.cards)))
    whole = pile.holding((*below, pile.cards[-1]))
    belief = belief.restated(whole.as_discards_of(belief.table), seen.t)
    belief = belief._replace(air=(*belief.air, seen.lifting(pile.cards[-1:])))
    yield belief.with_pile(seen.place, pile.holding(below)).plus(
        (costs.EXPECTED if pile.unsure else costs.RESTATE_UNSEEN) + seen.hand.cost + seen.removed(1)
    )


def _down_to(cards: tuple[Laid, ...], seen: Evidence) -> tuple[Laid, ...]:
    """The pile cut at the card that shows, or with that card added if it was not in it."""
    if seen.card is None:
        return ()
    depth = max((i for i, laid in enumerate(cards) if laid.card == seen.card), default=len(cards))
    return (*cards[:depth], Laid(seen.card, seen.look))


def returns(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """Cards that were lifted from this place are back on it."""
    lifted = belief.lifted_from(seen.place)
    if not seen.top or not lifted:
        return
    pile = belief.piles[seen.place]
    # One at a time, the last lifted goes back first; or the top card alone, over a stolen one.
    for chosen in ([lifted[-1]], lifted[::-1])[: len(lifted)]:
        after, cards = belief, pile.cards
        for each in chosen:
            after, cards = after.without(each), cards + each.cards
        was_a_look = pile.role is Role.BUILD and bool(pile.cards)  # which has been paid for
        cost = costs.PUT_BACK * (not was_a_look) + seen.faces.cost(cards[-1].card)
        cost += seen.added(1) if len(cards) == len(pile.cards) + 1 else seen.any_added
        after = after.with_pile(seen.place, pile.holding(cards).seen_as(seen.look)).plus(cost)
        if chosen[-1].covered_by:
            after = after.restated(pile.holding(cards).as_discards_of(after.table), seen.t)
        yield after
    if lifted[-1].covered_by and pile.cards and not seen.unchanged:
        tucked = pile.restored(lifted[-1]).seen_as(seen.look)
        after = belief.without(lifted[-1]).with_pile(seen.place, tucked)
        yield after.plus(costs.PUT_BACK + seen.faces.cost(tucked.cards[-1].card))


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
    if not seen.unwatched and value == (HIGHEST if laid.card == WILD else laid.card):
        yield from runs.lay_run(belief.plus(seen.any_added), pile, count, laid, seen)
    belief = belief.plus(seen.added(count + 1))
    had_time_for_two = seen.hand.visits > 1 or seen.sighting.hidden_for > 2 * CARRY_S
    if seen.hand.touched and had_time_for_two and count > 1 and not belief.table.winners:
        # A run, and then this card before the pile was seen again.
        run = runs.as_a_run(belief, pile, count - 1).plus(costs.UNSEEN_PLAY + seen.arm_of(belief))
        if under := runs.with_covered_cards(run, pile, count, seen):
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
    for card in {*seen.faces.likely, *(lifted.card for lifted in belief.air)} - {BACK}:
        laid, landing = Laid(card, seen.look), belief.plus(seen.is_new(card) + seen.added(1))
        if seen.top is None or landing.cost > seen.limit:
            continue
        yield from moves.lay(landing, pile, laid, seen)
        if _owes_a_discard(belief, pile.seat, seen):
            found = pile.holding((*pile.cards, laid))
            table = found.as_discards_of(belief.table)
            late = belief.restated(table, seen.t).with_pile(seen.place, found)
            yield late.plus(seen.faces.cost(card) + costs.DISCARD)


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


def _owes_a_discard(belief: Belief, seat: int, seen: Evidence) -> bool:
    """Their turn has just ended with none seen, and no hand has come here since."""
    lately = takewhile(lambda step: seen.t - step.t < HINDSIGHT_S, belief.steps())
    passed = next((step for step in lately if step.entry == Pass(seat)), None)
    touch = seen.sighting.touch
    if not passed or belief.open_foul or (touch and seen.hand.touched and touch.t > passed.t):
        return False
    return passed.before.discards[seat - 1] == belief.table.discards[seat - 1]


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
        pile = pile.holding(_down_to(pile.cards, seen) if shows else ())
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
