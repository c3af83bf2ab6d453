"""The frames of a strip, for any game, and their layout on a sheet."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tabletop.art.lettering import flow, text_width
from tabletop.art.palette import CARD, EDGE, INK, PAPER, RED, SOFT_INK, WHITE
from tabletop.art.pictures import Picture
from tabletop.art.scene import Group, Nodes, Text, circle, group, rect
from tabletop.core.events import Event
from tabletop.core.seats import CHANCE, Names
from tabletop.core.view import View

FRAME_WIDTH = 460
"""The width of a frame: two fit side by side in a notebook, at full size."""
GAP = 12
_MARGIN, _HEAD, _TEXT, _LEADING = 6, 38, 16, 1.3


class Frame(NamedTuple):
    """A game's picture of one step of play.

    Attributes:
        mark: A word for what stands out in it, such as "Fight".
        stressed: The events that the mark is about.
        under_way: A piece is in the middle of its move.
    """

    picture: Picture
    mark: str = ""
    stressed: tuple[Event, ...] = ()
    under_way: bool = False


class Paragraph(NamedTuple):
    """A paragraph of a caption."""

    words: str
    bold: bool = False


def event_paragraphs(
    events: Sequence[Event], names: Names, stressed: Sequence[Event] = ()
) -> list[Paragraph]:
    """The events' sentences as paragraphs. Those in a row with one rule cite it once."""
    return [
        Paragraph(f"{' '.join(event.tell(names) for event in run)} ({rule})", bold)
        for (rule, bold), run in groupby(events, key=lambda event: (event.rule, event in stressed))
    ]


def waiting_for(view: View, names: Names) -> str:
    """A sentence that says what the game is waiting for."""
    prompt = view.prompt(names)
    return f"Next: {prompt}" if view.to_move is CHANCE else prompt


def lettered(paragraphs: Sequence[Paragraph], width: float, size: float = _TEXT) -> Picture:
    """A picture of text alone, `width` wide and as high as it needs to be."""
    rows, top = list[Text](), 0.0
    for words, bold in paragraphs:
        first = Text(0, top + size * _LEADING / 2, words, size, anchor="start", bold=bold)
        lines = flow(first, width, _LEADING)
        rows += lines
        top += len(lines) * size * _LEADING + 3
    return Picture(group(rows), width, top, " ".join(words for words, _ in paragraphs))


def captioned(picture: Picture, paragraphs: Sequence[Paragraph]) -> Picture:
    """The picture with text below it."""
    text = lettered(paragraphs, picture.width - 2 * GAP)
    height = picture.height + text.height + GAP
    paper = rect(0, 0, picture.width, height, PAPER, radius=12)
    scene = group(paper, picture.scene, group(text.scene, x=GAP, y=picture.height))
    return Picture(scene, picture.width, height, f"{picture.alt}\n{text.alt}")


class Panel(NamedTuple):
    """A frame with its number, a short heading, and its sentences."""

    number: int
    heading: str
    frame: Frame
    paragraphs: Sequence[Paragraph]

    def drawn(self, least_height: float = 0) -> Picture:
        """The panel as a picture, at least `least_height` high."""
        picture, mark = self.frame.picture, self.frame.mark
        text = lettered(self.paragraphs, picture.width - 2 * _MARGIN)
        low = _HEAD + picture.height + _MARGIN
        width, height = picture.width + 2 * _MARGIN, max(low + text.height + _MARGIN, least_height)
        edge = (RED, 3) if mark else (EDGE, 1)
        scene = group(
            rect(1.5, 1.5, width - 3, height - 3, CARD, *edge, radius=10),
            self._head(width),
            group(picture.framed(), x=_MARGIN, y=_HEAD),
            group(text.scene, x=2 * _MARGIN, y=low),
        )
        title = ", ".join(filter(None, [f"Frame {self.number}", self.heading, mark]))
        return Picture(scene, width, height, f"{title}: {text.alt}")

    def _head(self, width: float) -> Iterator[Nodes]:
        middle, mark = _HEAD / 2 + 1, self.frame.mark
        yield circle(24, middle, 14, WHITE, INK, 2)
        yield Text(24, middle, str(self.number), 17, bold=True)
        yield Text(46, middle, self.heading, 15, SOFT_INK, "start")
        if mark:
            room = text_width(mark, 17, bold=True) + 24
            yield rect(width - 10 - room, middle - 13, room, 26, RED, RED, 2.5, radius=13)
            yield Text(width - 10 - room / 2, middle, mark, 17, WHITE, bold=True)


def sheet(panels: Sequence[Panel], columns: int, title: str, notes: Sequence[str]) -> Picture:
    """A picture of the panels in rows, under a title and some notes."""
    drawn = [panel.drawn() for panel in panels]
    pitch = drawn[0].width + GAP
    width = GAP + min(columns, len(panels)) * pitch
    heads = [
        lettered([Paragraph(title, bold=True)], width - 2 * GAP, 22),
        lettered([*map(Paragraph, notes)], width - 2 * GAP),
    ]
    parts, top = list[Group](), float(GAP)
    for head in heads:
        parts.append(group(head.scene, x=GAP, y=top))
        top += head.height + 4
    for first in range(0, len(panels), columns):
        height = max(picture.height for picture in drawn[first : first + columns])
        for n, panel in enumerate(panels[first : first + columns]):
            parts.append(group(panel.drawn(height).scene, x=GAP + n * pitch, y=top))
        top += height + GAP
    alt = "\n".join(picture.alt for picture in [*heads, *drawn])
    return Picture(group(rect(0, 0, width, top, PAPER, radius=12), parts), width, top, alt)
