"""Draws the training data and trains the networks: `python -m models.training PHOTOS`."""

import cv2
import torch

from models.drawing.mannequin import load_mannequin
from models.training.finder_lessons import FinderLessons
from models.training.loop import Lessons, train
from models.training.options import training_parser
from models.training.people_lessons import PeopleLessons
from models.training.props import Sources
from models.training.reader_lessons import ReaderLessons
from models.training.visits.lessons import CarryLessons, ChangeLessons

COURSES: dict[str, tuple[type[Lessons], int]] = {
    "finder": (FinderLessons, 60),
    "people": (PeopleLessons, 16),
    "reader": (ReaderLessons, 38),
    "change": (ChangeLessons, 16),
    "carry": (CarryLessons, 4),
}


def main() -> None:
    parser = training_parser(COURSES)
    options = parser.parse_args()
    try:
        if options.only in (None, "finder", "people", "carry"):
            load_mannequin()
        sources = Sources.load(options.photos, options.fonts, options.clip_art)
    except ValueError as problem:
        parser.error(str(problem))
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(options.threads)
    for folder in (options.checkpoints, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    for name, (lessons, rounds) in COURSES.items():
        if options.only in (None, name):
            torch.manual_seed(options.seed)
            checkpoint, model = options.checkpoints / f"{name}.pt", options.out / f"{name}.onnx"
            start, rounds = options.start and options.start / model.name, options.rounds or rounds
            train(
                lessons(), sources, rounds, options.seed, checkpoint, model, start, options.minutes
            )


if __name__ == "__main__":
    main()
