"""Rules are a machine: states, moves, chance and the game tree."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from tabletop import TRUTH, State, art, neko
from tabletop.art import Picture
from tabletop.art.lettering import fit
from tabletop.art.neko import picture
from tabletop.art.neko.frames import close_up
from tabletop.art.pictures import on_paper
from tabletop.art.scene import Nodes, Text, group
from tabletop.core.game import spelled_out
from tabletop.lessons import Wrong, after, exercise, neko_position, phase_diagram
from tabletop.lessons.exercises import as_script, brief, collected, is_near, with_repeats
from tabletop.lessons.topics.town import legal_walks, streets_of
from tabletop.neko.board.compass import Spot
from tabletop.neko.cards import FOOD

_GAME = neko.Game(players=2)
_OPENING = """
    deal two-story red tree one-story blue fence
    forage; draw deluxe
    walk plain; step west; flip fork1 0
    walk deluxe; step east; flip cross1 0; step east east
    walk plain; step west
    walk moderate; step east east; show plain moderate; draw moderate; chase west
    walk moderate; step east north; disclose roof
"""
OPENING = tuple(spelled_out(_GAME, _OPENING))
SMALL = neko_position(tiles="b1=cross1", cats="b1.c d4.c", hands=["plain", "plain"])


def moment(moves_made: int = 9) -> Picture:
    """A picture of the table, and of the phase that it is in, after some moves of the `OPENING`."""
    view = after(_GAME, ";".join(OPENING[:moves_made])).view(None)
    table, diagram = close_up(view, "a1:d2"), phase_diagram(_GAME, view.phase).scaled(0.8)
    last = f"Last move: {OPENING[moves_made - 1]}" if moves_made else "No move yet"
    parts: list[Nodes] = [
        group(table.scene, y=22),
        Text(4, 8, last, 17, anchor="start", bold=True),
        fit(Text(4, table.height + 40, view.prompt(), 15, anchor="start"), table.width),
        group(diagram.scene, x=table.width + 10, y=0),
    ]
    alt = f"{last}. {view.prompt()}\n{diagram.alt}"
    return on_paper(parts, table.width + diagram.width + 8, table.height + 46, "", alt)


def leaves(state: State[Any], depth: int) -> int:
    """How many ways the game can go in the next `depth` moves."""
    moves = state.moves() if depth else ()
    return sum(leaves(state.play(move), depth - 1) for move in moves) or 1


def tree(state: State[Any], depth: int) -> Picture:
    """The game tree with nothing hidden. Copies of the lesson that hold students' work call it."""
    return art.tree(state, depth, seat=TRUTH)


@exercise("The chance of a meal")
def check_food(food_chance: Callable[[State[neko.View]], Any]) -> str:
    cases = {
        "At the start of a game": neko_position(),
        "With all the Plain cards gone from the stock": neko_position(dumped="plain " * 7),
        "With four cats, whose hands hold most of the Food": neko_position(
            hands=["deluxe deluxe moderate moderate"] * 2 + ["plain plain plain plain"] * 2,
            players=4,
        ),
    }
    for case, start in with_repeats(cases.items()):
        stock = start.view(TRUTH).stock or ()
        food = sum(card in FOOD for card in stock)
        got = food_chance(start.play("forage"))
        if not is_near(got, food / len(stock)):
            raise Wrong(
                f"{case}, {food} of the {len(stock)} cards in the stock are Food. That is a chance "
                f"of `{Fraction(food, len(stock))}`, but you have `{brief(got)}`."
            )
    return f"It fits all {len(cases)} stocks that were tried."


@cache
def _towns() -> list[neko.View]:
    """A small town, and one whose four Lots make a loop."""
    loop = "b1=cross1 c1=fork1 a2=lane1 d2=cross2 a3=fork2 d3=lane2 b4=cross3 c4=fork3"
    return [
        neko_position("b1=cross1 c1=fork1", "b1.c d4.c").view(0),
        neko_position(loop, "b2.c c4.c", layout="center").view(0),
    ]


@exercise("The walk that goes back and forth")
def check_walks(walks: Callable[..., Any]) -> str:
    tried = 0
    for view, most in zip(_towns(), (3, 4), strict=True):
        for steps in range(1, most + 1):
            start, case = view.cats[0], f"A walk of {steps}"
            legal = set(legal_walks(view, (start,), steps))
            found = collected(walks(streets_of(view), [start], steps), "a list of walks", case)
            got = {tuple(collected(walk, "walks that are lists of spots", case)) for walk in found}
            for walk in sorted(got ^ legal):
                raise _counterexample(view, walk, steps, is_legal=walk in legal)
            tried += len(legal)
    return f"You and the engine agree on {tried} walks, loops among them."


def _counterexample(view: neko.View, walk: tuple[Spot, ...], steps: int, is_legal: bool) -> Wrong:
    told = f"`{' → '.join(map(str, walk))}`"
    if is_legal:
        loop = " A walk may come round in a loop (N13)." if len(set(walk)) < len(walk) else ""
        message = f"{told} is a legal walk, and you leave it out.{loop}"
    elif any(walk[n] == walk[n + 2] for n in range(len(walk) - 2)):
        message = f"You allow {told}, which goes straight back along the street just walked (N13)."
    else:
        message = f"You allow {told}, which is not a walk of {steps} from `{view.cats[0]}`."
    if not walk or not all(spot in view.graph for spot in walk):
        return Wrong(message)
    legs = [neko.Route(0, walk[n : n + 2]) for n in range(len(walk) - 1)]
    crop = "a1:c2" if view.game.layout == "classic" else "a1:d3"
    steps_at = {spot: [str(n) for n, at in enumerate(walk) if n and at == spot] for spot in walk}
    labels = {spot: ", ".join(numbers) for spot, numbers in steps_at.items() if numbers}
    drawn = picture(view, board_only=True, crop=crop, paths=legs, labels=labels)
    return Wrong(f"{message} The numbers count its steps.", drawn.scaled(1.3))


@exercise("The busiest moment")
def check_busiest(script: object) -> str:
    moves = as_script(script).strip()
    try:
        state = after(_GAME if moves.startswith("deal") else neko_position(), moves)
    except ValueError as error:
        raise Wrong(f"The engine refuses one of your moves. {error}") from None
    count, view = len(state.moves()), state.view(None)
    flips = len(after(neko_position(), "walk plain; step east").moves())
    if count <= flips:
        message = f"{view.prompt()} That is a choice of {count}, and you need more than {flips}."
        following = brief([str(move) for move in state.moves()])
        raise Wrong(f"{message} What may come next: `{following}`", close_up(view))
    return f"{view.prompt()} That is a choice of **{count}**. Can anybody in the room beat it?"
