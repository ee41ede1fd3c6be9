"""Things worth a word, not an accusation: a missed draw, an untidy pile, a card out of place."""

import math
from collections.abc import Iterator
from itertools import chain, groupby, islice, takewhile

from referee.events import Reminder, Topic
from referee.inference.belief import BACK, Belief, Lifted, Role, Step
from referee.inference.draws import MAYBE_THEIRS, Draws
from referee.inference.hypothesis import Hypothesis
from referee.inference.transitions.missing import AWAY_S
from referee.rules import HAND_SIZE, HIGHEST, UNKNOWN, WILD, Move, Pass, Reveal, Source

PATIENCE_S = 1.5  # the next sighting may yet explain it
TIDYING_S = {Topic.TURN_STOCK: 10.0, Topic.FINISHED_PILE: 15.0}  # most get round to it by then
REPEAT_S = 600.0  # more often than this, to one player, is nagging about an untidy pile
EARLY_DRAW_S = 3.0  # before the last player has quite finished
TOO_LATE_S = 7.0  # after the first card: by then the turn is well under way


class Reminders:
    def __init__(self) -> None:
        self._due: dict[Reminder, float] = {}
        self._given: dict[tuple[Topic, int | None], float] = {}  # by topic and chair

    def review(self, t: float, leader: Hypothesis) -> Iterator[Reminder]:
        belief, draws = leader.beam.best, leader.draws
        # Each lapse, with the time since which it must not have been spoken of.
        lapses = dict.fromkeys(_untidy_piles(belief, t), t - REPEAT_S)
        lapses.update(_missed_draw(belief, draws, t))
        lapses.update(_extra_draw(belief, draws, t))
        lapses.update(_kept_cards(belief, t))
        lapses.update((it, self._due.get(it, t)) for it in _covered_piles(leader))
        self._due = {lapse: self._due.get(lapse, t) for lapse in lapses}
        for lapse, since in self._due.items():
            key = lapse.topic, belief.chairs[lapse.seat - 1] if lapse.seat else None
            is_fresh = key not in self._given or self._given[key] < lapses[lapse]
            if is_fresh and t - since >= TIDYING_S.get(lapse.topic, PATIENCE_S):
                self._given[key] = t
                yield lapse


def _untidy_piles(belief: Belief, now: float) -> Iterator[Reminder]:
    for place, pile in belief.piles.items():
        kept = (it for it in pile.written_off if now - it.t < AWAY_S)
        if belief.lifted_from(place) or any(not _may_be_in_play(belief, it) for it in kept):
            continue  # That card may yet be put back.
        if pile.role is Role.STOCK and pile.cards and pile.cards[-1].card == BACK:
            # A stock may stay face down until its owner's first turn.
            if any(getattr(step.entry, "seat", 0) == pile.seat for step in belief.steps()):
                yield Reminder(Topic.TURN_STOCK, pile.seat)
        elif pile.role is Role.FINISHED and pile.cards:
            yield Reminder(Topic.FINISHED_PILE, 0)


def _covered_piles(leader: Hypothesis) -> Iterator[Reminder]:
    for place, pile in leader.beam.best.piles.items():
        is_the_draw_pile = place == leader.seating.draw_pile and place in leader.draws.piles
        # A 12 or a wild may top a finished pile, on its way back into the draw pile.
        shows_a_number = pile.role is Role.OTHER and pile.cards and pile.cards[-1].card < HIGHEST
        if pile.is_a_covered_stock:
            yield Reminder(Topic.COVERED_STOCK, pile.seat)
        elif is_the_draw_pile and shows_a_number and not pile.restless:
            yield Reminder(Topic.COVERED_DRAW_PILE, 0)


def _kept_cards(belief: Belief, now: float) -> Iterator[tuple[Reminder, float]]:
    """A turn has just ended, in which its player lifted a card off a pile and never laid it."""
    moves = (step for step in belief.steps() if isinstance(step.entry, Move))
    if belief.doubt or (last := next(moves, None)) is None or now - last.t > TOO_LATE_S:
        return
    if (seat := last.before.turn) == belief.table.turn:
        return
    began = max(0.0, next((step.t for step in moves if step.before.turn != seat), 0.0))
    chair = belief.chairs[seat - 1]
    kept = [
        lifted
        for lifted in _off_the_table(belief)
        if lifted.touched > began and not _may_be_in_play(belief, lifted)
        if not lifted.chair_costs or lifted.chair_costs[chair] < MAYBE_THEIRS
    ]
    if cards := [laid.card for lifted in kept for laid in lifted.cards]:
        card = cards[0] if len(cards) == 1 else UNKNOWN
        yield Reminder(Topic.KEPT_CARD, seat, card), max(lifted.t for lifted in kept)


def _off_the_table(belief: Belief) -> Iterator[Lifted]:
    """Discards and stock cards. A stock's last one is never written off, as that would win."""
    for place, pile in belief.piles.items():
        yield from pile.written_off if pile.seat else ()
        if pile.role is Role.STOCK and not (pile.cards or pile.in_hand):
            yield from (it for it in belief.lifted_from(place) if it.card != BACK)


def _may_be_in_play(belief: Belief, lifted: Lifted) -> bool:
    """Its pile still shows such a card, or one has been built that seemed to come from the hand."""
    moves = (step.entry for step in belief.steps_since(lifted.t) if isinstance(step.entry, Move))
    built = (move.card for move in moves if move.source is Source.HAND and not move.onto)
    return lifted.card in (*built, *belief.piles[lifted.place].faces[-1:])


def _extra_draw(belief: Belief, draws: Draws, now: float) -> Iterator[tuple[Reminder, float]]:
    """A player has drawn, built too few cards to have emptied their hand, and drawn again."""
    redraw = draws.redraw
    if belief.doubt or belief.open_foul or redraw is None or now - redraw.second > TOO_LATE_S:
        return
    steps = [step for step in belief.steps_since(redraw.first) if step.moment < redraw.second]
    if not (steps and all(map(_leaves_play_open, steps))):
        return
    seat = steps[0].before.turn
    moves = [step.entry for step in steps if isinstance(step.entry, Move)]
    if belief.chairs[seat - 1] in redraw.chairs and _cannot_empty_a_hand(moves):
        yield Reminder(Topic.EXTRA_DRAW, seat), redraw.second


def _cannot_empty_a_hand(moves: list[Move]) -> bool:
    """A card that seems a discard may have been its twin from the hand. A wild may top a run."""
    tops = {move.target: move for move in moves}.values()
    may_hide_cards = any(move.card == WILD and move.source is Source.HAND for move in tops)
    return not may_hide_cards and 0 < sum(it.source is not Source.STOCK for it in moves) < HAND_SIZE


def _leaves_play_open(step: Step) -> bool:
    """The turn goes on, and no pile is finished, which would be shuffled into the draw pile."""
    if not isinstance(move := step.entry, Move):
        return isinstance(move, Reveal)
    return not move.onto and step.before.build(move.target) + 1 < HIGHEST


def _missed_draw(belief: Belief, draws: Draws, now: float) -> Iterator[tuple[Reminder, float]]:
    """If whoever moved last has played on without drawing, with the time for `review`."""
    moves = (step for step in belief.steps() if isinstance(step.entry, Move))
    if belief.doubt or not draws.are_known or (last := next(moves, None)) is None:
        return
    if any(isinstance(step.entry, Pass) for step in islice(belief.steps(), HAND_SIZE)):
        return  # A turn that ended unseen may not have ended.
    seat = last.before.turn
    drawn = draws.by_chair.get(belief.chairs[seat - 1], -math.inf)
    since = takewhile(lambda step: step.moment > drawn, chain([last], moves))
    turns = groupby(since, lambda step: step.before.turn)
    this_turn, *earlier = [[*steps] for _, steps in islice(turns, belief.table.players + 1)] or [[]]
    laid = [step for step in this_turn if getattr(step.entry, "source", None) is Source.HAND]
    # A run that has just been laid may yet prove to be one card, and a jump.
    from_the_hand = laid[:1] + [step for step in laid if step.t != laid[0].t]
    if any(steps[0].before.turn == seat for steps in earlier):
        due, began = earlier[0][0].moment, earlier[0][-1].moment
        first = this_turn[-1].moment
    elif len(from_the_hand) > HAND_SIZE:
        due, began = from_the_hand[-HAND_SIZE].moment, from_the_hand[-1].moment
        first = from_the_hand[-HAND_SIZE - 1].moment
    else:
        return
    if now - first > TOO_LATE_S:
        return
    # An arm may be taken for another player's, so any draw at the right time will do.
    ended = last.moment if belief.table.turn != seat else math.inf
    if not any(max(began, due - EARLY_DRAW_S) <= t <= ended for t in draws.doubtful):
        # If nobody was seen to draw since they were last told, the pile may be out of sight.
        yield Reminder(Topic.DRAW, seat), min(due, draws.last)
