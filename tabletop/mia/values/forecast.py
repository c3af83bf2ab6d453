"""The law's chance to win, supposing that we know which player is the Agent.

A vote and a Killer's guess are worked out. What the later rounds hold is fitted to games between
default bots, by `benchmarks/fit_mia_values.py`.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import comb, exp, log, sqrt
from typing import NamedTuple

from tabletop.mia.parts import SCORE_TO_WIN
from tabletop.mia.values import fitted

BLURRED = 8
"""The sharpness of a vote that more clues will come before: see `named`."""

LEVEL = 1.15
"""Suspicions within this ratio count as level. One gesture that is seen makes about 1.7."""

CLEARED = 0.05
"""About what is left of the suspicion of a player who votes as only the Newsboy would."""


class Standing(NamedTuple):
    """How a game stands for the law, with the seats left out.

    Attributes:
        rivals: For each other hidden player, the gang's suspicion of them over that of the Agent.
            The highest comes first.
        rate: The chance of a bust in an ordinary round.
        showing: How much oftener the gang sees a signalling Agent move than a player who is still.
        killers: How many Killers are hidden.
        newsboy: Whether he is hidden, and likewise the `bartender`.
        cut_off: Whether the Agent's tile has left the player who has the codes.
    """

    busts: int
    smuggled: int
    rivals: tuple[float, ...]
    rate: float
    showing: float
    killers: int
    newsboy: bool
    bartender: bool
    cut_off: bool
    can_reconnect: bool
    final_vote: bool

    @property
    def votes_left(self) -> int:
        return SCORE_TO_WIN - self.busts - (not self.final_vote)


def named(
    suspicion: Mapping[int, float],
    sharpness: float,
    ballot: int | None = None,
    pull: float = 0,
) -> dict[int, float]:
    """Return each candidate's chance to be voted out.

    It goes by their suspicion to the power of `sharpness`, and one known `ballot` adds its `pull`
    to the log odds.

    >>> named({1: 0.5, 2: 0.25, 3: 0.25}, sharpness=3)
    {1: 0.8, 2: 0.1, 3: 0.1}
    """
    top = max(suspicion.values())
    odds = {seat: (p / top) ** sharpness for seat, p in suspicion.items()}
    if ballot in odds:
        odds[ballot] *= exp(pull)
    total = sum(odds.values())
    return {seat: weight / total for seat, weight in odds.items()}


def sway(voters: int, has_ring: bool) -> float:
    """Return how much one ballot counts, before the fitted scale: less in a larger gang."""
    return (1.5 if has_ring else 1) / sqrt(voters)


def escape(rivals: tuple[float, ...], sharpness: float, guesses: int = 1) -> float:
    """Return the chance that so many guesses, each at a prime suspect, all miss the Agent."""
    weights, chance = [min(rival, 50) ** sharpness for rival in rivals], 1.0
    for gone in range(guesses):
        chance *= 1 - 1 / (1 + sum(weights[gone:]))
    return chance


@lru_cache(maxsize=4096)
def after_search(now: Standing, found: bool, sharpness: float) -> float:
    """Return the law's chance once the search is over."""
    if not found:
        return between_rounds(now._replace(smuggled=now.smuggled + 1), after_vote=False)
    if not now.votes_left:
        return 1
    missed = escape(now.rivals, sharpness)
    return missed and missed * after_vote(now._replace(busts=now.busts + 1))


def after_vote(now: Standing) -> float:
    """Return the law's chance if the vote that is at hand falls on the Agent's first rival.

    The Newsboy's ballot, for the least suspect, clears him, so that he is no more use as cover.
    """
    rivals, everybody = list(now.rivals[1:]), (*now.rivals, 1)
    is_level = max(everybody) < LEVEL * min(everybody)  # his ballot is then like any other
    is_cover = now.newsboy and rivals and rivals[-1] > 2 * CLEARED * rivals[0]
    if is_cover and not is_level:
        rivals.append(CLEARED * rivals.pop(len(rivals) // 2))  # a middling suspect stands for him
    return after_reveal(now._replace(rivals=tuple(sorted(rivals, reverse=True))))


def hunted(now: Standing) -> float:
    """Return the law's chance when a Killer is about to expose a prime suspect (M23)."""
    missed = escape(now.rivals, BLURRED)
    return missed and missed * after_reveal(now._replace(rivals=now.rivals[1:]))


@lru_cache(maxsize=4096)
def after_reveal(now: Standing) -> float:
    """Return the law's chance when a rival has been picked, whose tile may be a Killer's (M23)."""
    quiet = between_rounds(now, after_vote=True)
    killer = min(1, now.killers / (len(now.rivals) + 1))
    if not killer:
        return quiet
    return (1 - killer) * quiet + killer * hunted(now._replace(killers=now.killers - 1))


def between_rounds(now: Standing, after_vote: bool) -> float:
    """Return the law's chance before the next round, and before any ability or restriction."""
    if SCORE_TO_WIN in (now.busts, now.smuggled):
        return float(now.busts == SCORE_TO_WIN)
    if len(now.rivals) < now.votes_left:
        return 0
    told = features(now, after_vote)
    return 1 / (1 + exp(-sum(fitted.WEIGHTS[name][now.votes_left] * told[name] for name in told)))


def features(now: Standing, after_vote: bool) -> dict[str, float]:
    """Return what the fitted part of the forecast goes by."""
    votes, hidden = now.votes_left, len(now.rivals) + 1
    busts_first = _race(now.rate, SCORE_TO_WIN - now.busts, SCORE_TO_WIN - now.smuggled)
    both = min(max(busts_first * escape(now.rivals, 1, votes), 0.001), 0.999)
    prime = 1 - escape(now.rivals, BLURRED)
    return {
        "constant": 1,
        "log odds of three busts, and of escaping votes by suspicion": log(both / (1 - both)),
        "chance of three busts before three loads": busts_first,
        "log chance of escaping blind votes": log(max(1 - votes / hidden, 0.01)),
        "chance of escaping the votes, were they held now": escape(now.rivals, BLURRED, votes),
        "the Agent is the prime suspect": prime,
        "the same, with two loads through": prime * (now.smuggled == SCORE_TO_WIN - 1),
        "the Agent's share of the suspicion": 1 / (1 + sum(now.rivals)),
        "loads through": now.smuggled,
        "Killers per hidden player": now.killers / hidden,
        "Newsboys per hidden player": now.newsboy / hidden,
        "Bartenders per hidden player": now.bartender / hidden,
        "the Agent is cut off": now.cut_off,
        "the same, for good": now.cut_off and not now.can_reconnect,
        "how much a signal shows": now.showing,
        "a vote has just been held": after_vote,
    }


@lru_cache(maxsize=256)
def _race(rate: float, busts: int, loads: int) -> float:
    """Return the chance of so many `busts` before so many `loads`."""
    return sum(comb(busts + n - 1, n) * rate**busts * (1 - rate) ** n for n in range(loads))
