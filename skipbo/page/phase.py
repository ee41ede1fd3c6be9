"""Whether the table is being set up or refereed. In either, the session may be paused."""

from referee.problem import Problem
from skipbo.page.coaching.practice import Practice
from skipbo.session.feed import Feed
from skipbo.session.last_game import LastGame
from skipbo.session.session import Session


class Phase:
    def __init__(self, session: Session, feed: Feed) -> None:
        self._session, self._feed, last = session, feed, session.between_games.last_game
        is_unfinished = last and not (session.film or last.journal.summary.is_won)
        self.offer: LastGame | None = last if is_unfinished else None
        self._found: LastGame | None = None
        self.is_quitting = self.has_ended = False
        self.practice: Practice | None = None
        self._has_started = session.film is not None
        self._is_teaching = False  # and that is why it is paused

    @property
    def is_setting_up(self) -> bool:
        return not (self._has_started or self._session.game.is_taken_over)

    @property
    def is_held(self) -> bool:
        """Paused while setting up, so it is Start that goes on."""
        return self._session.is_paused and self.is_setting_up

    def may_offer_be_on_the_table(self, t: float) -> bool:
        """Its players may still be holding their cards."""
        if self.offer is None:
            return False
        is_ruled_out = self.is_held or self.offer.is_ruled_out(self._session.eyes.cards.tops, t)
        return self.offer is self._found or not is_ruled_out

    def offer_back(self, left: LastGame) -> None:
        """A game that has only just been left is still on the table."""
        self.offer = self._found = left

    def set_paused(self, is_paused: bool) -> None:
        """A film stops. A real table does not, so there the referee stops judging."""
        if is_paused != self._session.is_paused:
            self._session.notifier.hush()
        self._session.set_paused(is_paused)
        self._feed.is_paused = is_paused and self._session.film is not None
        self._is_teaching = False
        self.practice = self.practice if is_paused else None

    def start(self) -> None:
        self.set_paused(False)
        self._has_started, self.offer = True, None

    def hold(self) -> None:
        """Does nothing to a film, or to a game that has begun."""
        if self._session.film is None and not self._session.game.is_under_way:
            self._has_started = False
            self.set_paused(True)

    def practise(self) -> None:
        """The cards that it leaves on the table are no moves."""
        self.hold()
        if not self.is_held:
            raise Problem("no_practice_now")
        self.practice = Practice(self._session)

    def set_teaching(self, is_teaching: bool) -> None:
        """Nothing is judged while other cards are laid out to be taught."""
        session = self._session
        if is_teaching and not (session.is_paused or session.film or session.game.result):
            self.set_paused(True)
            self._is_teaching = True
        elif self._is_teaching and not is_teaching:
            self.set_paused(False)

    def look_for_the_unfinished_game(self, t: float) -> None:
        session = self._session
        is_looking = self.offer and not (session.is_paused or session.film)
        if is_looking and self.offer and self.offer.is_on_the_table(session.eyes.cards.tops, t):
            self._found = self.offer
            self.hold()
            session.notifier.announce("unfinished_on_table")

    def follow_the_game(self) -> None:
        """A first move starts the game, even if nobody pressed Start."""
        if self._session.game.summary:
            self._has_started, self.offer = True, None
