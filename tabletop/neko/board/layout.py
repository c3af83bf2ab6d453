"""The shape of the town (N1)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import dist
from typing import Any

import networkx as nx

from tabletop.core.seats import listing
from tabletop.core.values import FrozenDict
from tabletop.neko.board import compass
from tabletop.neko.board.compass import Place, Point, Spot, Street
from tabletop.neko.board.tiles import AREA_TILES

LAYOUTS = {
    "classic": "1##2/####/####/4##3",
    "center": "####/#12#/#43#/####",
    "alternating": "#1##/###2/4###/##3#",
    "strip": "1######2/4######3",
}
"""N1: the layouts that have names."""

LOTS, AREA, GAP = "1234", "#", "."
_MAX_TEXT_LENGTH = 10_000


@dataclass(frozen=True)
class Layout:
    """The town's shape, as rows of marks: all of one length, with no empty edge."""

    rows: tuple[str, ...]

    @cached_property
    def places(self) -> Mapping[Place, Point]:
        """The (column, row) of each of the 16 tiles, in reading order."""
        return FrozenDict({compass.place_at(*point): point for point in _marks(self.rows)})

    @cached_property
    def lots(self) -> tuple[Place, ...]:
        """Where Lots 1 to 4 lie."""
        points = {mark: point for point, mark in _marks(self.rows).items()}
        return tuple(compass.place_at(*points[lot]) for lot in LOTS)

    @cached_property
    def around(self) -> Mapping[int, Mapping[Place, tuple[Place, ...]]]:
        """N6: `around[8][place]` counts diagonal neighbours, and `around[4][place]` does not."""

        def within(reach: float, place: Place) -> tuple[Place, ...]:
            points = self.places
            return tuple(p for p in points if 0 < dist(points[p], points[place]) <= reach)

        beside = FrozenDict({place: within(1, place) for place in self.places})
        with_diagonals = FrozenDict({place: within(1.5, place) for place in self.places})
        return FrozenDict({4: beside, 8: with_diagonals})

    @cached_property
    def streets_out(self) -> Mapping[Place, tuple[Street, ...]]:
        """N3: the streets from each tile's gates to the gates that face them."""
        streets = {
            place: tuple(
                (self._gate(place, side), self._gate(beside, compass.OPPOSITE[side]))
                for side, (dx, dy) in compass.OFFSETS.items()
                if (beside := compass.place_at(column + dx, row + dy)) in self.places
            )
            for place, (column, row) in self.places.items()
        }
        return FrozenDict(streets)

    def _gate(self, place: Place, side: str) -> Spot:
        return compass.spot_at(place, "c" if place in self.lots else compass.GATES[side])

    def __str__(self) -> str:
        return "/".join(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, (self.rows,)


@lru_cache(maxsize=64)
def read_layout(text: str) -> Layout:
    """Return a layout from its name or its rows. Raises ValueError, naming the row and the mark."""
    if len(text) > _MAX_TEXT_LENGTH:
        raise ValueError(
            f"A layout has at most {_MAX_TEXT_LENGTH:,} characters, not {len(text):,}."
        )
    text = text.removeprefix("\ufeff")
    name = text.strip().lower()
    if name not in LAYOUTS and re.fullmatch(r"[a-z _-]*", name):
        known = listing(LAYOUTS, "or")
        raise ValueError(f"There is no layout {name[:30]!r}: use {known}, or rows of marks (N1).")
    marks = _marks(_rows(LAYOUTS.get(name, text)))
    _check_marks(marks)
    _check_connected(marks)
    xs, ys = zip(*marks, strict=True)
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    return Layout(tuple("".join(marks.get((x, y), GAP) for x in columns) for y in rows))


def _rows(text: str) -> tuple[str, ...]:
    lines = [line.strip().removesuffix("/") for line in text.strip().splitlines()]
    # The first line may sit right behind Python's opening quotes, and so lack the indent.
    indents = [len(line) - len(line.lstrip()) for line in text.splitlines() if line.strip()]
    if indents[0] == 0 and len(indents) > 2:
        indents[0] = indents[1]
    for row, indent in enumerate(indents):
        if indent != indents[0]:
            raise _wrong(row, f"it is indented unlike row 1. Write {GAP!r} for a gap")
    return tuple(row.strip() for line in lines for row in line.split("/"))


def _marks(rows: tuple[str, ...]) -> dict[Point, str]:
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != GAP}


def _check_marks(marks: dict[Point, str]) -> None:
    """N1: each Lot once, and twelve Area tiles."""
    seen: list[str] = []
    for (x, y), mark in marks.items():
        where = f"{mark!r} in column {x + 1}"
        if mark != AREA and mark not in LOTS:
            raise _wrong(y, f"{where} is not a mark. Use 1 to 4, {AREA!r} and {GAP!r}")
        if mark in LOTS and mark in seen:
            raise _wrong(y, f"{where} is a second Lot {mark}")
        seen.append(mark)
    if missing := [repr(lot) for lot in LOTS if lot not in seen]:
        raise ValueError(f"The layout has no Lot {listing(missing, 'or')} in any row (rule N1).")
    if (areas := seen.count(AREA)) != AREA_TILES:
        raise ValueError(f"The layout has {areas} Area tiles {AREA!r}, not {AREA_TILES} (rule N1).")


def _check_connected(marks: dict[Point, str]) -> None:
    """N1: the tiles are joined edge to edge."""
    tiles: nx.Graph[Point] = nx.Graph()
    tiles.add_nodes_from(marks)
    tiles.add_edges_from(
        ((x, y), beside) for x, y in marks for beside in [(x + 1, y), (x, y + 1)] if beside in marks
    )
    largest_part = max(nx.connected_components(tiles), key=len)
    for (x, y), mark in marks.items():
        if (x, y) not in largest_part:
            raise _wrong(y, f"{mark!r} in column {x + 1} is not joined edge to edge with the rest")


def _wrong(row: int, problem: str) -> ValueError:
    return ValueError(f"Layout row {row + 1}: {problem} (rule N1).")
