"""Use a table without a browser: read its HTML, and send what a click would send.

A `root` is a table, a pane (on a table or alone), or a `Part` of either.
"""

import re
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from tabletop.core.markup import join, tag
from tabletop.table.controller import Controller
from tabletop.table.model import TableModel
from tabletop.table.pane import Pane

TOOLS = (
    "See it as",
    "Beside",
    "Be the dice",
    "Pause",
    "In words",
    "Phases",
    "Graph",
    "Lines of play",
)
"""Controls that are one click away, under Teacher's tools."""


class Part(NamedTuple):
    """The first `div` of this class."""

    root: object
    cls: str


class Control(NamedTuple):
    label: str
    attributes: dict
    send: object

    @property
    def key(self):
        return self.attributes["data-act"].rpartition("/")[2]

    def use(self, *value):
        """Click it, or give it a value, as the page that this was read from would."""
        self.send(self.attributes["data-act"], *value)


class _Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self._button = [], None
        self.feed(html)

    def handle_starttag(self, name, attributes):
        attributes = dict(attributes)
        if "data-act" in attributes and "disabled" not in attributes:
            self.found.append((attributes, words := []))
            self._button = words if name == "button" else None

    def handle_endtag(self, name):
        if name == "button":
            self._button = None

    def handle_data(self, data):
        if self._button is not None:
            self._button.append(data)


@lru_cache(maxsize=64)
def _read(html):
    return _Reader(html).found if "data-act" in html else []


def _source(root):
    """The controller behind a root, or else the pane that stands alone."""
    if isinstance(root, Part):
        return _source(root.root)
    if isinstance(root, Pane):
        return _controller_of(root.host) if isinstance(root.host, TableModel) else root
    return getattr(root, "_controller", root)


def _controller_of(model):
    """A model does not know its controller, but that watches the model's match."""
    watchers = (getattr(watcher, "__self__", None) for watcher in model.match._watchers)
    return next(it for it in watchers if isinstance(it, Controller) and it.model is model)


def as_the_pane(table, request, *arguments):
    """Ask the pane's host for something, as one of the pane's handlers would."""
    _source(table).act(lambda: getattr(table.pane.host, request)(*arguments))


def _drawn(pane):
    drawn = pane.draw()
    return join(drawn.info, tag("div", drawn.controls, cls="tabletop-controls"), drawn.board)


def _inside(markup, cls):
    opening = re.search(rf'<div[^>]* class="(?:[^"]* )?{cls}[ "]', markup)
    depth = 0
    for found in re.finditer(r"<div\b|</div>", markup[opening.start() :]) if opening else ():
        depth += 1 if found[0] == "<div" else -1
        if not depth:
            return markup[opening.start() :][: found.end()]
    return ""


def html(root):
    source = _source(root)
    if isinstance(root, Part):
        return _inside(html(root.root), root.cls)
    if isinstance(source, Pane):
        return _drawn(source).text
    whole = source.page.frame.html
    return _inside(whole, "tabletop-play") if isinstance(root, Pane) else whole


def controls(root):
    """Every enabled control, labelled as a screen reader would label it."""
    source = _source(root)
    edition = None if isinstance(source, Pane) else source.page.frame.edition

    def send(act, *value):
        if edition is None:
            return _drawn(source).handlers[act](*value)
        message = {"act": act, "edition": edition}
        return source.receive(message | ({"value": value[0]} if value else {}))

    return [
        Control(found.get("aria-label") or "".join(words).strip(), found, send)
        for found, words in _read(html(root))
    ]


def labels(root):
    return [control.label for control in controls(root)]


def get_out_the_tools(table):
    if "See it as" not in labels(table):
        press(table, "Teacher's tools")


def control(root, label):
    """The first control with this label, or failing that the first whose label starts so."""
    if label in TOOLS and "Teacher's tools" in labels(root):
        get_out_the_tools(root)
    offered = controls(root)
    found = [c for c in offered if c.label == label]
    found = found or [c for c in offered if c.label.startswith(label)]
    assert found, f"There is no {label!r} among {[c.label for c in offered]}."
    return found[0]


def press(root, *names):
    for name in names:
        control(root, name).use()


def text(root):
    """All the words."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html(root))).split())


def pictures(root):
    """The scene in each slot, by the slot's own name."""
    found = _source(root).page.frame.pictures
    return {key.rpartition("/")[2]: picture.scene for key, picture in reversed(found.items())}


def widget_state(root):
    """All that a page is sent, but for the share code and the widgets' random ids."""
    source = _source(root)
    if isinstance(source, Pane):
        return _drawn(source)[::2]
    frame = source.page.frame
    drawn = {key: picture.svg() for key, picture in frame.pictures.items()}
    return html(root), frame.edition, frame.css, frame.viewer, drawn
