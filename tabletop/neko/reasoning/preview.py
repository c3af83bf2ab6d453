"""Where a move would take the cats, as far as a view can tell."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tabletop.core.moves import Move
from tabletop.neko import streets
from tabletop.neko.board.compass import Spot
from tabletop.neko.board.town import Town
from tabletop.neko.dog import scared_by_dog
from tabletop.neko.fights import Chasing
from tabletop.neko.moves import Chase, Dog, Gather, Mouse, Shortcut, Step, Truck, Walk
from tabletop.neko.travel import Running, Walking
from tabletop.neko.view import View


class Route(NamedTuple):
    """One way that a cat may go. It stops early at a dead end or a face-down tile.

    Attributes:
        spots: From where the cat stands to where it stops.
        ways: The direction of each step. A Shortcut, a Truck and a meeting have none.
    """

    cat: int
    spots: tuple[Spot, ...]
    ways: tuple[str, ...] = ()

    @property
    def end(self) -> Spot:
        """The spot where the cat stops."""
        return self.spots[-1]


def routes(view: View, move: Move | str | None = None, *, every: bool = True) -> tuple[Route, ...]:
    """Return every route that a move could lead to; with no move, the rest of this walk or run.

    Raises `IllegalMove` for text that is no move of the game.

    What fights at their ends would do is left out. Without `every`, so is a walk that only joins
    one already listed: the ends are the same, and a long walk has far fewer routes.
    """
    if isinstance(move, str):
        text, move = move, view.game.parse(move)
        if move is None:
            raise view.refusal(text)

    game, town, piece, cats = view.game, view.town, view.piece, view.cats
    match move:
        case Dog(spot, came_from):
            found: tuple[Route, ...] = ()
            for cat, way in scared_by_dog(town, cats, view.turn, spot, came_from).items():
                found += _runs(town, piece, _standing(view, cat), way, game.run_steps)
            return found
        case Step(way):
            return tuple(route for route in routes(view, every=every) if route.ways[:1] == (way,))
        case Walk(cards):
            return _walks_of(view, view.turn, None, game.cards.steps_for(cards), every)
        case Mouse(cat):
            return _walks_of(view, cat, None, game.mouse_steps, every)
        case Shortcut(spot) | Truck(spot):
            return (Route(view.turn, (cats[view.turn], spot)),)
        case Gather(cat, spot):
            return (Route(cat, (cats[cat], spot)),)
    match move, view.step:
        case None, Walking(_, cat, steps, behind):
            return _walks_of(view, cat, behind, steps, every)
        case None, Running(cat, heading, steps):
            return _runs(town, piece, _standing(view, cat), heading, steps)
        case Chase(heading), Chasing(_, loser):
            return _runs(town, piece, _standing(view, loser), heading, game.run_steps)
    return ()


def _standing(view: View, cat: int) -> Route:
    return Route(cat, (view.cats[cat],))


def _walks_of(
    view: View, cat: int, behind: Spot | None, steps: int, every: bool
) -> tuple[Route, ...]:
    return _all_walks(view.town, view.piece, _standing(view, cat), behind, steps, every)


@lru_cache(maxsize=32)  # a bot asks again for each step on offer, and on each turn that it waits
def _all_walks(
    town: Town, piece: Spot | None, start: Route, behind: Spot | None, steps: int, every: bool
) -> tuple[Route, ...]:
    passed: set[object] = set()

    def walks(route: Route, behind: Spot | None, steps: int) -> Iterator[Route]:
        here = route.end
        if not every:
            if (moment := (route.ways[:1], behind, here, steps)) in passed:
                return
            passed.add(moment)
        goes_on = steps and here not in town.frontier
        ways = streets.walking_ways(town, piece, here, behind, steps) if goes_on else ()
        for further in _extended(town, piece, route, ways):
            yield from walks(further, here, steps - 1)
        if not ways:
            yield route

    return tuple(walks(start, behind, steps))


@lru_cache(maxsize=128)  # hundreds of places for the Dog lead to the same few runs
def _runs(
    town: Town, piece: Spot | None, route: Route, heading: str, steps: int
) -> tuple[Route, ...]:
    goes_on = steps and route.end not in town.frontier
    ways = streets.running_ways(town, piece, route.end, heading) if goes_on else ()
    found: tuple[Route, ...] = ()
    for further in _extended(town, piece, route, ways):
        found += _runs(town, piece, further, further.ways[-1], steps - 1)
    return found or (route,)


def _extended(town: Town, piece: Spot | None, route: Route, ways: tuple[str, ...]) -> list[Route]:
    ahead = streets.open_streets(town, piece, route.end) if ways else {}
    return [Route(route.cat, (*route.spots, ahead[way]), (*route.ways, way)) for way in ways]
