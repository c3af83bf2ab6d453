"""Where a cat can go: the movement rules, as questions put to the town's graph."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

import networkx as nx

from tabletop.neko.compass import DIRECTIONS, OPPOSITE, Spot, place_of
from tabletop.neko.town import Town

RUN_STEPS = 3
MOUSE_STEPS = 3

memoised = lru_cache(maxsize=1 << 13)


@memoised
def open_streets(town: Town, piece: Spot | None, spot: Spot) -> Mapping[str, Spot]:
    """N7: the spot at the far end of each open street, by direction."""
    ends = {town.direction(spot, end): end for end in town.graph[spot] if end != piece}
    return MappingProxyType({way: ends[way] for way in DIRECTIONS if way in ends})


@memoised
def can_finish(town: Town, piece: Spot | None, spot: Spot, behind: Spot | None, steps: int) -> bool:
    """N14: can all the steps be taken, or a face-down tile be reached, without going back?"""
    if steps == 0 or spot in town.frontier:
        return True
    return any(
        can_finish(town, piece, ahead, spot, steps - 1)
        for ahead in town.graph[spot]
        if ahead not in (behind, piece)
    )


@memoised
def walking_ways(
    town: Town, piece: Spot | None, spot: Spot, behind: Spot | None, steps: int
) -> tuple[str, ...]:
    """N13, N14: the directions in which a walk may go on."""
    onward = {way: end for way, end in open_streets(town, piece, spot).items() if end != behind}
    finishing = [way for way in onward if can_finish(town, piece, onward[way], spot, steps - 1)]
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
    tile = town.graph.subgraph(town.spots_on(place_of(dog)))
    *_, last_but_one, _ = nx.shortest_path(tile, dog, cat)
    return town.direction(last_but_one, cat)


@memoised
def shortcut_spots(town: Town, piece: Spot | None, spot: Spot, around: int) -> tuple[Spot, ...]:
    """N15: the white spots of the face-up Area tiles around, but for the piece's."""
    return tuple(
        target
        for place in town.around(place_of(spot), around)
        if place in town.tiles
        for target in town.spots_on(place)
        if target not in town.houses and target != piece
    )


def truck_spots(town: Town, piece: Spot | None, spot: Spot) -> tuple[Spot, ...]:
    """N16: the other Empty Lots, but for the piece's."""
    lots = (town.spots_on(lot)[0] for lot in town.layout.lots)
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
