"""What is known of the hand behind a sighting."""

from enum import Enum, auto
from typing import NamedTuple

from referee.inference import costs
from referee.observation import Point, Sighting, Touch

# In card widths, from a card's centre to the fingertips.
LAID = 0.8  # an arm that only passes over a card is given as further off
TOUCHED, PASSED_BY = 1.15, 2.4
CARRY_S = 1.5  # from one pile to the next
STRAIGHT_FROM_S = 2.0  # a stop that was longer ago says nothing of where a card came from
MOVE_S = 0.9  # no whole move fits into less
STOPPED_ODDS = HOLDING_ODDS = 0.5
SURELY_HOLDING_ODDS = 0.9  # with less, it is as often the card that it has just laid


class Watch(Enum):
    WATCHED = auto()
    GLIMPSED = auto()  # seen as it happened, while other piles could not be
    UNWATCHED = auto()


class Hand(NamedTuple):
    touched: bool = False  # it stopped on the pile, or threw a card at it, in plain view
    was_brought: bool = False  # it came to the pile itself
    was_thrown: bool = False
    is_followed: bool = False  # its arm, and where it came from, can be relied on
    visits: int = 0
    interrupted: bool = False  # it came and went with no look at the pile in between
    arm: Point | None = None  # where it comes into the picture
    track: int = 0  # its arm's number, which changes once it has left the picture
    via: int = 0  # the place that it came straight from
    had_a_card: bool = False  # as it came
    left_empty: bool = False
    left_holding: bool = False  # Neither is so if it was not seen to leave.
    face: int = 0  # of that card, if it could be read
    cost: float = 0.0  # of the pile having changed with no more seen of a hand than this


def has_reached(touch: Touch | None) -> bool:
    return touch is not None and (touch.thrown or touch.miss < TOUCHED)


def hand_behind(sighting: Sighting, watch: Watch, was_a_pile: bool) -> Hand:
    touch, hidden_for, is_watched = sighting.touch, sighting.hidden_for, watch is Watch.WATCHED
    if touch is None:
        never_covered = was_a_pile and not hidden_for
        return Hand(cost=costs.NO_TOUCH * (1 + never_covered) * is_watched)
    reached = has_reached(touch)
    is_square = bool(touch.visits) and touch.miss < LAID  # so it counts even in a blind spell
    is_followed = is_square or (reached and watch is not Watch.UNWATCHED)
    was_brought = not touch.thrown and touch.miss < (TOUCHED if touch.visits else LAID)
    was_near = touch.thrown or touch.miss < PASSED_BY
    far = 0.0 if reached else min(1.0, (touch.miss - TOUCHED) / (PASSED_BY - TOUCHED))
    return Hand(
        touched=reached and is_watched,
        was_brought=was_brought,
        was_thrown=was_near and hidden_for < CARRY_S and not was_brought,
        is_followed=is_followed,
        visits=touch.visits,
        interrupted=touch.visits > 1 and hidden_for > MOVE_S,
        arm=touch.origin if is_followed else None,
        track=touch.arm if is_followed else 0,
        via=_came_from(touch) if is_followed else 0,
        had_a_card=bool(touch.brought and touch.brought.odds > HOLDING_ODDS),
        left_empty=bool(touch.took and touch.took.odds < HOLDING_ODDS),
        left_holding=bool(touch.took and touch.took.odds > SURELY_HOLDING_ODDS),
        face=touch.brought.face if touch.brought else 0,
        cost=costs.NO_TOUCH * far * is_watched,
    )


def _came_from(touch: Touch) -> int:
    """A stop away from every pile counts too: that is where a hand of cards is."""
    recent = (stop for stop in reversed(touch.stops) if touch.t - stop.t < STRAIGHT_FROM_S)
    return next((stop.place for stop in recent if stop.odds > STOPPED_ODDS or not stop.place), 0)
