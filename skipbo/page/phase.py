"""Whether the table is being set up, paused or refereed."""

from collections.abc import Callable

from referee.problem import Problem
from skipbo.page.coaching.practice import Practice
from skipbo.page.replay_buffer import ReplayBuffer
from skipbo.page.resume_prompt import ResumePrompt
from skipbo.session.feed import CameraFeed, FilmFeed
from skipbo.session.session import Session
from skipbo.storage.journal import SavedGame


class Phase:
    """While it is held, frames are shown but not judged, until somebody presses Start."""

    def __init__(
        self,
        session: Session,
        feed: FilmFeed | CameraFeed,
        replay: ReplayBuffer,
        unfinished: SavedGame | None,
    ) -> None:
        self._session, self._feed, self._replay = session, feed, replay
        self.resume_prompt = unfinished and ResumePrompt(unfinished)
        self.is_held = self.is_quitting = self.has_ended = False
        self.practice: Practice | None = None
        self._has_started = session.film is not None
        self._on_release: Callable[[], None] | None = None

    @property
    def is_setting_up(self) -> bool:
        return not (self._has_started or self._session.game.is_taken_over)

    def start(self) -> None:
        if self._feed.is_paused:
            self.set_paused(False)
        self._look_again()
        self._has_started, self.resume_prompt, self._on_release = True, None, None

    def practise(self) -> None:
        """The cards that it leaves on the table are no moves, so it is Start that ends the hold."""
        self.hold()
        if not self.is_held:
            raise Problem("no_practice_now")
        self.practice = Practice(self._session)

    def _look_again(self) -> None:
        self.practice = None
        if self.is_held:
            self.is_held = False
            self._session.look_afresh()
            self._replay.observations.clear()

    def suspend(self) -> None:
        """Judges nothing while other cards are laid out to be taught, until `release`."""
        if self.is_held or self._feed.is_paused or self._session.film or self._session.game.result:
            return
        resume = self.start if self._has_started else self._look_again
        self.hold()
        if not self.is_held:
            self.set_paused(True)
        self._on_release = resume if self.is_held else self.start

    def release(self) -> None:
        resume, self._on_release = self._on_release, None
        if resume:
            resume()

    def hold(self) -> None:
        """Does nothing to a film, or to a game that has begun."""
        if self._session.film is None and not self._session.game.is_under_way:
            self._has_started, self.is_held = False, True

    def set_paused(self, is_paused: bool) -> None:
        """A film stops. A real table does not, so there the referee stops judging."""
        self._feed.is_paused = is_paused
        self._session.is_paused = is_paused and self._session.film is None
        self._session.notifier.hush()

    def look_for_the_unfinished_game(self, t: float) -> None:
        referee = self._session.game.referee
        if (
            self.resume_prompt
            and not self.is_held
            and self.resume_prompt.is_on_the_table(referee, t)
        ):
            self.is_held = True
            self._session.notifier.announce("unfinished_on_table")

    def follow_the_game(self) -> None:
        """A first move starts the game, even if nobody pressed Start."""
        if self._session.game.notes:
            self._has_started, self.resume_prompt = True, None
