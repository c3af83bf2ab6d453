"""A widget is shown after a picture of it, which takes its place wherever it has no kernel.

They are two outputs, since one that holds a widget shows only "model not found" in a notebook that
was saved and opened again. A style in the first hides whichever is not needed. A notebook that is
not trusted drops the style and the widget alike, which leaves the picture.
"""

from typing import Any

from tabletop.art.pictures import Bundle, image_in
from tabletop.core.markup import Content, Html, markdown, tag
from tabletop.jupyter.cells import show
from tabletop.jupyter.link import WIDGET_VIEW

# An exported page has the same classes, but for Lumino's: there a widget never counts as live.
_STILL = ".jp-OutputArea-child:has(.tabletop-still)"
_LIVE = ".tabletop, :is(.tabletop-explorable, .tabletop-guess):not(.jupyter-widgets-disconnected)"
_AWAKE = f".jp-OutputArea-child.lm-Widget :is({_LIVE})"
_STYLE = f"""{_STILL}:has(+ {_AWAKE}),
body:not([data-voila]) {_STILL} + .jp-OutputArea-child:not(.lm-Widget:has({_LIVE})),
[data-voila] {_STILL} {{ display: none }}
.tabletop-still img {{ max-height: 66vh; object-fit: contain; object-position: left }}"""
_NOTE = "background-color:#ffe9a3;color:#3b2a20;padding:6px 12px;margin:0 0 4px;font-size:16px"


def view_of(widget: Any) -> dict[str, Any]:
    return {WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}


def as_still(*content: Content) -> str:
    """Return HTML that gives way to a live widget in the next output."""
    return tag("div", tag("style", Html(_STYLE)), content, cls="tabletop-still").text


def show_with_still(widget: Any, picture: Bundle, verb: str, task: str = "") -> None:
    """Show a widget after its still picture, whose note says how to `verb`, such as "play".

    `task` is Markdown to go with the picture.
    """
    how = f" To {verb}, open this notebook in Jupyter, and run its cells from the top to here."
    note = tag("p", tag("b", "This is a still picture."), how, style=_NOTE)
    still = as_still(note, image_in(picture), task and markdown(task))
    show({"text/html": still, "text/plain": repr(widget)}, raw=True)
    if widget.comm:
        show({**view_of(widget), "text/plain": ""}, raw=True)
