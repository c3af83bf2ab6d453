"""House-rule switches: checking them, and putting them in a form that JSON keeps exactly."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from tabletop.core.seats import listing
from tabletop.core.values import FrozenDict
from tabletop.mia.moves import Fidget, Seen
from tabletop.mia.parts import ONLOOKERS, ROLES, free_gestures

Probability: TypeAlias = Fraction | float | str

_FINEST = 10**9


def checked_roles(roles: object, players: int, known: Sequence[str] = ROLES) -> tuple[str, ...]:
    """Return the tiles besides the Policeman's, in the order of `known`. Raises ValueError."""
    if isinstance(roles, str | Mapping) or not isinstance(roles, Iterable):
        raise ValueError(f"roles is a list of tiles, such as ['agent', 'boss', …], not {roles!r}.")
    tiles = list(roles)
    for role in tiles:
        if role == "policeman":
            raise ValueError("Leave the Policeman out of roles: he always has seat 0 (rule M1).")
        if not isinstance(role, str) or role not in known:
            raise ValueError(f"There is no role {role!r}: choose from {listing(known)}.")
    if len(tiles) != players - 1:
        raise ValueError(
            f"{players} players need {players - 1} roles besides the Policeman, not {len(tiles)}."
        )
    if tiles.count("agent") != 1:
        raise ValueError(
            "roles needs exactly one 'agent': the Policeman connects with one player, and the"
            " gang hunts for one (rules M5 and M18)."
        )
    if tiles.count("newsboy") > 1:
        raise ValueError("roles can have only one 'newsboy': reconnecting reveals one (rule M10).")
    if tiles.count("mistress") > 1:
        raise ValueError("roles can have only one 'mistress': there is one Rose (rule M21).")
    return tuple(sorted(map(str, tiles), key=known.index))


def checked_probability(option: str, value: object) -> Fraction:
    """Return a probability as a fraction: "1/3" and `1 / 3` are both a third. Raises ValueError."""
    problem = f"{option} takes probabilities from 0 to 1, such as '1/4' or 0.25, not {value!r}."
    # Fraction("1e999999999") would work for hours.
    if isinstance(value, bool) or (isinstance(value, str) and "e" in value.lower()):
        raise ValueError(problem)
    try:
        if isinstance(value, float):
            exact = Fraction(value).limit_denominator(_FINEST // 1000)
        else:
            exact = Fraction(value)  # type: ignore[call-overload]
    except (TypeError, ValueError, ZeroDivisionError, OverflowError):
        raise ValueError(problem) from None
    if not 0 <= exact <= 1:
        raise ValueError(problem)
    if exact.denominator > _FINEST:
        raise ValueError(f"{option} cannot be finer than one in {_FINEST:,}.")
    return exact


def checked_odds(option: str, odds: object) -> tuple[str, ...]:
    """Return the chances of `seen all`, `seen police` and `seen none`, as text.

    Raises ValueError.
    """
    is_list = isinstance(odds, Iterable) and not isinstance(odds, str | Mapping | Set)
    given = list(odds) if is_list and isinstance(odds, Iterable) else []
    if len(given) != len(ONLOOKERS):
        raise ValueError(
            f"{option} is three probabilities: seen by all, by the Policeman alone and by nobody,"
            f" such as ('1/4', '1/2', '1/4'), not {odds!r}."
        )
    exact = [checked_probability(option, value) for value in given]
    if sum(exact) != 1:
        raise ValueError(
            f"{option} must add up to 1, not {sum(exact)}: a gesture is seen by all, by the"
            " Policeman alone or by nobody (rule M8)."
        )
    return tuple(map(str, exact))


@dataclass(frozen=True)
class Odds:
    """M8: the odds, as the whole-number weights that chance moves by."""

    onlookers: Mapping[str, Mapping[Seen, int]]
    """For each manner, who notices it."""
    fidget: Fraction

    @staticmethod
    def of(subtle: Sequence[Probability], bold: Sequence[Probability], fidget: Probability) -> Odds:
        onlookers = FrozenDict(subtle=_who_notices(subtle), bold=_who_notices(bold))
        return Odds(onlookers, Fraction(fidget))

    def noticing(self, manner: str) -> list[float]:
        """Return the chances of `seen all`, `seen police` and `seen none`, for one manner."""
        weights = self.onlookers[manner]
        return [weights.get(Seen(by), 0) / sum(weights.values()) for by in ONLOOKERS]

    def fidgets(self, restricted: tuple[str, ...]) -> dict[Fidget, int]:
        """Return the weights of `fidget none` and of each free gesture, all equally likely."""
        free = free_gestures(restricted)
        fidgets, out_of = self.fidget.as_integer_ratio()
        weights: dict[Fidget, int] = {}
        if fidgets < out_of:
            weights[Fidget("none")] = (out_of - fidgets) * len(free)
        if fidgets > 0:
            weights |= {Fidget(gesture): fidgets for gesture in free}
        return weights


def _who_notices(odds: Sequence[Probability]) -> Mapping[Seen, int]:
    """Return a whole-number weight for each `seen` move, leaving out those that cannot happen."""
    chances = {by: Fraction(chance) for by, chance in zip(ONLOOKERS, odds, strict=True)}
    scale = lcm(*(chance.denominator for chance in chances.values()))
    return FrozenDict({Seen(by): int(chance * scale) for by, chance in chances.items() if chance})
