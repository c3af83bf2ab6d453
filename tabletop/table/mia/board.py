"""Mia's board as HTML, with the classes by which mia.css moves its pieces."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from tabletop.art.lettering import FAMILY
from tabletop.art.mia.layout import Layout, Piece, layout_for
from tabletop.art.svg import element
from tabletop.core import Move
from tabletop.core.markup import Handler, Html, tag
from tabletop.table.pane import Label

Spots = Mapping[int | str, Handler]
"""What a click on a seat, or on a location, does."""


def board(
    pieces: Sequence[Piece],
    players: int,
    label: str,
    arriving: Collection[int] = (),
    spots: Spots | None = None,
    labels: Mapping[Move, Label] | None = None,
    *,
    narrow: bool = False,
) -> Html:
    """Return the board. The pieces numbered in `arriving` are animated as they appear.

    The `spots` are short cuts for a pointer. Each repeats a real button, so none takes the focus.
    `narrow` must be as it was for the pieces.
    """
    layout = layout_for(players, narrow)
    return tag(
        "svg",
        [_piece(piece, n in arriving) for n, piece in enumerate(pieces)],
        [_spot(target, handler, layout) for target, handler in (spots or {}).items()],
        [_label(move, label, layout) for move, label in (labels or {}).items()],
        viewBox=f"0 0 {layout.width} {layout.height}",
        font_family=FAMILY,
        stroke_linecap="round",
        stroke_linejoin="round",
        role="img",
        aria_label=label,
    )


@lru_cache(maxsize=512)  # a move changes few pieces
def _piece(piece: Piece, arriving: bool) -> Html:
    if piece.drawing is None and piece.motion != "slide":
        return Html("<g></g>")  # it keeps its place, so that the others are not redrawn
    moves = arriving or piece.motion == "gesture"
    frames = [piece.drawing, piece.second_frame if moves else None]
    inside = tag(
        "g",
        [Html(f"<g>{element(frame)}</g>") for frame in frames if frame],
        cls=f"mia-{piece.motion}" if moves and piece.motion else None,
        style=f"--order:{piece.order}" if piece.order else None,
    )
    return tag(
        "g",
        inside,
        cls="mia-token" if piece.motion == "slide" else None,
        style=f"transform:translate({piece.x:g}px,{piece.y:g}px) scale({piece.scale:g})",
    )


def _label(move: Move, label: Label, layout: Layout) -> Html | None:
    """Return a label over the location or the player that a move names, if it names just one."""
    place, seat = getattr(move, "location", None), getattr(move, "seat", None)
    size = 1.15 * layout.text
    width, height = size * (0.7 * len(label.text) + 0.6), 1.4 * size
    if place in layout.places and move.verb != "code":
        box = layout.places[place]
        x, y = box.x + box.width - width, box.y - 0.7 * height  # clear of the place's name
    elif isinstance(seat, int):
        box = layout.chairs[seat].box
        x, y = box.x + (box.width - width) / 2, box.y + box.height - height
    else:
        return None
    return tag(
        "g",
        tag("rect", x=x, y=y, width=width, height=height, rx=height / 2),
        tag("text", label.text, x=x + width / 2, y=y + 1.05 * size, font_size=size),
        cls="mia-label good" if label.is_good else "mia-label",
    )


def _spot(target: int | str, handler: Handler, layout: Layout) -> Html:
    box = layout.places[target] if isinstance(target, str) else layout.chairs[target].box
    return tag("rect", on=handler, key=f"spot {target}", cls="mia-spot", rx=8, **box._asdict())
