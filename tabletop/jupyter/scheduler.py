"""What a kernel adds to the table's timing: threads, and cells that hold up the event loop."""

import threading
import time
from collections.abc import Callable

from tabletop.guard.time_limits import MoveTimer, supervise
from tabletop.table.scheduler import GLIMPSE, Job, Scheduler, T

BURST = 20
"""How many of a cell's moves are drawn at once before the rest come in glimpses."""


class LimitingScheduler(Scheduler):
    """Stops a user's bot that takes too long."""

    def limited(self, work: Callable[[], T], seconds: float, wanted: Callable[[], bool]) -> T:
        def stop_if_unwanted() -> None:
            if not wanted():
                raise TimeoutError("no longer wanted")

        timer = MoveTimer()
        timer.start()
        return supervise(work, timer, seconds, stop_if_unwanted)


class KernelScheduler(LimitingScheduler):
    """Lets bots think on a thread, and draws a cell's moves while the cell is still running."""

    _drawn_until = 0.0
    _reminder: threading.Timer | None = None

    def think(self, job: Job) -> None:
        """Run a bot on another thread, so that a slow one holds up neither cells nor clicks."""
        threading.Thread(target=job, name="tabletop bot", daemon=True).start()

    def follow(self, redraw: Job) -> None:
        now = time.monotonic()
        if not self.can_wait or self._drawn_until < now + BURST * GLIMPSE:
            self._drawn_until = max(self._drawn_until, now) + GLIMPSE
            redraw()
        elif self._reminder is None or not self._reminder.is_alive():
            # Not the loop's timer, which stands still until the cell ends.
            self._reminder = threading.Timer(GLIMPSE, redraw)
            self._reminder.start()
