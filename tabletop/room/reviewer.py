"""The room's reviewer: it works out the reviews that phones ask for, one after another.

They are done in slices on the room's own loop, with a rest after each, in which taps are answered.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from tabletop.table.notices import logger
from tabletop.table.work import PROGRESS_SECONDS, REST_SECONDS, Work


class Reviewer:
    """A queue of work, each with the phones that wait for it."""

    def __init__(self) -> None:
        self._waiting: dict[Work[Any], dict[object, Callable[[], None]]] = {}
        self._told_at = 0.0
        self._is_running = False

    def ask(self, work: Work[Any], phone: object, redraw: Callable[[], None]) -> int:
        """Queue some work unless it is done or queued, and return how many others are before it."""
        if work.is_done:
            return 0
        self._waiting.setdefault(work, {})[phone] = redraw
        if not self._is_running:
            self._is_running = True
            asyncio.get_running_loop().call_later(REST_SECONDS, self._advance)
        return list(self._waiting).index(work)

    def forget(self, phone: object) -> None:
        """Stop working for a phone that has shut its review. What is done so far is kept."""
        for work, phones in [*self._waiting.items()]:
            if phones.pop(phone, None) and not phones:
                del self._waiting[work]

    def _advance(self) -> None:
        self._is_running = bool(self._waiting)
        if not self._waiting:
            return
        work = next(iter(self._waiting))
        try:
            work.advance()
        except Exception as error:
            logger.error("A review could not be worked out.", exc_info=error)
        due = [self._waiting[work]] if time.monotonic() > self._told_at + PROGRESS_SECONDS else []
        if work.is_done:  # and all the others move up
            due = [*self._waiting.values()]
            del self._waiting[work]
        for redraw in [redraw for phones in due for redraw in phones.values()]:
            self._told_at = time.monotonic()
            redraw()
        asyncio.get_running_loop().call_later(REST_SECONDS, self._advance)


_reviewers: WeakKeyDictionary[asyncio.AbstractEventLoop, Reviewer] = WeakKeyDictionary()


def reviewer() -> Reviewer:
    """Return the reviewer of the room whose loop is running."""
    return _reviewers.setdefault(asyncio.get_running_loop(), Reviewer())
