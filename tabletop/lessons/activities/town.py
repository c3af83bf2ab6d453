"""The town is a graph."""

import networkx as nx

from tabletop.lessons import after, neko_position, predict, table_of
from tabletop.lessons.activities import HARMLESS, stays_put, turns_taken
from tabletop.lessons.lesson import Clicking, Lesson
from tabletop.lessons.predictions import Prediction
from tabletop.lessons.topics import town
from tabletop.table.moment import Moment, Played

_HOME = "one-story blue fence"
_AWAY = nx.single_source_shortest_path_length(town.VIEW.graph, town.START)


def _so_near(played: Played) -> str | None:
    if played.state.to_move is None:
        return (
            "Home! It was 2 steps away, and you had to walk further than that. **How could a "
            "computer find such a way?** Read on."
        )
    if turns_taken(played) < 2:
        return None
    return (
        "Home was just 2 steps away, and you are not there. **Can something be too near to "
        "reach?** There is a way with these two cards: try again, or read on."
    )


def _streets() -> Prediction:
    nodes, edges = town.VIEW.graph.number_of_nodes(), town.VIEW.graph.number_of_edges()
    choices = {1: "about half as many", 2: "about as many", 4: "about twice as many"}
    return predict(
        f"The town has {nodes} spots. Roughly how many streets does it have?",
        choices.values(),
        choices[round(2 * edges / nodes)],
        f"It has {edges}. It takes {nodes - 1} just to join {nodes} spots up, so only "
        f"{edges - nodes + 1} are left over to make loops.",
    )


def _ripples() -> Prediction:
    return predict(
        "How many ripples does it take to reach every spot in town?",
        [6, 12, 24, 87],
        max(_AWAY.values()),
        "A ripple spreads in every direction at once, which is what makes this search so quick.",
    )


def _stops() -> Prediction:
    near = sum(steps <= 3 for steps in _AWAY.values())
    return predict(
        f"There are {near} spots at most 3 steps from Mikan. On how many can her walk of 3 end?",
        [15, 12, 9, 6],
        len(town.stops(3)),
        "She cannot stop early, and she cannot waste steps by going back and forth. A spot that is "
        "too *near* is just as much out of reach as one that is too far.",
        show=town.compared(3),
    )


def _first_wrong() -> Prediction:
    rows = [(n, [*_AWAY.values()].count(n), len(town.stops(n))) for n in range(1, 11)]
    broken = [n for n, ripple, ends in rows if ripple != ends]
    columns = ["steps", "spots exactly that far", "spots where a walk ends"]
    return predict(
        "That goes wrong too. What is the shortest walk for which it is wrong?",
        [2, 4, 7, 12],
        broken[0],
        f"From {broken[0]} steps on, Mikan can take the *long* way round a block, and end on a "
        "spot that is nearer by the short way.",
        show=table_of(columns, rows, highlight=[n - 1 for n in broken]),
    )


def _marking(task: str) -> Moment:
    """A moment in which the student points at a spot, by putting the construction piece on it."""
    start = neko_position(town.TILES, f"{town.START} {town.KURO}")
    return Moment(
        task, [after(start, "forage; draw construction")], lambda it: it.state.view(None).piece
    )


lesson = Lesson(
    Moment(
        "**You are Mikan, the ginger cat. Get home in two turns.** Home is the one-story house "
        "with the blue roof and the fence, on your own tile. Each Deluxe card is exactly 3 steps.",
        [
            neko_position(
                town.TILES,
                "b3.c d4.c",
                ["deluxe deluxe", ""],
                homes=[_HOME, "two-story red tree"],
                remembered=[_HOME],
                next_cards=HARMLESS,
            )
        ],
        _so_near,
        {1: stays_put},
    ),
    [_streets, _ripples, _stops, _first_wrong],
    {
        "house": Clicking(
            town.check_near_house, _marking("**Click the house,** to put a marker on it.")
        ),
        "roadblock": Clicking(
            town.check_roadblock,
            _marking(
                "**Click the spot to shut.** Kuro's home is the one-story house with the blue "
                "roof and the fence."
            ),
        ),
    },
)
