"""Batches and the loss for the finder."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.drawing.paint import pick
from models.shapes import encode_shape
from models.spec import FINDER_STRIDE, Array
from models.training.lessons import Lessons
from models.training.networks import CARD_CHANNELS, Finder
from models.training.props import Props
from models.training.recolouring import recoloured, swap_colours
from models.training.scenes import SCENE_PX, Scene, scene

ARMS = (0, 0, 0, 1, 1)  # in a scene: more would hide most of its cards
CELLS = SCENE_PX // FINDER_STRIDE
CELL_CENTRES = (np.mgrid[:CELLS, :CELLS].T + 0.5) * FINDER_STRIDE
PEAK_SPREAD = 0.2  # card widths
SCORE_WEIGHT, SHAPE_WEIGHTS = 6, torch.tensor([0.7, 0.7, 3, 3, 2, 1.5, 1.5])


def _nearness(corners: Array) -> Array:
    width = np.hypot(*(corners[1] - corners[0]))
    squared = ((CELL_CENTRES - corners.mean(0)) ** 2).sum(-1)
    peak = np.exp(-squared / (2 * max(PEAK_SPREAD * width, FINDER_STRIDE * 0.6) ** 2))
    return np.asarray(peak)


def _targets(drawn: Scene) -> Array:
    """The finder's card channels, then how much each cell's score counts."""
    target = np.zeros((CARD_CHANNELS + 1, CELLS, CELLS), np.float16)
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


def _flipped(rng: Generator, image: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    """Mirrors and transposes some scenes. Mirrored lettering does no harm to a finder."""
    score, x, y, length, width, skew, cos, sin, weight = target.unbind(1)
    axes = [axis for axis in (2, 3) if rng.random() < 0.5]
    x, y = -x if 3 in axes else x, -y if 2 in axes else y
    if len(axes) == 1:
        skew, sin = -skew, -sin
    if is_transposed := rng.random() < 0.5:
        x, y, skew, cos = y, x, -skew, -cos
    target = torch.stack([score, x, y, length, width, skew, cos, sin, weight], 1)
    image, target = image.flip(axes), target.flip(axes)
    return (image.mT, target.mT) if is_transposed else (image, target)


class FinderLessons(Lessons):
    rounds, examples_per_round, views = 60, 1500, 8
    decks_per_round = 72
    batch_size, peak_rate = 12, 1.2e-3
    example, outputs, free_axes = torch.zeros(1, 3, 64, 96), ("cards",), (2, 3)
    is_quantised = True
    network: Finder

    def __init__(self) -> None:
        self.network = Finder()

    @staticmethod
    def draw(rng: Generator, props: Props) -> Iterator[tuple[Array, Array]]:
        drawn = scene(rng, props, pick(rng, ARMS))
        yield drawn.image, _targets(drawn)

    def varied(self, rng: Generator, examples: list[Tensor]) -> list[Tensor]:
        images, targets = _flipped(rng, examples[0].permute(0, 3, 1, 2), examples[1].float())
        swap_colours(rng, images)
        return [recoloured(images.contiguous(memory_format=torch.channels_last)), targets]

    def loss(self, batch: list[Tensor]) -> Tensor:
        image, target = batch
        cards = self.network.logits(image)
        score, true_score = cards[:, 0], target[:, 0]
        surprise = functional.binary_cross_entropy_with_logits(score, true_score, reduction="none")
        focus = (score.sigmoid() - true_score) ** 2 * target[:, -1]
        weight = (true_score * (true_score > 0.2))[:, None]
        errors = ((cards[:, 1:] - target[:, 1:-1]).abs() * weight).sum((0, 2, 3))
        shape_error = errors @ SHAPE_WEIGHTS
        return (SCORE_WEIGHT * (surprise * focus).sum() + shape_error) / (weight.sum() + 1)
