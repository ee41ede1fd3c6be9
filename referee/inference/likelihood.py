"""How likely what vision saw of a visit is, under each thing that the hand may have done.

The weights are fitted on what the pixel pipeline makes of rendered games, by
`python -m benchmarks.fitting`. How common each deed is has no part in them.
"""

import math
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from referee.observation import Carried, Change, Sighting

WEIGHTS_FILE = Path(__file__).with_name("likelihood.json")
# A network's odds say little more beyond these, and one odd picture must not outweigh the rules.
LEAST_ODDS, SUREST_NATS = 0.001, 5.5


class Deed(StrEnum):
    """The values are the fields of an observation's `Change`."""

    UNTOUCHED = "untouched"
    NUDGED = "nudged"
    ONE_ADDED = "one_added"
    SEVERAL_ADDED = "several_added"
    TOP_REMOVED = "top_removed"
    PULLED_FROM_UNDER = "pulled_from_under"
    SEVERAL_REMOVED = "several_removed"


# Deeds that differ only in how many cards there are.
BY_COUNT = ((Deed.ONE_ADDED, Deed.SEVERAL_ADDED), (Deed.TOP_REMOVED, Deed.SEVERAL_REMOVED))


class Features(NamedTuple):
    """Of one visit, for one deed. Each is nil if it could not be seen."""

    picture: float  # the log-odds of this deed with any number of cards, from the pile's pictures
    how_many: float  # and of this number, which edges tell better than they tell the deed
    how_many_on_bare_table: float  # the same again, where no older card's edges confuse it
    # By how many nats the hand was seen to hold a card, or to hold none. A card can be hidden in
    # the fingers but is hardly imagined there, so the two are weighed apart.
    came_with: float
    came_without: float
    left_with: float
    left_without: float


class Weights(msgspec.Struct, frozen=True):
    by_deed: dict[Deed, dict[str, float]]  # by feature
    outliers: float  # the share of visits at which vision is plain wrong
    by_sign: dict[str, float]  # for trust.py


WEIGHTS = msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
NO_EVIDENCE = dict.fromkeys(Deed, 0.0)


def features(sighting: Sighting, was_bare: bool, deed: Deed) -> Features:
    change, touch = sighting.change, sighting.touch
    picture, count = _pictured(change, deed) if change else (0.0, 0.0)
    brought, took = (_log_odds(touch.brought), _log_odds(touch.took)) if touch else (0.0, 0.0)
    held = max(0, brought), max(0, -brought), max(0, took), max(0, -took)
    return Features(picture, count, count * was_bare, *held)


def _pictured(change: Change, deed: Deed) -> tuple[float, float]:
    """Edges that do not show which way the cards went may still show how many did."""

    def odds(deeds: Iterable[Deed]) -> float:
        return sum(float(getattr(change, each)) + LEAST_ODDS for each in deeds)

    alike = next((deeds for deeds in BY_COUNT if deed in deeds), None)
    if alike is None:
        return math.log(odds([deed])), 0.0
    by_count = [odds(deeds) for deeds in zip(*BY_COUNT, strict=True)]
    return math.log(odds(alike)), math.log(by_count[alike.index(deed)] / sum(by_count))


def _log_odds(carried: Carried | None) -> float:
    if carried is None:
        return 0.0
    nats = math.log((carried.odds + LEAST_ODDS) / (1 - carried.odds + LEAST_ODDS))
    return max(-SUREST_NATS, min(SUREST_NATS, nats))


def odds_of_deeds(sighting: Sighting, was_bare: bool) -> dict[Deed, float]:
    """They add up to one."""
    ratios = {}
    for deed, own in WEIGHTS.by_deed.items():
        named = features(sighting, was_bare, deed)._asdict().items()
        ratios[deed] = math.exp(sum(own[name] * value for name, value in named))
    scale, floor = (1 - WEIGHTS.outliers) / sum(ratios.values()), WEIGHTS.outliers / len(Deed)
    return {deed: ratio * scale + floor for deed, ratio in ratios.items()}


def has_evidence(sighting: Sighting) -> bool:
    touch = sighting.touch
    return bool(sighting.change or (touch and (touch.brought or touch.took)))


def costs_of_deeds(sighting: Sighting, was_bare: bool, trust: float) -> dict[Deed, float]:
    """In nats, from nil for the likeliest."""
    if not has_evidence(sighting):
        return NO_EVIDENCE
    odds = odds_of_deeds(sighting, was_bare)
    likeliest = max(odds.values())
    return {deed: trust * math.log(likeliest / chance) for deed, chance in odds.items()}
