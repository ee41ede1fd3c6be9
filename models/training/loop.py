"""Training in rounds: each draws fresh pictures, learns them, then saves and exports."""

import warnings
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from models.training.finder_lessons import FinderLessons
from models.training.props import Props, Sources
from models.training.reader_lessons import ReaderLessons
from models.training.warm_start import warm_start

Lessons = FinderLessons | ReaderLessons

PEAK_RATE = 2.2e-3
WARM_UP_STEPS = 200
COOLING_SHARE = 0.7  # of the run, over which the rate falls to nothing
ONNX_OPSET = 17


def train(
    lessons: Lessons,
    sources: Sources,
    rounds: int,
    seed: int,
    checkpoint: Path,
    model: Path,
    start: Path | None = None,
) -> None:
    network = lessons.network
    for weights in network.parameters():
        if weights.dim() == 4:
            weights.data = weights.data.contiguous(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), PEAK_RATE, weight_decay=0.03, fused=True)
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
                    warm_start(lessons, start, batch)
                    network.train()
                share = min(1, (step + 1) / WARM_UP_STEPS, (1 - step / steps) / COOLING_SHARE)
                optimiser.param_groups[0]["lr"] = PEAK_RATE * share
                optimiser.zero_grad()
                loss = lessons.loss(batch)
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
                optimiser.step()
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
