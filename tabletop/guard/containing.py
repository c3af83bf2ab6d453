"""What else somebody's code may do to a kernel: flood it with print, exit it, or use its dice."""

import random
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

MAX_LINES, MAX_LETTERS = 200, 20_000

unchecked: dict[str, object] | None = None
"""In a hand-in's process, a lesson's check only leaves its answer here, under its title."""


class _Budget:
    def __init__(self, lines: int) -> None:
        self.lines, self.letters, self.is_spent = lines, MAX_LETTERS, False

    def cut(self, text: str) -> str:
        if self.is_spent:
            return ""
        room, self.letters = self.letters, self.letters - len(text)
        self.lines -= text.count("\n")
        self.is_spent = self.lines < 0 or self.letters < 0
        return (
            f"{text[:room]}\n(The rest of the printing is not shown.)\n" if self.is_spent else text
        )


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)
_lock, _users = threading.Lock(), 0


class _Stream:
    """A stand-in for stdout or stderr that cuts guarded code's printing short, and no other."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        if shown := budget.cut(text) if (budget := _budget.get()) else text:
            self.stream.write(shown)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def contained(lines: int = MAX_LINES) -> Iterator[None]:
    """Cut printing short, and let `exit()` raise. Within another of these, nothing changes."""
    if _budget.get():
        yield
        return
    token = _budget.set(_Budget(lines))
    _note_user(True)
    try:
        yield
    finally:
        _note_user(False)
        _budget.reset(token)


def _note_user(has_come: bool) -> None:
    """Count a thread in or out. The stand-ins are in place while any thread is in."""
    global _users
    with _lock:
        _users += 1 if has_come else -1
        for name in "stdout", "stderr":
            stream = getattr(sys, name)
            if _users and stream and not isinstance(stream, _Stream):
                setattr(sys, name, _Stream(stream))
            elif not _users and isinstance(stream, _Stream):
                setattr(sys, name, stream.stream)
        if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
            vars(shell).pop("ask_exit", None)
            if _users:
                shell.ask_exit = _exit


def _exit() -> None:
    """Raise SystemExit, since in a notebook `exit()` would end the kernel."""
    raise SystemExit


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Seed `random` and `np.random` for a while, since many first bots use them and not `rng`."""
    numpy = sys.modules.get("numpy")
    before = random.getstate(), numpy and numpy.random.get_state()
    random.seed(seed)
    if numpy:
        numpy.random.seed(zlib.crc32(seed.encode()))
    try:
        yield
    finally:
        random.setstate(before[0])
        if numpy:
            numpy.random.set_state(before[1])
