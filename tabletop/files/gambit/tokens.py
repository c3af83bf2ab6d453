"""The words of a Gambit file, read one at a time. Each refusal gives its line."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NoReturn, TypeVar

from tabletop.files.errors import LoadError, quoted
from tabletop.files.limits import MAX_GAMBIT_DIGITS
from tabletop.kit.matrices import MAX_PAYOFF

T = TypeVar("T")

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}"]|[^\s{}",]+', re.DOTALL)
_NUMBER = re.compile(r"[-+]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)", re.ASCII)


class Tokens:
    """A text's labels, braces, numbers and bare words. Commas count as spaces.

    Attributes:
        next: The one that is about to be read, or "" at the end.
    """

    def __init__(self, text: str) -> None:
        self._text, self._rest = text, _TOKEN.finditer(text)
        self.next, self._last_at, self._next_at = "", 0, 0
        self._advance()

    def _advance(self) -> str:
        taken, self._last_at = self.next, self._next_at
        found = next(self._rest, None)
        self.next, self._next_at = (found[0], found.start()) if found else ("", self._last_at)
        return taken

    def refuse(self, cause: str) -> NoReturn:
        """Raise `LoadError`, with the line of the token that was read last."""
        line = self._text.count("\n", 0, self._last_at) + 1
        raise LoadError(f"line {line}: {cause}")

    def take(self, wanted: str, fits: Callable[[str], object]) -> str:
        """Return the next token if it fits, and otherwise refuse it, saying what was wanted."""
        token = self._advance()
        if not token:
            self.refuse(f"the file breaks off where {wanted} should come.")
        if token == '"':
            self.refuse("a quotation mark is never closed.")
        if not fits(token):
            self.refuse(f"{wanted} should come here, not {quoted(token)}.")
        return token

    def label(self, wanted: str) -> str:
        token = self.take(f"{wanted} in quotation marks", lambda token: token[0] == '"')
        return re.sub(r'\\(["\\])', r"\1", token[1:-1])

    def optional_label(self) -> str:
        return self.label("a label") if self.next.startswith('"') else ""

    def whole_number(self, wanted: str) -> int:
        return int(self._short(self.take(wanted, lambda it: it.isascii() and it.isdigit())))

    def number(self, wanted: str) -> Fraction:
        token = self._short(self.take(wanted, _NUMBER.fullmatch))
        if abs(number := Fraction(token)) > MAX_PAYOFF:
            self.refuse(f"{quoted(token)} is too large: the limit is {MAX_PAYOFF:.0e}.")
        if number.denominator > 10**MAX_GAMBIT_DIGITS:
            self.refuse(f"{quoted(token)} has over {MAX_GAMBIT_DIGITS} digits.")
        return number

    def _short(self, token: str) -> str:
        if len(token) > MAX_GAMBIT_DIGITS:
            self.refuse(f"{quoted(token)} has over {MAX_GAMBIT_DIGITS} digits.")
        return token

    def braced(self, wanted: str, read: Callable[[], T], most: int) -> list[T]:
        """Return the items between { and }, of which `read` reads one."""
        self.take(f"a {{ before the {wanted}", "{".__eq__)
        items: list[T] = []
        while self.next != "}":
            items.append(read())
            if len(items) > most:
                self.refuse(f"there are too many {wanted}: the limit is {most:,}.")
        self._advance()
        return items

    def end(self) -> None:
        if self.next:
            self.refuse(
                f"the game is complete, but the file goes on with {quoted(self._advance())}."
            )
