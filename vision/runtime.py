"""Opens a network in ONNX Runtime, quietly."""

import os
import warnings
from pathlib import Path
from typing import Any

from models.spec import Array
from referee.files import faults_of
from referee.problem import Problem

FATAL_ONLY = 4


class Network:
    def __init__(self, file: Path) -> None:
        # This has to precede the import: a family's table is nobody else's business.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        # It warns of a missing Visual C++ runtime, in English, before it fails.
        with warnings.catch_warnings(action="ignore"):
            import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # On pictures this small, a second one mostly spins.
        options.log_severity_level = FATAL_ONLY
        # Inputs come in many sizes, and a plan would be kept for each.
        options.enable_mem_pattern = False
        options.enable_cpu_mem_arena = False  # It would keep the largest input's memory for good.
        with faults_of(file):
            weights = file.read_bytes()
        try:
            self._session: Any = onnxruntime.InferenceSession(
                weights, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Its errors have no closer base class.
            raise Problem("broken_install", name=file.name) from error

    def run(self, pictures: Array) -> list[Array]:
        """Takes BGR pictures, stacked."""
        batch = pictures.transpose(0, 3, 1, 2).astype("float32", order="C")
        return list(self._session.run(None, {"image": batch}))
