"""The newest state or picture, for pages to long-poll. Publishing never waits for a reader."""

import asyncio
import secrets
from contextlib import suppress
from typing import Generic, TypeVar

HOLD_S = 10.0  # a long poll is answered by then, so that a dead page is noticed

T = TypeVar("T")


class Broadcast(Generic[T]):
    def __init__(self, nothing: T) -> None:
        self._run, self._count = secrets.token_hex(4), 0
        self._newest: tuple[str, T] = (self._run, nothing)
        self._waiters: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._is_closed = False

    @property
    def newest(self) -> T:
        return self._newest[1]

    @property
    def tag(self) -> str:
        return self._newest[0]

    def publish(self, content: T) -> None:
        if content != self.newest:
            self._count += 1
            self._newest = (f"{self._run}-{self._count}", content)
            self._wake()

    def close(self) -> None:
        self._is_closed = True
        self._wake()

    def _wake(self) -> None:
        for news, loop in self._waiters.copy().items():  # Readers come and go on other threads.
            with suppress(RuntimeError):  # Its server has stopped.
                loop.call_soon_threadsafe(news.set)

    async def newer_than(self, tag: str) -> tuple[str, T]:
        """A tag and its content. A reader that fell behind gets only the newest."""
        news = asyncio.Event()
        self._waiters[news] = asyncio.get_running_loop()
        try:
            if tag == self.tag and not self._is_closed:
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), HOLD_S)
        finally:
            del self._waiters[news]
        return self._newest
