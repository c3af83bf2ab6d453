"""The 18 houses (N4) and the House cards that describe them (N9)."""

from itertools import product
from typing import NamedTuple, TypeAlias

FEATURES = ("shape", "roof", "garden")

PILES: dict[str, dict[str, int]] = {
    "shape": {"one-story": 3, "two-story": 3},
    "roof": {"yellow": 2, "blue": 2, "red": 2},
    "garden": {"tree": 2, "flowerbed": 2, "fence": 2},
}
"""N9: how many of each House card there are."""


class House(NamedTuple):
    """A house, described by its shape, its roof and its garden."""

    shape: str
    roof: str
    garden: str

    def __str__(self) -> str:
        return " ".join(self)

    def in_words(self) -> str:
        """Return the house as a phrase: "the one-story house with a red roof and a tree"."""
        return f"the {self.shape} house with a {self.roof} roof and a {self.garden}"


HOUSES = tuple(House(*features) for features in product(*PILES.values()))
"""N4: each shape, with each roof, with each garden."""

HouseCards: TypeAlias = tuple[str | None, ...]
"""One cat's shape, roof and garden, with None for each that is not known."""

UNKNOWN: HouseCards = (None, None, None)
