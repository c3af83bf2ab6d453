"""The scheduler: the table's one timer, and the place where a bot thinks."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Job: TypeAlias = Callable[[], object]

GLIMPSE = 0.1
"""Seconds between frames when moves pour in. Jupyter drops messages that come much faster."""


class Scheduler:
    """The plain scheduler. It uses only the running event loop, and so needs no thread."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._timer: asyncio.TimerHandle | None = None
        with suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()

    @property
    def can_wait(self) -> bool:
        """Is there an event loop? A plain script has none, so there nothing is paced."""
        return self._loop is not None and not self._loop.is_closed()

    def call_in(self, seconds: float | None, job: Job) -> None:
        """Set the timer, in place of whatever it was set for. None only clears it."""

        def reset(loop: asyncio.AbstractEventLoop) -> None:
            if self._timer:
                self._timer.cancel()
            self._timer = None if seconds is None else loop.call_later(seconds, job)

        if self._loop:
            with suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(reset, self._loop)

    def think(self, job: Job) -> None:
        """Run a bot. Clicks wait meanwhile, unless a subclass has somewhere else to run it."""
        job()

    def limited(self, work: Callable[[], T], seconds: float, wanted: Callable[[], bool]) -> T:
        """Return the work's result. A subclass that stops it raises `TimeoutError`."""
        return work()

    def follow(self, redraw: Job) -> None:
        """Show a move that something other than the table has made."""
        redraw()
