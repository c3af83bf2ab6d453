"""The page: frames go out from the table to whatever shows it, and clicks come back.

Out goes a `Frame`: all the HTML, and an edition that goes up whenever a control is new. Back comes
`{act, edition, value}`: which control was used, on which edition.
static/table.js is the browser's half.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple, Protocol

from tabletop.art import Picture
from tabletop.core.markup import Content, Handler, Html, join, tag

SCRIPTS = "patch.js", "fit.js", "table.js"
"""In this order they define `mount`, which any page can call."""


@cache
def static(name: str) -> str:
    """Return the text of one of the table's style sheets or scripts."""
    return files("tabletop.table").joinpath("static", name).read_text(encoding="utf-8")


class Frame(NamedTuple):
    """One picture of the whole table, as a display gets it.

    Attributes:
        html: It has an empty slot for each of `pictures`.
        viewer: Whose eyes these are. When that changes, a display drops whatever it has cached.
    """

    html: str = ""
    edition: int = 0
    pictures: Mapping[str, Picture] = {}
    css: str = ""
    viewer: int | None = None

    def with_svg(self) -> str:
        """Return the HTML with SVG in its slots, for a page that has no canvas."""
        html = self.html
        for key, picture in self.pictures.items():
            opening = f' data-picture="{escape(key)}">'
            html = html.replace(opening, opening + picture.svg())
        return html


class Display(Protocol):
    """Whatever shows frames: a Jupyter widget, a worker's port or a socket."""

    def show(self, frame: Frame) -> None:
        """Put this frame in place of the last."""

    def tell(self, message: dict[str, Any]) -> None:
        """Pass on what no frame may keep, such as the share code or a download."""


def slot(key: str, picture: Picture) -> Html:
    """Return a place for a picture that changes often. Each display draws it in its own way."""
    # Inert, as a canvas that had the focus would swallow every key.
    return tag("div", inert=True, data_picture=key)._replace(pictures={key: picture})


@dataclass(frozen=True)
class Scoped:
    """A control's handler, and what the control was drawn for."""

    handler: Handler
    about: object

    def __call__(self, *value: Any) -> object:
        return self.handler(*value)


def section(name: str, *parts: Content, about: object = None) -> Html:
    """Return the parts as one piece of HTML, with `name` before the key of each control.

    Once `about` changes, clicks from older frames on those controls are ignored.
    """
    text, handlers, pictures = join(*parts)
    for attribute in ' data-act="', ' data-picture="':  # text cannot hold these: it is escaped
        text = text.replace(attribute, f"{attribute}{name}/")
    return Html(
        text,
        {f"{name}/{key}": Scoped(on, (about, _about(on))) for key, on in handlers.items()},
        {f"{name}/{key}": picture for key, picture in pictures.items()},
    )


def _about(handler: Handler | None) -> object:
    return handler.about if isinstance(handler, Scoped) else None


class Page:
    """Sends frames to a display, and numbers them so that a click that comes late is dropped."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.frame = Frame()
        self._handlers: Mapping[str, Handler] = {}
        self._since: dict[str, int] = {}  # the edition since which each control has meant the same

    def show(self, html: Html, css: str = "", viewer: int | None = None) -> None:
        unchanged = {
            key: self._since[key]
            for key, handler in html.handlers.items()
            if key in self._since and _about(handler) == _about(self._handlers[key])
        }
        edition = self.frame.edition + (len(unchanged) < len(html.handlers))
        self._since = {key: unchanged.get(key, edition) for key in html.handlers}
        self._handlers = html.handlers
        self.frame = Frame(html.text, edition, html.pictures, css, viewer)
        self.display.show(self.frame)

    def meaning(self, message: Mapping[str, Any]) -> Callable[[], object] | None:
        """Return the handler that a click asks for, or None if the click has come too late."""
        key, edition = message.get("act"), message.get("edition")
        if key not in self._since or not isinstance(edition, int) or edition < self._since[key]:
            return None
        handler = self._handlers[key]
        return partial(handler, message["value"]) if "value" in message else handler
