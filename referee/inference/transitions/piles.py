"""Explains a sighting of a building or discard pile that has cards."""

from collections.abc import Iterator
from itertools import takewhile

from referee import rules
from referee.inference import costs
from referee.inference.belief import BACK, Belief, Habit, Laid, Pile, Role
from referee.inference.evidence import HINDSIGHT_S, Evidence
from referee.inference.transitions import moves, rewinding
from referee.rules import HIGHEST, WILD, Card, Pass

MAX_LIFTED = 2  # cards of one pile in a hand at once
MAX_UNSEEN_PLAYS = rules.HAND_SIZE - 1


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
    if top.look == seen.last_look and seen.touched:
        # Nobody straightens a pile with a card in their fingers, and few straighten another's.
        carrying = any(a.place == seen.via and a.card == top.card for a in belief.air)
        cost += costs.FROM_HAND_WHILE_HOLDING * carrying
        if pile.seat:
            cost += min(costs.MEDDLING, seen.chair_costs[belief.chairs[pile.seat - 1]])
    cards = (*pile.cards[:-1], Laid(top.card, seen.look))
    return belief.with_pile(seen.place, pile.holding(cards)).plus(cost)


def removals(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    if undone := rewinding.taken_back(belief, seen.place, seen.t):
        yield as_it_stands(undone.plus(seen.lifting_cost), seen)
    if belief.open_foul and belief.open_foul.place == seen.place:
        return
    if seen.top is None and (pile.role is Role.BUILD or len(pile.cards) > 1):
        gone = belief._replace(air=(*belief.air, seen.lifting(pile.cards)))
        yield gone.with_pile(seen.place, pile.holding(())).plus(costs.PILE_MOVED)
    if pile.role is not Role.DISCARD:
        return
    busy = any(not a.overdue and seen.may_hold(a) for a in belief.air) and not seen.unwatched
    after, cards = belief.plus(seen.lifting_cost + costs.SECOND_LIFT * busy), pile.cards
    for count in range(min(len(cards), MAX_LIFTED)):
        after = after._replace(air=(*after.air, seen.lifting(cards[-1:])))
        cards = cards[:-1]
        after = after.with_pile(seen.place, pile.holding(cards))
        after = after.plus(costs.FROM_HIDDEN_PILE if count else costs.EXPECTED)
        yield as_it_stands(after, seen)
    if not belief.lifted_from(seen.place) and not belief.open_foul:
        yield from _lifted_off_a_surprise(belief, pile, seen)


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
        (costs.EXPECTED if pile.unsure else costs.RESTATE_UNSEEN) + seen.handling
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
        cards = (*cards[:-1], Laid(cards[-1].card, seen.look))
        cost = costs.PUT_BACK + seen.reading(cards[-1].card)
        after = after.with_pile(seen.place, pile.holding(cards)).plus(cost)
        if chosen[-1].covered_by:
            after = after.restated(pile.holding(cards).as_discards_of(after.table), seen.t)
        yield after
    if lifted[-1].covered_by and pile.cards and not seen.unchanged:
        *below, top = pile.restored(lifted[-1]).cards
        tucked = pile.holding((*below, Laid(top.card, seen.look)))
        after = belief.without(lifted[-1]).with_pile(seen.place, tucked)
        yield after.plus(costs.PUT_BACK + seen.reading(top.card))


def never_left(belief: Belief, place: int) -> Iterator[Belief]:
    """A pile that seemed to have gone, or a card that was lifted, is back under a new card."""
    lifted = belief.lifted_from(place)
    if len(lifted) == 1 and (pile := belief.piles[place]).role in (Role.BUILD, Role.DISCARD):
        # A card that vision could not make out looks like no pile, so the count may be out.
        whole = pile.holding(pile.cards + lifted[0].cards)._replace(unsure=not pile.cards)
        yield (
            belief.without(lifted[0])
            .with_pile(place, whole)
            .plus(costs.PUT_BACK + costs.BETWEEN_LOOKS)
        )


def arrivals(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """One card or several have landed on the pile, which may be a new one."""
    if pile.role is Role.DISCARD:
        yield from _discards(belief, pile, seen)
        return
    due = belief.table.build(pile.number) + 1
    if seen.card in (None, BACK) and pile.cards and _can_hide(HIGHEST - due, seen):
        yield from _finished_unseen(belief, pile, HIGHEST - due + 1, seen)
    if seen.top is None:
        return
    for card in {*seen.readings, due, WILD} - {BACK}:
        laid, landing = Laid(card, seen.look), belief.plus(seen.is_new(card))
        if landing.cost > seen.limit:
            continue
        yield from moves.lay(landing, pile, laid, seen)
        for count in _unseen_counts(card, due, seen):
            may_be_a_run = seen.touched and belief.cost + costs.KNOWN_HABIT <= seen.limit
            if may_be_a_run and due + count == (HIGHEST if card == WILD else card):
                yield from moves.lay_run(landing.plus(-seen.several), pile, count, laid, seen)
            if card == due + count <= HIGHEST and count <= MAX_UNSEEN_PLAYS:
                mended = moves.with_run_under_wild(landing, seen.place, count)
                if mended and mended.cost <= seen.limit:
                    yield from _on_top_of_unseen(mended, laid, seen)
            if may_be_a_run and seen.had_time_for_two and count > 1:
                # A run, and then this card before the pile was seen again.
                run = landing.by_habit(Habit.RUNS).plus(costs.UNSEEN_PLAY + seen.arm_of(landing))
                if not run.table.winners and (under := moves.under_a_run(run, pile, count, seen)):
                    yield from _on_top_of_unseen(under, laid, seen)
            if card == WILD and count > MAX_UNSEEN_PLAYS / 2:
                continue
            unseen = landing.plus(seen.unseen_plays(count))
            for after in moves.unseen_plays(unseen, pile, count, seen):
                yield from _on_top_of_unseen(after, laid, seen)


def _finished_unseen(belief: Belief, pile: Pile, count: int, seen: Evidence) -> Iterator[Belief]:
    """The hand that laid the 12 took the pile away with it."""
    belief = belief.plus(costs.BETWEEN_LOOKS)
    cost = seen.unseen_plays(count - 1) if count > 1 else 0
    finished = moves.unseen_plays(belief.plus(cost), pile, count, seen)
    if 1 < count <= rules.HAND_SIZE and not seen.unwatched:
        finished += moves.lay_run(belief, pile, count - 1, Laid(HIGHEST), seen)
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
    return (after for after in landed if not after.open_foul)


def _discards(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    if belief.lifted_from(seen.place):
        return
    for card in {*seen.readings, *(lifted.card for lifted in belief.air)} - {BACK}:
        laid, landing = Laid(card, seen.look), belief.plus(seen.is_new(card))
        if seen.top is None or landing.cost > seen.limit:
            continue
        yield from moves.lay(landing, pile, laid, seen)
        if _owes_a_discard(belief, pile.seat, seen):
            found = pile.holding((*pile.cards, laid))
            table = found.as_discards_of(belief.table)
            late = belief.restated(table, seen.t).with_pile(seen.place, found)
            yield late.plus(seen.reading(card) + costs.DISCARD)


def _owes_a_discard(belief: Belief, seat: int, seen: Evidence) -> bool:
    """Their turn has just ended with none seen, and no hand has come here since."""
    lately = takewhile(lambda step: seen.t - step.t < HINDSIGHT_S, belief.steps())
    passed = next((step for step in lately if step.entry == Pass(seat)), None)
    touch = seen.sighting.touch
    if not passed or belief.open_foul or (touch and seen.touched and touch.t > passed.t):
        return False
    return passed.before.discards[seat - 1] == belief.table.discards[seat - 1]


def restated(belief: Belief, pile: Pile, seen: Evidence) -> Belief:
    """The last resort: the pile is what it shows."""
    cost = costs.RESTATE_UNSEEN if seen.unwatched or seen.interrupted else costs.RESTATE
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
        role = Role.FINISHED if value == rules.HIGHEST else Role.BUILD
        cards = (*pile.cards, Laid(seen.card, seen.look))
        pile = Pile(role, 0, pile.number, cards, unsure=seen.card == WILD)
    else:
        table, pile = belief.table.with_build(pile.number, 0), Pile(Role.BUILD)
    return belief.restated(table, seen.t).with_pile(seen.place, pile)
