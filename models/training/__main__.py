"""Draws the training data and trains the networks: `python -m models.training PHOTOS`."""

import torch

from models.drawing.mannequin import load_mannequin
from models.training.finder_lessons import FinderLessons
from models.training.lessons import Lessons
from models.training.loop import train
from models.training.options import training_parser
from models.training.people_lessons import PeopleLessons
from models.training.props import Sources
from models.training.reader_lessons import ReaderLessons
from models.training.visits.lessons import CarryLessons, ChangeLessons, EdgesLessons

COURSES: dict[str, type[Lessons]] = {
    "finder": FinderLessons,
    "people": PeopleLessons,
    "reader": ReaderLessons,
    "edges": EdgesLessons,
    "change": ChangeLessons,
    "carry": CarryLessons,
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
    for folder in (options.checkpoints, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    for name, lessons in COURSES.items():
        if options.only in (None, name):
            torch.manual_seed(options.seed)
            train(name, lessons(), sources, options)


if __name__ == "__main__":
    main()
