"""How far things are, and where a walk can end: searches of the town's graph."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from tabletop.neko.board.compass import Spot
from tabletop.neko.board.town import Town
from tabletop.neko.view import View


def distances(view: View, start: Spot) -> Mapping[Spot, int]:
    """The fewest steps from a spot to each that open streets reach, nearest first.

    The gates of face-down tiles are among them.
    """
    if start not in view.town.neighbours:
        raise ValueError(f"The face-up town has no spot {start!r}.")
    return MappingProxyType(steps_from(view.town, view.piece, start))


@lru_cache(maxsize=512)
def steps_from(town: Town, piece: Spot | None, start: Spot) -> Mapping[Spot, int]:
    """A breadth-first search. Nothing leads to or from the construction piece."""
    if start == piece:
        return {}
    neighbours = town.neighbours
    steps, queue = {start: 0}, [start]
    for spot in queue:
        further = steps[spot] + 1
        for ahead in neighbours[spot]:
            if ahead not in steps and ahead != piece:
                steps[ahead] = further
                queue.append(ahead)
    return steps


@lru_cache(maxsize=1 << 12)
def walk_ends(
    town: Town, piece: Spot | None, spot: Spot, behind: Spot | None, steps: int
) -> tuple[tuple[Spot, int], ...]:
    """N14: each spot where a walk can end, or meet a face-down tile, and the steps then left."""
    if steps == 0 or spot in town.frontier:
        return ((spot, steps),)
    ends: tuple[tuple[Spot, int], ...] = ()
    for ahead in town.neighbours[spot]:
        if ahead != behind and ahead != piece:
            ends += walk_ends(town, piece, ahead, spot, steps - 1)
    return ends
