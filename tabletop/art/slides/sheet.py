"""What every slide shares: its size, its heading and notes, and the lines that it has to show."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tabletop.art.lettering import fit, flow, text_width
from tabletop.art.palette import BLUE, INK, PAPER, RED, SOFT_INK, WHITE
from tabletop.art.pictures import Picture
from tabletop.art.scene import Anchor, Box, Nodes, Text, group, rect
from tabletop.core import Move
from tabletop.kit.view import amount

if TYPE_CHECKING:
    from tabletop.lab.experiments.figures import ClassPlay, Situation

WIDTH, HEIGHT, MARGIN = 1280, 668, 24
COLOURS = "#c2560c", BLUE
"""Of the class in the first experiment, and in the second."""
THEORY = "#22703a"
_NOTE = 18


@dataclass(eq=False)
class Line:
    """One move in one situation, and where each experiment has that, if it does."""

    player: str
    label: str
    move: str
    found: list[tuple[Situation, Move] | None]

    @property
    def where(self) -> str:
        return self.player if self.label == "at the start" else f"{self.player}, {self.label}"

    @property
    def decisions(self) -> int:
        return sum(len(found[0].rows) for found in self.found if found)


def lines_of(plays: Sequence[ClassPlay]) -> list[Line]:
    """Return a line for each move. Of a situation's two moves, the second tells all."""
    lines: dict[tuple[str, str, str], Line] = {}
    for index, play in enumerate(plays):
        for situation in play.situations:
            moves = situation.view.moves
            for move in moves[1:] if len(moves) == 2 else moves:
                key = situation.player, situation.label, str(move)
                line = lines.setdefault(key, Line(*key, [None] * len(plays)))
                line.found[index] = situation, move
    players = [*dict.fromkeys(line.player for line in lines.values())]
    return sorted(lines.values(), key=lambda line: players.index(line.player))


def words(
    x: float,
    y: float,
    text: str,
    size: float,
    width: float,
    fill: str = INK,
    anchor: Anchor = "start",
    bold: bool = False,
) -> Text:
    """Return a line of text, made smaller or cut short if it would be wider than `width`."""
    return fit(Text(x, y, text, size, fill, anchor, bold), width, min(size, 15))


def captions(plays: Sequence[ClassPlay]) -> list[str]:
    """Return what tells each experiment from the other: its name, and its game or options."""
    if len(plays) == 1:
        return ["The class"]
    found = []
    for number, (play, other) in enumerate(zip(plays, plays[::-1], strict=True), 1):
        ours, theirs = play.game, other.game
        parts = [play.name or f"Experiment {number}"]
        parts += [ours.title] if ours.title != theirs.title else _differences(play, other)
        found.append(", ".join(parts))
    return found


def _differences(play: ClassPlay, other: ClassPlay) -> Iterator[str]:
    for name, value in play.game.options.items():
        if value == other.game.options.get(name):
            continue
        name = name.replace("_", " ")
        if isinstance(value, bool):
            yield name if value else f"not {name}"
        elif isinstance(value, int | float):
            yield f"{name} {amount(value)}"


def each_says(plays: Sequence[ClassPlay], say: Callable[[ClassPlay], Iterable[str]]) -> list[str]:
    """Return what is said of the experiments, with which one it is of, unless it is of both."""
    said = [[*say(play)] for play in plays]
    shared = [note for note in said[0] if note in said[-1]]
    return shared + [
        f"{which}: {note}"
        for which, own in zip(("First", "Second"), said, strict=False)
        for note in own
        if note not in shared
    ]


def sheet(
    plays: Sequence[ClassPlay],
    heading: str,
    notes: Iterable[str],
    body: Callable[[Box], Nodes],
    alt: str,
) -> Picture:
    """Return a slide. `body` draws in the box that the heading and the notes leave."""
    inner = WIDTH - 2 * MARGIN
    warning = max(plays, key=lambda play: play.pretend).rehearsal
    flag = text_width(warning, 22, bold=True) + 24 if warning else 0
    titles = " and ".join(dict.fromkeys(play.game.title for play in plays))
    title = f"{titles}. {heading}"
    head = group(
        words(MARGIN, 30, title, 32, inner - flag - 12, bold=True),
        rect(WIDTH - MARGIN - flag, 12, flag, 36, RED, radius=8) if flag else None,
        Text(WIDTH - MARGIN - flag / 2, 30, warning, 22, WHITE, bold=True) if flag else None,
    )
    small_print = " ".join([*each_says(plays, lambda play: [play.summary]), *filter(None, notes)])
    rows = flow(Text(MARGIN, 0, small_print, _NOTE, SOFT_INK, "start"), inner, 1.25)
    foot = HEIGHT - 18 - rows[-1].y
    box = Box(MARGIN, 58, inner, foot - 58 - _NOTE)
    scene = group(rect(0, 0, WIDTH, HEIGHT, PAPER), head, body(box), group(rows, y=foot))
    return Picture(
        scene, WIDTH, HEIGHT, "\n".join(filter(None, [title, warning, alt, small_print]))
    )
