"""Muon: each convolution steps along its momentum with every direction made equally long."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.nn import functional

MOMENTUM, WEIGHT_DECAY = 0.95, 0.03
NEWTON_SCHULZ, ITERATIONS = (3.4445, -4.775, 2.0315), 5
ADAM_STEP = 0.2  # the usual size of AdamW's step, so that one learning rate serves both


class Muon:
    """PyTorch's own takes no convolution, and computes in bfloat16, which most CPUs lack."""

    def __init__(self, kernels: Iterable[Tensor]) -> None:
        self._momenta = {kernel: torch.zeros_like(kernel) for kernel in kernels}

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for kernel, momentum in self._momenta.items():
                if kernel.grad is None:
                    continue
                momentum.lerp_(kernel.grad, 1 - MOMENTUM)
                way = _orthogonal(kernel.grad.lerp(momentum, MOMENTUM).flatten(1))
                length = rate * ADAM_STEP * max(way.shape) ** 0.5
                kernel.mul_(1 - rate * WEIGHT_DECAY).sub_(way.view(kernel.shape), alpha=length)


def _orthogonal(matrix: Tensor) -> Tensor:
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = functional.normalize(matrix.flatten(), dim=0).view(matrix.shape)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        mixed = torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrix = torch.addmm(matrix, mixed, matrix, beta=linear)
    return matrix
