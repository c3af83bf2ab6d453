"""Faults in a game's rules, and how the checker and the tree walk word them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "crash", "dead end", "endless", "changed state", "move text", "leak", "odds"
]

_MAX_MOVES_SHOWN = 60
_MAX_LETTERS = 60


class Fault(NamedTuple):
    """Something wrong with a game.

    Attributes:
        moves: The moves that show it, chance's included: `Match(game, moves=..., wait=True)`.
        other_moves: For a leak, the line that the seat should not be able to tell from that one.
    """

    kind: Kind
    problem: str
    moves: tuple[str, ...]
    other_moves: tuple[str, ...] = ()

    def lines(self) -> list[tuple[str, str]]:
        """Return a label and the moves, as text, for each line of play that shows the fault."""
        lines = [("Moves", _quoted_moves(self.moves))]
        return [*lines, ("And", _quoted_moves(self.other_moves))] if self.kind == "leak" else lines

    def __str__(self) -> str:
        rows = [f"    {label}: {moves}" for label, moves in self.lines()]
        return "\n".join([f"{self.kind.capitalize()}. {self.problem}", *rows])


class FaultyGame(ValueError):
    """The game's rules have a fault, which would make the answer that was asked for wrong.

    Attributes:
        fault: What is wrong, and the moves that show it.
    """

    def __init__(self, title: str, fault: Fault) -> None:
        super().__init__(title, fault)
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.args[0]} has a fault, so no answer could be trusted.\n{self.fault}"


def _quoted_moves(moves: Sequence[str]) -> str:
    if len(moves) > _MAX_MOVES_SHOWN:
        moves = [f"({len(moves) - _MAX_MOVES_SHOWN:,} more)", *moves[-_MAX_MOVES_SHOWN:]]
    return "; ".join(map(_short, moves)) or "none: it shows from the start"


def _short(move: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in " ".join(move.split()))
    return text if len(text) <= _MAX_LETTERS else text[: _MAX_LETTERS - 1] + "…"
