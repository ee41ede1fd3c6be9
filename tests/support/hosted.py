"""The referee with its page, on a loopback port, fed a film by the test."""

import json
import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress

import httpx

from referee.api import Options
from skipbo.commands.watch import watch
from skipbo.demo.artwork import demo_artwork
from skipbo.demo.film import Film
from skipbo.language import Language
from skipbo.settings import Settings
from vision.capture.sources import Frame

PATIENCE_S = 300  # only ends a test that has hung: none should come near it on any machine
LOOPBACK = "127.0.0.1"


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if found := condition():
                return found
        time.sleep(0.05)
    raise AssertionError("it never came about")


def film_of(game):
    return Film(game.wait(5).stage, demo_artwork()).frames()


class Reel:
    """A camera whose frames come only when the test lets them."""

    is_live, duration_s, frames_delivered = True, None, 0

    def __init__(self, frames):
        self.ahead, self.last = iter(frames), None
        self._coming, self._is_closed = queue.Queue(4), False
        self.run_to(0, wait=False)

    def run_to(self, t=float("inf"), wait=True):
        for self.last in self.ahead:  # noqa: B020
            while not self._is_closed:
                with suppress(queue.Full):
                    self._coming.put(self.last, timeout=1)
                    break
            if self.last.t >= t:
                break
        if wait:
            eventually(lambda: self._is_closed or not self._coming.unfinished_tasks)

    def frames(self):
        while (frame := self._coming.get()) is not None:
            self.frames_delivered += 1
            yield frame
            self._coming.task_done()

    def nudge(self):
        with suppress(queue.Full):
            self._coming.put_nowait(Frame(self.last.t + 0.01, None))

    def close(self):
        self._is_closed = True


class Remote:
    """What the page does, without a browser."""

    def __init__(self, port):
        self.url = f"http://{LOOPBACK}:{port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=PATIENCE_S)

    @property
    def state(self):
        return self.http.get("/api/state").json()

    def until(self, condition):
        return eventually(lambda: (state := self.state) and condition(state) and state)

    def send(self, kind, **details):
        return self.http.post("/api/order", content=json.dumps({"do": kind} | details))

    def act(self, kind, **details):
        answer = self.send(kind, **details)
        assert answer.status_code == 200, answer.text
        return self.state


@contextmanager
def hosted(reel, stock=4, **settings):
    """With no reel, the page chooses a camera."""
    port, faults = free_port(), []
    usual = {"language": Language("en"), "game": Options(stock=stock), "speaks": False}

    def run():
        try:
            watch(reel, Settings(**usual | settings, page=True, port=port))
        except BaseException as fault:
            faults.append(fault)

    thread, remote = threading.Thread(target=run, daemon=True), Remote(port)
    thread.start()
    try:
        eventually(lambda: faults or remote.state)
        if not faults:
            yield remote
    finally:
        if thread.is_alive():
            with suppress(httpx.TransportError):
                remote.send("quit")
            if reel:
                reel.nudge()
            thread.join(PATIENCE_S)
        remote.http.close()
        if faults:
            raise faults[0]
