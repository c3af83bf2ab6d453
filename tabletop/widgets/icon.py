"""Art as a small decoration in HTML."""

from functools import lru_cache

from tabletop.art.scene import Node, group
from tabletop.art.svg import to_svg
from tabletop.core.markup import Html


@lru_cache(maxsize=512)
def icon(drawing: Node, width: float, height: float) -> Html:
    """The drawing, in a frame of this size round its origin. CSS says how large it is shown."""
    return Html(to_svg(group(drawing, x=width / 2, y=height / 2), width, height))
