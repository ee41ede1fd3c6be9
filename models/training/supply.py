"""The processes that draw the examples, and the shelf on which the last rounds are kept."""

from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from multiprocessing.pool import AsyncResult, Pool

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from models.spec import Array
from models.training.props import Sources

Draw = Callable[[Generator, Sources], Iterator[tuple[Array | int, ...]]]
ROUNDS_KEPT = 6  # for each process that draws
ROUNDS_AHEAD = 2  # likewise, so that none waits for the learner

_sources: Sources


def _start_drawing(sources: Sources) -> None:
    global _sources
    _sources = sources
    cv2.setNumThreads(1)


def _drawn(draw: Draw, count: int, seed: tuple[int, int]) -> list[Array]:
    examples = islice(draw(np.random.default_rng(seed), _sources), count)
    return [np.array(column) for column in zip(*examples, strict=True)]


class Supply:
    def __init__(self, draw: Draw, count: int, sources: Sources, options: Namespace) -> None:
        self._draw, self._count, self._seed = draw, count, options.seed
        self._ahead = ROUNDS_AHEAD * options.workers
        self._pool = Pool(options.workers, _start_drawing, (sources,))
        self._ordered = deque[AsyncResult[list[Array]]]()

    def __enter__(self) -> None:
        return None

    def __exit__(self, *_: object) -> None:
        self._pool.terminate()

    @property
    def is_drawing(self) -> bool:
        """Whether the next round would have to be waited for."""
        return bool(self._ordered) and not self._ordered[0].ready()

    def rounds(self, numbers: range) -> Iterator[list[Array]]:
        for number in numbers:
            order = (self._draw, self._count, (self._seed, number))
            self._ordered.append(self._pool.apply_async(_drawn, order))
            if len(self._ordered) > self._ahead:
                yield self._ordered.popleft().get()
        while self._ordered:
            yield self._ordered.popleft().get()


class Shelf:
    def __init__(self, workers: int, device: torch.device) -> None:
        self._room, self._device = ROUNDS_KEPT * workers, device
        self._columns: list[Tensor] = []
        self._rounds = 0

    def add(self, drawn: list[Array]) -> None:
        columns = [torch.from_numpy(column) for column in drawn]
        self._columns = self._columns or [
            column.new_empty((self._room, *column.shape), device=self._device) for column in columns
        ]
        for kept, column in zip(self._columns, columns, strict=True):
            kept[self._rounds % self._room] = column
        self._rounds += 1

    def sample(self, count: int) -> list[Tensor]:
        kept = [column[: self._rounds].flatten(0, 1) for column in self._columns]
        chosen = torch.randint(len(kept[0]), (count,), device=self._device)
        return [column[chosen] for column in kept]
