"""Where a room's bots think, and when their moves may be shown."""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from tabletop.guard.time_limits import call_with_limit
from tabletop.table.bot_driver import BotDriver, BotMoves, OutOfTime, Thought
from tabletop.table.scheduler import Job, Scheduler, T


class RoomScheduler(Scheduler):
    """Lets each bot think on a thread of its own, under a time limit."""

    def think(self, job: Job) -> None:
        # Not the loop's own executor, for which a room that is closing would wait.
        threading.Thread(target=job, name="tabletop bot", daemon=True).start()

    def limited(self, work: Callable[[], T], seconds: float, wanted: Callable[[], bool]) -> T:
        return call_with_limit(work, seconds=seconds)


def seconds_to_wait(thought: Thought, speed: float) -> float:
    """Return how long to wait for a thought's moves, or 0. Raises `OutOfTime` if none will come.

    How long a bot thinks depends on its secrets, so it moves after a whole number of pauses.
    """
    waited, pause = time.monotonic() - thought.began, thought.pause / speed
    if thought.is_ready:
        pauses = math.floor((thought.ended - thought.began) / pause) + 1 if pause else 0
        return max(pauses * pause - waited, 0)
    # The limit counts the processor's time, of which a bot that is blocked may use next to none.
    patience = 2 * thought.seconds
    if waited >= patience:
        raise OutOfTime(f"A bot gave no answer in {patience:g} s.")
    return patience - waited


async def wait_for_moves(thought: Thought, speed: float) -> BotMoves:
    """Run a thought, and return its moves when they are due. Raises what `Thought.moves` does."""
    scheduler, is_ready = RoomScheduler(), asyncio.Event()
    BotDriver(scheduler, when_ready=lambda: scheduler.call_in(0, is_ready.set)).run(thought)
    while seconds := seconds_to_wait(thought, speed):
        with suppress(TimeoutError):
            await asyncio.wait_for(is_ready.wait(), seconds)
        is_ready.clear()
    return thought.moves()
