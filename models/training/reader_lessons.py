"""Batches and the loss for the reader."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.drawing.crops import VIEWS_PER_CARD, backdrop, crops
from models.drawing.props import Props
from models.spec import READER_SIZE
from models.training.networks import Reader

CARDS_PER_ROUND = 6400
VIEWS = 5  # of each crop, turned and recoloured
BATCH = 64
BACKDROPS = 500


class ReaderLessons:
    steps_per_round = CARDS_PER_ROUND * VIEWS_PER_CARD * VIEWS // BATCH
    example = torch.zeros(2, 3, READER_SIZE[1], READER_SIZE[0])
    outputs = ("odds", "features")
    free_axes = (0,)

    def __init__(self) -> None:
        self.network = Reader()

    def batches(self, rng: Generator, props: Props) -> Iterator[list[Tensor]]:
        backdrops = [backdrop(rng, props) for _ in range(BACKDROPS)]
        drawn = [crop for _ in range(CARDS_PER_ROUND) for crop in crops(rng, props, backdrops)]
        images = torch.from_numpy(np.stack([image for image, _ in drawn]))
        labels = torch.tensor([label for _, label in drawn])
        for _ in range(VIEWS):
            for chosen in torch.from_numpy(rng.permutation(len(drawn))).view(-1, BATCH):
                image = images[chosen]
                image[::2] = image[::2].flip(1, 2)
                image[::3] = image[::3][..., torch.from_numpy(rng.permutation(3))]
                yield [image.permute(0, 3, 1, 2).float(), labels[chosen]]

    def loss(self, batch: list[Tensor]) -> Tensor:
        logits, _ = self.network.logits(batch[0])
        return functional.cross_entropy(logits, batch[1], label_smoothing=0.01)
