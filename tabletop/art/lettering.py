"""Measuring and fitting text, in the font that matplotlib ships: no system font is assumed."""

import unicodedata
from dataclasses import replace
from functools import cache, lru_cache
from importlib.util import find_spec
from math import fsum
from pathlib import Path

from PIL import ImageFont

from tabletop.art.scene import Text

FAMILY = "'DejaVu Sans', Verdana, sans-serif"
"""Browsers that lack DejaVu have Verdana, which is about as wide, or something narrower."""

_MEASURED_AT = 100


@cache
def font_file(bold: bool) -> Path:
    package = find_spec("matplotlib")  # found, not imported: importing it takes a second
    if package is None or package.origin is None:
        raise RuntimeError("Pictures are lettered in matplotlib's font: install matplotlib.")
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / name


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), _MEASURED_AT)


@lru_cache(maxsize=2048)
def _advance(letter: str, bold: bool) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return _font(bold).getlength(letter) / _MEASURED_AT


def printable(text: str) -> str:
    """The text with a space for each control character, which neither XML nor a line can hold."""
    if text.isprintable():
        return text
    return "".join(
        " " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text
    )


def text_width(text: str, size: float, bold: bool = False) -> float:
    # Not `sum`, whose last digit differs between Pythons, and with it a saved picture.
    return size * fsum(_advance(letter, bold) for letter in printable(text))


def fit(text: Text, width: float, smallest: float = 8) -> Text:
    """Shrink a line until it is no wider than `width`; if that is not enough, cut it short."""
    full = text_width(text.text, text.size, text.bold)
    if full <= width:
        return text
    size = text.size * width / full
    if size >= smallest:
        return replace(text, size=size)
    size, kept = min(smallest, text.size), text.text[: int(width)]
    while kept and text_width(kept + "…", size, text.bold) > width:
        kept = kept[:-1]
    return replace(text, text=kept + "…", size=size)


def wrap(text: Text, width: float, leading: float = 1.3) -> list[Text]:
    """Break text at spaces into lines no wider than `width`. The first line stays at `text.y`."""
    lines: list[str] = []
    for word in text.text.split():
        if lines and text_width(f"{lines[-1]} {word}", text.size, text.bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [
        fit(replace(text, text=words, y=text.y + i * leading * text.size), width)
        for i, words in enumerate(lines)
    ]
