"""What to tell whom in a game from an `.efg` file, which gives only its information sets.

Everybody, the audience too, is told as much of a move as no information set rules out. The rest a
player learns on reaching an information set: whatever all its nodes have in common.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from tabletop.core import CHANCE
from tabletop.core.seats import listing
from tabletop.files.gambit.parsing import InformationSet, Node, Tree

_MAX_LISTED = 12
_MAX_LINES = 4


class Words(NamedTuple):
    """A sentence with a `{}` for the name of each of `seats`."""

    text: str
    seats: tuple[int, ...] = ()


class Fact(NamedTuple):
    """The game's move number `depth` was by `mover`, and one of `moves`: any, if none are given."""

    depth: int
    mover: int
    moves: tuple[str, ...]

    def words(self, start: str = "", chance: str = "Chance", end: str = ".") -> Words:
        who, seats = (chance, ()) if self.mover is CHANCE else ("{}", (self.mover,))
        return Words(f"{start}{who} chose {_either(self.moves) or 'in secret'}{end}", seats)


class Knowledge:
    """Who knows what, at each node of one tree.

    Attributes:
        public: By node, what everybody is told of the move that leads to it: perhaps nothing.
        forgetful: The seats that forget a move of their own, or something that they knew.
        dark: The stories, as numbered below, during which it is a secret who moves and how often.
    """

    def __init__(self, tree: Tree) -> None:
        self._root = tree.nodes[0]
        self.public = _public_facts(tree)
        self.forgetful = {it.mover for it in tree.sets if it.mover is not CHANCE and _forgets(it)}
        # Nodes at which the audience has been told the same have the same number here.
        stories: dict[Hashable, int] = {}
        self._story = {self._root: 0}
        self._sets: dict[int, set[InformationSet]] = defaultdict(set)
        for node in tree.nodes:
            if node.parent:
                story, fact = self._story[node.parent], self.public[node]
                told = (story, fact.words()) if fact else None
                self._story[node] = stories.setdefault(told, len(stories) + 1) if told else story
            if node.choice:
                self._sets[self._story[node]].add(node.choice)
        self.dark = {self._story[node] for node, fact in self.public.items() if fact is None}
        self.dark |= {
            story for story, sets in self._sets.items() if len({it.mover for it in sets}) > 1
        }
        self.news, self._facts = cache(self._news), cache(_common_facts)

    def is_turn_secret(self, node: Node) -> bool:
        """Would it give something away to say who is to move here, or that a move was made?"""
        return node.choice is not None and self._story[node] in self.dark

    def _news(self, choice: InformationSet) -> list[Words]:
        """Return what a player is told on reaching this set: the same at each of its nodes."""
        seat, path = choice.mover, path_to(choice.nodes[0])
        told = {self.public[node] for node in path}
        if seat not in self.forgetful:
            own = [node for node in path if _chooser(node).mover == seat]
            told |= {fact for node in own for fact in [move_to(node), *self._facts(_chooser(node))]}
        news = [_learned(seat, fact, path) for fact in self._facts(choice) if fact not in told]
        if len(self._sets[self._story[choice.nodes[0]]]) == 1:
            return news  # the audience can work out which set this is
        if not self._is_described(choice):
            news.append(_possible_lines(choice))
        name = f" ({choice.name})" if any(map(str.isalpha, choice.name)) else ""
        return [*news, Words(f"{{}} reached information set {choice.number}{name}.", (seat,))]

    def _is_described(self, choice: InformationSet) -> bool:
        """Do its common facts fit this set alone? Not if all it knows is that two coins match."""
        if len({node.depth for node in choice.nodes}) > 1:
            return False
        known, fitting = {fact.depth: fact.moves for fact in self._facts(choice)}, [self._root]
        for depth in range(1, choice.nodes[0].depth + 1):
            children = (child for node in fitting for child in node.children.values())
            fitting = [it for it in children if depth not in known or it.move in known[depth]]
        sets = {node.choice for node in fitting if node.choice}
        return not any(other.mover == choice.mover for other in sets - {choice})


def path_to(node: Node) -> list[Node]:
    """Return the node after each move on the way to this one."""
    path = []
    while node.parent:
        path.append(node)
        node = node.parent
    return path[::-1]


def move_to(node: Node) -> Fact:
    """Return the whole truth about the move that leads to a node."""
    return Fact(node.depth, _chooser(node).mover, (node.move,))


def _chooser(node: Node) -> InformationSet:
    assert node.parent and node.parent.choice
    return node.parent.choice


def _last_move(nodes: Sequence[Node]) -> Fact | None:
    """Return what is true of the last move at all these nodes, or None if its movers differ."""
    choosers = set(map(_chooser, nodes))
    if len({choice.mover for choice in choosers}) > 1:
        return None
    moves = tuple(dict.fromkeys(node.move for node in nodes))
    is_any = len(moves) > 1 and set(moves) == {move for it in choosers for move in it.moves}
    return move_to(nodes[0])._replace(moves=() if is_any else moves)


def _common_facts(choice: InformationSet) -> list[Fact]:
    """Return what is true of the moves so far at all of a set's nodes."""
    steps = zip(*map(path_to, choice.nodes), strict=False)
    return [fact for fact in map(_last_move, steps) if fact and fact.moves]


def _public_facts(tree: Tree) -> dict[Node, Fact | None]:
    """Return what can be said aloud of the move to each node.

    The nodes of an information set must sound alike, and so must their parents, and theirs. Where
    they lie at different depths, the moves since their paths parted cannot be mentioned at all.
    """
    leaders = {node: node for node in tree.nodes}

    def leader(node: Node) -> Node:
        while leaders[node] is not node:
            leaders[node] = leaders[leaders[node]]
            node = leaders[node]
        return node

    unmentioned: set[Node] = set()
    for choice in tree.sets:
        if choice.mover is CHANCE:
            continue
        first = path_to(choice.nodes[0])
        for path in map(path_to, choice.nodes[1:]):
            if len(path) != len(first):
                unmentioned |= set(path) ^ set(first)
                continue
            for one, other in zip(first, path, strict=True):
                leaders[leader(other)] = leader(one)
    alike: dict[Node, list[Node]] = defaultdict(list)
    for node in tree.nodes[1:]:
        alike[leader(node)].append(node)
    facts: dict[Node, Fact | None] = {}
    for nodes in alike.values():
        facts |= dict.fromkeys(nodes, _last_move(nodes) if unmentioned.isdisjoint(nodes) else None)
    return facts


def _forgets(choice: InformationSet) -> bool:
    """Has the player come to this set's nodes by different moves of its own?"""

    def own_moves(node: Node) -> tuple[tuple[InformationSet, str], ...]:
        steps = ((_chooser(it), it.move) for it in path_to(node))
        return tuple(step for step in steps if step[0].mover == choice.mover)

    return len(choice.nodes) > 1 and len(set(map(own_moves, choice.nodes))) > 1


def line_to(node: Node) -> Words:
    """Return every move on the way to a node, as part of a sentence."""
    moves = [move_to(it).words(chance="chance", end="") for it in path_to(node)]
    text = ", then ".join(move.text for move in moves) or "nobody moved"
    return Words(text, tuple(seat for move in moves for seat in move.seats))


def _possible_lines(choice: InformationSet) -> Words:
    lines = [line_to(node) for node in choice.nodes[:_MAX_LINES]]
    more = [f"one of {len(choice.nodes) - len(lines)} more"] if choice.nodes[_MAX_LINES:] else []
    text = "; or ".join([*(line.text for line in lines), *more])
    seats = (seat for line in lines for seat in line.seats)
    return Words(f"{{}} learned that one of these happened: {text}.", (choice.mover, *seats))


def _learned(seat: int, fact: Fact, path: Iterable[Node]) -> Words:
    is_one_of_many = sum(_chooser(node).mover == fact.mover for node in path) > 1
    end = f" at move {fact.depth}." if is_one_of_many else "."
    text, seats = fact.words("{} learned that ", "chance", end)
    return Words(text, (seat, *seats))


def _either(texts: Sequence[str]) -> str:
    if len(texts) > _MAX_LISTED:
        texts = [*texts[: _MAX_LISTED - 2], f"one of {len(texts) - _MAX_LISTED + 2} more"]
    return listing(texts, "or")
