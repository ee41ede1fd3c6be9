"""Batches and the loss for the finder."""

from collections import deque
from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.shapes import encode_shape
from models.spec import FINDER_STRIDE, Array
from models.training.camera import recoloured
from models.training.networks import CARD_CHANNELS, Finder
from models.training.props import Props
from models.training.scenes import SCENE_PX, Scene, scene

# Drawing a scene costs more than learning it, so each is seen often, flipped and recoloured.
SCENES_PER_ROUND, VIEWS = 1200, 8
SCENES_KEPT = 6 * SCENES_PER_ROUND
BATCH = 12
CELLS = SCENE_PX // FINDER_STRIDE
CELL_CENTRES = (np.mgrid[:CELLS, :CELLS].T + 0.5) * FINDER_STRIDE
PEAK_SPREAD = 0.2  # card widths
SHAPE_WEIGHTS = torch.tensor([0.7, 0.7, 3, 3, 2, 1.5, 1.5])[None, :, None, None]


def _nearness(corners: Array) -> Array:
    width = np.hypot(*(corners[1] - corners[0]))
    squared = ((CELL_CENTRES - corners.mean(0)) ** 2).sum(-1)
    peak = np.exp(-squared / (2 * max(PEAK_SPREAD * width, FINDER_STRIDE * 0.6) ** 2))
    return np.asarray(peak)


def _targets(drawn: Scene) -> Array:
    """The finder's card channels, then how much each cell's score counts."""
    target = np.zeros((CARD_CHANNELS + 1, CELLS, CELLS), np.float32)
    target[-1] = 1
    for corners in drawn.doubtful:
        target[-1][_nearness(corners) > 0.1] = 0
    for corners in drawn.tops:
        nearness = _nearness(corners)
        mine = (nearness > target[0]) & (nearness > 0.02)
        target[0][mine], target[-1][mine] = np.minimum(1, 1.3 * nearness[mine]), 1
        target[1:3, mine] = ((corners.mean(0) - CELL_CENTRES[mine]) / FINDER_STRIDE).T
        target[3:-1, mine] = encode_shape(corners)[:, None]
    return target


def _flipped(rng: Generator, image: Tensor, target: Tensor) -> list[Tensor]:
    """Mirrors and transposes a batch. Mirrored lettering does no harm to a finder."""
    for axis, negated in ((3, [1, 5, 7]), (2, [2, 5, 7])):
        if rng.random() < 0.5:
            image, target = image.flip(axis), target.flip(axis)
            target[:, negated] *= -1
    if rng.random() < 0.5:
        image, target = image.transpose(2, 3), target.transpose(2, 3)
        target = target[:, [0, 2, 1, 3, 4, 5, 6, 7, 8]]
        target[:, [5, 6]] *= -1
    return [image, target]


class FinderLessons:
    steps_per_round = SCENES_PER_ROUND * VIEWS // BATCH
    peak_rate = 1.2e-3
    decks_per_round = 72
    example = torch.zeros(1, 3, 64, 96)
    outputs = ("cards",)
    free_axes = (2, 3)

    def __init__(self) -> None:
        self.network = Finder()
        self._kept: deque[tuple[Array, Array]] = deque(maxlen=SCENES_KEPT)

    def batches(self, rng: Generator, props: Props) -> Iterator[list[Tensor]]:
        for _ in range(SCENES_PER_ROUND):
            drawn = scene(rng, props)
            self._kept.append((drawn.image, _targets(drawn)))
        for _ in range(self.steps_per_round):
            chosen = [self._kept[index] for index in rng.integers(len(self._kept), size=BATCH)]
            chosen = [(recoloured(rng, image), cards) for image, cards in chosen]
            images, cards = (torch.from_numpy(np.stack(each)) for each in zip(*chosen, strict=True))
            images, cards = _flipped(rng, images.permute(0, 3, 1, 2), cards)
            yield [images.contiguous(memory_format=torch.channels_last).float(), cards]

    def loss(self, batch: list[Tensor]) -> Tensor:
        image, target = batch
        cards = self.network.logits(image)
        score, true_score = cards[:, 0], target[:, 0]
        surprise = functional.binary_cross_entropy_with_logits(score, true_score, reduction="none")
        focus = (score.sigmoid() - true_score) ** 2 * target[:, -1]
        weight = (true_score * (true_score > 0.2))[:, None]
        total = weight.sum() + 1
        shape_error = (cards[:, 1:] - target[:, 1:-1]).abs() * SHAPE_WEIGHTS * weight
        return (4 * (surprise * focus).sum() + shape_error.sum()) / total
