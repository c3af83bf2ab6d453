"""Any scene as black lines on white, for a printer or a photocopier.

Where a colour alone tells something, the art gives the part a stand-in: see `scene.in_print`.
"""

from dataclasses import replace
from functools import lru_cache

from webcolors import html5_parse_legacy_color

from tabletop.art.palette import INK, SHADE, WHITE
from tabletop.art.scene import Group, Node, Shape, Sprite, Text

BLACK = "#000000"
_DARK, _LIGHT = 0.235, 0.85
_BROAD = 4.5


def line_art(node: Node) -> Node:
    """A copy of a scene in black and white."""
    match node:
        case Text():
            return replace(node, fill=BLACK, halo=node.halo and WHITE)
        case Shape():
            return _shape(node)
        case Group(stand_in=None):
            return replace(node, children=tuple(map(line_art, node.children)))
        case Group():
            return line_art(node.stand_in or node)
        case Sprite():
            return replace(node, drawing=line_art(node.drawing))


def _shape(shape: Shape) -> Shape:
    if shape.fill is None:
        return replace(shape, stroke=shape.stroke and _pen(shape.stroke, shape.width))
    if shape.fill == SHADE:
        return replace(shape, stroke=shape.stroke and BLACK)
    lightness = _lightness(shape.fill)
    if shape.stroke and _lightness(shape.stroke) < _LIGHT:
        return replace(shape, fill=BLACK if shape.fill == INK else WHITE, stroke=BLACK)
    if lightness < _DARK:
        return replace(shape, fill=BLACK, stroke=shape.stroke and WHITE)
    # A patch of colour needs a line to be seen. Paper does not.
    outline = BLACK if lightness < _LIGHT else None
    return replace(shape, fill=WHITE, stroke=outline, width=1)


def _pen(colour: str, width: float) -> str:
    """A line's colour in print. A broad coloured one, such as a street, is shaded and not black."""
    lightness = _lightness(colour)
    if lightness >= _LIGHT:
        return WHITE
    return SHADE if width > _BROAD and lightness >= _DARK else BLACK


@lru_cache(maxsize=512)
def _lightness(colour: str) -> float:
    red, green, blue = html5_parse_legacy_color(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
