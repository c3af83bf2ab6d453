"""Run somebody's code, and stop it if it takes too long.

The code runs in a thread of its own while the caller watches the clock. That needs no signals, so
it works on Windows and off the main thread. It guards against mistakes, not against malice.
"""

import contextvars
import ctypes
import math
import sys
import threading
import time
import traceback
from collections.abc import Callable
from numbers import Real
from types import FrameType
from typing import Any, Generic, TypeVar

from tabletop.lab.student_code.tracebacks import Line, loop_around, users_line

T = TypeVar("T")

MOST_STOPS = 5
"""Code that swallows this many `Stop`s is put to sleep for good."""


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

    def __init__(self) -> None:
        # A bare `except:` does catch it. But this runs in the stubborn thread, so it can halt it.
        thread = threading.current_thread()
        if isinstance(thread, _Runner):
            thread.stops += 1
            if thread.stops > MOST_STOPS:
                thread.finished.set()
                threading.Event().wait()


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

    def claim(self, turn: int) -> bool:
        """End a turn. If the player and the watcher both try, exactly one of them succeeds."""
        return self._running.pop(turn, False)


def call_with_limit(function: Callable[..., T], *args: Any, seconds: float = 5.0) -> T:
    """`function(*args)`, or `TimeLimitError` if that takes too long. Its own errors pass through.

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
    """Do the work, unless one turn lasts longer than `seconds`. `tick` marks every look at it."""
    runner = _Runner(work)
    turn, used, then = timer.turn, 0.0, time.monotonic()
    stack: list[tuple[FrameType, int]] = []
    try:
        tick()
        runner.start()
        while not runner.finished.wait(min(seconds / 20, 0.05)):
            tick()
            now = time.monotonic()
            used += min(now - then, seconds / 5)  # a machine that stalls is not the code's fault
            then = now
            if timer.turn != turn:
                turn, used, stack = timer.turn, 0.0, []
            if used > seconds / 2:
                stack = _still_there(stack, runner.stack())
            if used > seconds and timer.claim(turn):
                raise TimeLimitError(seconds, users_line(stack))
    finally:
        runner.halt()
    return runner.result()


def _still_there(
    before: list[tuple[FrameType, int]], now: list[tuple[FrameType, int]]
) -> list[tuple[FrameType, int]]:
    """The calls that have not returned since the last look: the innermost holds the loop."""
    return [new for old, new in zip(before or now, now, strict=False) if old[0] is new[0]]


class _Runner(threading.Thread, Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__(name="tabletop guard", daemon=True)
        self.work, self.caller = work, contextvars.copy_context()
        self.finished = threading.Event()
        self.working = True
        self.stops = 0
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            try:
                self.value = self.caller.run(self.work)
            finally:
                self.working = False
        except BaseException as error:
            self.error = error
        self.finished.set()

    def result(self) -> T:
        if self.error is not None:
            raise self.error
        return self.value

    def stack(self) -> list[tuple[FrameType, int]]:
        frame = sys._current_frames().get(self.ident or 0)
        return list(traceback.walk_stack(frame))[::-1] if frame else []

    def halt(self) -> None:
        """Stop the work. A thread that is blocked, in `sleep` or `input`, stops when it wakes."""
        if self.working and self.ident is not None:
            threading.Thread(target=self._insist, daemon=True).start()
            self.finished.wait(0.5)

    def _insist(self) -> None:
        pause = 0.02
        while self.working and self.is_alive() and not self.finished.is_set():
            thread, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(Stop)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
            self.finished.wait(pause)
            pause = min(pause * 1.3, 5.0)
