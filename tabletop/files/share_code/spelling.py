"""How a code's digits are written: checked, scrambled, and hard for a mail program to damage."""

import hashlib
import html
import re
import unicodedata
from itertools import islice

from tabletop import games
from tabletop.core.seats import listing
from tabletop.files.errors import LoadError, quoted
from tabletop.files.limits import MAX_CODE_TEXT

VERSION = 3
KIT_GAME = "kitgm"
"""Starts the code of any game that was written with the kit, whose own name could be any word."""

# Crockford's base 32: no letter looks like another. It has no U, so PURR can only be the end.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_DIGIT = {letter: digit for digit, letter in enumerate(_ALPHABET)} | {"O": 0, "I": 1, "L": 1}
_END = "PURR"
_LOOK_ALIKES = dict.fromkeys("O0", "[O0]") | dict.fromkeys("IL1", "[IL1]")
_CHECK_DIGITS = 8
_GROUP = 5
_MAX_STARTS = 50

_QUOTE_MARKS = re.compile(r"^[ \t]*[A-Za-z]{1,4}>", re.MULTILINE)  # "AB> ", with initials
_MARKUP = re.compile(r"</?(?:br|wbr|p|div|span|pre|code)\b[^<>]{0,200}>|=(?:20|09|0D|0A|C2=A0)|%20")


def seal(game: str, digits: list[int], version: int = VERSION) -> str:
    """Return the code for these digits, with check digits added.

    It is scrambled, so that a glance at two codes tells nothing of how the games differ.
    """
    check = _hashed(f"{game}{version}", digits, _CHECK_DIGITS)
    letters = "".join(_ALPHABET[digit] for digit in check + _scrambled(digits, check))
    groups = [letters[start : start + _GROUP] for start in range(0, len(letters), _GROUP)]
    return "-".join([f"{game.upper()}{version}", *groups, _END])


def looks_like_code(text: str) -> bool:
    return len(text) <= MAX_CODE_TEXT and bool(_start().search(_letters(text)))


def has_whole_code(text: str) -> bool:
    """Does the text hold the start of a code, and later its end?"""
    return len(text) <= MAX_CODE_TEXT and looks_like_code(_letters(text).rpartition(_END)[0])


def prefixes() -> tuple[str, ...]:
    return *games.names(kit=False), KIT_GAME


def first_groups() -> str:
    """Return how codes start, for a message: "NEKO or MIA"."""
    return listing(map(str.upper, games.names(kit=False)), "or")


def unseal(text: str) -> tuple[str, list[int], int]:
    """Return the game's name, the digits and the version of the code in a text.

    Raises `LoadError`.
    """
    if len(text) > MAX_CODE_TEXT:
        raise LoadError(f"This is too long for a code: the limit is {MAX_CODE_TEXT:,} characters.")
    letters = _letters(text)
    found: dict[tuple[str, tuple[int, ...]], int] = {}
    faults: dict[int, LoadError] = {}
    # The words round a code may look like its start ("Neko 1"), so the check digits decide.
    for start in islice(_start().finditer(letters), _MAX_STARTS):
        body, end, _ = letters[start.end() :].partition(_END)
        game = next(name for name, spelt in zip(prefixes(), start.groups(), strict=False) if spelt)
        version = _DIGIT[start["version"]]
        try:
            found[game, tuple(_opened(game, version, body, bool(end)))] = version
        except LoadError as fault:
            faults.setdefault(version, fault)
    if len(found) > 1:
        raise LoadError(f"There are {len(found)} different codes here. Paste just one.")
    for (game, digits), version in found.items():
        return game, list(digits), version
    if faults:
        raise faults[min(faults)]
    raise LoadError(f"There is no share code here. One starts {first_groups()}, and ends {_END}.")


def _start() -> re.Pattern[str]:
    """Return a pattern for a code's start, look-alike letters allowed. Group n is the nth game."""
    names = ("".join(_LOOK_ALIKES.get(c, c) for c in _letters(name)) for name in prefixes())
    return re.compile(f"(?:{'|'.join(f'({name})' for name in names)})(?P<version>[1-9IL])")


def _opened(game: str, version: int, body: str, ended: bool) -> list[int]:
    if version > VERSION:
        raise LoadError(
            f"This code says that it is in a newer format (version {version}; this tabletop reads "
            f"up to {VERSION}). Check its first group, or upgrade tabletop."
        )
    if not ended:
        raise LoadError(f"This code is cut short or mistyped: it must end with {_END}.")
    if stray := re.search(f"[^{''.join(_DIGIT)}]", body):
        group = stray.start() // _GROUP + 2
        raise LoadError(f"This code is mistyped: group {group} cannot hold {quoted(stray[0])}.")
    written = [_DIGIT[letter] for letter in body]
    check = written[:_CHECK_DIGITS]
    digits = _scrambled(written[_CHECK_DIGITS:], check)
    if check != _hashed(f"{game}{version}", digits, _CHECK_DIGITS):
        raise LoadError("This code is mistyped, or a part of it is missing. Copy it again.")
    return digits


def _letters(text: str) -> str:
    """Return only the letters and digits, without whatever a mail program put between them."""
    text = unicodedata.normalize("NFKC", html.unescape(re.sub(r"&#\d{8,}", "", text)))
    text = _QUOTE_MARKS.sub("", _MARKUP.sub("", text))
    return re.sub(r"[\W_]+", "", text).upper()


def _scrambled(digits: list[int], key: list[int]) -> list[int]:
    """Return the digits scrambled by a key. Scrambling them again gives them back."""
    return [a ^ b for a, b in zip(digits, _hashed("scramble", key, len(digits)), strict=True)]


def _hashed(purpose: str, digits: list[int], count: int) -> list[int]:
    stream = hashlib.shake_128(purpose.encode("ascii") + b":" + bytes(digits))
    return [byte & 31 for byte in stream.digest(count)]
