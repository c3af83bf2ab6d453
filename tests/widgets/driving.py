"""Use a table without a browser: read its sheets' HTML, and send what a click would send."""

import re
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from tabletop.widgets.jupyter.sheet import Sheet


class Control(NamedTuple):
    label: str
    attributes: dict
    sheet: Sheet
    edition: int

    def use(self, *value):
        """Click it, or give it a value, as the page that this was read from would."""
        message = {"act": self.attributes["data-act"], "edition": self.edition}
        if value and isinstance(value[0], bytes):
            return self.sheet._handle_custom_msg(message, [memoryview(value[0])])
        return self.sheet._handle_custom_msg(message | ({"value": value[0]} if value else {}), [])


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


def widgets(root):
    """A widget and all those inside it."""
    yield root
    for child in getattr(root, "children", ()):
        yield from widgets(child)


def sheets(root):
    return [widget for widget in widgets(root) if isinstance(widget, Sheet)]


def controls(root):
    """Every enabled control, labelled as a screen reader would label it."""
    return [
        Control(found.get("aria-label") or "".join(words).strip(), found, sheet, sheet.edition)
        for sheet in sheets(root)
        for found, words in _read(sheet.html)
    ]


def labels(root):
    return [control.label for control in controls(root)]


def control(root, label):
    """The first control with this label, or failing that the first whose label starts so."""
    offered = controls(root)
    found = [c for c in offered if c.label == label]
    found = found or [c for c in offered if c.label.startswith(label)]
    assert found, f"There is no {label!r} among {[c.label for c in offered]}."
    return found[0]


def press(root, *names):
    for name in names:
        control(root, name).use()


def text(root):
    """All the words in the sheets."""
    html = " ".join(sheet.html for sheet in sheets(root) if not sheet.html.startswith("<style"))
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def widget_state(root):
    """All that a page is sent, but for the spoiler and for the widgets' random ids."""
    shown = [w for w in widgets(root) if "tabletop-spoiler" not in w._dom_classes]
    parts = [getattr(w, name, None) for w in shown for name in ("layout", "style")]
    states = [part.get_state() for part in shown + parts if hasattr(part, "get_state")]
    return [
        {name: value for name, value in state.items() if "IPY_MODEL_" not in str(value)}
        for state in states
    ]
