"""How far things are, and where a walk can end: searches of the town's graph."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

import networkx as nx

from tabletop.neko.board.compass import Spot
from tabletop.neko.board.graph import without
from tabletop.neko.board.town import Town
from tabletop.neko.view import View


def distances(view: View, start: Spot) -> Mapping[Spot, int]:
    """Return the fewest steps from a spot to each spot that open streets reach, nearest first.

    The gates of face-down tiles are among them. Raises ValueError if the town has no such spot.
    """
    if start not in view.town.graph:
        raise ValueError(f"The face-up town has no spot {start!r}.")
    return MappingProxyType(steps_from(view.town, view.piece, start))


@lru_cache(maxsize=128)
def steps_from(town: Town, piece: Spot | None, start: Spot) -> Mapping[Spot, int]:
    """Return the fewest steps from `start` to each spot, never passing the construction piece."""
    if start == piece:
        return {}
    return nx.single_source_shortest_path_length(_open_town(town, piece), start)


@lru_cache(maxsize=32)
def steps_to_nearest(town: Town, piece: Spot | None, goals: tuple[Spot, ...]) -> Mapping[Spot, int]:
    """Return the fewest steps from each spot to any of the goals, in one search."""
    layers = nx.bfs_layers(_open_town(town, piece), [goal for goal in goals if goal != piece])
    return {spot: steps for steps, layer in enumerate(layers) for spot in layer}


@lru_cache(maxsize=16)
def _open_town(town: Town, piece: Spot | None) -> "nx.Graph[Spot]":
    return without(town.graph, piece) if piece else town.graph


@lru_cache(maxsize=256)
def walk_ends(
    town: Town, piece: Spot | None, spot: Spot, behind: Spot | None, steps: int
) -> tuple[tuple[Spot, int], ...]:
    """Return each spot where a walk can end (N14) or meet a face-down tile, with the steps left."""
    if steps == 0 or spot in town.frontier:
        return ((spot, steps),)
    ends: tuple[tuple[Spot, int], ...] = ()
    for ahead in town.graph.adj[spot]:
        if ahead != behind and ahead != piece:
            ends += walk_ends(town, piece, ahead, spot, steps - 1)
    return tuple(dict.fromkeys(ends)) if len(ends) > 8 else ends  # long walks share their ends
