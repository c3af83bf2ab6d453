"""The HTML that lessons show. It needs no script, so it works in a notebook that nobody has run."""

from html import escape
from typing import Any, Protocol

import mistune

from tabletop.art.palette import BLUE
from tabletop.art.pictures import Bundle

_render = mistune.create_markdown(escape=True, plugins=["table"])


class Drawn(Protocol):
    """Anything that shows itself as a PNG with alt text: a picture, a chart, a view, a state."""

    def _repr_mimebundle_(self) -> Any: ...


def bundle_of(drawn: Drawn) -> Bundle:
    bundle = drawn._repr_mimebundle_() if hasattr(drawn, "_repr_mimebundle_") else None
    if not isinstance(bundle, tuple) or "image/png" not in bundle[0]:
        raise ValueError(f"A picture, a chart or a view is needed, not {type(drawn).__name__}.")
    return bundle


def image(drawn: Drawn) -> str:
    data, metadata = bundle_of(drawn)
    facts = metadata["image/png"]
    width = f' width="{facts["width"]}"' if "width" in facts else ""
    address = f"data:image/png;base64,{data['image/png']}"
    return f'<img src="{address}" alt="{escape(facts["alt"])}"{width} style="max-width:100%">'


def html(markdown: str) -> str:
    """Markdown as HTML. Any HTML within it stays text."""
    return str(_render(markdown))


def inline(markdown: str) -> str:
    return html(markdown).strip().removeprefix("<p>").removesuffix("</p>")


def fold(summary: str, inside: str) -> str:
    """HTML that stays shut until its summary is clicked."""
    return (
        f'<details style="margin:6px 0"><summary style="cursor:pointer">{summary}</summary>'
        f'<div style="margin:6px 0 6px 18px">{inside}</div></details>'
    )


def box(inside: str, colour: str = BLUE) -> str:
    """A panel whose tint is see-through, to suit a light page and a dark one."""
    red, green, blue = bytes.fromhex(colour[1:])
    style = (
        f"border-left:5px solid {colour};background-color:rgba({red},{green},{blue},0.1);"
        "padding:8px 14px;max-width:900px"
    )
    # The classes keep MathJax from reading a student's $ as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{inside}</div>'
