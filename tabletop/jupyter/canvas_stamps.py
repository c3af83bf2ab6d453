"""A scene as a flat list of stamps, and each stamp as calls to a browser's 2D canvas."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from tabletop.art.lettering import FAMILY, printable, text_width
from tabletop.art.scene import Group, Node, Shape, Sprite, Text

Matrix: TypeAlias = tuple[float, float, float, float, float, float]
"""a, b, c, d, e, f, as in the canvas's `setTransform`."""
Call: TypeAlias = tuple[str, Sequence[object]]
"""A method of the canvas with its arguments, or an attribute with its new value."""

_PEN_MOVES = {
    "M": "moveTo",
    "L": "lineTo",
    "Q": "quadraticCurveTo",
    "C": "bezierCurveTo",
    "Z": "closePath",
}
_ALIGN = {"start": "left", "middle": "center", "end": "right"}


class Area(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def rect(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right - self.left, self.bottom - self.top

    def meets(self, other: "Area") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def enclosing(areas: Iterable[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))


class Stamp(NamedTuple):
    """One thing to draw, with all that its groups do to it."""

    thing: Shape | Text | Sprite
    matrix: Matrix
    opacity: float

    @property
    def area(self) -> Area:
        """The rectangle of pixels that the stamp may touch."""
        a, b, c, d, e, f = self.matrix
        left, top, right, bottom = _bounds(self.thing)
        xs = [a * x + c * y + e for x in (left, right) for y in (top, bottom)]
        ys = [b * x + d * y + f for x in (left, right) for y in (top, bottom)]
        return Area(int(min(xs)) - 2, int(min(ys)) - 2, int(max(xs)) + 3, int(max(ys)) + 3)


def _bounds(thing: Shape | Text | Sprite) -> tuple[float, float, float, float]:
    if isinstance(thing, Sprite):
        return -thing.width / 2, -thing.height / 2, thing.width / 2, thing.height / 2
    if isinstance(thing, Text):
        # Generous, since the browser may letter it in another font.
        reach = 1.3 * text_width(thing.text, thing.size, thing.bold) + thing.size
        left = {"start": thing.size, "middle": reach / 2, "end": reach}[thing.anchor]
        right = {"start": reach, "middle": reach / 2, "end": thing.size}[thing.anchor]
        return thing.x - left, thing.y - thing.size, thing.x + right, thing.y + thing.size
    numbers: list[float] = []
    for verb, values in thing.outline:
        if verb == "E":
            x, y, rx, ry = values
            values = x - rx, y - ry, x + rx, y + ry
        numbers += values
    xs, ys, pen = numbers[::2] or [0], numbers[1::2] or [0], thing.width / 2
    return min(xs) - pen, min(ys) - pen, max(xs) + pen, max(ys) + pen


def stamps(node: Node, matrix: Matrix, opacity: float = 1) -> Iterator[Stamp]:
    """Flatten a scene's groups into stamps, bottom first."""
    if not isinstance(node, Group):
        yield Stamp(node, matrix, opacity)
        return
    a, b, c, d, e, f = matrix
    cos, sin = math.cos(math.radians(node.rotate)), math.sin(math.radians(node.rotate))
    wide, high = node.scale * node.stretch, node.scale
    inner = (
        (a * cos + c * sin) * wide,
        (b * cos + d * sin) * wide,
        (c * cos - a * sin) * high,
        (d * cos - b * sin) * high,
        a * node.x + c * node.y + e,
        b * node.x + d * node.y + f,
    )
    for child in node.children:
        yield from stamps(child, inner, opacity * node.opacity)


def calls(stamp: Stamp) -> Iterator[Call]:
    """Draw a stamp line by line. Each sets all that it uses, so any may be left out."""
    thing, matrix, opacity = stamp
    if isinstance(thing, Sprite):
        for part in stamps(thing.drawing, matrix, opacity):
            yield from calls(part)
        return
    yield "setTransform", matrix
    yield "global_alpha", [opacity]
    yield from _shape(thing) if isinstance(thing, Shape) else _text(thing)


def _shape(shape: Shape) -> Iterator[Call]:
    yield "beginPath", ()
    for verb, numbers in shape.outline:
        if verb == "E":
            x, y, rx, ry = numbers
            yield "moveTo", (x + abs(rx), y)
            yield "ellipse", (x, y, abs(rx), abs(ry), 0, 0, math.tau)
        else:
            yield _PEN_MOVES[verb], numbers
    if shape.fill:
        yield "fill_style", [shape.fill]
        yield "fill", ["nonzero"]
    if shape.stroke and shape.width > 0:
        yield from _pen(shape.stroke, shape.width, shape.dash)
        yield "stroke", ()


def _text(text: Text) -> Iterator[Call]:
    where = printable(text.text), text.x, text.baseline
    weight = "bold " if text.bold else ""
    yield "font", [f"{weight}{text.size:.2f}px {FAMILY}"]
    yield "text_align", [_ALIGN[text.anchor]]
    if text.halo:
        yield from _pen(text.halo, text.halo_width, ())
        yield "strokeText", where
    yield "fill_style", [text.fill]
    yield "fillText", where


def _pen(colour: str, width: float, dash: Sequence[float]) -> Iterator[Call]:
    yield "stroke_style", [colour]
    yield "line_width", [width]
    yield "setLineDash", [dash]


def within(area: Area, inner: Iterable[Call]) -> Iterator[Call]:
    """Wipe an area, and keep the calls inside it."""
    yield "save", ()
    yield "resetTransform", ()
    yield "clearRect", area.rect
    yield from clip(area.rect)
    yield "line_cap", ["round"]
    yield "line_join", ["round"]
    yield from inner
    yield "restore", ()


def clip(rect: Sequence[float]) -> list[Call]:
    return [("beginPath", ()), ("rect", rect), ("clip", ())]
