"""The base of a game that is made from data, such as a table of payoffs, and not from code."""

from collections.abc import Sequence
from dataclasses import field
from functools import cached_property, partial
from typing import Any

from tabletop.core.events import OWN_RULE
from tabletop.core.markup import as_markdown
from tabletop.core.rules import Rulebook
from tabletop.core.seating import LONGEST_NAME, checked_names
from tabletop.core.seats import listing
from tabletop.kit.game import Game

MAX_PLAYERS = len(Game.cast)
MAX_COMMENT_LENGTH = 2_000


def data(default: Any) -> Any:
    """Return a field for an option that is the game itself. It is saved, but no form offers it."""
    return field(default=default, metadata={"data": True})


class GameFromData(Game):
    """A game whose options hold all of it, as JSON can, so that its saves open with no code.

    Attributes:
        called: Its title, if not the class's.
        seats: The players' default names, if not our cats'.
        comment: A line of plain text that follows its rules.
    """

    player_counts = range(1, MAX_PLAYERS + 1)
    called: str = data("")
    seats: tuple[str, ...] = data(())
    comment: str = data("")

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__hash__ = GameFromData._cached_hash  # type: ignore[assignment]

    def __post_init__(self) -> None:
        super().__post_init__()
        check_label(self.title if self.called == "" else self.called, "A title")
        if not isinstance(self.seats, tuple):
            raise ValueError(f"names is a list with a name for each seat, not {self.seats!r}.")
        cast = checked_names(self, self.seats) + self.cast[self.players :]
        vars(self).update(title=self.called or self.title, cast=cast)
        if self.comment != "":
            check_label(self.comment, "A comment", MAX_COMMENT_LENGTH)
        rules = f"{self.rules_in_markdown()}\n\n{as_markdown(self.comment)}".rstrip()
        vars(self)["rules"] = Rulebook("", f"**{OWN_RULE} The game.** {rules}\n")

    def rules_in_markdown(self) -> str:
        """Return the rules of this one game, whose first paragraph introduces it."""
        return type(self).rules[OWN_RULE].text

    def _who_is_who(self, names: Sequence[str]) -> list[tuple[str, str]]:
        pairs = zip(self.names, names, strict=False) if self.seats else ()
        return [(part, name) for part, name in pairs if part != name]

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self.options.values()))

    def _cached_hash(self) -> int:
        return self._hash  # every state's hash asks for it, and the data may be large

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.options), ()

    def __repr__(self) -> str:
        return f"<{self.title}: a game for {listing(self.names)}>"


def check_label(label: object, what: str, most: int = LONGEST_NAME) -> None:
    """Raise ValueError unless the label is one short line of text."""
    if not (isinstance(label, str) and label.strip() and len(label) <= most):
        raise ValueError(f"{what} is text of 1 to {most} letters, not {label!r:.120}.")
    if any(
        letter < " " or "\x7f" <= letter <= "\x9f" or "\ud800" <= letter <= "\udfff"
        for letter in label
    ):
        raise ValueError(f"{what} must be one line of printable text, unlike {label!r}.")
