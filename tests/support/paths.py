"""Where the project and its sample files are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
SAMPLE_RECORD = SAMPLES / "record-v1.jsonl"
SAMPLE_DECK = SAMPLES / "v1.skipbo-deck"
