"""Batches and the loss for the network that marks people."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.drawing.paint import pick
from models.spec import HAND_MASK_STRIDE, PEOPLE_SHRINK, Array
from models.training.lessons import Lessons
from models.training.people_network import People
from models.training.props import Props
from models.training.recolouring import recoloured
from models.training.scenes import SCENE_PX, Scene, scene

ARMS = (0, 1, 1, 1, 1, 2)  # in a scene
VIEWS_PER_SCENE = 10  # drawing a scene costs far more than learning it
SIDE = SCENE_PX // PEOPLE_SHRINK
CELLS = SCENE_PX // HAND_MASK_STRIDE
CLOSE_SHARE, CLOSEST = 0.3, 2.4  # a hand that is raised towards the lens looks so much larger
# Shrinking leaves a cut-out's edge crisper than a lens does, and the scenes are mostly dim.
BLURRED_SHARE, BRIGHT_SHARE = 0.6, 0.5
# Against a false mark, which the memory of the table removes. Bodies have most of the pixels, and
# plain cloth is much like a table, but it is the hands that move the cards.
MISSED_HAND, MISSED_BODY = 3.5, 0.8
EDGE_WEIGHT = 2.0  # or fingers would count for nothing beside a sleeve
# The table between two arms, or in their shade, is what is most easily taken for a body.
BESIDE_WEIGHT, BESIDE_CELLS = 3.0, 15


def _view(rng: Generator, drawn: Scene) -> tuple[Array, Array]:
    """A picture, and the masks of its people and of what is near their hands."""
    zoom = CLOSEST ** rng.random() if rng.random() < CLOSE_SHARE else 1
    cells = round(CELLS / zoom)
    top, left = rng.integers(CELLS - cells + 1, size=2)
    masks = np.dstack([drawn.hands, drawn.near_hands])[top : top + cells, left : left + cells]
    top, left, side = HAND_MASK_STRIDE * np.array([top, left, cells])
    image = drawn.image[top : top + side, left : left + side]
    image = cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    if rng.random() < BLURRED_SHARE:
        image = cv2.GaussianBlur(image, (5, 5), rng.uniform(0.3, 1.0))
    if rng.random() < BRIGHT_SHARE:
        gain = np.clip(rng.uniform(100, 185) / (image[::4, ::4].mean() + 1), 1, 3)
        image = cv2.convertScaleAbs(image, alpha=gain)
    turns, way = int(rng.integers(4)), int(rng.choice((1, -1)))
    masks = cv2.resize(masks, (CELLS, CELLS))
    return np.rot90(image[::way], turns), np.rot90(masks[::way], turns)


def _tiled(pictures: Tensor) -> Tensor:
    """Four to a picture, so that the network cannot count on an edge being near."""
    rows = torch.cat(pictures.chunk(2), 2)
    return torch.cat(rows.chunk(2), 3)


class PeopleLessons(Lessons):
    rounds, examples_per_round, views = 16, 10_000, 2
    decks_per_round = 60
    batch_size, peak_rate = 32, 1.4e-3
    example, outputs, free_axes = torch.zeros(1, 3, 40, 56), ("people",), (2, 3)
    network: People

    def __init__(self) -> None:
        self.network = People()

    @staticmethod
    def draw(rng: Generator, props: Props) -> Iterator[tuple[Array, Array]]:
        drawn = scene(rng, props, pick(rng, ARMS))
        yield from (_view(rng, drawn) for _ in range(VIEWS_PER_SCENE))

    def varied(self, rng: Generator, examples: list[Tensor]) -> list[Tensor]:
        images, masks = (each.permute(0, 3, 1, 2) for each in examples)
        batch = [recoloured(images), masks]
        return [_tiled(each) for each in batch] if rng.random() < 0.5 else batch

    def loss(self, batch: list[Tensor]) -> Tensor:
        image, (people, near_hands) = batch[0], batch[1].chunk(2, 1)
        edges = (people - functional.avg_pool2d(people, 5, 1, 2, False, False)).abs()
        beside = (1 - people) * functional.avg_pool2d(people, BESIDE_CELLS, 1, BESIDE_CELLS // 2)
        weights = 1 + EDGE_WEIGHT * edges + BESIDE_WEIGHT * beside
        missed = MISSED_BODY + (MISSED_HAND - MISSED_BODY) * near_hands
        return functional.binary_cross_entropy_with_logits(
            self.network.logits(image), people, weights, pos_weight=missed
        )
