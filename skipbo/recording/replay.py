"""A session that plays a recording: by its log, exactly; or afresh, from its pictures."""

import math
from collections import deque
from dataclasses import replace

from msgspec.structs import asdict

from referee.observation import Observation
from referee.problem import Problem
from skipbo.recording.file import Recording
from skipbo.session.game import Game
from skipbo.session.notifier import Notifier
from skipbo.session.session import Session
from skipbo.settings import Settings
from skipbo.storage.game_log import Begin, Entry, Manner, Said
from vision.capture.sources import Frame, FrameSource
from vision.pipeline import Pipeline

BEFORE_THE_PICTURES = -math.ulp(0)


class Replay(Session):
    """It brings its own deck and score, and is not saved as a game."""

    is_kept = False

    def __init__(self, settings: Settings, notifier: Notifier, recording: Recording) -> None:
        self._recording, self._coming = recording, deque(recording.log)
        self._is_afresh = settings.afresh or not recording.has_observations
        super().__init__(settings, notifier, "recording")
        self.is_replaying = True

    def see(self, frame: Frame, source: FrameSource) -> Observation:
        if not frame.t and self.is_replaying:
            self._play_until(BEFORE_THE_PICTURES)
            self.notifier.hush()
            if self._is_afresh:
                self.is_replaying = False
                self.look_afresh()
        if not self.is_replaying:
            return super().see(frame, source)
        self._t, self.game.clock = frame.t, frame.t
        seen = self._play_until(frame.t)
        return Observation(frame.t, tuple(s for each in seen for s in each.sightings))

    def wind_up(self) -> None:
        if self.is_replaying and self._t >= (self._recording.duration_s or 0):
            self._play_until(math.inf)
        super().wind_up()

    def _new_pipeline(self) -> Pipeline:
        return self._recording.new_pipeline(self._hints)

    def _play_until(self, t: float) -> list[Observation]:
        """And on to the next observation, since an action has the time of the one before it."""
        played: list[Entry] = []
        while self._coming:
            clock, entry = self._coming[0]
            if clock > t and isinstance(entry, Observation):
                break
            with self._recording.reading():
                self._play(entry)
            played.append(self._coming.popleft()[1])
        self.settings = replace(self.settings, names=self.game.names)
        return [entry for entry in played if isinstance(entry, Observation)]

    def _play(self, entry: Entry) -> None:
        if isinstance(entry, Begin):
            self._replace_game(Game(entry, self.notifier, self.film))
            return
        if isinstance(entry, Manner):
            self.settings = replace(self.settings, **asdict(entry))
            self.notifier.follow(self.settings)
        try:
            if not isinstance(entry, Said):  # It is said again, in the language of this run.
                self.add(entry)
        except Problem as problem:  # A later release may not have made that mistake.
            self.notifier.warn("correction_unused", problem=problem)
