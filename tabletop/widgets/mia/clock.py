"""The clock for a discussion. It only tells the time: the room decides when to go on."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tabletop.core.markup import Content, button, tag

EXTRA_SECONDS = 30


class Clock:
    """Counts down from the moment it is made, and calls `tick` whenever its face changes."""

    def __init__(
        self, seconds: float, tick: Callable[[], object], now: Callable[[], float] | None = None
    ) -> None:
        self._tick, self._now = tick, now or time.monotonic
        self._banked = seconds
        self._since: float | None = None
        self._task: asyncio.Task[None] | None = None
        self._start()

    @property
    def left(self) -> float:
        spent = 0 if self._since is None else self._now() - self._since
        return max(0, self._banked - spent)

    def stop(self) -> None:
        self._banked, self._since = self.left, None
        task, self._task = self._task, None
        if task and not task.get_loop().is_closed():
            task.get_loop().call_soon_threadsafe(task.cancel)  # a click may be on another thread

    def face(self) -> Content:
        minutes, seconds = divmod(math.ceil(self.left), 60)
        is_up = not self.left
        return tag(
            "div",
            tag("div", f"{minutes}:{seconds:02}", role="timer", aria_label="Time left"),
            tag("b", "Time is up" * is_up, role="status"),
            button("Start clock" if self._since is None else "Stop clock", self._toggle, key="run"),
            button(f"Add {EXTRA_SECONDS} s", partial(self._add, EXTRA_SECONDS), key="add"),
            cls="mia-clock" + " mia-up" * is_up,
        )

    def _start(self) -> None:
        self._since = self._now()
        with suppress(RuntimeError):  # in plain Python there is no loop, and no page to redraw
            self._task = asyncio.get_running_loop().create_task(self._run())

    async def _run(self) -> None:
        while self.left:
            await asyncio.sleep(self.left % 1 or 1)
            self._tick()

    def _toggle(self) -> None:
        if self._since is None:
            self._start()
        else:
            self.stop()
        self._tick()

    def _add(self, seconds: float) -> None:
        was_running = self._since is not None
        self.stop()
        self._banked += seconds
        if was_running:
            self._start()
        self._tick()
