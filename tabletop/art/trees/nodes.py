"""The nodes of a game tree. Each is worked out only when it is looked at."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Final, TypeAlias

from tabletop import games, kit
from tabletop.core import CHANCE, Move, State, View
from tabletop.core.seats import Names
from tabletop.kit.lines import possible
from tabletop.kit.walking import refuse_crash

UNKNOWN: Final = -3
"""The mover at a node that branches on what is secret, and not on a move."""

MAX_NODES = 3_000
"""A search of the tree gives up after so many."""

Number: TypeAlias = float | Fraction
World: TypeAlias = tuple[State[Any], float]
"""A state, and its weight among the others of its node."""


class Node:
    """A node of a game tree: one state, or several guesses at it that are played on together.

    Attributes:
        before: The node above it. None at the root.
        move: The move that leads to it. None below an `UNKNOWN` node.
        odds: The chance of that move, if chance makes it.
        length: How many moves lie between the root and it.
        is_guessed: Its odds are only estimates, and it may lack a rare move.
    """

    def __init__(self, before: Node | None = None, move: Move | None = None) -> None:
        self.before, self.move = before, move
        self.odds: Number | None = None
        self.length: int = before.length + (move is not None) if before else 0
        self.is_guessed: bool = before.is_guessed if before else False
        self.words = ""

    @staticmethod
    def of(worlds: Sequence[World], before: Node | None = None, words: str = "") -> Node:
        """Return a node for these states. No move leads to it, so `words` label its branch."""
        node = Node(before)
        node.worlds, node.words = worlds, words
        return node

    @cached_property
    def worlds(self) -> Sequence[World]:
        """The states that this node stands for. Raises `kit.FaultyGame` if the rules crash."""
        assert self.before and self.move
        earlier = self.before._by_move[self.move]
        try:
            return [(state.play(self.move), weight) for state, weight in earlier]
        except Exception as error:
            moves = tuple(str(node.move) for node in self.line if node.move)
            refuse_crash(earlier[0][0].game, error, moves)

    @property
    def state(self) -> State[Any]:
        return self.worlds[0][0]

    @property
    def is_paid(self) -> bool:
        """Is this an ending whose payoffs the rules set, and not just its winners?"""
        return self.state._position.payoffs is not None

    @property
    def line(self) -> list[Node]:
        """The nodes from the root to this one."""
        nodes = [self]
        while before := nodes[-1].before:
            nodes.append(before)
        return nodes[::-1]

    @cached_property
    def mover(self) -> int | None:
        """A seat, `CHANCE`, None at an ending, or `UNKNOWN` if that depends on a secret."""
        return self.state.to_move if len(self._by_outcome) == 1 else UNKNOWN

    @cached_property
    def view(self) -> View | None:
        """The view of the player who moves here, or None if there is no one such view."""
        if self.mover in (None, CHANCE, UNKNOWN):
            return None
        first, *others = (state.view(self.mover) for state, _ in self.worlds)
        is_sure = not self.is_guessed or (others and all(view == first for view in others))
        return first if is_sure else None

    @cached_property
    def children(self) -> Sequence[Node]:
        if self.mover == UNKNOWN:
            return [Node.of(worlds, self, "perhaps") for worlds in self._by_outcome.values()]
        nodes = [Node(self, move) for move in self._by_move]
        if self.mover is CHANCE and self.is_guessed:
            total = sum(weight for _, weight in self.worlds)
            for node, worlds in zip(nodes, self._by_move.values(), strict=True):
                node.odds = sum(weight for _, weight in worlds) / total
        elif self.mover is CHANCE:
            odds = self.state.chances()
            for node, move in zip(nodes, self._by_move, strict=True):
                node.odds = odds[move]
        return nodes

    @cached_property
    def _by_outcome(self) -> dict[object, list[World]]:
        groups: dict[object, list[World]] = defaultdict(list)
        for state, weight in self.worlds:
            groups[state.to_move, state.payoffs].append((state, weight))
        return groups

    @cached_property
    def _by_move(self) -> dict[Move, list[World]]:
        groups: dict[Move, list[World]] = defaultdict(list)
        for state, weight in self.worlds:
            odds = state.chances() if self.is_guessed else {}
            for move in possible(state):
                groups[move].append((state, weight * float(odds.get(move, 1))))
        return groups

    def label(self, names: Names) -> str:
        """Return the words on the branch that leads here."""
        if self.move is None or self.before is None or self.words:
            return self.words
        state = self.before._by_move[self.move][0][0]
        view = state.view(None if state.to_move is CHANCE else state.to_move)
        return move_label(view, self.move, names)


def below(root: Node, is_open: Callable[[Node], bool]) -> list[Node]:
    """Return the root and all below it, the nearest first, or nothing if they are too many."""
    nodes = [root]
    for node in nodes:
        nodes += node.children if is_open(node) else ()
        if len(nodes) > MAX_NODES:
            return []
    return nodes


def move_label(view: View, move: Move, names: Names) -> str:
    """Return a move in its game's own words, or else in its notation."""
    game = view.game
    if isinstance(game, kit.Game) or game.name not in games.names(kit=False):
        return str(move)
    label: str = games.part(game, "move_words").label(view, move, names)
    return label
