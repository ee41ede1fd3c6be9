"""Explains a sighting of a stock."""

from collections import Counter
from collections.abc import Iterator

from referee.inference import costs
from referee.inference.belief import BACK, ON_ITS_REST, UNSEEN_LOOK, Belief, Laid, Lifted, Pile
from referee.inference.evidence import Evidence
from referee.inference.likelihood import Deed
from referee.inference.transitions import piles, reconcile
from referee.inference.transitions.missing import given_up
from referee.rules import NO_CARD, UNKNOWN, Card, Move, Reveal, Source, Table

FEWEST_DEALT = 3  # to a stock, for the shortest of games, unless fewer still were said


def explain_stock(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    open_foul = belief.open_foul
    if pile.is_a_covered_stock:
        yield from _while_covered(belief, pile, seen)
    elif open_foul and open_foul.source and open_foul.source.place == seen.place:
        for after, card in _shown(belief, pile, seen):
            twin = card == open_foul.move.card and not seen.unchanged
            yield after.plus((costs.BETWEEN_LOOKS + costs.ANY_CARD) * twin)
    elif lifted := belief.lifted_from(seen.place):
        yield from _while_lifted(belief, pile, lifted[0], seen)
    elif belief.table.stock_tops[pile.seat - 1] in (UNKNOWN, NO_CARD):
        yield from _after_play(belief, pile, seen)
    elif pile.cards:
        yield from _with_card_on_top(belief, pile, seen)
    else:
        known = pile.holding((Laid(belief.table.stock_tops[pile.seat - 1]),))
        yield from _with_card_on_top(belief.with_pile(seen.place, known), known, seen)


def _shown(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[tuple[Belief, Card]]:
    """The belief with the stock showing each card that the sighting could be."""
    if seen.top is None:
        has_its_rest = seen.backs_beside is not None and seen.backs_beside[0] == pile.rest
        gone = _gone(belief.plus(costs.STRAY_APART * has_its_rest), pile, seen)
        yield from ((after, NO_CARD) for after in gone)
    if seen.backs_beside and pile.rest != ON_ITS_REST and not pile.in_hand:
        yield _kept_apart(belief, pile, seen.backs_beside, seen), BACK
    for card in seen.faces.likely:
        shown = pile.holding((Laid(card, seen.look),))
        shown = shown._replace(rest=ON_ITS_REST) if card == BACK else shown
        yield belief.with_pile(seen.place, shown).plus(seen.faces.cost(card)), card


def _kept_apart(belief: Belief, pile: Pile, rest: tuple[int, Laid], seen: Evidence) -> Belief:
    """The place is bare, and the backs beside it are the rest of the stock."""
    before = _before_a_hidden_play(belief, pile, seen.place)
    is_the_last = (before or belief.table).stock_left[pile.seat - 1] <= 1 and not pile.unsure
    place, back = rest
    cost = costs.STOCK_LONGER_THAN_SAID * is_the_last
    if place != pile.rest:
        # After its first play, backs that are new beside a stock are mostly a hand put down.
        sources = (move.source_seat for move in belief.moves() if move.source is Source.STOCK)
        has_given = [*sources].count(pile.seat) > (before is not None)
        cost += costs.KEPT_APART + costs.PILE_MOVED * has_given
    apart = pile.holding((back,))._replace(rest=place)
    return belief.with_pile(seen.place, apart).plus(cost + seen.removed(1))


def _gone(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """What has left the stock's place is its last card, or else the whole stock."""
    if not pile.cards:
        yield belief
        return
    is_played = pile.cards[-1].look == UNSEEN_LOOK and bool(belief.history)
    before = _before_a_hidden_play(belief, pile, seen.place)
    left = (before or belief.table).stock_left[pile.seat - 1]
    is_the_last = left <= 1
    # Few go back to a place that they have just emptied.
    came_back = is_played and seen.hand.visits > 1
    emptied = belief.with_pile(seen.place, pile.holding(())).plus(costs.NO_TOUCH * came_back)
    yield emptied.plus(_shorter_than_said(belief, pile, left) + seen.removed(1))
    is_usual = pile.was_played_in_hand and not is_the_last
    cost = costs.PICKED_UP_AGAIN if is_usual else costs.STOCK_PICKED_UP
    cost += costs.STOCK_LONGER_THAN_SAID * (is_the_last and not pile.unsure)
    cost += costs.DEALT_OFF_AT_ONCE * (is_played and not (came_back or seen.unwatched))
    held = pile._replace(cards=(), in_hand=True)
    yield belief.with_pile(seen.place, held).plus(cost + seen.removed(2))


def _shorter_than_said(belief: Belief, pile: Pile, left: int) -> float:
    """The cost of the stock having had one card, when so many were counted."""
    if left <= 1:
        return 0.0
    if pile.unsure:
        return costs.ONE_PLAY_MISSED if left == 2 else costs.STOCK_SHORTER_THAN_SAID
    sizes, seat = belief.first_table.stock_left, pile.seat
    given = Counter(move.source_seat for move in belief.moves() if move.source is Source.STOCK)
    # Another stock that was said to be as long has given more cards, and still has some.
    is_uneven = any(
        count and sizes[other - 1] == sizes[seat - 1] and given[other] > given[seat]
        for other, count in enumerate(belief.table.stock_left, 1)
    )
    dealt = max(given[seat], sizes[seat - 1] - left + 1)  # A person may have raised the count.
    is_tiny = dealt < FEWEST_DEALT <= sizes[seat - 1]
    return costs.STOCK_SHORTER_THAN_SAID + costs.UNEVEN_DEAL * is_uneven + costs.TINY_DEAL * is_tiny


def _before_a_hidden_play(belief: Belief, pile: Pile, place: int) -> Table | None:
    """The table before a card was played from this stock, if it has not been seen since."""
    tables = (step.before for step in belief.steps() if step.source == place)
    is_hidden = all(laid.look == UNSEEN_LOOK for laid in pile.cards[-1:])
    return next(tables, None) if is_hidden else None


def _with_card_on_top(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    top = pile.cards[-1]
    # Only the pile's edges tell a card that was nudged from its twin, turned up in its place.
    twin = seen.left_alone - min(seen.removed(1), seen.added(1))
    if seen.top is None:
        yield belief.plus(costs.MISTAKEN_LOOK)
    else:
        same = pile.holding((Laid(top.card, seen.look),))
        yield belief.with_pile(seen.place, same).plus(seen.is_still(top) + max(0, twin))
    lifting = belief._replace(air=(*belief.air, seen.lifting((top,))))
    if seen.may_be_a_face_laid and seen.card and seen.card != top.card:
        covered = belief.with_pile(seen.place, pile.with_top(Laid(seen.card, seen.look)))
        yield covered.plus(costs.ON_THE_WRONG_PILE + seen.is_new(seen.card) + seen.any_added)
        lifting = lifting.plus(costs.REST_IMAGINED * seen.hand.had_a_card)
    for after, card in _shown(lifting, pile, seen):
        if card in (BACK, NO_CARD):
            yield after.plus(costs.EXPECTED + seen.lifting_cost)
            continue
        cost = costs.EXPECTED + costs.BETWEEN_LOOKS + max(0, -twin) * (card == top.card)
        yield after.plus(cost + seen.is_new(card) - seen.faces.cost(card))
        # Across a gap, another card on top means a card played, unless it lies just as before.
        if card != top.card and not belief.open_foul and (seen.in_old_pose or not seen.unwatched):
            reread = after._replace(air=belief.air).revealed(pile.seat, card, seen.t)
            yield reread.plus(costs.RESTATE_UNSEEN)


def _while_covered(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    """The stray card stays, with or without the stock's own, or goes, or is counted in."""
    own, stray = pile.cards
    uncovered = pile.holding((own,))
    bare = belief._replace(in_fingers=seen.lifting((stray,))).with_pile(seen.place, uncovered)
    if seen.top:
        yield piles.as_it_stands(belief, seen).plus(seen.left_alone)
        yield piles.as_it_stands(bare, seen).plus(seen.lifting_cost + seen.removed(1))
    if seen.card == stray.card and seen.hand.was_brought and own.card != BACK:
        pulled = belief._replace(air=(*belief.air, seen.lifting((own,))))
        pulled = pulled.with_pile(seen.place, pile.holding((Laid(BACK), stray)).seen_as(seen.look))
        yield pulled.plus(costs.EXPECTED + seen.deeds[Deed.PULLED_FROM_UNDER])
    if seen.card not in (own.card, stray.card):
        yield from explain_stock(bare.plus(costs.EXPECTED), uncovered, seen.without_its_deeds())
    if not seen.unchanged:
        left = belief.table.stock_left[pile.seat - 1] + 1
        after = belief.restated(belief.table.with_stock(pile.seat, stray.card, left), seen.t)
        pile = pile._replace(cards=(stray,), unsure=True)
        yield from explain_stock(after.with_pile(seen.place, pile).plus(costs.PLAY_ON), pile, seen)


def _while_lifted(belief: Belief, pile: Pile, lifted: Lifted, seen: Evidence) -> Iterator[Belief]:
    if pile.shows_a_face and not belief.open_foul:
        # The next card has been showing, so the lifted one may have gone somewhere unseen.
        settled = given_up(belief, lifted, seen.t)
        yield from explain_stock(settled, settled.piles[seen.place], seen)
    if seen.top and lifted.card == BACK:
        yield from _after_play(belief.without(lifted), pile, seen.without_its_deeds())
        return
    left_face_down = belief.table.stock_tops[pile.seat - 1] == UNKNOWN
    if left_face_down and seen.card == BACK and not seen.unchanged:
        as_it_lay = pile.holding((Laid(BACK, seen.look),))
        yield belief.without(lifted).with_pile(seen.place, as_it_lay).plus(seen.added(1))
    if seen.top:
        back_on = pile.holding((Laid(lifted.card, seen.look),))
        returned = belief.without(lifted).with_pile(seen.place, back_on)
        if left_face_down:
            returned = returned.revealed(pile.seat, lifted.card, seen.t)
        yield returned.plus(seen.faces.cost(lifted.card))
    for after, card in _shown(belief, pile, seen):
        if card in (BACK, NO_CARD) or seen.unchanged:
            yield after
        else:
            is_a_third = bool(pile.cards) and pile.cards[-1].card not in (BACK, card)
            yield after.plus(costs.BETWEEN_LOOKS + costs.RESTATE_UNSURE * is_a_third)


def _after_play(belief: Belief, pile: Pile, seen: Evidence) -> Iterator[Belief]:
    never_seen = bool(pile.cards) and pile.cards[-1].look == UNSEEN_LOOK
    before = _before_a_hidden_play(belief, pile, seen.place)
    was_the_last = before is not None and before.stock_left[pile.seat - 1] <= 1
    if was_the_last and seen.top and not reconcile.stock_is_gone(belief, pile.seat):
        belief = reconcile.outlasted(belief, seen.place, seen.t)
        pile = belief.piles[seen.place]
    if never_seen and seen.top is None and belief.table.stock_left[pile.seat - 1] == 1:
        # The hand came back for the last card before the stock was seen again.
        cost = costs.EXPECTED if seen.hand.visits > 1 else costs.BETWEEN_LOOKS + costs.NO_TOUCH
        cost += costs.STOCK_LONGER_THAN_SAID * was_the_last + seen.removed(2 if before else 1)
        yield belief.with_pile(seen.place, pile.holding(())).plus(cost)
    for after, card in _shown(belief, pile, seen):
        if card == NO_CARD:
            # A stock that showed a back and is now gone was picked up, not emptied.
            gone = after.plus(costs.PUT_BACK * (bool(pile.cards) and not never_seen))
            is_empty = never_seen and not after.piles[seen.place].in_hand
            yield _emptied(after, pile.seat, seen.t) if is_empty else gone
        elif reconcile.stock_is_gone(belief, pile.seat):
            yield reconcile.refilled(after, pile.seat, card, seen.t)
        elif card != BACK:
            yield after.revealed(pile.seat, card, seen.t)
        elif seen.hand.was_brought and not seen.unchanged and pile.cards and not never_seen:
            yield from _handled_face_down(after, seen)
        else:
            yield after


def _handled_face_down(belief: Belief, seen: Evidence) -> Iterator[Belief]:
    """Few stocks are only straightened. The top card may be turned over on its way to a pile."""
    belief = belief.plus(costs.LAPSE)
    yield belief.plus(max(0.0, min(seen.left_alone, seen.any_added) - seen.removed(1)))
    if seen.hand.left_holding or seen.is_pictured_as_lifted:
        yield belief._replace(air=(*belief.air, seen.lifting((Laid(BACK),)))).plus(seen.removed(1))


def _emptied(belief: Belief, seat: int, t: float) -> Belief:
    step = belief.history
    move = step and step.entry
    if step and isinstance(move, Move) and (move.source, move.source_seat) == (Source.STOCK, seat):
        rewound = belief.before(step)
        return rewound.then(move._replace(reveals=NO_CARD), t, step.target, step.source, step.arm)
    return belief.then(Reveal(seat, NO_CARD), t)
