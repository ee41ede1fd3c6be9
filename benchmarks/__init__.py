"""Measurements: accuracy on films and simulated games, speed and memory."""

import os

# As the `skipbo` command does, and likewise before NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
