"""A game: its options and its rules, apart from any one play of it."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from numbers import Integral
from typing import Any, ClassVar, Generic, NamedTuple

from tabletop.core.bots import Bot
from tabletop.core.moves import Move
from tabletop.core.rules import Rulebook
from tabletop.core.seats import listing
from tabletop.core.state import State, V


class Phase(NamedTuple):
    """One box of a game's phase diagram, and the boxes that can follow it."""

    name: str
    rule: str
    leads_to: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Game(Generic[V]):
    """A game with its options chosen. Every field of a subclass is an option, and is saved.

    A field's metadata tells a form its "label", "choices" and "rule". "published" marks an option
    that is no house rule of ours, and "people only" one that seats no bots.
    """

    name: ClassVar[str]
    """The short name that saved games use: "neko" or "mia"."""
    title: ClassVar[str]
    rules: ClassVar[Rulebook]
    phases: ClassVar[tuple[Phase, ...]]
    cast: ClassVar[tuple[str, ...]]
    """What the seats are called until the players give their names."""

    players: int

    def start(self) -> State[V]:
        """The state before the deal: chance is to move."""
        raise NotImplementedError

    def all_moves(self) -> tuple[Move, ...]:
        """Every move that a seat or chance could ever make, in a stable order."""
        raise NotImplementedError

    def sample(self, view: V, rng: random.Random) -> State[V]:
        """A state that could lie behind the view: it gives that seat the same view back."""
        raise NotImplementedError

    @property
    def bots(self) -> Mapping[str, Bot]:
        """The built-in bots by name: "default", "random" and any others."""
        raise NotImplementedError

    @property
    def default_bot(self) -> Bot:
        return self.bots["default"]

    @property
    def names(self) -> tuple[str, ...]:
        return self.cast[: self.players]

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that make this game again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def roles_on_offer(self) -> tuple[str, ...]:
        """The roles that a person may ask to be dealt."""
        return ()

    def seat_for(self, role: str | None, seat: int) -> int:
        """Where a person in `seat` must sit to be dealt this role. None is whatever comes."""
        return seat

    def dealing(self, role: str, seat: int, seed: int) -> tuple[Move, ...]:
        """Chance's first moves, which give that seat the role."""
        raise ValueError(f"{self.title} has no roles.")

    def parse(self, text: str) -> Move | None:
        """The move that the text names, legal or not. Case and extra spaces are forgiven."""
        return _moves_by_text(self).get(" ".join(self._tidy(text.lower().split())))

    def _tidy(self, words: list[str]) -> list[str]:
        """Put words whose order does not matter into the notation's order."""
        return words

    def check_seat(self, seat: object) -> int:
        if type(seat) is not int and (
            not isinstance(seat, Integral) or isinstance(seat, int)  # NumPy's yes, True no
        ):
            raise ValueError(f"A seat is a number from 0 to {self.players - 1}, not {seat!r}.")
        if not 0 <= int(seat) < self.players:
            raise ValueError(f"There is no seat {seat}: seats go from 0 to {self.players - 1}.")
        return int(seat)

    def _check_players(self, fewest: int, most: int, rule: str) -> None:
        players: object = self.players
        if not isinstance(players, Integral) or not fewest <= int(players) <= most:
            raise ValueError(
                f"{self.title} takes {fewest} to {most} players, not {players!r} (rule {rule})."
            )
        object.__setattr__(self, "players", int(players))

    def _check_option(self, option: str, *allowed: object) -> None:
        value = getattr(self, option)
        if not any(type(value) is type(choice) and value == choice for choice in allowed):
            raise ValueError(
                f"{option} must be {listing(map(repr, allowed), 'or')}, not {value!r}."
            )

    def __repr__(self) -> str:
        chosen = [
            f"{field.name}={getattr(self, field.name)!r}"
            for field in fields(self)
            if field.name == "players" or getattr(self, field.name) != field.default
        ]
        return f"{self.name}.Game({', '.join(chosen)})"

    def _repr_mimebundle_(self, **_: object) -> Any:
        bundle = self.start()._repr_mimebundle_()
        (bundle[0] if isinstance(bundle, tuple) else bundle)["text/plain"] = repr(self)
        return bundle


@lru_cache(maxsize=64)
def _moves_by_text(game: Game[Any]) -> dict[str, Move]:
    return {str(move): move for move in game.all_moves()}
