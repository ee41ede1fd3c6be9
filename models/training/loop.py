"""Training in rounds. Other processes draw each round's pictures while the last ones are learnt."""

import time
import warnings
from argparse import Namespace
from collections import deque
from contextlib import closing
from copy import deepcopy
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from tqdm import tqdm

from models.training.lessons import Lessons
from models.training.muon import WEIGHT_DECAY, Muon
from models.training.props import Sources
from models.training.quantising import quantise
from models.training.supply import Shelf, drawn_rounds
from models.training.warm_start import warm_start

WARM_UP_STEPS = 200
COOLING_SHARE = 0.7  # of the run, over which the rate falls to nothing
MAX_GRADIENT = 5
ONNX_OPSET = 17
MOST_OUTPUTS = 12  # channels
RANGE_PICTURES = 96  # enough to show how large each layer's values get


class Learner:
    def __init__(self, lessons: Lessons) -> None:
        self._lessons, self._network = lessons, (network := lessons.network)
        kernels = [weights for weights in network.parameters() if weights.dim() == 4]
        for weights in kernels:
            weights.data = weights.data.contiguous(memory_format=torch.channels_last)
        # Muon is for the inner convolutions: neither the first, nor one that gives an output.
        kernels = [weights for weights in kernels if len(weights) > MOST_OUTPUTS][1:]
        others = [w for w in network.parameters() if not any(w is kernel for kernel in kernels)]
        self._muon = Muon(kernels)
        self._adam = torch.optim.AdamW(others, weight_decay=WEIGHT_DECAY, fused=True)
        self._steps = 0

    def learn(self, batch: list[Tensor], progress: float) -> float:
        self._steps += 1
        share = min(1, self._steps / WARM_UP_STEPS, (1 - progress) / COOLING_SHARE)
        rate = share * self._lessons.peak_rate
        self._adam.param_groups[0]["lr"] = rate
        self._network.train().zero_grad()
        loss = self._lessons.loss(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRADIENT)
        self._adam.step()
        self._muon.step(rate)
        return loss.item()

    def save(self, checkpoint: Path, rounds: int) -> None:
        state = {"network": self._network.state_dict(), "optimiser": self._adam.state_dict()}
        torch.save(state | {"rounds": rounds}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)

    def resume(self, checkpoint: Path) -> int:
        """Returns how many rounds were done."""
        saved = torch.load(checkpoint, "cpu", weights_only=True)
        self._network.load_state_dict(saved["network"])
        self._adam.load_state_dict(saved["optimiser"])
        return int(saved["rounds"])


def train(name: str, lessons: Lessons, sources: Sources, options: Namespace) -> None:
    """The run ends after its rounds or its minutes, with the learning rate at nothing."""
    began = time.monotonic()
    checkpoint, model = options.checkpoints / f"{name}.pt", options.out / f"{name}.onnx"
    views, batch_size = options.views or lessons.views, options.batch or lessons.batch_size
    lessons.network.to(options.device)
    learner, shelf = Learner(lessons), Shelf(views, options.device)
    done = learner.resume(checkpoint) if checkpoint.exists() else 0
    rounds = options.rounds or lessons.rounds
    steps = lessons.examples_per_round * views // batch_size
    rng, losses = np.random.default_rng([options.seed, done]), deque[float](maxlen=WARM_UP_STEPS)
    supply = drawn_rounds(lessons, sources, range(done, rounds), options.seed, options.workers)
    with closing(supply), tqdm(desc=name, total=rounds * steps, initial=done * steps) as bar:
        for number, drawn in enumerate(supply, done):
            shelf.add(drawn)
            for step in range(number * steps, (number + 1) * steps):
                batch = lessons.varied(rng, shelf.sample(batch_size))
                if options.start and not step:
                    warm_start(lessons.network, options.start / model.name, batch[0])
                minutes = (time.monotonic() - began) / 60
                if (progress := max(step / (rounds * steps), minutes / options.minutes)) >= 1:
                    export(lessons, model, rng, shelf)
                    return
                losses.append(learner.learn(batch, progress))
                bar.set_postfix(loss=f"{fmean(losses):.3f}", refresh=False)
                bar.update()
            if number + 1 == rounds:  # First, since the last checkpoint says that nothing is left.
                export(lessons, model, rng, shelf)
            learner.save(checkpoint, number + 1)


def export(lessons: Lessons, model: Path, rng: Generator, shelf: Shelf) -> None:
    write_onnx(lessons, model)
    if lessons.is_quantised:
        pictures = lessons.varied(rng, shelf.sample(RANGE_PICTURES))[0]
        quantise(model, pictures.cpu().contiguous().numpy())


def write_onnx(lessons: Lessons, model: Path) -> None:
    free = {axis: f"size{axis}" for axis in lessons.free_axes}
    with warnings.catch_warnings():
        # The older exporter is deprecated, but it writes no source path into the file.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            deepcopy(lessons.network).cpu().eval(),
            (lessons.example,),
            model,
            input_names=["image"],
            output_names=list(lessons.outputs),
            dynamic_axes={"image": free},
            opset_version=ONNX_OPSET,
            dynamo=False,
        )
