"""Ask a bot for its move, and say what is wrong if it gives none."""

import random
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, Literal, TypeAlias

from tabletop.core import Move, View
from tabletop.guard.time_limits import Stop
from tabletop.guard.tracebacks import (
    Line,
    describe_error,
    line_of,
    loop_around,
    shortened,
    users_line,
)

Kind: TypeAlias = Literal["error", "illegal", "timeout", "crash", "out"]


class BotFault(Exception):
    """Its `args` are the kind of fault, the words that go after the bot's name, and the line."""

    def __init__(self, kind: Kind, problem: str, line: Line | None = None) -> None:
        super().__init__(kind, problem, line)

    def __str__(self) -> str:
        _, problem, line = self.args
        return f"it {problem}" + f" at {line}" * bool(line)


def timed_out(seconds: float, line: Line | None) -> BotFault:
    return BotFault(
        "timeout", f"was still thinking after {seconds:g} s", line and loop_around(line)
    )


def ask(bot: Any, shown: object, view: View, rng: Callable[[], random.Random]) -> Move:
    """The legal move that `bot(shown, rng())` names. Raises `BotFault`."""
    try:
        answer: object = bot(shown, rng())
        if isinstance(answer, Move) and answer in view.moves:
            return answer
        if not isinstance(answer, Move | str):
            problem = f"returned {shortened(repr(answer), 60)}, which is not a move,"
        elif move := view.game.legal_move(str(answer), view.moves):
            return move
        else:
            rule = view.refusal(answer).rule
            problem = f"returned `{shortened(str(answer), 60)}`, which rule {rule} forbids,"
        line = _return_line(lambda: bot(shown, rng()))
    except (KeyboardInterrupt, Stop):
        raise
    except BaseException as error:  # `sys.exit()` too
        raise BotFault("error", f"raised {describe_error(error)}", line_of(error)) from None
    raise BotFault("illegal", problem, line)


def _return_line(call: Callable[[], object]) -> Line | None:
    """Ask a bot again with the same dice, this time watching which `return` it leaves by."""
    returns: list[tuple[FrameType, int]] = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is not call.__code__:
            returns[:] = [*returns[-20:], (frame, frame.f_lineno)]

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception):
            call()
    finally:
        sys.setprofile(before)
    return users_line(returns)
