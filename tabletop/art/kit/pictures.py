"""Pictures of a kit game: of a view, by the game's own `picture` method if any, and of a strip."""

import traceback
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tabletop import games
from tabletop.art.frames import FRAME_WIDTH, Frame
from tabletop.art.kit import matrix
from tabletop.art.kit.words import banner, card_of_words, facts, seats, story, titled
from tabletop.art.palette import PAPER, PINK
from tabletop.art.pictures import Picture
from tabletop.art.scene import Node, group, rect
from tabletop.core.seats import Names
from tabletop.kit import Game, MatrixGame, View

PRINT_KEY = ""
HEIGHT = 300
"""The height of the sheet on which a game draws, unless it returns a whole `Picture`."""


class PictureFailed(Exception):
    """Raised when a game's own `picture` method fails. The view is then shown in words."""


def picture(view: View, names: Names | None = None) -> Picture:
    """The picture of a view: the game's own, or else a card of words."""
    names = names or view.game.names
    prompt = banner(view.prompt(names))
    try:
        if own := own_picture(view, names):
            return titled(view, names, own, prompt)
    except PictureFailed as failure:
        card = card_of_words(view, names, story(view, names), prompt, banner(str(failure), PINK))
        return replace(card, alt=f"{card.alt}\n{failure}")
    return card_of_words(view, names, story(view, names), prompt)


def own_picture(view: View, names: Names) -> Picture | None:
    """The picture that the game draws of a view, or None if it draws none.

    Raises `PictureFailed` if its `picture` method raises, or gives anything but shapes.
    """
    try:
        drawn = games.part(view.game, "drawing")(view.game, view, names)
        if drawn is None:
            return None
        whole = drawn if isinstance(drawn, Picture) else _on_a_sheet(drawn)
        whole.svg()  # a slip in a shape would otherwise show only later, and elsewhere
        if not (whole.width > 0 and whole.height > 0):
            raise ValueError("a picture's width and height must be above 0")
        return Picture(whole.framed(), whole.width, whole.height, view.describe(names))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames[1:] if frame.name == "picture"]
        place = f" at line {lines[0]}" if lines else ""
        what = f"{type(error).__name__}: {error}"
        raise PictureFailed(f"This game's `picture` failed{place}. {what}") from error


def drawing(game: Game, view: View, names: Names) -> object:
    """Whatever the game's own `picture` method gives, or else its table of payoffs."""
    drawn = game.picture(view, names)
    if drawn is None and isinstance(game, MatrixGame):
        return matrix.picture(game, view, names)
    return drawn


def _on_a_sheet(drawn: object) -> Picture:
    paper = rect(0, 0, FRAME_WIDTH, HEIGHT, PAPER, radius=12)
    return Picture(group(paper, _shapes(drawn)), FRAME_WIDTH, HEIGHT)


def _shapes(drawn: object) -> list[Node]:
    if isinstance(drawn, Node):
        return [drawn]
    if isinstance(drawn, str) or not isinstance(drawn, Iterable):
        raise TypeError(f"it must give shapes, such as art.text(x, y, words), not {drawn!r:.40}")
    return [shape for part in drawn if part is not None for shape in _shapes(part)]


def ends_frame(before: View, view: View) -> bool:
    """Whether a strip's frame ends at this view. In a kit game, each player's move has a frame."""
    return True


def frames(views: Sequence[View], names: Names) -> list[Frame]:
    """A strip's frame for each view. Only the first tells the story so far, as captions go on."""
    return [
        Frame(own_picture(view, names) or _in_words(view, names, number == 0))
        for number, view in enumerate(views)
    ]


def _in_words(view: View, names: Names, with_story: bool) -> Picture:
    parts, top = [], 0.0
    for draw in (seats, facts, story) if with_story else (seats, facts):
        block = draw(view, names)
        parts.append(group(block.scene, x=(FRAME_WIDTH - block.width) / 2, y=top))
        top += block.height + 6
    return Picture(group(parts), FRAME_WIDTH, top, view.describe(names))
