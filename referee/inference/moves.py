"""Ways for a card to arrive on a pile: from whom, from where, and whether the rules allow it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee import rules
from referee.inference import costs
from referee.inference.belief import BACK, UNSEEN_LOOK, Belief, Laid, Lifted, Pile, Role, Standing
from referee.inference.evidence import Evidence
from referee.inference.upkeep import drop_air, sync_stock, with_finished_piles_left
from referee.rules import NO_CARD, UNKNOWN, Card, Code, Move, Pass, Source

PLAYABLE = (Role.STOCK, Role.DISCARD)
UNSEEN_BRANCHES = 8  # ways kept for each card that nobody saw
ARM_HINT = 1.0  # another player is considered as the mover if their arm fits better by this much


class Origin(NamedTuple):
    """A belief in which the card has just left its source. With nothing lifted, it is the hand."""

    belief: Belief
    lifted: Lifted | None


def origins(belief: Belief, laid: Laid, seen: Evidence) -> Iterator[Origin]:
    card = laid.card
    held = [
        lifted
        for lifted in belief.air
        if len(lifted.cards) == 1 and belief.piles[lifted.place].role in PLAYABLE
    ]
    waiting = (
        any(not lifted.overdue for lifted in held)
        and laid.look != UNSEEN_LOOK
        and not seen.unwatched
    )
    twin = waiting and any(lifted.card == card for lifted in held)
    oddness = costs.FROM_HAND_WHILE_HOLDING * waiting + costs.ANY_CARD * twin
    if belief.table.stock_tops[belief.table.turn - 1] == UNKNOWN:
        oddness += costs.STOCK_LEFT_FACE_DOWN
    yield Origin(belief.plus(costs.FROM_HAND + oddness), None)
    for lifted in held:
        if lifted.card == card:
            yield Origin(belief.without(lifted), lifted)
        elif lifted.card == UNKNOWN:
            known = lifted._replace(cards=(Laid(card),))
            yield Origin(
                belief.without(lifted).plus(oddness * twin + costs.HELD_LONG * lifted.overdue),
                known,
            )
    for place, touched in seen.hidden.items():
        pile = belief.piles.get(place)
        if not pile or not pile.cards or pile.role not in PLAYABLE or place == seen.place:
            continue
        cost = costs.FROM_TOUCHED_PILE if touched else costs.FROM_HIDDEN_PILE
        top, rest = pile.cards[-1], pile.cards[:-1]
        if pile.role is Role.STOCK:
            if belief.lifted_from(place):
                continue
            rest = (Laid(BACK),)
            if belief.table.stock_tops[pile.seat - 1] == UNKNOWN:
                top, cost = Laid(card), cost + costs.LIFT
        if top.card == card:
            taken = belief.with_pile(place, pile.holding(rest)).plus(cost)
            yield Origin(taken, Lifted(place, (top,), seen.t))


def lay(belief: Belief, pile: Pile, laid: Laid, seen: Evidence, limit: float) -> Iterator[Belief]:
    """Every way for the card to have landed on this building or discard pile."""
    if belief.table.winners:
        return
    if not seen.unwatched:
        belief = with_finished_piles_left(belief)
    for origin in origins(belief, laid, seen):
        if origin.belief.cost > limit:
            continue
        for turned, seat in _movers(origin.belief, seen):
            if turned.cost <= limit:
                yield from _land(turned, seat, origin.lifted, pile, laid, seen)


def _movers(belief: Belief, seen: Evidence) -> Iterator[tuple[Belief, int]]:
    table = belief.table
    arm = [seen.chair_costs[chair] for chair in belief.chairs]
    yield belief.plus(arm[table.turn - 1]), table.turn
    for seat, cost in enumerate(arm, 1):
        if seat == table.turn or (seen.arm and cost > arm[table.turn - 1] - ARM_HINT):
            continue
        yield belief.plus(cost), seat
        if seat == table.after(table.turn):
            missed = costs.TURN_IN_DOUBT if belief.doubt else costs.UNSEEN_DISCARD
            yield belief.then(Pass(table.turn), seen.t).plus(cost + missed), seat
        elif belief.doubt:
            jumped = belief.restated(table._replace(turn=seat), seen.t)
            yield jumped.plus(cost + costs.TURN_IN_DOUBT + costs.DISCARD), seat


def _land(
    belief: Belief, seat: int, lifted: Lifted | None, pile: Pile, laid: Laid, seen: Evidence
) -> Iterator[Belief]:
    move = _move(belief, seat, lifted, pile, laid.card)
    if not rules.holds_card(belief.table, move):
        return
    foul = rules.judge(belief.table, move)
    belief = belief.with_pile(seen.place, pile.holding((*pile.cards, laid)))
    if foul is None:
        yield carried_out(belief, move, lifted, seen)
    elif foul.code is Code.WRONG_NUMBER and pile.unsure:
        table = belief.table.with_build(pile.number, laid.card - 1)
        mended = belief.restated(table, seen.t).plus(costs.RESTATE_UNSURE)
        yield carried_out(mended, move, lifted, seen)
    elif not seen.unwatched and laid.look != UNSEEN_LOOK:
        standing = Standing(foul, move, seen.place, laid.look, lifted, seen.t)
        yield belief._replace(standing=standing).plus(
            costs.FOUL + costs.FOUL_HALF_SEEN * seen.interrupted
        )


def _move(belief: Belief, seat: int, lifted: Lifted | None, pile: Pile, card: Card) -> Move:
    if lifted is None:
        return Move(seat, card, pile.number, onto=pile.seat)
    source = belief.piles[lifted.place]
    owner = source.seat if source.seat != seat else 0
    if source.role is Role.DISCARD:
        return Move(seat, card, pile.number, Source.DISCARD, owner, source.number, pile.seat)
    reveals = UNKNOWN if source.cards else NO_CARD
    return Move(seat, card, pile.number, Source.STOCK, owner, 0, pile.seat, reveals)


def carried_out(belief: Belief, move: Move, lifted: Lifted | None, seen: Evidence) -> Belief:
    source = lifted.place if lifted else 0
    belief = belief.then(move, seen.t, seen.place, source, seen.arm)
    if belief.doubt and not seen.unwatched:
        belief = belief._replace(doubt=belief.doubt - 1)
    if move.source is Source.STOCK:
        belief = sync_stock(belief, source, seen.t)
    if move.onto:
        belief = belief.plus(costs.DISCARD)
        return belief if seen.unwatched else drop_air(belief, seen.t)
    pile = belief.piles[seen.place]
    if belief.table.build(move.target) == 0:
        return belief.with_pile(seen.place, pile._replace(role=Role.FINISHED))
    if pile.unsure and move.card != rules.WILD:
        return belief.with_pile(seen.place, pile._replace(unsure=False))
    return belief


def free_number(piles: Sequence[object]) -> int:
    return next((number for number, pile in enumerate(piles, 1) if not pile), len(piles) + 1)


def open_build(belief: Belief, place: int) -> Pile:
    """The building pile at this place, or a new one if that one is finished."""
    pile = belief.piles[place]
    return (
        pile if pile.role is Role.BUILD else Pile(Role.BUILD, 0, free_number(belief.table.builds))
    )


def unseen_plays(
    belief: Belief, pile: Pile, count: int, seen: Evidence, limit: float
) -> list[Belief]:
    """Beliefs in which `count` legal cards went onto the building pile out of sight."""
    beliefs = [belief.with_pile(seen.place, pile)] if belief.cost <= limit else []
    for _ in range(count):
        found: list[Belief] = []
        for before in beliefs:
            pile = open_build(before, seen.place)
            due = Laid(before.table.build(pile.number) + 1)
            found += lay(before, pile, due, seen, limit)
            found += lay(before.plus(costs.WILD_UNSEEN), pile, Laid(rules.WILD), seen, limit)
        beliefs = sorted(found, key=lambda belief: belief.cost)[:UNSEEN_BRANCHES]
    return beliefs
