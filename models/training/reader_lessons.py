"""Batches and the loss for the reader."""

from collections.abc import Iterator

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.spec import BACK_CLASS, NO_CARD_CLASS, READER_SIZE
from models.training.crops import Crop, backdrop, crops
from models.training.lessons import Lessons
from models.training.networks import Reader
from models.training.props import Props
from models.training.recolouring import recoloured, swap_colours

BACKDROPS = 700
# One crop in so many is mirrored. Its face is not asked for, since a mirrored 2 is much like a 5.
MIRRORED_EVERY, MIRROR_WEIGHT = 7, 0.4


class ReaderLessons(Lessons):
    rounds, examples_per_round, views = 38, 12_800, 5
    decks_per_round = 100  # for what lies around the card, which is itself always new
    batch_size, peak_rate = 64, 2.2e-3
    example, free_axes = torch.zeros(2, 3, READER_SIZE[1], READER_SIZE[0]), (0,)
    outputs = ("odds", "mirrored")
    network: Reader

    def __init__(self) -> None:
        self.network = Reader()

    @staticmethod
    def draw(rng: Generator, props: Props) -> Iterator[Crop]:
        backdrops = [backdrop(rng, props) for _ in range(BACKDROPS)]
        while True:
            yield from crops(rng, props, backdrops)

    def varied(self, rng: Generator, examples: list[Tensor]) -> list[Tensor]:
        images, labels = examples[0].permute(0, 3, 1, 2), examples[1]
        images[::2] = images[::2].flip(2, 3)
        images[::MIRRORED_EVERY] = images[::MIRRORED_EVERY].flip(3)
        swap_colours(rng, images)
        return [recoloured(images), labels]

    def loss(self, batch: list[Tensor]) -> Tensor:
        image, labels = batch
        logits, mirrored = self.network.logits(image)
        is_mirrored = torch.arange(len(labels)) % MIRRORED_EVERY == 0
        is_lettered = labels <= BACK_CLASS
        face_error = torch.where(
            is_mirrored & is_lettered,
            -(1.001 - logits.softmax(1)[:, NO_CARD_CLASS]).log(),
            functional.cross_entropy(logits, labels, reduction="none", label_smoothing=0.01),
        )
        mirror_error = functional.binary_cross_entropy_with_logits(
            mirrored, is_mirrored.float(), is_lettered / is_lettered.float().mean()
        )
        return face_error.mean() + MIRROR_WEIGHT * mirror_error
