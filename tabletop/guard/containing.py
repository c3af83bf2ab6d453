"""What else somebody's code may do to a kernel: flood it with print, exit it, or use its dice."""

import random
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

MOST_LINES, MOST_LETTERS = 200, 20_000

unchecked: dict[str, object] | None = None
"""In a hand-in's process, a lesson's check only leaves its answer here, under its title."""


class _Budget:
    def __init__(self, lines: int) -> None:
        self.lines, self.letters, self.is_spent = lines, MOST_LETTERS, False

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
_lock, _users = threading.Lock(), list[object]()


class _Stream:
    """Other cells and threads print through it as usual."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        if shown := budget.cut(text) if (budget := _budget.get()) else text:
            self.stream.write(shown)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def contained(lines: int = MOST_LINES) -> Iterator[None]:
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
    """The first of any threads puts our stand-ins in place, and the last takes them away."""
    with _lock:
        _users.append(None) if has_come else _users.pop()
        for name in "stdout", "stderr":
            stream = getattr(sys, name)
            if _users and stream and not isinstance(stream, _Stream):
                setattr(sys, name, _Stream(stream))
            elif not _users and isinstance(stream, _Stream):
                setattr(sys, name, stream.stream)
        if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
            vars(shell).update(ask_exit=_exit) if _users else vars(shell).pop("ask_exit", None)


def _exit() -> None:
    """In a notebook, `exit()` would otherwise end the kernel."""
    raise SystemExit


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Many first bots call `random` or `np.random` in place of `rng`. Their games repeat too."""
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
