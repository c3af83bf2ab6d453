"""Still pictures of MeowMeow Mia's table: as somebody sees it, and as the frames of a strip."""

from collections.abc import Sequence
from itertools import pairwise

from tabletop.art.frames import FRAME_WIDTH, Frame, Paragraph, lettered
from tabletop.art.lettering import short_names, wrap
from tabletop.art.mia import briefing
from tabletop.art.mia.board import pieces
from tabletop.art.mia.layout import layout_for
from tabletop.art.mia.portraits import tile
from tabletop.art.mia.props import SECRET, eye
from tabletop.art.palette import CARD, EDGE, INK, PAPER, SOFT_INK, WHITE
from tabletop.art.pictures import Picture
from tabletop.art.scene import Group, Text, circle, group, rect
from tabletop.core.seats import Names
from tabletop.mia import View
from tabletop.mia.events import Revealed, Tallied

PRINT_KEY = "(L) is a tile of the law, and (M) of the Meowfia. A dashed line or an eye is a secret."
_PART_OF = {"answer": "ask", "pose": "ask", "search-again": "search"}
_CARD_HEIGHT = 118


def picture(
    view: View, names: Names | None = None, *, board_only: bool = False, alt: str | None = None
) -> Picture:
    """Return a picture of the table as a seat, the audience or the truth sees it.

    Args:
        board_only: Leave out the strip that says whose view this is and what they know.
        alt: The text alternative, if not the whole position in words.

    Raises:
        ValueError: `view` is not a view of this game, or there are too few names.
    """
    if not isinstance(view, View):
        raise ValueError(
            f"A picture is drawn from a view of MeowMeow Mia, such as state.view(0),"
            f" not from a {type(view).__name__}."
        )
    names = names or view.game.names
    if isinstance(names, str) or len(names) < view.game.players:
        raise ValueError(f"names needs a name for each of the {view.game.players} seats.")
    layout = layout_for(view.game.players)
    width, height = layout.width, layout.height
    board = group(piece.placed for piece in pieces(view, names) if piece.drawing)
    alt = view.describe(names) if alt is None else alt
    if board_only:
        return Picture(board, width, height, alt)
    paper = rect(0, 0, width, height + _CARD_HEIGHT, PAPER, radius=10)
    card = group(_card(view, names, width), y=height)
    return Picture(group(paper, board, card), width, height + _CARD_HEIGHT, alt)


def _card(view: View, names: Names, width: float) -> Group:
    """The strip under the board: whose view it is, the prompt, and their secrets or their goal."""
    left = 84 if view.role else 46
    room, names = width - left - 14, short_names(names, 170, 14)
    secrets = " ".join(briefing.knowledge(view, names))
    prompt = Text(left, 44, view.prompt(names), 16, anchor="start")
    asked = wrap(prompt, room, 1.15, lines=2)
    colour, top = SECRET if secrets else SOFT_INK, 44 + 18.5 * len(asked)
    known = Text(
        left,
        top,
        secrets or f"{briefing.goal(view)} {briefing.own_ability(view)}".strip(),
        16,
        colour,
        "start",
    )
    is_law = view.role in view.game.law_roles
    icon = group(tile(view.role, False, is_law), scale=0.5) if view.role else eye()
    return group(
        rect(5, 6, width - 10, _CARD_HEIGHT - 11, CARD, EDGE, 1.5, radius=10),
        group(icon, x=left / 2 + 2, y=46 if view.role else 23),
        Text(left, 22, briefing.heading(view, names), 18, anchor="start", bold=True),
        asked,
        wrap(known, room, 1.15, lines=4 - len(asked)),
    )


def ends_frame(before: View, view: View) -> bool:
    """Whether a frame ends at this view: after a task, a count of votes or a turned tile."""
    news = view.log.since(len(before.log))
    was, now = (_PART_OF.get(task, task) for task in (before.task, view.task))
    return was != now or any(isinstance(event, Tallied | Revealed) for event in news)


def frames(views: Sequence[View], names: Names) -> list[Frame]:
    """A strip's frame for each view."""
    return [frame(before, view, names) for before, view in pairwise([views[0], *views])]


def frame(before: View, view: View, names: Names) -> Frame:
    """The frame of a view, marked if a tile has been turned up since the view `before`."""
    revealed = tuple(e for e in view.log.since(len(before.log)) if isinstance(e, Revealed))
    return Frame(close_up(view, names), "Tile turned up" if revealed else "", revealed)


def close_up(view: View, names: Names) -> Picture:
    """A picture of the narrow board, large enough for half a page, above the viewer's secrets."""
    layout = layout_for(view.game.players, narrow=True)
    numbers = [
        group(
            circle(0, 0, 6.5, WHITE, INK), Text(0, 0, str(seat), 10, bold=True), x=x - 10, y=y - 11
        )
        for seat, (x, y) in enumerate(chair.portrait for chair in layout.chairs)
    ]
    drawn = [piece.placed for piece in pieces(view, names, narrow=True) if piece.drawing]
    zoom = FRAME_WIDTH / layout.width
    board, height = group(drawn, numbers, scale=zoom), layout.height * zoom
    if secrets := " ".join(briefing.knowledge(view, names)):
        text = lettered([Paragraph(secrets)], FRAME_WIDTH - 34, 15)
        known = group(group(eye(), x=-16, y=10), text.scene, x=30, y=height + 6)
        board, height = group(board, known), height + text.height + 6
    return Picture(board, FRAME_WIDTH, height, view.describe(names))
