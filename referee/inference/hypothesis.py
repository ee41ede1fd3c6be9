"""One seating, and the beliefs that the log leads to under it."""

from collections.abc import Iterator, Sequence
from copy import copy

from referee.inference import costs
from referee.inference.apart import with_stocks_joined
from referee.inference.beam import Beam
from referee.inference.belief import BACK, DOUBTFUL_MOVES, Belief, Role, Step
from referee.inference.draws import Draws
from referee.inference.evidence import Evidence
from referee.inference.log import Candidate, Corrected, Log, Seen
from referee.inference.orders import take_in_any_order
from referee.inference.seating import Seating
from referee.overruling.overrulings import given, settled_looks
from referee.problem import Problem
from referee.rules import Move

FADING = 0.85  # of the surprise, at each change that is explained as easily as usual


class Hypothesis:
    def __init__(
        self,
        log: Log,
        start: int,
        seating: Seating,
        beliefs: list[Belief],
        stocks: Sequence[Candidate] = (),
    ) -> None:
        self._came = {stock.place: stock.came for stock in stocks}
        self.seating, self.beam = seating, Beam(seating, beliefs)
        self.draws = Draws()
        self.surprise = 0.0  # how much dearer than ordinary play the last stretch has been
        self._log, self._start = log, start
        self._settled: dict[int, int] = {}  # by place: the look that a person has spoken of
        self._arm_lesson, self._seating_costs = 0, 0.0
        self._totals = [self.total]
        self._replaying: Iterator[int] | None = None  # an entry that is taking several steps

    @property
    def position(self) -> int:
        """How much of the log it has replayed."""
        return self._start + len(self._totals) - 1

    @property
    def is_up_to_date(self) -> bool:
        return self.position == len(self._log)

    @property
    def is_in_mid_entry(self) -> bool:
        return self._replaying is not None

    @property
    def total(self) -> float:
        return self._log.idle_costs[self._start] + self._seating_costs + self.beam.best.cost

    def cost_at(self, position: int) -> float:
        if position < self._start:
            return self._log.idle_costs[position]
        return self.total if position == len(self._log) else self._totals[position - self._start]

    def step(self) -> int:
        """Replays a little more, and returns the work done: a unit for each belief extended."""
        self._replaying = self._replaying or self._replay(self._log.entries[self.position])
        work = next(self._replaying, 0)
        self._replaying = self._replaying if work else None
        return work or 1

    def _replay(self, entry: Seen | Corrected) -> Iterator[int]:
        if isinstance(entry, Seen):
            yield from self._see(entry)
            faces = [seen for seen in entry.batch if seen.card != BACK and seen.is_news]
            excess = self._record(costs.USUAL_CHANGE * len(faces))
            if any(seen.earlier.look and seen.hand.cost > costs.NO_TOUCH for seen in faces):
                # A pile that changes with nothing ever over it says nothing of who is playing.
                self._seating_costs -= excess
                self._totals[-1] = self.total
            return
        try:
            self.correct(entry)
        except Problem:
            self.beam.settle_on(belief.plus(costs.RESTATE) for belief in self.beam.beliefs)
            self._record(0.0)

    def correct(self, entry: Corrected) -> None:
        """Raises a Problem, and changes nothing, if the correction fits no belief."""
        was = self.beam.best
        self.beam.settle_on(given(self.beam.beliefs, entry))
        best = self.beam.best
        for place, pile in best.piles.items():
            if pile.role is Role.STOCK and was.piles.get(place, pile).role is not Role.STOCK:
                self.seating.move_stock(best.chairs[pile.seat - 1], place)
        self._settled = self._settled | settled_looks(was, best, entry.tops)
        self._record(costs.USUAL_CHANGE)

    def _record(self, usual: float) -> float:
        excess = self.total - self._totals[-1] - usual
        surprise = self.surprise * (FADING if usual and excess < 0 else 1) + excess
        self.surprise = min(max(0.0, surprise), costs.LOST + costs.BEAM_SPAN)
        self._totals.append(self.total)
        return excess

    def _see(self, entry: Seen) -> Iterator[int]:
        # What lay in a stock's place before the stock did is no part of the game.
        logged = [seen for seen in entry.batch if self.position >= self._came.get(seen.place, 0)]
        faces = (s for s in entry.batch if s.is_news and s.card not in (None, BACK))
        self._seating_costs += costs.STRAY_CARD * sum(seen not in logged for seen in faces)
        if not logged or (
            logged[0].unchanged and self._settled.get(logged[0].place) == logged[0].look
        ):
            return
        own, best = [self._own_copy(seen) for seen in logged], self.beam.best
        batch = [each for seen in own for each in with_stocks_joined(seen, best, self.seating)]
        if batch[0].unwatched:
            yield from take_in_any_order(self.beam, batch)
        else:
            yield sum(map(self.beam.take, batch))
        self.beam.age(entry.t)
        self._learn_arm(self.beam.best)

    def _own_copy(self, logged: Evidence) -> Evidence:
        """The beam writes on its evidence, and the log has to stay as it is."""
        seen = copy(logged)
        pose = seen.top.pose if seen.top else self.seating.poses.get(seen.place)
        is_a_reach = (seen.hand.was_brought or not seen.earlier.look) and not seen.is_only_stirred
        if seen.hand.arm and pose and is_a_reach:
            self.seating.note_arm(seen.hand.arm, pose)
            self._seating_costs += self.seating.strangeness(seen.hand.arm) * seen.is_news
        seen.chair_costs = self.seating.chair_costs(seen.hand.arm)
        if seen.top and (not seen.earlier.look or seen.place not in self.seating.poses):
            self.seating.poses[seen.place] = seen.top.pose
        if seen.top:
            self.seating.last_poses[seen.place] = seen.top.pose
        self.draws.note(seen, self.beam.best, self.seating)
        # Not a copy: a draw may be seen after the move, which is then explained again.
        seen.drawn = self.draws.by_chair if self.draws.are_known else None
        return seen

    def _learn_arm(self, best: Belief) -> None:
        step: Step | None = best.history
        for _ in range(DOUBTFUL_MOVES):
            step = step and step.parent
        if step and step.depth > self._arm_lesson:
            self._arm_lesson = step.depth
            if step.arm and isinstance(step.entry, Move):
                self.seating.learn_arm(best.chairs[step.entry.seat - 1], step.arm)
