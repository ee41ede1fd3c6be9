"""The finder's lessons: a patch of table with piles, clutter and arms, and where they are."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing.arms import ARM_SIZE, PALM_PX
from models.drawing.bodies import BODY_PALM_PX, BODY_SIZE
from models.drawing.paint import paste, pick, rectangle
from models.shapes import brightening
from models.spec import CARD_ASPECT, FINDER_CARD_LENGTH_PX, HAND_MASK_STRIDE, Array
from models.training.camera import photograph
from models.training.grounds import ground
from models.training.props import Props

SCENE_PX = 192
OVERSAMPLE = 2  # the thin edges inside a pile survive only if drawn large and shrunk
CANVAS_PX = SCENE_PX * OVERSAMPLE
# A card is a top card if this much of it shows, and none if less than the second share does.
# Between the two, either answer is fair.
SHOWN, HIDDEN = 0.86, 0.6
# A photo is searched at every scale, so some scenes teach that a corner index is not a card.
TOO_CLOSE_SHARE = 0.05
CAMOUFLAGE_SHARE = 0.2  # cards as light as their table, so that little but the print shows
PRINTED_SHARE, ORDINARY_SHARE, PHOTO_SHARE, BODY_SHARE = 0.4, 0.3, 0.05, 0.16
BRIGHTENED_SHARE = 0.6  # as vision does to a whole picture, of which a scene may be a dark part
MAX_BROADENING = 1.14  # a poker card is a tenth broader than a Skip-Bo card of its length


@dataclass(frozen=True)
class Scene:
    image: Array
    tops: list[Array]
    doubtful: list[Array]
    hands: Array


def pile_poses(rng: Generator, centre: Array, width: float, angle: float) -> list[Array]:
    """A single card, a squared or untidy pile, a column or a fan: bottom card first."""
    kind, depth = rng.random(), int(rng.integers(2, 7))
    if kind < 0.25:
        return [rectangle(centre, width, angle)]
    if kind < 0.68:
        mess = rng.uniform(0.01, 0.13)
        return [
            rectangle(centre + rng.normal(0, mess * width, 2), width, angle + rng.normal(0, mess))
            for _ in range(depth)
        ]
    levels = range(depth - 1, -1, -1)
    if kind < 0.92:
        heading = angle + pick(rng, (1, -1, 1, -1, 1, -1, 0, 2)) * np.pi / 2
        step = width * rng.uniform(0.12, 0.62) * np.array([np.cos(heading), np.sin(heading)])
        return [
            rectangle(
                centre - level * step + rng.normal(0, 0.025 * width, 2),
                width,
                angle + rng.normal(0, 0.04),
            )
            for level in levels
        ]
    spread, reach = rng.uniform(0.1, 0.3) * pick(rng, (1, -1)), width * rng.uniform(0.5, 1.2)
    pivot = centre + reach * np.array([-np.sin(angle), np.cos(angle)])
    turns = [angle - level * spread for level in levels]
    return [rectangle(pivot + reach * np.array([np.sin(a), -np.cos(a)]), width, a) for a in turns]


def card_shadow(rng: Generator, width: float) -> tuple[float, float, float, float]:
    dx, dy = rng.normal(0, 0.018 * width, 2)
    return dx, dy, max(3.0, width * rng.uniform(0.03, 0.09)), rng.uniform(0.08, 0.5)


def arm_corners(rng: Generator, fingertips: Array, card_width: float, angle: float) -> Array:
    width = card_width * rng.uniform(0.8, 2.0) * ARM_SIZE[0] / PALM_PX
    aspect = ARM_SIZE[1] / ARM_SIZE[0]
    centre = fingertips + width * aspect / 2 * np.array([-np.sin(angle), np.cos(angle)])
    return rectangle(centre, width, angle, aspect)


class _Painter:
    def __init__(self, rng: Generator, props: Props) -> None:
        self.rng, self.props = rng, props
        self.too_close = rng.random() < TOO_CLOSE_SHARE
        zoom = rng.uniform(2.4, 6) if self.too_close else np.exp(rng.uniform(-0.33, 0.42))
        self.width = FINDER_CARD_LENGTH_PX * OVERSAMPLE / CARD_ASPECT * zoom
        is_camouflaged = rng.random() < CAMOUFLAGE_SHARE
        printed = 0 if is_camouflaged else PRINTED_SHARE / (1 - CAMOUFLAGE_SHARE)
        self.canvas = ground(rng, CANVAS_PX, self.width, props.sources, printed)
        self.deck, self.broadening = pick(rng, props.decks), 1.0
        if not is_camouflaged and rng.random() < ORDINARY_SHARE / (1 - CAMOUFLAGE_SHARE):
            self.deck = pick(rng, props.ordinary_decks)
            self.broadening = rng.uniform(1, MAX_BROADENING)
        if is_camouflaged:
            self.deck = pick(rng, props.paper_decks)
            paper = np.median(self.deck[0][4:-4, 3, :3], 0) * rng.uniform(0.93, 1.04)
            tone = np.full_like(self.canvas, np.minimum(paper, 255).astype(np.uint8))
            if rng.random() < 0.5:
                self.canvas = np.asarray(cv2.addWeighted(tone, 0.97, self.canvas, 0.03, 0))
            else:
                gain = paper.mean() / max(20.0, float(self.canvas[..., 1].mean()))
                self.canvas = np.asarray(cv2.convertScaleAbs(self.canvas, alpha=0.9 * gain))
        squash, way = 1 - 0.36 * rng.random() ** 1.8, rng.uniform(0, np.pi)
        axis = np.array([np.cos(way), np.sin(way)])
        self.tilt = np.eye(2) - (1 - squash) * np.outer(axis, axis)
        self.shadow = card_shadow(rng, self.width)
        self.cards: list[Array] = []
        self.unsure: list[Array] = []
        self.taken: list[tuple[Array, float]] = []
        self.owner = np.zeros((CANVAS_PX, CANVAS_PX), np.uint8)
        self.hands = np.zeros((CANVAS_PX, CANVAS_PX), np.float32)

    def seen(self, corners: Array) -> Array:
        return np.asarray((corners - CANVAS_PX / 2) @ self.tilt + CANVAS_PX / 2, np.float32)

    def lay_pile(self, poses: list[Array]) -> None:
        same = pick(self.rng, self.deck) if self.rng.random() < 0.3 else None
        if self.broadening > 1 and self.rng.random() < 0.2:
            same = self.deck[-1]  # a fan of backs, which only their borders tell apart
        for pose in poses:
            spread = (pose[1] - pose[0]) * (self.broadening - 1) / 2
            corners = self.seen(pose + np.outer((-1, 1, 1, -1), spread))
            sprite = pick(self.rng, self.deck) if same is None else same
            paste(self.canvas, sprite, corners, self.shadow)
            self.cards.append(corners)
            cv2.fillConvexPoly(self.owner, corners.round().astype(np.int32), len(self.cards))

    def lay_photo(self) -> None:
        """A real photo, at the scene's scale and at any angle, with its own light and shadows."""
        rng, photo = self.rng, pick(self.rng, self.props.sources.photos)
        zoom = self.width * (CARD_ASPECT / cv2.contourArea(photo.outlines[0])) ** 0.5
        small = cv2.resize(photo.image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        size, centre = np.array(small.shape[1::-1]), rng.uniform(0.3, 0.7, 2) * CANVAS_PX
        frame = rectangle(centre, size[0], rng.uniform(0, 7), size[1] / size[0])
        paste(self.canvas, cv2.cvtColor(small, cv2.COLOR_BGR2BGRA), frame)
        axes = np.array([frame[1] - frame[0], frame[3] - frame[0]]) * zoom / size[:, None]
        for outline in photo.outlines:
            self.cards.append(corners := np.asarray(outline @ axes + frame[0], np.float32))
            cv2.fillConvexPoly(self.owner, corners.round().astype(np.int32), len(self.cards))
        self.unsure += [np.asarray(box @ axes + frame[0], np.float32) for box in photo.unsure]
        self.taken.append((centre, float(np.hypot(*size)) / 2 + self.width))

    def lay_table(self) -> None:
        rng, taken = self.rng, self.taken
        for _ in range(0 if taken else pick(rng, (0, 0, 1, 1, 2, 3))):
            sprite, widths = pick(rng, self.props.clutter)
            centre, aspect = rng.uniform(0, CANVAS_PX, 2), sprite.shape[0] / sprite.shape[1]
            corners = rectangle(centre, widths * self.width, rng.uniform(0, 7), aspect)
            paste(self.canvas, sprite, self.seen(corners), self.shadow)
            taken.append((centre, (0.7 * widths + 0.7) * self.width))
        for _ in range(pick(rng, (1, 3, 5, 7, 9))):
            start, angle = rng.uniform(0, CANVAS_PX, 2), rng.uniform(0, 2 * np.pi)
            step = (
                self.width
                * (1.02 + 1.2 * rng.random() ** 2)
                * np.array([np.cos(angle), np.sin(angle)])
            )
            row = [start + place * step for place in range(pick(rng, (1, 1, 2, 3, 4)))]
            row = [c for c in row if all(np.hypot(*(c - at)) > room for at, room in taken)]
            for centre in row:
                turn = angle + rng.normal(0, 0.07) + np.pi * rng.integers(2)
                self.lay_pile(pile_poses(rng, centre, self.width, turn))
            taken += [(centre, 1.55 * self.width) for centre in row]

    def reach_in(self) -> None:
        rng = self.rng
        fingertips, angle = rng.uniform(-0.1, 1.1, 2) * CANVAS_PX, rng.uniform(0, 2 * np.pi)
        if rng.random() < 0.5:
            self.lay_pile(pile_poses(rng, fingertips, self.width * 1.1, angle)[-3:])
        smear = (1, 1)
        if rng.random() < 0.4:
            smear = (
                int(rng.integers(1, int(self.width / 2))),
                int(rng.integers(1, int(self.width / 2))),
            )
        dx, dy = rng.normal(0, 0.2 * self.width, 2)
        shadow = (dx, dy, self.width * rng.uniform(0.15, 0.6), rng.uniform(0, 0.45))
        corners = self.seen(arm_corners(rng, fingertips, self.width, angle))
        paste(self.canvas, pick(rng, self.props.arms), corners, shadow, smear, self.hands)

    def lean_in(self) -> None:
        rng = self.rng
        width = self.width * rng.uniform(0.9, 1.7) * BODY_SIZE[0] / BODY_PALM_PX
        angle, aspect = rng.uniform(0, 7), BODY_SIZE[1] / BODY_SIZE[0]
        outwards = np.array([-np.sin(angle), np.cos(angle)]) * width * rng.uniform(-0.15, 0.25)
        corners = rectangle(rng.uniform(0, CANVAS_PX, 2) + outwards, width, angle, aspect)
        dx, dy = rng.normal(0, 0.25 * self.width, 2)
        shadow = (dx, dy, self.width / 2, rng.uniform(0, 0.45))
        body = pick(rng, self.props.bodies)
        paste(self.canvas, body, self.seen(corners), shadow, coverage=self.hands)


def scene(rng: Generator, props: Props) -> Scene:
    painter = _Painter(rng, props)
    if props.sources.photos and not painter.too_close and rng.random() < PHOTO_SHARE:
        painter.lay_photo()
    painter.lay_table()
    if rng.random() < BODY_SHARE:
        painter.lean_in()
    else:
        for _ in range(pick(rng, (0, 1, 1, 1, 2, 2))):
            painter.reach_in()
    painter.owner[painter.hands > 0.5] = 0
    showing = np.bincount(painter.owner.ravel(), minlength=len(painter.cards) + 1)[1:]
    tops, doubtful = [], [corners / OVERSAMPLE for corners in painter.unsure]
    for corners, pixels in zip(painter.cards, showing, strict=True):
        share = pixels / cv2.contourArea(corners)
        if painter.too_close:
            continue
        if share > SHOWN:
            tops.append((corners + 0.5) / OVERSAMPLE)
        elif share > HIDDEN:
            doubtful.append((corners + 0.5) / OVERSAMPLE)
    image = cv2.resize(painter.canvas, (SCENE_PX,) * 2, interpolation=cv2.INTER_AREA)
    mask_size = (SCENE_PX // HAND_MASK_STRIDE,) * 2
    hands = cv2.resize(painter.hands, mask_size, interpolation=cv2.INTER_AREA)
    image = photograph(rng, image, max_blur_px=0.8)
    if rng.random() < BRIGHTENED_SHARE:
        image = cv2.convertScaleAbs(image, alpha=brightening(image) * rng.uniform(0.85, 1.15))
    return Scene(image, tops, doubtful, hands)
