"""One sighting, and what it costs to read it in this or that way."""

import math
from collections.abc import Mapping
from copy import copy
from typing import NamedTuple

from referee.inference import costs
from referee.inference.belief import BACK, UNSEEN_LOOK, Belief, Laid, Lifted
from referee.inference.faces import NO_FACES, faces_of
from referee.inference.hand import CARRY_S, MOVE_S, PASSED_BY, Hand, Watch, hand_behind
from referee.inference.likelihood import NO_EVIDENCE, Deed, costs_of_deeds
from referee.observation import Point, Sighting
from referee.rules import Card

# In card widths.
UNMOVED, SHAKEN, SLID = 0.012, 0.04, 0.25
OVERLAPPING = 1.05  # between centres: too close to be two piles
BESIDE = 2.0  # a card that is turned up next to its pile, on any side
PUSHED = 2.0  # as far as a pile is shifted without being picked up
NEXT_CARD_S = 0.55  # the quickest hand needs longer to fetch another card
UNTOUCHED_LAG_S = 0.6  # the usual time from a touch to the pile being seen again
FLIGHT_S = 0.2  # of a thrown card, whose hand may have stopped where it picked the card up
NEW_PILE_SEEN_S = 0.25  # a hand that came to an empty place earlier than this left nothing
HELD_LONG_S = 3.5  # by then a card that was lifted has nearly always been put down
HINDSIGHT_S = 10.0  # glare or a sleeve seldom keeps a card from being found for longer
GAP_S = 3.5  # a blind spell that is no longer holds only a few moves
PLAINLY_NOT = 2.0  # nats: a deed that the pictures and the hand put at one in seven or less
SURELY_NOT = 3.0  # one in twenty: the pictures alone can say so, with no hand seen
LIFTED_ODDS = 0.9  # by the pictures: one card in five hundred that is laid gets so much
SPANNING_TRUST = 0.5  # in pictures that may be several visits apart, as across a blind spell


class Earlier(NamedTuple):
    """What the place showed before."""

    look: int | None = None
    changed: float = -math.inf  # when its top card last did
    centres: Mapping[int, Point] = {}  # of its earlier looks


class Evidence:
    def __init__(self, t: float, sighting: Sighting, earlier: Earlier, watch: Watch) -> None:
        self.t, self.sighting, self.place, self.top = t, sighting, sighting.place, sighting.top
        self.earlier, self.watch = earlier, watch
        self.look = self.top.look if self.top else UNSEEN_LOOK
        self.hand = hand_behind(sighting, watch, was_a_pile=bool(earlier.look))
        self.faces = faces_of(self.top.odds, self.hand.face) if self.top else NO_FACES
        trust = SPANNING_TRUST if watch is Watch.UNWATCHED or self.hand.interrupted else 1
        # A card that a hand brings at its second visit may be the one that it took at its first.
        whole = sighting._replace(touch=None) if self.hand.interrupted else sighting
        self.deeds = costs_of_deeds(whole, not earlier.look, trust)
        self._shifts = dict(self.top.echoes) if self.top else {}
        self.moment = self._moment()
        # The log sets these, for a new pile: among the first faces seen; laid before any draw.
        self.is_early = self.is_before_play = False
        # Set when the sighting is taken up: the other places that are out of sight meanwhile,
        # each with whether it was touched, and what each chair costs as the mover.
        self.hidden: Mapping[int, bool] = {}
        self.just_handled: frozenset[int] = frozenset()  # places changed a moment before
        self.chair_costs: tuple[float, ...] = ()
        self.drawn: Mapping[int, float] | None = None  # by chair: when, if draws show at this table
        self.backs_beside: tuple[int, Laid] | None = None  # a bare stock: their place and top
        self.limit = math.inf  # an explanation that costs more would not be kept

    @classmethod
    def told(cls, place: int, t: float) -> "Evidence":
        """For a move that a person vouches for."""
        return cls(t, Sighting(place, None), Earlier(), Watch.WATCHED)

    def _moment(self) -> float:
        """When it happened, which gives the order of the moves."""
        touch, hidden_for = self.sighting.touch, self.sighting.hidden_for
        if self.unwatched or self.is_idle:
            return self.t
        if self.card in (None, BACK) and self.earlier.look and not self.hand.was_brought:
            return self.t - hidden_for  # What has left here may since have landed elsewhere.
        is_near = touch and (touch.thrown or touch.miss < PASSED_BY)
        moment = self.t - min(UNTOUCHED_LAG_S, hidden_for / 2)
        if touch and is_near:
            moment = min(self.t, touch.t + FLIGHT_S * touch.thrown)
        # A hand that only stopped close by says less than when the pile was last seen as it was.
        if self.earlier.look:
            is_timed = self.hand.was_brought or not hidden_for
        else:
            is_timed = bool(is_near) and self.hand.had_a_card
        return moment if is_timed else max(moment, self.t - hidden_for - NEW_PILE_SEEN_S)

    @property
    def card(self) -> Card | None:
        return self.faces.likely[0] if self.faces.likely else None

    @property
    def unwatched(self) -> bool:
        return self.watch is not Watch.WATCHED

    @property
    def is_after_a_gap(self) -> bool:
        """A pause leaves the pile in view, so that its time out of sight says nothing."""
        return self.unwatched and MOVE_S < self.sighting.hidden_for < GAP_S

    @property
    def unchanged(self) -> bool:
        return self.look == self.earlier.look

    @property
    def in_old_pose(self) -> bool:
        return self.unchanged or min(self._shifts.values(), default=math.inf) < UNMOVED

    @property
    def is_read_again(self) -> bool:
        """It has a new look, but has moved no more than a shake or a touch accounts for."""
        shift = self._shifts.get(self.earlier.look or 0, math.inf)
        return shift < (UNMOVED if self.hand.was_brought or self.has_plainly_changed else SHAKEN)

    @property
    def is_news(self) -> bool:
        return not (self.in_old_pose or self.is_read_again)

    @property
    def is_idle(self) -> bool:
        """Nothing happened here, so it has no place in the order of the moves."""
        return (self.unchanged or self.is_read_again) and not self.hand.was_brought

    @property
    def lifting_cost(self) -> float:
        return self.hand.cost / 2  # A card that has gone is harder to imagine.

    @property
    def _is_too_soon(self) -> bool:
        return self.t - self.earlier.changed < NEXT_CARD_S

    def without_its_arm(self) -> "Evidence":
        return self._with(self.hand._replace(arm=None), self.deeds)

    def without_its_deeds(self) -> "Evidence":
        return self._with(self.hand, NO_EVIDENCE)

    def without_its_count(self) -> "Evidence":
        """Old cards have come back with the new, so the edges do not tell how many those are."""
        added = dict.fromkeys((Deed.ONE_ADDED, Deed.SEVERAL_ADDED), self.any_added)
        return self._with(self.hand, self.deeds | added)

    def _with(self, hand: Hand, deeds: dict[Deed, float]) -> "Evidence":
        twin = copy(self)
        twin.hand, twin.deeds = hand, deeds
        return twin

    def shows(self, laid: Laid) -> bool:
        """Whether this card was seen to come."""
        return laid.look != UNSEEN_LOOK and self.watch is not Watch.UNWATCHED

    def may_hold(self, lifted: Lifted) -> bool:
        """Whether this hand may be the one that lifted those cards."""
        pairs = zip(self.chair_costs, lifted.chair_costs, strict=False)
        return min(map(sum, pairs), default=0.0) < costs.OTHER_ARM

    def comes_with(self, held: Lifted | None) -> bool:
        """The hand has come straight from where it took that card, and this is the card."""
        return held is not None and (held.place, held.card) == (self.hand.via, self.card)

    def comes_straight_from(self, lifted: Lifted) -> bool:
        """By the arm's last stop, or else by the time, since a quick arm's track breaks."""
        return self.hand.via == lifted.place or self.moment - lifted.touched < CARRY_S

    def arm_of(self, belief: Belief) -> float:
        """The cost of the arm being that of the player whose turn it is."""
        return self.chair_costs[belief.chairs[belief.table.turn - 1]]

    def lifting(self, cards: tuple[Laid, ...]) -> Lifted:
        arm = self.chair_costs if self.hand.arm else ()
        return Lifted(
            self.place, cards, self.t, chair_costs=arm, touched=self.moment, track=self.hand.track
        )

    def added(self, count: int) -> float:
        """The cost of what was seen, if so many cards came one by one."""
        one, several = self.deeds[Deed.ONE_ADDED], self.deeds[Deed.SEVERAL_ADDED]
        return one if count == 1 else min(several, one + costs.SQUARED_BY_CHANCE)

    @property
    def any_added(self) -> float:
        return min(self.added(1), self.added(2))

    @property
    def looks_alone(self) -> float:
        """By how many nats the pictures speak for one card against several."""
        return self.deeds[Deed.SEVERAL_ADDED] - self.deeds[Deed.ONE_ADDED]

    def removed(self, count: int) -> float:
        return self.deeds[Deed.TOP_REMOVED if count == 1 else Deed.SEVERAL_REMOVED]

    @property
    def left_alone(self) -> float:
        """The cost of what was seen, if no card came or went."""
        return min(self.deeds[Deed.UNTOUCHED], self.deeds[Deed.NUDGED])

    @property
    def has_plainly_changed(self) -> bool:
        """A card came or went, whether or not a hand was seen."""
        return self.left_alone > SURELY_NOT

    @property
    def may_be_a_face_laid(self) -> bool:
        """By a hand that came once, and took nothing away."""
        is_laid = self.hand.touched and not (self.hand.interrupted or self.hand.left_holding)
        return is_laid and self.is_news and self.card not in (None, BACK)

    @property
    def is_pictured_as_lifted(self) -> bool:
        """Whatever the hand seemed to hold, which is judged wrongly where it turns about."""
        change = self.sighting.change
        return change is not None and change.top_removed + change.several_removed > LIFTED_ODDS

    @property
    def is_only_stirred(self) -> bool:
        """No card came or went, as when a hand of cards sways in the fingers that hold it."""
        moved = (Deed.TOP_REMOVED, Deed.SEVERAL_REMOVED, Deed.PULLED_FROM_UNDER)
        return min(self.any_added, *(self.deeds[deed] for deed in moved)) > PLAINLY_NOT

    def is_still(self, laid: Laid) -> float:
        """The cost of this being a card that already lay here."""
        if laid.look == self.look:
            return 0.0
        if self.unchanged:
            return costs.MISTAKEN_LOOK
        cost = self.faces.cost(laid.card)
        if laid.look == UNSEEN_LOOK:
            return cost
        # It takes a hand to lift a twin off, so with none it was the light that changed the look.
        looks = (laid.look,) if self.hand.was_brought else laid.looks
        if any(self._shifts.get(look, math.inf) < UNMOVED for look in looks):
            return cost / 2
        was_on_top = laid.look == self.earlier.look
        cost += costs.SAME_POSE_BY_CHANCE * (self.in_old_pose and was_on_top)
        was_at = self.earlier.centres.get(laid.look)
        if self.top and was_at and math.dist(was_at, self.top.pose.centre) > SLID:
            cost += costs.SLID if was_on_top else costs.LOWER_CARD_SHIFTED
        if not was_on_top:
            return cost + costs.LOWER_CARD_SHIFTED
        if self._is_too_soon:
            return cost + costs.EXPECTED
        if self.hand.interrupted:  # It was lifted at one visit, and put back at the next.
            return cost + costs.EXPECTED + costs.PUT_BACK
        return cost + (costs.NUDGED if self.hand.is_followed else costs.CREPT)

    def is_new(self, card: Card) -> float:
        """The cost of this being a card that has just come, alone or not."""
        oddness = costs.SAME_POSE_BY_CHANCE * self.in_old_pose + costs.TOO_SOON * self._is_too_soon
        return self.faces.cost(card) + self.hand.cost + oddness + self.faces.vagueness

    def unseen_plays(self, count: int) -> float:
        """The cost of so many cards having been laid here one by one, and covered, out of sight."""
        if self.unwatched:
            is_rushed = self.is_after_a_gap and count + 1 > self.sighting.hidden_for / MOVE_S
            is_dear = is_rushed or self.watch is Watch.GLIMPSED
            return (costs.UNSEEN_PLAY if is_dear else costs.EXPECTED) * count
        unfelt = max(0, count + 1 - self.hand.visits) * self.hand.touched
        had_time = self.sighting.hidden_for > CARRY_S * count
        cost = costs.NO_TOUCH if had_time else costs.UNSEEN_IMPLAUSIBLY
        return costs.UNSEEN_PLAY * count + cost * bool(unfelt)
