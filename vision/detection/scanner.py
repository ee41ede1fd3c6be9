"""Keeps the finder's view of a moving picture up to date, redoing only what changed."""

import cv2
import numpy as np

from models.shapes import brightening
from models.spec import FINDER_STRIDE, HAND_MASK_STRIDE, Array
from vision import quads
from vision.detection import motion
from vision.detection.background import NEVER, Background
from vision.detection.finder import SURE_SCORE, Finder, Found, top_cards
from vision.detection.scan import Scan
from vision.detection.shade import Shade
from vision.detection.windows import Windows, area, padded
from vision.view.canvas import Canvas, Window
from vision.view.frame import SteadyFrame
from vision.view.light import Light

WHOLE_VIEW_SHARE = 0.7  # beyond it, one pass is quicker than several
# The whole picture is redone for whatever crept under the threshold: seldom, if nothing moves.
REFRESH_S, QUIET_REFRESH_S = 4.0, 20.0
SHAKING_S = 2.0  # after the camera last moved
HAND_ODDS = 0.55  # The network was taught that to miss a hand is worse than to imagine one.
# What has just moved needs less likeness to a hand: a blurred one, or a glove, has little.
MOVING_HAND_ODDS, LIVELY_S = 0.2, 0.5


class Scanner:
    def __init__(self, finder: Finder, canvas: Canvas, frame: SteadyFrame) -> None:
        self._finder, self._light, self._gain = finder, Light(), 1.0
        self.shade, self._shaken = Shade(), -np.inf
        self._from_table = frame.from_table
        self._start_on(canvas, frame)
        self._moved_at = np.full(canvas.cells, NEVER, np.float32)
        self.background = Background(self._previous)
        self._cards: list[Found] = []

    def move_to(self, canvas: Canvas, frame: SteadyFrame) -> None:
        """Goes on with another canvas, from the frame that was scanned last."""
        old, was_seen = self.canvas, self._seen
        self._start_on(canvas, frame)
        self._moved_at = canvas.carried(self._moved_at, old, NEVER)
        self.background.carry(old, canvas, self._previous, was_seen)

    def _start_on(self, canvas: Canvas, frame: SteadyFrame) -> None:
        self.canvas, self._refreshed = canvas, -np.inf
        self._light.forget_picture()
        self.shade.forget_picture()
        self._previous = self._light.evened(0.0, canvas.thumbnail(frame), np.zeros(0))
        self._scanned, self._seen = self._previous.copy(), _seen(canvas, frame)
        self._windows = Windows(canvas)

    def scan(self, t: float, frame: SteadyFrame, landmarks: Array) -> Scan:
        """`landmarks` are points of the table that are known to be in view."""
        canvas, was_seen = self.canvas, self._seen
        cells = quads.warped(landmarks, canvas.to_cells)
        thumbnail = self._light.evened(t, canvas.thumbnail(frame), cells)
        self._seen = seen = _seen(canvas, frame)
        cv2.copyTo(self._previous, seen ^ 1, thumbnail)
        if frame.from_table is not self._from_table:
            self._from_table, self._shaken = frame.from_table, t
        is_shaking = t - self._shaken < SHAKING_S
        any_change = motion.Change(thumbnail, float(self._light.gains.mean()), is_shaking)
        change = self.shade.ignored_in(any_change)
        moving: Array = change.since(self._previous) & was_seen
        self._previous = thumbnail
        is_quiet = self._moved_at.max() < self._refreshed
        is_whole = t - self._refreshed >= (QUIET_REFRESH_S if is_quiet else REFRESH_S)
        self._refreshed = t if is_whole else self._refreshed
        windows = None if is_whole else self._windows.around(t, change.since(self._scanned))
        self._find(frame, thumbnail, windows)
        if cv2.countNonZero(moving) < WHOLE_VIEW_SHARE * moving.size:
            self._moved_at[moving.view(bool)] = t
        still_for = t - self._moved_at
        lively = (self._hand_odds > MOVING_HAND_ODDS) & (still_for < LIVELY_S)
        sure = self._hand_odds > HAND_ODDS
        marked = (sure | lively).view(np.uint8) & seen
        self.shade.watch(t, any_change, sure)
        intruders = self.background.intruders(
            t, change, marked, still_for, self._sure, canvas.insets(frame)
        )
        return Scan(
            t, frame, canvas, self._cards, intruders.resting, intruders, moving, still_for, is_whole
        )

    def _find(self, frame: SteadyFrame, thumbnail: Array, windows: list[Window] | None) -> None:
        """In those windows, or else everywhere."""
        canvas = self.canvas
        needed = sum(area(padded(window, canvas)) for window in windows or ())
        if windows is None or needed > WHOLE_VIEW_SHARE * area(canvas.whole):
            picture = canvas.picture(frame, canvas.whole)
            self._gain = brightening(picture)
            self._card_maps, self._hand_odds = self._maps(picture)
            self._scanned = thumbnail.copy()
        elif not windows:
            return
        else:
            for window in windows:
                self._redo(frame, thumbnail, window)
        found = top_cards(self._card_maps)
        outlines = np.array([card.corners for card in found], np.float32).reshape(-1, 4, 2)
        scores = [card.score for card in found]
        self._sure = outlines[np.array(scores) >= SURE_SCORE].sum(1) / (4 * HAND_MASK_STRIDE)
        self._cards = list(map(Found, quads.mapped(outlines, canvas.to_table), scores))

    def _maps(self, picture: Array) -> tuple[Array, Array]:
        finder = self._finder
        return finder.card_maps(picture, self._gain), finder.hand_odds(picture, self._gain)

    def _redo(self, frame: SteadyFrame, thumbnail: Array, window: Window) -> None:
        seen = padded(window, self.canvas)
        cards, hands = self._maps(self.canvas.picture(frame, seen))
        origin = (seen[0].start, seen[1].start)
        inner = cards[(slice(None), *_cells(window, FINDER_STRIDE, origin))]
        self._card_maps[(slice(None), *_cells(window, FINDER_STRIDE))] = inner
        cells = _cells(window, HAND_MASK_STRIDE)
        self._hand_odds[cells] = hands[_cells(window, HAND_MASK_STRIDE, origin)]
        self._scanned[cells] = thumbnail[cells]


def _seen(canvas: Canvas, frame: SteadyFrame) -> Array:
    return (canvas.insets(frame) > 0).view(np.uint8)


def _cells(window: Window, stride: int, origin: tuple[int, int] = (0, 0)) -> tuple[slice, ...]:
    return tuple(
        slice((span.start - start) // stride, (span.stop - start) // stride)
        for span, start in zip(window, origin, strict=True)
    )
