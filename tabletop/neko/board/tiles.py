"""The twelve Area tiles (N3, N4), written as text so that a teacher can make their own."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

import networkx as nx

from tabletop.core.seats import listing
from tabletop.neko.board.compass import CELLS, GATES, turned
from tabletop.neko.board.houses import HOUSES, House

AREA_TILES = 12
TURNS = (0, 90, 180, 270)

_CROSS = "n-c e-c s-c w-c nw-n se-s"  # N3: the streets of a cross
_FORK = "w-c c-e c-s n-ne ne-e w-sw"  # N3: of a fork
_LANE = "w-nw nw-n n-c c-s s-se se-e"  # N3: of a lane

TILES = (
    f"cross1: {_CROSS}; nw one-story yellow tree; se two-story blue flowerbed",
    f"cross2: {_CROSS}; nw one-story red fence; se two-story yellow flowerbed",
    f"cross3: {_CROSS}; nw one-story blue fence",
    f"cross4: {_CROSS}; nw two-story red tree",
    f"fork1: {_FORK}; ne one-story blue flowerbed; sw two-story red fence",
    f"fork2: {_FORK}; ne two-story blue tree; sw one-story yellow fence",
    f"fork3: {_FORK}; ne one-story red tree",
    f"fork4: {_FORK}; ne two-story yellow tree",
    f"lane1: {_LANE}; nw two-story yellow fence; se one-story red flowerbed",
    f"lane2: {_LANE}; nw one-story blue tree; se two-story red flowerbed",
    f"lane3: {_LANE}; nw one-story yellow flowerbed",
    f"lane4: {_LANE}; nw two-story blue fence",
)
"""N3, N4: each tile's name, its streets, and its houses. `Game(tiles=...)` takes twelve such."""

_HOUSE_NAMED = {str(house): house for house in HOUSES}


class Tile(NamedTuple):
    """An Area tile: its streets, each of which joins two cells, and its houses, by cell."""

    name: str
    streets: tuple[tuple[str, str], ...]
    houses: tuple[tuple[str, House], ...]

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(cell for cell in CELLS if any(cell in street for street in self.streets))

    def __str__(self) -> str:
        streets = " ".join(map("-".join, self.streets))
        return "; ".join([f"{self.name}: {streets}", *(f"{c} {h}" for c, h in self.houses)])


@lru_cache(maxsize=512)
def turned_tile(tile: Tile, degrees: int) -> Tile:
    streets = tuple((turned(a, degrees), turned(b, degrees)) for a, b in tile.streets)
    houses = tuple((turned(cell, degrees), house) for cell, house in tile.houses)
    return Tile(tile.name, streets, houses)


@lru_cache(maxsize=32)
def read_tiles(texts: tuple[str, ...]) -> Mapping[str, Tile]:
    """Return a box of tiles by name. Raises ValueError if the game could not work with them."""
    if len(texts) != AREA_TILES:
        raise ValueError(f"A town needs {AREA_TILES} Area tiles, not {len(texts)} (rule N1).")
    tiles = [_read_tile(text) for text in texts]
    name, count = Counter(tile.name for tile in tiles).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} tiles are named {name}: a flip could not say which (rule N5).")
    built = Counter(house for tile in tiles for _, house in tile.houses)
    if wrong := [f"{house} stands {built[house]} times" for house in HOUSES if built[house] != 1]:
        raise ValueError(f"Any house can be a home, so each stands once (N4): {listing(wrong)}.")
    return MappingProxyType({tile.name: tile for tile in tiles})


def _read_tile(text: str) -> Tile:
    name, _, rest = (part.strip() for part in text.lower().partition(":"))
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,19}", name) or not rest:
        raise ValueError(f"The tile {text[:40]!r} cannot be read. Write one like {TILES[2]!r}.")
    streets, *houses = rest.split(";")
    try:
        tile = Tile(name, tuple(map(_street, streets.split())), tuple(map(_house, houses)))
        _check(tile)
    except ValueError as problem:
        raise ValueError(f"Tile {name}: {problem}") from None
    return tile


def _street(text: str) -> tuple[str, str]:
    a, _, b = text.partition("-")
    if a not in CELLS or b not in CELLS or _blocks_between(a, b) != 1:
        raise ValueError(f"{text[:20]!r} is not a street between side-by-side cells, like n-c.")
    return a, b


def _blocks_between(a: str, b: str) -> int:
    return sum(abs(p - q) for p, q in zip(CELLS[a], CELLS[b], strict=True))


def _house(text: str) -> tuple[str, House]:
    cell, _, house = " ".join(text.split()).partition(" ")
    if house not in _HOUSE_NAMED:
        raise ValueError(f"{text.strip()[:40]!r} is not like 'nw one-story red tree'.")
    return cell, _HOUSE_NAMED[house]


def _check(tile: Tile) -> None:
    streets = nx.Graph(list(tile.streets))
    streets.add_nodes_from(GATES.values())
    if not nx.is_connected(streets):
        raise ValueError("its streets must join all four gates and every spot (rule N3).")
    if not nx.is_tree(streets):
        raise ValueError("its streets make a loop, so the Dog would have two ways (rule N26).")
    plots = [cell for cell, _ in tile.houses]
    for cell in plots:
        if cell in GATES.values() or cell not in streets or plots.count(cell) > 1:
            raise ValueError(f"no house fits on {cell[:20]!r}: it needs a spot that is no gate.")
