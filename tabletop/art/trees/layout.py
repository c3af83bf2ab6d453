"""Where a tree's branches go: from left to right, with a column for each move.

A column holds, in order: the branches as they fan out, their labels, the dashed lines that join
information sets, and the nodes. Each has its own strip, so no label can overlap another.
"""

from collections import defaultdict
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from tabletop.art.lettering import text_width
from tabletop.art.trees.labels import SIZE, Labels, Twig
from tabletop.art.trees.nodes import Node

LINE = 18
LANE = 8
_MAX_SLACK = 110
_MAX_ROOMY = 12  # tips

Span: TypeAlias = tuple[float, float]


class Room(NamedTuple):
    """The space that a small tree spreads out to fill. By default, a slide.

    Attributes:
        row: The least height of a branch.
        label: Labels that are wider are broken into lines.
    """

    width: float = 700
    height: float = 340
    row: float = LINE
    label: float = 280


class Column(NamedTuple):
    """Where each strip of a column begins, and where the last one ends."""

    start: float
    label: float
    lanes: float
    node: float
    end: float


class Layout:
    """Gives each twig its `y`, and finds the columns.

    Attributes:
        lanes: How far out each dashed line must bend to go round the other nodes of its column.
        headings: By column, who makes its moves and a node of theirs, if one mover makes them all.
    """

    def __init__(self, labels: Labels, room: Room) -> None:
        self._labels, self._row, twigs = labels, room.row, labels.twigs
        self._by_column: dict[int, list[Twig]] = defaultdict(list)
        for twig in twigs:
            self._by_column[twig.column].append(twig)
        self._is_roomy = sum(not twig.twigs for twig in twigs) <= _MAX_ROOMY
        spans = self._outline(twigs[0])
        height = max(low for _, low in spans) - min(top for top, _ in spans)
        width = sum(
            max(label_width(twig) + node_width(twig) for twig in column) + 2 * LINE
            for column in self._by_column.values()
        )
        # A short tree is spread out, and the more so if its width will shrink it anyway.
        tall = room.height * max(0.75 * width / room.width, 1)
        stretch = max(min(tall / height, 2.6 * LINE / room.row), 1)
        for twig in twigs:
            for child in twig.twigs:
                child.y = twig.y + child.y * stretch
        for number in range(len(self._by_column)):
            self._stack(self._by_column[number])
        top = min(twig.y + self.span(twig)[0] for twig in twigs)
        for twig in twigs:
            twig.y -= top
        self.height = max(twig.y + self.span(twig)[1] for twig in twigs)

        self.lanes = self._lanes()
        self.headings: dict[int, tuple[str, Node]] = {}
        self.columns: list[Column] = []
        slack = 0.0
        for _ in range(2):  # the first time finds how much width is left over
            self.columns = []
            for number in range(len(self._by_column)):
                self.columns.append(self._column(number, slack))
            ends = (self.columns[twig.column].node + node_width(twig) for twig in twigs)
            self.width = max(self.columns[-1].end, *ends)
            slack = min(max(room.width - self.width, 0) / len(self.columns), _MAX_SLACK)

    def span(self, twig: Twig) -> Span:
        """Return the top and the bottom of a twig's own words, measured from its line."""
        lines = max(len(twig.face), 1 if twig.is_stacked else len(twig.label), 1)
        above = below = (lines * LINE + 10 * (lines > 1)) / 2
        if twig.is_stacked:
            above = max(above, len(twig.label) * LINE + 2)
            below = max(below, LINE + 6 if twig.share else 0)
        if twig.value and twig.has_value_below:
            below = max(below, 1.5 * LINE)
        spare = max(self._row - above - below, 0) / 2
        return -above - spare, below + spare

    def _stack(self, column: list[Twig]) -> None:
        """Set a column's values below its nodes, and its labels above its lines, if they fit."""
        number = column[0].column
        passing = [it for it in self._labels.twigs if self._runs_on(it) and it.column < number]
        rows = sorted([*column, *passing], key=lambda twig: twig.y)
        for setting in "has_value_below", "is_stacked":
            for is_wanted in True, False:
                for twig in column:
                    setattr(twig, setting, is_wanted)
                spans = [(it.y + self.span(it)[0], it.y + self.span(it)[1]) for it in rows]
                if all(upper[1] <= lower[0] + 0.01 for upper, lower in pairwise(spans)):
                    break

    def _runs_on(self, twig: Twig) -> bool:
        """Is this an ending that keeps its row to itself, so that its words may be any length?"""
        return self._is_roomy and twig.node is not None and twig.node.mover is None

    def _outline(self, twig: Twig) -> list[Span]:
        """Pack a twig's subtrees as close as they go, and return its span in each column."""
        if not twig.twigs:  # in a small tree, a tip keeps its row to itself
            reach = len(self._by_column) - twig.column if self._is_roomy else 1
            return [self.span(twig)] * reach
        spans: list[Span] = []
        for child in twig.twigs:
            own = self._outline(child)
            child.y = max((a[1] - b[0] for a, b in zip(spans, own, strict=False)), default=0)
            own = [(top + child.y, low + child.y) for top, low in own]
            both = [(a[0], b[1]) for a, b in zip(spans, own, strict=False)]
            spans = both + spans[len(both) :] + own[len(both) :]
        middle = twig.twigs[-1].y / 2
        for child in twig.twigs:
            child.y -= middle
        return [self.span(twig), *((top - middle, low - middle) for top, low in spans)]

    def _lanes(self) -> dict[tuple[Twig, Twig], int]:
        lanes: dict[tuple[Twig, Twig], int] = {}
        taken: list[tuple[int, int, float, float]] = []
        for members in sorted(self._labels.sets, key=lambda twigs: twigs[-1].y - twigs[0].y):
            for column in sorted({twig.column for twig in members}):
                own = [twig for twig in members if twig.column == column]
                top, low = own[0].y, own[-1].y
                passed = [twig for twig in self._by_column[column] if top <= twig.y <= low]
                gaps = (b.y - a.y - LINE * bool(a.value) for a, b in pairwise(own))
                if passed != own or any(gap < 1.5 * LINE for gap in gaps):
                    busy = {n for at, n, a, b in taken if at == column and a <= low and top <= b}
                    lane = min(set(range(1, len(busy) + 2)) - busy)
                    taken.append((column, lane, top, low))
                    lanes |= dict.fromkeys(pairwise(own), lane)
        return lanes

    def _column(self, number: int, slack: float) -> Column:
        twigs = self._by_column[number]
        node = max(LINE if self._runs_on(twig) else node_width(twig) for twig in twigs)
        if number == 0:
            return Column(0, 0, 0, 0, node)
        above = [twig for twig in self._by_column[number - 1] if twig.twigs]
        fan = min(16 + max(it.twigs[-1].y - it.twigs[0].y for it in above) / 14, 44)
        label = max(map(label_width, twigs)) + 16
        lanes = max((lane for (a, _), lane in self.lanes.items() if a.column == number), default=0)
        movers = {self._labels.who(twig.node): twig.node for twig in above if twig.node}
        if len(movers) == 1 and all(movers):
            self.headings[number] = heading = movers.popitem()
            label = max(label, bold_width(heading[0]) + 12 - fan - node)
        strips = fan + slack / 2, label + slack / 2, lanes * LANE, node
        return Column(*accumulate(strips, initial=self.columns[-1].end))


def width(words: str) -> float:
    return text_width(words, SIZE)


def bold_width(words: str) -> float:
    return text_width(words, SIZE, bold=True)


def pill_width(initial: str) -> float:
    return max(bold_width(initial) + 8, LINE)


def label_width(twig: Twig) -> float:
    words, share = max(map(width, twig.label), default=0), bold_width(twig.share)
    return max(words, share) if twig.is_stacked or not share else words + 6 + share


def node_width(twig: Twig) -> float:
    if twig.node is None or twig.node.mover is None:
        return max(map(bold_width, twig.face), default=0) + 12
    pill = pill_width(twig.face[0]) + (width(twig.folded) + 22 if twig.folded else 0)
    value = width(twig.value) + 8 if twig.value else 0
    return max(pill, value) if twig.has_value_below else pill + value
