"""What the theory says of a game: its different equilibria, or why they cannot be given."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from math import dist, isclose, prod
from typing import Any, NamedTuple, TypeAlias

from tabletop.core import Game, Move, View
from tabletop.kit.faults import FaultyGame
from tabletop.kit.labels import labels
from tabletop.kit.walking import GameTooLarge
from tabletop.lab.solver import cfr
from tabletop.lab.solver.equilibria import Equilibrium, equilibria
from tabletop.lab.solver.plans import MAX_STATES
from tabletop.lab.solver.solving import solve
from tabletop.lab.solver.strategies import Strategy
from tabletop.lab.solver.tree import Lasts, Tree

MAX_COMPARED = 200
"""Of more equilibria than this, the rest are only counted."""
_MAX_THINNED = 30
_NEVER = 0.005
"""A situation that is less likely than this counts as never reached by an approximate solution."""

Policy: TypeAlias = Callable[[View], Mapping[Move, Any]]


class Prediction(NamedTuple):
    """One equilibrium, which stands for all those that differ only where play never comes.

    Attributes:
        reached: The situations that play comes to.
        endings: The chance of each way to end.
    """

    strategy: Strategy
    reached: frozenset[View]
    endings: tuple[float, ...]


class Theory:
    """A game's situations and equilibria. It raises nothing for a game that cannot be solved.

    Attributes:
        tree: None if the game cannot be walked.
        labels: A few words for each situation, in the game's own order.
        predictions: The equilibria that lead to different play.
        blends: The pairs of those, by index, of which every blend is an equilibrium too.
        note: What is missing from `predictions`, and why.
    """

    def __init__(self, game: Game[Any], why_none: str = "") -> None:
        self.game, self.note = game, why_none
        self.tree: Tree | None = None
        self.labels: dict[View, str] = {}
        self.predictions: list[Prediction] = []
        self.blends: set[tuple[int, int]] = set()
        if why_none:
            return
        try:
            self.tree = tree = Tree(game, MAX_STATES, exact=True)
        except GameTooLarge:
            self.note = "This game is too large to solve."
        except FaultyGame:
            self.note = "These rules have a fault, so they are not solved: lab.check says where."
        except ValueError:
            self.note = "A player of this game forgets, so it cannot be solved."
        else:
            self.labels = labels(view for own in tree.choices for view in own)
            self._ends: dict[Lasts, float] = defaultdict(float)
            for node in tree.nodes:
                if node.paid:
                    self._ends[node.last] += float(node.chance)
            self._predict(tree, self._solve())

    def _solve(self) -> Sequence[Strategy]:
        game = self.game
        with suppress(GameTooLarge):
            found = equilibria(game)
            if game.players > 2:
                kinds = "only pure equilibria are sought" + ("" if found else ", and there is none")
                self.note = f"With {game.players} players, {kinds}."
            return found
        with suppress(GameTooLarge):
            if found := equilibria(game, pure=True):
                self.note = "This game is too large to list its mixed equilibria."
                return found
        with suppress(GameTooLarge, ValueError):
            solution = solve(game, 1000, most_states=MAX_STATES, progress=False)
            self.note = "This game is too large to list its equilibria: this is the solver's one."
            return [solution]
        self.note = "This game is too large to find its equilibria."
        return []

    def _predict(self, tree: Tree, found: Sequence[Strategy]) -> None:
        if len(found) > MAX_COMPARED:
            self.note += f" Only {MAX_COMPARED} of {len(found):,} equilibria were compared."
        alike: dict[tuple[float, ...], list[Strategy]] = defaultdict(list)
        for each in found[:MAX_COMPARED]:
            alike[tuple(round(p, 12) for p in self.endings(each.policy))].append(each)
        ends = [*alike]
        blends = set(_blends([*alike.values()])) if self.game.players == 2 and ends[1:] else set()
        # A blend of two others says nothing new. Kuhn poker has five such, between its two ends.
        for middle in range(len(ends)) if len(ends) <= _MAX_THINNED else ():
            if any(_is_between(ends[middle], ends[a], ends[b]) for a, b in blends):
                del alike[ends[middle]]
        for endings, group in alike.items():
            best = next((it for it in group if getattr(it, "is_subgame_perfect", True)), group[0])
            self.predictions.append(Prediction(best, self._reached(tree, best), endings))
        kept = {ends.index(endings): number for number, endings in enumerate(alike)}
        self.blends = {(kept[a], kept[b]) for a, b in blends if a in kept and b in kept}

    def odds(self, policy: Policy) -> list[list[float]]:
        """Return a policy as the solver holds one: by seat, the chance of each numbered move."""
        return [
            [1.0, *(float(policy(view)[move]) for view in own for move in view.moves)]
            for own in (self.tree.choices if self.tree else ())
        ]

    def _reaches(self, policy: Policy) -> list[list[float]]:
        assert self.tree
        return [cfr.reach(self.tree, seat, own) for seat, own in enumerate(self.odds(policy))]

    def endings(self, policy: Policy) -> list[float]:
        """Return the chance of each way to end, when all play by this policy."""
        reaches = self._reaches(policy)
        return [chance * _chance_of(last, reaches) for last, chance in self._ends.items()]

    def _reached(self, tree: Tree, strategy: Strategy) -> frozenset[View]:
        reaches = self._reaches(strategy.policy)
        least = 0 if isinstance(strategy, Equilibrium) else _NEVER
        return frozenset(
            node.choice.view
            for node in tree.nodes
            if node.choice and node.chance and _chance_of(node.last, reaches) > least
        )


def _chance_of(last: Lasts, reaches: list[list[float]]) -> float:
    return prod(own[move] for own, move in zip(reaches, last, strict=True))


def _is_between(point: Sequence[float], one: Sequence[float], other: Sequence[float]) -> bool:
    there, on = dist(one, point), dist(point, other)
    return bool(there and on) and isclose(there + on, dist(one, other))


def _blends(groups: list[list[Any]]) -> Iterator[tuple[int, int]]:
    """Yield the pairs of groups in which two equilibria stay so if they swap one player's mix."""
    mixes = [[tuple(frozenset(own.items()) for own in it.plans) for it in all_] for all_ in groups]
    known = {pair for group in mixes for pair in group}
    for (i, ones), (j, others) in combinations(enumerate(mixes), 2):
        if any((a, d) in known and (c, b) in known for a, b in ones for c, d in others):
            yield i, j
