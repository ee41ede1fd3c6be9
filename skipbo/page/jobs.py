"""Slow requests of the page. They run outside the lock, so the game goes on meanwhile."""

import threading
import time
from contextlib import closing

from models.spec import Array
from referee.problem import Problem
from skipbo.lessons import likeness, sheet_of
from skipbo.page.coaching.preview import preview
from skipbo.page.controller import Controller
from skipbo.page.game_view import Json
from skipbo.page.playback import Playback
from skipbo.recording.recorder import save_report
from skipbo.settings import Settings
from skipbo.speech.engine import Engine
from skipbo.storage import recordings
from skipbo.storage.decks import DeckStore
from vision.capture.pictures import png_of
from vision.capture.sources import camera_names, camera_number, list_cameras

SHARED_FOR_S = 2.0  # the filming phone and the computer both ask for advice


class Jobs:
    def __init__(self, controller: Controller) -> None:
        self._controller, self._session = controller, controller.session
        self._one_at_a_time, self.playback = threading.Lock(), Playback()
        self._last_look: tuple[float, Settings | None, Json] = 0.0, None, {}
        self._advice_said = ""

    def cameras(self) -> Json:
        in_use = camera_number(self._session.settings.camera or "")
        with self._one_at_a_time:
            numbers = list_cameras(in_use if self._controller.feed.source else None)
            names = camera_names()
        return {"cameras": [{"number": number, "name": names.get(number)} for number in numbers]}

    def voices(self) -> Json:
        with closing(Engine()) as engine:
            return {"voices": engine.voices(self._session.settings.language.code)}

    def advice(self) -> Json:
        """Each piece of advice is also said once, when a second look has borne it out."""
        phase, session = self._controller.phase, self._session
        with self._controller.lock:
            slowness = session.slowness()
        with self._one_at_a_time:
            settings, (made, made_for, last) = session.settings, self._last_look
            if made_for is settings and time.monotonic() - made < SHARED_FOR_S:
                return last
            look = preview(self._picture(), session.flips, slowness, settings)
            self._last_look = time.monotonic(), settings, look
        with self._controller.lock:
            is_news = look["spoken"] == last.get("spoken") != self._advice_said
            if is_news and phase.is_setting_up and not phase.practice:
                self._advice_said = look["spoken"]
                session.notifier.prompt(look["spoken"])
        return look

    def teach(self, name: str, photo: bytes) -> Json:
        """With no photo, from what the camera shows now."""
        with self._one_at_a_time:
            lesson = self._controller.decks.propose(name, photo or self._picture())
        said = likeness(lesson, self._session.settings.language)
        return {"said": said, "replaces": DeckStore().has(name)}

    def sheet(self, name: str) -> bytes:
        lesson = self._controller.decks.proposed(name)
        return png_of(sheet_of(lesson, self._session.settings.language))

    def report(self) -> Json:
        with self._controller.lock:
            games, path = self._controller.replay.games(), self._session.game.path
        if not games:
            raise Problem("no_picture")
        deck = self._session.pipeline.deck_name
        return {"path": str(save_report(games, deck, path.stem if path else None))}

    def delete_recording(self, name: str) -> Json:
        path = recordings.named(name)
        if path == self._session.recorder.path:
            self._controller.carry_out("stop_recording", {})
        self.playback.close()
        recordings.delete(path)
        return {}

    def _picture(self) -> Array:
        if (image := self._controller.frame.image) is None:
            raise Problem("no_picture")
        return image
