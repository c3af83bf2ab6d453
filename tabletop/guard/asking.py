"""Ask a bot for its move, and say what is wrong if it gives none."""

import random
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, Literal, TypeAlias

from tabletop.core import BotError, Move, View, bots
from tabletop.core.errors import describe_error
from tabletop.guard.time_limits import Stop
from tabletop.guard.tracebacks import Line, line_of, loop_around, users_line

Kind: TypeAlias = Literal["error", "illegal", "timeout", "crash", "out"]


class BotFault(Exception):
    """Its `args` are the kind of fault, the words that go after the bot's name, and the line."""

    def __init__(self, kind: Kind, problem: str, line: Line | None = None) -> None:
        super().__init__(kind, problem, line)

    def __str__(self) -> str:
        _, problem, line = self.args
        return f"it {problem} at {line}" if line else f"it {problem}"


def timed_out(seconds: float, line: Line | None) -> BotFault:
    return BotFault(
        "timeout", f"was still thinking after {seconds:g} s", line and loop_around(line)
    )


def ask(bot: Any, shown: object, view: View, rng: Callable[[], random.Random]) -> Move:
    """Return the legal move that `bot(shown, rng())` names. Raises `BotFault`, with its line."""
    try:
        return bots.ask(lambda _, dice: bot(shown, dice), view, rng())[0]
    except BotError as error:
        if error.__cause__:
            raise BotFault("error", error.problem, line_of(error.__cause__)) from None
        problem = error.problem
    except (KeyboardInterrupt, Stop):
        raise
    except BaseException as error:  # `sys.exit()` too
        raise BotFault("error", f"raised {describe_error(error)}", line_of(error)) from None
    raise BotFault("illegal", f"{problem},", _return_line(lambda: bot(shown, rng())))


def _return_line(call: Callable[[], object]) -> Line | None:
    """Ask a bot again with the same dice, this time watching which `return` it leaves by."""
    returns: list[tuple[FrameType, int]] = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is not call.__code__:
            returns[:] = [*returns[-20:], (frame, frame.f_lineno)]

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception, SystemExit):
            call()
    finally:
        sys.setprofile(before)
    return users_line(returns)
