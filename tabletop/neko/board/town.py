"""The town is a graph: spots are its nodes, and streets its edges (N3)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import networkx as nx

from tabletop.core.values import FrozenDict
from tabletop.neko.board import compass
from tabletop.neko.board.compass import Place, Point, Spot, Street
from tabletop.neko.board.graph import Adjacency, SharedGraph, adjacency
from tabletop.neko.board.houses import House
from tabletop.neko.board.layout import Layout
from tabletop.neko.board.tiles import Tile, turned_tile


class Laid(NamedTuple):
    """A face-up Area tile. `tile` is as it lies, already turned."""

    place: Place
    tile: Tile
    turn: int


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Town:
    """The layout and its face-up tiles. It changes only at a flip, so states and games share it.

    Equal towns are one object (see `town_of`), which makes a town a cheap key for a cache.

    Attributes:
        graph: Every street with a face-up end. Each edge says which spot lies at which end:
            {"east": "b2.e", "west": "b2.c"}. It cannot be changed, but `view.graph` is yours.
        spots: Every face-up spot.
        frontier: The gates of face-down tiles to which a street leads.
        houses: The face-up houses.
        white_spots: The spots without a house, on each face-up Area tile.
    """

    layout: Layout
    laid: tuple[Laid, ...]
    tiles: Mapping[Place, Tile]
    graph: nx.Graph[Spot]
    spots: tuple[Spot, ...]
    frontier: frozenset[Spot]
    houses: Mapping[Spot, House]
    white_spots: Mapping[Place, tuple[Spot, ...]]

    def flipped(self, place: Place, tile: Tile, turn: int) -> Town:
        laid = sorted([*self.laid, Laid(place, turned_tile(tile, turn), turn)])
        return town_of(self.layout, tuple(laid))

    def is_face_up(self, place: Place) -> bool:
        return place in self.tiles or place in self.layout.lots

    def spots_on(self, place: Place) -> tuple[Spot, ...]:
        """Return the face-up spots of one tile."""
        if place in self.tiles:
            return _part(self.layout, place, self.tiles[place]).spots
        return (compass.spot_at(place, "c"),) if place in self.layout.lots else ()

    def point(self, spot: Spot) -> Point:
        """Return where a spot is on the map. A tile is three units wide, and `a1.nw` is (0, 0)."""
        return compass.point_of(spot)

    def direction(self, start: Spot, end: Spot) -> str:
        return compass.direction_between(compass.point_of(start), compass.point_of(end))

    def around(self, place: Place, neighbours: int = 8) -> tuple[Place, ...]:
        """N6: the tiles next to this one, diagonals included unless `neighbours` is 4."""
        return self.layout.around[neighbours][place]

    @property
    def neighbours(self) -> Mapping[Spot, tuple[Spot, ...]]:
        """The spots one street away from each spot."""
        return {spot: tuple(ends) for spot, ends in self.graph.adjacency()}

    def __reduce__(self) -> tuple[Any, ...]:
        return town_of, (self.layout, self.laid)

    def __repr__(self) -> str:
        return f"<Town {self.layout} with {len(self.laid)} Area tiles face up>"


class _Part(NamedTuple):
    """What one face-up tile adds to a town. Towns share these, so a flip has little to build."""

    spots: tuple[Spot, ...]
    white_spots: tuple[Spot, ...]
    houses: tuple[tuple[Spot, House], ...]
    streets: Adjacency


@lru_cache(maxsize=1 << 11)
def _part(layout: Layout, place: Place, tile: Tile) -> _Part:
    spots = tuple(compass.spot_at(place, cell) for cell in tile.cells)
    houses = {compass.spot_at(place, cell): house for cell, house in tile.houses}
    white_spots = tuple(spot for spot in spots if spot not in houses)
    return _Part(spots, white_spots, tuple(houses.items()), _on_tile(layout, place, tile.streets))


@lru_cache(maxsize=1 << 10)
def _on_tile(layout: Layout, place: Place, streets: tuple[Street, ...]) -> Adjacency:
    within = [(compass.spot_at(place, a), compass.spot_at(place, b)) for a, b in streets]
    rows = adjacency([*within, *layout.streets_out[place]])
    return {spot: row for spot, row in rows.items() if compass.place_of(spot) == place}


@lru_cache(maxsize=64)
def _between_tiles(layout: Layout) -> Adjacency:
    places = (*layout.lots, *layout.places)
    return adjacency(street for place in places for street in layout.streets_out[place])


_towns: WeakValueDictionary[tuple[Layout, tuple[Laid, ...]], Town] = WeakValueDictionary()


def town_of(layout: Layout, laid: tuple[Laid, ...] = ()) -> Town:
    return _towns.get((layout, laid)) or _towns.setdefault((layout, laid), _built(layout, laid))


def _built(layout: Layout, laid: tuple[Laid, ...]) -> Town:
    parts = {place: _part(layout, place, tile) for place, tile, _ in laid}
    face_up = {place: part.spots for place, part in parts.items()}
    face_up |= {lot: (compass.spot_at(lot, "c"),) for lot in layout.lots}
    spots = tuple([spot for place in layout.places for spot in face_up.get(place, ())])
    graph = _graph(layout, parts)
    return Town(
        layout,
        laid,
        tiles=FrozenDict({place: tile for place, tile, _ in laid}),
        graph=graph,
        spots=spots,
        frontier=frozenset(graph).difference(spots),
        houses=FrozenDict(pair for part in parts.values() for pair in part.houses),
        white_spots=FrozenDict({place: part.white_spots for place, part in parts.items()}),
    )


def _graph(layout: Layout, parts: Mapping[Place, _Part]) -> nx.Graph[Spot]:
    """N3: the streets of each face-up tile, and those that lead out of it."""
    rows: dict[Spot, Any] = {}
    for part in parts.values():
        rows |= part.streets
    between_tiles = _between_tiles(layout)
    for place in (*layout.lots, *parts):
        for gate, facing in layout.streets_out[place]:
            rows.setdefault(gate, between_tiles[gate])
            rows.setdefault(facing, between_tiles[facing])
    return SharedGraph.of(rows)
