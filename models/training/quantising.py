"""Makes an exported network compute in 8 bits, which halves its time on a processor."""

import os
from collections.abc import Iterable
from pathlib import Path

import onnx

from models.spec import Array

ROUNDED = "_DequantizeLinear_Output"  # ends the name of a convolution's weights, once rounded


class _Pictures:
    def __init__(self, pictures: Iterable[Array]) -> None:
        self._inputs = ({"image": picture[None]} for picture in pictures)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._inputs, None)


def quantise(model: Path, pictures: Iterable[Array]) -> None:
    """The pictures show each layer's range. The file keeps its exact weights, to train on from."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # This has to precede the import.
    from onnxruntime.quantization import QuantType, quantize_static

    first, *_, last = (node.name for node in onnx.load(model).graph.node if node.op_type == "Conv")
    quantize_static(
        model,
        model,
        _Pictures(pictures),
        op_types_to_quantize=["Conv", "Relu", "Add", "Resize"],
        nodes_to_exclude=[first, last],  # The first is slower so, and the last gives fine measures.
        activation_type=QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # Sums of 8-bit weights overflow on processors with AVX2 alone.
        extra_options={"AddQDQPairToWeight": True, "QuantizeBias": False},
    )
