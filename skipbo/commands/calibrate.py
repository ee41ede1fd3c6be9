"""`skipbo calibrate`: teaches a deck from pictures, or live from the camera."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from calibration.faces import FACE_NAMES
from calibration.lesson import MAX_SAMPLES, Lesson, Teacher
from referee.problem import Problem
from skipbo.language import Language
from skipbo.lessons import keep, likeness, sheet_of
from skipbo.speech.announcer import announcing
from skipbo.storage.decks import DeckStore, deck_name
from skipbo.storage.preferences import usual_webcam
from vision.capture.pictures import enough_memory, read_picture, write_picture
from vision.capture.sources import FrameSource, open_source

LOOK_EVERY_S = 1.0
SETTLING_S = 8.0  # to hear the instructions and start laying the cards out
STUCK_LOOKS = 4  # a fault that repeats this often is not a passing hand
GIVE_UP_S = 300.0
YES = ("y", "yes", "o", "oui")


def calibrate(
    name: str, pictures: Sequence[Path], language: Language, camera: str | None, speaks: bool
) -> None:
    name, teacher = deck_name(name), Teacher()
    if len(pictures) * len(FACE_NAMES) > MAX_SAMPLES:
        raise Problem("too_many_samples", limit=MAX_SAMPLES)
    if len(pictures) == 1 and pictures[0].is_dir():
        _keep_if_wanted(teacher.from_folder(name, pictures[0]), language)
    elif pictures:
        with enough_memory(*pictures):
            lesson = teacher.from_photos(name, map(read_picture, pictures))
        _keep_if_wanted(lesson, language)
    else:
        camera = camera or usual_webcam()
        with closing(open_source(camera)) as source, announcing(language, speaks) as announce:
            if _keep_if_wanted(learn_live(name, teacher, source, language, announce), language):
                announce(language.say("deck_done"))


def _keep_if_wanted(lesson: Lesson, language: Language) -> bool:
    """With nobody at the keyboard to ask, it replaces a deck and says how to get it back."""
    name = lesson.deck.name
    is_replacing = DeckStore().has(name)
    if is_replacing and sys.stdin and sys.stdin.isatty() and not _is_confirmed(lesson, language):
        print(language.say("deck_left", name=name))
        return False
    print(keep(lesson, language), likeness(lesson, language), sep="\n")
    if is_replacing:
        print(language.say("deck_replaced", name=name))
    return True


def _is_confirmed(lesson: Lesson, language: Language) -> bool:
    path = DeckStore().sheet_path(lesson.deck.name).with_suffix(".new.png")
    write_picture(path, sheet_of(lesson, language))
    try:
        print(language.say("ask_replace", name=lesson.deck.name, path=path), flush=True)
        return sys.stdin.readline().strip().lower() in YES
    finally:
        path.unlink(missing_ok=True)


def learn_live(
    name: str,
    teacher: Teacher,
    source: FrameSource,
    language: Language,
    announce: Callable[[str], None],
) -> Lesson:
    announce(language.say("lay_out"))
    looked, repeats, last_said = -LOOK_EVERY_S, 0, ""
    problem, was_right = Problem("wrong_count", found=0), False
    for t, image in source.frames():
        if t > GIVE_UP_S:
            break
        if image is None:
            problem, was_right = Problem("no_more_pictures"), False
            if last_said != language.say("camera_stopped"):
                announce(last_said := language.say("camera_stopped"))
            continue
        if t - looked < LOOK_EVERY_S:
            continue
        looked = t
        try:
            lesson = teacher.from_photos(name, [image])
        except Problem as fault:
            repeats = repeats + 1 if fault.args == problem.args else 1
            problem, was_right, advice = fault, False, language.explain(fault)
            if repeats >= STUCK_LOOKS and t >= SETTLING_S and advice != last_said:
                last_said = advice
                announce(advice)
            continue
        if was_right:  # Right twice in a row, so no hand is still in the picture.
            return lesson
        was_right = True
    raise problem
