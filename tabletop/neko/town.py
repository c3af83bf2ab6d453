"""The town is a graph: spots are its nodes, and streets its edges (N3)."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import networkx as nx

from tabletop.neko.compass import (
    CELLS,
    GATES,
    OFFSETS,
    OPPOSITE,
    Place,
    Point,
    Spot,
    direction_between,
    place_at,
)
from tabletop.neko.houses import House
from tabletop.neko.layout import Layout
from tabletop.neko.tiles import Tile, turned_tile


class Laid(NamedTuple):
    """A face-up Area tile. `tile` is as it lies, already turned."""

    place: Place
    tile: Tile
    turn: int


class Town:
    """The layout and its face-up tiles. It changes only at a flip, so states share it.

    Equal towns are one object (see `town_of`), which makes a town a cheap key for a cache.
    """

    def __init__(self, layout: Layout, laid: tuple[Laid, ...]) -> None:
        self.layout = layout
        self.laid = laid
        self.tiles: Mapping[Place, Tile] = MappingProxyType({at: tile for at, tile, _ in laid})

    def flipped(self, place: Place, tile: Tile, turn: int) -> Town:
        laid = sorted([*self.laid, Laid(place, turned_tile(tile, turn), turn)])
        return town_of(self.layout, tuple(laid))

    def is_face_up(self, place: Place) -> bool:
        return place in self.tiles or place in self.layout.lots

    def spots_on(self, place: Place) -> tuple[Spot, ...]:
        """The face-up spots of one tile."""
        return self._spots_by_place.get(place, ())

    @cached_property
    def _spots_by_place(self) -> dict[Place, tuple[Spot, ...]]:
        cells = dict.fromkeys(self.layout.lots, ("c",)) | {
            place: tile.cells for place, tile in self.tiles.items()
        }
        return {
            place: tuple(f"{place}.{cell}" for cell in cells[place])
            for place in self.layout.places
            if place in cells
        }

    @cached_property
    def spots(self) -> tuple[Spot, ...]:
        """Every face-up spot."""
        return tuple(spot for spots in self._spots_by_place.values() for spot in spots)

    @cached_property
    def houses(self) -> Mapping[Spot, House]:
        """The face-up houses."""
        return MappingProxyType(
            {f"{at}.{cell}": house for at, tile, _ in self.laid for cell, house in tile.houses}
        )

    @cached_property
    def frontier(self) -> frozenset[Spot]:
        """The gates of face-down tiles to which a street leads."""
        return frozenset(self.graph).difference(self.spots)

    def point(self, spot: Spot) -> Point:
        """Where a spot is on the map. A tile is three units wide, and `a1.nw` is (0, 0)."""
        place, _, cell = spot.partition(".")
        (column, row), (x, y) = self.layout.places[place], CELLS[cell]
        return 3 * column + 1 + x, 3 * row + 1 + y

    def direction(self, start: Spot, end: Spot) -> str:
        return direction_between(self.point(start), self.point(end))

    def around(self, place: Place, neighbours: int = 8) -> tuple[Place, ...]:
        """N6: the tiles next to this one, diagonals included unless `neighbours` is 4."""
        column, row = self.layout.places[place]
        squares = {8: (1, 2), 4: (1,)}[neighbours]
        return tuple(
            other
            for other, (x, y) in self.layout.places.items()
            if (x - column) ** 2 + (y - row) ** 2 in squares
        )

    @cached_property
    def graph(self) -> nx.Graph[Spot]:
        """Every street with a face-up end. It is shared and frozen: `view.graph` is yours."""
        graph: nx.Graph[Spot] = nx.Graph()
        graph.add_nodes_from(self.spots)
        for place, tile in self.tiles.items():
            graph.add_edges_from((f"{place}.{a}", f"{place}.{b}") for a, b in tile.streets)
        for place in self._spots_by_place:
            column, row = self.layout.places[place]
            for side, (dx, dy) in OFFSETS.items():
                beside = place_at(column + dx, row + dy)
                if beside in self.layout.places:
                    graph.add_edge(self._gate(place, side), self._gate(beside, OPPOSITE[side]))
        nx.freeze(graph)
        return graph

    @cached_property
    def neighbours(self) -> Mapping[Spot, tuple[Spot, ...]]:
        """The graph's adjacency as plain tuples, which searches read several times faster."""
        return MappingProxyType({spot: tuple(ends) for spot, ends in self.graph.adjacency()})

    def _gate(self, place: Place, side: str) -> Spot:
        return f"{place}.{'c' if place in self.layout.lots else GATES[side]}"

    def __reduce__(self) -> tuple[Any, ...]:
        return town_of, (self.layout, self.laid)

    def __repr__(self) -> str:
        return f"<Town {self.layout} with {len(self.laid)} Area tiles face up>"


_towns: WeakValueDictionary[tuple[Layout, tuple[Laid, ...]], Town] = WeakValueDictionary()


def town_of(layout: Layout, laid: tuple[Laid, ...] = ()) -> Town:
    return _towns.setdefault((layout, laid), Town(layout, laid))
