"""Training in rounds. Other processes draw each round's pictures while the last ones are learnt."""

import copy
import time
import warnings
from argparse import Namespace
from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from models.training.lessons import Lessons
from models.training.muon import WEIGHT_DECAY, Muon
from models.training.props import Sources
from models.training.supply import Shelf, Supply
from models.training.warm_start import warm_start

WARM_UP_STEPS = 200
COOLING_SHARE = 0.7  # of the run, over which the rate falls to nothing
# A GPU takes about as long over a batch so many times larger, which bears a higher rate.
GPU_BATCH, GPU_RATE = 24, 2
SAVE_EVERY_S = 120
MAX_GRADIENT = 5
ONNX_OPSET = 17
MOST_OUTPUTS = 12  # channels


class Learner:
    def __init__(self, lessons: Lessons, device: torch.device) -> None:
        self._lessons, self._is_gpu = lessons, device.type == "cuda"
        self.batch_size = lessons.batch_size * (GPU_BATCH if self._is_gpu else 1)
        self.network = network = lessons.network.to(device)
        kernels = [weights for weights in network.parameters() if weights.dim() == 4]
        for weights in kernels:
            weights.data = weights.data.contiguous(memory_format=torch.channels_last)
        # Muon is for the inner convolutions: neither the first, nor one that gives an output.
        kernels = [weights for weights in kernels if len(weights) > MOST_OUTPUTS][1:]
        others = [w for w in network.parameters() if not any(w is kernel for kernel in kernels)]
        self._muon = Muon(kernels)
        self._adam = torch.optim.AdamW(others, weight_decay=WEIGHT_DECAY, fused=True)
        self._steps = 0

    def learn(self, batch: list[Tensor], progress: float) -> Tensor:
        self._steps += 1
        rate = self._lessons.peak_rate * (GPU_RATE if self._is_gpu else 1)
        rate *= min(1, self._steps / WARM_UP_STEPS, (1 - progress) / COOLING_SHARE)
        self._adam.param_groups[0]["lr"] = rate
        self.network.zero_grad()
        with torch.autocast("cuda", torch.bfloat16, enabled=self._is_gpu):
            loss = self._lessons.loss(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), MAX_GRADIENT)
        self._adam.step()
        self._muon.step(rate)
        return loss.detach()

    def save(self, checkpoint: Path, rounds: int) -> None:
        state = {"network": self.network.state_dict(), "optimiser": self._adam.state_dict()}
        torch.save(state | {"rounds": rounds}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)

    def resume(self, checkpoint: Path) -> int:
        """Returns how many rounds were done."""
        saved = torch.load(checkpoint, "cpu", weights_only=True)
        self.network.load_state_dict(saved["network"])
        self._adam.load_state_dict(saved["optimiser"])
        return int(saved["rounds"])


def train(name: str, lessons: Lessons, sources: Sources, options: Namespace) -> None:
    """The run ends after its rounds or its minutes, with the learning rate at nothing."""
    began = saved_at = time.monotonic()
    checkpoint, model = options.checkpoints / f"{name}.pt", options.out / f"{name}.onnx"
    rounds, device = options.rounds or lessons.rounds, torch.device(options.device)
    learner, shelf = Learner(lessons, device), Shelf(options.workers, device)
    done = learner.resume(checkpoint) if checkpoint.exists() else 0
    start = options.start / model.name if options.start and not done else None
    least_steps = lessons.examples_per_round * lessons.least_views / learner.batch_size
    losses, progress = deque[Tensor](maxlen=WARM_UP_STEPS), done / rounds
    rng = np.random.default_rng([options.seed, done])
    supply = Supply(lessons.draw, lessons.examples_per_round, sources, options)
    with supply, tqdm(desc=name, total=rounds, initial=done) as bar:
        for drawn in supply.rounds(range(done, rounds)):
            shelf.add(drawn)
            steps = 0
            while progress < 1 and (steps < least_steps or supply.is_drawing):
                batch = lessons.varied(rng, shelf.sample(learner.batch_size))
                if start:
                    warm_start(learner.network, start, batch[0])
                    start = None
                losses.append(learner.learn(batch, progress))
                steps += 1
                by_rounds = (done + min(1, steps / least_steps)) / rounds
                progress = max(by_rounds, (time.monotonic() - began) / 60 / options.minutes)
            done += 1
            bar.set_postfix(loss=f"{torch.stack([*losses]).mean():.3f}", refresh=False)
            bar.update()
            if progress >= 1 or time.monotonic() > saved_at + SAVE_EVERY_S:
                learner.save(checkpoint, done)
                export(lessons, learner.network, model)
                saved_at = time.monotonic()
            if progress >= 1:
                return


def export(lessons: Lessons, network: nn.Module, model: Path) -> None:
    free = {axis: f"size{axis}" for axis in lessons.free_axes}
    with warnings.catch_warnings():
        # The older exporter is deprecated, but it writes no source path into the file.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (lessons.example,),
            model,
            input_names=["image"],
            output_names=list(lessons.outputs),
            dynamic_axes={"image": free},
            opset_version=ONNX_OPSET,
            dynamo=False,
        )
