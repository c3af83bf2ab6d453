"""Where a room's bots think: on a thread, under the table's time limit, and behind a set pause."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tabletop.core import BotError
from tabletop.guard.time_limits import call_with_limit
from tabletop.widgets import bot_runner

T = TypeVar("T")


def in_time(bot_call: Callable[[], T]) -> T:
    """The result of one call to a bot. Raises `OutOfTime`, or `BotError` if it calls `exit()`."""
    try:
        return call_with_limit(bot_call, seconds=bot_runner.THINKING_SECONDS)
    except TimeoutError as error:
        raise bot_runner.OutOfTime(f"A bot was stopped: it was {error}.") from None
    except SystemExit:
        raise BotError("A bot called exit() in place of moving.") from None


async def behind_pause(work: Callable[[], T], seconds: float) -> T | Exception:
    """The work's result or its error, after a whole number of pauses: one, unless it is slow.

    How long a bot thinks depends on its secrets, so that must not show.
    """
    loop, began = asyncio.get_running_loop(), time.monotonic()
    outcomes: asyncio.Queue[T | Exception] = asyncio.Queue()

    def run() -> None:
        outcome: T | Exception
        try:
            outcome = work()
        except Exception as error:
            outcome = error
        with suppress(RuntimeError):  # the room has closed
            loop.call_soon_threadsafe(outcomes.put_nowait, outcome)

    # Not the loop's own executor, for which a room that is closing would wait.
    threading.Thread(target=run, name="tabletop bot", daemon=True).start()
    # The limit counts the processor's time, of which a bot that is blocked may use next to none.
    patience = 2 * bot_runner.THINKING_SECONDS
    try:
        async with asyncio.timeout(patience):
            outcome = await outcomes.get()
    except TimeoutError:
        return bot_runner.OutOfTime(f"A bot gave no answer in {patience:g} s.")
    if seconds:
        await asyncio.sleep(seconds - (time.monotonic() - began) % seconds)
    return outcome
