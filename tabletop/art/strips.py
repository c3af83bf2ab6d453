"""A stretch of play as a numbered strip of frames, for slides and handouts."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from numbers import Integral
from typing import Any

from tabletop import games, kit
from tabletop.art.frames import (
    FRAME_WIDTH,
    Frame,
    Panel,
    Paragraph,
    event_paragraphs,
    sheet,
    waiting_for,
)
from tabletop.art.pictures import Picture, Style, check_style
from tabletop.core import Demo, IllegalMove, Match, Move, State, View
from tabletop.core.dice import after_chance, random_move
from tabletop.core.game import spelled_out
from tabletop.core.seating import checked_names
from tabletop.core.seats import CHANCE, Names, as_seen_by, counted

MAX_FRAMES = 40


@dataclass(frozen=True, repr=False)
class Strip(Picture):
    """A picture of many frames. `frames` holds each as a picture of its own, for a slide."""

    frames: tuple[Picture, ...] = ()


def strip(
    play: Match[Any] | State[Any] | Demo,
    script: str | Iterable[Move | str] | None = None,
    *,
    start: int = 0,
    stop: int | None = None,
    seat: int | None = None,
    columns: int | None = None,
    style: Style = "colour",
    every_move: bool = False,
    title: str | None = None,
    names: Names | None = None,
) -> Strip:
    """Return a stretch of play as up to 40 numbered frames, each with its sentences.

    Args:
        play: A match, a demonstration, or a state from which to play the script.
        script: Moves, as a list or as "forage; draw dog". Where it leaves out a move of chance's,
            the dice are rolled, in the same way each time.
        start: The number of players' moves before the first frame. Chance's are not counted,
            as their number can be a secret. A negative number counts from the end.
        stop: The same for the last frame. By default, the end.
        seat: Whose view: a seat, None for the audience, or `TRUTH`.
        columns: Frames to a row. By default two, or one if they are wide.
        style: "colour", or "print" for black on white.
        every_move: Make a frame of each player's move, even of each step of a walk.

    Raises:
        ValueError: An argument is not valid, or the play needs more than 40 frames.
        IllegalMove: A move of the script cannot be played.

    >>> from tabletop import neko
    >>> print(strip(neko.stage(), "forage; draw plain").frames[1])
    Frame 2, Move 1: Mikan forages for 1 card. (N20) Mikan draws a card. (N10)
    """
    check_style(style)
    if columns is not None and (not _is_whole(columns) or columns < 1):
        raise ValueError(f"columns is a whole number from 1 up, not {columns!r}.")
    if not isinstance(title, str | None) or len(title or "") > 500:
        raise ValueError("title is text of up to 500 letters.")
    states = _beats(play, script)
    game = states[0].game
    names = checked_names(game, play.names if names is None and isinstance(play, Match) else names)
    if not isinstance(game, kit.Game) and game.name not in games.names(kit=False):
        raise ValueError(f"{game.title} has no pictures, so no strip can be drawn of it.")
    art = games.part(game, "frames")

    shown = _span(start, stop, len(states) - 1)
    views = ((number, states[number].view(seat)) for number in shown)
    ends = list(islice(views if every_move else _pauses(views, art), MAX_FRAMES + 1))
    if len(ends) > MAX_FRAMES:
        raise ValueError(
            f"A strip has at most {MAX_FRAMES} frames, and moves {shown[0]} to {shown[-1]} need "
            f"more. Draw it in parts: start={shown[0]}, stop={ends[-2][0]} fits."
        )
    panels = _panels(ends, art.frames([view for _, view in ends], names), names)

    notes = [f"Shown {as_seen_by(ends[0][1].seat, names).removesuffix(' shown')}."]
    if isinstance(play, Demo):
        notes.insert(0, play.words)
    if style == "print":
        notes[-1] += f" {art.PRINT_KEY}".rstrip()
    if title is None:
        title = f"{play.title} ({play.rule})" if isinstance(play, Demo) else game.title
    across = int(columns or (2 if panels[0].frame.picture.width <= FRAME_WIDTH else 1))
    whole = sheet(panels, across, title, notes).styled(style)
    frames = tuple(panel.drawn().styled(style) for panel in panels)
    return Strip(whole.scene, whole.width, whole.height, whole.alt, frames)


def _beats(play: object, script: str | Iterable[Move | str] | None) -> list[State[Any]]:
    """The state after each player's move, once chance has made the moves that follow it."""
    if isinstance(play, Match):
        if script is not None:
            raise ValueError("A match has its own moves. To go on from it, give match.state.")
        with play.lock:
            return [play.state_at(length) for length in play.beats]
    if isinstance(play, Demo):
        return _beats(play.state, play.moves if script is None else script)
    if not isinstance(play, State):
        raise ValueError(
            "A strip is drawn from a match, a demonstration, or a state and a script, "
            f"not from a {type(play).__name__}."
        )
    if not isinstance(script, Iterable):
        raise ValueError(
            "A state needs a script of moves, such as 'forage; draw dog'. "
            "For the moves that led to it, give Match(state, wait=True)."
        )
    moves = spelled_out(play.game, script) if isinstance(script, str) else script
    return [state for state in _played(play, moves) if state.to_move is not CHANCE]


def _played(state: State[Any], moves: Iterable[Move | str]) -> Iterator[State[Any]]:
    """Each state that the moves pass through. Chance makes those of its moves that are left out."""
    rng = random.Random(0)
    for number, move in enumerate(moves, 1):
        while state.to_move is CHANCE and _verb(move) not in map(_verb, state.moves()):
            state = state.play(random_move(state, rng))
        yield state
        try:
            state = state.play(move)
        except IllegalMove as refusal:
            refusal.args = (f"move {number} of the script, {refusal}",)
            raise
    yield after_chance(state, rng)


def _verb(move: Move | str) -> list[str]:
    return str(move).lower().split()[:1]


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _span(start: int, stop: int | None, moves: int) -> range:
    numbers, stop = range(moves + 1), moves if stop is None else stop
    for name, number in ("start", start), ("stop", stop):
        if not _is_whole(number) or not -moves <= number <= moves:
            raise ValueError(
                f"{name} is a whole number from {-moves} to {moves}, not {number!r}: "
                f"the players have made {counted(moves, 'move')}."
            )
    first, last = (number + moves if number < 0 else number for number in (int(start), int(stop)))
    if first > last:
        raise ValueError(f"start (move {first}) comes after stop (move {last}).")
    return numbers[first : last + 1]


def _pauses(views: Iterator[tuple[int, View]], art: Any) -> Iterator[tuple[int, View]]:
    """The views to draw: the first, the last, and each that ends a step of play.

    No secret decides which they are.
    """
    yield (latest := next(views))
    is_drawn = True
    for numbered in views:
        if is_drawn := art.ends_frame(latest[1], numbered[1]):
            yield numbered
        latest = numbered
    if not is_drawn:
        yield latest


def _panels(ends: Sequence[tuple[int, View]], frames: Sequence[Frame], names: Names) -> list[Panel]:
    number, view = ends[0]
    heading = f"After move {number}" if number else "Start"
    panels = [Panel(1, heading, frames[0], [Paragraph(waiting_for(view, names))])]
    for ((since, before), (number, view)), frame in zip(pairwise(ends), frames[1:], strict=True):
        heading = f"Moves {since + 1} to {number}" if number > since + 1 else f"Move {number}"
        paragraphs = event_paragraphs(view.log.since(len(before.log)), names, frame.stressed)
        if frame.under_way or not paragraphs:
            paragraphs.append(Paragraph(waiting_for(view, names)))
        panels.append(Panel(len(panels) + 1, heading, frame, paragraphs))
    return panels
