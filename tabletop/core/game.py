"""A game: its options and its rules, apart from any one play of it."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any, ClassVar, Generic, NamedTuple

from tabletop.core import own_rules
from tabletop.core.bots import Bot
from tabletop.core.moves import Move, named
from tabletop.core.pending import Pending
from tabletop.core.rules import Rulebook
from tabletop.core.seats import listing
from tabletop.core.staging import Setup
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
    that is no house rule of ours, and "people only" one that seats no bots. "since" is the first
    version of the saved game to have it: it is saved only when it is not at its default.

    Attributes:
        own_rules: Classes that add a card or a role, or replace a step of the rules.
    """

    name: ClassVar[str]
    """The short name that saved games use: "neko" or "mia"."""
    title: ClassVar[str]
    rules: ClassVar[Rulebook]
    phases: ClassVar[tuple[Phase, ...]]
    cast: ClassVar[tuple[str, ...]]
    """What the seats are called until the players give their names."""
    setups: ClassVar[type[Setup] | None] = None
    """What `stage` takes."""

    players: int
    own_rules: Sequence[type] = field(default=(), kw_only=True, metadata={"since": 3})

    def start(self) -> State[V]:
        """Return the game's first state, before anything is dealt."""
        raise NotImplementedError

    def stage(self, **setup: Any) -> State[V]:
        """Return a state that is set out by hand, from the fields of the game's `Setup`.

        Raises ValueError, with the cause, if the position is impossible or the game has no staging.
        """
        if self.setups is None:
            raise ValueError(f"{self.title} has no way to stage a position.")
        return State(self.setups.read(setup).position(self))

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move that a seat or chance could ever make, in a stable order."""
        raise NotImplementedError

    def sample(self, view: V, rng: random.Random) -> State[V]:
        """Return a random state that fits a view: it gives that seat the same view back.

        Raises ValueError if the view is of another game.
        """
        raise NotImplementedError

    def estimate(self, state: State[V]) -> Sequence[float] | None:
        """Return a guess at each seat's payoff, or None if the game has no guess for this state.

        A search uses it to stop early.
        """
        return None

    @property
    def bots(self) -> Mapping[str, Bot]:
        """The built-in bots by name: "default", "random" and any others."""
        raise NotImplementedError

    @property
    def default_bot(self) -> Bot:
        """The built-in bot that is called "default"."""
        return self.bots["default"]

    @property
    def names(self) -> tuple[str, ...]:
        """The players' default names, by seat."""
        return self.cast[: self.players]

    @property
    def options(self) -> dict[str, Any]:
        """The game's options by name: the keywords that make an equal game."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def forgetful_seats(self) -> frozenset[int]:
        """The seats that are meant to forget, and so know things that their events do not say."""
        return frozenset()

    @property
    def hides_turns(self) -> bool:
        """Can it be a secret who is to move? The others' views then say that chance is."""
        return False

    @property
    def roles_on_offer(self) -> tuple[str, ...]:
        """The roles that a person may ask to be dealt."""
        return ()

    def seat_for(self, role: str | None, seat: int) -> int:
        """Return the seat to which a person in `seat` must move to get `role` (None: any)."""
        return seat

    def dealing(self, role: str, seat: int, seed: int) -> tuple[Move, ...]:
        """Return chance's first moves for a deal that gives `seat` this role.

        Raises ValueError if the game has no such role for that seat.
        """
        raise ValueError(f"{self.title} has no roles.")

    def reworded(self, markdown: str) -> str:
        """Return the rulebook's Markdown, changed to agree with this game's options."""
        return markdown

    def in_place_of(self, step: Pending[Any]) -> Pending[Any]:
        """Return the own rule's step that replaces this step, or else the step itself."""
        own = self._replacements.get(type(step))
        return own(*step._values()) if own else step

    @cached_property
    def _replacements(self) -> dict[type | None, type[Pending[Any]]]:
        package = type(self).rules.package
        return {own_rules.replaced_by(rule, package): rule for rule in self.own_rules}

    @property
    def inexact(self) -> str | None:
        """Why beliefs and samples may be wrong in this game, or None if they hold.

        An own rule that moves no card and tells no secret can say so with `exact = True`.
        """
        unknown = [own_rules.title_of(r) for r in self.own_rules if not getattr(r, "exact", False)]
        if not unknown:
            return None
        return f"These odds are estimates: the exact sums take no account of {listing(unknown)}."

    def parse(self, text: str) -> Move | None:
        """Return the move that the text names, legal or not, or None if it names none.

        Letter case and extra spaces do not matter.
        """
        return _moves_by_text(self).get(" ".join(self._tidy(text.lower().split())))

    def implied_by(self, verb: str) -> tuple[str, ...]:
        """Return the moves that a script leaves out after each move with this verb.

        They apply where moves share their verb, as in "vote 2 3 2".
        """
        return ()

    def legal_move(self, text: str, legal: Collection[Move]) -> Move | None:
        """Return the move among `legal` that the text names, or None."""
        move = self.parse(text)
        if move is not None and move in legal:
            return move
        return named(text, legal) if self.own_rules else None  # theirs are not in `all_moves`

    def known_moves(self) -> tuple[Move, ...]:
        """Return the moves that `parse` can read: `all_moves`, or none if they cannot be listed."""
        return self.all_moves()

    def _tidy(self, words: list[str]) -> list[str]:
        """Put words whose order does not matter into the notation's order."""
        return words

    def check_seat(self, seat: object) -> int:
        """Return the seat as a plain int. Raises ValueError if this game has no such seat."""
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

    def _check_own_rules(self) -> None:
        rules = own_rules.checked(self.own_rules, type(self).rules.package)
        object.__setattr__(self, "own_rules", rules)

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
            if field.name == "players"
            or (field.name != "own_rules" and getattr(self, field.name) != field.default)
        ]
        if self.own_rules:
            chosen.append(f"own_rules=[{', '.join(rule.__name__ for rule in self.own_rules)}]")
        return f"{self.name}.Game({', '.join(chosen)})"

    def __getstate__(self) -> dict[str, Any]:
        return self.options  # without what is cached

    def _repr_mimebundle_(self, **_: object) -> Any:
        bundle = self.start()._repr_mimebundle_()
        (bundle[0] if isinstance(bundle, tuple) else bundle)["text/plain"] = repr(self)
        return bundle


@lru_cache(maxsize=64)
def _moves_by_text(game: Game[Any]) -> dict[str, Move]:
    return {" ".join(str(move).lower().split()): move for move in game.known_moves()}


def spelled_out(game: Game[Any], script: str) -> Iterator[str]:
    """Yield a script's moves one by one, as `Match(game, moves=...)` takes them.

    They have `;` or a line between them, and moves of one kind may share their first word.
    """
    for text in filter(None, map(str.strip, script.replace("\n", ";").split(";"))):
        verb, *words = text.split()
        moves = [f"{verb} {word}" for word in words]
        if not moves or game.parse(text) is not None or None in map(game.parse, moves):
            yield text  # a move, or else something for the engine to refuse
            continue
        for move in moves:
            yield move
            yield from game.implied_by(verb)
