"""What can go wrong, told so that a reader can put it right."""

import re
import traceback
from typing import Any

from tabletop.core.moves import Move
from tabletop.core.rules import HOUSE_MARK, Rule
from tabletop.core.seats import listing


class IllegalMove(ValueError):
    """A move was refused, and nothing changed.

    Attributes:
        text: The move as it was given.
        reason: What is wrong with it.
        rule: The number of the rule that says so, such as "N14".
        nearest: The legal moves most like it. Empty where listing them would tell a secret.
    """

    def __init__(self, text: str, reason: str, rule: Rule, nearest: tuple[Move, ...] = ()) -> None:
        self._arguments = text, reason, rule, nearest
        self.text, self.reason, self.rule, self.nearest = text, reason, rule.number, nearest
        title = rule.title.replace(HOUSE_MARK, "").strip()
        house = f", {HOUSE_MARK} with a house ruling" if rule.has_house_ruling else ""
        offer = f" Try {listing((f'`{move}`' for move in nearest), 'or')}." if nearest else ""
        super().__init__(f"`{text}`: {reason} (Rule {rule.number}: {title}{house}.){offer}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments


class UnreadableMove(IllegalMove):
    """The text is not a move of this game at all."""


class BotError(RuntimeError):
    """A bot raised an error or chose an illegal move. The game stands as it did before.

    Attributes:
        problem: What the bot did, such as "raised KeyError: 'fish'", without its name or seat.
    """

    problem = ""


def describe_error(error: BaseException) -> str:
    """Return an error's kind and message, on one short line.

    >>> describe_error(KeyError("fish"))
    "KeyError: 'fish'"
    """
    summary = traceback.TracebackException.from_exception(error, limit=0)
    message = shortened(str(summary))  # this survives an error whose own __str__ raises
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def shortened(text: str, most: int = 200) -> str:
    """Return the text as one short, printable line, with no memory address: those vary."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", " ".join(text[: 10 * most].split()))
    text = "".join(letter if letter.isprintable() else "?" for letter in text)
    return text if len(text) <= most else text[: most - 1] + "…"
