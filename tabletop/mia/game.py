"""MeowMeow Mia and its options."""

import random
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, ClassVar

from tabletop import core
from tabletop.core import Bot, InexactWarning, Move, Phase, State
from tabletop.core.rules import Rulebook
from tabletop.mia import switches
from tabletop.mia.bots import default_bot
from tabletop.mia.moves import Deal, all_moves
from tabletop.mia.own_rules import NewRole, own_roles
from tabletop.mia.parts import LAW_ROLES, PARTS, POLICEMAN, ROLES, USUAL_ROLES
from tabletop.mia.position import Position
from tabletop.mia.reasoning.guessing import guess
from tabletop.mia.reasoning.sampling import sample
from tabletop.mia.round import NewRound
from tabletop.mia.setting_up import Connection, Dealing, deal
from tabletop.mia.staging import Setup
from tabletop.mia.strong import strong_bot
from tabletop.mia.switches import Odds, Probability
from tabletop.mia.view import View


def _about(label: str, rule: str) -> dict[str, Any]:
    """Return the metadata that a form needs to offer an option."""
    return {"label": label, "rule": rule}


@dataclass(frozen=True, repr=False)
class Game(core.Game[View]):
    """MeowMeow Mia, for 5 to 10 players.

    Odds may be given as fractions, floats or text. They are kept exactly, as text such as "1/4".

    Raises ValueError for a bad option.

    Attributes:
        bartender: The Bartender replaces one Guard (M1).
        in_person: People at a real table do the body language (M26).
        roles: House rule: the tiles besides the Policeman's. None takes M1's.
        subtle_odds: House rule: the chances that a subtle gesture is seen by all, by the
            Policeman alone, and by nobody (M8).
        bold_odds: House rule: the same for a bold gesture.
        fidget_odds: House rule: the chance that a player who keeps still fidgets (M8).
        final_vote: House rule: if False, the third bust wins at once, with no vote (M25).
        own_rules: A `NewRole` takes a Guard's place, unless `roles` names it. A subclass of one of
            `mia.steps` replaces that step.

    >>> Game(players=5, bartender=True).tiles
    ('agent', 'boss', 'counselor', 'bartender')
    """

    name: ClassVar[str] = "mia"
    title: ClassVar[str] = "MeowMeow Mia"
    rules: ClassVar[Rulebook] = Rulebook("tabletop.mia")
    setups: ClassVar[type[Setup]] = Setup
    cast: ClassVar[tuple[str, ...]] = (
        *("Tora", "Mochi", "Kuro", "Yuki", "Hana"),
        *("Sora", "Fuku", "Ringo", "Chai", "Nori"),
    )
    phases: ClassVar[tuple[Phase, ...]] = (
        Phase("deal", "M1", ("connection", "smuggling")),
        Phase("connection", "M5", ("smuggling",)),
        Phase("smuggling", "M6", ("interrogation",)),
        Phase("interrogation", "M7", ("search",)),
        Phase("search", "M9", ("vote", "reconnection", "smuggling", "end")),
        Phase("reconnection", "M10", ("connection", "smuggling")),
        Phase("vote", "M13", ("run-off", "ability", "restriction", "end")),
        Phase("run-off", "M14", ("ability", "restriction", "end")),
        Phase("ability", "M15", ("restriction", "end")),
        Phase("restriction", "M16", ("smuggling",)),
        Phase("end", "M25", ()),
    )

    players: int = field(
        default=7, metadata=_about("Players", "M1") | {"choices": (5, 6, 7, 8, 9, 10)}
    )
    bartender: bool = field(
        default=False,
        metadata=_about("The Bartender replaces a Guard", "M24") | {"published": True},
    )
    in_person: bool = field(
        default=False,
        metadata=_about("In person, at a real table", "M26")
        | {"published": True, "people only": True},
    )
    roles: Sequence[str] | None = field(default=None, metadata=_about("Face-down roles", "M1"))
    subtle_odds: Sequence[Probability] = field(
        default=("1/4", "1/2", "1/4"), metadata=_about("Subtle: seen by all, police, none", "M8")
    )
    bold_odds: Sequence[Probability] = field(
        default=("3/4", "1/4", "0"), metadata=_about("Bold: seen by all, police, none", "M8")
    )
    fidget_odds: Probability = field(default="1/2", metadata=_about("Chance of a fidget", "M8"))
    final_vote: bool = field(default=True, metadata=_about("A vote after the third bust", "M25"))

    def __post_init__(self) -> None:
        self._check_players(5, 10, "M1")
        self._check_own_rules()
        for option in ("bartender", "in_person", "final_vote"):
            self._check_option(option, False, True)
        if self.roles is not None:
            roles = switches.checked_roles(self.roles, self.players, (*ROLES, *self.own_roles))
            if self.bartender and "guard" not in roles:
                raise ValueError("bartender=True replaces a Guard (rule M1), but roles has none.")
            object.__setattr__(self, "roles", roles)
        _ = self.tiles  # an own role that has no place is refused now
        for option in ("subtle_odds", "bold_odds"):
            object.__setattr__(self, option, switches.checked_odds(option, getattr(self, option)))
        fidget = switches.checked_probability("fidget_odds", self.fidget_odds)
        object.__setattr__(self, "fidget_odds", str(fidget))

    @cached_property
    def tiles(self) -> tuple[str, ...]:
        """M1: the tiles that are dealt face down."""
        tiles = list(self.roles or USUAL_ROLES[: self.players - 1])
        if self.bartender:
            tiles[tiles.index("guard")] = "bartender"
        for role, rule in self.own_roles.items():
            if role in tiles:
                continue
            if "guard" not in tiles:
                raise ValueError(
                    f"{rule.__name__} takes a Guard's place, and no Guard is left. Name all the"
                    f" tiles, as in roles=['agent', {role!r}, …] (rule M1)."
                )
            tiles[tiles.index("guard")] = role
        return tuple(sorted(tiles, key=(*ROLES, *self.own_roles).index))

    @cached_property
    def own_roles(self) -> Mapping[str, type[NewRole]]:
        """The new roles among `own_rules`, by name."""
        return own_roles(self.own_rules)

    @cached_property
    def law_roles(self) -> tuple[str, ...]:
        """M2: the tiles of the law."""
        return *LAW_ROLES, *(role for role, rule in self.own_roles.items() if rule.side == "law")

    @cached_property
    def odds(self) -> Odds:
        """The odds of fidgets and of being noticed, as the weights that chance moves by."""
        return Odds.of(self.subtle_odds, self.bold_odds, self.fidget_odds)

    def start(self) -> State[View]:
        return State(self._set_up())

    def _set_up(self) -> Position:
        position = Position(self)
        position.then(Dealing(self.tiles), Connection(), NewRound())
        return position

    def all_moves(self) -> tuple[Move, ...]:
        return *all_moves(self.players), *map(Deal, self.own_roles)

    def implied_by(self, verb: str) -> tuple[str, ...]:
        """Return the moves that a script leaves out after an answer: the player keeps still."""
        return ("pose still", "fidget none") if verb == "answer" and not self.in_person else ()

    def sample(self, view: View, rng: random.Random) -> State[View]:
        """Return a random state that gives this view, with the tiles drawn by the seat's beliefs.

        With own rules it warns with `InexactWarning`. Raises ValueError for a view of another game,
        or if own rules keep it from finding a state.
        """
        if not isinstance(view, View) or view.game != self:
            raise ValueError(f"{self!r} can sample only from a view of one of its own states.")
        if self.inexact:
            warnings.warn(self.inexact, InexactWarning, stacklevel=2)
        start = partial(view.setup.position, self) if view.setup else self._set_up
        return guess(view, start, rng) if self.own_rules else sample(view, start(), rng)

    @property
    def bots(self) -> Mapping[str, Bot]:
        return {"default": default_bot, "strong": strong_bot, "random": core.random_bot}

    @property
    def roles_on_offer(self) -> tuple[str, ...]:
        return "policeman", *dict.fromkeys(self.tiles)

    def seat_for(self, role: str | None, seat: int) -> int:
        """M1: return the seat to take for a role.

        The Policeman, and nobody else, sits in seat 0.
        """
        return POLICEMAN if role == "policeman" else seat or 1

    def dealing(self, role: str, seat: int, seed: int) -> tuple[Move, ...]:
        return deal(self, {seat: role}, seed)

    def _tidy(self, words: list[str]) -> list[str]:
        if words[:1] == ["swap"]:
            return ["swap", *sorted(words[1:])]
        if words[:1] == ["restrict"] and set(words[1:]) <= set(PARTS):
            return ["restrict", *sorted(words[1:], key=PARTS.index)]
        return words
