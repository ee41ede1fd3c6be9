"""During a game, says once what is wrong with the view or the deck, and shows it while it lasts."""

from collections import deque
from typing import NamedTuple

from calibration.placement import Advice, camera_advice, measure, view_advice
from models.spec import Array
from referee.api import has_reached
from referee.observation import Doubt, Observation
from referee.problem import Problem
from skipbo.session.notifier import Notifier
from vision.capture.sources import Frame, FrameSource
from vision.pipeline import Pipeline

MEASURE_EVERY_S, WHILE_GOOD_S = 2.5, 30.0
STARTING_S = 4.5  # a webcam may take this long to find its exposure and its focus
READABLE = 0.8  # odds of the best face
RECENT_CARDS, UNREADABLE_CARDS = 10, 4
# No mistake is called while one of these lasts, so they are said aloud.
DOUBTS = {Doubt.BLURRED: "out_of_focus", Doubt.UNKNOWN_DECK: "deck_unknown"}
LASTING_DOUBT_S = 3.0  # the next card, or the lens, may still end it


class Trouble(NamedTuple):
    t: float  # when it was last found
    details: dict[str, int]
    patience_s: float = 0.0


class Adviser:
    def __init__(self, notifier: Notifier, pipeline: Pipeline, source: FrameSource) -> None:
        self._notifier, self._pipeline, self._source = notifier, pipeline, source
        self._since: dict[str, float] = {}  # by each present trouble's advice
        self._shown, self._told = set[str](), set[str]()  # on the page now; and ever, in words
        self._view: dict[str, Trouble] = {}
        self._measured = -WHILE_GOOD_S
        self._unreadable: deque[bool] = deque(maxlen=RECENT_CARDS)
        self._last_look = 0

    def review(self, frame: Frame, seen: Observation, slowness: Advice | None) -> None:
        t = frame.t
        if frame.image is None:
            self._follow({"camera_lost": Trouble(t, {})})
            return
        self._told.discard("camera_lost")
        self._measure(t, frame.image)
        camera = camera_advice(frame.image.shape[1::-1], slowness) if self._source.is_live else ()
        troubles = self._view | {key: Trouble(t, details) for key, details in camera}
        if seen.doubt:
            troubles[DOUBTS[seen.doubt]] = Trouble(t, {}, LASTING_DOUBT_S)
            self._unreadable.clear()  # The cause is known, and has advice of its own.
        self._follow(troubles)
        self._review_the_deck(seen)

    def withdraw(self) -> None:
        """For a change of camera."""
        self._follow({})

    def _measure(self, t: float, image: Array) -> None:
        is_due = t - self._measured >= (MEASURE_EVERY_S if self._view else WHILE_GOOD_S)
        if is_due and (cards := self._pipeline.cards_in_view()):
            self._measured, advice = t, view_advice(measure(image, cards))
            self._view = {key: Trouble(t, details, STARTING_S) for key, details in advice}

    def _follow(self, troubles: dict[str, Trouble]) -> None:
        self._since = {key: self._since.get(key, it.t) for key, it in troubles.items()}
        for key in self._shown - troubles.keys():
            self._shown.remove(key)
            self._notifier.withdraw(key)
        for key, (t, details, patience_s) in troubles.items():
            if key not in self._shown and t - self._since[key] >= patience_s:
                self._shown.add(key)
                self._notifier.keep_up(problem := Problem(key, **details))
                if self._is_news(key):
                    self._tell(problem)

    def _tell(self, problem: Problem) -> None:
        if problem.key in DOUBTS.values():
            self._notifier.announce(problem.key)
        else:
            self._notifier.terminal.warn(problem)
        if problem.key == "deck_unknown":  # There may be no page.
            self._notifier.terminal.note("teach_by_command")

    def _review_the_deck(self, seen: Observation) -> None:
        if self._pipeline.deck_name and self._is_news("using_deck"):
            self._notifier.terminal.note("using_deck", name=self._pipeline.deck_name)
        if seen.is_new_view:
            self._last_look = 0
        for sighting in seen.sightings:
            top, touch = sighting.top, sighting.touch
            if top and top.look > self._last_look and has_reached(touch):
                self._last_look = top.look
                self._unreadable.append(max(top.odds) < READABLE)
        if sum(self._unreadable) >= UNREADABLE_CARDS and self._is_news("suggest_calibration"):
            self._notifier.warn("suggest_calibration")

    def _is_news(self, key: str) -> bool:
        was_told = key in self._told
        self._told.add(key)
        return not was_told
