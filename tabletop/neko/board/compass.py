"""Directions, and the names of places and spots (N2)."""

from functools import lru_cache
from sys import intern
from typing import TypeAlias

Place: TypeAlias = str
"""Where a tile lies: "b2"."""
Spot: TypeAlias = str
"""Where a cat can stand: "b2.ne"."""
Street: TypeAlias = tuple[str, str]
"""The two ends of a street."""
Point: TypeAlias = tuple[int, int]
"""(x, y), with y growing southward."""

OFFSETS: dict[str, Point] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
DIRECTIONS = tuple(OFFSETS)
OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
GATES = {"north": "n", "east": "e", "south": "s", "west": "w"}

CELLS: dict[str, Point] = {
    "nw": (-1, -1), "n": (0, -1), "ne": (1, -1),
    "w":  (-1,  0), "c": (0,  0), "e":  (1,  0),
    "sw": (-1,  1), "s": (0,  1), "se": (1,  1),
}  # fmt: skip
"""N2: the cells of a tile, and where each lies from its centre."""
_CELL_AT = {point: cell for cell, point in CELLS.items()}
_DIRECTION_OF = {offset: direction for direction, offset in OFFSETS.items()}


def place_at(column: int, row: int) -> Place:
    """N2: a column letter and a row number.

    >>> place_at(1, 2)
    'b3'
    """
    return f"{chr(ord('a') + column)}{row + 1}"


@lru_cache(maxsize=1 << 12)
def place_of(spot: Spot) -> Place:
    return spot.partition(".")[0]


def spot_at(place: Place, cell: str) -> Spot:
    """N2: a spot is a place and a cell."""
    return intern(f"{place}.{cell}")


@lru_cache(maxsize=1 << 12)
def point_of(spot: Spot) -> Point:
    """Return where a spot is on the map, as (x, y).

    >>> point_of("a1.nw"), point_of("b1.c")
    ((0, 0), (4, 1))
    """
    place, _, cell = spot.partition(".")
    x, y = CELLS[cell]
    return 3 * (ord(place[0]) - ord("a")) + 1 + x, 3 * (int(place[1:]) - 1) + 1 + y


def turned(cell: str, degrees: int) -> str:
    """Return where a cell lies once its tile is turned clockwise.

    >>> turned("nw", 90)
    'ne'
    """
    x, y = CELLS[cell]
    for _ in range(degrees // 90):
        x, y = -y, x
    return _CELL_AT[x, y]


def direction_between(start: Point, end: Point) -> str:
    """Return the compass direction of a straight street from one point to another."""
    (x0, y0), (x1, y1) = start, end
    return _DIRECTION_OF[(x1 > x0) - (x1 < x0), (y1 > y0) - (y1 < y0)]
