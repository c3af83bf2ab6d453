"""Run somebody's code, and stop it if it takes too long. It guards against mistakes, not malice.

Once its time is up, `Stop` is raised at every turn of every loop in that code, so even a bare
`except:` cannot go on. `in_thread.py` does this, or in a browser `monitored.py`.
"""

import math
import sys
import time
from collections.abc import Callable
from numbers import Real
from typing import Any, TypeVar

from tabletop.guard.containing import contained
from tabletop.guard.tracebacks import Line, Stack, loop_around

T = TypeVar("T")


class TimeLimitError(TimeoutError):
    """The code was still running when its time was up.

    Attributes:
        line: The loop, or else the line, in which it was stuck.
    """

    def __init__(self, seconds: float, line: Line | None) -> None:
        self.seconds, self.line = seconds, line and loop_around(line)
        where = f", at {self.line}" if line else ""
        super().__init__(f"still running after {seconds:g} s{where}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.seconds, self.line)


class Stop(BaseException):
    """Raised inside code that is out of time. `except Exception` does not catch it."""


class MoveTimer:
    """A chess clock: only the time between one `start` and its `stop` counts."""

    def __init__(self) -> None:
        self.turn = 0
        self._running: dict[int, bool] = {}

    def start(self) -> None:
        self.turn += 1
        self._running[self.turn] = True

    def stop(self) -> None:
        if not self.claim(self.turn):
            raise Stop

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None or issubclass(kind, Exception):
            self.stop()

    def claim(self, turn: int) -> bool:
        """End a turn. If the player and the watcher both try, exactly one of them succeeds."""
        return self._running.pop(turn, False)


class Stopwatch:
    """How much of a limit some code has used. A busy machine is not held against it.

    Processor time is what counts. Code that sleeps or is blocked uses none, so its time is also up
    once it has been idle for the whole of the limit.

    Args:
        processor: Gives the seconds of processor time so far.
    """

    IDLE = 1 / 50
    """Code that gets a smaller share of a processor than this is taken to be waiting."""

    def __init__(self, seconds: float, processor: Callable[[], float]) -> None:
        self._seconds, self._processor = seconds, processor
        self.restart()

    def restart(self) -> None:
        self._then = time.monotonic(), self._processor()
        self._used = self._idle = self._used_while_idle = 0.0

    def share(self, is_charged: bool = True) -> float:
        """The part of the limit that is gone. The work since the last call may go uncharged."""
        now = time.monotonic(), self._processor()
        passed = now[0] - self._then[0]
        worked = max(0, min(now[1] - self._then[1], passed))
        self._then = now
        self._used += worked if is_charged else 0
        self._idle += min(passed, self._seconds / 5)  # the machine itself may have stalled
        self._used_while_idle += worked
        if self._used_while_idle > self._seconds * self.IDLE:
            self._idle = self._used_while_idle = 0.0
        return max(self._used, self._idle) / self._seconds


def call_with_limit(function: Callable[..., T], *args: Any, seconds: float = 5.0) -> T:
    """Return `function(*args)`, or raise its own error, or `TimeLimitError` if it is too slow.

    The seconds are processor time, without that of importing libraries; or else time spent waiting.

    >>> call_with_limit(sorted, "cat", seconds=60)
    ['a', 'c', 't']
    """
    timer = MoveTimer()
    timer.start()
    return supervise(lambda: function(*args), timer, checked_seconds(seconds))


def checked_seconds(seconds: float) -> float:
    given: object = seconds
    if isinstance(given, bool) or not isinstance(given, Real) or math.isnan(given) or seconds <= 0:
        raise ValueError(f"seconds must be a number above 0, not {seconds!r}.")
    return float(seconds)


def supervise(
    work: Callable[[], T], timer: MoveTimer, seconds: float, tick: Callable[[], None] = lambda: None
) -> T:
    """Return the work's result, or raise `TimeLimitError` if one turn lasts over `seconds`.

    `tick` is called each time that the clock is looked at.
    """
    if sys.platform == "emscripten":  # a browser has no threads
        from tabletop.guard import monitored as watcher
    else:
        from tabletop.guard import in_thread as watcher

    with contained():
        return watcher.supervise(work, timer, seconds, tick)


def still_there(before: Stack, now: Stack) -> Stack:
    """The calls that have not returned since the last look: the innermost holds the loop."""
    return [new for old, new in zip(before or now, now, strict=False) if old[0] is new[0]]
