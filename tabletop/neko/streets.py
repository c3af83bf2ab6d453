"""Where a cat can go: the movement rules, as questions put to the town's graph."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

import networkx as nx

from tabletop.neko.board.compass import (
    CELLS,
    DIRECTIONS,
    OPPOSITE,
    Spot,
    Street,
    cell_of,
    direction_between,
    place_of,
    point_of,
    spot_at,
)
from tabletop.neko.board.town import Town

RUN_STEPS = 3
MOUSE_STEPS = 3

memoised = lru_cache(maxsize=1 << 13)


def open_streets(town: Town, piece: Spot | None, spot: Spot) -> Mapping[str, Spot]:
    """N7: the spot at the far end of each open street, by direction."""
    ends = town.neighbours[spot]
    return _by_direction(spot, ends, piece if piece in ends else None)


@memoised
def _by_direction(spot: Spot, ends: tuple[Spot, ...], closed: Spot | None) -> Mapping[str, Spot]:
    here = point_of(spot)
    found = {direction_between(here, point_of(end)): end for end in ends if end != closed}
    return MappingProxyType({way: found[way] for way in DIRECTIONS if way in found})


def can_finish(town: Town, piece: Spot | None, spot: Spot, behind: Spot | None, steps: int) -> bool:
    """N14: can all the steps be taken, or a face-down tile be reached, without going back?"""
    if steps == 0 or spot in town.frontier:
        return True
    for ahead in town.neighbours[spot]:
        if ahead != behind and ahead != piece and can_finish(town, piece, ahead, spot, steps - 1):
            return True
    return False


def walking_ways(
    town: Town, piece: Spot | None, spot: Spot, behind: Spot | None, steps: int
) -> tuple[str, ...]:
    """N13, N14: the directions in which a walk may go on."""
    onward, finishing = [], []
    for way, ahead in open_streets(town, piece, spot).items():
        if ahead != behind:
            onward.append(way)
            if can_finish(town, piece, ahead, spot, steps - 1):
                finishing.append(way)
    return tuple(finishing or onward)


def running_ways(town: Town, piece: Spot | None, spot: Spot, heading: str) -> tuple[str, ...]:
    """N27: straight on if that is open; otherwise left or right; never back."""
    streets = open_streets(town, piece, spot)
    if heading in streets:
        return (heading,)
    return tuple(way for way in streets if way != OPPOSITE[heading])


def heading_from_dog(town: Town, dog: Spot, came_from: str, cat: Spot) -> str:
    """N26: a cat runs on in the direction in which the dog reaches it."""
    if cat == dog:
        return OPPOSITE[came_from]
    tile = _tile_graph(town.tiles[place_of(dog)].streets)
    *_, last_but_one, end = nx.shortest_path(tile, cell_of(dog), cell_of(cat))
    return direction_between(CELLS[last_but_one], CELLS[end])


@memoised
def _tile_graph(streets: tuple[Street, ...]) -> "nx.Graph[str]":
    return nx.Graph(list(streets))


def shortcut_spots(town: Town, piece: Spot | None, spot: Spot, around: int) -> tuple[Spot, ...]:
    """N15: the white spots of the face-up Area tiles around, but for the piece's."""
    spots: list[Spot] = []
    for place in town.around(place_of(spot), around):
        spots += town.white_spots.get(place, ())
    if piece in spots:
        spots.remove(piece)
    return tuple(spots)


def truck_spots(town: Town, piece: Spot | None, spot: Spot) -> tuple[Spot, ...]:
    """N16: the other Empty Lots, but for the piece's."""
    lots = (spot_at(lot, "c") for lot in town.layout.lots)
    return tuple(lot for lot in lots if lot not in (spot, piece))


def scared_by_dog(
    town: Town, cats: tuple[Spot, ...], drawer: int, dog: Spot, came_from: str
) -> dict[int, str]:
    """N26: the heading of each cat on the dog's tile, in the order in which they run."""
    clockwise = [(drawer + n) % len(cats) for n in range(len(cats))]
    return {
        cat: heading_from_dog(town, dog, came_from, cats[cat])
        for cat in clockwise
        if place_of(cats[cat]) == place_of(dog)
    }
