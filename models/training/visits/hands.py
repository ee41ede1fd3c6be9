"""A hand that crosses a table with a card or without, in three frames that follow each other.

It always moves along the drawing's rows, so that a box blur is its smear. The crops are turned.
"""

import cmath
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing.arms import posed_arm
from models.drawing.paint import paste, pick, rectangle
from models.pairs import HAND_SIZE, hand_frame
from models.spec import Array
from models.training.grounds import ground
from models.training.piles import pile_poses
from models.training.props import Props
from models.training.scenes import arm_corners, card_shadow
from models.training.visits.examples import Example
from models.training.visits.filming import Camera

MASKS, MASK_SIZE = 2, (HAND_SIZE[0] // 4, HAND_SIZE[1] // 4)
CARD_PX, DRAWING_PX = 16, 112
MIDDLE = np.full(2, DRAWING_PX / 2)
PASSES, CROPS = 8, 2
STEP = (0.25, 5.0)  # card widths from one frame to the next
AT_REST_SHARE = 0.25  # of the frames before and after, in which the hand is about where it is now
# In card widths: how well vision finds fingertips, how far it falls short of blurred ones, and how
# far it goes past them when it takes the blur, or the card, for part of the hand.
TIP_ERROR, TIP_LAG, TIP_LEAD = 0.3, 0.9, 1.5
LEADING_SHARE = 0.5
HEADING_ERROR, NO_HEADING_SHARE = 0.5, 0.1
OTHER_POSE_SHARE = 0.3
POSED_SHARE = 0.35  # of the hands: only the mannequin's grip, but only a photo has real skin


def hand_examples(rng: Generator, props: Props) -> Iterator[Example]:
    deck, shadow = [_small(card) for card in pick(rng, props.decks)], card_shadow(rng, CARD_PX)
    table = ground(rng, DRAWING_PX, CARD_PX, props.sources, printed=0.15)
    angle = rng.uniform(0, 7)
    for _ in range(pick(rng, (0, 4, 8, 14, 20))):
        for pose in pile_poses(rng, rng.uniform(0, DRAWING_PX, 2), CARD_PX, angle)[-2:]:
            paste(table, pick(rng, deck), pose, shadow)
    camera = Camera(rng, (DRAWING_PX,) * 2, 1, softness=0)
    arms = [_small(pick(rng, props.arms)) for _ in range(2)]
    if rng.random() < POSED_SHARE:
        arms = [_small(posed_arm(rng, pick(rng, props.people)))] * 2
    for _ in range(PASSES):
        hand, has_a_card = _Hand(rng, pick(rng, deck)), rng.random() < 0.5
        step = CARD_PX * float(np.exp(rng.uniform(*np.log(STEP))))
        steps = step * rng.uniform(0.4, 1.2, 2)
        steps[rng.integers(2)] *= 0.1 if rng.random() < 2 * AT_REST_SHARE else 1
        tips = [MIDDLE - (steps[0], 0), MIDDLE, MIDDLE + np.array((steps[1], 0))]
        drawings = [table.copy() for _ in tips]
        # The hand may be leaving a pile, or coming to one, with or without its top card.
        if rng.random() < 0.7:
            under = hand.card_corners(pick(rng, tips), raised=False)
            lower = pick(rng, (hand.card, pick(rng, deck)))
            for drawing in drawings:
                paste(drawing, lower, under, shadow)
        shutter = rng.uniform(0.05, 0.7)
        smears = shutter * np.minimum((steps[0], steps.mean(), steps[1]), 3 * CARD_PX)
        poses = arms[rng.random() < OTHER_POSE_SHARE], arms[0], arms[0]
        masks = [
            hand.draw(*each, has_a_card) for each in zip(drawings, poses, tips, smears, strict=True)
        ]
        pictures = [camera.thumbnail(drawing) for drawing in drawings]
        for _ in range(CROPS):
            warp = _any_crop(rng, hand.ahead)
            crops = [
                cv2.warpAffine(layer, warp, HAND_SIZE, borderMode=cv2.BORDER_REPLICATE)
                for layer in (*pictures, masks[1])
            ]
            small = cv2.resize(crops[-1], MASK_SIZE, interpolation=cv2.INTER_AREA)
            yield Example(np.dstack(crops[:-1]), int(has_a_card), small)


def _small(sprite: Array) -> Array:
    return cv2.resize(sprite, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)


def _any_crop(rng: Generator, ahead: Array) -> Array:
    miss = TIP_LEAD * rng.random() if rng.random() < LEADING_SHARE else -TIP_LAG * rng.random() ** 2
    off = rng.normal(0, TIP_ERROR, 2) + ahead * miss
    turn = rng.uniform(0, 7) if rng.random() < NO_HEADING_SHARE else rng.normal(0, HEADING_ERROR)
    heading, width = complex(*ahead) * cmath.rect(1, turn), CARD_PX * rng.uniform(0.85, 1.15)
    return np.linalg.inv(hand_frame(complex(*(MIDDLE + off * CARD_PX)), heading, width))[:2]


class _Hand:
    def __init__(self, rng: Generator, card: Array) -> None:
        self._rng, self.card = rng, card
        # An arm mostly moves along itself.
        self._angle = pick(rng, (1, -1)) * np.pi / 2 + rng.normal(0, pick(rng, (0.2, 0.9)))
        self._outline = arm_corners(rng, np.zeros(2), CARD_PX, self._angle)
        self.ahead = np.array([np.sin(self._angle), -np.cos(self._angle)])
        self._grip = CARD_PX * (self.ahead * rng.uniform(-0.55, 0.65) + rng.normal(0, 0.2, 2))
        self._card_angle = self._angle + rng.normal(0, pick(rng, (0.1, 0.4, 7)))
        self._raised = 1 + 0.25 * rng.random() ** 2
        self._slant = 1.0 if rng.random() < 0.7 else rng.uniform(0.5, 1)
        dx, dy = rng.normal(0, 0.3 * CARD_PX, 2)
        self._shadow = (dx, dy, CARD_PX * rng.uniform(0.1, 0.6), rng.uniform(0, 0.5))

    def card_corners(self, tips: Array, raised: bool) -> Array:
        if not raised:
            return rectangle(tips + self._grip, CARD_PX, self._card_angle)
        aspect = self._slant * self.card.shape[0] / self.card.shape[1]
        angle = self._card_angle + self._rng.normal(0, 0.1)
        return rectangle(tips + self._grip, CARD_PX * self._raised, angle, aspect)

    def draw(
        self, drawing: Array, arm: Array, tips: Array, smear: float, has_a_card: bool
    ) -> Array:
        """Returns the masks of the card and of the arm."""
        blur = (1 + int(smear), 1)
        card, skin = np.zeros((2, *drawing.shape[:2]), np.float32)
        if has_a_card:
            paste(
                drawing, self.card, self.card_corners(tips, raised=True), self._shadow, blur, card
            )
        paste(drawing, arm, self._outline + tips, self._shadow, blur, skin)
        return np.asarray(255 * np.dstack([card * (1 - skin), skin]), np.uint8)
