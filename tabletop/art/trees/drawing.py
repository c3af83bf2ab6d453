"""A tree as a picture: its lines, its nodes, its lettering and its key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tabletop.art import palette
from tabletop.art.lettering import flow
from tabletop.art.palette import INK, PAPER, SOFT_INK, WHITE, YELLOW, mix
from tabletop.art.pictures import Picture
from tabletop.art.scene import Box, Nodes, Text, circle, group, line, path, polygon, rect
from tabletop.art.trees import layout
from tabletop.art.trees.folding import Tree
from tabletop.art.trees.labels import SIZE, Labels, Twig
from tabletop.art.trees.layout import LANE, LINE, Layout, Room, bold_width, pill_width
from tabletop.art.trees.marks import Marks
from tabletop.art.trees.nodes import UNKNOWN, Node
from tabletop.core import CHANCE

SLIDE = Room()
_MARGIN, _DASH, _GREY = 12, (4, 5), "#66625b"
_SEATS = "#b8480a", palette.BLUE, "#22703a", palette.PURPLE, "#b3275f", palette.TEAL, "#7a6400"


class Target(NamedTuple):
    """A place in the picture that opens or folds a node, or that shows `more` of its branches."""

    node: Node
    box: Box
    more: bool = False


class Drawing:
    """The `picture` of a tree, and the `targets` in it that a click could open or fold.

    Unless it is `titled`, the title and the notes are left to the caller.
    """

    def __init__(
        self, tree: Tree, marks: Marks | None = None, room: Room = SLIDE, titled: bool = True
    ) -> None:
        self._tree, self._marks = tree, marks or Marks()
        self._labels = labels = Labels(tree, self._marks, room.label)
        self._layout = Layout(labels, room)
        self._columns = self._layout.columns
        self._trail = {node for end in tree.here for node in end.line}
        self._pairs = [(child, twig) for twig in labels.twigs for child in twig.twigs]
        width = max(self._layout.width, min(room.width, 2 * room.label))
        head, top = self._head(tree.title[:200] if titled else "", width)
        notes = [*tree.notes, *self._marks.notes] if titled else []
        key, bottom = self._key(notes, top + self._layout.height + LINE, width)
        played_last = sorted(self._pairs, key=lambda pair: pair[0].node in self._marks.played)
        body = group(
            [self._glow(twig, before) for twig, before in self._pairs if twig.node in self._trail],
            [self._branch(*pair) for pair in played_last],
            map(self._links, labels.sets),
            [self._label(*pair) for pair in self._pairs],
            [self._node(twig, twig.node) for twig in labels.twigs if twig.node],
            y=top,
        )
        width, height = width + 2 * _MARGIN, bottom + 2 * _MARGIN
        paper = rect(0, 0, width, height, PAPER, radius=12)
        scene = group(paper, group(head, body, key, x=_MARGIN, y=_MARGIN))
        self.picture = Picture(scene, width, height, labels.in_words())
        self.targets = list(self._targets(top + _MARGIN))

    def _head(self, title: str, width: float) -> tuple[list[Text], float]:
        """Return the title and the columns' headings, and their height."""
        texts = flow(Text(0, 10, title, 18, anchor="start", bold=True), width)
        top, headings = 24 * len(texts), self._layout.headings
        for number, (words, node) in headings.items():
            column = self._columns[number]
            x = min(column.label + 6, column.end - bold_width(words) - 4)
            texts += _text(x, top + 9, [words], _colour(node.mover), bold=True)
        return texts, top + (LINE + 4 if headings else 4)

    def _course(self, twig: Twig, before: Twig) -> list[tuple[float, float]]:
        column, above = self._columns[twig.column], self._columns[before.column]
        end = column.node + 3 if twig.node else column.label + layout.label_width(twig)
        fork = [(above.node + LINE / 2, before.y), (column.start, before.y)]
        return [*fork, (column.label, twig.y), (end, twig.y)]

    def _glow(self, twig: Twig, before: Twig) -> Nodes:
        return line(self._course(twig, before), YELLOW, 8)

    def _branch(self, twig: Twig, before: Twig) -> Nodes:
        points, colour = self._course(twig, before), _colour(before.mover)
        if twig.node is None:
            return line(points, colour, 1.5, (1, 4))
        if self._marks.are_observed and (share := self._marks.probabilities.get(twig.node)):
            return line(points, colour, 1 + 7 * float(share))
        return line(points, colour, 4 if twig.node in self._marks.played else 1.3)

    def _label(self, twig: Twig, before: Twig) -> Iterator[Nodes]:
        x, y = self._columns[twig.column].label + 6, twig.y
        ink, colour = INK if twig.node else SOFT_INK, _colour(before.mover)
        if twig.is_stacked:
            yield _backed(x, y - len(twig.label) * LINE / 2 - 2, twig.label, ink)
            yield _backed(x, y + LINE / 2 + 2, [twig.share], colour, bold=True)
        else:
            yield _backed(x, y, twig.label, ink)
            x += layout.label_width(twig) - bold_width(twig.share)
            yield _backed(x, y, [twig.share], colour, bold=True)

    def _node(self, twig: Twig, node: Node) -> Iterator[Nodes]:
        x, y, colour = self._columns[twig.column].node, twig.y, _colour(node.mover)
        width = layout.node_width(twig) if node.mover is None else pill_width(twig.face[0])
        if node in self._tree.here:
            height = LINE * max(len(twig.face), 1) + 6
            yield rect(x - 4, y - height / 2, width + 8, height, YELLOW, INK, 1.5, radius=12)
        if node.mover is None:
            yield circle(x + 3, y, 3, INK), _text(x + 10, y, twig.face, INK, bold=True)
            return
        yield _pill(x, y, twig.face[0], node.mover)
        is_valued = twig.value and node not in self._marks.withheld
        if is_valued and twig.has_value_below:
            yield _value(x, y + LINE - 2, twig.value)
        elif is_valued:
            yield _value(x + width + 1, y, twig.value)
            width += layout.width(twig.value) + 8
        if twig.folded:
            yield _fold(x + width + 4, y, colour), _text(x + width + 19, y, [twig.folded], SOFT_INK)

    def _links(self, members: Sequence[Twig]) -> Iterator[Nodes]:
        colour = _colour(members[0].mover if self._tree.seat is None else self._tree.seat)
        for a, b in pairwise(sorted(members, key=lambda twig: (twig.column, twig.y))):
            x, far = self._columns[a.column].node, self._columns[b.column].node
            if lane := self._layout.lanes.get((a, b)):
                out, bend = x - lane * LANE, min(10 + 4 * lane, (b.y - a.y) / 2)
                curve = f"Q{out} {a.y + 4} {out} {a.y + bend} L{out} {b.y - bend} Q{out} {b.y - 4}"
                yield path(f"M{x + 4} {a.y + 4} {curve} {x + 4} {b.y - 4}", None, colour, 2, _DASH)
            else:
                yield line([(x + LINE / 2, a.y), (far + LINE / 2, b.y)], colour, 2, _DASH)

    def _signs(self) -> Iterator[tuple[Nodes, float, str]]:
        """Yield each sign that the picture uses, with its width and its meaning."""
        tree, labels, names = self._tree, self._labels, self._labels.names
        movers = {twig.node.mover for twig in labels.twigs if twig.node}
        others = [(CHANCE, ("", "chance")), (UNKNOWN, ("?", "not known"))]
        for mover, (sign, name) in [*enumerate(zip(labels.initials, names, strict=True)), *others]:
            if mover in movers:
                yield _pill(0, 0, sign, mover), pill_width(sign), name
        if labels.sets:
            who = "the mover" if tree.seat is None else names[tree.seat]
            yield line([(0, 0), (22, 0)], INK, 2, _DASH), 22, f"look alike to {who}"
        if tree.here and not self._marks.is_working:
            sign_of_here = rect(0, -7, 20, 14, YELLOW, INK, 1.5, radius=7)
            yield sign_of_here, 20, "might be here" if tree.here[1:] else "here"
        if any(twig.folded for twig in labels.twigs):
            yield _fold(0, 0, SOFT_INK), 12, "folded branches"
        if any(node.is_paid for node in labels.ends):
            yield circle(3, 0, 3, INK), 6, f"payoffs: {', '.join(names)}"
        if self._marks.played or self._marks.is_working:
            yield (
                line([(0, 0), (18, 0)], INK, 4),
                20,
                "best" if self._marks.is_working else "played",
            )
        if self._marks.values:
            whose = ", ".join(names[: labels.valued])
            whose += "" if all(node.is_paid for node in labels.ends) else " (a win is 1)"
            yield rect(0, -7, 18, 14, WHITE, SOFT_INK, radius=3), 18, f"value to {whose}"

    def _key(self, notes: Sequence[str], y: float, width: float) -> tuple[Nodes, float]:
        """Return the signs and the notes, set like words in a paragraph, and where they end."""
        parts, x = [], 0.0
        for sign, wide, words in [*self._signs(), *((None, -5, note) for note in notes)]:
            indent = wide + 5
            if x and x + indent + layout.width(words) > width:
                x, y = 0, y + LINE + 2
            rows = flow(Text(x + indent, y, words, SIZE, SOFT_INK, "start"), width - indent)
            parts += [group(sign, x=x, y=y), group(rows)]
            x, y = (width, rows[-1].y) if rows[1:] else (x + indent + layout.width(words) + 14, y)
        return parts, y + LINE / 2

    def _targets(self, top: float) -> Iterator[Target]:
        root = self._labels.twigs[0]
        for twig, before in [(root, root), *self._pairs]:
            column, (above, below) = self._columns[twig.column], self._layout.span(twig)
            x, y = _MARGIN + column.label, top + twig.y + above
            if node := twig.node or before.node:
                box = Box(x, y, column.end - column.label, below - above)
                yield Target(node, box, more=twig.node is None)


def _colour(mover: int | None) -> str:
    return _GREY if mover is None or mover < 0 else _SEATS[mover % len(_SEATS)]


def _text(x: float, y: float, rows: Sequence[str], colour: str, bold: bool = False) -> list[Text]:
    """Return lines of text that start at `x`, centred together on `y`."""
    first = Text(x, y - (len(rows) - 1) * LINE / 2, "", SIZE, colour, "start", bold)
    return [replace(first, text=row, y=first.y + n * LINE) for n, row in enumerate(rows) if row]


def _backed(x: float, y: float, rows: Sequence[str], colour: str, bold: bool = False) -> Nodes:
    """Return text on a patch of paper, which hides the lines beneath it."""
    width, height = (
        max(map(bold_width if bold else layout.width, rows), default=0),
        LINE * len(rows),
    )
    patch = rect(x - 3, y - height / 2 + 2, width + 6, height - 4, PAPER) if width else None
    return patch, _text(x, y, rows, colour, bold)


def _pill(x: float, y: float, initial: str, mover: int) -> Nodes:
    width, colour = pill_width(initial), _colour(mover)
    shape = rect(x, y - 8, width, 16, colour, colour, radius=0 if mover is CHANCE else 8)
    return shape, _text(x + (width - bold_width(initial)) / 2, y, [initial], WHITE, bold=True)


def _value(x: float, y: float, words: str) -> Nodes:
    box = rect(x, y - 8, layout.width(words) + 6, 16, WHITE, SOFT_INK, radius=3)
    return box, _text(x + 3, y, [words], INK)


def _fold(x: float, y: float, colour: str) -> Nodes:
    return polygon([(x, y), (x + 12, y - 6), (x + 12, y + 6)], mix(colour, PAPER, 0.6), colour)
