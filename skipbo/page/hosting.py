"""Opens the page, and runs the session for as long as there are frames or somebody is looking."""

import threading
import time
import webbrowser
from contextlib import ExitStack, closing

from referee.problem import Problem
from skipbo.page.controller import Controller
from skipbo.page.http.broadcast import HOLD_S
from skipbo.page.http.guard import Door, Guard
from skipbo.page.http.link import own_addresses
from skipbo.page.http.routes import application
from skipbo.page.http.server import Server, listening
from skipbo.session.feed import TICK_S, Feed
from skipbo.session.session import Session
from skipbo.session.terminal import Terminal
from skipbo.session.wake_lock import has_screen

LOOPBACK, USUAL_PORT = "127.0.0.1", 8765
PAGE_GONE_S = 2 * HOLD_S


def host(session: Session, feed: Feed, greeting: str) -> None:
    controller, terminal = Controller(session, feed), session.notifier.terminal
    with ExitStack() as cleanup:
        url = _serve(controller, cleanup)
        if session.lock:
            session.lock.tell_of_page(url)
        terminal.note(greeting)
        terminal.note("page_at", url=url)
        _open_link(controller, terminal)
        _open_browser(url)
        try:
            _follow(controller, terminal)
        finally:
            with controller.lock:
                session.wind_up()
                controller.phase.has_ended = not controller.phase.is_quitting
                controller.publish()
        terminal.close()
        if _is_looked_at(controller):
            terminal.note("page_stays")
        while _is_looked_at(controller):
            time.sleep(TICK_S)
            controller.see(None)
        if not controller.phase.is_quitting:
            session.notifier.hear_out()


def _serve(controller: Controller, cleanup: ExitStack) -> str:
    session = controller.session
    asked = session.settings.port
    listener = listening(LOOPBACK, USUAL_PORT if asked is None else asked, or_any=asked is None)
    guard = Guard(application(controller), lambda key: session.settings.language.say(key))
    controller.link.guard, port = guard, listener.getsockname()[1]
    controller.publish()
    # A browser leaves the port out when it is HTTP's own.
    hosts = tuple(f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost"))
    server = Server(guard, Door(hosts), listener)
    # The last is closed first: a server waits for its long polls to end.
    broadcasts = controller.states, controller.pictures, controller.screens.sounds
    for part in (server, controller.link, *broadcasts):
        cleanup.callback(part.close)
    return f"http://{hosts[0]}/"


def _is_looked_at(controller: Controller) -> bool:
    is_visited = time.monotonic() - controller.link.guard.last_visit < PAGE_GONE_S
    return is_visited and not controller.phase.is_quitting


def _open_link(controller: Controller, terminal: Terminal) -> None:
    settings = controller.session.settings
    if settings.link is None:
        return
    try:
        is_stale = not settings.link_was_typed and settings.link not in own_addresses()
        controller.link.turn_on("" if is_stale else settings.link)
        terminal.note("link_at", url=controller.link.url)
    except Problem as problem:
        if settings.link_was_typed:
            raise
        controller.session.notifier.complain(problem)


def _open_browser(url: str) -> None:
    """With no screen, Python would start a text browser in our own terminal."""
    if has_screen():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _follow(controller: Controller, terminal: Terminal) -> None:
    told = None
    with closing(controller.feed.frames()) as frames:
        for frame in frames:
            controller.see(frame)
            if frame:
                terminal.advance(frame.t)
            problem = controller.feed.problem
            if problem and problem.args != told:
                terminal.warn(problem)
            told = problem and problem.args
            if controller.phase.is_quitting:
                return
