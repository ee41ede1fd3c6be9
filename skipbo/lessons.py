"""Keeps a deck that has been learnt, and tells of it. The page and `calibrate` both do."""

from calibration.faces import FACE_NAMES
from calibration.lesson import Lesson
from calibration.sheet import deck_sheet
from models.spec import Array
from referee.problem import Problem
from skipbo.language import Language
from skipbo.storage.decks import DeckStore
from vision.capture.pictures import write_picture


def keep(lesson: Lesson, language: Language) -> str:
    """Returns where its picture is."""
    store, name = DeckStore(), lesson.deck.name
    store.save(lesson.deck)
    try:
        write_picture(store.sheet_path(name), sheet_of(lesson, language))
    except Problem as problem:
        return language.say("no_sheet", name=name, problem=language.explain(problem))
    return language.say("deck_learnt", name=name, path=store.sheet_path(name))


def sheet_of(lesson: Lesson, language: Language) -> Array:
    return deck_sheet(lesson, [language.face(face) for face in FACE_NAMES])


def likeness(lesson: Lesson, language: Language) -> str:
    """Which cards it could confuse."""
    labels = [language.face(face) for face in FACE_NAMES]
    pairs = [language.say("pair", first=labels[a], second=labels[b]) for a, b in lesson.confusable]
    return language.say("confusable" if pairs else "distinct", pairs="; ".join(pairs))
