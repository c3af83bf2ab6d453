"""Measuring and fitting text, in DejaVu Sans."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from math import fsum

from tabletop.art.scene import Text

FAMILY = "'DejaVu Sans', Verdana, sans-serif"
"""The CSS font family. Browsers that lack DejaVu have Verdana, which is about as wide."""

WIDTHS = files("tabletop.art") / "letter_widths.json"
"""The font's own widths, so that text is measured alike everywhere, with no font at hand."""

_SIGNS = "Mn", "Mc", "Me", "Cf"  # accents, vowel signs and joiners
_VIRAMA = 9  # the class of the signs that join two consonants


@cache
def _widths(bold: bool) -> dict[str, float]:
    table = json.loads(WIDTHS.read_bytes())["bold" if bold else "regular"]
    return {letter: float(width) / 100 for width, letters in table.items() for letter in letters}


@lru_cache(maxsize=2048)
def _advance(letter: str, bold: bool) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    if unicodedata.category(letter) in _SIGNS:
        return 0.3 if unicodedata.category(letter) == "Mc" else 0
    if unicodedata.category(letter) == "Zs" and letter != " ":
        return _advance(" ", bold)
    return _widths(bold).get(letter, 0.75)  # or a guess at the font that will stand in


def in_our_font(letter: str) -> bool:
    """Whether DejaVu Sans can draw this letter."""
    return letter in _widths(False) or letter.isspace()


def printable(text: str) -> str:
    """The text with a space for each control or break, which neither XML nor a line can hold."""
    if text.isprintable():
        return text
    unfit = "Cc", "Cs", "Zl", "Zp"
    return "".join(
        " " if unicodedata.category(c) in unfit or c in "\ufffe\uffff" else c for c in text
    )


def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of a line of text, in points."""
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
    return replace(text, text=kept.rstrip() + "…", size=size)


def wrap(text: Text, width: float, leading: float = 1.3, lines: int | None = None) -> list[Text]:
    """Break text at spaces into lines no wider than `width`. The first line stays at `text.y`.

    If there may only be so many `lines`, the last is cut short rather than shrunk.
    """
    rows: list[str] = []
    for word in text.text.split():
        fits = rows and text_width(f"{rows[-1]} {word}", text.size, text.bold) <= width
        if fits or len(rows) == lines:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    smallest = text.size if lines else 8
    return [
        fit(replace(text, text=words, y=text.y + i * leading * text.size), width, smallest)
        for i, words in enumerate(rows)
    ]


def flow(text: Text, width: float, leading: float = 1.3) -> list[Text]:
    """Break text into lines as `wrap` does, but split a word that is too long and shrink nothing.

    >>> [line.text for line in flow(Text(0, 0, "Hello, Bartholomew", 10), 45)]
    ['Hello,', 'Bartholo', 'mew']
    """
    rows = [""]
    for word in printable(text.text).split():
        if rows[-1] and text_width(f"{rows[-1]} {word}", text.size, text.bold) <= width:
            rows[-1] += f" {word}"
            continue
        if rows[-1]:
            rows.append("")
        for letter in _letters(word):
            if rows[-1] and text_width(rows[-1] + letter, text.size, text.bold) > width:
                rows.append("")
            rows[-1] += letter
    pitch = leading * text.size
    return [replace(text, text=row, y=text.y + i * pitch) for i, row in enumerate(rows) if row]


def short_names(names: Sequence[str], width: float, size: float) -> tuple[str, ...]:
    """The names, each cut to `width` in bold, in such a way that no two can be confused.

    Where no cut tells a name apart, its seat's number does.

    >>> short_names(["Bartholomew Smith", "Bartholomew Smyth", "Christopher Lee", "Al"], 100, 14)
    ('Bart… Smith', 'Bar… Smyth', 'Christoph…', 'Al')
    """
    return _short_names(tuple(map(printable, names)), width, size)


@lru_cache(maxsize=64)
def _short_names(names: tuple[str, ...], width: float, size: float) -> tuple[str, ...]:
    def fits(words: str) -> bool:
        return text_width(words, size, bold=True) <= width

    def cut(name: str, tail: str) -> str:
        """As much of the name's beginning as leaves room for the tail."""
        head = ""
        for letter in _letters(name):
            if not fits(f"{head}{letter}…{tail}"):
                break
            head += letter
        return f"{head.rstrip()}…{tail}"

    def forms(seat: int, name: str, others: Sequence[str]) -> Iterator[str]:
        if name not in others:
            yield name
            for tail in _tails(name, others):
                short = cut(name, tail)
                could_be = re.compile(".*".join(map(re.escape, short.split("…", 2))))
                if short[0] != "…" and not any(map(could_be.fullmatch, others)):
                    yield short
        yield f"{name} ({seat})"

    return tuple(
        next(filter(fits, forms(seat, name, names[:seat] + names[seat + 1 :])), None)
        or cut(name, f"({seat})")
        for seat, name in enumerate(names)
    )


def _tails(name: str, others: Sequence[str]) -> Iterator[str]:
    """Endings to keep after a name's cut: none, its last word or letters, or where it differs."""
    yield ""
    if " " in name:
        yield name[name.rindex(" ") :]
    letters = _letters(name)
    for count in range(2, 6):
        yield "".join(letters[-count:])
    shared = 0
    while shared < len(letters) and any(
        o.startswith("".join(letters[: shared + 1])) for o in others
    ):
        shared += 1
    for count in 3, 1:
        yield "".join(letters[shared : shared + count]) + "…"


def _letters(name: str) -> list[str]:
    """The name's letters, each with its accents and vowel signs, which a cut must not part."""
    letters: list[str] = []
    for code in name:
        is_sign = unicodedata.category(code) in _SIGNS
        if letters and (is_sign or unicodedata.combining(letters[-1][-1]) == _VIRAMA):
            letters[-1] += code
        else:
            letters.append(code)
    return letters


def written(value: object) -> str:
    """A value as a lesson prints it.

    >>> written(12345), written(2 / 3), written(True)
    ('12,345', '0.667', 'yes')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return "" if value is None else str(value)
