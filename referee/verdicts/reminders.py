"""Things worth a word, not an accusation: drawing, turning the stock, clearing a finished pile."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from referee.events import Reminder, Topic
from referee.inference.belief import BACK, Belief, Role
from referee.rules import HAND_SIZE, Move, Source

PATIENCE_S = {Topic.DRAW: 1.5, Topic.TURN_STOCK: 10.0, Topic.FINISHED_PILE: 15.0}
REPEAT_S = 600.0  # more often than this, to one player, is nagging


class Reminders:
    def __init__(self) -> None:
        self._due: dict[Reminder, float] = {}
        self._given: dict[tuple[Topic, int | None], float] = {}  # by topic and chair

    def review(self, t: float, belief: Belief, drawn: Mapping[int, float]) -> Iterator[Reminder]:
        """`drawn` is when each chair may last have drawn."""
        self._due = {lapse: self._due.get(lapse, t) for lapse in self._lapses(belief, drawn)}
        for lapse, since in self._due.items():
            key = lapse.topic, belief.chairs[lapse.seat - 1] if lapse.seat else None
            is_fresh = t - self._given.get(key, -REPEAT_S) >= REPEAT_S
            if is_fresh and t - since >= PATIENCE_S[lapse.topic]:
                self._given[key] = t
                yield lapse

    def _lapses(self, belief: Belief, drawn: Mapping[int, float]) -> Iterator[Reminder]:
        for pile in belief.piles.values():
            if pile.role is Role.STOCK and pile.cards and pile.cards[-1].card == BACK:
                # A stock may stay face down until its owner's first turn.
                if any(getattr(step.entry, "seat", 0) == pile.seat for step in belief.steps()):
                    yield Reminder(Topic.TURN_STOCK, pile.seat)
            elif pile.role is Role.FINISHED and pile.cards:
                yield Reminder(Topic.FINISHED_PILE, 0)
        last_draw = drawn.get(belief.chairs[belief.table.turn - 1])
        if not belief.doubt and self._forgot_to_draw(belief, last_draw):
            yield Reminder(Topic.DRAW, belief.table.turn)

    def _forgot_to_draw(self, belief: Belief, drawn: float | None) -> bool:
        turn = belief.table.turn
        if drawn is None:
            return False  # Many tables deal five cards each, or draw out of the camera's sight.
        steps = takewhile(lambda step: step.t > drawn, belief.steps())
        in_turn = (step.entry for step in steps if step.before.turn == turn)
        own = [entry for entry in in_turn if isinstance(entry, Move) and entry.seat == turn]
        new_turn = bool(own) and not own[0].onto and any(move.onto for move in own)
        return new_turn or sum(move.source is Source.HAND for move in own) > HAND_SIZE
