"""Estimated beliefs, for own rules that the exact sums cannot allow for.

Deals are drawn and replayed, and those that give the seat's view are counted.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from tabletop.core.moves import Move
from tabletop.core.own_rules import title_of
from tabletop.core.seats import CHANCE, listing
from tabletop.core.state import State

K = TypeVar("K")

FIRST_REPLAYS, SETTLED_REPLAYS, MAX_REPLAYS = 36, 140, 600
"""To see any effect of the rules; one that rests on the answer alone; and to measure any other."""
ENOUGH_FITS, MIN_FITS = 40, 8
"""For each answer that stays possible: with so many it stops, and with fewer it gives no odds."""


class NotKnown(ValueError):
    """The odds that were asked for cannot be worked out, because of one of the game's own rules."""


class NotFollowed(Exception):
    """Replays cannot follow what own rules did. The message is the cause, for `not_known`."""


def not_known(rules: Sequence[type], cause: str) -> NotKnown:
    """Return the `NotKnown` error that names these own rules, and the cause."""
    return NotKnown(f"The odds are not known under {listing(map(title_of, rules))}: {cause}.")


def likelihoods(
    answers: Sequence[K], replay: Callable[[K, random.Random], Fraction]
) -> dict[K, Fraction] | None:
    """Return how likely the view is under each answer, or None if the rules favour no deal.

    Args:
        replay: Plays the game again with a deal that has this answer, and returns the chance that
            the own rules then do what was seen.

    Raises:
        NotFollowed: If too few deals replay to the view.
    """
    found: dict[K, list[Fraction]] = {answer: [] for answer in answers}
    for turn in range(1, 1 + MAX_REPLAYS // len(answers)):
        for answer, weights in found.items():
            # At first every deal differs. Then all answers share their luck, which cancels it.
            is_early = (turn - 1) * len(answers) < FIRST_REPLAYS
            weights.append(replay(answer, random.Random(f"{turn} {answer if is_early else ''}")))
        if turn < 2 or turn * len(answers) < FIRST_REPLAYS:
            continue
        every = {weight for weights in found.values() for weight in weights}
        if any(every) and len(every) == 1:
            return None
        is_settled = all(len({*weights}) == 1 for weights in found.values())
        if is_settled and turn >= MIN_FITS and turn * len(answers) >= SETTLED_REPLAYS:
            break
        if _fits(found) >= ENOUGH_FITS:
            break
    if _fits(found) < MIN_FITS:
        raise NotFollowed("too few deals replay to what was seen")
    return {answer: sum(weights, Fraction(0)) / len(weights) for answer, weights in found.items()}


def _fits(found: Mapping[K, list[Fraction]]) -> float:
    """Return the mean number of fitting replays for each answer that has any.

    This is the effective sample size: replays of little weight count for less.
    """
    possible = [weights for weights in found.values() if any(weights)]
    counts = [sum(weights) ** 2 / sum(w * w for w in weights) for weights in possible]
    return float(sum(counts) / len(counts)) if counts else 0


def fitting_move(
    state: State[Any], fits: Callable[[State[Any]], bool], seat: int | None, rng: random.Random
) -> tuple[Move, Fraction] | None:
    """Return a move that `fits` what `seat` saw, and the chance that such a one is made.

    Another player is taken to choose evenly. A seat's own choice tells it nothing.
    """
    moves = state.moves()
    odds = state.chances() or dict.fromkeys(moves, Fraction(1, len(moves)))
    fitting = {move: p for move, p in odds.items() if fits(state.play(move))}
    if not fitting:
        return None
    [move] = rng.choices(list(fitting), list(fitting.values()))
    is_own = state.to_move is not CHANCE and state.to_move == seat
    return move, Fraction(1) if is_own else sum(fitting.values(), Fraction(0))
