"""Gives a network the weights of an exported one, so that training need not start from nothing."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from models.training.quantising import ROUNDED


def warm_start(network: nn.Module, model: Path, batch: Tensor) -> None:
    """The export folds each normalisation into its convolution. The batch unfolds it again."""
    graph = onnx.load(model).graph
    stored = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)) for w in graph.initializer}
    convolutions = [node.input[1:] for node in graph.node if node.op_type == "Conv"]
    folded = [[stored[name.removesuffix(ROUNDED)] for name in names] for names in convolutions]
    modules = list(network.modules())
    unexported = getattr(network, "masks", None)  # Only training asks for it.
    layers = [
        (module, modules[n + 1 :])
        for n, module in enumerate(modules)
        if isinstance(module, nn.Conv2d) and module is not unexported
    ]
    state, hooks = network.state_dict(), []
    with torch.no_grad():
        for name in stored.keys() & state.keys():
            state[name][: len(stored[name])] = stored[name]
        # A dense layer with no bias is exported as a bare product, which loses its name.
        products = [stored[node.input[1]] for node in graph.node if node.op_type == "MatMul"]
        dense = [
            m.weight for m in modules if isinstance(m, nn.Linear) and "bias" not in m.state_dict()
        ]
        for weights, matrix in zip(dense, products, strict=True):
            weights.copy_(matrix.T)
        for (layer, after), (weight, bias) in zip(layers, folded, strict=True):
            if isinstance(norm := after[0] if after else None, nn.BatchNorm2d):
                # Weights of a fresh layer's size keep the learning rate's meaning.
                shrink = layer.weight.norm() * 3 / weight.flatten(1).norm(dim=1).clamp(1e-6)
                shrink /= len(weight) ** 0.5
                layer.weight.copy_(weight * shrink[:, None, None, None])
                hooks.append(norm.register_forward_pre_hook(_Unfold(1 / shrink, bias)))
        network.eval()(batch)
    for hook in hooks:
        hook.remove()


class _Unfold:
    """Sets a normalisation so that, on this batch's statistics, it only scales and shifts."""

    def __init__(self, scale: Tensor, shift: Tensor) -> None:
        self._scale, self._shift = scale, shift

    def __call__(self, norm: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        state = norm.state_dict()
        state["running_mean"].copy_(mean)
        state["running_var"].copy_(variance)
        state["weight"].copy_(self._scale * (variance + 1e-5).sqrt())
        state["bias"].copy_(self._shift + self._scale * mean)
