"""The table's task: it runs the animations, and lets the bots move at a pace one can follow."""

import asyncio
import time
from contextlib import suppress
from typing import Protocol

from tabletop.widgets.sitting import Sitting
from tabletop.widgets.stage import Stage

NEW_PLAYER_PAUSE = 0.9
SAME_PLAYER_PAUSE = 0.3


class Paced(Protocol):
    sitting: Sitting
    stage: Stage
    speed: float

    def next_frame(self) -> None: ...
    def follow(self) -> None: ...
    def show_beat(self, sitting: Sitting, error: Exception | None) -> None: ...


def pause_before(sitting: Sitting) -> float:
    """Seconds before the next beat. It depends only on who moves, which is no secret."""
    line = sitting.line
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

    @property
    def available(self) -> bool:
        """False outside a notebook, and once stopped."""
        return self._loop is not None and not self._loop.is_closed()

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def wake(self) -> None:
        """Look again at what is to be done. Safe on any thread."""
        if self._loop and self.available:
            self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        self._woken.set()
        if self._loop and not self.busy:
            self._task = self._loop.create_task(self._run(), name="tabletop")

    def stop(self) -> None:
        if self._loop and self._task and self.available:
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._loop = None

    async def _run(self) -> None:
        table = self._table
        while self.available:
            if table.sitting.behind:
                table.follow()
                await asyncio.sleep(0)
            elif (due := table.stage.frame_due) is not None:
                await self._sleep_until(due)
                table.next_frame()
            elif table.sitting.goes_on:
                await self._beat(table.sitting)
            else:
                return

    async def _beat(self, sitting: Sitting) -> None:
        # The bot thinks during the pause, so how long it thinks does not show. It thinks on
        # another thread, so a slow one holds up neither cells nor clicks.
        began, line, error = time.monotonic(), sitting.line, None
        pause = pause_before(sitting)
        try:
            await asyncio.to_thread(sitting.beat, line.now)
        except Exception as caught:
            error = caught
        while self._table.sitting is sitting and sitting.line is line and not sitting.paused:
            due = began + pause / self._table.speed
            if due <= time.monotonic():
                break
            await self._sleep_until(due)
        self._table.show_beat(sitting, error)

    async def _sleep_until(self, due: float) -> None:
        """Sleep, but no longer than until the next `wake`."""
        self._woken.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), due - time.monotonic())
