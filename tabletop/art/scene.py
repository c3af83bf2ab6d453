"""One description of a picture, from which the canvas, SVG and PNG are all drawn.

A scene is a tree of four immutable things: `Shape`, `Text`, `Group` and `Sprite`.
The origin is at the top left, y grows downwards, and angles are clockwise degrees.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from tabletop.art.palette import INK

Point: TypeAlias = tuple[float, float]
Anchor: TypeAlias = Literal["start", "middle", "end"]


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @staticmethod
    def around(centre: Point, width: float, height: float) -> Box:
        return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)


class Segment(NamedTuple):
    """A piece of an outline: SVG's absolute M, L, Q, C or Z, or E for a whole ellipse."""

    verb: str
    numbers: tuple[float, ...] = ()


@dataclass(frozen=True)
class Shape:
    """An outline, filled and then stroked with round ends and corners."""

    outline: tuple[Segment, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dash: tuple[float, ...] = ()


@dataclass(frozen=True)
class Text:
    """One line of text, centred on `y`. A halo is an outline that lifts it off a busy ground."""

    x: float
    y: float
    text: str
    size: float = 14
    fill: str = INK
    anchor: Anchor = "middle"
    bold: bool = False
    halo: str | None = None

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size

    @property
    def halo_width(self) -> float:
        return self.size / 4


@dataclass(frozen=True)
class Group:
    """Shapes that are stretched sideways, scaled, rotated and then moved to (x, y), together.

    In black and white, a `stand_in` is drawn in place of the whole group.
    """

    children: tuple[Node, ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    rotate: float = 0
    opacity: float = 1
    stretch: float = 1
    stand_in: Node | None = None


@dataclass(frozen=True, eq=False)
class Sprite:
    """A drawing, `width` by `height` round the origin, that a canvas may keep a copy of.

    Sprites are told apart by identity, so make each in a cached function. Only one that
    `overflows` may reach beyond its size, and is then cut to it.
    """

    drawing: Node
    width: float
    height: float
    overflows: bool = False


Node: TypeAlias = Shape | Text | Group | Sprite
Nodes: TypeAlias = Node | Iterable["Nodes"] | None


def group(
    *children: Nodes,
    x: float = 0,
    y: float = 0,
    scale: float = 1,
    rotate: float = 0,
    opacity: float = 1,
    stretch: float = 1,
) -> Group:
    """Return a group of shapes, the first at the bottom, scaled, rotated and moved together.

    Lists and generators among the children are opened, and None is left out.
    """
    return Group(tuple(_flatten(children)), x, y, scale, rotate, opacity, stretch)


def in_print(usual: Nodes, stand_in: Nodes) -> Group:
    """A group that is drawn as `usual` in colour, and as `stand_in` in black and white."""
    return Group(group(usual).children, stand_in=group(stand_in))


def _flatten(nodes: Iterable[Nodes]) -> Iterable[Node]:
    for node in nodes:
        if isinstance(node, Shape | Text | Group | Sprite):
            yield node
        elif node is not None:
            yield from _flatten(node)


_NUMBERS_TAKEN = {"M": 2, "L": 2, "Q": 4, "C": 6, "Z": 0}


def path(
    d: str,
    fill: str | None = None,
    stroke: str | None = None,
    width: float = 1,
    dash: tuple[float, ...] = (),
) -> Shape:
    """A shape in SVG's path notation, with the absolute commands M, L, Q, C and Z.

    >>> [segment.verb for segment in path("M0 0 L4 0 4-3 Z").outline]
    ['M', 'L', 'L', 'Z']
    """
    outline = []
    for verb, rest in re.findall(r"([A-Za-df-z])([^A-Za-df-z]*)", d):
        numbers = [float(n) for n in re.findall(r"-?(?:\d*\.\d+|\d+)(?:e[-+]?\d+)?", rest)]
        taken = _NUMBERS_TAKEN.get(verb)
        if taken is None or (len(numbers) % taken if taken else numbers):
            raise ValueError(f"Cannot read {verb + rest!r}: a path takes only M, L, Q, C and Z.")
        for start in range(0, len(numbers), taken) if taken else [0]:
            repeated = "L" if verb == "M" and start else verb
            outline.append(Segment(repeated, tuple(numbers[start : start + taken])))
    return Shape(tuple(outline), fill, stroke, width, dash)


def line(
    points: Iterable[Point], stroke: str = INK, width: float = 1, dash: tuple[float, ...] = ()
) -> Shape:
    """Return a line through the points. `dash` gives the lengths of its dashes and gaps."""
    outline = tuple(Segment("L" if i else "M", point) for i, point in enumerate(points))
    return Shape(outline, None, stroke, width, dash)


def polygon(
    points: Iterable[Point], fill: str | None = None, stroke: str | None = None, width: float = 1
) -> Shape:
    """Return a closed shape with these corners. `width` is that of its outline."""
    return Shape((*line(points).outline, Segment("Z")), fill, stroke, width)


def ellipse(
    x: float,
    y: float,
    rx: float,
    ry: float,
    fill: str | None = None,
    stroke: str | None = None,
    width: float = 1,
    dash: tuple[float, ...] = (),
) -> Shape:
    """Return an ellipse centred on (x, y). Raises ValueError if a radius is negative."""
    # A negative radius would stop every canvas on the page, with no error in Python.
    if not (rx >= 0 and ry >= 0):
        raise ValueError(f"A radius cannot be negative: got {rx} and {ry}.")
    return Shape((Segment("E", (x, y, rx, ry)),), fill, stroke, width, dash)


def circle(
    x: float,
    y: float,
    r: float,
    fill: str | None = None,
    stroke: str | None = None,
    width: float = 1,
    dash: tuple[float, ...] = (),
) -> Shape:
    """Return a circle of radius `r`, centred on (x, y). Raises ValueError if `r` is negative."""
    return ellipse(x, y, r, r, fill, stroke, width, dash)


def rect(
    x: float,
    y: float,
    w: float,
    h: float,
    fill: str | None = None,
    stroke: str | None = None,
    width: float = 1,
    dash: tuple[float, ...] = (),
    *,
    radius: float = 0,
) -> Shape:
    """Return a rectangle whose top left corner is (x, y), with corners rounded by `radius`."""
    right, low, r = x + w, y + h, min(radius, w / 2, h / 2)
    if r <= 0:
        outline = polygon([(x, y), (right, y), (right, low), (x, low)]).outline
    else:
        outline = (
            Segment("M", (x + r, y)),
            Segment("L", (right - r, y)),
            Segment("Q", (right, y, right, y + r)),
            Segment("L", (right, low - r)),
            Segment("Q", (right, low, right - r, low)),
            Segment("L", (x + r, low)),
            Segment("Q", (x, low, x, low - r)),
            Segment("L", (x, y + r)),
            Segment("Q", (x, y, x + r, y)),
            Segment("Z"),
        )
    return Shape(outline, fill, stroke, width, dash)


def arrow(points: Iterable[Point], colour: str = INK, width: float = 3) -> Group:
    """A line through two or more points, with its head on the last."""
    *shaft, (x, y) = points
    angle = math.atan2(y - shaft[-1][1], x - shaft[-1][0])
    size = 4 + 2.2 * width
    neck = (x - 0.8 * size * math.cos(angle), y - 0.8 * size * math.sin(angle))
    head = polygon([(0, 0), (-size, -0.6 * size), (-size, 0.6 * size)], colour, colour)
    return group(
        line([*shaft, neck], colour, width), group(head, x=x, y=y, rotate=math.degrees(angle))
    )


def star(
    x: float, y: float, r: float, fill: str, stroke: str | None = None, points: int = 5
) -> Shape:
    """A star with so many points, which reach `r` from its centre at (x, y)."""
    corners = [(i * math.pi / points, r * (0.5 if i % 2 else 1)) for i in range(2 * points)]
    outline = [(x + far * math.sin(turn), y - far * math.cos(turn)) for turn, far in corners]
    return polygon(outline, fill, stroke, r / 10)
