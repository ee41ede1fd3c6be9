"""A card lands on a pile: as a move, as a foul, or as a sign that the pile was miscounted."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import takewhile

from referee import rules
from referee.inference import costs
from referee.inference.belief import (
    UNSEEN_LOOK,
    VARIANTS,
    Belief,
    Laid,
    Lifted,
    OpenFoul,
    Pile,
    Role,
)
from referee.inference.evidence import Evidence
from referee.inference.faces import LOOKALIKES
from referee.inference.habits import Habits
from referee.inference.transitions.missing import drop_air
from referee.inference.transitions.movers import has_turn_begun, movers
from referee.inference.transitions.origins import origins
from referee.inference.transitions.reconcile import (
    sync_stock,
    with_finished_piles_left,
    with_the_rest_moved,
)
from referee.rules import NO_CARD, UNKNOWN, Card, Code, Move, Source


def lay(belief: Belief, pile: Pile, laid: Laid, seen: Evidence) -> Iterator[Belief]:
    """Every way for the card to have landed on this building or discard pile."""
    if belief.table.winners:
        return
    if not seen.unwatched:
        belief = with_finished_piles_left(belief)
    for origin in origins(belief, laid, seen, not pile.seat):
        if origin.belief.cost > seen.limit:
            continue
        for turned, seat, by, is_helped in movers(origin, seen, pile.seat):
            if turned.cost <= seen.limit and (seat == turned.table.turn or seen.shows(laid)):
                landed = land(turned, seat, origin.lifted, pile, laid, by)
                yield from legal(landed, belief) if is_helped else landed  # Helpers lay no fouls.


def legal(landed: Iterable[Belief], before: Belief) -> Iterator[Belief]:
    return (after for after in landed if after.open_foul is before.open_foul)


def land(
    belief: Belief, seat: int, lifted: Lifted | None, pile: Pile, laid: Laid, seen: Evidence
) -> Iterator[Belief]:
    move = move_of(belief, seat, lifted, pile, laid.card)
    if not rules.holds_card(belief.table, move):
        return
    foul = rules.judge(belief.table, move)
    belief = belief.with_pile(seen.place, pile.with_top(laid))
    if foul is None:
        is_let_pass = belief.table.allowed and any(rules.broken_rules(belief.table, move))
        yield carried_out(belief.plus(costs.LET_PASS * bool(is_let_pass)), move, lifted, seen)
        return
    if foul.code is Code.WRONG_NUMBER:
        table = belief.table.with_build(pile.number, laid.card - 1)
        mended = belief.restated(table, seen.t).plus(_miscounted(belief, pile, laid.card - 1))
        yield carried_out(mended, move, lifted, seen)
        if _has_no_known_value(pile) and laid.card > 1:
            return
    if foul.code is Code.FIFTH_BUILD:
        yield from _after_a_pile_finished_unseen(belief, move, lifted, seen)
    if laid.look != UNSEEN_LOOK and not belief.open_foul:
        follows, was_watched = belief.last_mover(), _was_watched(pile, laid, lifted, seen)
        open_foul = OpenFoul(
            foul, move, seen.place, laid.look, lifted, seen.t, follows, was_watched=was_watched
        )
        yield belief._replace(open_foul=open_foul).plus(_rarity(belief, open_foul, seen))


def _was_watched(pile: Pile, laid: Laid, lifted: Lifted | None, seen: Evidence) -> bool:
    """A shadow can make a card look new, so a twin needs its edges seen, or a hand to leave it."""
    hand, is_a_twin = seen.hand, any(top.card == laid.card for top in pile.cards[-1:])
    if is_a_twin:
        has_come = hand.was_brought or (hand.touched and hand.had_a_card and hand.left_empty)
    elif pile.cards or seen.sighting.change:
        has_come = hand.cost < costs.NO_TOUCH / 2
    else:  # The table was not seen bare just before, so a pile may have grown there unseen.
        has_come = hand.had_a_card
    is_likeliest_added = seen.any_added == 0  # A twin that has gone leaves the same face too.
    has_just_left = bool(seen.sighting.change and lifted and lifted.touched and not lifted.overdue)
    has_come |= has_just_left and is_likeliest_added
    has_come |= seen.has_plainly_changed and (is_likeliest_added or not is_a_twin)
    may_be_uncovered = bool(pile.cards) and seen.removed(1) < seen.any_added
    may_be_uncovered |= seen.is_pictured_as_lifted
    return seen.shows(laid) and has_come and not (hand.interrupted or may_be_uncovered)


def _rarity(belief: Belief, open_foul: OpenFoul, seen: Evidence) -> float:
    foul, move, lifted = open_foul.foul, open_foul.move, open_foul.source
    slip = belief.ways_of(foul.seat).slip_cost()
    if foul.due:
        return slip + costs.FAR_OUT * (abs(foul.card - foul.due) > 1)
    cost = costs.FOUL + costs.BY_SLIPS * (slip - Habits().slip_cost())
    if foul.code is not Code.OUT_OF_TURN:
        return cost - costs.PULLED * bool(lifted and lifted.covered_by)
    if rules.judge(belief.table._replace(turn=move.seat), move):
        return cost + costs.SECOND_FOUL
    if belief.drew_ahead == move.seat:
        return cost + costs.STARTED_EARLY
    is_one_more = open_foul.follows == move.seat and not has_turn_begun(belief, seen)
    return cost + costs.ONE_MORE_CARD * is_one_more


def _has_no_known_value(pile: Pile) -> bool:
    """It was found with a wild on top, and no number has been seen on it since."""
    return pile.unsure and all(laid.card == rules.WILD for laid in pile.cards)


def _miscounted(belief: Belief, pile: Pile, value: int) -> float:
    """The cost of the pile's true value being this one."""
    out_by = value - belief.table.build(pile.number)
    if _has_no_known_value(pile):
        return costs.ANY_CARD
    if pile.unsure:
        further = min(costs.MOST_OUT_BY, costs.OUT_BY_ONE_MORE * (abs(out_by) - 1))
        return costs.RESTATE_UNSURE + further
    wilds = len([*takewhile(lambda laid: laid.card == rules.WILD, reversed(pile.cards))])
    if -wilds < out_by < 0:
        return costs.WILD_COUNTED_TWICE
    if wilds and abs(out_by) == 1:
        return costs.RESTATE_UNDER_A_WILD
    # A six that is taken for a nine goes unnoticed where the card below was not seen.
    is_one_reading = any(laid.look == UNSEEN_LOOK for laid in pile.cards[-2:-1])
    is_misread = is_one_reading and (value - out_by, value) in LOOKALIKES
    return costs.SIX_FOR_NINE if is_misread else costs.RESTATE


def _after_a_pile_finished_unseen(
    belief: Belief, move: Move, lifted: Lifted | None, seen: Evidence
) -> Iterator[Belief]:
    """The new pile is no fifth one if another had reached 12."""
    for place, pile in belief.piles.items():
        is_near = pile.unsure or rules.HIGHEST - belief.table.build(pile.number) < rules.HAND_SIZE
        if place == seen.place or not (pile.role is Role.BUILD and pile.cards and is_near):
            continue
        table, opening = belief.table.with_build(pile.number, 0), move._replace(target=pile.number)
        if rules.judge(table, opening) is None:
            cost = _miscounted(belief, pile, rules.HIGHEST)
            after = belief.with_pile(place, pile._replace(role=Role.FINISHED, left_in_place=True))
            after = after.with_pile(
                seen.place, after.piles[seen.place]._replace(number=pile.number)
            )
            yield carried_out(after.restated(table, seen.t).plus(cost), opening, lifted, seen)


def move_of(belief: Belief, seat: int, lifted: Lifted | None, pile: Pile, card: Card) -> Move:
    if lifted is None:
        return Move(seat, card, pile.number, onto=pile.seat)
    source = belief.piles[lifted.place]
    owner = source.seat if source.seat != seat else 0
    if source.role is Role.DISCARD:
        return Move(seat, card, pile.number, Source.DISCARD, owner, source.number, pile.seat)
    reveals = UNKNOWN if source.cards or source.in_hand else NO_CARD
    return Move(seat, card, pile.number, Source.STOCK, owner, 0, pile.seat, reveals)


def carried_out(belief: Belief, move: Move, lifted: Lifted | None, seen: Evidence) -> Belief:
    source = lifted.place if lifted else 0
    if not move.onto:
        belief = _with_play_counted(belief, move, seen)
    belief = belief.then(move, seen.t, seen.place, source, seen.hand.arm, seen.t - seen.moment)
    if belief.doubt and not seen.unwatched:
        belief = belief._replace(doubt=0 if move.onto else belief.doubt - 1)
    if move.source is Source.STOCK:
        belief = sync_stock(belief, source, seen.t)
    if move.onto:
        after, table = with_the_rest_moved(belief, belief.table, lifted, seen.place)
        after = after._replace(table=table)
        after = after if seen.unwatched else drop_air(after, seen)
        discarded = after._replace(table=belief.table, history=belief.history)
        return discarded.with_sequel(after.table).plus(costs.DISCARD)
    pile = belief.piles[seen.place]
    if belief.table.build(move.target) == 0:
        return belief.with_pile(seen.place, pile._replace(role=Role.FINISHED))
    is_still_unsure = pile.unsure and move.card == rules.WILD
    return belief.with_pile(seen.place, pile._replace(unsure=is_still_unsure))


def _with_play_counted(belief: Belief, move: Move, seen: Evidence) -> Belief:
    """A card from the hand onto one's own last card from the hand could have gone with it."""
    last = belief.history
    follows = last is not None and last.target == seen.place and last.t < seen.t
    is_single = follows and all(
        isinstance(each, Move) and (each.seat, each.source) == (move.seat, Source.HAND)
        for each in (move, last and last.entry)
    )
    return belief.with_habits(move.seat, belief.habits_of(move.seat).after_a_play(is_single))


def new_pile(belief: Belief, seat: int = 0) -> Pile:
    """That seat's discard pile, or else a building pile, with the first number that is free."""
    table, foul = belief.table, belief.open_foul
    piles = table.discards[seat - 1] if seat else table.builds
    taken = {number for number, pile in enumerate(piles, 1) if pile}
    taken |= {foul.move.target} if foul and foul.move.onto == seat else set()
    number = min(set(range(1, len(taken) + 2)) - taken)
    return Pile(Role.DISCARD if seat else Role.BUILD, seat, number)


def open_build(belief: Belief, place: int) -> Pile:
    """The building pile at this place, or a new one if that one is finished."""
    pile = belief.piles[place]
    return pile if pile.role is Role.BUILD else new_pile(belief)


def unseen_plays(belief: Belief, pile: Pile, count: int, seen: Evidence) -> list[Belief]:
    """Beliefs in which `count` legal cards went onto the building pile out of sight."""
    beliefs = [belief.with_pile(seen.place, pile)]
    for left in range(count, 0, -1):
        found: list[Belief] = []
        for before in (b for b in beliefs if b.cost + left * costs.FROM_HAND <= seen.limit):
            pile = open_build(before, seen.place)
            due = Laid(before.table.build(pile.number) + 1)
            found += lay(before, pile, due, seen)
            found += lay(before.plus(costs.WILD_UNSEEN), pile, Laid(rules.WILD), seen)
        beliefs = nsmallest(VARIANTS, found, key=lambda belief: belief.cost)
    return beliefs
