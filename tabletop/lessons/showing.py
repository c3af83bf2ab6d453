"""What a lesson's cells show: computed sentences, source code, sliders, and the HTML for those.

It all has a form that needs no script, so it shows in a notebook that nobody has run.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, Protocol

from tabletop.art.display import picture_of
from tabletop.art.palette import BLUE, RED
from tabletop.art.pictures import Picture, image_in
from tabletop.core import View
from tabletop.core.errors import describe_error
from tabletop.core.markup import Content, Html, markdown, tag
from tabletop.core.rules import Source
from tabletop.jupyter.explorable import Explorable


class Drawn(Protocol):
    """Anything that shows itself as an image with alt text: a picture, a chart, a view, a state."""

    def _repr_mimebundle_(self) -> Any: ...


def image(drawn: Drawn) -> Html:
    """The `<img>` of a picture, a chart or a view. Raises ValueError for anything else."""
    bundle = drawn._repr_mimebundle_() if hasattr(drawn, "_repr_mimebundle_") else None
    if not isinstance(bundle, tuple) or not bundle[0].keys() & {"image/png", "text/html"}:
        raise ValueError(f"A picture, a chart or a view is needed, not {type(drawn).__name__}.")
    return image_in(bundle)


def inline(text: str) -> Html:
    """The HTML of a line of Markdown, without a paragraph round it."""
    return Html(markdown(text).text.strip().removeprefix("<p>").removesuffix("</p>"))


def fold(summary: Content, inside: Content) -> Html:
    """HTML that stays shut until its summary is clicked."""
    return tag(
        "details",
        tag("summary", summary, style="cursor:pointer"),
        tag("div", inside, style="margin:6px 0 6px 18px"),
        style="margin:6px 0",
    )


def box(inside: Content, colour: str = BLUE) -> Html:
    """A panel whose tint is see-through, to suit a light page and a dark one."""
    red, green, blue = bytes.fromhex(colour[1:])
    style = (
        f"border-left:5px solid {colour};background-color:rgba({red},{green},{blue},0.1);"
        "padding:8px 14px;max-width:900px"
    )
    # The classes keep MathJax from reading a student's $ as a formula.
    return tag("div", inside, cls="tex2jax_ignore mathjax_ignore", style=style)


@dataclass(frozen=True, repr=False)
class Prose:
    """Markdown that shows itself as a cell's result."""

    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.markdown


def say(*paragraphs: str) -> Prose:
    """Return Markdown for a cell to show, so that the numbers in a sentence can be computed.

    >>> say(f"There are **{2 * 3 * 3}** houses.")
    There are **18** houses.
    """
    return Prose("\n\n".join(map(inspect.cleandoc, paragraphs)))


def source(*things: Any) -> Source:
    """Return the code of functions, methods or classes, under their file's name, to be shown.

    Raises OSError or TypeError for anything whose source Python cannot find.
    """
    blocks, last_file = [], None
    for thing in map(inspect.unwrap, things):
        file = thing.__module__.replace(".", "/") + ".py"
        heading = "" if file == last_file else f"# {file}\n"
        blocks.append(heading + dedent(inspect.getsource(thing)).rstrip())
        last_file = file
    return Source("\n\n\n".join(blocks))


def explore(draw: Callable[..., Drawn], /, **options: Iterable[Any]) -> Explorable:
    """Return a widget with a control for each keyword, and the picture that `draw` makes of them.

    Numbers get a slider; anything else gets buttons or a list. Each starts at `draw`'s default.
    Raises ValueError if a keyword has no values.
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
