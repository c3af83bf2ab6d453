"""A view as a card of words, for a game that draws no picture."""

from collections.abc import Iterator

from tabletop.art.cats import Mood
from tabletop.art.frames import FRAME_WIDTH, Paragraph, lettered
from tabletop.art.kit.pieces import cat, text
from tabletop.art.lettering import fit
from tabletop.art.palette import CARD, DARK_WOOD, EDGE, PAPER, SAND, SOFT_INK
from tabletop.art.pictures import Picture
from tabletop.art.scene import Nodes, Text, group, rect
from tabletop.core.events import OWN_RULE
from tabletop.core.seats import Names, as_seen_by, counted
from tabletop.kit.view import View, amount

_MARGIN, _BAND, _ACROSS = 14, 36, 5
_INSIDE = FRAME_WIDTH - 2 * _MARGIN
_MAX_EVENTS, _MAX_FACTS, _MAX_LETTERS = 8, 24, 400


def card_of_words(view: View, names: Names, *below: Picture) -> Picture:
    """A picture of the title, the players and the facts, with other pictures below them."""
    return titled(view, names, seats(view, names), facts(view, names), *below)


def titled(view: View, names: Names, *blocks: Picture) -> Picture:
    """Pictures one below another, under a band that says whose view this is."""
    width = max(FRAME_WIDTH, *(block.width for block in blocks))
    top, parts = _BAND + 8.0, []
    for block in blocks:
        parts.append(group(block.scene, x=(width - block.width) / 2, y=top))
        top += block.height + 8 if block.height else 0
    title = Text(_MARGIN, _BAND / 2, view.game.title, 17, PAPER, "start", bold=True)
    eyes = Text(width - _MARGIN, _BAND / 2, as_seen_by(view.seat, names), 13, PAPER, "end")
    scene = group(
        rect(0, 0, width, top + 4, PAPER, radius=12),
        rect(0, 0, width, _BAND, DARK_WOOD, radius=12),
        [fit(words, width / 2 - _MARGIN - 4) for words in (title, eyes)],
        parts,
    )
    return Picture(scene, width, top + 4, view.describe(names))


def mood(view: View, seat: int) -> Mood:
    """The mood of a seat's cat: calm during play, and then happy or cross."""
    return "calm" if not view.winners else "happy" if seat in view.winners else "cross"


def payoff(view: View, seat: int) -> str:
    """A seat's payoff as text, such as "+2". It is empty until the game is over."""
    return amount(view.payoffs[seat], "+") if view.to_move is None else ""


def seats(view: View, names: Names) -> Picture:
    """A picture of the players: each one's face, name and payoff."""
    players, height = view.game.players, 112 if view.to_move is None else 94
    pitch = _INSIDE / min(players, _ACROSS)

    def seat(number: int) -> Nodes:
        face = cat(0, 38, number, mood(view, number), lit=number == view.to_move)
        name = text(0, 86, names[number], 15, width=pitch - 6)
        row, column = divmod(number, _ACROSS)
        paid = text(0, 105, payoff(view, number), 15, SOFT_INK, pitch - 6)
        return group(face, name, paid, x=(column + 0.5) * pitch, y=row * height)

    return Picture(group(map(seat, range(players))), _INSIDE, height * -(-players // _ACROSS))


def facts(view: View, names: Names) -> Picture:
    """A picture of the view's facts, as rows of a label and a value."""
    rows, parts, top = view.facts_in_words(names), list[Nodes](), 0.0
    if len(rows) > _MAX_FACTS:
        rows[_MAX_FACTS:] = [("…", counted(len(rows) - _MAX_FACTS, "more fact"))]
    for label, words in rows:
        left = lettered([Paragraph(label)], 0.4 * _INSIDE - 16, 15)
        right = lettered([Paragraph(_short(words), bold=True)], 0.6 * _INSIDE - 8, 15)
        height = max(left.height, right.height) + 5
        parts += [
            rect(0, top, _INSIDE, height, CARD, EDGE, radius=6),
            group(left.scene, x=10, y=top + 4),
            group(right.scene, x=0.4 * _INSIDE, y=top + 4),
        ]
        top += height + 3
    return Picture(group(parts), _INSIDE, top)


def story(view: View, names: Names) -> Picture:
    """A picture of the latest events in words, or of the game's introduction if there are none."""
    return lettered([Paragraph(_short(line)) for line in _story(view, names)], _INSIDE - 8, 15)


def _story(view: View, names: Names) -> Iterator[str]:
    events = view.events[: -1 if view.to_move is None else None]  # the prompt tells the result
    if not view.events:
        yield introduction(view)
    if len(events) > _MAX_EVENTS:
        yield f"({counted(len(events) - _MAX_EVENTS, 'earlier event')})"
    yield from (event.tell(names) for event in events[-_MAX_EVENTS:])


def introduction(view: View) -> str:
    """The first paragraph of the game's rules."""
    return " ".join(view.game.rules[OWN_RULE].text.partition("\n\n")[0].split())


def banner(words: str, fill: str = SAND) -> Picture:
    """A picture of some words in bold on a coloured strip."""
    lines = lettered([Paragraph(_short(words), bold=True)], _INSIDE - 20, 15)
    scene = rect(0, 0, _INSIDE, lines.height + 10, fill, radius=8), group(lines.scene, x=10, y=6)
    return Picture(group(scene), _INSIDE, lines.height + 10)


def _short(words: str) -> str:
    return words if len(words) <= _MAX_LETTERS else words[:_MAX_LETTERS] + "…"
