"""A control for each option of a game, made from its dataclass field."""

import re
from collections.abc import Callable, Mapping
from dataclasses import Field
from typing import Any

from tabletop.core.markup import Html, select, tag

_PAIR = re.compile(r"""\s*["']?([^\s"'=:]+)["']?\s*[=:]\s*(\S+)\s*""")


def option_control(field: Field[Any], value: Any, change: Callable[[Any], object]) -> Html:
    """Return a labelled control for an option, which calls `change` with each new value.

    The field's metadata may give its "label", its "choices", its "rule" and an "example".
    """
    label = field.metadata.get("label", field.name.replace("_", " ").capitalize())
    label += f" ({field.metadata['rule']})" if "rule" in field.metadata else ""
    key = f"option {field.name}"
    if isinstance(field.default, bool):
        box = tag("input", type="checkbox", checked=value, on=change, key=key, aria_label=label)
        return tag("label", box, label, cls="tabletop-check")
    if choices := {str(choice): choice for choice in field.metadata.get("choices", ())}:
        labels = {text: text for text in choices}
        control = select(
            labels, str(value), on=lambda text: change(choices[text]), key=key, aria_label=label
        )
        return tag("label", label, control)

    def read(text: str) -> None:
        change(read_option(text, field.default))

    if field.default is None:
        lines = "\n".join(map(str, value or ()))
        usual = "Empty for the usual ones, or one on each line"
        area = tag("textarea", lines, on=read, key=key, aria_label=label, placeholder=usual)
        return tag("label", label, area)
    if isinstance(value, Mapping):
        value = [f"{name}={number}" for name, number in value.items()]
    example = f"such as {field.metadata['example']}" if "example" in field.metadata else None
    text = ", ".join(map(str, value)) if isinstance(value, tuple | list) else value
    box = tag("input", value=text, on=read, key=key, aria_label=label, placeholder=example)
    return tag("label", label, box)


def read_option(text: str, default: Any) -> Any:
    """Return what was typed as a value of the default's type. The game judges it later.

    >>> read_option("3, 2 ,1,-1", (1, 2, 3, 0)), read_option(" 1/3", "1/2"), read_option("", None)
    ((3, 2, 1, -1), '1/3', None)
    >>> read_option("Dog=3, truck: 0", {})
    {'dog': 3, 'truck': 0}
    """
    text = text.strip()
    if not text:
        return default
    if isinstance(default, Mapping):
        pairs = [_PAIR.fullmatch(part) for part in text.lower().strip("{},").split(",")]
        numbers = {pair[1]: _read_word(pair[2]) for pair in pairs if pair}
        return numbers if len(numbers) == len(pairs) else text
    if isinstance(default, float) and re.fullmatch(r"-?[0-9]{0,20}\.[0-9]{1,20}", text):
        return float(text)
    if default is not None and not isinstance(default, tuple):
        return _read_word(text)
    parts = text.splitlines() if "\n" in text else text.strip("()[]").split(",")
    return tuple(_read_word(part.strip()) for part in parts if part.strip())


def _read_word(word: str) -> int | str:
    return int(word) if re.fullmatch(r"-?[0-9]{1,40}", word) else word
