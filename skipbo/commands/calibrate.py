"""`skipbo calibrate`: teaches a deck from pictures, or live from the camera."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from calibration.faces import FACE_NAMES
from calibration.lesson import MAX_SAMPLES, Lesson, Teacher
from calibration.sheet import deck_sheet
from referee.problem import Problem
from skipbo.language import Language
from skipbo.speech.announcer import announcing
from skipbo.storage.decks import DeckStore, deck_name
from vision.capture.pictures import read_picture, write_picture
from vision.capture.sources import FrameSource, open_source

LOOK_EVERY_S = 1.0
SETTLING_S = 8.0  # to hear the instructions and start laying the cards out
STUCK_LOOKS = 4  # a fault that repeats this often is not a passing hand
GIVE_UP_S = 300.0


def calibrate(
    name: str, pictures: Sequence[Path], language: Language, camera: str, speaks: bool
) -> None:
    name, teacher = deck_name(name), Teacher()
    if len(pictures) * len(FACE_NAMES) > MAX_SAMPLES:
        raise Problem("too_many_samples", limit=MAX_SAMPLES)
    if len(pictures) == 1 and pictures[0].is_dir():
        print(*keep(teacher.from_folder(name, pictures[0]), language), sep="\n")
    elif pictures:
        print(*keep(teacher.from_photos(name, map(read_picture, pictures)), language), sep="\n")
    else:
        with closing(open_source(camera)) as source, announcing(language, speaks) as announce:
            print(*keep(learn_live(name, teacher, source, language, announce), language), sep="\n")
            announce(language.say("deck_done"))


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


def keep(lesson: Lesson, language: Language) -> tuple[str, str]:
    """Returns where its picture is, and which cards it could confuse."""
    store, labels = DeckStore(), [language.face(face) for face in FACE_NAMES]
    store.save(lesson.deck)
    sheet = store.sheet_path(lesson.deck.name)
    try:
        write_picture(sheet, deck_sheet(lesson, labels))
        kept = language.say("deck_learnt", name=lesson.deck.name, path=sheet)
    except Problem as problem:
        kept = language.say("no_sheet", name=lesson.deck.name, problem=language.explain(problem))
    pairs = [language.say("pair", first=labels[a], second=labels[b]) for a, b in lesson.confusable]
    return kept, language.say("confusable" if pairs else "distinct", pairs="; ".join(pairs))
