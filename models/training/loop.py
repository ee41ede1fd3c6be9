"""Training in rounds: each draws fresh pictures, learns them, then saves and exports."""

import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from tqdm import tqdm

from models.training.muon import WEIGHT_DECAY, Muon
from models.training.props import Props, Sources
from models.training.warm_start import warm_start

WARM_UP_STEPS = 200
COOLING_SHARE = 0.7  # of the run, over which the rate falls to nothing
ONNX_OPSET = 17
MOST_OUTPUTS = 12  # channels


class Lessons(Protocol):
    """A network, what it learns from, and how it is exported."""

    @property
    def network(self) -> nn.Module: ...
    @property
    def peak_rate(self) -> float: ...
    @property
    def steps_per_round(self) -> int: ...
    @property
    def decks_per_round(self) -> int: ...
    @property
    def example(self) -> Tensor: ...
    @property
    def outputs(self) -> tuple[str, ...]: ...
    @property
    def free_axes(self) -> tuple[int, ...]: ...
    def batches(self, rng: Generator, props: Props) -> Iterator[list[Tensor]]: ...
    def loss(self, batch: list[Tensor]) -> Tensor: ...


def train(
    lessons: Lessons,
    sources: Sources,
    rounds: int,
    seed: int,
    checkpoint: Path,
    model: Path,
    start: Path | None = None,
    minutes: float = np.inf,
) -> None:
    """The run ends after its rounds or its minutes, with the learning rate at nothing."""
    began = time.monotonic()
    network = lessons.network
    for weights in network.parameters():
        if weights.dim() == 4:
            weights.data = weights.data.contiguous(memory_format=torch.channels_last)
    # Muon is for the inner convolutions: neither the first, nor one that gives an output.
    kernels = [w for w in network.parameters() if w.dim() == 4 and len(w) > MOST_OUTPUTS][1:]
    others = [w for w in network.parameters() if not any(w is kernel for kernel in kernels)]
    muon = Muon(kernels)
    optimiser = torch.optim.AdamW(others, weight_decay=WEIGHT_DECAY, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["rounds"]
    steps = rounds * lessons.steps_per_round
    with tqdm(desc=model.stem, total=steps, initial=done * lessons.steps_per_round) as bar:
        for number in range(done, rounds):
            rng = np.random.default_rng([seed, number])
            network.train()
            losses = []
            batches = lessons.batches(rng, Props(rng, sources, lessons.decks_per_round))
            for step, batch in enumerate(batches, number * lessons.steps_per_round):
                if start and not step:
                    warm_start(network, start, batch[0])
                    network.train()
                progress = max(step / steps, (time.monotonic() - began) / 60 / minutes)
                if progress >= 1:
                    export(lessons, model)
                    return
                rate = lessons.peak_rate * min(
                    1, (step + 1) / WARM_UP_STEPS, (1 - progress) / COOLING_SHARE
                )
                optimiser.param_groups[0]["lr"] = rate
                network.zero_grad()
                loss = lessons.loss(batch)
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
                optimiser.step()
                muon.step(rate)
                losses.append(loss.item())
                bar.set_postfix(loss=f"{np.mean(losses[-200:]):.3f}", refresh=False)
                bar.update()
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"rounds": number + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            export(lessons, model)


def export(lessons: Lessons, model: Path) -> None:
    free = {axis: f"size{axis}" for axis in lessons.free_axes}
    with warnings.catch_warnings():
        # The older exporter is deprecated, but it writes no source path into the file.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            lessons.network.eval(),
            (lessons.example,),
            model,
            input_names=["image"],
            output_names=list(lessons.outputs),
            dynamic_axes={"image": free},
            opset_version=ONNX_OPSET,
            dynamo=False,
        )
