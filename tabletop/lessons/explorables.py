"""Sliders that redraw a picture. With no kernel, the first picture stands in their place."""

from collections.abc import Callable, Iterable
from typing import Any

from tabletop.art.display import picture_of
from tabletop.art.palette import RED
from tabletop.art.pictures import Picture
from tabletop.core import View
from tabletop.core.errors import describe_error
from tabletop.core.markup import Html, markdown
from tabletop.lessons.showing import Drawn, box, image
from tabletop.widgets.jupyter.explorable import Explorable


def explore(draw: Callable[..., Drawn], /, **options: Iterable[Any]) -> Explorable:
    """A control for each keyword, and the picture that `draw` makes of their values.

    Numbers get a slider; anything else gets buttons or a list. Each starts at `draw`'s default.
    """
    listed = {name: list(values) for name, values in options.items()}
    for name, values in listed.items():
        if not values:
            raise ValueError(f"{name} has no values to choose from.")
    return Explorable(draw, listed, _markup, _failure)


def _markup(drawn: Drawn) -> Html:
    drawn = picture_of(drawn) if isinstance(drawn, View) else drawn
    if isinstance(drawn, Picture):  # SVG is quicker to make than PNG, and sharper
        return Html(drawn.svg(style=f"width:{drawn.width:.0f}px;max-width:100%;height:auto"))
    return image(drawn)


def _failure(error: Exception) -> Html:
    return box(markdown(f"This cannot be drawn. {describe_error(error)}"), RED)
