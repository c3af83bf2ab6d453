"""The base classes of a new role. Everybody is told a step's name and docstring, and no more."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from typing import ClassVar

from tabletop.core.own_rules import Addition, name_of
from tabletop.core.pending import Pending
from tabletop.core.values import FrozenDict
from tabletop.mia.parts import ROLES
from tabletop.mia.position import Chance, Decision


class NewDecision(Addition, Decision):
    """A further step of an own rule, at which `seat` chooses. With no `moves`, it `proceed`s."""


class NewChance(Addition, Chance):
    """A further step of an own rule, at which chance chooses: `moves` gives each a weight."""


class NewRole(NewDecision):
    """The ability of a role of your own, whose tile `seat` has just had turned up (M15).

    Give the class to `Game(own_rules=[...])`. Its name is the role's, and its docstring the role
    card's text. Write `moves` and `play` for what its player chooses, and `proceed` for when there
    is nothing to choose.

    Attributes:
        side: "meowfia" or "law". Either way, it stays in the gang.
        request: What its player is asked to do.
        after_last_vote: Does the ability still happen after the third bust (M25)?
    """

    side: ClassVar[str] = "meowfia"
    request: ClassVar[str] = "use your ability"
    after_last_vote: ClassVar[bool] = False


def own_roles(rules: Iterable[type]) -> dict[str, type[NewRole]]:
    """Return the new roles among a game's own rules, by name.

    Raises ValueError at a faulty rule.
    """
    roles = {}
    for rule in rules:
        _check_step(rule)
        if issubclass(rule, NewRole):
            _check_role(rule)
            roles[name_of(rule)] = rule
    return FrozenDict(sorted(roles.items()))


def _check_step(rule: type[Pending]) -> None:  # type: ignore[type-arg]
    name = rule.__name__
    if issubclass(rule, Addition) and not issubclass(rule, NewRole):
        raise ValueError(f"{name} is a further step, so leave it out: another rule starts it.")
    if rule.moves is not Pending.moves:
        if rule.play is Pending.play:
            raise ValueError(f"{name} has moves, so it needs play(self, position, move) too.")
        if rule.mover is Pending.mover:
            raise ValueError(f"{name} has moves, so it needs mover(self, position): who chooses?")


def _check_role(rule: type[NewRole]) -> None:
    name = rule.__name__
    if name_of(rule) in ("policeman", *ROLES):
        raise ValueError(
            f"The game has a role called {name}. Give yours another name, or change that role's"
            " ability by subclassing its step in mia.steps."
        )
    if rule.side not in ("meowfia", "law"):
        raise ValueError(f"{name}'s side is 'meowfia' or 'law', not {rule.side!r} (rule M2).")
    _, *others = inspect.signature(rule).parameters.values()
    for field in others:
        if field.name in NewRole.__annotations__:
            raise ValueError(f"In {name}, write {field.name} = … with no type after its name.")
        if field.default is field.empty:
            raise ValueError(f"{name} is given only its seat, so {field.name} needs a default.")
