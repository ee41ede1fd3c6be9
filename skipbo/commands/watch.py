"""`skipbo watch` and `skipbo demo`: sets a session up, and feeds it frames until they end."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from referee.problem import Problem
from skipbo.demo.film import Film
from skipbo.recording.file import Recording
from skipbo.recording.replay import Replay
from skipbo.session.feed import CameraFeed, Feed, FilmFeed
from skipbo.session.notifier import Notifier
from skipbo.session.session import Session
from skipbo.session.terminal import Terminal
from skipbo.session.wake_lock import WakeLock
from skipbo.settings import Settings
from skipbo.storage import saved_games
from skipbo.storage.events_file import STANDARD_OUTPUT
from skipbo.storage.home_lock import HomeLock
from skipbo.storage.preferences import FIRST_CAMERA
from skipbo.storage.summary import DEMO
from vision.capture.sources import FrameSource, open_source


def watch(
    source: FrameSource | str | None,
    settings: Settings,
    greeting: str = "watching",
    problems: tuple[Problem, ...] = (),
) -> None:
    """With no source, the page chooses a camera, starting with the one in the settings."""
    with ExitStack() as cleanup:
        # Taken first, or a second referee would only say that the camera is busy.
        lock = None if isinstance(source, Recording) else cleanup.enter_context(closing(HomeLock()))
        source = open_source(source) if isinstance(source, str) else source
        if source:
            feed: Feed = FilmFeed(cleanup.enter_context(closing(source)), settings.real_time)
        else:
            feed = CameraFeed(settings.camera or FIRST_CAMERA)
        film = DEMO if isinstance(source, Film) else feed.fingerprint
        printer = cleanup.enter_context(ThreadPoolExecutor(1))
        shown_on = sys.stderr if settings.events == STANDARD_OUTPUT else None
        duration_s = source.duration_s if source else None
        terminal = Terminal(settings.language, duration_s, printer, shown_on)
        cleanup.callback(terminal.close)
        notifier = cleanup.enter_context(closing(Notifier(settings, terminal)))
        if isinstance(source, Recording):
            session: Session = Replay(settings, notifier, source)
        else:
            earlier = saved_games.to_resume(film) if settings.resume else None
            session = Session(settings, notifier, film, earlier, lock)
            feed.skip_to = session.goes_on_from
        for problem in problems:
            notifier.complain(problem)
        cleanup.callback(session.close)
        if settings.real_time or not film:
            awake = WakeLock(lambda: (session.game, len(session.game.lines)), notifier.warn)
            cleanup.callback(awake.close)
        if settings.page:
            # Imported late, so that a run with no page loads no server.
            from skipbo.page.hosting import host

            host(session, feed, greeting)
        else:
            assert isinstance(feed, FilmFeed)
            terminal.note(greeting)
            _referee_alone(session, feed, terminal)


def _referee_alone(session: Session, feed: FilmFeed, terminal: Terminal) -> None:
    """With no page. A stream of events goes on, and a recording's win may yet be corrected."""
    stops_at_a_win = session.settings.events != STANDARD_OUTPUT
    try:
        for frame in filter(None, feed.frames()):
            session.see(frame, feed.source)
            terminal.advance(frame.t)
            if session.game.result and stops_at_a_win and not session.is_replaying:
                break
    except KeyboardInterrupt:
        session.wind_up()
        return
    session.wind_up()
    session.notifier.hear_out()
