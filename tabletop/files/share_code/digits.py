"""Many small choices packed into few digits of base 32. Every share code depends on all this.

Choices are the places of a number in mixed radix: a choice among three costs log2(3) bits, and a
forced move costs none. A new number starts every 24 digits, which keeps the cost linear.
"""

BASE = 32
_BLOCK = 24


class Overrun(Exception):
    """The digits ended before the choices did."""


class Packer:
    """Packs a series of choices into digits."""

    def __init__(self) -> None:
        self._full: list[int] = []
        self._value, self._weight = 0, 1

    def choice(self, chosen: int, among: int) -> None:
        if self._weight * among > BASE**_BLOCK:
            self._full += digits_of(self._value, _BLOCK)
            self._value, self._weight = 0, 1
        self._value += chosen * self._weight
        self._weight *= among

    def number(self, number: int) -> None:
        """Pack any number from 0 up: its decimal digits, with an eleventh digit for the end."""
        for digit in str(number):
            self.choice(int(digit), 11)
        self.choice(10, 11)

    def text(self, text: str) -> None:
        self.data(text.encode("utf-8"))

    def data(self, data: bytes) -> None:
        self.number(len(data))
        for byte in data:
            self.choice(byte, 256)

    def digits(self) -> list[int]:
        bits = (self._weight - 1).bit_length()
        return self._full + digits_of(self._value, -(-bits // 5))


class Unpacker:
    """Unpacks the choices from digits, when it is asked for them in the order they were packed."""

    def __init__(self, digits: list[int]) -> None:
        starts = range(0, len(digits), _BLOCK)
        self._blocks = (value_of(digits[start : start + _BLOCK]) for start in starts)
        self._value, self._weight = next(self._blocks, 0), 1

    def choice(self, among: int) -> int:
        if self._weight * among > BASE**_BLOCK:
            self._value, self._weight = next(self._blocks, -1), 1
            if self._value < 0:
                raise Overrun
        self._weight *= among
        self._value, chosen = divmod(self._value, among)
        return chosen

    def number(self, most: int) -> int:
        number = 0
        while (digit := self.choice(11)) != 10:
            number = number * 10 + digit
            if number > most:
                raise Overrun
        return number

    def text(self, most: int) -> str:
        return self.data(most).decode("utf-8", "replace")

    def data(self, most: int) -> bytes:
        return bytes(self.choice(256) for _ in range(self.number(most)))


def digits_of(value: int, count: int) -> list[int]:
    """Return `count` digits of a value in base 32, the lowest first."""
    return [value >> 5 * place & 31 for place in range(count)]


def value_of(digits: list[int]) -> int:
    return sum(digit << 5 * place for place, digit in enumerate(digits))
