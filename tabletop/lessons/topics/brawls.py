"""Dog, Mouse and fights: rules as graph algorithms, a rule that makes a brawl end, and bluffing."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

import networkx as nx

from tabletop import State, neko
from tabletop.art import Picture, side_by_side
from tabletop.art.neko import picture
from tabletop.art.neko.frames import close_up, traced
from tabletop.lessons import Wrong, after, exercise, expect, neko_position
from tabletop.lessons.exercises import brief, collected, with_repeats
from tabletop.lessons.topics.town import TILES
from tabletop.neko.board.compass import DIRECTIONS, OPPOSITE, Spot
from tabletop.neko.cards import FOOD
from tabletop.neko.events import FightBegan, Fought
from tabletop.neko.streets import RUN_STEPS, open_streets, running_ways

DOG_DRAWN = after(neko_position(TILES, "d4.c b2.e b2.n"), "forage; draw dog")
"""Mikan has drawn the Dog, and Kuro and Yuki share the tile b2."""
DOG_SPOTS = DOG_DRAWN.view(0).town.spots_on("b2")

SPOTS = sorted(DOG_DRAWN.view(0).town.spots)

LEADERS_HOME = "b3.ne"
CHASE = after(
    neko_position(
        TILES,
        "d4.c c3.w",
        homes=["two-story red tree", "one-story blue fence"],
        remembered=["", "one-story blue fence"],
    ),
    "forage; draw dog",
)
"""Kuro is two steps from a home that he knows, and Mikan has drawn the Dog."""


def board(view: neko.View, crop: str | None = "a1:d3", **marks: Any) -> Picture:
    """A picture of the lesson's town, with any of the marks that `art.neko.picture` takes."""
    drawn = picture(view, board_only=True, crop=crop, **marks)
    cats = ", ".join(f"{name} on {at}" for name, at in zip(view.game.names, view.cats, strict=True))
    alt = f"A town with every tile face up, and {cats}.{drawn.alt.removeprefix(view.describe())}"
    return Picture(drawn.scene, drawn.width, drawn.height, alt)


def dog_and_mouse() -> tuple[set[Spot], set[Spot], Picture]:
    """The spots to which the Dog can send Kuro, those for the Mouse, and a picture of both."""
    start = neko_position(TILES, "d4.c b2.c")
    dog, mouse = (after(start, f"forage; draw {card}").view(0) for card in ("dog", "mouse"))
    routes = [{r for move in view.moves for r in neko.routes(view, move)} for view in (dog, mouse)]
    runs, walks = ({route.end for route in each if route.cat == 1} for each in routes)
    drawn = [board(dog, highlight=ends) for ends in (runs, walks)]
    return runs, walks, side_by_side(*drawn, captions=["The Dog", "The Mouse"])


@cache
def chased_to(spot: Spot) -> list[Spot]:
    """Every spot on which a cat can end, when the winner of a fight here chases it off."""
    town = DOG_DRAWN.view(0).town
    runs = {(ahead, way) for way, ahead in open_streets(town, None, spot).items()}
    for _ in range(RUN_STEPS - 1):
        runs = {
            (open_streets(town, None, at).get(way, at), way)
            for at, heading in runs
            for way in running_ways(town, None, at, heading) or [heading]
        }
    return sorted({at for at, _ in runs})


@cache
def winner_of(visitors_card: str, hosts_card: str) -> str:
    """Who wins, "visitor" or "host", when the engine plays the fight."""
    start = neko_position("b1=cross1", "b1.w b1.c", [f"plain {visitors_card}", hosts_card])
    end = after(start, f"walk plain; step east; show {visitors_card} {hosts_card}")
    [fought] = (event for event in end.view(None).events if isinstance(event, Fought))
    return "visitor" if fought.winner == 0 else "host"


def payoff(visitors_card: str, hosts_card: str, prize: int = 3) -> int:
    """The visitor's gain over the host, in steps: the prize, less the food that each has spent."""
    won = winner_of(visitors_card, hosts_card) == "visitor"
    return (prize if won else -prize) - FOOD[visitors_card] + FOOD[hosts_card]


def brawl(fight: int = 1) -> Picture:
    """A picture of the brawl of a cat with no cards, as one fight begins or once all are over."""
    states = _brawl_states()
    before, view = states[fight - 1].view(0), states[fight].view(0)
    route = traced(view.events[len(before.events) :])
    table = close_up(view, "a1:d1", paths=route)
    over = fight == len(states) - 1
    caption = "No chase: Mikan is set back where she began" if over else f"Fight {fight}"
    alt = f"Mikan is on {view.cats[0]}, Kuro on {view.cats[1]} and Yuki on {view.cats[2]}."
    drawn = Picture(table.scene, table.width, table.height, alt).scaled(1.3)
    return side_by_side(drawn, captions=[caption])


def fights_in_the_brawl() -> int:
    """How many fights the `brawl` takes."""
    return sum(isinstance(event, FightBegan) for event in _brawl_states()[-1].view(0).events)


@cache
def _brawl_states() -> list[State[neko.View]]:
    start = neko_position("b1=cross1 c1=fork1", "b1.w b1.c c1.c", ["plain"] * 3)
    states = [start, after(start, "walk plain; step east")]
    while states[-1].view(0).turn == 0:
        rewarded = states[-1].play("draw plain")
        view = rewarded.view(0)
        way = "east" if view.cats[0] == "b1.c" else "west"
        states.append(rewarded.play(f"chase {way}") if view.turn == 0 else rewarded)
    return states


@exercise("Who wins?")
def check_winner(winner: Callable[[str, str], Any]) -> str:
    pairs = list(product([*FOOD, "shortcut"], repeat=2))
    for visitor, host in with_repeats(pairs):
        case = f"The visitor's `{visitor}` against the host's `{host}`"
        got = winner(visitor, host)
        expect(got.strip().lower() if isinstance(got, str) else got, winner_of(visitor, host), case)
    return f"You and the engine agree on all {len(pairs)} fights."


@cache
def _runs() -> list[tuple[neko.View, str, tuple[neko.Route, ...]]]:
    """The engine's runs from every spot in every heading, by a dog on the cat's own spot."""
    spots, runs = CHASE.view(0).town.spots, []
    for spot in sorted(spots, key=lambda spot: spot != "b2.c"):
        if spot != "d4.c":
            view = after(neko_position(TILES, f"d4.c {spot}"), "forage; draw dog").view(0)
            for heading in DIRECTIONS:
                runs.append((view, heading, neko.routes(view, neko.Dog(spot, OPPOSITE[heading]))))
    return runs


@exercise("The run", seconds=10)
def check_run(run: Callable[..., Any]) -> str:
    town = CHASE.view(0).town
    streets = {spot: dict(open_streets(town, None, spot)) for spot in town.spots}
    for view, heading, routes in _runs():
        start, ends = view.cats[1], {route.end for route in routes}
        case = f"A run from `{start}`, heading {heading},"
        got = collected(run(streets, start, heading, 3), "a set of spots", case)
        if set(map(str, got)) != ends:
            message = f"{case} can end on `{brief(ends)}`, but you have `{brief(set(got))}`."
            yours = [spot for spot in map(str, got) if spot in streets]
            drawn = board(view, None, paths=routes, highlight=yours)
            raise Wrong(f"{message} The arrows are the real run; the rings are yours.", drawn)
    return f"You and the engine agree on all {len(_runs())} runs in this town."


def _setback(move: neko.Dog) -> tuple[int, neko.Route]:
    """How far from home this Dog leaves the leader, at best for him, and his route there."""
    view = CHASE.view(0)
    away = nx.single_source_shortest_path_length(view.graph, LEADERS_HOME)
    routes = [route for route in neko.routes(view, move) if route.cat == 1]
    best = min(routes or [neko.Route(1, (view.cats[1],))], key=lambda route: away[route.end])
    return away[best.end], best


@exercise("The cruellest Dog")
def check_dog(answer: object) -> str:
    words = str(answer).lower().strip().removeprefix("dog").split()
    try:
        move = CHASE.read(" ".join(["dog", *words]))
    except ValueError:  # the engine's own words would suggest a move, perhaps the best
        raise Wrong(
            f"`{brief(answer)}` does not place the Dog. Name a spot and a side, like "
            '`"dog a1.c from east"`.'
        ) from None
    assert isinstance(move, neko.Dog)
    (steps, route), view = _setback(move), CHASE.view(0)
    most = max(_setback(other)[0] for other in view.moves if isinstance(other, neko.Dog))
    if steps < most:
        ends = "stays on" if len(route.spots) == 1 else "can run to"
        message = (
            f"Kuro {ends} `{route.end}`, at distance {steps} from home. You can do worse to him."
        )
        raise Wrong(
            message, board(view, None, dog=move.spot, paths=[route], highlight=[LEADERS_HOME])
        )
    return f"Kuro ends {steps} steps from home, and none of the {len(view.moves)} Dogs does more."
