"""What a solution adds to a tree: each move's probability, the paths played and the values."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Real
from typing import Any, Protocol, TypeAlias

from tabletop import kit
from tabletop.art.trees.folding import PLAYED, Tree
from tabletop.art.trees.nodes import MAX_NODES, UNKNOWN, Node, Number
from tabletop.core import CHANCE, NotKnown

Value: TypeAlias = tuple[Number, ...]

MAX_VALUED = 20_000
_MAX_LENGTH = 200


class Solution(Protocol):
    def policy(self, view: Any) -> Mapping[Any, Any] | None:
        """Return the probability of each move in a view whose own seat is to move."""


@dataclass
class Marks:
    """What is written on a tree, beyond the game itself.

    Attributes:
        probabilities: Of the move that leads to each node. None where the solution has no answer.
        played: The nodes whose branches are drawn thick.
        is_working: These are the steps of backward induction so far.
        withheld: Room is left for these nodes' values, so that nothing shifts when they come.
        are_observed: The probabilities are frequencies. Each sets its branch's thickness.
    """

    probabilities: dict[Node, Number | None] = field(default_factory=dict)
    played: set[Node] = field(default_factory=set)
    values: dict[Node, Value] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_working: bool = False
    withheld: set[Node] = field(default_factory=set)
    are_observed: bool = False


class Play:
    """How a solution plays at the nodes of a tree."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._policies: dict[object, dict[str, Number]] = {}
        self._values: dict[Node, Value | None] = {}
        self._ends: list[Node] = []

    def probability(self, node: Node) -> Number | None:
        """Return the probability of the move that leads to a node, or None if it is not known."""
        before = node.before
        if before is None or before.mover is CHANCE or before.view is None:
            return node.odds
        if before.view not in self._policies:
            self._policies[before.view] = self._ask(before)
        policy = self._policies[before.view]
        return policy.get(str(node.move), 0) if policy else None

    def _ask(self, node: Node) -> dict[str, Number]:
        try:
            answer = self._solution.policy(node.view) or {}
        except (LookupError, ValueError, NotKnown):
            return {}
        legal = {str(child.move) for child in node.children}
        for move, share in answer.items():
            is_share = isinstance(share, Real) and 0 <= float(share) < math.inf
            if str(move) not in legal or not is_share:
                raise ValueError(
                    f"The solution gives `{move}` the probability {share!r}. It must give numbers "
                    f"from 0 up, to legal moves: `{'; '.join(sorted(legal)[:12])}`."
                )
        total = sum(answer.values()) + Fraction(0)
        return {str(move): share / total for move, share in answer.items() if share}

    def values(self, tree: Tree, nodes: Iterable[Node]) -> dict[Node, Value]:
        """Return each seat's expected payoff at each node, where that can be worked out.

        As in the solver, a draw is half a win if two players can only win, lose or draw.
        """
        from tabletop.lab.solver.tree import is_won_lost_or_drawn, result_of  # slow to import

        values = {node: value for node in nodes if (value := self._value(node))}
        ends = [*self._ends, *_some_endings(tree.root)] if tree.game.players == 2 else []
        if not is_won_lost_or_drawn({result_of(end.state) for end in ends}):
            return values
        half = Fraction(1, 2)
        return {node: (half * (1 + a - b), half * (1 + b - a)) for node, (a, b) in values.items()}

    def _value(self, node: Node) -> Value | None:
        if node not in self._values:
            is_in_reach = len(self._values) < MAX_VALUED and node.length < _MAX_LENGTH
            if node.is_guessed or not node.worlds or not (is_in_reach or node.mover is None):
                return None
            self._values[node] = self._work_out(node)
        return self._values[node]

    def _work_out(self, node: Node) -> Value | None:
        if node.mover is None:
            self._ends.append(node)
            return node.state.payoffs
        total: list[Number] = [0] * node.state.game.players
        for child in node.children:
            if (share := self.probability(child)) == 0:
                continue
            if share is None or (value := self._value(child)) is None:
                return None
            total = [so_far + share * each for so_far, each in zip(total, value, strict=True)]
        return tuple(total)

    def marks(self, tree: Tree) -> Marks:
        """Return the marks for the nodes on show."""
        marks, nodes = Marks(), list(tree.nodes())
        for node in nodes:
            before, share = node.before, self.probability(node)
            if (
                before is None
                or before.mover == UNKNOWN
                or (before in marks.played and share and (share >= PLAYED or node.odds))
            ):
                marks.played.add(node)
            if before and before.mover not in (CHANCE, UNKNOWN):
                marks.probabilities[node] = share
        if None in marks.probabilities.values():
            marks.notes.append("A ? is a move for which the solution has no answer.")
        if isinstance(tree.game, kit.Game):  # a cat game has no end in sight
            inner = [node for node in reversed(nodes) if node.mover not in (None, UNKNOWN)]
            marks.values = self.values(tree, inner)
            if len(marks.values) < len(inner) and None not in marks.probabilities.values():
                marks.notes.append("Values that could not be worked out are left out.")
        return marks


def _some_endings(root: Node) -> Iterator[Node]:
    """Yield the endings that a short search finds, played or not."""
    waiting = [root]
    for _ in range(MAX_NODES):
        if not waiting:
            return
        waiting += (node := waiting.pop()).children
        if node.mover is None and node.worlds:
            yield node
