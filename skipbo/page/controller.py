"""Frames and the page's actions take turns under one lock. After each, the state is published."""

import json
import threading
from typing import Any

from models.spec import Array
from referee.api import Snapshot
from referee.problem import Problem
from skipbo.page.actions import Actions
from skipbo.page.coaching.seating import expected_players
from skipbo.page.decks import Decks
from skipbo.page.game_view import call_id, game_view
from skipbo.page.http.broadcast import Broadcast
from skipbo.page.http.link import Link
from skipbo.page.http.screens import Screens
from skipbo.page.phase import Phase
from skipbo.page.pictures import NO_PICTURE, Picture, piles_in_play
from skipbo.page.replay_buffer import ReplayBuffer
from skipbo.page.status_view import phase_view, status_view
from skipbo.session.feed import CameraFeed, Feed
from skipbo.session.session import Session
from skipbo.settings import PHONE
from vision.capture.sources import Frame


class Controller:
    def __init__(self, session: Session, feed: Feed) -> None:
        self.session, self.feed, self.lock = session, feed, threading.RLock()
        self.states, self.pictures = Broadcast(b""), Broadcast(NO_PICTURE)
        self.replay, self.link = ReplayBuffer(), Link()
        self.screens, self.decks = Screens(), Decks()
        session.notifier.prefer(self.screens)
        self.phase = Phase(session, feed)
        self.frame = Frame(0.0, None)
        self.foul_pictures: list[Picture] | None = None  # before and after
        self._actions = Actions(session, feed, self.phase, self.link, self.decks)
        self._call: str | None = None
        self._phone_may_sleep = False

    def take_from_phone(self, image: Array, sender: str, may_sleep: bool) -> None:
        """A phone that films hangs where nobody reads it, so the other screens warn for it."""
        if not isinstance(self.feed, CameraFeed) or self.session.settings.camera != PHONE:
            raise Problem("phone_not_wanted")
        self.feed.put(image, sender)
        if may_sleep != self._phone_may_sleep:
            self._phone_may_sleep = may_sleep
            if may_sleep:
                self.session.notifier.keep_up(Problem("phone_may_sleep"))
            else:
                self.session.notifier.withdraw("phone_may_sleep")

    def see(self, frame: Frame | None) -> None:
        source = self.feed.source
        with self.lock:
            self.session.save()
            if frame is None or source is None or frame.t < self.feed.skip_to:
                self.frame = self.frame if source else Frame(0.0, None)
                self.publish()
                return
            self.frame = frame
            self.replay.note(self.session.see(frame, source))
            if self.phase.practice:
                self.phase.practice.see(frame)
            self.phase.look_for_the_unfinished_game(frame.t)
            self.publish()
            if frame.image is not None:
                self._keep(frame.t, frame.image)

    def _keep(self, t: float, image: Array) -> None:
        is_moving = self.session.is_paused or self.session.pipeline.sees_motion
        if whole := self.replay.keep(t, image, is_moving, self.session.game):
            sharp = self._sharp(self._snapshot())
            self.pictures.publish(Picture(whole if sharp is None else image, sharp))

    def _snapshot(self) -> Snapshot | None:
        return None if self.phase.is_held else self.session.game.referee.snapshot()

    def _sharp(self, snapshot: Snapshot | None) -> list[Array] | None:
        """None while there is no hand to hide, and the whole picture is needed to aim it."""
        session, game = self.session, self.session.game
        if self.phase.may_offer_be_on_the_table(self.frame.t):
            return self._piles(game.referee.snapshot())
        if session.between_games.is_dealing_again and not self.phase.is_held:
            return self._piles(None if game.result else snapshot)
        stocks = sum(top > 0 for top in snapshot.table.stock_tops) if snapshot else 0
        is_aimed = not self.phase.is_setting_up or stocks >= expected_players(session.settings)
        if game.result or not (game.is_under_way or (snapshot and is_aimed)):
            return None
        return self._piles(snapshot)

    def _piles(self, snapshot: Snapshot | None) -> list[Array]:
        return piles_in_play(snapshot, self.session.outlines(), self.session.flips)

    def _around_the_call(self, snapshot: Snapshot | None) -> list[Picture] | None:
        if not (snapshot and snapshot.open_call and self.replay.pictures):
            return None
        sharp = self._piles(snapshot)
        return [Picture(each, sharp) for each in self.replay.around(snapshot.open_call)]

    def carry_out(self, kind: str, action: dict[str, Any]) -> None:
        with self.lock:
            try:
                self._actions.carry_out(kind, action, self._snapshot())
            finally:
                self.publish()

    def publish(self) -> None:
        session, phase = self.session, self.phase
        phase.follow_the_game()
        snapshot = self._snapshot()
        if call_id(snapshot) != self._call:
            self._call = call_id(snapshot)
            self.foul_pictures = self._around_the_call(snapshot)
        state = status_view(session, self.feed, self.frame, self.link) | phase_view(phase, session)
        state |= {"decks": self.decks.names, "replaced_decks": self.decks.replaced}
        self.states.publish(json.dumps(state | game_view(session, snapshot)).encode())
