"""Pictures: one description of a scene, drawn as SVG, as PNG or on a canvas.

`tabletop.art.neko` and `tabletop.art.mia` draw the games from a view. The shapes here are for
the `picture` method of a game that is written with the kit.
"""

from tabletop.art.kit.pieces import card, cat, chips, text
from tabletop.art.pictures import Picture, side_by_side
from tabletop.art.scene import circle, group, line, polygon, rect
from tabletop.art.strips import Strip, strip
from tabletop.art.trees import tree

__all__ = [
    "Picture",
    "Strip",
    "card",
    "cat",
    "chips",
    "circle",
    "group",
    "line",
    "polygon",
    "rect",
    "side_by_side",
    "strip",
    "text",
    "tree",
]
