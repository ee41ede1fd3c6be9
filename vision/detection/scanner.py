"""Keeps the finder's view of a moving picture up to date, redoing only what changed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import cv2
import numpy as np

from models.spec import FINDER_SIZE_MULTIPLE, FINDER_STRIDE, HAND_MASK_STRIDE, Array
from vision import quads
from vision.detection import motion
from vision.detection.background import Background, Intruders
from vision.detection.finder import SURE_SCORE, Finder, Found, brightening, shrunk, top_cards

TILE_PX = FINDER_SIZE_MULTIPLE
CELLS_PER_TILE = TILE_PX // HAND_MASK_STRIDE
# A change alters the finder's answer about half a card away, and that answer needs as much again.
REDO_TILES, CONTEXT_TILES = 1, 2
MIN_CHANGED_CELLS = 2  # a tile with one is noise
WHOLE_VIEW_SHARE = 0.7  # beyond it, one pass is quicker than several
REFRESH_S = 3.0  # catches whatever crept under the gate
# Tiles near the edge that change this much of the time are looked at only now and then.
FIDGET_TILES, RESTLESS_SHARE, FIDGET_MEMORY_S, FIDGET_EVERY_S = 7, 0.45, 4.0, 1.0
# A pile that is taken away changes a third of the area this many card widths around it.
OBSCURED_MARGIN, OBSCURED_SHARE = 0.6, 0.75
# Two card widths, so more than any pile; and how long until such a thing is part of the table.
SCREEN_CELLS, SCREEN_PATIENCE_S = 15, 30.0
SCREEN_RIM_CELLS = 5  # what is near the lens has a blurred edge
LATELY_S = 4.0
HAND_ODDS = 0.5
# What has just moved needs less likeness to a hand: a blurred one, or a glove, has little.
MOVING_HAND_ODDS, LIVELY_S = 0.2, 0.5


@dataclass(frozen=True)
class Scan:
    t: float
    frame: Array
    cards: list[Found]
    hands: Array
    intruders: Intruders
    motion: Array  # since the frame before; the size of `hands`
    moved_at: Array
    strange: Callable[[], Array]  # what differs from the table as it last lay in full view
    cell_px: Array  # the sides of one of their cells, in the frame's pixels
    is_whole: bool
    is_screened: bool = False  # something hides much of the table

    def screened(self) -> "Scan":
        """The same scan, with whatever is in the way counted as a hand."""
        screen = cv2.dilate(_broad(self.strange()), np.ones((SCREEN_RIM_CELLS,) * 2, np.uint8))
        return replace(self, hands=self.hands | screen, is_screened=True)

    def under_hand(self, corners: Array, margin: float) -> float:
        return self._share(self.hands, corners, margin)

    def moving(self, corners: Array) -> float:
        return self._share(self.motion, corners, 0.0)

    def has_moved(self, corners: Array) -> bool:
        lately = (self.t - self.moved_at < LATELY_S).view(np.uint8)
        return self._share(lately, corners, 0.0) > 0

    def is_obscured(self, corners: Array) -> bool:
        """Whether something large, hand or not, hides the card and the table around it."""
        return self._share(self.strange(), corners, OBSCURED_MARGIN) > OBSCURED_SHARE

    def _share(self, mask: Array, corners: Array, margin: float) -> float:
        x, y, wide, high = cv2.boundingRect(corners)
        pad, (across, down) = 1.5 * margin * min(wide, high), self.cell_px.tolist()
        rows = slice(max(0, int((y - pad) / down)), max(0, int((y + high + pad) / down) + 1))
        columns = slice(max(0, int((x - pad) / across)), max(0, int((x + wide + pad) / across) + 1))
        if not np.count_nonzero(mask[rows, columns]):
            return 0.0
        return quads.share_under(mask, quads.grown(corners, margin) / self.cell_px)


class Scanner:
    def __init__(self, finder: Finder, scale: Array) -> None:
        self._finder, self._scale = finder, scale
        self._refreshed = self._fidgets_seen = self._unscreened_at = self._t = -np.inf
        self._restlessness = np.zeros((1, 1))
        nothing: Array = np.zeros(0)
        self._card_maps = self._hand_odds = self._scanned = self._previous = self._table = nothing
        self._expected_cards = 0
        self._moved_at = np.full((1, 1), -np.inf)
        self._gain = 1.0
        self._background = Background()
        self._cards: list[Found] = []

    def scan(self, t: float, frame: Array) -> Scan:
        small = shrunk(frame, self._scale)
        thumbnail = motion.thumbnail(small)
        previous = self._previous if self._previous.size else thumbnail
        moved, self._previous = motion.changes(previous, thumbnail), thumbnail
        is_whole = t - self._refreshed >= REFRESH_S
        windows = [] if is_whole else self._changed_windows(t, thumbnail)
        area = sum(window.size for window in (small[_padded(w, small)] for w in windows))
        if is_whole or area > WHOLE_VIEW_SHARE * small.size:
            self._gain = brightening(small)
            self._card_maps, self._hand_odds = self._finder.maps(small, self._gain)
            self._scanned = thumbnail.copy()
        else:
            for window in windows:
                self._redo(small, thumbnail, window)
        if is_whole:
            self._refreshed = t
        if is_whole or windows:
            self._cards = top_cards(self._card_maps, self._scale)
        if moved.mean() < WHOLE_VIEW_SHARE:
            self._moved_at = np.where(moved, t, self._moved_at)
        lively = (self._hand_odds > MOVING_HAND_ODDS) & (t - self._moved_at < LIVELY_S)
        hands = ((self._hand_odds > HAND_ODDS) | lively).view(np.uint8)
        if is_whole:
            self._remember_the_table(t, thumbnail, hands)
        strange = cache(partial(motion.changes, self._table, thumbnail, same_exposure=True))
        return Scan(
            t,
            frame,
            self._cards,
            hands,
            self._background.intruders(t, thumbnail, hands, self._moved_at),
            moved,
            self._moved_at,
            strange,
            HAND_MASK_STRIDE / self._scale,
            is_whole,
        )

    def _remember_the_table(self, t: float, thumbnail: Array, hands: Array) -> None:
        """Not while cards have gone missing, though that is forgiven a card at a time."""
        self._expected_cards -= 1
        if len(self._cards) >= self._expected_cards:
            self._expected_cards = len(self._cards)
            known = self._table if self._table.size else thumbnail
            screened = self._screened(known, thumbnail)
            if not screened.any():
                self._unscreened_at = t
            hidden = hands | screened * (t - self._unscreened_at < SCREEN_PATIENCE_S)
            self._table = np.where(hidden[..., None], known, thumbnail)

    def _screened(self, known: Array, thumbnail: Array) -> Array:
        """Broad changes with no card in them: somebody in the way, as against a change of light."""
        broad = _broad(motion.changes(known, thumbnail, same_exposure=True))
        _, patches = cv2.connectedComponents(broad)
        sure = [quads.centre(card.corners) for card in self._cards if card.score >= SURE_SCORE]
        cells = np.reshape(sure, (-1, 2)) * self._scale / HAND_MASK_STRIDE
        columns, rows = cells.astype(int).clip(0, np.array(patches.shape[::-1]) - 1).T
        return np.asarray(broad > np.isin(patches, patches[rows, columns]))

    def _changed_windows(self, t: float, thumbnail: Array) -> list[tuple[slice, slice]]:
        changed = motion.changes(self._scanned, thumbnail)
        rows, columns = (side // CELLS_PER_TILE for side in changed.shape)
        counts = changed.reshape(rows, CELLS_PER_TILE, columns, CELLS_PER_TILE).sum((1, 3))
        tiles = (counts >= MIN_CHANGED_CELLS).view(np.uint8)
        tiles = self._without_fidgets(t, tiles)
        if not tiles.any():
            return []
        tiles = cv2.dilate(tiles, np.ones((2 * REDO_TILES + 1,) * 2, np.uint8))
        boxes = cv2.connectedComponentsWithStats(tiles)[2][1:, :4] * TILE_PX
        return [(slice(y, y + high), slice(x, x + wide)) for x, y, wide, high in boxes.tolist()]

    def _without_fidgets(self, t: float, tiles: Array) -> Array:
        """A hand of cards at the picture's edge never stops moving, and is seldom worth a look."""
        blend = min(FIDGET_EVERY_S, t - self._t) / FIDGET_MEMORY_S
        self._restlessness = (1 - blend) * self._restlessness + blend * tiles
        self._t = t
        if t - self._fidgets_seen >= FIDGET_EVERY_S:
            self._fidgets_seen = t
            return tiles
        restless: Array = (self._restlessness > RESTLESS_SHARE).view(np.uint8)
        restless = cv2.dilate(restless, np.ones((3, 3), np.uint8))
        restless[FIDGET_TILES:-FIDGET_TILES, FIDGET_TILES:-FIDGET_TILES] = 0
        _, groups = cv2.connectedComponents(tiles)
        return np.isin(groups, groups[tiles > restless]).view(np.uint8)

    def _redo(self, small: Array, thumbnail: Array, window: tuple[slice, slice]) -> None:
        padded = _padded(window, small)
        cards, hands = self._finder.maps(small[padded], self._gain)
        origin = (padded[0].start, padded[1].start)
        inner = cards[(slice(None), *_cells(window, FINDER_STRIDE, origin))]
        self._card_maps[(slice(None), *_cells(window, FINDER_STRIDE))] = inner
        cells = _cells(window, HAND_MASK_STRIDE)
        self._hand_odds[cells] = hands[_cells(window, HAND_MASK_STRIDE, origin)]
        self._scanned[cells] = thumbnail[cells]


def _broad(mask: Array) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((SCREEN_CELLS,) * 2, np.uint8))


def _padded(window: tuple[slice, slice], small: Array) -> tuple[slice, ...]:
    pad = CONTEXT_TILES * TILE_PX
    return tuple(
        slice(max(0, span.start - pad), min(side, span.stop + pad))
        for span, side in zip(window, small.shape, strict=False)
    )


def _cells(
    window: tuple[slice, slice], stride: int, origin: tuple[int, int] = (0, 0)
) -> tuple[slice, ...]:
    return tuple(
        slice((span.start - start) // stride, (span.stop - start) // stride)
        for span, start in zip(window, origin, strict=True)
    )
