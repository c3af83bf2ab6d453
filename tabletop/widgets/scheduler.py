"""The table's task: it runs the animations, and lets the bots move at a pace one can follow."""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from tabletop.core import BotError
from tabletop.widgets.play_area import PlayArea
from tabletop.widgets.session import Session

NEW_PLAYER_PAUSE = 0.9
SAME_PLAYER_PAUSE = 0.3
GLIMPSE = 0.1
"""Seconds between draws when moves pour in. Jupyter drops messages that come much faster."""
BURST = 20
"""How many draws may come at once before that limit sets in."""


class Paced(Protocol):
    session: Session
    stage: PlayArea
    speed: float

    def next_frame(self) -> None: ...
    def follow(self) -> None: ...
    def show_beat(self, session: Session, error: Exception | None) -> None: ...


def pause_before(session: Session) -> float:
    """Seconds before the next beat. It depends only on who moves, which is no secret."""
    line = session.line
    again = len(line.beats) > 1 and line.states[line.beats[-2]].to_move == line.now.to_move
    return SAME_PLAYER_PAUSE if again else NEW_PLAYER_PAUSE


class Pace:
    """Runs on the kernel's event loop, only while there is something to do."""

    def __init__(self, table: Paced) -> None:
        self._table = table
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()
        self._task: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()
        self._drawn_until = 0.0
        self._reminder: threading.Timer | None = None

    @property
    def available(self) -> bool:
        """False outside a notebook, and once stopped."""
        return self._loop is not None and not self._loop.is_closed()

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def wake(self) -> None:
        """Look again at what is to be done. Safe on any thread."""
        if loop := self._loop:
            with suppress(RuntimeError):  # the loop has ended
                loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        self._woken.set()
        if self._loop and not self.busy:
            self._task = self._loop.create_task(self._run(), name="tabletop")

    def may_draw(self, otherwise: Callable[[], object]) -> bool:
        """False while a cell plays faster than a page can follow. `otherwise` is called later."""
        now = time.monotonic()
        if not self.available or self._drawn_until < now + BURST * GLIMPSE:
            self._drawn_until = max(self._drawn_until, now) + GLIMPSE
            return True
        # A timer, as the event loop stands still until the cell ends.
        if self._reminder is None or not self._reminder.is_alive():
            self._reminder = threading.Timer(GLIMPSE, otherwise)
            self._reminder.start()
        return False

    def stop(self) -> None:
        if self._loop and self._task and self.available:
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._loop = None

    async def _run(self) -> None:
        table = self._table
        while self.available:
            if table.session.behind:
                table.follow()
                await asyncio.sleep(0)
            elif (due := table.stage.frame_due(table.speed)) is not None:
                await self._sleep_until(due)
                table.next_frame()
            elif table.session.goes_on:
                await self._beat(table.session)
            else:
                return

    async def _beat(self, session: Session) -> None:
        """The bot thinks during the pause, so how long it thinks does not show."""
        began, line, pause = time.monotonic(), session.line, pause_before(session)
        thought = self._think(session)
        while self._table.session is session:
            due = began + pause / self._table.speed
            if not thought:
                await self._sleep_until(None)
            elif due > time.monotonic() and session.line is line and not session.paused:
                await self._sleep_until(due)
            else:
                self._table.show_beat(session, thought[0])
                return

    def _think(self, session: Session) -> list[Exception | None]:
        """Make a beat on another thread, so that a slow bot holds up neither cells nor clicks.

        Returns a list that is empty until the beat is made, and then holds its error, if any.
        """
        first, thought = session.line.now, list[Exception | None]()
        until = time.monotonic() + GLIMPSE if math.isinf(self._table.speed) else 0

        def think() -> None:
            try:
                state = session.beat(first)
                while state and state.to_move in session.match.bots and time.monotonic() < until:
                    state = None if session.paused else session.beat(state)
                thought.append(None)
            except Exception as error:
                thought.append(error)
            except SystemExit:
                thought.append(BotError("A bot called exit() in place of moving."))
            self.wake()

        threading.Thread(target=think, name="tabletop bot", daemon=True).start()
        return thought

    async def _sleep_until(self, due: float | None) -> None:
        """Sleep, but no longer than until the next `wake`."""
        self._woken.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(None if due is None else max(due - time.monotonic(), 0.001)):
                await self._woken.wait()
