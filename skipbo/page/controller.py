"""Where frames and the page's orders take turns at the evening, and its state is published."""

import json
import threading
from typing import Any

from models.spec import Array
from referee.observation import Observation
from referee.problem import Problem
from skipbo.page import actions, history
from skipbo.page.game_view import call_id, game_view
from skipbo.page.http.broadcast import Broadcast
from skipbo.page.http.link import Link
from skipbo.page.replay_buffer import ReplayBuffer
from skipbo.page.resume_offer import ResumeOffer
from skipbo.page.status_view import status_view
from skipbo.session.feed import CameraFeed, FilmFeed
from skipbo.session.session import Session
from skipbo.settings import MANNERS, PHONE, with_choices
from skipbo.storage import preferences, saved_games
from skipbo.storage.decks import DeckStore
from skipbo.storage.journal import SavedGame
from vision.capture.sources import Frame

# Whoever chooses one of these before a game is still setting up, so nothing is judged until Start.
SETTING_UP = {"names", "players", "stock", "partners", "deck", "camera", "link"}


class Controller:
    def __init__(
        self, session: Session, feed: FilmFeed | CameraFeed, unfinished: SavedGame | None
    ) -> None:
        self.session, self.feed, self.lock = session, feed, threading.RLock()
        self.states, self.pictures, self.replay, self.link = (
            Broadcast(),
            Broadcast(),
            ReplayBuffer(),
            Link(),
        )
        self.frame = Frame(0.0, None)
        self.foul_pictures: tuple[bytes, bytes] | None = None
        self.has_ended = self.is_quitting = self._is_held = False
        self._has_started = session.film is not None
        self._offer = unfinished and ResumeOffer(unfinished)
        self._call: str | None = None
        self.decks = [deck.name for deck in DeckStore().load_all()[0]]

    def see(self, frame: Frame | None) -> None:
        session, source = self.session, self.feed.source
        with self.lock:
            if frame is None or source is None:
                self.frame = self.frame if source else Frame(0.0, None)
                self.publish()
                return
            self.frame = frame
            seen = Observation(frame.t) if self._is_held else session.see(frame, source)
            self.replay.note(seen)
            if (
                self._offer
                and not self._is_held
                and self._offer.is_on_the_table(session.game.referee, frame.t)
            ):
                self._is_held = True
                session.notifier.announce("unfinished_on_table")
            self.publish()
            if frame.image is not None:
                self._keep(frame.t, frame.image)

    def _keep(self, t: float, image: Array) -> None:
        is_moving = self._is_held or self.session.pipeline.sees_motion
        if picture := self.replay.keep(t, image, is_moving, self.session.game):
            self.pictures.pin(picture)

    def carry_out(self, kind: str, order: dict[str, Any]) -> None:
        with self.lock:
            try:
                self._carry_out(kind, order)
            finally:
                self.publish()

    def _carry_out(self, kind: str, order: dict[str, Any]) -> None:
        session = self.session
        match kind:
            case "choose":
                self.choose(actions.choices_of(order))
            case "start":
                self._start()
            case "new_game":
                session.begin()
                self.hold()
            case "hold":
                self.hold()
                if not (self._is_held or session.film or session.game.result):
                    self._pause(True)
            case "rename":
                names = actions.choices_of({"names": order.get("names")})
                self.choose(names)
                session.game.rename(names["names"])
            case "new_match":
                session.begin_a_match()
                self.hold()
            case "resume":
                saved = saved_games.game_named(str(order.get("game")))
                if saved.is_finished:
                    raise Problem("game_is_over")
                session.begin(saved)
                self._start()
            case "join":
                session.begin(actions.join_of(order))
                self._start()
            case "pause" | "play":
                self._pause(kind == "pause")
            case "dismiss":
                session.notifier.withdraw(str(order.get("warning")))
            case "quit":
                self.is_quitting = True
            case _:
                correction = actions.correction_of(kind, order)
                if kind in ("accept", "confirm") and order.get("call") != self._call:
                    raise Problem("nothing_to_overrule")
                session.correct(correction)

    def _pause(self, is_paused: bool) -> None:
        """A film waits. A real table does not, so there it is the referee that looks away."""
        self.feed.is_paused = is_paused
        self.session.is_paused = is_paused and self.session.film is None
        self.session.notifier.hush()

    def _start(self) -> None:
        if self.feed.is_paused:
            self._pause(False)
        if self._is_held:
            self.session.look_afresh()
            self.replay.clear()
        self._has_started, self._is_held, self._offer = True, False, None

    def hold(self) -> None:
        game = self.session.game
        if self.session.film is None and not (game.notes or game.is_taken_over):
            self._has_started, self._is_held = False, True

    def choose(self, choices: dict[str, Any]) -> None:
        session, feed = self.session, self.feed
        if "camera" in choices and not isinstance(feed, CameraFeed):
            raise Problem("watching_a_film")
        if choices.get("camera") == PHONE and not self.link.url:
            choices.setdefault("link", "")
        if choices.get("link") is not None:
            self.link.turn_on(choices["link"])
        elif "link" in choices:
            self.link.turn_off()
        is_another_camera = choices.get("camera") not in (None, session.settings.camera)
        if is_another_camera or SETTING_UP.intersection(choices) - {"camera"}:
            self.hold()
        session.change(with_choices(session.settings, choices))
        if "camera" in choices and isinstance(feed, CameraFeed):
            feed.choose(choices["camera"])
        try:
            preferences.remember(
                {k: v for k, v in choices.items() if not session.film or k in MANNERS}
            )
        except Problem as problem:
            session.notifier.warn("choices_lost", problem=problem)

    def publish(self) -> None:
        snapshot = None if self._is_held else self.session.game.referee.snapshot()
        if call_id(snapshot) != self._call:
            self._call = call_id(snapshot)
            call = snapshot and snapshot.open_call
            self.foul_pictures = self.replay.around(call) if call else None
        game, language = self.session.game, self.session.settings.language
        if game.notes:
            self._has_started, self._offer = True, None
        state = {
            "setting_up": not (self._has_started or game.is_taken_over),
            "held": self._is_held,
            "ended": self.has_ended,
            "quitting": self.is_quitting,
            "decks": self.decks,
            "offer": self._offer and history.summary(self._offer.game, language),
        }
        state |= status_view(self.session, self.feed, self.frame, self.link)
        self.states.pin(json.dumps(state | game_view(self.session, snapshot)).encode())
