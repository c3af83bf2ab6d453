"""What one seat knows of a game that was written with the kit, and that in words."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from tabletop import core
from tabletop.core import CHANCE, TRUTH
from tabletop.core.events import PublicEvent
from tabletop.core.seats import Names, as_seen_by, listing
from tabletop.kit.snapshots import frozen

_MAX_MOVES_SHOWN = 6


class Paid(PublicEvent):
    """The end of a game that nobody wins."""

    payoffs: tuple[float, ...]

    def sentence(self, names: Names) -> str:
        return f"{listing(f'{names[n]} gets {amount(p)}' for n, p in enumerate(self.payoffs))}."


@dataclass(frozen=True, repr=False, eq=False)
class View(core.View):
    """What one seat knows: the events it saw, and the game's `public` and `private` attributes.

    Attributes:
        facts: Those attributes, as (name, value). Each is also an attribute of the view. A private
            one holds None for the other seats.
    """

    game: Any
    facts: tuple[tuple[str, Any], ...]
    _paid: tuple[float, ...] | None
    _rule: str
    _together: tuple[int, ...] = ()

    def __getattr__(self, name: str) -> Any:
        facts = dict(vars(self).get("facts", ()))
        if name not in facts:
            raise AttributeError(f"This view has no {name!r}: the game does not show it.")
        return facts[name]

    @cached_property
    def _known(self) -> tuple[Hashable, ...]:
        """The key by which views are compared and hashed, with a frozen copy of each fact."""
        facts = tuple(frozen(value) for _, value in self.facts)
        seen = self.seat, self.to_move, self.winners, self._paid, self._rule, self.log, facts
        return self.game, seen, self.moves

    def __eq__(self, other: object) -> bool:
        return self._known == other._known if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._known[1:])

    @property
    def payoffs(self) -> tuple[float, ...]:
        return self._paid or super().payoffs

    @property
    def phase(self) -> str:
        return "end" if self.to_move is None else "play"

    @property
    def rule(self) -> str:
        return self._rule

    def prompt(self, names: Names | None = None) -> str:
        names = names or self.game.names
        if self.to_move is None:
            paid = next((event for event in reversed(self.log) if isinstance(event, Paid)), None)
            return paid.tell(names) if paid else outcome(self.winners, self._paid, names)
        if self.to_move is CHANCE:
            return "Chance is to move."
        words = f"{names[self.to_move]} is to move"
        if len(self._together) > 1 and self.seat == self.to_move:
            others = listing(names[seat] for seat in self._together if seat != self.seat)
            words = f"{names[self.to_move]} chooses, at the same time as {others}"
        elif len(self._together) > 1:
            return f"{listing(names[seat] for seat in self._together)} choose at the same time."
        if not 0 < len(self.moves) <= _MAX_MOVES_SHOWN:
            return f"{words}."
        return f"{words}: {listing(map(str, self.moves), 'or')}."

    def facts_in_words(self, names: Names | None = None) -> list[tuple[str, str]]:
        """Return a label and a text for each fact that this seat knows."""
        names = names or self.game.names
        rows: list[tuple[str, str]] = self.game._who_is_who(names)
        for name, value in self.facts:
            label = name.replace("_", " ")
            if name not in self.game.private.split():
                rows.append((label.capitalize(), _in_words(value)))
                continue
            for seat, own in enumerate(value):
                if self.seat in (seat, TRUTH):
                    rows.append((f"{names[seat]}'s {label}", _in_words(own)))
        return rows

    def describe(self, names: Names | None = None) -> str:
        names = names or self.game.names
        lines = [f"{self.game.title}, {as_seen_by(self.seat, names)}."]
        lines += [event.tell(names) for event in self.events]
        lines += [f"{label}: {text}" for label, text in self.facts_in_words(names)]
        if self.to_move is not None:
            lines.append(self.prompt(names))
        return "\n".join(lines)


def outcome(winners: frozenset[int], payoffs: tuple[float, ...] | None, names: Names) -> str:
    """Return the sentences that say who won, and what each seat was paid.

    >>> outcome(frozenset([1]), (-2, 2), ["Mikan", "Kuro"])
    'Kuro wins. Payoffs: Mikan -2, Kuro +2.'
    """
    who = listing(names[seat] for seat in sorted(winners))
    verb = "wins" if len(winners) == 1 else "win"
    result = f"{who} {verb}." if winners else "It is a draw."
    if not payoffs or not any(payoffs):
        return result
    paid = (f"{names[seat]} {amount(payoff, '+')}" for seat, payoff in enumerate(payoffs))
    return f"{result} Payoffs: {', '.join(paid)}."


def amount(payoff: float | Fraction, plus: str = "") -> str:
    """Return a payoff as text, with no digit lost. `plus` goes before one that is above 0.

    >>> amount(1234567), amount(Fraction(1, 3)), amount(Fraction(-5, 2)), amount(0.1 + 0.2, "+")
    ('1234567', '1/3', '-2.5', '+0.3')
    """
    sign = plus if payoff > 0 else ""
    if payoff == int(payoff):
        return f"{sign}{int(payoff)}"
    if isinstance(payoff, Fraction) and 10**6 % payoff.denominator:
        return f"{sign}{payoff}"
    return f"{sign}{float(payoff):.10g}"


def _in_words(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(_in_words, value)) or "none"
    if isinstance(value, frozenset | set):
        return _in_words(sorted(value, key=str))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
