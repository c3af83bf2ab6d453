"""HTML built from values. Text stays text, and a control carries the function that it calls.

>>> tag("p", "Pass to ", tag("b", "<Aiko>"), cls="note").text
'<p class="note">Pass to <b>&lt;Aiko&gt;</b></p>'
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple, TypeAlias

Handler: TypeAlias = Callable[..., object]

_VOID = {"br", "hr", "img", "input", "wbr"}


class Html(NamedTuple):
    """Finished HTML, with the handlers of its controls and the pictures of its slots, by key."""

    text: str
    handlers: Mapping[str, Handler] = {}
    pictures: Mapping[str, Any] = {}


Content: TypeAlias = Html | str | int | Iterable["Content"] | None


def join(*parts: Content) -> Html:
    """Return the parts as one piece of HTML.

    Text is escaped, lists are flattened, and None and False are left out. Raises ValueError if two
    controls have the same key.
    """
    texts: list[str] = []
    handlers: dict[str, Handler] = {}
    pictures: dict[str, Any] = {}
    for part in parts:
        if part is None or part is False:
            continue
        if isinstance(part, str | int):
            texts.append(escape(str(part)))
            continue
        html = part if isinstance(part, Html) else join(*part)
        texts.append(html.text)
        if html.handlers and not handlers.keys().isdisjoint(html.handlers):
            twice = min(handlers.keys() & html.handlers.keys())
            raise ValueError(f"Two controls have the key {twice!r}: give one another `key`.")
        handlers.update(html.handlers)
        pictures.update(html.pictures)
    return Html("".join(texts), handlers, pictures)


def tag(
    name: str, /, *parts: Content, on: Handler | None = None, key: str = "", **attributes: Any
) -> Html:
    """Return an HTML element. `cls` is its class, and `aria_label` becomes `aria-label`.

    Args:
        on: Called with nothing by a click; with the new value by a `select` or an `input` (a file
            gives its bytes); with the named fields, as a dict, by a `form`.
        key: Tells this control from the others of its section.
    """
    inner, handlers, pictures = join(*parts)
    if on is not None:
        attributes["data_act"] = key = key or attributes.get("aria_label") or inner
        handlers = {**handlers, key: on}
    opening = "".join(map(_attribute, attributes, attributes.values()))
    closing = "" if name in _VOID else f"{inner}</{name}>"
    return Html(f"<{name}{opening}>{closing}", handlers, pictures)


def button(label: Content, on: Handler, **attributes: Any) -> Html:
    return tag("button", label, on=on, type="button", **attributes)


def select(options: Mapping[str, str], chosen: str, **attributes: Any) -> Html:
    """Return a drop-down list of `{value: label}`."""
    rows = [
        tag("option", label, value=value, selected=value == chosen)
        for value, label in options.items()
    ]
    return tag("select", rows, **attributes)


@lru_cache(maxsize=128)
def markdown(text: str) -> Html:
    """Return Markdown as HTML. Any HTML within it stays text."""
    import mistune

    return Html(str(mistune.create_markdown(escape=True, plugins=["table"])(text)))


def as_markdown(text: str) -> str:
    """Return Markdown that shows this text as it is."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def _attribute(name: str, value: object) -> str:
    name = "class" if name == "cls" else name.replace("_", "-")
    if isinstance(value, bool) and name.startswith("aria-"):
        value = str(value).lower()
    if value is None or value is False:
        return ""
    return f" {name}" if value is True else f' {name}="{escape(str(value))}"'
