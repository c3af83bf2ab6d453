"""How each built-in bot really picks a clue (N18), and evidence that is marked with that."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import lru_cache
from math import log2
from typing import NamedTuple

from tabletop.neko import events
from tabletop.neko.board.houses import FEATURES, House
from tabletop.neko.reasoning.clues import (
    Clues,
    Evidence,
    Features,
    Habit,
    Knowledge,
    Neighbour,
    picks_evenly,
)
from tabletop.neko.reasoning.deals import joint
from tabletop.neko.view import View


def doubt_after(clues: Clues, house: House, feature: str) -> float:
    """Return the bits of doubt that a clue leaves, for an owner who assumes an even pick."""
    weights = joint((clues.after_visit(house, feature),), 0, picks_evenly).weights
    total = sum(weights.values())
    return sum((-p * log2(p) for p in (weight / total for weight in weights.values())), 0.0)


def evenly(clues: Clues, house: House) -> Neighbour:
    """Return how the greedy and the random bot pick a clue: evenly."""
    return picks_evenly


@lru_cache(maxsize=1 << 10)
def helps_least(clues: Clues, house: House) -> Neighbour:
    """Return how the default bot picks a clue: the first of the matches that leave most doubt."""
    ranking = sorted(FEATURES, key=lambda feature: -doubt_after(clues, house, feature))
    return _by_ranking(tuple(ranking), Fraction(1))


@lru_cache(maxsize=1 << 10)
def often_helps_least(clues: Clues, house: House) -> Neighbour:
    """Return how the search bot picks, as measured: like the default bot half the time."""
    ranking = sorted(FEATURES, key=lambda feature: -doubt_after(clues, house, feature))
    return _by_ranking(tuple(ranking), Fraction(1, 2))


@lru_cache(maxsize=16)
def _by_ranking(ranking: Features, share: Fraction) -> Neighbour:
    def pick(matches: Features) -> dict[str, Fraction]:
        best = min(matches, key=ranking.index)
        return {match: (1 - share) / len(matches) + share * (match == best) for match in matches}

    return pick


class Habits(NamedTuple):
    """What is known of the neighbours at one table.

    Attributes:
        by_seat: Each seat's habit, or None for a person or an unknown bot.
        by_hand: The (seat, feature) of each clue that somebody gave in a bot's place.
    """

    by_seat: tuple[Habit | None, ...] = ()
    by_hand: frozenset[tuple[int, str]] = frozenset()


@dataclass(frozen=True, repr=False)
class InformedView(View):
    """A view, with the habits that all reasoning from it is to assume."""

    habits: Habits


def informed(view: View, habits: Habits) -> View:
    """Return the view for a bot or a sum that knows these habits."""
    if not any(habits.by_seat):
        return view
    return InformedView(*(getattr(view, field.name) for field in fields(View)), habits)  # type: ignore[call-arg]


def marked(known: Knowledge, habits: Habits) -> Knowledge:
    """Return the same knowledge, with each clue marked with how its neighbour picked."""
    pickers = {
        (event.owner, event.house, event.feature): habit(before[event.owner], event.house)
        for event, before in known.history
        if isinstance(event, events.Disclosed)
        and (habit := habits.by_seat[event.seat])
        and (event.seat, event.feature) not in habits.by_hand
    }
    history = tuple((event, _marked(before, pickers, habits)) for event, before in known.history)
    return Knowledge(_marked(known.evidence, pickers, habits), known.seen, history)


def _marked(
    evidence: Evidence, pickers: Mapping[tuple[int, House, str], Neighbour], habits: Habits
) -> Evidence:
    return tuple(
        clues._replace(
            shown=tuple(
                clue._replace(picker=pickers.get((cat, clue.house, clue.feature)))
                for clue in clues.shown
            ),
            habit=habits.by_seat[(cat + 1) % len(evidence)],
        )
        for cat, clues in enumerate(evidence)
    )
