"""Still pictures: the table as somebody sees it, and charts of the roles and the gestures."""

from collections.abc import Iterable

from tabletop.art.lettering import fit, wrap
from tabletop.art.mia import briefing
from tabletop.art.mia.board import pieces
from tabletop.art.mia.figures import figure
from tabletop.art.mia.layout import HEIGHT, WIDTH
from tabletop.art.mia.portraits import tile
from tabletop.art.mia.props import SECRET, eye
from tabletop.art.mia.seats import spaced
from tabletop.art.palette import CARD, EDGE, PAPER, SOFT_INK
from tabletop.art.pictures import Picture
from tabletop.art.scene import Group, Text, group, rect
from tabletop.core.seats import Names, listing
from tabletop.mia import GESTURES, PARTS, ROLES, View

_CARD_HEIGHT = 84


def picture(
    view: View, names: Names | None = None, *, board_only: bool = False, alt: str | None = None
) -> Picture:
    """The table as a seat, the audience or the truth sees it.

    Args:
        board_only: Leave out the strip that says whose view this is and what they know.
        alt: The text alternative, if not the whole position in words.
    """
    if not isinstance(view, View):
        raise ValueError(
            f"A picture is drawn from a view of MeowMeow Mia, such as state.view(0),"
            f" not from a {type(view).__name__}."
        )
    names = names or view.game.names
    if isinstance(names, str) or len(names) < view.game.players:
        raise ValueError(f"names needs a name for each of the {view.game.players} seats.")
    board = group(piece.placed for piece in pieces(view, names) if piece.drawing)
    alt = view.describe(names) if alt is None else alt
    if board_only:
        return Picture(board, WIDTH, HEIGHT, alt)
    height = HEIGHT + _CARD_HEIGHT
    paper = rect(0, 0, WIDTH, height, PAPER, radius=12)
    return Picture(group(paper, board, group(_card(view, names), y=HEIGHT)), WIDTH, height, alt)


def _card(view: View, names: Names) -> Group:
    left = 84 if view.role else 46
    room = WIDTH - left - 14
    secrets = " ".join(briefing.knowledge(view, names))
    lines = [
        Text(left, 23, briefing.heading(view, names), 17, anchor="start", bold=True),
        Text(left, 45, view.prompt(names), 14, anchor="start"),
        Text(
            left, 65, secrets or briefing.goal(view), 14, SECRET if secrets else SOFT_INK, "start"
        ),
    ]
    return group(
        rect(5, 6, WIDTH - 10, _CARD_HEIGHT - 11, CARD, EDGE, 1.5, radius=10),
        group(tile(view.role), x=43, y=42, scale=0.5) if view.role else group(eye(), x=26, y=23),
        [fit(text, room) for text in lines],
    )


def role_chart(roles: Iterable[str] = ("policeman", *ROLES)) -> Picture:
    """The tiles, each with what happens when it is turned up."""
    roles = list(roles)
    if not roles or not set(roles) <= {"policeman", *ROLES}:
        raise ValueError(f"Choose roles from {listing(('policeman', *ROLES))}, not {roles!r}.")
    across, cells, words = min(3, len(roles)), [], []
    for n, role in enumerate(roles):
        ability = briefing.ABILITIES.get(role)
        text = f"Turned up: {ability}." if ability else "Always face up. He searches."
        lines = wrap(Text(122, 0, text, 13, anchor="start"), 150)
        cell = group(group(tile(role), x=62, scale=0.8), group(lines, y=-8.5 * (len(lines) - 1)))
        cells.append(group(cell, x=276 * (n % across), y=62 + 114 * (n // across)))
        words.append(f"{role.capitalize()}. {text}")
    width, height = 276 * across + 8, 114 * -(-len(roles) // across) + 10
    paper = rect(0, 0, width, height, PAPER, radius=12)
    return Picture(group(paper, cells), width, height, "\n".join(words))


def gesture_chart(restricted: Iterable[str] = ()) -> Picture:
    """Stillness and the twelve gestures. Those that need a `restricted` part are faded."""
    bound = set(restricted)
    if not bound <= set(PARTS):
        raise ValueError(f"Choose parts from {listing(PARTS)}, not {restricted!r}.")
    cells, words = [], []
    for n, (gesture, parts) in enumerate([("still", ()), *GESTURES.items()]):
        free = bound.isdisjoint(parts)
        needs = "both hands" if len(parts) == 2 else spaced("".join(parts))
        note = needs if free else f"bound: {needs}"
        cat = figure(1, gesture) if parts else figure(1, bound=bound)
        cell = group(
            group(cat, scale=0.66, opacity=1 if free else 0.25),
            Text(0, 70, spaced(gesture), 15, bold=True),
            fit(Text(0, 88, note, 12, SOFT_INK), 112),
        )
        cells.append(group(cell, x=68 + 118 * (n % 7), y=74 + 168 * (n // 7)))
        words.append(f"{spaced(gesture)} ({note})" if parts else gesture)
    paper = rect(0, 0, 844, 346, PAPER, radius=12)
    return Picture(group(paper, cells), 844, 346, f"The poses: {listing(words)}.")
