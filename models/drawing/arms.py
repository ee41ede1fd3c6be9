"""A cut-out hand, given a skin tone, a forearm and a sleeve. The fingertips are at the top."""

import cv2
import numpy as np
from numpy.random import Generator

from models.drawing import ornaments, paint
from models.drawing.paint import pick
from models.drawing.people import Person, skin_colour
from models.spec import Array

ARM_SIZE = (160, 800)
PALM_PX, HAND_LENGTH_PX = 76, 150
PINCH_PX = 25  # from the fingertips to where a thumb and forefinger meet
SKIN = (125, 155, 200)
OTHER_SKIN_SHARE = 0.5  # the photos hold few skins, and no pink one


def arm_sprite(rng: Generator, cutout: Array) -> Array:
    hand = _fitted(cutout[:, ::-1] if rng.random() < 0.5 else cutout)
    tone = rng.uniform(0.3, 1.35) * np.array([rng.uniform(0.8, 1.2), 1, rng.uniform(0.95, 1.15)])
    if rng.random() < OTHER_SKIN_SHARE:
        tone = 0.85 * np.array(skin_colour(rng)) / np.median(hand[hand[..., 3] > 200][:, :3], 0)
    hand[..., :3] = np.clip(hand[..., :3] * tone, 0, 255)
    blue, green, red = (int(v) for v in np.median(hand[hand[..., 3] > 200][:, :3], 0))
    wrist_y = hand.shape[0] - 8
    wrist = np.flatnonzero(hand[wrist_y, :, 3] > 128)
    middle, half = (wrist.mean(), len(wrist) / 2) if len(wrist) else (ARM_SIZE[0] / 2, 25)

    rows, columns = np.ogrid[: ARM_SIZE[1], : ARM_SIZE[0]]
    radius = half + np.clip((rows - wrist_y) / 300, 0, 1) * rng.uniform(5, 24)
    cuff = wrist_y + pick(rng, (0, 0, rng.uniform(0, 250), rng.uniform(0, 600)))
    radius = radius + (rows > cuff) * rng.uniform(2, 16)
    sideways = np.abs(columns - middle) / radius
    limb = paint.flat(ARM_SIZE, (blue, green, red))
    sleeve = paint.flat(ARM_SIZE, pick(rng, (paint.any_colour, paint.vivid))(rng))
    if rng.random() < 0.2:
        pick(rng, ornaments.PATTERNS)(rng, sleeve, paint.any_colour(rng))
    folds = paint.clouds(rng, ARM_SIZE, (int(rng.integers(3, 9)), int(rng.integers(8, 40))))
    limb[int(cuff) :] = paint.lit(sleeve, 1 + rng.uniform(0.02, 0.18) * folds)[int(cuff) :]
    limb = paint.lit(limb, 1.05 - rng.uniform(0.1, 0.45) * np.minimum(sideways, 1) ** 2)
    sprite = np.dstack([limb, ((sideways < 1) * 255).astype(np.uint8)])
    sprite[:wrist_y] = hand[:wrist_y]
    return sprite


def posed_arm(rng: Generator, person: Person) -> Array:
    """One of the mannequin's hands, as such a sprite. An elbow may leave it at the side."""
    side = int(rng.integers(2))
    pinch, wrist = person.pinches[side][:2], person.wrists[side][:2]
    x, y = (wrist - pinch) / np.hypot(*(wrist - pinch))
    turn = np.array([[y, -x], [x, y]])
    warp = np.column_stack([turn, (ARM_SIZE[0] / 2, PINCH_PX) - turn @ pinch])
    return cv2.warpAffine(person.sprite, warp, ARM_SIZE)


def drawn_hand(rng: Generator) -> Array:
    """A cut-out made of strokes, for more poses than the photos hold."""
    size, mask = (240, 300), np.zeros((300, 240), np.uint8)
    spread, bend = rng.uniform(0.02, 0.25), rng.uniform(0.55, 1.1)
    for finger, length in enumerate((125, 138, 128, 100)):
        root, angle = np.array([84 + 25 * finger, 165]), (finger - 1.5) * spread
        reach = length * bend * (1 if finger == 0 or rng.random() < 0.8 else 0.4)
        tip = root + reach * np.array([np.sin(angle), -np.cos(angle)])
        cv2.line(mask, root.tolist(), tip.astype(int).tolist(), 255, 23, cv2.LINE_AA)
    thumb = (int(rng.integers(25, 70)), int(rng.integers(105, 170)))
    cv2.line(mask, (90, 220), thumb, 255, 27, cv2.LINE_AA)
    cv2.ellipse(mask, (121, 190), (54, 62), 0, 0, 360, 255, -1, cv2.LINE_AA)
    cv2.rectangle(mask, (85, 200), (157, 300), 255, -1)
    roundness = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 14, 1)
    edge = rng.uniform(0.55, 0.85)
    return np.dstack([paint.lit(paint.flat(size, SKIN), edge + (1 - edge) * roundness), mask])


def _fitted(cutout: Array) -> Array:
    """The hand at the sprite's scale, centred across it."""
    x, y, width, height = cv2.boundingRect((cutout[..., 3] > 128).astype(np.uint8))
    hand = np.ascontiguousarray(cutout[y : y + height, x : x + width])
    palm = (hand[..., 3] > 128).sum(1).max()
    zoom = min(PALM_PX / palm, (ARM_SIZE[0] - 2) / width)
    hand = cv2.resize(hand, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    left = (ARM_SIZE[0] - hand.shape[1]) // 2
    return np.pad(hand, ((0, 0), (left, ARM_SIZE[0] - hand.shape[1] - left), (0, 0)))
