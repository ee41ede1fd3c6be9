"""A session that plays a recording: by its cues, exactly; or afresh, from its pictures."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from models.spec import Array
from referee.api import Correction, Join
from referee.observation import Observation, parse_observation
from referee.problem import Problem
from referee.rules import Table
from skipbo.names import checked_names
from skipbo.recording import cues
from skipbo.recording.cues import Cue, Kind
from skipbo.recording.file import Recording
from skipbo.session.notifier import Notifier
from skipbo.session.session import Session
from skipbo.settings import Settings, with_choices
from skipbo.storage.journal import SavedGame
from skipbo.storage.notes import Notes
from skipbo.storage.scoreboard import Scoreboard, Standing
from vision.capture.sources import Frame, FrameSource


class _AsRecorded(Scoreboard):
    """Gives the answers that the scoreboard gave. Each is cued just after it was asked for."""

    def __init__(self, coming: Iterable[Cue]) -> None:
        super().__init__()
        told = (cue.value for cue in coming if cue.kind is Kind.STANDING)
        self.coming = deque(Standing(tuple(p), n, tuple(w)) for p, n, w in told)

    def before_a_game(self, names: tuple[str, ...], table: Table) -> Standing:
        fitting = (each for each in self.coming if len(each.points) == table.players)
        return next(fitting, Standing.at_first(table.players))

    def before_resuming(self, notes: Notes, table: Table) -> Standing:
        return self.before_a_game(notes.names, table)


class Replay(Session):
    def __init__(
        self, settings: Settings, notifier: Notifier, film: str | None, recording: Recording
    ) -> None:
        self._recording, self._coming = recording, deque(recording.cues[1:])
        self._is_cued = True
        self._outlines: dict[int, Array] = {}
        self._flips = False, False
        deck = [recording.deck] if recording.deck else []
        with recording.reading():
            self._match = _AsRecorded(self._coming)
            super().__init__(settings, notifier, film, recording.earlier, self._match, deck)

    @property
    def flips(self) -> tuple[bool, bool]:
        return self._flips if self._is_cued else super().flips

    @property
    def is_done(self) -> bool:
        """A win may yet be corrected."""
        return not self._is_cued and super().is_done

    def outlines(self) -> dict[int, Array]:
        return self._outlines if self._is_cued else super().outlines()

    def see(self, frame: Frame, source: FrameSource) -> Observation:
        if not frame.t and self._is_cued:
            self._play_until(-math.ulp(0))  # The game may have begun before its pictures.
            self.notifier.hush()
            if self.settings.afresh:
                self._is_cued = False
                self.look_afresh()
        if not self._is_cued:
            return super().see(frame, source)
        self.pass_over(frame, source)
        seen = self._play_until(frame.t)
        return Observation(frame.t, tuple(s for each in seen for s in each.sightings))

    def begin(self, earlier: SavedGame | Join | None = None) -> None:
        self._refuse_while_cued()
        super().begin(earlier)

    def correct(self, correction: Correction) -> None:
        self._refuse_while_cued()
        super().correct(correction)

    def change(self, settings: Settings) -> None:
        old = self.settings
        if (settings.game, settings.names, settings.deck) != (old.game, old.names, old.deck):
            self._refuse_while_cued()
        super().change(settings)

    def begin_a_match(self) -> None:
        self._refuse_while_cued()
        super().begin_a_match()

    def wind_up(self) -> None:
        if self._is_cued and self._ticked >= (self._recording.duration_s or 0):
            self._play_until(math.inf)
        super().wind_up()

    def _refuse_while_cued(self) -> None:
        if self._is_cued:
            raise Problem("watching_a_recording")

    def _play_until(self, t: float) -> list[Observation]:
        seen = []
        while self._coming and self._coming[0].t <= t:
            with self._recording.reading():
                seen.append(self._play(self._coming.popleft()))
        self.settings = replace(self.settings, names=self.game.names)
        return [each for each in seen if each]

    def _play(self, cue: Cue) -> Observation | None:
        game, value = self.game, cue.value
        match cue.kind:
            case Kind.SEE:
                seen = parse_observation(value["seen"])
                game.observe(seen, bool(value.get("paused")))
                return seen
            case Kind.BEGIN | Kind.TAKE_UP:
                self._choose(value["choices"])
                self._replace_game(cues.parse_earlier(value), is_another=cue.kind is Kind.BEGIN)
            case Kind.CORRECT:
                self._correct(cues.parse_correction(value))
            case Kind.CHOOSE:
                self._choose(value)
                game.follow(self.settings)
            case Kind.RENAME:
                game.rename(checked_names(value))
            case Kind.NEW_MATCH:
                game.begin_a_match()
            case Kind.LOOK_AFRESH:
                game.look_afresh()
            case Kind.FORGET_VIEW:
                game.forget_view()
            case Kind.FINISH:
                game.finish()
            case Kind.STANDING:
                self._match.coming.popleft()
            case Kind.OUTLINES:
                self._outlines, self._flips = cues.parse_outlines(value)
        return None

    def _choose(self, value: object) -> None:
        choices = {k: v for k, v in cues.parse_choices(value).items() if k != "language"}
        self.settings = with_choices(self.settings, choices)
        self.notifier.follow(self.settings)

    def _correct(self, correction: Correction) -> None:
        try:
            self.game.correct(correction)
        except Problem as problem:  # A later release may not have made that mistake.
            self.notifier.warn("correction_unused", problem=problem)
