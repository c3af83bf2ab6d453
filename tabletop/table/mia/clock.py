"""The clock for a discussion. It only tells the time: the room decides when to go on."""

import math
import time
from collections.abc import Callable
from functools import partial

from tabletop.core.markup import Content, button, tag

EXTRA_SECONDS = 30


class Clock:
    """A countdown, which starts when it is made."""

    def __init__(self, seconds: float, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._banked = now, seconds
        self._since: float | None = now()

    @property
    def left(self) -> float:
        spent = 0 if self._since is None else self._now() - self._since
        return max(0, self._banked - spent)

    @property
    def changes_in(self) -> float | None:
        """Seconds until the face shows another time, if it is running."""
        return (self.left % 1 or 1) if self._since is not None and self.left else None

    def face(self) -> Content:
        minutes, seconds = divmod(math.ceil(self.left), 60)
        is_up = not self.left
        return tag(
            "div",
            tag("div", f"{minutes}:{seconds:02}", role="timer", aria_label="Time left"),
            tag("b", "Time is up" if is_up else "", role="status"),
            button("Start clock" if self._since is None else "Stop clock", self._toggle, key="run"),
            button(f"Add {EXTRA_SECONDS} s", partial(self._add, EXTRA_SECONDS), key="add"),
            cls="mia-clock mia-up" if is_up else "mia-clock",
        )

    def _toggle(self) -> None:
        self._banked, self._since = self.left, self._now() if self._since is None else None

    def _add(self, seconds: float) -> None:
        self._banked = self.left + seconds
        self._since = None if self._since is None else self._now()
