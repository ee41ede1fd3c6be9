"""Prints the figures of docs/measurements.md: `python -m benchmarks [PART...]`."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import (
    accuracy,
    decks,
    footage,
    hands,
    page,
    recordings,
    runs,
    simulated,
    speed,
    visits,
    voice,
)

PARTS: dict[str, Callable[[Path], Iterator[str]]] = {
    "speed": speed.film,
    "calibration": speed.calibration,
    "decks": decks.decks,
    "live": speed.live,
    "page": page.page,
    "voice": voice.voice,
    "endurance": speed.endurance,
    "photos": accuracy.photos,
    "films": accuracy.films,
    "taught": partial(accuracy.films, taught=True),
    "clips": footage.clips,
    "hands": hands.hands,
    "visits": visits.visits,
    "runs": runs.runs,
    **{name: partial(footage.folder_of_films, name=name) for name in footage.FOLDERS},
    "troubles": footage.troubles,
    "games": simulated.games,
    "untidy": simulated.untidy,
    "careful": simulated.careful,
    "answered": simulated.answered,
    "pixels": simulated.untidy_pixels,
    "mixed": simulated.mixed,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument(
        "--recordings", type=Path, metavar="FOLDER", help="score these games instead"
    )
    options = parser.parse_args()
    if options.recordings:
        if not options.recordings.is_dir():
            parser.error(f"{options.recordings} is not a folder")
        for line in recordings.recordings(options.recordings):
            print(f"recordings: {line}", flush=True)
        return
    parts = options.parts or list(PARTS)
    data = Path(os.environ.get("SKIPBO_TEST_DATA", Path(__file__).parents[2] / "shared"))
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    if not (data / "films").is_dir():
        parser.error(f"no test data in {data}: set SKIPBO_TEST_DATA")
    if len(parts) == 1:
        for line in PARTS[parts[0]](data):
            print(f"{parts[0]}: {line}", flush=True)
        return
    # Each in a process of its own: workers forked after another part's threads can hang.
    for part in parts:
        subprocess.run([sys.executable, "-m", "benchmarks", part], check=True)


if __name__ == "__main__":
    main()
