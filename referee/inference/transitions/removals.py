"""Cards leave a building or discard pile, or are put back on it."""

from collections.abc import Iterator
from itertools import takewhile

from referee.inference import costs
from referee.inference.belief import BACK, UNSEEN_LOOK, Belief, Laid, Lifted, Pile, Role
from referee.inference.evidence import Evidence
from referee.inference.likelihood import Deed
from referee.inference.transitions import rewinding, wilds
from referee.inference.transitions.movers import has_turn_begun
from referee.inference.transitions.piles import as_it_stands, down_to
from referee.rules import HAND_SIZE, HIGHEST, WILD

MAX_LIFTED = 2  # cards of one pile in a hand at once
IN_REACH = 2  # under so few cards, any may be pulled out; deeper, only one that can be played


def removals(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    yield from take_backs(belief, seen)
    if belief.foul_place() == seen.place:
        yield from _with_the_wrong_card(belief, pile, seen)
        return
    yield from _handful(belief, seen)
    if pile.role is not Role.DISCARD:
        if not (seen.unchanged or belief.lifted_from(seen.place)):
            for each in (belief, *_under_a_wild(belief, seen)):
                yield from _uncovered(each, seen)
        return
    busy = any(not a.overdue and seen.may_hold(a) for a in belief.air) and not seen.unwatched
    step = rewinding.last_step(belief)
    has_just_come = step is not None and step.target == seen.place
    belief = belief.plus(costs.SECOND_LIFT * busy + costs.LIFTED_AGAIN * has_just_come)
    after, cards, ready = belief.plus(seen.lifting_cost), pile.cards, _run_on_top(belief, pile)
    for count in range(min(len(cards), max(MAX_LIFTED, ready))):
        after = after._replace(air=(*after.air, seen.lifting(cards[-1:])))
        cards = cards[:-1]
        after = after.with_pile(seen.place, pile.holding(cards))
        after = after.plus(costs.FROM_HIDDEN_PILE if count >= max(1, ready) else costs.EXPECTED)
        yield as_it_stands(after, seen).plus(seen.removed(count + 1))
    if not belief.lifted_from(seen.place) and not belief.open_foul:
        yield from _lifted_off_a_surprise(belief, pile, seen)
        yield from _pulled_from_under(belief, pile, seen)


def _with_the_wrong_card(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """More has come up than the card that is being taken back."""
    if seen.top is None:
        yield from _handful(rewinding.picked_up(belief, seen.t), seen)
    elif pile.role is Role.BUILD and seen.any_added > seen.removed(2):
        yield from _uncovered(rewinding.picked_up(belief, seen.t), seen.without_its_deeds())


def _run_on_top(belief: Belief, pile: Pile) -> int:
    """How many of these discards could be built one on another. Many stack theirs to that end."""

    def length(value: int) -> int:
        pairs = zip(reversed(pile.cards), range(value + 1, HIGHEST + 1), strict=False)
        return len([*takewhile(lambda pair: pair[0].card in (pair[1], WILD), pairs)])

    return min(HAND_SIZE, max(map(length, belief.table.builds)))


def _handful(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """A pile is picked up whole, or the top few discards are, to be moved or looked through."""
    pile = belief.piles[seen.place]
    if seen.top is None and len(pile.cards) > (pile.role is Role.DISCARD):
        played_on_first = seen.added(1) + costs.BETWEEN_LOOKS
        cuts, cost = [0], min(seen.removed(2), seen.removed(1), played_on_first)
    elif pile.role is Role.DISCARD and not (seen.unchanged or belief.lifted_from(seen.place)):
        cuts = [n for n, card in enumerate(pile.faces[:-2], 1) if card == seen.card]
        cost = seen.lifting_cost + seen.removed(2)
    else:
        return
    for cut in cuts:
        after = belief._replace(air=(*belief.air, seen.lifting(pile.cards[cut:])))
        after = after.with_pile(seen.place, pile.holding(pile.cards[:cut]))
        yield as_it_stands(after, seen).plus(costs.PILE_MOVED + cost)


def take_backs(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    is_a_discard = belief.piles[seen.place].seat > 0 and not belief.open_foul
    is_too_late = is_a_discard and has_turn_begun(belief, seen)  # The next player has drawn.
    after: Belief | None = belief.plus(seen.lifting_cost + costs.LAPSE * is_too_late)
    gathered = _gathered_run(belief, seen.place)
    for count in range(1, max(MAX_LIFTED, gathered) + 1):
        after = after and rewinding.taken_back(after, seen.place, seen.t)
        if after is None or after.cost > seen.limit:
            return
        yield as_it_stands(_with_wild_under(after, 0, seen), seen).plus(seen.removed(count))
        if not after.piles[seen.place].cards:
            return
        after = after.plus(-costs.TAKEN_BACK * (count < gathered))  # It goes back as it came.


def _gathered_run(belief: Belief, place: int) -> int:
    """How many cards have just come here together, if any of them was from a pile."""
    if belief.open_foul or (last := rewinding.last_step(belief)) is None:
        return 0
    steps = takewhile(lambda step: step.t >= last.t, belief.steps())
    run = [step for step in steps if step.target == place and not step.is_a_sequel]
    return len(run) if any(step.source for step in run) else 0


def _uncovered(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """A building pile shows an earlier card. What lay on it has gone, or is only being lifted."""
    for count in range(1, min(len(belief.piles[seen.place].cards), HAND_SIZE + 1)):
        before = _with_wild_under(belief, count, seen)
        pile = before.piles[seen.place]
        shown = pile.cards[-1 - count].card
        if shown != seen.card or (shown == WILD and belief.table.build(pile.number) <= count):
            continue
        rest = pile.holding(pile.cards[:-count])
        after = as_it_stands(before.with_pile(seen.place, rest), seen)
        after = after.plus(seen.lifting_cost + seen.removed(count))
        if not (belief.stood and belief.stood.place == seen.place):  # That is being mended.
            lifted = seen.lifting(pile.cards[-count:])
            yield after._replace(air=(*after.air, lifted)).plus(costs.LOOKED_UNDER)
        table = rest.as_built_on(belief.table, count)
        yield after.restated(table, seen.t).plus(costs.RESTATE_UNSEEN)


def _with_wild_under(belief: Belief, depth: int, seen: Evidence) -> Belief:
    """A run's covered cards are taken for the numbers due, until one shows as a wild."""
    pile = belief.piles[seen.place]
    cards, is_uncovered = list(pile.cards), seen.card == WILD and seen.removed(1) < seen.any_added
    is_known = seen.top and seen.top.echoes  # It has shown here before.
    if is_known or not (is_uncovered and pile.role is Role.BUILD and cards):
        return belief
    if (laid := cards[-1 - depth]).look != UNSEEN_LOOK or laid.card == WILD:
        return belief
    cards[-1 - depth] = Laid(WILD)
    return belief.with_pile(seen.place, pile.holding(tuple(cards))).plus(costs.WILD_UNSEEN)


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
    worth_digging_for |= set(pile.faces[-1 - IN_REACH : -1])
    for card in set(pile.faces) & worth_digging_for - {top.card}:
        lifted = seen.lifting((Laid(card),))._replace(covered_by=pile.covering(card))
        after = belief._replace(air=(*belief.air, lifted))
        yield after.with_pile(seen.place, pile.less(card)).plus(cost)


def _lifted_off_a_surprise(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """The top card has gone, and what lay under it is not what was thought."""
    if seen.card == BACK or seen.unchanged:
        return
    below = down_to(pile.cards[:-1], seen)
    belief = belief.plus(costs.ANY_CARD * (len(below) == len(pile.cards)))
    whole = pile.holding((*below, pile.cards[-1]))
    belief = belief.restated(whole.as_discards_of(belief.table), seen.t)
    belief = belief._replace(air=(*belief.air, seen.lifting(pile.cards[-1:])))
    # Two cards may have stuck together, and then the edges will have said so.
    unseen = costs.RESTATE_UNSEEN + min(0.0, pile.cards[-1].looks_alone)
    cost = (costs.EXPECTED if pile.unsure else unseen) + seen.hand.cost + seen.removed(1)
    yield belief.with_pile(seen.place, pile.holding(below)).plus(cost)


def _is_a_look(pile: Pile) -> bool:
    """Only the top of a building pile has been lifted. Its return was paid for as it left."""
    return pile.role is Role.BUILD and bool(pile.cards)


def held_aside(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """A card that was lifted off a building pile for a look is held low, and seems to lie here."""
    looked_under = (it for it in belief.air if _is_a_look(belief.piles[it.place]))
    if not seen.hand.left_empty and any(map(seen.comes_with, looked_under)):
        yield belief.plus(costs.BETWEEN_LOOKS)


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
        cost = costs.PUT_BACK * (not _is_a_look(pile)) + seen.faces.cost(cards[-1].card)
        cost += seen.added(1) if len(cards) == len(pile.cards) + 1 else seen.any_added
        after = after.with_pile(seen.place, pile.holding(cards).seen_as(seen.look)).plus(cost)
        if chosen[-1].covered_by:
            after = after.restated(pile.holding(cards).as_discards_of(after.table), seen.t)
        yield after
    if pile.role is Role.DISCARD and not seen.unchanged:
        yield from _returned_in_part(belief, lifted[-1], seen)
    if lifted[-1].covered_by and pile.cards and not seen.unchanged:
        tucked = pile.restored(lifted[-1]).seen_as(seen.look)
        after = belief.without(lifted[-1]).with_pile(seen.place, tucked)
        yield after.plus(costs.PUT_BACK + seen.faces.cost(tucked.cards[-1].card))


def _returned_in_part(belief: Belief, held: Lifted, seen: Evidence) -> Iterator[Belief]:
    """The lower cards of a handful go back first."""
    pile = belief.piles[seen.place]
    for count in (n for n, laid in enumerate(held.cards[:-1], 1) if laid.card == seen.card):
        air = *belief.without(held).air, held._replace(cards=held.cards[count:])
        back = pile.holding(pile.cards + held.cards[:count]).seen_as(seen.look)
        cost = costs.PUT_BACK + seen.faces.cost(back.faces[-1]) + seen.added(count)
        yield belief._replace(air=air).with_pile(seen.place, back).plus(cost)
