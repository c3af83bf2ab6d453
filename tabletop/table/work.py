"""Work that is done a slice at a time, so that a screen with no threads answers in between."""

import time
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from tabletop.core import NotKnown
from tabletop.kit.faults import FaultyGame

T = TypeVar("T")

SLICE_SECONDS = 0.05
REST_SECONDS = 0.01
"""Between two slices, for the clicks that have come meanwhile."""
PROGRESS_SECONDS = 0.4
"""Between two frames that differ only in how far the work has got."""
MAX_STATES = 30_000
"""A screen solves no larger game, as parts of solving cannot be sliced."""


class Work(Generic[T]):
    """Runs a generator that yields the share of it that is done, and returns a result.

    Args:
        then: Is called with this work when it has ended.

    Attributes:
        problem: Why there is no result, if it has ended without one.
    """

    def __init__(
        self,
        slices: Generator[float, None, T],
        then: Callable[["Work[T]"], object] = lambda work: None,
    ) -> None:
        self._slices, self._then = slices, then
        self.share, self.is_done, self.problem = 0.0, False, ""
        self.result: T | None = None

    def advance(self, seconds: float = SLICE_SECONDS) -> None:
        """Work for about so long. An error in a game's own code ends the work, and is raised."""
        until = time.monotonic() + seconds
        try:
            self.share = next(self._slices)
            while time.monotonic() < until:
                self.share = next(self._slices)
        except StopIteration as end:
            self.result = end.value
            self._end()
        except (NotKnown, FaultyGame) as error:
            self._end(str(error))
        except Exception:
            self._end("Something went wrong in working this out.")
            raise

    def _end(self, problem: str = "") -> None:
        self.is_done, self.problem = True, problem
        self._then(self)
