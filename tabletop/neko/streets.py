"""Where a cat can go: the movement rules, as questions put to the town's graph."""

import networkx as nx

from tabletop.neko.board.compass import DIRECTIONS, OPPOSITE, Spot, place_of, spot_at
from tabletop.neko.board.town import Town

RUN_STEPS = 3  # N27: the length of a run, unless a switch changes it
MOUSE_STEPS = 3  # N23: how far a cat follows the Mouse, unless a switch changes that


def open_streets(town: Town, piece: Spot | None, spot: Spot) -> dict[str, Spot]:
    """N7: the spot at the far end of each open street, by direction.

    A street is an edge, which says what lies at each end: {"east": "b2.e", "west": "b2.c"}.
    """
    streets = {}
    for ahead, street in town.graph.adj[spot].items():
        for way, end in street.items():
            if end == ahead and ahead != piece:
                streets[way] = ahead
    return streets


def can_finish(town: Town, piece: Spot | None, spot: Spot, behind: Spot | None, steps: int) -> bool:
    """N14: can all the steps be taken, or a face-down tile be reached, without going back?"""
    if steps == 0 or spot in town.frontier:
        return True
    for ahead in town.graph.adj[spot]:
        if ahead != behind and ahead != piece and can_finish(town, piece, ahead, spot, steps - 1):
            return True
    return False


def walking_ways(
    town: Town, piece: Spot | None, spot: Spot, behind: Spot | None, steps: int
) -> tuple[str, ...]:
    """N13, N14: the ways that can finish the walk; or else, any that does not go back."""
    streets = open_streets(town, piece, spot)
    onward, finishing = [], []
    for way in DIRECTIONS:
        if way in streets and streets[way] != behind:
            onward.append(way)
            if can_finish(town, piece, streets[way], spot, steps - 1):
                finishing.append(way)
    return tuple(finishing or onward)


def running_ways(town: Town, piece: Spot | None, spot: Spot, heading: str) -> tuple[str, ...]:
    """N27: straight on if that is open; otherwise left or right; never back."""
    streets = open_streets(town, piece, spot)
    if heading in streets:
        return (heading,)
    return tuple([way for way in DIRECTIONS if way in streets and way != OPPOSITE[heading]])


def heading_from_dog(town: Town, dog: Spot, came_from: str, cat: Spot) -> str:
    """N26: a cat runs on in the direction of the last street on the dog's shortest way to it."""
    if cat == dog:
        return OPPOSITE[came_from]
    tile = town.graph.subgraph(town.spots_on(place_of(dog)))
    path = nx.shortest_path(tile, dog, cat)
    last_street = tile.edges[path[-2], cat]
    return next(way for way in DIRECTIONS if last_street.get(way) == cat)


def shortcut_spots(town: Town, piece: Spot | None, spot: Spot, around: int) -> list[Spot]:
    """N15: the white spots of the face-up Area tiles around, but for the piece's."""
    face_up = [place for place in town.around(place_of(spot), around) if place in town.tiles]
    return [white for place in face_up for white in town.white_spots[place] if white != piece]


def truck_spots(town: Town, piece: Spot | None, spot: Spot) -> list[Spot]:
    """N16: the other Empty Lots, but for the piece's."""
    lots = [spot_at(place, "c") for place in town.layout.lots]
    return [lot for lot in lots if lot != spot and lot != piece]
