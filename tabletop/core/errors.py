"""The errors of play, and their wording: a refused move, and a bot's fault."""

from __future__ import annotations

import re
import traceback
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, Any

from tabletop.core.moves import Move
from tabletop.core.rules import HOUSE_MARK, Rule
from tabletop.core.seats import listing

if TYPE_CHECKING:
    from tabletop.core.view import View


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
    """A move was refused because its text is not a move of this game at all."""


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


# Why a move is refused. The words come from a view alone, so they hold no secret.


_MAX_QUOTE_LENGTH = 60


def refusal(view: View, given: object, legal: Sequence[Move]) -> IllegalMove:
    """Return the error for a move that is not legal.

    It suggests the closest of the `legal` moves.
    """
    game = view.game
    move = game.parse(str(given))
    text = _quoted(str(given))
    offer = nearest(text.lower(), legal)
    if view.to_move is None:
        return IllegalMove(text, f"the game is over. {view.prompt()}", game.rules[view.rule])
    if move is None:
        return UnreadableMove(text, _unreadable(view, text), game.rules[view.rule], offer)
    reason, rule = view.objection(move) or (f"that is not legal now. {view.prompt()}", view.rule)
    return IllegalMove(text, reason, game.rules[rule], offer)


def nearest(text: str, moves: Sequence[Move], most: int = 3) -> tuple[Move, ...]:
    """Return the moves that are written most like the text, those with the same verb first."""
    verb = text.partition(" ")[0]

    def likeness(move: Move) -> tuple[bool, float]:
        return move.verb == verb, SequenceMatcher(None, text, str(move)).ratio()

    return tuple(sorted(moves, key=likeness, reverse=True)[:most])


def _unreadable(view: View, text: str) -> str:
    verb = text.lower().partition(" ")[0]
    same_verb = [move for move in view.game.known_moves() if move.verb == verb]
    if same_verb:
        example = nearest(text.lower(), same_verb)[0]
        return f"this game has no such move. `{verb}` is written like `{example}`. {view.prompt()}"
    return f"that cannot be read as a move of {view.game.title}. {view.prompt()}"


def _quoted(text: str) -> str:
    """Return typed text in a form that is short and printable enough for a message."""
    text = " ".join(text.split())
    short = text if len(text) <= _MAX_QUOTE_LENGTH else text[:_MAX_QUOTE_LENGTH] + "…"
    return "".join(letter if letter.isprintable() else "?" for letter in short)
