"""A tree as it is shown: which of its branches are open, and which are folded."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Any

from tabletop.art.trees.nodes import UNKNOWN, Node, Number, below
from tabletop.core import CHANCE, Game
from tabletop.core.seats import Names

MAX_DEPTH = 40
MAX_WHOLE_TIPS = 36
"""A tree with no more tips than this is drawn whole."""
MAX_FOLDED_TIPS = 20
PLAYED = 0.005
"""A move that is less likely than this does not count as played."""
_FIRST_BRANCHES, _LATER_BRANCHES, _MORE_BRANCHES = 8, 3, 12


@dataclass(eq=False)
class Tree:
    """A game tree, and how much of it is on show.

    Attributes:
        seat: If given, the states that it cannot tell apart are joined. Else each mover's are.
        here: The nodes at which the game may stand.
        opened: The most branches that each open node shows.
        kept: Branches that are shown first, where some must be left out.
        on_request: Nodes that stay folded until they are asked for.
    """

    game: Game[Any]
    names: Names
    root: Node
    title: str
    seat: int | None = None
    notes: list[str] = field(default_factory=list)
    here: list[Node] = field(default_factory=list)
    opened: dict[Node, int] = field(default_factory=dict)
    kept: set[Node] = field(default_factory=set)
    on_request: set[Node] = field(default_factory=set)

    def branches(self, node: Node) -> list[Node]:
        """Return the children of a node that are on show, in their own order."""
        if node not in self.opened:
            return []
        best = sorted(node.children, key=lambda child: (child not in self.kept, -(child.odds or 0)))
        shown = set(best[: self.opened[node]])
        return [child for child in node.children if child in shown]

    def nodes(self, top: Node | None = None) -> Iterator[Node]:
        """Yield the nodes on show, each before those below it."""
        yield (node := top or self.root)
        for child in self.branches(node):
            yield from self.nodes(child)

    def information_sets(self) -> list[list[Node]]:
        """Return each group of nodes on show that a player cannot tell apart.

        Two ways to the very same position are not such a group: nothing is hidden there.
        """
        sets: dict[object, list[Node]] = defaultdict(list)
        for node in self.nodes():
            is_idle = node.mover in (None, UNKNOWN, CHANCE) and node not in self.here
            if is_idle or node.is_guessed or not node.worlds:
                continue
            if (view := node.view if self.seat is None else node.state.view(self.seat)) is not None:
                sets[view].append(node)
        return [nodes for nodes in sets.values() if any(it.state != nodes[0].state for it in nodes)]

    def toggle(self, node: Node) -> None:
        """Fold an open node, or open a folded one."""
        if self.opened.pop(node, None) is None:
            self.opened[node] = _width(node, _FIRST_BRANCHES)

    def widen(self, node: Node) -> None:
        """Show more of an open node's branches."""
        self.opened[node] = _width(node, self.opened[node] + _MORE_BRANCHES)

    def open_whole(self, depth: int, max_tips: int = MAX_WHOLE_TIPS) -> bool:
        """Open all to this depth, unless that makes too many tips. Returns whether it did."""
        inner, tips = [self.root], 1
        for node in inner:
            if _can_open(node, depth):
                if (tips := tips + len(node.children) - 1) > max_tips:
                    return False
                inner += node.children
        self.opened = {node: len(node.children) for node in inner if _can_open(node, depth)}
        return True

    def open_some(
        self,
        depth: int,
        max_tips: int = MAX_FOLDED_TIPS,
        likelihood: Callable[[Node], Number] | None = None,
    ) -> None:
        """Open as much as fits, the nearest moves first.

        With `likelihood`, it first follows one telling line to its end, and then opens what lies
        nearest to that end.
        """
        line = [self.root]
        sizes = _sizes(self.root, depth) if likelihood else {}
        while likelihood and _can_open(line[-1], depth):
            line.append(max(line[-1].children, key=lambda it: (likelihood(it), sizes.get(it, 0))))
        self.kept.update(line)
        order, tips = count(), 1
        waiting = [(0, 0, next(order), self.root)]
        while waiting:
            *_, node = heappop(waiting)
            if node in self.on_request or not _can_open(node, depth):
                continue
            is_first = not likelihood and (
                node is self.root or (self.on_request and not node.length)
            )
            played = [it for it in node.children if likelihood and likelihood(it) >= PLAYED]
            self.kept.update(played[: _FIRST_BRANCHES - 1])
            wanted = _FIRST_BRANCHES if is_first else max(_LATER_BRANCHES, len(played) + 1)
            width = _width(node, min(wanted, _FIRST_BRANCHES))
            new_tips = width + (width < len(node.children)) - 1
            if node is self.root or is_first or tips + new_tips <= max_tips:
                self.opened[node], tips = width, tips + new_tips
                for child in self.branches(node):
                    shared = MAX_DEPTH if child in line else sum(it in line for it in child.line)
                    heappush(waiting, (-shared, child.length, next(order), child))


def _can_open(node: Node, depth: int) -> bool:
    is_in_reach = node.length < min(depth, MAX_DEPTH) or node.mover == UNKNOWN
    return is_in_reach and bool(node.children)


def _width(node: Node, wanted: int) -> int:
    """Return how many branches to show. One or two are not worth folding."""
    return len(node.children) if len(node.children) <= wanted + 2 else wanted


def _sizes(root: Node, depth: int) -> dict[Node, int]:
    """Return how many nodes each node has below it, or nothing if there are too many to count."""
    nodes = below(root, lambda node: _can_open(node, depth))
    sizes = dict.fromkeys(nodes, 0)
    for node in reversed(nodes):
        if node.before:
            sizes[node.before] += sizes[node] + 1
    return sizes
