"""`skipbo see`: finds and reads the cards in photos, or follows them through a video."""

import json
import mimetypes
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from calibration.faces import FACE_NAMES
from models.shapes import rectify
from models.spec import Array
from referee.files import unused
from referee.problem import Problem
from skipbo.language import Language
from skipbo.recording.file import Recording, is_recording
from skipbo.storage.decks import decks_to_use
from vision.capture.pictures import enough_memory, is_picture, read_picture, write_picture
from vision.capture.sources import open_video
from vision.capture.video_file import VideoFile
from vision.capture.video_writer import VideoWriter
from vision.detection.finder import Finder
from vision.overlay import outlined, with_visits
from vision.pipeline import Pipeline
from vision.recognition import familiarity
from vision.recognition.deck_choice import DeckChoice
from vision.recognition.numerals import Numerals
from vision.recognition.reader import Reader, best_face
from vision.recognition.templates import Templates
from vision.survey import SeenCard, survey_either_way


def _opened(path: Path) -> VideoFile | Recording | Array:
    if is_recording(path):
        return Recording(path)
    if path.is_file() and not is_picture(path):
        try:
            return open_video(path)
        except Problem as problem:
            is_meant_as_one = (mimetypes.guess_type(path)[0] or "").startswith("video/")
            if problem.key != "not_a_video" or is_meant_as_one:
                raise
    return read_picture(path)


class Viewer:
    def __init__(
        self, language: Language, as_json: bool, drawings: Path | None, deck: str | None
    ) -> None:
        self._language, self._as_json, self._drawings = language, as_json, drawings
        self._finder, self._reader, self._insists = Finder(), Reader(), deck is not None
        self._decks, damaged = decks_to_use(deck)
        for problem in damaged:
            print(language.explain(problem), file=sys.stderr)
        self._taught = [Templates(each, self._reader.read_crops) for each in self._decks]
        self._unknown: set[str] = set()

    def see(self, files: Sequence[str]) -> list[Problem]:
        """A file that cannot be read does not stop the others. Returns what went wrong."""
        problems = []
        for name in files:
            try:
                opened = _opened(Path(name))
            except Problem as problem:
                problems.append(problem)
                continue
            if isinstance(opened, VideoFile | Recording):
                self._follow(name, opened)
                continue
            try:
                with enough_memory(Path(name)):
                    self._look_at(name, opened)
            except Problem as problem:
                if problem.key != "no_memory":
                    raise
                problems.append(problem)
        return problems

    def _cards_in(self, image: Array) -> list[SeenCard]:
        """By the deck that is insisted on, or else by any taught one that they belong to."""
        self._reader.deck = self._taught[0] if self._insists else None
        cards = survey_either_way(image, self._finder, self._reader)
        if self._insists:
            return cards
        crops, choice = [rectify(image, card.corners) for card in cards], DeckChoice(self._taught)
        choice.start_on(crops)
        if choice.deck is None:
            return _with_numerals(cards, crops)
        self._reader.deck = choice.deck
        return survey_either_way(image, self._finder, self._reader)

    def _look_at(self, name: str, image: Array) -> None:
        cards = self._doubted(name, self._cards_in(image))
        if self._as_json:
            print(json.dumps({"image": name, "cards": _listed(cards)}), flush=True)
        else:
            print(self._language.say("cards_seen", path=name, cards=self._words(cards)), flush=True)
        if self._drawings:
            write_picture(
                unused(self._drawings / f"{Path(name).stem}.jpg"), self._drawn(image, cards)
            )

    def _follow(self, name: str, video: VideoFile | Recording) -> None:
        with closing(video), ExitStack() as cleanup:
            pipeline = Pipeline(self._decks, insist=self._insists)
            drawing, told = None, None
            if self._drawings:
                path = unused(self._drawings / f"{Path(name).stem}.mp4")
                drawing = cleanup.enter_context(VideoWriter(path))
            for t, image in video.frames():
                if image is None:
                    continue
                pipeline.observe(t, image)
                cards = self._doubted(name, list(pipeline.cards().values()))
                if self._as_json:
                    line = {"image": name, "t": round(t, 3), "cards": _listed(cards)}
                    print(json.dumps(line), flush=True)
                elif told != (told := self._words(cards)):
                    words = self._language.say("cards_at", path=name, t=round(t), cards=told)
                    print(words, flush=True)
                if drawing:
                    visited = with_visits(image, pipeline.table, self._face)
                    drawing.add(t, self._drawn(visited, cards))

    def _doubted(self, name: str, cards: list[SeenCard]) -> list[SeenCard]:
        """As they are, unless the deck is unknown. That is said once for each file."""
        odds = [card.odds for card in cards]
        if not familiarity.is_unknown([], odds):
            return cards
        if not self._as_json and name not in self._unknown:
            self._unknown.add(name)
            print(self._language.say("deck_unknown_in", path=name), flush=True)
        guesses = zip(cards, familiarity.as_guesses(odds), strict=True)
        return [replace(card, odds=guess) for card, guess in guesses]

    def _face(self, face: int) -> str:
        return self._language.face(FACE_NAMES[face - 1])

    def _label(self, card: SeenCard) -> str:
        return self._language.face(str(best_face(card.odds)[0]))

    def _words(self, cards: Iterable[SeenCard]) -> str:
        return ", ".join(map(self._label, cards)) or self._language.say("no_cards")

    def _drawn(self, image: Array, cards: Iterable[SeenCard]) -> Array:
        return outlined(image, ((card.corners, self._label(card)) for card in cards))


def _with_numerals(cards: list[SeenCard], crops: list[Array]) -> list[SeenCard]:
    numerals = Numerals()
    for crop, card in zip(crops, cards, strict=True):
        numerals.learn(crop, card.odds)
    return [
        replace(card, odds=numerals.shared_out(crop, card.odds))
        for crop, card in zip(crops, cards, strict=True)
    ]


def _listed(cards: Iterable[SeenCard]) -> list[dict[str, object]]:
    readings = ((card.corners.astype(float).round(1), *best_face(card.odds)) for card in cards)
    return [
        {"card": face, "confidence": round(confidence, 3), "corners": corners.tolist()}
        for corners, face, confidence in readings
    ]
