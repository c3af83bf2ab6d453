"""Gambit's two formats as plain records: a `Tree` for `.efg`, and a `Table` for `.nfg`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count, product
from typing import NamedTuple, TypeAlias

from tabletop.core import CHANCE
from tabletop.core.seating import LONGEST_NAME, as_read
from tabletop.core.seats import counted
from tabletop.files import limits
from tabletop.files.errors import LoadError
from tabletop.files.gambit.tokens import Tokens
from tabletop.files.record import printable
from tabletop.files.text import too_large
from tabletop.kit.from_data import MAX_COMMENT_LENGTH, MAX_PLAYERS
from tabletop.kit.matrices import MAX_CELLS, MAX_PAYOFF

Payoffs: TypeAlias = tuple[Fraction, ...]

_MAX_DENOMINATOR = 10 ** (2 * limits.MAX_GAMBIT_DIGITS)
_ROUNDING = Fraction(1, 10**6)
"""How far a probability may be out: older files write a third as 0.333333."""


class Heading(NamedTuple):
    """What both formats begin with. `notes` says where the file was not taken to the letter."""

    title: str
    names: tuple[str, ...]
    comment: str
    notes: list[str]


@dataclass(eq=False)
class InformationSet:
    """Nodes that their mover cannot tell apart. Chance has such sets too, with `odds`."""

    mover: int
    number: int
    name: str
    moves: tuple[str, ...]
    odds: tuple[Fraction, ...]
    nodes: list[Node] = field(default_factory=list, repr=False)


@dataclass(eq=False, repr=False)
class Node:
    """One node of a tree.

    Attributes:
        number: Its place in the file, from 0.
        move: The move that leads to it.
        choice: Its information set, or None at an ending.
        payoffs: The sum of the outcomes on the way here, its own included.
    """

    number: int
    parent: Node | None
    depth: int
    move: str
    choice: InformationSet | None
    payoffs: Payoffs
    children: dict[str, Node] = field(default_factory=dict)

    @property
    def odds(self) -> Fraction:
        """The probability of the move that leads here, or 1 if it is not chance's."""
        choice = self.parent.choice if self.parent else None
        return choice.odds[choice.moves.index(self.move)] if choice and choice.odds else Fraction(1)


@dataclass(eq=False, repr=False)
class Tree:
    heading: Heading
    nodes: list[Node]
    sets: list[InformationSet]


class Table(NamedTuple):
    heading: Heading
    payoffs: dict[tuple[str, ...], Payoffs]


def parse(text: str) -> Tree | Table:
    """Return the game in an `.efg` or `.nfg` text. Raises `LoadError`, with the line."""
    if len(text.encode()) > limits.MAX_GAMBIT_BYTES:
        raise too_large(limits.MAX_GAMBIT_BYTES)
    if not text.strip():
        raise LoadError("This is empty: there is no game in it.")
    tokens = Tokens(text)
    kind = tokens.take("EFG or NFG, as in a Gambit file,", lambda it: it.upper() in ("EFG", "NFG"))
    version = "2" if kind.upper() == "EFG" else "1"
    tokens.take(f"the version, {version},", version.__eq__)
    tokens.take("the letter R", lambda token: token.upper() in ("R", "D"))
    title = _one_line(tokens.label("the title"), LONGEST_NAME) or "Untitled game"
    names = tokens.braced("players", lambda: tokens.label("a name"), MAX_PLAYERS)
    if not names:
        tokens.refuse("a game needs at least one player.")
    # A bare number would read badly beside a payoff.
    names = [f"Player {name}" if name.strip().isdigit() else name for name in names]
    heading = Heading(title, _distinct(names, "Player"), "", [])
    game = _TreeReader(tokens, heading).read() if version == "2" else _table(tokens, heading)
    tokens.end()
    return game


class _TreeReader:
    def __init__(self, tokens: Tokens, heading: Heading) -> None:
        self.tokens = tokens
        self.heading = heading._replace(comment=_comment(tokens))
        self.players = len(heading.names)
        self.sets: dict[tuple[int, int], InformationSet] = {}
        self.details: dict[tuple[int, int], list[tuple[str, Fraction]]] = {}
        self.outcomes: dict[int, Payoffs] = {0: (Fraction(0),) * self.players}

    def read(self) -> Tree:
        """Return the tree. The file lists each node before its children, so a stack is enough."""
        nodes: list[Node] = []
        waiting: list[tuple[Node | None, str]] = [(None, "")]
        while waiting:
            nodes.append(node := self._node(len(nodes), *waiting.pop()))
            if node.choice:
                node.choice.nodes.append(node)
                waiting += [(node, move) for move in reversed(node.choice.moves)]
            if len(nodes) + len(waiting) > limits.MAX_NODES:
                self.tokens.refuse(f"there are too many nodes: the limit is {limits.MAX_NODES:,}.")
            if node.depth > limits.MAX_DEPTH:
                self.tokens.refuse(f"the tree is too deep: the limit is {limits.MAX_DEPTH} moves.")
        return Tree(self.heading, nodes, list(self.sets.values()))

    def _node(self, number: int, parent: Node | None, move: str) -> Node:
        tokens = self.tokens
        kind = tokens.take("a node (c, p or t)", lambda it: it.lower() in ("c", "p", "t")).lower()
        tokens.label("the node's name")
        choice = None if kind == "t" else self._set(CHANCE if kind == "c" else self._seat())
        payoffs = self._outcome()
        if parent is None:
            return Node(number, None, 0, move, choice, payoffs)
        if any(parent.payoffs):
            payoffs = tuple(a + b for a, b in zip(parent.payoffs, payoffs, strict=True))
            if any(abs(it) > MAX_PAYOFF or it.denominator > _MAX_DENOMINATOR for it in payoffs):
                tokens.refuse("the outcomes on the way here add up to too long a number.")
        parent.children[move] = Node(number, parent, parent.depth + 1, move, choice, payoffs)
        return parent.children[move]

    def _seat(self) -> int:
        player = self.tokens.whole_number("the player's number")
        if not 1 <= player <= self.players:
            self.tokens.refuse(f"there is no player {player}: they go from 1 to {self.players}.")
        return player - 1

    def _set(self, mover: int) -> InformationSet:
        tokens = self.tokens
        number = tokens.whole_number("the information set's number")
        name, key = _one_line(tokens.optional_label(), LONGEST_NAME), (mover, number)
        if tokens.next != "{":
            if key not in self.sets:
                tokens.refuse(f"information set {number} is new, so its moves must be listed.")
            return self.sets[key]

        def move() -> tuple[str, Fraction]:
            label = tokens.label("a move")
            return label, tokens.number("a probability") if mover is CHANCE else Fraction(0)

        if not (listed := tokens.braced("moves", move, limits.MAX_BRANCHES)):
            tokens.refuse(f"information set {number} has no moves.")
        if self.details.setdefault(key, listed) != listed:
            tokens.refuse(f"information set {number} was given other moves or odds before.")
        if key not in self.sets:
            labels, odds = zip(*listed, strict=True)
            odds = self._odds(odds) if mover is CHANCE else ()
            self.sets[key] = InformationSet(mover, number, name, _distinct(labels, "move"), odds)
        return self.sets[key]

    def _odds(self, odds: Sequence[Fraction]) -> tuple[Fraction, ...]:
        if min(odds) < 0:
            self.tokens.refuse(f"a probability cannot be {min(odds)}.")
        if math.lcm(*(each.denominator for each in odds)) > _MAX_DENOMINATOR:
            self.tokens.refuse("these probabilities add up to too long a fraction.")
        if abs((total := sum(odds, Fraction(0))) - 1) > _ROUNDING * len(odds):
            self.tokens.refuse(f"these probabilities add up to {float(total):g}, not 1.")
        if total != 1 and not self.heading.notes:
            self.heading.notes.append("Rounded probabilities were scaled to add up to exactly 1.")
        return tuple(each / total for each in odds)

    def _outcome(self) -> Payoffs:
        tokens = self.tokens
        number = tokens.whole_number("the outcome's number")
        tokens.optional_label()
        if tokens.next == "{":
            listed = tokens.braced("payoffs", lambda: tokens.number("a payoff"), MAX_PLAYERS)
            payoffs = _for_each_player(tokens, listed, self.players)
            if self.outcomes.setdefault(number, payoffs) != payoffs:
                other = "was given other payoffs before" if number else "must pay nothing"
                tokens.refuse(f"outcome {number} {other}.")
        elif number not in self.outcomes:
            tokens.refuse(f"outcome {number} is new, so its payoffs must be listed.")
        return self.outcomes[number]


def _table(tokens: Tokens, heading: Heading) -> Table:
    players = len(heading.names)
    plans = tokens.braced("players' strategies", lambda: _strategies(tokens), MAX_PLAYERS)
    if len(plans) != players:
        tokens.refuse(
            f"the game has {counted(players, 'player')}, but strategies for {len(plans)}."
        )
    if (cells := math.prod(map(len, plans))) > MAX_CELLS:
        tokens.refuse(f"the table has {cells:,} cells, and the limit is {MAX_CELLS:,}.")
    heading = heading._replace(comment=_comment(tokens))

    def outcome() -> Payoffs:
        tokens.take("a { before an outcome", "{".__eq__)
        tokens.optional_label()
        payoffs = listed()
        tokens.take(f"a }} after {counted(players, 'payoff')}", "}".__eq__)
        return payoffs

    def listed() -> Payoffs:
        return tuple(tokens.number("a payoff") for _ in range(players))

    def numbered() -> Payoffs:
        if (number := tokens.whole_number("an outcome's number")) > len(outcomes):
            tokens.refuse(f"there is no outcome {number}: the file lists {len(outcomes)}.")
        return outcomes[number - 1] if number else (Fraction(0),) * players

    has_outcomes = tokens.next == "{"
    outcomes = tokens.braced("outcomes", outcome, MAX_CELLS) if has_outcomes else []
    # In the file, the first player's strategy changes fastest.
    paid = {cell[::-1]: numbered() if has_outcomes else listed() for cell in product(*plans[::-1])}
    return Table(heading, {cell: paid[cell] for cell in product(*plans)})


def _strategies(tokens: Tokens) -> tuple[str, ...]:
    """Return one player's strategies, which a file either names or just counts."""
    if tokens.next == "{":
        labels = tokens.braced("strategies", lambda: tokens.label("a strategy"), MAX_CELLS)
    elif (number := tokens.whole_number("a number of strategies")) > MAX_CELLS:
        tokens.refuse(f"there are too many strategies: the limit is {MAX_CELLS:,}.")
    else:
        labels = [str(n) for n in range(1, number + 1)]
    if not labels:
        tokens.refuse("each player needs at least one strategy.")
    return _distinct(labels, "move")


def _for_each_player(tokens: Tokens, payoffs: list[Fraction], players: int) -> Payoffs:
    if len(payoffs) != players:
        tokens.refuse(
            f"this has {counted(len(payoffs), 'payoff')} for {counted(players, 'player')}."
        )
    return tuple(payoffs)


# Labels, as people read and type them


def _comment(tokens: Tokens) -> str:
    return _one_line(tokens.optional_label(), MAX_COMMENT_LENGTH)


def _one_line(label: str, most: int) -> str:
    """Return a label as one printable line of at most so many letters."""
    line = " ".join(printable(label).split()).replace("{}", "{ }")  # `tell` puts a name for {}
    return line if len(line) <= most else f"{line[: most - 3].rstrip()}..."


def _distinct(labels: Iterable[str], noun: str) -> tuple[str, ...]:
    """Return labels that are neither empty nor alike, even if letter case is ignored.

    >>> _distinct(["Up", "", "up"], "move")
    ('Up', 'move 2', 'up (2)')
    """
    # In a script of moves, a semicolon ends a move.
    lines = [_one_line(it.replace(";", ","), LONGEST_NAME) for it in labels]
    given = set(map(as_read, lines))
    chosen: dict[str, str] = {}
    copies: dict[str, Iterator[int]] = {}
    for place, line in enumerate(lines, 1):
        stem = text = line if as_read(line) else f"{noun} {place}"
        numbers = copies.setdefault(as_read(stem[: LONGEST_NAME - 10]), count(2))
        while as_read(text) in chosen or (text != line and as_read(text) in given):
            text = f"{stem[: LONGEST_NAME - 10]} ({next(numbers)})"
        chosen[as_read(text)] = text
    return tuple(chosen.values())
