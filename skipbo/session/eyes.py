"""Vision for a session, which starts again whenever the camera or the picture's size changes."""

import time
from collections.abc import Callable

from calibration.placement import Advice
from referee.api import TopCards
from referee.observation import Observation
from skipbo.session.adviser import Adviser
from skipbo.session.frame_rate import FrameRate
from skipbo.session.notifier import Notifier
from vision.capture.sources import Frame, FrameSource
from vision.pipeline import Pipeline

IDLE_S = 120.0  # of a still table: by then the referee has said all that it will


class Eyes:
    def __init__(self, notifier: Notifier, new_pipeline: Callable[[], Pipeline]) -> None:
        self._notifier, self._new_pipeline = notifier, new_pipeline
        self.frame_rate = FrameRate()
        self._adviser: Adviser | None = None
        self.restart()

    def restart(self) -> None:
        if self._adviser:
            self._adviser.withdraw()
        self.pipeline, self.cards, self._adviser = self._new_pipeline(), TopCards(), None
        self._view: tuple[FrameSource, tuple[int, ...]] | None = None  # with the picture's shape
        self._last, self._stirred = Observation(0.0), 0.0

    @property
    def has_a_view(self) -> bool:
        return self._view is not None

    @property
    def is_idle(self) -> bool:
        return self._last.t - self._stirred >= IDLE_S

    def is_another_view(self, frame: Frame, source: FrameSource) -> bool:
        is_other = frame.image is not None and self._view not in (None, (source, frame.image.shape))
        return is_other or frame.t < self._last.t

    def look(self, frame: Frame, source: FrameSource, slowness: Advice | None) -> Observation:
        seen, pipeline = Observation(frame.t, blind=True), self.pipeline
        began = time.perf_counter()
        if (pyramid := frame.pyramid()) is not None and frame.image is not None:
            self._view, seen = (source, frame.image.shape), pipeline.observe(frame.t, pyramid)
        is_moving = bool(pipeline.scan and pipeline.sees_motion)
        self.frame_rate.note(frame, source, is_moving, work_s=time.perf_counter() - began)
        self._adviser = self._adviser or Adviser(self._notifier, pipeline, source)
        self._adviser.review(frame, seen, slowness)
        if seen.is_new_view:
            self.cards = TopCards()
        if self._is_news(seen):
            self._stirred = seen.t
        self.cards.note(seen)
        self._last = seen
        return seen

    def _is_news(self, seen: Observation) -> bool:
        last, looks = self._last, {place: top.look for place, top in self.cards.tops.items()}
        if not last.t or (seen.hidden, seen.blind) != (last.hidden, last.blind):
            return True
        changes = ((s.top and s.top.look) != looks.get(s.place) for s in seen.sightings)
        return seen.is_new_view or any(changes)
