"""`skipbo see`: finds and reads the cards in photos."""

import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from referee.problem import Problem
from skipbo.language import Language
from skipbo.storage.decks import DeckStore
from vision.capture.pictures import read_picture, write_picture
from vision.detection.finder import Finder
from vision.overlay import outlined
from vision.recognition.reader import Reader, best_face
from vision.recognition.templates import Templates
from vision.survey import survey


def see(
    images: Sequence[str],
    language: Language,
    as_json: bool,
    drawings: Path | None,
    deck: str | None,
) -> list[Problem]:
    """A picture that cannot be read does not stop the others. Returns what went wrong."""
    finder, reader, problems = Finder(), Reader(), []
    if deck is not None:
        reader.deck = Templates(DeckStore().load(deck), reader.read_crops)
    for name in images:
        try:
            image = read_picture(Path(name))
        except Problem as problem:
            problems.append(problem)
            continue
        cards = [(card.corners, *best_face(card.odds)) for card in survey(image, finder, reader)]
        labels = [language.face(str(face)) for _, face, _ in cards]
        if as_json:
            listed = [
                {
                    "card": face,
                    "confidence": round(confidence, 3),
                    "corners": corners.astype(float).round(1).tolist(),
                }
                for corners, face, confidence in cards
            ]
            print(json.dumps({"image": name, "cards": listed}), flush=True)
        else:
            found = ", ".join(labels) or language.say("no_cards")
            print(language.say("cards_seen", path=name, cards=found), flush=True)
        if drawings:
            drawing = outlined(image, zip((card[0] for card in cards), labels, strict=True))
            write_picture(_unused_name(drawings, Path(name).stem), drawing)
    return problems


def _unused_name(folder: Path, stem: str) -> Path:
    names = (folder / (f"{stem}-{n}.jpg" if n > 1 else f"{stem}.jpg") for n in count(1))
    return next(name for name in names if not name.exists())
