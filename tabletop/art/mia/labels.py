"""Labels and speech bubbles. Purple, or in print a dashed line, marks what is a secret."""

from functools import lru_cache
from typing import NamedTuple

from tabletop.art.lettering import text_width
from tabletop.art.mia.props import SECRET
from tabletop.art.palette import INK, RED, WHITE
from tabletop.art.scene import Anchor, Group, Node, Shape, Text, group, in_print, polygon, rect


class Label(NamedTuple):
    """Words that have yet to be placed: plain, or on a coloured strip if they have a `fill`."""

    words: str
    ink: str
    fill: str | None = None
    printed: str = ""
    """The words in black and white, where they have to say what the colour does."""

    def drawn(self, size: float, anchor: Anchor = "middle") -> Node:
        drawing: Node = Text(0, 0, self.words, size, self.ink, anchor)
        if self.fill:
            drawing = pill(self.words, size, self.fill, anchor, self.ink)
        if self.printed:
            return in_print(drawing, Text(0, 0, self.printed, size, anchor=anchor))
        return drawing


def _plate(shape: Shape) -> Group:
    dash = (2.5, 3) if shape.fill == SECRET else ()
    pen = 2.5 if shape.fill == RED else 1
    return in_print(shape, Shape(shape.outline, WHITE, INK, pen, dash))


@lru_cache(maxsize=512)
def pill(
    words: str, size: float, fill: str = SECRET, anchor: Anchor = "middle", ink: str = WHITE
) -> Group:
    """Words on a coloured strip of their own length."""
    width, height = text_width(words, size, bold=True) + 0.6 * size, 1.15 * size
    middle = {"start": width / 2 - 1, "middle": 0, "end": 1 - width / 2}[anchor]
    return group(
        _plate(rect(middle - width / 2, -height / 2, width, height, fill, radius=0.4 * size)),
        Text(middle, 0, words, size, ink, bold=True),
    )


@lru_cache(maxsize=64)
def bubble(words: str, size: float, tail: tuple[float, float], secret: bool = False) -> Group:
    """A speech bubble. `tail` is the tail's tip, in letter heights from the middle."""
    fill, ink = (SECRET, WHITE) if secret else (WHITE, INK)
    width, height = text_width(words, size, bold=True) + 0.7 * size, 1.35 * size
    x, y = tail
    corners = (x * size, y * size), (-0.6 * size, 0.3 * size), (0.3 * size, -0.3 * size)
    return group(
        _plate(polygon(corners, fill)),
        _plate(rect(-width / 2, -height / 2, width, height, fill, radius=0.55 * size)),
        Text(0, 0, words, size, ink, bold=True),
    )
