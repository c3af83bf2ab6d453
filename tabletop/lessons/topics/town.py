"""The town is a graph: distances, and walks of an exact length."""

from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx

from tabletop import neko
from tabletop.art import Picture, side_by_side
from tabletop.art.neko import picture
from tabletop.lessons import Wrong, exercise, neko_position
from tabletop.lessons.exercises import brief, collected
from tabletop.neko.board.compass import Spot
from tabletop.neko.streets import can_finish, open_streets, walking_ways

TILES = (
    "b1=cross1 c1=fork1 a2=lane1 b2=cross2 c2=lane2/90 d2=fork2/90 "
    "a3=fork3/270 b3=cross3/90 c3=fork4/180 d3=lane3 b4=lane4/90 c4=cross4"
)
START, KURO, KUROS_HOME = "b2.c", "d4.c", "b3.ne"
VIEW = neko_position(TILES, f"{START} {KURO}").view(0)
"""A town with every tile face up."""


def board(**marks: Any) -> Picture:
    """A picture of the town, with any of the marks that `art.neko.picture` takes."""
    drawn = picture(VIEW, board_only=True, **marks)
    notes = drawn.alt.removeprefix(VIEW.describe())  # the same twelve tiles need no retelling
    alt = f"A town with every tile face up. Mikan is on {START} and Kuro on {KURO}.{notes}"
    return Picture(drawn.scene, drawn.width, drawn.height, alt)


def fading(fade: int = 50) -> Picture:
    """A picture of the town's graph, over tiles that are faded by so many per cent."""
    return board(graph=fade > 0, fade=fade / 100).scaled(0.84)


def legal_walks(view: neko.View, path: tuple[Spot, ...], steps: int) -> Iterator[tuple[Spot, ...]]:
    """Every way in which the engine lets a path go on for so many steps, on face-up tiles."""
    town, here, behind = view.town, path[-1], path[-2] if len(path) > 1 else None
    if not steps:
        yield path
    elif can_finish(town, view.piece, here, behind, steps):
        streets = open_streets(town, view.piece, here)
        for way in walking_ways(town, view.piece, here, behind, steps):
            yield from legal_walks(view, (*path, streets[way]), steps - 1)


def stops(steps: int, start: Spot = START) -> set[Spot]:
    """The spots on which the engine lets a walk of so many steps end."""
    return {walk[-1] for walk in legal_walks(VIEW, (start,), steps)}


def compared(steps: int = 5) -> Picture:
    """A picture of the spots within so many steps, beside those at which such a walk can end."""
    near = nx.single_source_shortest_path_length(VIEW.graph, START, steps)
    ends = stops(steps)
    captions = [f"At most {steps} away: {len(near)} spots", f"A walk of {steps}: {len(ends)} spots"]
    return side_by_side(board(highlight=near), board(highlight=ends), captions=captions, width=960)


def streets_of(view: neko.View) -> dict[Spot, list[Spot]]:
    """The spots that are one step from each spot."""
    return {spot: sorted(view.graph[spot]) for spot in view.graph}


def _spot(answer: object) -> Spot:
    spot = str(answer).strip().lower()
    if spot not in VIEW.graph:
        raise Wrong(f'`{brief(answer)}` is not a spot of this town. Write one like `"c2.w"`.')
    return spot


@exercise("So near, and yet so far")
def check_near_house(answer: str) -> str:
    spot = _spot(answer)
    way = nx.shortest_path(VIEW.graph, START, spot)
    if spot not in VIEW.town.houses:
        raise Wrong(f"No house stands on `{spot}`.", board(highlight=[spot]))
    if len(way) - 1 > 3:
        raise Wrong(f"`{spot}` is {len(way) - 1} steps away: more than 3.", board(paths=[way]))
    if spot in stops(3):
        raise Wrong(f"This walk of exactly 3 does end on `{spot}`.", board(paths=[way]))
    return (
        f"`{spot}` is {len(way) - 1} steps away, and a dead end. The third step has nowhere to go."
    )


@exercise("Every step is used")
def check_ends(ends: Callable[..., Any]) -> str:
    cases = [(START, steps) for steps in (3, 1, 2, 4, 5, 6, 7, 8, 11, 12)]
    for start, steps in [*cases, ("b1.nw", 3), ("a1.c", 10)]:
        case = f"A walk of {steps} from `{start}`"
        got = collected(ends(streets_of(VIEW), start, steps), "a set of spots", case)
        if strange := [spot for spot in got if not isinstance(spot, str) or spot not in VIEW.graph]:
            raise Wrong(f"{case} should give spots, but you have `{brief(strange[0])}` among them.")
        walks = {walk[-1]: walk for walk in legal_walks(VIEW, (start,), steps)}
        if extra := sorted(set(got) - set(walks), key=lambda spot: (spot == start, spot)):
            way = nx.shortest_path(VIEW.graph, start, extra[0])
            message = (
                f"{case} cannot end on `{extra[0]}`. The shortest way there is {len(way) - 1} "
                f"long, and no way is exactly {steps} long without turning straight back."
            )
            raise Wrong(message, board(highlight=extra[:1], paths=[way]))
        if missing := sorted(set(walks) - set(got)):
            message = f"{case} can end on `{missing[0]}`, as drawn, and you leave it out."
            raise Wrong(message, board(highlight=missing[:1], paths=[walks[missing[0]]]))
    return "You and the engine agree, even on walks that go all the way round a block."


def _way_home(piece: Spot) -> list[Spot] | None:
    graph = nx.restricted_view(VIEW.graph, [piece], [])
    return (
        nx.shortest_path(graph, KURO, KUROS_HOME) if nx.has_path(graph, KURO, KUROS_HOME) else None
    )


@exercise("The longest detour")
def check_roadblock(answer: str) -> str:
    piece = _spot(answer)
    if piece in (START, KURO, KUROS_HOME):
        raise Wrong(f"`{piece}` holds a cat, or is Kuro's home. Pick another spot.")
    view, way = neko_position(TILES, f"{START} {KURO}", piece=piece).view(0), _way_home(piece)
    marks: dict[str, Any] = {"board_only": True, "highlight": [KUROS_HOME], "paths": [way or []]}
    if way is None:
        raise Wrong(f"With `{piece}` shut, Kuro has no way home at all.", picture(view, **marks))
    free = set(VIEW.graph) - {START, KURO, KUROS_HOME}
    longest = max(len(_way_home(spot) or ()) for spot in free)
    if len(way) < longest:
        message = f"With `{piece}` shut, Kuro needs {len(way) - 1} steps. You can do worse to him."
        raise Wrong(message, picture(view, **marks))
    usual = nx.shortest_path_length(VIEW.graph, KURO, KUROS_HOME)
    return f"Kuro now needs {longest - 1} steps instead of {usual}. No spot does more."
