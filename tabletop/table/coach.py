"""The coach: a short tip for each thing, the first time that a player meets it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tabletop.core import View

READING_SECONDS = 4
"""How much longer the bots wait when a new tip has come up."""


class Tip(NamedTuple):
    topic: str
    words: str


class Coach:
    """One seat's tips. They come from that seat's view, so they tell nothing that it may not know.

    Attributes:
        waiting: The tip on show, and those behind it.
        is_new: Did the latest view bring a tip?
    """

    def __init__(self) -> None:
        self.waiting: list[Tip] = []
        self.is_new = False
        self._told: set[str] = set()
        self._view: View | None = None

    def events_known(self, view: View) -> int:
        """Return how many of this view's events are old. A resumed game's past gets no tips."""
        return min(len((self._view or view).log), len(view.log))

    def meet(self, view: View, topics: Iterable[str], tips: Mapping[str, str]) -> None:
        """Queue a tip for each of a new view's topics that has not been explained yet."""
        if view is self._view:
            return
        fresh = [t for t in dict.fromkeys(topics) if t in tips and t not in self._told]
        self._view, self.is_new = view, bool(fresh)
        if fresh:  # those that were never shown are left for their next time
            self._told -= {tip.topic for tip in self.waiting[1:]}
            self._told |= set(fresh)
            self.waiting = [Tip(topic, tips[topic]) for topic in fresh]

    def next_tip(self) -> None:
        del self.waiting[:1]
        self.is_new = bool(self.waiting)
