"""Things worth a word, not an accusation: drawing, turning the stock, clearing a finished pile."""

from collections.abc import Iterator
from itertools import takewhile

from referee.events import Reminder, Topic
from referee.inference.belief import BACK, Belief, Role
from referee.inference.evidence import Evidence
from referee.rules import Move, Source

HAND_SIZE = 5
PATIENCE_S = {Topic.DRAW: 1.5, Topic.TURN_STOCK: 10.0, Topic.FINISHED_PILE: 15.0}
REPEAT_S = 600.0  # more often than this is nagging
DRAW_AHEAD_S = 3.0  # an eager player draws while the last one is still discarding


class Reminders:
    def __init__(self) -> None:
        self._drawn = -DRAW_AHEAD_S
        self._sees_draw_pile = False
        self._due: dict[Reminder, float] = {}
        self._given: dict[Topic, float] = {}

    def note(self, seen: Evidence, belief: Belief) -> None:
        """Any hand over a face-down pile may have drawn from it."""
        pile = belief.piles.get(seen.place)
        is_spare = pile is None or pile.role is Role.OTHER
        if seen.unwatched or (is_spare and seen.card == BACK and seen.sighting.touch):
            at_edge = seen.top is not None and seen.top.at_edge
            if seen.unwatched or (seen.handling < 2 and not at_edge):
                self._drawn, self._sees_draw_pile = seen.t, True

    def review(self, t: float, belief: Belief) -> Iterator[Reminder]:
        self._due = {lapse: self._due.get(lapse, t) for lapse in self._lapses(belief)}
        for lapse, since in self._due.items():
            is_fresh = t - self._given.get(lapse.topic, -REPEAT_S) >= REPEAT_S
            if is_fresh and t - since >= PATIENCE_S[lapse.topic]:
                self._given[lapse.topic] = t
                yield lapse

    def _lapses(self, belief: Belief) -> Iterator[Reminder]:
        for pile in belief.piles.values():
            if pile.role is Role.STOCK and pile.cards and pile.cards[-1].card == BACK:
                yield Reminder(Topic.TURN_STOCK, pile.seat)
            elif pile.role is Role.FINISHED and pile.cards:
                yield Reminder(Topic.FINISHED_PILE, 0)
        if self._sees_draw_pile and not belief.doubt and self._forgot_to_draw(belief):
            yield Reminder(Topic.DRAW, belief.table.turn)

    def _forgot_to_draw(self, belief: Belief) -> bool:
        turn = belief.table.turn
        steps = takewhile(lambda step: step.t > self._drawn + DRAW_AHEAD_S, belief.steps())
        moves = [step.entry for step in steps if isinstance(step.entry, Move)]
        own = list(takewhile(lambda move: move.seat == turn and not move.onto, moves))
        turn_began = 0 < len(own) < len(moves)
        if turn_began:
            # Many tables deal five cards each, and so draw none in the first round.
            return any(belief.table.discards[turn - 1])
        return sum(move.source is Source.HAND for move in own) > HAND_SIZE
