"""95% confidence intervals for simulated numbers."""

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple, TypeAlias

Z = NormalDist().inv_cdf(0.975)

Tally: TypeAlias = tuple[int, int]
"""Wins and tries on one deal."""


class Estimate(NamedTuple):
    """A measured value and its 95% interval. A rate is shown as a percentage."""

    value: float
    low: float
    high: float
    is_rate: bool = True

    def covers(self, truth: float) -> bool:
        """Return whether the interval includes this value."""
        return self.low <= truth <= self.high

    def __repr__(self) -> str:
        if math.isnan(self.value):
            return "no games"
        style = ".1%" if self.is_rate else ".1f" if abs(self.value) >= 10 else ".2f"
        return f"{self.value:{style}} ({self.low:{style}} to {self.high:{style}})"


def wilson(wins: float, tries: float) -> Estimate:
    """Return a rate with Wilson's interval, for independent tries.

    Raises ValueError unless `wins` is from 0 to `tries`.

    >>> wilson(53, 100)
    53.0% (43.3% to 62.5%)
    """
    if not 0 <= wins <= tries:
        raise ValueError(f"wins must be from 0 to tries, not {wins!r} of {tries!r}.")
    return _wilson(wins / tries, tries) if tries else Estimate(math.nan, 0.0, 1.0)


def clustered_rate(deals: Iterable[Tally]) -> Estimate:
    """Return a rate with its interval, for tries that come in groups which share their luck.

    Each group is (wins, tries). Raises ValueError unless its wins are from 0 to its tries.

    The spread between deals says how many independent tries the games are worth, and Wilson's
    interval is taken for that many. It is never narrower than if all were independent.

    >>> clustered_rate([(4, 4), (0, 4)] * 50)  # the deal decides all: 400 games are worth about 100
    50.0% (40.2% to 59.8%)
    """
    tallies = [(wins, tries) for wins, tries in deals if tries]
    if any(not 0 <= wins <= tries for wins, tries in tallies):
        raise ValueError("Each deal is (wins, tries), with wins from 0 to tries.")
    count = len(tallies)
    if not count:
        return wilson(0, 0)
    rate, surprises = _surprises(tallies)
    if count == 1 or rate in (0, 1):  # no spread to go by, so assume the worst
        return _wilson(rate, count)
    variance = sum(surprise**2 for surprise in surprises) / (count * (count - 1))
    tries = sum(tries for _, tries in tallies)
    worth = min(tries, rate * (1 - rate) / variance) if variance else tries
    return _wilson(rate, worth * (Z / _student(count - 1)) ** 2)


def paired_difference(first: Sequence[Tally], second: Sequence[Tally]) -> Estimate:
    """Return one rate minus another, measured on the same deals so that their luck cancels."""
    if not any(tries for _, tries in first) or not any(tries for _, tries in second):
        return Estimate(math.nan, -1.0, 1.0)
    (ours, our_surprises), (theirs, their_surprises) = _surprises(first), _surprises(second)
    gap, count = ours - theirs, len(first)
    if count == 1:
        return Estimate(gap, -1.0, 1.0)
    spread = sum((a - b) ** 2 for a, b in zip(our_surprises, their_surprises, strict=True))
    # Two imagined deals, one won by each side, keep a run of equal deals from looking certain.
    margin = _student(count - 1) * math.sqrt((spread + 2) / (count * (count - 1)))
    return Estimate(gap, max(gap - margin, -1.0), min(gap + margin, 1.0))


def mean_interval(values: Iterable[float]) -> Estimate:
    """Return the mean of independent values, with Student's interval.

    >>> mean_interval([12, 15, 11, 18, 14])
    14.0 (10.6 to 17.4)
    """
    numbers = [float(value) for value in values]
    if len(numbers) < 2:
        return Estimate(numbers[0] if numbers else math.nan, -math.inf, math.inf, is_rate=False)
    mean = fmean(numbers)
    margin = _student(len(numbers) - 1) * stdev(numbers) / math.sqrt(len(numbers))
    return Estimate(mean, mean - margin, mean + margin, is_rate=False)


def _wilson(rate: float, tries: float) -> Estimate:
    pull = Z**2 / tries
    centre = (rate + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull)
    return Estimate(rate, centre - margin if rate else 0.0, centre + margin if rate < 1 else 1.0)


def _surprises(deals: Sequence[Tally]) -> tuple[float, list[float]]:
    """Return the overall rate, and how far each deal lies from it, weighted by the deal's size."""
    all_tries = sum(tries for _, tries in deals)
    rate = sum(wins for wins, _ in deals) / all_tries
    return rate, [(wins - rate * tries) * len(deals) / all_tries for wins, tries in deals]


def _student(freedom: int) -> float:
    """Return the 97.5% point of Student's t, from a table or by Fisher's series (within 0.1%)."""
    if freedom <= 6:
        return (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469)[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / float(freedom) ** power for power, term in enumerate(terms, 1))
