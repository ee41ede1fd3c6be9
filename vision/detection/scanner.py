"""Keeps the finder's view of a moving picture up to date, redoing only what changed."""

from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from models.shapes import brightening
from models.spec import FINDER_STRIDE, HAND_MASK_STRIDE, PEOPLE_SHRINK, Array
from vision import quads
from vision.detection import motion
from vision.detection.background import NEVER, Background
from vision.detection.finder import SURE_SCORE, Finder, Found, top_cards
from vision.detection.patchwork import WHOLE_VIEW_SHARE, Patchwork
from vision.detection.scan import Scan
from vision.detection.shade import Shade
from vision.detection.windows import Fidget, padded, scaled, spanning
from vision.view.canvas import Canvas, Window
from vision.view.frame import SteadyFrame, scaling
from vision.view.light import Light

# The whole picture is redone for whatever crept under the threshold. The wait doubles each time,
# since it is the first cards that show whether a canvas fits.
FIRST_REFRESH_S, LONGEST_REFRESH_S = 8.0, 20.0
# What never keeps still by the edge may be a hand, but is no pile. The finder is spared arms, so
# that a move changes its picture in a few frames only.
PEOPLE_FIDGET, CARDS_FIDGET = Fidget(0.45, 1.5), Fidget(0.17, 3.0)
SHAKING_S = 2.0  # after the camera last moved
HAND_ODDS = 0.55  # The network was taught that to miss a hand is worse than to imagine one.
# What has just moved needs less likeness to a hand: a blurred one, or a glove, has little.
MOVING_HAND_ODDS, LIVELY_S = 0.2, 0.5
SPILL_CELLS, SETTLED_S = 4, 0.25  # from what moved; and until a passing arm is out of the window
ARM_AT_REST_S = 0.8  # what is marked and lies still for longer may be a card, or the table
RIM_CELLS, WAKE_CELLS = 2, 10  # round an arm: what it hides, and what its card or its shadow moves


class Scanner:
    def __init__(self, finder: Finder, canvas: Canvas, frame: SteadyFrame) -> None:
        self._finder, self._light, self._gain = finder, Light(), 1.0
        self.shade, self._shaken = Shade(), -np.inf
        self._from_table = frame.from_table
        self._start_on(canvas, frame)
        self._moved_at = np.full(canvas.cells, NEVER, np.float32)
        self.background = Background(self._previous)
        self._cards: list[Found] = []
        self._sure = np.zeros((0, 2))  # the cells of those that leave no doubt

    def move_to(self, canvas: Canvas, frame: SteadyFrame) -> None:
        """Goes on with another canvas, from the frame that was scanned last."""
        old, was_seen = self.canvas, self._seen
        self._start_on(canvas, frame)
        self._moved_at = canvas.carried(self._moved_at, old, NEVER)
        self.background.carry(old, canvas, self._previous, was_seen)

    def _start_on(self, canvas: Canvas, frame: SteadyFrame) -> None:
        self.canvas, self._refresh_at, self._refresh_s = canvas, -np.inf, FIRST_REFRESH_S
        self._light.forget_picture()
        self.shade.forget_picture()
        thumbnail = canvas.thumbnail(canvas.half_picture(frame))
        self._previous = self._light.evened(0.0, thumbnail, np.zeros(0))
        self._seen = _seen(canvas, frame)
        self._stirred = np.zeros(canvas.cells, np.uint8)
        self._people = Patchwork(canvas, HAND_MASK_STRIDE, self._previous, PEOPLE_FIDGET)
        self._outlines = Patchwork(canvas, FINDER_STRIDE, self._previous, CARDS_FIDGET)

    def scan(
        self, t: float, frame: SteadyFrame, landmarks: Array, awaited: Sequence[Array]
    ) -> Scan:
        """`landmarks` are points of the table that are known to be in view.

        `awaited` are the outlines of hidden piles, where even a faint change is looked at.
        """
        canvas, was_seen = self.canvas, self._seen
        cells = quads.warped(landmarks, canvas.to_cells)
        half_picture = canvas.half_picture(frame)
        thumbnail = self._light.evened(t, canvas.thumbnail(half_picture), cells)
        self._seen = seen = _seen(canvas, frame)
        cv2.copyTo(self._previous, seen ^ 1, thumbnail)
        if frame.from_table is not self._from_table:
            self._from_table, self._shaken = frame.from_table, t
        is_shaking = t - self._shaken < SHAKING_S
        any_change = motion.Change(thumbnail, float(self._light.gains.mean()), is_shaking)
        change = self.shade.ignored_in(any_change)
        moving: Array = change.since(self._previous) & was_seen
        self._previous = thumbnail
        if is_whole := t >= self._refresh_at:
            self._refresh_at = t + self._refresh_s
            self._refresh_s = min(2 * self._refresh_s, LONGEST_REFRESH_S)
        changed = None if is_whole else change.since(self._people.thumbnail)
        self._people.redo(t, thumbnail, changed, partial(self._hand_odds, half_picture))
        if cv2.countNonZero(moving) < WHOLE_VIEW_SHARE * moving.size:
            self._moved_at[moving.view(bool)] = t
        still_for = t - self._moved_at
        lively = (self._people.maps > MOVING_HAND_ODDS) & (still_for < LIVELY_S)
        sure = self._people.maps > HAND_ODDS
        marked = (sure | lively).view(np.uint8) & seen
        self.shade.watch(t, any_change, sure)
        self._doubt_what_was_left(still_for, sure)
        changed = urgent = None
        if not is_whole:
            hidden = canvas.mask_of(awaited)
            busy = self._kept_busy(any_change, marked, moving, still_for, hidden)
            changed = change.since(self._outlines.thumbnail) > busy
            urgent = changed & hidden
        card_maps = partial(self._card_maps, frame, canvas)
        if self._outlines.redo(t, thumbnail, changed, card_maps, urgent):
            self._list_the_cards()
        intruders = self.background.intruders(
            t, change, marked, still_for, self._sure, canvas.insets(frame)
        )
        return Scan(
            t, frame, canvas, self._cards, intruders.resting, intruders, moving, still_for, is_whole
        )

    def _kept_busy(
        self, change: motion.Change, marked: Array, moving: Array, still_for: Array, hidden: Array
    ) -> Array:
        """The finder is spared arms, and what moves or darkens beside them: no card lies so."""
        stirring = (still_for < ARM_AT_REST_S).view(np.uint8)
        may_be_shadow = stirring > (change.is_no_shadow(self._outlines.thumbnail) | hidden)
        arms = marked & stirring
        wake = motion.dilated(arms, WAKE_CELLS) & (motion.dilated(moving, 1) | may_be_shadow)
        return np.asarray(wake | motion.dilated(arms, RIM_CELLS))

    def _doubt_what_was_left(self, still_for: Array, sure: Array) -> None:
        """Marks spill from an arm onto the table beside it, and would outlast the arm."""
        stirred = motion.dilated((still_for < SETTLED_S).view(np.uint8), SPILL_CELLS)
        self._people.doubted |= (self._stirred > stirred) & sure
        self._stirred = stirred

    def cards_round(self, scan: Scan, points: Array) -> list[Found]:
        """Looked for afresh in that frame, moving or not. The points are on the table."""
        canvas = scan.canvas
        rows, columns = window = padded(
            spanning(quads.warped(points, canvas.from_table), canvas), canvas
        )
        found = top_cards(self._card_maps(scan.frame, canvas, window))
        return _on_table(found, canvas.to_table @ scaling(1, 1, columns.start, rows.start))

    def _hand_odds(self, half_picture: Array, window: Window) -> Array:
        if window == self.canvas.whole:
            self._gain = brightening(half_picture)
        part = half_picture[scaled(window, PEOPLE_SHRINK, self.canvas.whole)]
        return self._finder.hand_odds(part, self._gain)

    def _card_maps(self, frame: SteadyFrame, canvas: Canvas, window: Window) -> Array:
        return self._finder.card_maps(canvas.picture(frame, window), self._gain)

    def _list_the_cards(self) -> None:
        found = top_cards(self._outlines.maps)
        sure = [card.corners for card in found if card.score >= SURE_SCORE]
        self._sure = np.reshape(sure, (-1, 4, 2)).sum(1) / (4 * HAND_MASK_STRIDE)
        self._cards = _on_table(found, self.canvas.to_table)


def _on_table(found: list[Found], to_table: Array) -> list[Found]:
    outlines = np.array([card.corners for card in found], np.float32).reshape(-1, 4, 2)
    return list(map(Found, quads.mapped(outlines, to_table), (card.score for card in found)))


def _seen(canvas: Canvas, frame: SteadyFrame) -> Array:
    return (canvas.insets(frame) > 0).view(np.uint8)
