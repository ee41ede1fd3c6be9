"""Remembers the table behind the arms, since the finder can take either for the other."""

from typing import NamedTuple

import cv2
import numpy as np

from models.spec import Array
from vision.detection.motion import Change, dilated
from vision.view.canvas import CARD_WIDTH_CELLS, Canvas

STILL_S = 0.5  # what the finder calls no hand is part of the table after this long
RESTING_S = 8.0  # and so is anything else after this long: an arm at rest lays no card
# In cells. A mask overshoots its arm a little, and skin can match the table for a finger's length.
RIM_CELLS, ARM_CELLS = 1, 6
SUSPECT_S = 10.0  # where the finder has taken the table for a hand, it is doubted for so long
# The areas of a fist, and of an untidy pile with its rim.
HAND_CELLS, PILE_CELLS = (round(widths * CARD_WIDTH_CELLS**2) for widths in (1.2, 3.5))
# Two card widths, so more than any pile; and how long until such a thing is part of the table.
SCREEN_CELLS, SCREEN_PATIENCE_S = 15, 30.0
PROVED_SHARE = 0.3  # of a patch of the hand mask: when so much is somebody, all of it is
# An arm begins this near the picture's edge, and may be missed for twice the second.
EDGE_CELLS, BRIDGE_CELLS = 3, 3
NEVER = -1e6


class Intruders(NamedTuple):
    arms: Array  # the finder's hand mask, less the parts of it that are only the table
    resting: Array  # those, and arms that have lain still until they became the background
    differs: Array  # whatever is unlike the table as it last lay in view
    marked: Array  # the finder's hand mask as it is


class Background:
    def __init__(self, thumbnail: Array) -> None:
        self._picture = thumbnail.copy()
        self._mistaken_at = np.full(thumbnail.shape[:2], NEVER, np.float32)
        self._rested = np.zeros(thumbnail.shape[:2], np.uint8)
        # What has come to stay, and not gone again as a shadow does, since this was cleared.
        self.arrivals = np.zeros(thumbnail.shape[:2], np.uint8)

    def carry(self, old: Canvas, new: Canvas, thumbnail: Array, was_seen: Array) -> None:
        self._picture = new.carried(self._picture, old, 0)
        is_new = new.carried(cv2.erode(was_seen, np.ones((3, 3), np.uint8)), old, 0) == 0
        cv2.copyTo(thumbnail, is_new.view(np.uint8), self._picture)
        self._mistaken_at = new.carried(self._mistaken_at, old, NEVER)
        self._rested, self.arrivals = (
            new.carried(m, old, 0) for m in (self._rested, self.arrivals)
        )

    def intruders(
        self,
        t: float,
        change: Change,
        marked: Array,
        still_for: Array,
        cards: Array,
        insets: Array,
    ) -> Intruders:
        """`marked` is the finder's hand mask, and `cards` the cells where it is sure of one."""
        differs = change.since(self._picture)
        if change.is_of_colour:
            # The finder takes patches of shade for hands anywhere, even as part of a real one.
            marked = _reaching_in(marked, differs | self._rested, insets)
        is_table = (still_for > RESTING_S) | ((still_for > STILL_S) & (marked == 0))
        is_table = is_table.view(np.uint8)
        if cv2.countNonZero(differs & is_table) >= SCREEN_CELLS:
            is_table &= (still_for > SCREEN_PATIENCE_S) | (_screens(differs, cards) == 0)
        cv2.copyTo(change.thumbnail, is_table, self._picture)
        arrived = differs & is_table
        differs ^= arrived
        self.arrivals ^= arrived
        if not cv2.countNonZero(marked):
            self._rested[:] = 0
            return Intruders(marked, marked, differs, marked)
        self._rested = (self._rested | arrived) & marked
        if change.is_of_colour:
            return Intruders(marked & dilated(differs, RIM_CELLS), marked, differs, marked)
        self._mistaken_at[marked > dilated(differs, ARM_CELLS)] = t
        suspect = dilated((self._mistaken_at > t - SUSPECT_S).view(np.uint8), ARM_CELLS)
        arms = marked & (dilated(differs, RIM_CELLS) >= suspect)
        resting: Array = arms | (marked & dilated(self._rested, RIM_CELLS))
        resting ^= _ghosts(resting, suspect, still_for, insets)
        return Intruders(arms & resting, _completed(resting, marked), differs, marked)


def _reaching_in(marked: Array, things: Array, insets: Array) -> Array:
    """The marks on things that come in from the edge, unlike the spot that a card has just left."""
    things = cv2.medianBlur(things, 3)
    _, patches = cv2.connectedComponents(cv2.bitwise_or(dilated(things, BRIDGE_CELLS), marked))
    at_the_edge = np.unique(patches[(insets <= EDGE_CELLS) & (things > 0)])
    return np.asarray(marked & np.isin(patches, at_the_edge) & dilated(things, RIM_CELLS))


def _completed(people: Array, marked: Array) -> Array:
    """With the rest of each body, which has kept still since before the table was seen."""
    if cv2.countNonZero(marked) - cv2.countNonZero(people) < HAND_CELLS / 4:
        return people
    cells, patches = _patches(marked)
    proved, whole = np.bincount(patches, people.take(cells)), people.copy()
    whole.put(cells[(proved > PROVED_SHARE * np.bincount(patches))[patches]], 1)
    return whole


def _patches(mask: Array) -> tuple[Array, Array]:
    """The mask's cells, as flat indices, and the number of the patch that each is in."""
    cells = np.flatnonzero(mask.view(bool))
    return cells, cv2.connectedComponents(mask)[1].take(cells)


def _ghosts(mask: Array, suspect: Array, still_for: Array, insets: Array) -> Array:
    """Patches too small for an arm. Where a pile has gone, the bare table is new and may be marked.

    A patch is doubted where the table has been mistaken before, or if it lies quite still away from
    the edge. One doubt drops what is smaller than a fist, and both what is smaller than a pile.
    """
    (cells, patches), ghosts = _patches(mask), np.zeros_like(mask)
    is_alive = (still_for.take(cells) < STILL_S) | (insets.take(cells) <= EDGE_CELLS)
    doubts = suspect.take(cells) + (np.bincount(patches, is_alive) == 0)[patches]
    least_area = np.take((0, HAND_CELLS, PILE_CELLS), doubts)
    ghosts.put(cells[np.bincount(patches)[patches] < least_area], 1)
    return ghosts


def broad(mask: Array) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((SCREEN_CELLS,) * 2, np.uint8))


def _screens(differs: Array, cards: Array) -> Array:
    """Broad changes with no card in them: somebody in the way, as against a change of light."""
    wide = broad(differs)
    if not cv2.countNonZero(wide):
        return wide
    _, patches = cv2.connectedComponents(wide)
    columns, rows = cards.astype(int).clip(0, np.array(wide.shape[::-1]) - 1).T
    return np.asarray(wide > np.isin(patches, patches[rows, columns]))
