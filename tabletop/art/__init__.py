"""Pictures: one description of a scene, drawn as SVG, as PNG or on a canvas.

`tabletop.art.neko` and `tabletop.art.mia` draw the games from a view.
"""

from tabletop.art.pictures import Picture, side_by_side

__all__ = ["Picture", "side_by_side"]
