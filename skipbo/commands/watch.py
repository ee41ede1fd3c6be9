"""`skipbo watch` and `skipbo demo`: sets a session up, and feeds it frames until they end."""

from contextlib import ExitStack, closing

from referee.problem import Problem
from skipbo.demo.film import Film
from skipbo.recording.file import Recording
from skipbo.recording.replay import Replay
from skipbo.session.feed import CameraFeed, FilmFeed
from skipbo.session.notifier import Notifier
from skipbo.session.printer import Printer
from skipbo.session.session import Session
from skipbo.session.terminal import Terminal
from skipbo.session.wake_lock import WakeLock
from skipbo.settings import Settings
from skipbo.storage import saved_games
from skipbo.storage.bug_report import BugReport
from skipbo.storage.notes import DEMO
from skipbo.storage.scoreboard import Scoreboard
from vision.capture.sources import FrameSource

__all__ = ["Settings", "watch"]


def watch(
    source: FrameSource | None,
    settings: Settings,
    greeting: str = "watching",
    problems: tuple[Problem, ...] = (),
) -> None:
    """With no source, the page chooses a camera, starting with the one in the settings."""
    with ExitStack() as cleanup:
        feed: FilmFeed | CameraFeed = CameraFeed(settings.camera or "0")
        film = None
        if source:
            feed = FilmFeed(cleanup.enter_context(closing(source)), settings.real_time)
            film = DEMO if isinstance(source, Film) else feed.fingerprint()
            film = None if source.is_live else film
        earlier = saved_games.to_resume(film) if settings.resume else None
        if earlier and isinstance(feed, FilmFeed):
            feed.skip_to = earlier.reached_in(film)
        printer = cleanup.enter_context(closing(Printer()))
        terminal = cleanup.enter_context(
            closing(Terminal(settings.language, source.duration_s if source else None, printer))
        )
        notifier = cleanup.enter_context(closing(Notifier(settings, terminal)))
        unfinished, scoreboard, faults = None, Scoreboard(), list(problems)
        if not film:
            unfinished, finished = saved_games.at_the_table()
            scoreboard = Scoreboard.of_the_table(finished, faults)
        for problem in faults:
            notifier.complain(problem)
        deck = None
        if isinstance(source, BugReport):
            earlier, deck = source.game, [source.deck] if source.deck else []
        session = (
            Replay(settings, notifier, film, source)
            if isinstance(source, Recording)
            else Session(settings, notifier, film, earlier, scoreboard, deck)
        )
        cleanup.callback(session.close)
        if settings.real_time or not film:
            awake = WakeLock(lambda: (session.game, len(session.game.lines)), notifier.warn)
            cleanup.callback(awake.close)
        if settings.page:
            # Imported late, so that a run with no page loads no server.
            from skipbo.page.hosting import host

            host(session, feed, terminal, greeting, None if earlier else unfinished)
        else:
            assert isinstance(feed, FilmFeed)
            terminal.note(greeting)
            _referee_one_game(session, feed, terminal)


def _referee_one_game(session: Session, feed: FilmFeed, terminal: Terminal) -> None:
    try:
        for frame in filter(None, feed.frames()):
            session.see(frame, feed.source)
            terminal.advance(frame.t)
            if session.is_done:
                break
    except KeyboardInterrupt:
        session.wind_up()
        return
    session.wind_up()
    session.notifier.hear_out()
