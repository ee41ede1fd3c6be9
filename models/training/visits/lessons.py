"""Batches and the loss for the networks that look closely at one spot."""

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.pairs import CHANGES, HAND_SIZE, RING_SIZE
from models.training.lessons import Lessons
from models.training.recolouring import swap_colours
from models.training.visits import hands, piles
from models.training.visits.network import CarryNetwork, ChangeNetwork, Comparer, EdgesNetwork

EDGE_TOLERANCE = 0.005  # card widths: a third of a millimetre


class SpotLessons(Lessons):
    decks_per_round = 40
    views, batch_size, peak_rate = 3, 96, 4e-3


class EdgesLessons(SpotLessons):
    rounds, examples_per_round = 20, 16_000
    example = torch.zeros(1, 3, *RING_SIZE[::-1])
    outputs, free_axes = ("offsets",), ()
    draw = staticmethod(piles.edge_examples)

    def __init__(self) -> None:
        self.network = EdgesNetwork()

    def varied(self, rng: Generator, examples: list[Tensor]) -> list[Tensor]:
        rings, offsets = examples[0].permute(0, 3, 1, 2), examples[1]
        swap_colours(rng, rings)
        return [rings.float(), offsets]

    def loss(self, batch: list[Tensor]) -> Tensor:
        rings, offsets = batch
        errors = (self.network(rings) - offsets) / EDGE_TOLERANCE
        return functional.smooth_l1_loss(errors, torch.zeros_like(errors))


class VisitLessons(SpotLessons):
    outputs, free_axes = ("odds",), (0,)
    network: Comparer
    classes: int
    mask_weights: Tensor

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
        mask_error = errors.mean((0, 2, 3)) @ self.mask_weights.to(errors.device)
        # The odds are to say what the pictures show, and not how common each class was here.
        counts = functional.one_hot(labels, self.classes).sum(0)
        return functional.cross_entropy(logits, labels, 1 / counts.clamp(min=1)) + mask_error


class ChangeLessons(VisitLessons):
    rounds, examples_per_round = 16, 32_000
    example = torch.zeros(2, 12, *RING_SIZE[::-1])
    classes, mask_weights = len(CHANGES), torch.tensor([2, 0.5, 2] * 2)
    draw = staticmethod(piles.pile_examples)

    def __init__(self) -> None:
        self.network = ChangeNetwork(piles.MASKS)

    def varied(self, rng: Generator, examples: list[Tensor]) -> list[Tensor]:
        """Rings may start at either end of the card."""
        pictures, _, masks = batch = super().varied(rng, examples)
        for layers in (pictures, masks):
            half = layers[len(layers) // 2 :]
            half.copy_(half.roll(layers.shape[3] // 2, 3))
        return batch


class CarryLessons(VisitLessons):
    rounds, examples_per_round = 4, 16_000
    example = torch.zeros(2, 9, *HAND_SIZE[::-1])
    classes, mask_weights = 2, torch.tensor([10.0, 2.0])
    draw = staticmethod(hands.hand_examples)

    def __init__(self) -> None:
        self.network = CarryNetwork(hands.MASKS)
