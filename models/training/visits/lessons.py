"""Batches and the loss for the networks that compare pictures."""

from collections.abc import Callable, Iterator
from itertools import chain, count, islice

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.pairs import HAND_SIZE, RING_SIZE
from models.training.props import Props
from models.training.visits import hands, piles
from models.training.visits.examples import Example
from models.training.visits.network import CarryNetwork, ChangeNetwork, Comparer

BATCH = 96
# Drawing an example costs more than learning it, so each is kept, and seen this often on average:
# mirrored and recoloured.
VIEWS = 3
EXAMPLES_KEPT = 200_000


class VisitLessons:
    peak_rate = 4e-3
    decks_per_round = 40
    outputs = ("odds",)
    free_axes = (0,)

    def __init__(
        self,
        network: Comparer,
        shape: tuple[int, int, int],
        draw: Callable[[Generator, Props], Iterator[Example]],
        examples_per_round: int,
        mask_weights: tuple[float, ...],
    ) -> None:
        """`shape` is an example's width, height and channels."""
        self.network, self._draw, self._examples_per_round = network, draw, examples_per_round
        self.example = torch.zeros(2, *shape[::-1])
        self.steps_per_round = examples_per_round * VIEWS // BATCH
        self._drawn: list[Example] = []
        self._weights, self._mask_weights = torch.ones(0), torch.tensor(mask_weights).float()

    def batches(self, rng: Generator, props: Props) -> Iterator[list[Tensor]]:
        scenes = chain.from_iterable(self._draw(rng, props) for _ in count())
        self._drawn = [*self._drawn, *islice(scenes, self._examples_per_round)][-EXAMPLES_KEPT:]
        labels = torch.tensor([example.label for example in self._drawn])
        # The odds are to say what the pictures show, and not how common each class was here.
        self._weights = 1 / labels.bincount().float()
        # Later examples are picked more often, since earlier ones have had their turn.
        for ranks in rng.random((self.steps_per_round, BATCH)) ** 0.5:
            chosen = (ranks * len(labels)).astype(int).tolist()
            pictures = torch.from_numpy(np.stack([self._drawn[n].pictures for n in chosen]))
            masks = torch.from_numpy(np.stack([self._drawn[n].masks for n in chosen]))
            for layers in (pictures, masks):
                layers[::2] = layers[::2].flip(2)
            colours = np.arange(0, pictures.shape[3], 3)[:, None] + rng.permutation(3)
            pictures[::3] = pictures[::3][..., torch.from_numpy(colours.ravel())]
            yield [
                pictures.permute(0, 3, 1, 2).float(),
                labels[chosen],
                masks.permute(0, 3, 1, 2) / 255,
            ]

    def loss(self, batch: list[Tensor]) -> Tensor:
        pictures, labels, masks = batch
        logits, mask_logits = self.network.logits(pictures)
        errors = functional.binary_cross_entropy_with_logits(mask_logits, masks, reduction="none")
        mask_error = errors.mean((0, 2, 3)) @ self._mask_weights
        return functional.cross_entropy(logits, labels, self._weights) + mask_error


class ChangeLessons(VisitLessons):
    def __init__(self) -> None:
        network, weights = ChangeNetwork(piles.MASKS), (2, 0.5, 2) * 2
        super().__init__(network, (*RING_SIZE, 12), piles.pile_examples, 32_000, weights)


class CarryLessons(VisitLessons):
    def __init__(self) -> None:
        network, weights = CarryNetwork(hands.MASKS), (10, 2)
        super().__init__(network, (*HAND_SIZE, 9), hands.hand_examples, 16_000, weights)
