"""The slides of a game's tree, with each branch as thick as the class's use of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from tabletop.art.lettering import wrap
from tabletop.art.pictures import Picture
from tabletop.art.scene import Box, Nodes, Text, group
from tabletop.art.slides.sheet import COLOURS, captions, sheet
from tabletop.art.trees import of_state
from tabletop.art.trees.drawing import Drawing
from tabletop.art.trees.layout import Room
from tabletop.art.trees.marks import Marks, Play
from tabletop.art.trees.nodes import Node
from tabletop.core import CHANCE, TRUTH, State
from tabletop.kit.lines import possible

if TYPE_CHECKING:
    from tabletop.lab import ClassPlay

MAX_TIPS = 16
"""A larger tree cannot be read from the back, so it is cut into parts by chance's first moves."""
MAX_PARTS, _MAX_CUT = 6, 300
_MAX_LENGTH, _FOLDED_LENGTH = 8, 3


class _Part(NamedTuple):
    play: ClassPlay
    state: State[Any]
    caption: str
    note: str


def pages(plays: Sequence[ClassPlay]) -> list[Callable[[], Picture]]:
    """Return a function that draws each slide. Two small trees share one."""
    parts = [part for pair in zip_longest(*map(_parts, plays)) for part in pair if part]
    size = 2 if all(_tips(part.state) <= MAX_TIPS / 4 for part in parts) else 1
    return [partial(_slide, plays, parts[n : n + size]) for n in range(0, len(parts), size)]


def _parts(play: ClassPlay) -> list[_Part]:
    """Return the whole tree, or those of its parts in which most is decided."""
    ways: dict[State[Any], tuple[float, list[str]]] = {play.game.start(): (1, [])}
    was_told = True
    while all(state.to_move is CHANCE for state in ways):
        is_readable = was_told and all(_tips(state) <= MAX_TIPS for state in ways)
        if is_readable or sum(len(possible(state)) for state in ways) > _MAX_CUT:
            break
        before, ways, was_told = ways, {}, True
        for state, (chance, way) in before.items():
            for move in possible(state):
                after, odds = state.play(move), chance * state.chances()[move]
                so_far, first_way = ways.get(after, (0, [*way, str(move)]))
                ways[after] = so_far + odds, first_way
                was_told &= after.view(TRUTH).log != state.view(TRUTH).log
    kept = sorted(ways, key=lambda state: -ways[state][0] * (_tips(state) - 1) ** 2)[:MAX_PARTS]
    note = f"{len(kept)} of the tree's {len(ways)} parts are drawn." if ways.keys() - kept else ""
    names = play.game.names
    return [
        _Part(play, state, (told or "; ".join(way)) if way else "", note)
        for state, (_, way) in ways.items()
        if state in kept
        for told in [" ".join(event.tell(names) for event in state.view(TRUTH).events)]
    ]


def _tips(state: State[Any]) -> int:
    """Return how many endings lie below a state, or any number above `MAX_TIPS`."""
    waiting, tips = [state], 0
    for _ in range(20 * MAX_TIPS):
        if not waiting:
            return tips
        moves = possible(state := waiting.pop())[: MAX_TIPS + 1]
        waiting += map(state.play, moves)
        tips += not moves
    return MAX_TIPS + 1


def _slide(plays: Sequence[ClassPlay], parts: Sequence[_Part]) -> Picture:
    room = Room(width=720 / len(parts), height=260, label=160)
    drawn = [_tree(part.play, part.state, room) for part in parts]

    def body(box: Box) -> Iterator[Nodes]:
        wide = box.width / len(parts)
        for number, (part, picture) in enumerate(zip(parts, drawn, strict=True)):
            x, index = box.x + number * wide, plays.index(part.play)
            title = ". ".join(
                filter(None, [captions(plays)[index] if plays[1:] else "", part.caption])
            )
            rows = wrap(
                Text(x, box.y + 14, title, 24, COLOURS[index], "start", True), wide - 20, 1.2, 2
            )
            top = 29 * len(rows)
            scale = min(wide / picture.width, (box.height - top) / picture.height)
            left = x + (wide - scale * picture.width) / 2
            yield group(picture.scene, x=left, y=box.y + top, scale=scale), rows

    notes = ["Shares are of all states that look alike to the mover. A ? has no figure."]
    notes += dict.fromkeys(part.note for part in parts)
    return sheet(plays, "Where did we go?", notes, body, "\n".join(it.alt for it in drawn))


def _tree(play: ClassPlay, state: State[Any], room: Room) -> Picture:
    tree, frequencies = of_state(state, play.game.names), Play(play)
    if not tree.open_whole(_MAX_LENGTH, MAX_TIPS):
        tree.open_some(_FOLDED_LENGTH, MAX_TIPS - 4, lambda it: frequencies.probability(it) or 0)
    chosen: list[Node] = [it for it in tree.nodes() if it.before and it.before.mover is not CHANCE]
    marks = Marks({node: frequencies.probability(node) for node in chosen}, are_observed=True)
    return Drawing(tree, marks, room, titled=False).picture
