"""The town is a graph: spots are its nodes, and streets its edges (N3)."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import networkx as nx

from tabletop.neko.board.compass import (
    CELLS,
    Place,
    Point,
    Spot,
    Street,
    direction_between,
    point_of,
    spot_at,
)
from tabletop.neko.board.houses import House
from tabletop.neko.board.layout import Layout
from tabletop.neko.board.tiles import Tile, turned_tile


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
        if place in self.tiles:
            return _spots(place, self.tiles[place].streets)
        return (spot_at(place, "c"),) if place in self.layout.lots else ()

    @cached_property
    def spots(self) -> tuple[Spot, ...]:
        """Every face-up spot."""
        return sum(map(self.spots_on, self.layout.places), ())

    @cached_property
    def houses(self) -> Mapping[Spot, House]:
        """The face-up houses."""
        return MappingProxyType(
            {spot_at(at, cell): house for at, tile, _ in self.laid for cell, house in tile.houses}
        )

    @cached_property
    def white_spots(self) -> Mapping[Place, tuple[Spot, ...]]:
        """The spots without a house, on each face-up Area tile."""
        return MappingProxyType({at: _white_spots(at, tile) for at, tile, _ in self.laid})

    @cached_property
    def frontier(self) -> frozenset[Spot]:
        """The gates of face-down tiles to which a street leads."""
        return frozenset(self.graph).difference(self.spots)

    def point(self, spot: Spot) -> Point:
        """Where a spot is on the map. A tile is three units wide, and `a1.nw` is (0, 0)."""
        return point_of(spot)

    def direction(self, start: Spot, end: Spot) -> str:
        return direction_between(point_of(start), point_of(end))

    def around(self, place: Place, neighbours: int = 8) -> tuple[Place, ...]:
        """N6: the tiles next to this one, diagonals included unless `neighbours` is 4."""
        return self.layout.around[neighbours][place]

    @cached_property
    def graph(self) -> nx.Graph[Spot]:
        """Every street with a face-up end. It is shared and frozen: `view.graph` is yours."""
        graph: nx.Graph[Spot] = nx.Graph()
        streets: list[Street] = []
        for place, tile, _ in self.laid:
            streets += _streets_within(place, tile.streets)
        for place in (*self.layout.lots, *self.tiles):
            streets += self.layout.streets_out[place]
        graph.add_edges_from(streets)
        nx.freeze(graph)
        return graph

    @cached_property
    def neighbours(self) -> Mapping[Spot, tuple[Spot, ...]]:
        """The graph's adjacency as plain tuples, which searches read several times faster."""
        return MappingProxyType({spot: tuple(ends) for spot, ends in self.graph.adjacency()})

    def __reduce__(self) -> tuple[Any, ...]:
        return town_of, (self.layout, self.laid)

    def __repr__(self) -> str:
        return f"<Town {self.layout} with {len(self.laid)} Area tiles face up>"


@lru_cache(maxsize=1 << 10)
def _streets_within(place: Place, streets: tuple[Street, ...]) -> tuple[Street, ...]:
    return tuple((spot_at(place, a), spot_at(place, b)) for a, b in streets)


@lru_cache(maxsize=1 << 10)
def _spots(place: Place, streets: tuple[Street, ...]) -> tuple[Spot, ...]:
    return tuple(spot_at(place, cell) for cell in CELLS if any(cell in ends for ends in streets))


@lru_cache(maxsize=1 << 11)
def _white_spots(place: Place, tile: Tile) -> tuple[Spot, ...]:
    plots = dict(tile.houses)
    return tuple(spot_at(place, cell) for cell in tile.cells if cell not in plots)


_towns: WeakValueDictionary[tuple[Layout, tuple[Laid, ...]], Town] = WeakValueDictionary()


def town_of(layout: Layout, laid: tuple[Laid, ...] = ()) -> Town:
    return _towns.setdefault((layout, laid), Town(layout, laid))
