"""A time limit with no thread, for the browser: the user's code looks at the clock as it runs.

`sys.monitoring` (Python 3.12) calls us at each loop and call in that code, and in no library's. So
one long call into a library, such as `sum(range(10**12))`, is not stopped.
"""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any, TypeVar

from tabletop.guard.time_limits import MoveTimer, Stop, TimeLimitError, still_there
from tabletop.guard.tracebacks import Stack, in_library, users_line

T = TypeVar("T")

_TOOL = 4  # one of the two numbers that Python reserves for nobody
_watches: list["_Watch"] = []
"""A check may call a league, so one limit can lie inside another."""


def supervise(
    work: Callable[[], T], timer: MoveTimer, seconds: float, tick: Callable[[], None]
) -> T:
    watch = _Watch(timer, seconds, tick)
    tick()
    try:
        with _watching(watch):
            result = work()
    except Stop:
        if watch.error is None:
            raise
    if watch.error:  # even if the code has swallowed the `Stop`, and then ended
        raise watch.error
    return result


class _Watch:
    def __init__(self, timer: MoveTimer, seconds: float, tick: Callable[[], None]) -> None:
        self.timer, self.seconds, self.tick = timer, seconds, tick
        self.turn, self.used, self.then = timer.turn, 0.0, time.monotonic()
        self.stack: Stack = []
        self.error: Exception | None = None

    def look(self, now: float) -> None:
        passed, self.then = now - self.then, now
        self.used += passed
        if self.timer.turn != self.turn:
            self.turn, self.used, self.stack = self.timer.turn, 0.0, []
        try:
            self.tick()
        except Exception as error:
            self.error = error
        if self.used > self.seconds / 2:
            self.stack = still_there(self.stack, [*traceback.walk_stack(sys._getframe(2))][::-1])
        if self.used > self.seconds and self.timer.claim(self.turn):
            self.error = TimeLimitError(self.seconds, users_line(self.stack))


def _on_event(code: CodeType, *_: int) -> object:
    if in_library(code.co_filename):
        return _monitoring.DISABLE
    now = time.monotonic()
    for watch in _watches:
        if watch.error is None and now - watch.then > watch.seconds / 50:
            watch.look(now)
        if watch.error:  # at every event from now on, so that a bare `except:` cannot go on
            raise Stop
    return None


_monitoring: Any = getattr(sys, "monitoring", None)


@contextmanager
def _watching(watch: _Watch) -> Iterator[None]:
    events = _monitoring.events
    if _monitoring.get_tool(_TOOL) is None:
        _monitoring.use_tool_id(_TOOL, "tabletop")
        for event in events.JUMP, events.PY_START:
            _monitoring.register_callback(_TOOL, event, _on_event)
    _watches.append(watch)
    _monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
    try:
        yield
    finally:
        _watches.pop()
        if not _watches:
            _monitoring.set_events(_TOOL, 0)
