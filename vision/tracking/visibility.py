"""Judges how much of the table is in sight, from whether the piles are where they were."""

from enum import Enum, auto

import numpy as np

from models.spec import Array
from vision import quads
from vision.detection.scan import Scan
from vision.tracking.candidates import HAND_MARGIN, HAND_SHARE
from vision.tracking.places import Place

IN_PLACE = 0.1  # card widths; a pile found further off than this has moved
MIN_IN_PLACE_SHARE = 0.4  # one move disturbs two piles; a blocked view, nearly all
BLOCKED_SHARE = 0.5  # of the picture, under what the finder takes for arms
OBSCURED_PILES_SHARE = 0.25  # with more out of sight, the game cannot be followed
MIN_PILES_IN_SIGHT = 2  # where they were, to show that the camera has not moved
FEW_PILES = 3  # with fewer, one move can disturb them all
STILL_SHARE = 0.7
GIVE_UP_S = 4.0  # of a still table that will not match


class Visibility(Enum):
    WHOLE = auto()
    PARTIAL = auto()  # too little to referee by, but what shows will help to catch up
    BLOCKED = auto()
    UNRECOGNISED = auto()  # blocked for long, perhaps by cards of another size
    ADRIFT = auto()  # cards show, but not where the piles were
    OTHER_TABLE = auto()  # and it has lasted


class VisibilityJudge:
    def __init__(self) -> None:
        self._lost_since: float | None = None
        self._last_centres = _centres([])

    def judge(self, scan: Scan, places: list[Place], is_registered: bool) -> Visibility:
        found = _centres([card.corners for card in scan.cards])
        is_still = _share(_are_near(found, self._last_centres)) > STILL_SHARE
        self._last_centres = found
        visibility = _visibility(scan, places, found, is_registered)
        is_adrift = visibility is Visibility.ADRIFT
        is_strange = visibility is Visibility.BLOCKED and not is_registered
        if not (is_adrift and is_still) and not is_strange:
            self._lost_since = None
        elif self._lost_since is None:
            self._lost_since = scan.t
        elif scan.t - self._lost_since >= GIVE_UP_S:
            return Visibility.OTHER_TABLE if is_adrift else Visibility.UNRECOGNISED
        return visibility


def _visibility(scan: Scan, places: list[Place], found: Array, is_registered: bool) -> Visibility:
    piles = [place for place in places if place.top and not place.is_out_of_view]
    each = zip(piles, scan.are_quiet(np.array([place.corners for place in piles])), strict=True)
    clear = [
        p for p, quiet in each if quiet or scan.under_hand(p.corners, HAND_MARGIN) <= HAND_SHARE
    ]
    are_in_place = _are_near(_centres([place.corners for place in clear]), found)
    in_place, are_few = _share(are_in_place), len(clear) < FEW_PILES
    covering = scan.hands if len(clear) < BLOCKED_SHARE * len(piles) else scan.intruders.arms
    blocked = np.count_nonzero(covering) > BLOCKED_SHARE * covering.size
    if len(piles) < FEW_PILES:
        blocked |= not is_registered and any(scan.is_obscured(p.corners) for p in clear)
        return Visibility.BLOCKED if blocked else Visibility.WHOLE
    blocked |= not len(found)
    if 0 < in_place < 1 - OBSCURED_PILES_SHARE:
        unseen = (p for p, is_there in zip(clear, are_in_place, strict=True) if not is_there)
        obscured = sum(scan.is_obscured(place.corners) for place in unseen)
        blocked |= obscured >= max(2, OBSCURED_PILES_SHARE * len(clear))
    if blocked:
        return (
            Visibility.PARTIAL if are_in_place.sum() >= MIN_PILES_IN_SIGHT else Visibility.BLOCKED
        )
    if in_place >= MIN_IN_PLACE_SHARE or not clear or (are_few and (in_place or is_registered)):
        return Visibility.WHOLE
    # Piles that hands have moved, as at the end of a deal, do not show that the camera has.
    left_alone = [
        there for place, there in zip(clear, are_in_place, strict=True) if not place.handled
    ]
    if is_registered and sum(left_alone) >= MIN_IN_PLACE_SHARE * len(left_alone):
        return Visibility.WHOLE
    return Visibility.ADRIFT


def _centres(outlines: list[Array]) -> Array:
    return np.asarray(quads.poses(outlines)[0])


def _are_near(points: Array, others: Array) -> Array:
    return np.asarray((abs(points[:, None] - others) < IN_PLACE).any(1))


def _share(flags: Array) -> float:
    return np.count_nonzero(flags) / max(1, len(flags))
