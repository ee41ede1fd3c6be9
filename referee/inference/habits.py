"""How one player tends to play. Each habit is a rate, and none ever rules a foul out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from referee.rules import HAND_SIZE, Foul


class Rate(NamedTuple):
    """It starts as so many times in so many chances.

    The numbers are small where one player differs much from the next, so that a first sighting
    teaches much.
    """

    times: float
    chances: float
    least: float
    most: float

    def after(self, times: float, chances: float) -> float:
        return max(self.least, min(self.most, (self.times + times) / (self.chances + chances)))


RUNS = Rate(0.2, 0.7, 0.08, 0.8)  # of the cards that could go as one
NEAT_RUNS = Rate(0.34, 2.0, 0.06, 0.8)  # of the runs: so well squared that no picture can tell
SLIPS = Rate(0.12, 4.0, 0.015, 0.25)  # of the cards built
LENDS = Rate(0.05, 4.0, 0.002, 0.3)
BEGINNERS_RUNS = 0.002
RUNS_AFTER_A_SLIP = 0.4  # of those taken on trust: who miscounts mostly lays one card at a time
BY_EXAMPLE = 0.35  # what another player at the table is seen to do, against what this one is
OTHER_FOUL = 0.35  # of a slip: who breaks one rule is likelier to be learning the others
MEMORY = 0.98  # of each count, at each card built: children learn
DUE_OR_WILD = 30 / 162  # of the deck: the cards that will do for any one number


class Habits(NamedTuple):
    plays: float = 0.0  # cards built
    slips: float = 0.0  # fouls that they took back
    runs: float = 0.0  # laid in one go
    singles: float = 0.0  # cards laid one by one that could have gone as a run
    lends: float = 0.0  # cards that they handed to a longer arm
    is_a_beginner: bool = False  # taken to lay one card at a time
    neat_runs: float = 0.0  # that looked like one card

    def among(self, table: Sequence["Habits"]) -> "Habits":
        """Players at one table take after each other."""
        others = [each for each in table if each is not self]
        counts = {
            name: getattr(self, name) + BY_EXAMPLE * sum(getattr(each, name) for each in others)
            for name in self._fields
            if name != "is_a_beginner"
        }
        return self._replace(**counts, is_a_beginner=self.is_a_beginner and not self.runs)

    def run_cost(self) -> float:
        if self.is_a_beginner:
            return -math.log(BEGINNERS_RUNS)
        at_first = RUNS._replace(times=RUNS.times * RUNS_AFTER_A_SLIP**self.slips)
        return -math.log(at_first.after(self.runs, self.runs + self.singles))

    def neat_share(self) -> float:
        return NEAT_RUNS.after(self.neat_runs, self.runs)

    def slip_cost(self) -> float:
        """Of building a card that is one out."""
        return -math.log(SLIPS.after(self.slips, self.plays + self.slips))

    def lend_cost(self) -> float:
        return -math.log(LENDS.after(self.lends, self.plays))

    def after_taking_back(self, foul: Foul) -> "Habits":
        return self._replace(slips=self.slips + (1 if foul.due else OTHER_FOUL))

    def after_a_play(self, was_single: bool) -> "Habits":
        return self._replace(
            plays=MEMORY * self.plays + 1,
            slips=MEMORY * self.slips,
            runs=MEMORY * self.runs,
            singles=MEMORY * self.singles + was_single,
            lends=MEMORY * self.lends,
            neat_runs=MEMORY * self.neat_runs,
        )


def holding_cost(covered: int, laid_this_turn: int) -> float:
    """Of a hand holding so many cards to go under the top of a run. Infinite if it has too few.

    A turn starts with five cards, and whoever lays all five draws five more.
    """
    others = HAND_SIZE - laid_this_turn % HAND_SIZE - 1
    if covered > others:
        return math.inf
    return -sum(math.log(1 - (1 - DUE_OR_WILD) ** (others - used)) for used in range(covered))
