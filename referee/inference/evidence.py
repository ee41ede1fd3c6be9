"""One sighting, and what it costs to read it in this or that way."""

import math
from collections.abc import Mapping
from functools import lru_cache

from referee.inference import costs
from referee.inference.belief import BACK, UNSEEN_LOOK, Belief, Laid, Lifted
from referee.observation import FACES, Point, Sighting
from referee.rules import WILD, Card

# Trained to hedge, the reader is right more often than its odds say: on the test films, 210
# of 211 readings that left another face a thousandth or more were right.
READER_TRUST = 1.7
LOOKALIKES = ({6, 9}, {WILD, BACK})
# In card widths.
UNMOVED, SHAKEN, SLID = 0.012, 0.04, 0.25
PUSHED = 2.0  # as far as a pile is shifted without being picked up
TOUCHED, PASSED_BY = 1.15, 2.4
LAID = 0.8  # an arm that only passes over a card, or tosses one, is given as further off
CARRY_S = 1.5  # from one pile to the next
NEXT_CARD_S = 0.55  # the quickest hand needs longer to fetch another card
UNTOUCHED_LAG_S = 0.6  # the usual time from a touch to the pile being seen again
NEW_PILE_SEEN_S = 0.25  # a hand that came to an empty place earlier than this left nothing
MOVE_S = 0.9  # no whole move fits into less
HELD_LONG_S = 3.5  # by then a card that was lifted has nearly always been put down
LEFT_LONG_S = 14.0  # by then a foul that was spoken of has nearly always been taken back
HINDSIGHT_S = 10.0  # glare or a sleeve seldom keeps a card from being found for longer


class Evidence:
    def __init__(
        self,
        t: float,
        sighting: Sighting,
        last_look: int | None,
        unwatched: bool,
        since_change: float,
        centres: Mapping[int, Point],
        glimpsed: bool = False,
    ) -> None:
        self.t, self.sighting, self.place, self.top = t, sighting, sighting.place, sighting.top
        self.look = self.top.look if self.top else UNSEEN_LOOK
        self.last_look, self.unwatched = last_look, unwatched
        self.glimpsed = glimpsed  # seen as it happened, while other piles could not be
        self._centres = centres  # of this place's earlier looks
        self._too_soon = since_change < NEXT_CARD_S
        self.unchanged = self.look == last_look
        touch = sighting.touch
        miss = touch.miss if touch else PASSED_BY
        self.touched = miss < TOUCHED and not unwatched
        self.moment = (
            touch.t
            if touch and miss < PASSED_BY
            else t - min(UNTOUCHED_LAG_S, sighting.hidden_for / 2)
        )
        if unwatched:
            self.moment = t
        if not last_look:
            self.moment = max(self.moment, t - sighting.hidden_for - NEW_PILE_SEEN_S)
        # Hands came and went with no look at the pile in between, so more may have happened.
        self.interrupted = bool(touch and touch.visits > 1 and sighting.hidden_for > MOVE_S)
        self.visits = touch.visits if touch else 0
        self.had_time_for_two = self.visits > 1 or sighting.hidden_for > 2 * CARRY_S
        is_square = bool(self.visits and miss < LAID)  # so it counts even in a blind spell
        self._followed = followed = self.touched or is_square or (glimpsed and miss < TOUCHED)
        self.several = touch.several if touch and followed else 0.0
        self.was_brought = miss < (TOUCHED if self.visits else LAID)
        self.was_thrown = (
            miss < PASSED_BY and sighting.hidden_for < CARRY_S and not self.was_brought
        )
        # The log sets these, for a new pile: among the first faces seen; laid before any draw.
        self.is_early = self.is_before_play = False
        self.via = touch.via if touch and followed else 0
        self.arm = touch.origin if touch and followed else None
        far = min(1.0, max(0.0, (miss - TOUCHED) / (PASSED_BY - TOUCHED)))
        never_covered = bool(last_look) and not (touch or sighting.hidden_for)
        self.handling = 0.0 if unwatched else costs.NO_TOUCH * (far + never_covered)
        self.lifting_cost = self.handling / 2  # A card that has gone is harder to imagine.
        self._shifts = dict(self.top.echoes) if self.top else {}
        self.in_old_pose = self.unchanged or min(self._shifts.values(), default=1) < UNMOVED
        shift = self._shifts.get(last_look or 0, math.inf)
        self.is_read_again = shift < (UNMOVED if self.was_brought else SHAKEN)
        self.is_news = not (self.in_old_pose or self.is_read_again)
        # Nothing happened here, so it has no place in the order of the moves.
        self.is_idle = (self.unchanged or self.is_read_again) and not self.was_brought
        self.moment = t if self.is_idle else self.moment
        self._readings = _reading_costs(self.top.odds) if self.top else {}
        self.readings = [c for c, cost in self._readings.items() if cost < costs.NARROW_SPAN]
        self.readings.sort(key=self.reading)
        # A new card nearly always reads well, unlike an old one that a neighbour now overlaps.
        self._vagueness = -math.log(max(self.top.odds)) if self.top else 0.0
        self.least_face = min(map(self.reading, range(1, BACK)))
        # Set when the sighting is taken up: the other places that are out of sight meanwhile,
        # each with whether it was touched, and what each chair costs as the mover.
        self.hidden: Mapping[int, bool] = {}
        self.just_handled: set[int] = set()  # the places that were changed a moment before
        self.chair_costs: tuple[float, ...] = ()
        self.limit = math.inf  # an explanation that costs more would not be kept

    @property
    def card(self) -> Card | None:
        return self.readings[0] if self.readings else None

    def copy(self) -> "Evidence":
        twin = object.__new__(Evidence)
        twin.__dict__.update(self.__dict__, just_handled=set(self.just_handled))
        return twin

    def shows(self, laid: Laid) -> bool:
        """Whether this card was seen to come."""
        return laid.look != UNSEEN_LOOK and (self.glimpsed or not self.unwatched)

    def may_hold(self, lifted: Lifted) -> bool:
        """Whether this hand may be the one that lifted those cards."""
        pairs = zip(self.chair_costs, lifted.chair_costs, strict=False)
        return min(map(sum, pairs), default=0.0) < costs.FOUL

    def arm_of(self, belief: Belief) -> float:
        """The cost of the arm being that of the player whose turn it is."""
        return self.chair_costs[belief.chairs[belief.table.turn - 1]]

    def lifting(self, cards: tuple[Laid, ...]) -> Lifted:
        return Lifted(self.place, cards, self.t, chair_costs=self.chair_costs if self.arm else ())

    def reading(self, card: Card) -> float:
        return self._readings.get(card, costs.MISREAD)

    def is_still(self, laid: Laid) -> float:
        """The cost of this being a card that already lay here."""
        if laid.look == self.look:
            return 0.0
        if self.unchanged:
            return costs.MISTAKEN_LOOK
        if laid.look == UNSEEN_LOOK:
            return self.reading(laid.card)
        if self._shifts.get(laid.look, math.inf) < UNMOVED:
            return self.reading(laid.card) / 2
        was_on_top = laid.look == self.last_look
        cost = self.reading(laid.card) + costs.SAME_POSE_BY_CHANCE * (
            self.in_old_pose and was_on_top
        )
        if (
            self.top
            and math.dist(self._centres.get(laid.look, here := self.top.pose.centre), here) > SLID
        ):
            cost += costs.SLID if was_on_top else costs.LOWER_CARD_SHIFTED
        if not was_on_top:
            return cost + costs.LOWER_CARD_SHIFTED
        if self._too_soon:
            return cost + costs.EXPECTED
        return cost + (costs.NUDGED if self._followed else costs.CREPT)

    def is_new(self, card: Card) -> float:
        """The cost of this being a card that has just come."""
        oddness = costs.SAME_POSE_BY_CHANCE * self.in_old_pose + costs.TOO_SOON * self._too_soon
        return self.reading(card) + self.handling + oddness + max(self._vagueness, self.several)

    def unseen_plays(self, count: int) -> float:
        """The cost of so many cards having been laid here, and covered, out of sight."""
        if self.unwatched:
            return (costs.UNSEEN_PLAY if self.glimpsed else costs.EXPECTED) * count
        unfelt = max(0, count + 1 - self.visits) * self.touched
        had_time = self.sighting.hidden_for > CARRY_S * count
        cost = costs.NO_TOUCH if had_time else costs.UNSEEN_IMPLAUSIBLY
        return costs.UNSEEN_PLAY * count + cost * bool(unfelt)


@lru_cache  # A card that has not moved is sighted many times, and the log keeps each sighting.
def _reading_costs(odds: tuple[float, ...]) -> dict[Card, float]:
    surest = max(odds)
    best = odds.index(surest) + 1
    found = {}
    for card, chance in zip(range(1, FACES + 1), odds, strict=True):
        ceiling = costs.MISTAKEN_LOOK if {card, best} in LOOKALIKES else costs.MISREAD
        found[card] = min(ceiling, READER_TRUST * math.log(surest / max(chance, 1e-9)))
    return found
