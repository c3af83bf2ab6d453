"""The base classes of a new card.

Everybody sees these steps whole, so keep no secret in a field.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from tabletop.core.own_rules import Addition, name_of
from tabletop.core.pending import Chance, Decision
from tabletop.core.values import FrozenDict
from tabletop.neko.cards import DECK

if TYPE_CHECKING:
    from tabletop.neko.position import Position  # noqa: F401 - named in the bases


class NewDecision(Addition, Decision["Position"]):
    """A further step of an own rule, at which `seat` chooses. With no `moves`, it `proceed`s."""


class NewChance(Addition, Chance["Position"]):
    """A further step of an own rule, at which chance chooses: `moves` gives each a weight."""


class NewAccident(NewDecision):
    """An Accident of your own, which `seat` drew. Give the class to `Game(own_rules=[...])`.

    Its name is the card's, and its docstring the card's rule. Write `moves` and `play` for what
    the drawer chooses, and `proceed` for when there is nothing to choose.
    """


def own_accidents(rules: Iterable[type]) -> Mapping[str, type[NewAccident]]:
    """Return the new Accidents among a game's own rules, by card.

    Raises ValueError at a faulty one.
    """
    found = {name_of(rule): rule for rule in rules if issubclass(rule, NewAccident)}
    for card, rule in found.items():
        name = rule.__name__
        if card in DECK:
            raise ValueError(
                f"The deck has a card called {card}. Give {name} another name, or change that card "
                "by subclassing its step in neko.steps."
            )
        chooses = rule.moves is not NewAccident.moves
        if chooses and rule.play is NewAccident.play:
            raise ValueError(f"{name} has moves, so it needs play(self, position, move) too.")
        if not chooses and rule.proceed is NewAccident.proceed:
            raise ValueError(f"{name} does nothing: write its moves and play, or its proceed.")
        _, *others = inspect.signature(rule).parameters.values()
        if needed := [field.name for field in others if field.default is field.empty]:
            raise ValueError(f"{name} is given only its seat, so {needed[0]} needs a default.")
    return FrozenDict(sorted(found.items()))
