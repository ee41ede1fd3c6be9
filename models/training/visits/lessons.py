"""Batches and the loss for the networks that compare pictures."""

from collections.abc import Iterator

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.pairs import CHANGES, HAND_SIZE, RING_SIZE
from models.training.lessons import Lessons
from models.training.props import Props, Sources
from models.training.recolouring import swap_colours
from models.training.visits import hands, piles
from models.training.visits.examples import Example
from models.training.visits.network import CarryNetwork, ChangeNetwork, Comparer

DECKS_PER_ROUND = 40


class VisitLessons(Lessons):
    views, batch_size, peak_rate = 3, 96, 4e-3
    outputs, free_axes = ("odds",), (0,)
    network: Comparer
    classes: int
    mask_weights: tuple[float, ...]

    def varied(self, rng: Generator, examples: list[Tensor]) -> list[Tensor]:
        pictures, labels, masks = examples
        pictures, masks = pictures.permute(0, 3, 1, 2), masks.permute(0, 3, 1, 2)
        for layers in (pictures, masks):
            layers[::2] = layers[::2].flip(3)
        swap_colours(rng, pictures)
        return [pictures.float(), labels, masks / 255]

    def loss(self, batch: list[Tensor]) -> Tensor:
        pictures, labels, masks = batch
        logits, mask_logits = self.network.logits(pictures)
        errors = functional.binary_cross_entropy_with_logits(mask_logits, masks, reduction="none")
        mask_error = errors.mean((0, 2, 3)) @ errors.new_tensor(self.mask_weights)
        # The odds are to say what the pictures show, and not how common each class was here.
        counts = labels.bincount(minlength=self.classes)
        return functional.cross_entropy(logits, labels, 1 / counts.clamp(min=1)) + mask_error


class ChangeLessons(VisitLessons):
    rounds, examples_per_round = 16, 32_000
    example = torch.zeros(2, 12, *RING_SIZE[::-1])
    classes, mask_weights = len(CHANGES), (2, 0.5, 2) * 2

    def __init__(self) -> None:
        self.network = ChangeNetwork(piles.MASKS)

    @staticmethod
    def draw(rng: Generator, sources: Sources) -> Iterator[Example]:
        props = Props(rng, sources, DECKS_PER_ROUND)
        while True:
            yield from piles.pile_examples(rng, props)


class CarryLessons(VisitLessons):
    rounds, examples_per_round = 4, 16_000
    example = torch.zeros(2, 9, *HAND_SIZE[::-1])
    classes, mask_weights = 2, (10, 2)

    def __init__(self) -> None:
        self.network = CarryNetwork(hands.MASKS)

    @staticmethod
    def draw(rng: Generator, sources: Sources) -> Iterator[Example]:
        props = Props(rng, sources, DECKS_PER_ROUND)
        while True:
            yield from hands.hand_examples(rng, props)
