"""All that is written on a tree's branches and nodes, and the whole tree in words."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from fractions import Fraction

from tabletop import kit
from tabletop.art.lettering import flow, printable, short_names
from tabletop.art.scene import Text
from tabletop.art.trees.folding import Tree
from tabletop.art.trees.marks import Marks, Value
from tabletop.art.trees.nodes import UNKNOWN, Node, Number
from tabletop.core import CHANCE
from tabletop.core.seats import listing
from tabletop.kit.view import amount

SIZE = 15
"""The size of all the lettering but the title."""
MAX_LETTERS = 80
_MAX_FRACTION = 9  # letters


@dataclass(eq=False)
class Twig:
    """One branch as it is drawn, with the node at its end. With no node it stands for the rest.

    Attributes:
        share: The odds or the probability of its move.
        face: The mover's initial, or how the game has ended.
        folded: How many branches are folded into its node.
        is_stacked: Its label lies above its line, and its `share` below.
    """

    node: Node | None
    column: int
    label: list[str]
    share: str = ""
    face: list[str] = field(default_factory=list)
    value: str = ""
    folded: str = ""
    twigs: list[Twig] = field(default_factory=list)
    is_stacked: bool = False
    has_value_below: bool = False
    y: float = 0

    @property
    def mover(self) -> int | None:
        return self.node.mover if self.node else None


class Labels:
    """The `twigs` of a tree, each before those below it, and its information `sets` of them."""

    def __init__(self, tree: Tree, marks: Marks, width: float) -> None:
        self._tree, self._marks, self._width = tree, marks, width
        self.names = short_names(tree.names, 11 * SIZE, SIZE)
        self.initials = _initials(self.names)
        self.ends = [node for node in tree.nodes() if node.mover is None and node.worlds]
        values = [*marks.values.values(), *(node.state.payoffs for node in self.ends)]
        largest = max((abs(float(each)) for value in values for each in value), default=0)
        self._decimals = max(2, 2 - math.floor(math.log10(largest or 1)))
        is_zero_sum = all(
            len(it) == 2 and abs(sum(map(float, it))) <= 1e-9 * largest for it in values
        )
        self.valued = 1 if is_zero_sum and not marks.is_working else len(self.names)
        """How many seats' values are shown: one, where the other's is its opposite."""
        self.twigs: list[Twig] = []
        self._grow(tree.root, 0)
        by_node = {twig.node: twig for twig in self.twigs}
        self.sets = [[by_node[node] for node in nodes] for nodes in tree.information_sets()]

    def _grow(self, node: Node, column: int) -> Twig:
        twig = Twig(
            node, column, self._lines(_cut(node.label(self.names), node)), self._share(node)
        )
        twig.face = self._face(node)
        if twig.share and "".join(twig.label)[-1:].isdigit():  # or two numbers would run together
            twig.share = f"({twig.share})"
        if value := self._marks.values.get(node):
            twig.value = numbers(value[: self.valued], self._decimals)
        self.twigs.append(twig)
        twig.twigs = [self._grow(child, column + 1) for child in self._tree.branches(node)]
        left_out = len(node.children) - len(twig.twigs)
        if left_out and twig.twigs:
            twig.twigs.append(Twig(None, column + 1, [f"and {left_out:,} more"]))
            self.twigs.append(twig.twigs[-1])
        elif left_out:
            twig.folded = f"{left_out:,}"
        return twig

    def _lines(self, words: str, bold: bool = False) -> list[str]:
        return [it.text for it in flow(Text(0, 0, words, SIZE, bold=bold), self._width)]

    def _share(self, node: Node) -> str:
        if node.odds is not None and node.is_guessed:
            return f"≈{node.odds:.0%}" if node.odds >= 0.01 else "<1%"
        if node.odds is not None:
            exact = str(node.odds)
            return exact if len(exact) <= _MAX_FRACTION else f"≈{float(node.odds):.3g}"
        if node not in self._marks.probabilities:
            return ""
        share = self._marks.probabilities[node]
        if share is not None and self._marks.are_observed:
            return f"{float(share):.0%}"
        if isinstance(share, Fraction) and len(str(share)) <= _MAX_FRACTION:
            return str(share)
        return "?" if share is None else numbers([share], 2)

    def _face(self, node: Node) -> list[str]:
        if node.mover is not None:
            signs = {CHANCE: "", UNKNOWN: "?"} | dict(enumerate(self.initials))
            return [signs[node.mover]]
        if not node.worlds:
            return []
        if node.is_paid:
            return self._lines(numbers(node.state.payoffs), bold=True)
        winners = [self.names[seat] for seat in sorted(node.state.winners)]
        words = f"{listing(winners)} {'win' if winners[1:] else 'wins'}" if winners else "no winner"
        return self._lines(words, bold=True)

    def who(self, node: Node) -> str:
        """Return who moves at a node, and for whom if it is chance that does."""
        if node.mover is CHANCE:
            is_kit = isinstance(self._tree.game, kit.Game) and node.worlds
            seat = getattr(node.state._position.pending[0], "seat", None) if is_kit else None
            is_seat = type(seat) is int and 0 <= seat < len(self.names)
            return f"Chance for {self.names[seat or 0]}" if is_seat else "Chance"
        return "" if node.mover is None or node.mover == UNKNOWN else self.names[node.mover]

    def in_words(self) -> str:
        """Return the tree as an outline, with a line for each branch."""
        tree = self._tree
        rows = [f"Game tree. {printable(tree.title)}."]
        sets = {twig: n for n, twigs in enumerate(self.sets, 1) for twig in twigs}
        for twig in self.twigs:
            node, facts = twig.node, []
            if node and node.mover is None:
                facts.append(" ".join(twig.face))
            elif node:
                facts.append(f"{self.who(node)} to move" if self.who(node) else "not known")
            facts += (
                [f"worth {twig.value}"] if twig.value and node not in self._marks.withheld else []
            )
            facts += [f"information set {sets[twig]}"] if twig in sets else []
            facts += [f"{twig.folded} folded"] if twig.folded else []
            if node in tree.here:
                facts.append("might be here" if tree.here[1:] else "here")
            label = " ".join(
                [*twig.label, f"({twig.share.strip('()')})"] if twig.share else twig.label
            )
            rows.append("  " * twig.column + " → ".join(filter(None, [label, "; ".join(facts)])))
        return "\n".join([*rows, *tree.notes, *self._marks.notes])


def numbers(value: Value | list[Number], decimals: int | None = None) -> str:
    """Return numbers as a tree shows them: exactly, or to `decimals` unless a fraction is short.

    >>> numbers([Fraction(-1, 18), 0.3333, -0.001], 2), numbers([0.00125, 3.0])
    ('−1/18, 0.33, 0', '0.00125, 3')
    """

    def written(number: Number) -> str:
        is_short = isinstance(number, Fraction) and len(str(number)) <= _MAX_FRACTION
        return amount(number if decimals is None or is_short else round(float(number), decimals))

    return ", ".join(map(written, value)).replace("-", "−")


def _cut(label: str, node: Node) -> str:
    """Return a label that is not too long. Its end is kept, as long labels tend to differ there."""
    limit = MAX_LETTERS if node.move else 2 * MAX_LETTERS
    return label if len(label) <= limit else f"{label[: limit - 21]}…{label[-20:]}"


def _initials(names: tuple[str, ...]) -> list[str]:
    """Return the shortest signs that tell the players apart.

    >>> _initials(("Mikan", "Kuro")), _initials(("Mikan", "Mochi")), _initials(("Firm 1", "Firm 2"))
    (['M', 'K'], ['Mi', 'Mo'], ['1', '2'])
    """
    names = tuple(name.strip() for name in names)
    for part in slice(1), slice(-1, None), slice(2):
        signs = [name[part].title() for name in names]
        is_clear = str.isdigit if part.start else str.isalnum
        if len(set(signs)) == len(names) and all(map(is_clear, signs)):
            return signs
    return [str(seat) for seat in range(len(names))]
