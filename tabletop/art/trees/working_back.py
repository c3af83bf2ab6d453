"""Backward induction on a tree that is on show, one node at a time."""

from typing import TYPE_CHECKING

from tabletop.art.trees.folding import Tree
from tabletop.art.trees.labels import numbers
from tabletop.art.trees.marks import Marks
from tabletop.art.trees.nodes import Node
from tabletop.core import CHANCE
from tabletop.core.seats import listing

if TYPE_CHECKING:
    from tabletop.lab.solver.induction import Induction

_MAX_COMPARED = 4


class WorkingBack:
    """The steps of a solution, from the last choices of a tree to its first.

    Attributes:
        done: The nodes whose values have been shown, in that order.
    """

    def __init__(self, tree: Tree, solution: "Induction") -> None:
        self.tree, self._solution = tree, solution
        self.done: list[Node] = []
        tree.here = []

    @property
    def waiting(self) -> list[Node]:
        """The open nodes that have no value yet, the furthest from the root first."""
        nodes = (it for it in self.tree.nodes() if it in self.tree.opened)
        return sorted((it for it in nodes if it not in self.done), key=lambda it: -it.length)

    def step_on(self) -> None:
        self.done += self.waiting[:1]
        self.tree.here = self.done[-1:]
        self.tree.kept.update(self._best(node)[0] for node in self.tree.here if node.view)

    def step_back(self) -> None:
        del self.done[-1:]
        self.tree.here = self.done[-1:]

    def marks(self) -> Marks:
        """Return the best moves and the values so far. Folded nodes begin with theirs."""
        inner = (it for it in self.tree.nodes() if it.children)
        return Marks(
            played={self._best(node)[0] for node in self.done if node.view},
            values={node: self._solution.payoffs_at(node.state) for node in inner},
            is_working=True,
            withheld=set(self.waiting),
        )

    def sentence(self) -> str:
        """Return what the latest step has shown."""
        if not self.done:
            words = "Begin with the last choices, whose results are known, and work back."
            is_folded = len(self.marks().values) > len(self.waiting)
            return f"{words} Folded branches are worked out already." if is_folded else words
        node, names = self.done[-1], self.tree.names
        worth = zip(self._solution.payoffs_at(node.state), names, strict=True)
        value = listing(f"{numbers([paid])} to {name}" for paid, name in worth)
        reason = "Chance moves: weigh its branches by their odds."
        if node.mover is not CHANCE:
            reason = self._choice(node, node.mover or 0)
        return f"{reason} So {'this node' if node.before else 'the whole tree'} is worth {value}."

    def _choice(self, node: Node, seat: int) -> str:
        names, (best, *as_good) = self.tree.names, self._best(node)
        picked = f"“{best.label(names)}”"
        if len(node.children) == 1:
            return f"{names[seat]} can only play {picked}."
        tie = " It is a tie, and we take the first." if as_good else ""
        if len(node.children) > _MAX_COMPARED:
            return f"Of {len(node.children)} moves, {names[seat]} does best with {picked}.{tie}"
        gets = listing(
            f"{numbers([self._solution.payoffs_at(child.state)[seat]])} by “{child.label(names)}”"
            for child in node.children
        )
        return f"{names[seat]} gets {gets}, and picks {picked}.{tie}"

    def _best(self, node: Node) -> list[Node]:
        """Return the branches that are best for the mover, beginning with the solution's own."""
        assert node.view
        paid, policy = self._solution.move_payoffs(node.view), self._solution.policy(node.view)
        most = max(each[node.mover or 0] for each in paid.values())
        best = [it for it in node.children if it.move and paid[it.move][node.mover or 0] == most]
        return sorted(best, key=lambda it: not (it.move and policy[it.move]))
