"""A network, what it learns from, and how it is exported."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from numpy.random import Generator
from torch import Tensor, nn

from models.spec import Array
from models.training.props import Props


class Lessons(ABC):
    network: nn.Module
    rounds: int  # by default
    examples_per_round: int
    decks_per_round: int
    views: int  # of each example, since drawing one costs more than learning it
    batch_size: int
    peak_rate: float
    example: Tensor  # an input, for the export
    outputs: tuple[str, ...]
    free_axes: tuple[int, ...]
    is_quantised = False  # It pays only where a network is large and often run.

    @staticmethod
    @abstractmethod
    def draw(rng: Generator, props: Props) -> Iterator[tuple[Array | int, ...]]:
        """Some examples: each a picture, and what is to be learnt of it."""

    @abstractmethod
    def varied(self, rng: Generator, examples: list[Tensor]) -> list[Tensor]:
        """A batch of them, turned and recoloured, with the network's input first."""

    @abstractmethod
    def loss(self, batch: list[Tensor]) -> Tensor: ...
