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
MIGHT_BE_THEIR_ARM = 5.0  # nats


class Reminders:
    def __init__(self) -> None:
        self._drawn: dict[int, float] = {}  # by chair
        self._due: dict[Reminder, float] = {}
        self._given: dict[Topic, float] = {}

    def note(self, seen: Evidence, belief: Belief) -> None:
        """Any hand over a face-down pile may have drawn from it."""
        pile = belief.piles.get(seen.place)
        is_spare = seen.card == BACK and (pile is None or pile.role is Role.OTHER)
        handled = seen.touched or not (seen.unchanged or (seen.top and seen.top.at_edge))
        if seen.unwatched or (is_spare and handled and seen.last_look is not None):
            chairs = (
                chair for chair, cost in enumerate(seen.chair_costs) if cost < MIGHT_BE_THEIR_ARM
            )
            self._drawn.update(dict.fromkeys(chairs, seen.t))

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
        if not belief.doubt and self._forgot_to_draw(belief):
            yield Reminder(Topic.DRAW, belief.table.turn)

    def _forgot_to_draw(self, belief: Belief) -> bool:
        turn = belief.table.turn
        drawn = self._drawn.get(belief.chairs[turn - 1])
        if drawn is None:
            return False  # Many tables deal five cards each, or draw out of the camera's sight.
        steps = takewhile(lambda step: step.t > drawn, belief.steps())
        own = [s.entry for s in steps if isinstance(s.entry, Move) and s.entry.seat == turn]
        new_turn = bool(own) and not own[0].onto and any(move.onto for move in own)
        return new_turn or sum(move.source is Source.HAND for move in own) > HAND_SIZE
