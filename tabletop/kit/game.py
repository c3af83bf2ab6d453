"""The base class of a game that is written with the kit, and the quickest way to a match of one."""

import inspect
import random
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, dataclass_transform

from tabletop import core
from tabletop.core import Bot, Match, Move, Phase, State, random_bot
from tabletop.core.events import OWN_RULE
from tabletop.core.moves import named
from tabletop.core.own_rules import name_of
from tabletop.core.rules import Rulebook
from tabletop.core.seats import listing
from tabletop.kit.exploring import every_move, forget_if_edited, is_constant_sum, states_behind
from tabletop.kit.faults import FaultyGame
from tabletop.kit.position import Position
from tabletop.kit.view import View
from tabletop.kit.walking import GameTooLarge

defined: dict[tuple[str, str], type["Game"]] = {}
"""By name and module, newest last, so that running a cell again is enough to open its saves."""

_NUMBERED = re.compile(r"^([A-Z]\d+) ([^.\n]+\.)", re.MULTILINE)


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True, repr=False)
class Game(core.Game[View]):
    """The base class of a game of your own: subclass it, and write `set_up`.

    Its fields, with their defaults, are the game's options. Making a game with bad options raises
    ValueError.

    The subclass's docstring is the rulebook. A line that starts like "K2 Betting." is a numbered
    rule, which steps and events cite with `rule = "K2"`.

    Attributes:
        title: By default from the class's name, or from its module's if it is called `Game`.
        public: The names of the position's attributes that every view shows: "pot bets".
        private: Those that are tuples by seat, of which each seat's view shows its own.
        player_counts: How many may play, such as `range(2, 5)`. By default, just `players`,
            which is 2, or else the fewest of these.
    """

    public: ClassVar[str] = ""
    private: ClassVar[str] = ""
    player_counts: ClassVar[Sequence[int]] = ()
    phases = (Phase("play", OWN_RULE, ("end",)), Phase("end", OWN_RULE, ()))
    cast: ClassVar[tuple[str, ...]] = (
        *("Mikan", "Kuro", "Yuki", "Tora", "Hana"),
        *("Sora", "Fuku", "Ringo", "Chai", "Nori"),
    )

    players: int = 2

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own, package = vars(cls), cls.__module__.rpartition(".")[0]
        module = cls.__module__.rpartition(".")[2].strip("_").replace("_", "-")
        is_bare = not cls.__doc__ and all(key.startswith("__") for key in own)
        is_unnamed = cls.__name__ == "Game" and module != "main"
        name = own.get("name") or (module if is_unnamed else name_of(cls))
        cls.name = re.sub(r"\W+", "-", name.lower())  # it goes into the names of files
        spelt = cls.__name__ if name == name_of(cls) else cls.name
        cls.title = own.get("title") or _title(spelt)
        if cls.__doc__ or not hasattr(cls, "rules"):
            text = _NUMBERED.sub(r"\n**\1 \2**", inspect.cleandoc(cls.__doc__ or ""))
            cls.rules = Rulebook(package, f"**{OWN_RULE} {cls.title}.** {text}\n")
        if "players" not in own and cls.player_counts and cls.players not in cls.player_counts:
            cls.players = min(cls.player_counts)
        if "players" in own:  # `players = 3`, with no type, is meant as the option too
            cls.__annotations__ = {"players": int, **inspect.get_annotations(cls)}
        dataclass(frozen=True, repr=False)(cls)
        # Unpickling a cell's class makes a bare stand-in for it, which must not take its place.
        if not (is_bare and (cls.name, cls.__module__) in defined):
            defined.pop((cls.name, cls.__module__), None)
            defined[cls.name, cls.__module__] = cls

    def __post_init__(self) -> None:
        counts = self.player_counts or [type(self).players]
        if self.players not in counts or self.players not in range(1, len(self.cast) + 1):
            allowed = listing(map(str, counts), "or")
            raise ValueError(f"{self.title} takes {allowed} players, not {self.players!r}.")
        if self.own_rules:
            raise ValueError(f"{self.title} takes no own_rules: change its own code instead.")
        # One spelling for each option, so that a game equals the one that its save gives back.
        for option, value in self.options.items():
            if type(getattr(type(self), option, None)) in (int, float) and isinstance(value, str):
                raise ValueError(f"{option} must be a number, not {value!r}.")
            object.__setattr__(self, option, _as_tuples(value))
        object.__setattr__(self, "players", int(self.players))

    def set_up(self, position: Position) -> None:
        """Give the position its first attributes, and its first steps with `position.then`."""
        raise NotImplementedError(f"{self.title} needs a method `set_up(self, position)`.")

    def picture(self, view: View, names: Sequence[str]) -> Any:
        """Return or yield shapes from `tabletop.art` that draw a view, 460 wide and 300 high.

        The default returns None, and the view is then shown in words.
        """
        return None

    def _who_is_who(self, names: Sequence[str]) -> list[tuple[str, str]]:
        """Return the name of each part that the rules speak of, and of whoever is playing it."""
        return []

    def start(self) -> State[View]:
        """Return the first state, as `set_up` makes it."""
        position = Position(self)
        self.set_up(position)
        return State(position)

    @cached_property
    def has_winners(self) -> bool:
        """Whether the highest payoff wins: only if the payoffs always add up to the same.

        A game of over 5,000 states is judged by a sample, unless it says `has_winners = False`.
        """
        try:
            forget_if_edited(self)
        except TypeError:  # an option such as a dict cannot be a cache's key
            return is_constant_sum.__wrapped__(self)
        return is_constant_sum(self)

    @property
    def bots(self) -> Mapping[str, Bot]:
        return {"default": random_bot, "random": random_bot}

    def all_moves(self) -> tuple[Move, ...]:
        """Return every move, found by trying every line of play.

        A large game must write its own, for the adapters. Raises `GameTooLarge` or `FaultyGame`.
        """
        forget_if_edited(self)
        moves = every_move(self)
        if moves is None:
            raise GameTooLarge(f"{self.title} is too large to list its moves: write `all_moves`.")
        return moves

    def known_moves(self) -> tuple[Move, ...]:
        """Return the moves that `parse` can read, or none if they cannot be listed.

        Unlike `all_moves` it raises nothing, since a game with a fault can still be played.
        """
        try:
            if type(self).all_moves is Game.all_moves:
                return every_move(self, refuses=False) or ()
            return self.all_moves()
        except (GameTooLarge, FaultyGame):
            return ()

    def legal_move(self, text: str, legal: Collection[Move]) -> Move | None:
        return named(text, legal)

    def sample(self, view: View, rng: random.Random) -> State[View]:
        """Return a random state that gives this view, supposing that players moved at random.

        It tries every line of play that fits. Raises `GameTooLarge`, `FaultyGame`, or ValueError if
        no line gives the view.
        """
        if not isinstance(view, View) or view.game != self:
            raise ValueError(f"{self!r} can sample only from a view of that same game.")
        forget_if_edited(self)
        try:
            states, chances = states_behind(view)
        except GameTooLarge as error:
            raise GameTooLarge(f"{error} Write its own `sample(self, view, rng)`.") from None
        if not states:
            raise ValueError(f"No line of play of {self.title} gives this view.")
        return rng.choices(states, chances)[0]


def _title(name: str) -> str:
    """Return a class's or a module's name as a title. Capitals that stand together are kept.

    >>> _title("HighCard"), _title("RPS"), _title("BigRPSDuel"), _title("one-round")
    ('High card', 'RPS', 'Big RPS duel', 'One round')
    """
    words = re.split(r"[-_]|(?<=[^A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", name)
    text = " ".join(w if w.isupper() and len(w) > 1 else w.lower() for w in words if w)
    return text[:1].upper() + text[1:]


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value


def new_match(
    kind: type[Game],
    /,
    *,
    seat: int = 0,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    **options: Any,
) -> Match[View]:
    """Return a match with you in `seat`, against the default bot. Options go to the game."""
    return against_bots(kind(**options), seat, seed, names)


def against_bots(
    game: Game, seat: int = 0, seed: int | None = None, names: Sequence[str] | None = None
) -> Match[View]:
    """Return a match of this game with you in `seat`, and the default bot in every other."""
    others = set(range(game.players)) - {game.check_seat(seat)}
    return Match(game, seed, dict.fromkeys(others, "default"), names=names)
