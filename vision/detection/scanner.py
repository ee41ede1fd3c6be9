"""Keeps the finder's view of a moving picture up to date, redoing only what changed."""

import cv2
import numpy as np

from models.shapes import brightening
from models.spec import FINDER_SIZE_MULTIPLE, FINDER_STRIDE, HAND_MASK_STRIDE, Array
from vision import quads
from vision.detection import motion
from vision.detection.background import NEVER, Background
from vision.detection.finder import SURE_SCORE, Finder, Found, top_cards
from vision.detection.scan import Scan
from vision.view.canvas import Canvas, Window
from vision.view.frame import SteadyFrame
from vision.view.light import Light

TILE_PX = FINDER_SIZE_MULTIPLE
CELLS_PER_TILE = TILE_PX // HAND_MASK_STRIDE
# A change alters the finder's answer about half a card away, and that answer needs as much again.
REDO_TILES, CONTEXT_TILES = 1, 2
MIN_CHANGED_CELLS = 2  # a tile with one is noise
WHOLE_VIEW_SHARE = 0.7  # beyond it, one pass is quicker than several
# The whole picture is redone for whatever crept under the threshold: seldom, if nothing moves.
REFRESH_S, QUIET_REFRESH_S = 4.0, 20.0
# Tiles near the edge that change this much of the time are looked at only now and then.
FIDGET_TILES, RESTLESS_SHARE, FIDGET_MEMORY_S, FIDGET_EVERY_S = 7, 0.45, 4.0, 1.0
SHAKING_S = 2.0  # after the camera last moved
HAND_ODDS = 0.5
# What has just moved needs less likeness to a hand: a blurred one, or a glove, has little.
MOVING_HAND_ODDS, LIVELY_S = 0.2, 0.5


class Scanner:
    def __init__(self, finder: Finder, canvas: Canvas, frame: SteadyFrame) -> None:
        self._finder, self._light, self._gain = finder, Light(), 1.0
        self._fidgets_seen = self._shaken = self._t = -np.inf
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
        self._previous = self._light.evened(0.0, canvas.thumbnail(frame), np.zeros(0))
        self._scanned, self._seen = self._previous.copy(), _seen(canvas, frame)
        self._restlessness = np.zeros((1, 1))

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
        change = motion.Change(thumbnail, float(self._light.gains.mean()), is_shaking)
        moving: Array = change.since(self._previous) & was_seen
        self._previous = thumbnail
        is_quiet = self._moved_at.max() < self._refreshed
        is_whole = t - self._refreshed >= (QUIET_REFRESH_S if is_quiet else REFRESH_S)
        self._refreshed = t if is_whole else self._refreshed
        self._find(frame, thumbnail, None if is_whole else self._changed(t, change))
        if cv2.countNonZero(moving) < WHOLE_VIEW_SHARE * moving.size:
            self._moved_at[moving.view(bool)] = t
        still_for = t - self._moved_at
        lively = (self._hand_odds > MOVING_HAND_ODDS) & (still_for < LIVELY_S)
        marked = ((self._hand_odds > HAND_ODDS) | lively).view(np.uint8) & seen
        intruders = self.background.intruders(t, change, marked, still_for, self._sure)
        return Scan(
            t, frame, canvas, self._cards, intruders.resting, intruders, moving, still_for, is_whole
        )

    def _find(self, frame: SteadyFrame, thumbnail: Array, windows: list[Window] | None) -> None:
        """In those windows, or else everywhere."""
        canvas = self.canvas
        area = sum(_area(_padded(window, canvas)) for window in windows or ())
        if windows is None or area > WHOLE_VIEW_SHARE * _area(canvas.whole):
            picture = canvas.picture(frame, canvas.whole)
            self._gain = brightening(picture)
            self._card_maps, self._hand_odds = self._finder.maps(picture, self._gain)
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

    def _changed(self, t: float, change: motion.Change) -> list[Window]:
        changed = change.since(self._scanned)
        counts = cv2.resize(
            changed * CELLS_PER_TILE**2,
            None,
            fx=1 / CELLS_PER_TILE,
            fy=1 / CELLS_PER_TILE,
            interpolation=cv2.INTER_AREA,
        )
        tiles = self._without_fidgets(t, (counts >= MIN_CHANGED_CELLS).view(np.uint8))
        if not tiles.any():
            return []
        boxes = cv2.connectedComponentsWithStats(motion.dilated(tiles, REDO_TILES))[2][1:, :4]
        return [
            (slice(y, y + high), slice(x, x + wide))
            for x, y, wide, high in (boxes * TILE_PX).tolist()
        ]

    def _without_fidgets(self, t: float, tiles: Array) -> Array:
        """A hand of cards at the picture's edge never stops moving, and is seldom worth a look."""
        blend = min(FIDGET_EVERY_S, t - self._t) / FIDGET_MEMORY_S
        self._restlessness = (1 - blend) * self._restlessness + blend * tiles
        self._t = t
        if t - self._fidgets_seen >= FIDGET_EVERY_S:
            self._fidgets_seen = t
            return tiles
        if not tiles.any():
            return tiles
        restless = motion.dilated((self._restlessness > RESTLESS_SHARE).view(np.uint8), 1)
        restless[FIDGET_TILES:-FIDGET_TILES, FIDGET_TILES:-FIDGET_TILES] = 0
        count, labels = cv2.connectedComponents(tiles)
        groups = np.asarray(labels, np.intp)
        is_wanted = np.zeros(count, np.uint8)
        is_wanted[groups[tiles > restless]] = 1
        return np.asarray(is_wanted[groups])

    def _redo(self, frame: SteadyFrame, thumbnail: Array, window: Window) -> None:
        padded = _padded(window, self.canvas)
        cards, hands = self._finder.maps(self.canvas.picture(frame, padded), self._gain)
        origin = (padded[0].start, padded[1].start)
        inner = cards[(slice(None), *_cells(window, FINDER_STRIDE, origin))]
        self._card_maps[(slice(None), *_cells(window, FINDER_STRIDE))] = inner
        cells = _cells(window, HAND_MASK_STRIDE)
        self._hand_odds[cells] = hands[_cells(window, HAND_MASK_STRIDE, origin)]
        self._scanned[cells] = thumbnail[cells]


def _seen(canvas: Canvas, frame: SteadyFrame) -> Array:
    return (canvas.insets(frame) > 0).view(np.uint8)


def _area(window: Window) -> int:
    rows, columns = window
    return int((rows.stop - rows.start) * (columns.stop - columns.start))


def _padded(window: Window, canvas: Canvas) -> Window:
    pad = CONTEXT_TILES * TILE_PX
    rows, columns = (
        slice(max(0, span.start - pad), min(whole.stop, span.stop + pad))
        for span, whole in zip(window, canvas.whole, strict=True)
    )
    return rows, columns


def _cells(window: Window, stride: int, origin: tuple[int, int] = (0, 0)) -> tuple[slice, ...]:
    return tuple(
        slice((span.start - start) // stride, (span.stop - start) // stride)
        for span, start in zip(window, origin, strict=True)
    )
