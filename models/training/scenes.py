"""The finder's lessons: a patch of table with piles, clutter and arms, and where they are."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import paint, people, toys
from models.drawing.arms import ARM_SIZE, HAND_LENGTH_PX, PALM_PX
from models.drawing.paint import paste, pick, rectangle
from models.shapes import brightening
from models.spec import CARD_ASPECT, FINDER_CARD_LENGTH_PX, HAND_MASK_STRIDE, Array
from models.training.camera import photograph
from models.training.grounds import ground
from models.training.piles import fan, pile_poses, tossed_poses
from models.training.props import Props
from models.training.shade import darkened, shaded

SCENE_PX = 192
OVERSAMPLE = 2  # the thin edges inside a pile survive only if drawn large and shrunk
CANVAS_PX = SCENE_PX * OVERSAMPLE
# A card is a top card if other cards leave this much of it, and none if they leave less than the
# second share. Between the two, either answer is fair. Fingers may cover more.
SHOWN, HIDDEN = 0.86, 0.6
SHOWN_IN_FINGERS, HIDDEN_BY_FINGERS = 0.7, 0.5
# A photo is searched at every scale, so some scenes teach that an index or a row is not a card.
TOO_CLOSE_SHARE, TOO_FAR_SHARE = 0.05, 0.03
CAMOUFLAGE_SHARE = 0.2  # cards as light as their table, so that little but the print shows
PRINTED_SHARE, ORDINARY_SHARE, PHOTO_SHARE = 0.4, 0.36, 0.05
HOMEMADE_SHARE = 0.08  # and thrice that on a table of their own colour, where they look like zones
OTHER_GAME_SHARE, TOY_SHARE, SHADE_SHARE, ARM_SHADOW_SHARE = 0.14, 0.12, 0.22, 0.12
TOSSED_SHARE, THICK_SHARE = 0.26, 0.12  # of the piles
CUT_OUT_SHARE = 0.45  # of the people: only a photographed hand has real skin
BRIGHTENED_SHARE = 0.6  # as vision does to a whole picture, of which a scene may be a dark part
# A poker card is a tenth broader than a Skip-Bo card of its length, and an Italian one is narrower.
BROADENINGS = (0.88, 1.16)


@dataclass(frozen=True)
class Scene:
    image: Array
    tops: list[Array]
    doubtful: list[Array]
    hands: Array
    near_hands: Array  # 1 around each hand proper, as against sleeves and bodies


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
        zoom, kind = np.exp(rng.uniform(-0.33, 0.42)), rng.random()
        self.is_off_scale = kind < TOO_CLOSE_SHARE + TOO_FAR_SHARE
        if self.is_off_scale:
            zoom = rng.uniform(2.4, 6) if kind < TOO_CLOSE_SHARE else rng.uniform(0.3, 0.48)
        self.width = FINDER_CARD_LENGTH_PX * OVERSAMPLE / CARD_ASPECT * zoom
        is_camouflaged = rng.random() < CAMOUFLAGE_SHARE
        printed = 0 if is_camouflaged else PRINTED_SHARE / (1 - CAMOUFLAGE_SHARE)
        self.canvas = ground(rng, CANVAS_PX, self.width, props.sources, printed)
        if not is_camouflaged and rng.random() < OTHER_GAME_SHARE:
            is_board = rng.random() < 0.6
            self.canvas = (
                toys.board(rng, CANVAS_PX, self.width) if is_board else toys.jumble(rng, CANVAS_PX)
            )
        self.deck, self.broadening = pick(rng, props.decks), 1.0
        if not is_camouflaged and rng.random() < ORDINARY_SHARE / (1 - CAMOUFLAGE_SHARE):
            self.deck = pick(rng, props.ordinary_decks)
            self.broadening = rng.uniform(*BROADENINGS)
        if is_camouflaged:
            self.deck = pick(rng, props.paper_decks)
        if rng.random() < HOMEMADE_SHARE * (3 if is_camouflaged else 1):
            self.deck = pick(rng, props.homemade_decks)
        if is_camouflaged:
            paper = np.percentile(self.deck[0][4:-4, 3:-3, :3], 75, (0, 1))
            paper *= rng.uniform(0.88, 1.04)
            tone = np.full_like(self.canvas, np.minimum(paper, 255).astype(np.uint8))
            if rng.random() < 0.5:
                self.canvas = np.asarray(cv2.addWeighted(tone, 0.97, self.canvas, 0.03, 0))
            else:
                gain = paper.mean() / max(20.0, float(self.canvas[..., 1].mean()))
                self.canvas = np.asarray(cv2.convertScaleAbs(self.canvas, alpha=0.9 * gain))
        squash, way = 1 - 0.42 * rng.random() ** 2, rng.uniform(0, np.pi)
        axis = np.array([np.cos(way), np.sin(way)])
        self.tilt = np.eye(2) - (1 - squash) * np.outer(axis, axis)
        self.shadow = card_shadow(rng, self.width)
        self.cards: list[Array] = []
        self.unsure: list[Array] = []
        self.taken: list[tuple[Array, float]] = []
        self.owner = np.zeros((CANVAS_PX, CANVAS_PX), np.uint8)
        self.hands = np.zeros((CANVAS_PX, CANVAS_PX), np.float32)
        self.near_hands = np.zeros_like(self.hands)

    def seen(self, corners: Array) -> Array:
        return np.asarray((corners - CANVAS_PX / 2) @ self.tilt + CANVAS_PX / 2, np.float32)

    def lay_pile(self, poses: list[Array]) -> None:
        same = pick(self.rng, self.deck) if self.rng.random() < 0.3 else None
        if self.broadening != 1 and self.rng.random() < 0.25:
            same = self.deck[-1]  # a fan of backs, which only their borders tell apart
        for pose in poses:
            spread = (pose[1] - pose[0]) * (self.broadening - 1) / 2
            corners = self.seen(pose + np.outer((-1, 1, 1, -1), spread))
            sprite = pick(self.rng, self.deck) if same is None else same
            paste(self.canvas, sprite, corners, self.shadow)
            self.cards.append(corners)
            cv2.fillConvexPoly(self.owner, corners.round().astype(np.int32), len(self.cards))

    def lay_thick_pile(self, top: Array) -> None:
        """A squared pack, whose sides show. It is mostly face down."""
        rng, corners = self.rng, self.seen(top)
        drop = rng.normal(0, 0.16 * self.width, 2)
        paper = paint.shade(paint.pale(rng), rng.uniform(0.45, 0.95))
        for level in np.linspace(1, 0, 8):
            layer = corners + level * drop + rng.normal(0, 0.008 * self.width, 2)
            edge = paint.shade(paper, rng.uniform(0.85, 1.1))
            cv2.fillConvexPoly(self.canvas, layer.round().astype(np.int32), edge, cv2.LINE_AA)
        sprite = self.deck[-1] if rng.random() < 0.6 else pick(rng, self.deck)
        paste(self.canvas, sprite, corners)
        self.cards.append(corners)
        cv2.fillConvexPoly(self.owner, corners.round().astype(np.int32), len(self.cards))

    def lay_toys(self) -> None:
        """In rows, as children line them up, and strewn."""
        rng, kit = self.rng, pick(self.rng, self.props.toys)
        for _ in range(int(rng.integers(2, 6))):
            centre, angle = rng.uniform(0, CANVAS_PX, 2), rng.uniform(0, 7)
            for _ in range(int(rng.integers(1, 5))):
                sprite, widths = pick(rng, kit)
                width, aspect = widths * self.width, sprite.shape[0] / sprite.shape[1]
                corners = rectangle(centre, width, angle, aspect * rng.uniform(0.9, 1.15))
                paste(self.canvas, sprite, self.seen(corners), self.shadow)
                self.taken.append((centre, 0.7 * (width * max(1, aspect) + self.width)))
                angle += rng.normal(0, 0.25)
                centre = centre + width * rng.uniform(0.85, 1.4) * _heading(angle)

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
        for _ in range(pick(rng, (1, 4, 6, 8, 10))):
            start, angle = rng.uniform(0, CANVAS_PX, 2), rng.uniform(0, 2 * np.pi)
            step = (
                self.width
                * (1.02 + 1.2 * rng.random() ** 2)
                * np.array([np.cos(angle), np.sin(angle)])
            )
            row = [start + place * step for place in range(pick(rng, (1, 1, 2, 3, 4)))]
            row = [c for c in row if c.min() > 0 and c.max() < CANVAS_PX]
            row = [c for c in row if all(np.hypot(*(c - at)) > room for at, room in taken)]
            for centre in row:
                turn = angle + rng.normal(0, 0.07) + np.pi * rng.integers(2)
                kind = rng.random()
                if kind < THICK_SHARE:
                    self.lay_thick_pile(rectangle(centre, self.width, turn))
                else:
                    poses = tossed_poses if kind < THICK_SHARE + TOSSED_SHARE else pile_poses
                    self.lay_pile(poses(rng, centre, self.width, turn))
            taken += [(centre, 1.55 * self.width) for centre in row]

    def reach_in(self) -> None:
        rng = self.rng
        fingertips = rng.uniform(0, 1, 2) * CANVAS_PX
        across, down = CANVAS_PX / 2 - fingertips
        angle = np.arctan2(-across, down) + rng.normal(0, 1.3)  # so that the hand mostly shows
        if rng.random() < 0.5:
            self.lay_pile(pile_poses(rng, fingertips, self.width * 1.1, angle)[-3:])
        nearness = pick(rng, (1, 1.4, 2))  # a raised hand looks larger
        corners = self.seen(arm_corners(rng, fingertips, self.width * nearness, angle))
        arm = pick(rng, self.props.arms)
        tips, end = corners.reshape(2, 2, 2).mean(1)
        length = HAND_LENGTH_PX / ARM_SIZE[1] * (end - tips)
        self._note_hand(tips + length / 2, float(np.hypot(*length)))
        paste(self.canvas, arm, corners, self._limb_shadow(), self._smear(), self.hands)

    def lean_in(self) -> None:
        """Somebody in three dimensions, mostly with a hand in the picture, which may hold cards."""
        rng, person = self.rng, pick(self.rng, self.props.people)
        side = int(rng.integers(2))
        pinch, wrist = person.pinches[side], person.wrists[side]
        anchor = pick(rng, person.others) if rng.random() < 0.12 else (pinch + wrist) / 2
        placing = self._placing(anchor)
        sprite, corners = person.sprite, _corners(person.sprite) @ placing[:2] + placing[2]
        for hand in zip(person.pinches, person.wrists, strict=True):
            centre = np.mean(hand, 0)[:2] @ placing[:2] + placing[2]
            self._note_hand(centre, people.HAND_LENGTH_PX * float(np.hypot(*placing[0])))
        smear = self._smear()
        paste(self.canvas, sprite, corners, self._limb_shadow(), smear, self.hands)
        if rng.random() < 0.45:
            fingers, heel = (point[:2] @ placing[:2] + placing[2] for point in (pinch, wrist))
            self._hold_cards(fingers, float(np.arctan2(*(fingers - heel)[::-1])))
            nearer = sprite.copy()
            nearer[..., 3] *= person.depth > pinch[2] + rng.uniform(-0.1, 0.15)
            paste(self.canvas, nearer, corners, None, smear, self.hands)

    def cast_a_shadow(self) -> None:
        """Of an arm that is itself out of the picture."""
        rng, person = self.rng, pick(self.rng, self.props.people)
        warp = self._placing(pick(rng, person.wrists)).T
        outline = cv2.warpAffine(person.sprite[..., 3], warp, (CANVAS_PX, CANVAS_PX))
        shadow = cv2.blur(outline, (int(rng.integers(3, 30)),) * 2) / np.float32(255)
        self.canvas = darkened(rng, self.canvas, shadow)

    def _note_hand(self, centre: Array, length: float) -> None:
        cv2.circle(self.near_hands, centre.astype(int).tolist(), int(0.6 * length), 1, -1)

    def _placing(self, anchor: Array) -> Array:
        """Two axes and an origin that bring that pixel of a person into the picture, anyhow."""
        rng = self.rng
        # From a small child's hand on the table to a man's, raised towards the camera.
        zoom = self.width / people.CARD_WIDTH_PX * np.exp(rng.uniform(-0.35, 0.7))
        angle = rng.uniform(0, 2 * np.pi)
        axes = zoom * np.array([_heading(angle), _heading(angle + np.pi / 2)])
        return np.vstack([axes, rng.uniform(0.05, 0.95, 2) * CANVAS_PX - anchor[:2] @ axes])

    def _hold_cards(self, fingers: Array, heading: float) -> None:
        rng, width = self.rng, self.width * self.rng.uniform(1, 1.25)
        heading += rng.normal(0, 0.6)
        centre = fingers + width * rng.uniform(0.3, 0.75) * _heading(heading)
        centre = (centre - CANVAS_PX / 2) @ np.linalg.inv(self.tilt) + CANVAS_PX / 2
        angle, count = heading + np.pi / 2 + rng.normal(0, 0.4), pick(rng, (1, 1, 1, 3, 5))
        under = len(self.cards)
        self.lay_pile(fan(rng, centre, width, angle, count))
        self.hands[self.owner > under] = 0

    def _smear(self) -> tuple[int, int]:
        if self.rng.random() < 0.65:
            return 1, 1
        across, down = self.rng.integers(1, int(self.width / 2), 2).tolist()
        return across, down

    def _limb_shadow(self) -> tuple[float, float, float, float]:
        dx, dy = self.rng.normal(0, 0.35 * self.width, 2)
        return dx, dy, self.width * self.rng.uniform(0.08, 0.6), self.rng.uniform(0, 0.6)

    def outlines(self) -> tuple[list[Array], list[Array]]:
        """Of the top cards, and of those that may pass for one, in the scene's pixels."""
        count = len(self.cards) + 1
        owner, hands = (each[::OVERSAMPLE, ::OVERSAMPLE] for each in (self.owner, self.hands))
        uppermost = np.bincount(owner.ravel(), minlength=count)[1:]
        showing = np.bincount(owner[hands < 0.5], minlength=count)[1:]
        tops, doubtful = [], [corners / OVERSAMPLE for corners in self.unsure]
        for corners, free, shown in zip(self.cards, uppermost, showing, strict=True):
            area = cv2.contourArea(corners) / OVERSAMPLE**2
            if free > SHOWN * area and shown > SHOWN_IN_FINGERS * area:
                tops.append((corners + 0.5) / OVERSAMPLE)
            elif free > HIDDEN * area and shown > HIDDEN_BY_FINGERS * area:
                doubtful.append((corners + 0.5) / OVERSAMPLE)
        return ([], []) if self.is_off_scale else (tops, doubtful)


def _heading(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def _corners(sprite: Array) -> Array:
    return np.asarray(np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * sprite.shape[1::-1])


def scene(rng: Generator, props: Props, arms: int) -> Scene:
    painter = _Painter(rng, props)
    if props.sources.photos and not painter.is_off_scale and rng.random() < PHOTO_SHARE:
        painter.lay_photo()
    elif rng.random() < TOY_SHARE:
        painter.lay_toys()
    painter.lay_table()
    if rng.random() < ARM_SHADOW_SHARE:
        painter.cast_a_shadow()
    for _ in range(0 if painter.is_off_scale else arms):
        (painter.reach_in if rng.random() < CUT_OUT_SHARE else painter.lean_in)()
    tops, doubtful = painter.outlines()
    image = cv2.resize(painter.canvas, (SCENE_PX,) * 2, interpolation=cv2.INTER_AREA)
    mask_size = (SCENE_PX // HAND_MASK_STRIDE,) * 2
    hands, near_hands = (
        cv2.resize(mask, mask_size, interpolation=cv2.INTER_AREA)
        for mask in (painter.hands, painter.near_hands)
    )
    if rng.random() < SHADE_SHARE:
        image = shaded(rng, image)
    image = photograph(rng, image, max_blur_px=0.8)
    if rng.random() < BRIGHTENED_SHARE:
        image = cv2.convertScaleAbs(image, alpha=brightening(image) * rng.uniform(0.85, 1.15))
    return Scene(image, tops, doubtful, hands, near_hands)
