"""Feeds evidence to the beam, and learns the table's habits from the best belief."""

from referee.inference.beam import Beam
from referee.inference.belief import Belief, Role, Step
from referee.inference.evidence import Evidence
from referee.inference.seating import Seating
from referee.rules import Move
from referee.verdicts.reminders import Reminders

ARM_LESSON_DEPTH = 2  # moves this far back are seldom revised


class Estimator:
    def __init__(self, seating: Seating, beliefs: list[Belief]) -> None:
        self.seating, self.beam, self.reminders = seating, Beam(seating, beliefs), Reminders()
        self._arm_lesson = 0

    def take_up(self, batches: list[list[Evidence]], t: float) -> None:
        for batch in batches:
            for seen in batch:
                self._prepare(seen)
            if batch[0].unwatched:
                self.beam.take_in_any_order(batch)
            else:
                self.beam.take(batch[0])
            self._learn_arm(self.beam.best)
        self.beam.age(t)

    def settle_on(self, beliefs: list[Belief]) -> None:
        was, best = self.beam.best, beliefs[0]
        self.beam.settle_on(beliefs)
        for place, pile in best.piles.items():
            if pile.role is Role.STOCK and was.piles.get(place, pile).role is not Role.STOCK:
                self.seating.move_stock(best.chairs[pile.seat - 1], place)

    def _prepare(self, seen: Evidence) -> None:
        seen.chair_costs = self.seating.chair_costs(seen.arm)
        self.reminders.note(seen, self.beam.best)
        if seen.top and (not seen.last_look or seen.place not in self.seating.poses):
            self.seating.poses[seen.place] = seen.top.pose

    def _learn_arm(self, best: Belief) -> None:
        step: Step | None = best.history
        for _ in range(ARM_LESSON_DEPTH):
            step = step and step.parent
        if step and step.depth > self._arm_lesson:
            self._arm_lesson = step.depth
            if step.arm and isinstance(step.entry, Move):
                self.seating.learn_arm(best.chairs[step.entry.seat - 1], step.arm)
