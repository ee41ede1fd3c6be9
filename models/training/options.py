"""The flags of the training commands."""

import argparse
import math
from collections.abc import Collection
from pathlib import Path

from models.spec import PLACING_FILE

OUT_FOLDER = Path("trained")  # a network replaces the shipped one only once it has been measured


def training_parser(networks: Collection[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m models.training", description="Draws the lessons and trains the networks."
    )
    parser.add_argument("photos", type=Path, help="a folder that holds tables/, hands/ and cards/")
    parser.add_argument("--only", choices=networks)
    parser.add_argument("--rounds", type=int, help="default: enough to start from nothing")
    parser.add_argument("--minutes", type=float, default=math.inf, help="the most for a network")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1, help="processes that draw")
    parser.add_argument("--device", default="cpu", help="that learns, such as cuda")
    parser.add_argument("--batch", type=int, help="examples in a step")
    parser.add_argument("--views", type=int, help="how often each example is learnt")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--clip-art", type=Path, default=Path("/usr/share/openclipart/png"))
    parser.add_argument("--start", type=Path, help="a folder of ONNX files to carry on from")
    parser.add_argument("--checkpoints", type=Path, default=Path("checkpoints"))
    parser.add_argument("--out", type=Path, default=OUT_FOLDER)
    return parser


def placing_parser(description: str | None = None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks.placing", description=description)
    parser.add_argument("--tables", type=int, default=50000)
    parser.add_argument("--steps", type=int, default=28000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=OUT_FOLDER / PLACING_FILE.name)
    return parser
