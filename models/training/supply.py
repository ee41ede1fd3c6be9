"""The processes that draw the examples, and the shelf on which the last rounds are kept."""

from collections import abc, deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from multiprocessing.pool import AsyncResult, Pool

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from models.spec import Array
from models.training.lessons import Lessons
from models.training.props import Props, Sources

Draw = Callable[[Generator, Props], Iterator[tuple[Array | int, ...]]]
ROUNDS_A_VIEW = 2  # are kept, so that a batch mixes many decks however often each is learnt

_sources: Sources


def _start_drawing(sources: Sources) -> None:
    global _sources
    _sources = sources
    cv2.setNumThreads(1)


def _drawn(draw: Draw, decks: int, count: int, seed: tuple[int, int]) -> list[Array]:
    rng = np.random.default_rng(seed)
    props = Props(rng, _sources, decks)
    examples = islice(chain.from_iterable(draw(rng, props) for _ in range(count)), count)
    return [np.array(column) for column in zip(*examples, strict=True)]


def drawn_rounds(
    lessons: Lessons, sources: Sources, numbers: range, seed: int, workers: int
) -> abc.Generator[list[Array]]:
    """Each as one array for each part of an example."""
    ordered = deque[AsyncResult[list[Array]]]()
    cv2.setNumThreads(1)  # A forked process would wait for ever on threads that it does not have.
    with Pool(workers, _start_drawing, (sources,)) as pool:
        for number in numbers:
            sizes = lessons.decks_per_round, lessons.examples_per_round
            ordered.append(pool.apply_async(_drawn, (lessons.draw, *sizes, (seed, number))))
            if len(ordered) > workers:
                yield ordered.popleft().get()
        while ordered:
            yield ordered.popleft().get()


class Shelf:
    def __init__(self, views: int, device: str) -> None:
        self._columns: list[Tensor] = []
        self._rounds, self._room, self._device = 0, ROUNDS_A_VIEW * views, device

    def add(self, drawn: list[Array]) -> None:
        columns = [torch.from_numpy(column).to(self._device) for column in drawn]
        self._columns = self._columns or [c.new_empty((self._room, *c.shape)) for c in columns]
        for kept, column in zip(self._columns, columns, strict=True):
            kept[self._rounds % self._room] = column
        self._rounds += 1

    def sample(self, count: int) -> list[Tensor]:
        kept = [column[: self._rounds].flatten(0, 1) for column in self._columns]
        chosen = torch.randint(len(kept[0]), (count,), device=self._device)
        return [column[chosen] for column in kept]
