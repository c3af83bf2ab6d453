"""The four locations: each with its crate, its code, and what a search found there."""

from collections.abc import Iterator
from functools import cache

from tabletop.art.mia import props
from tabletop.art.mia.labels import pill
from tabletop.art.mia.layout import Piece
from tabletop.art.mia.seats import Facts, spaced
from tabletop.art.palette import INK, PAPER, SOFT_INK, WHITE, mix
from tabletop.art.scene import Sprite, Text, group, in_print, rect

FINDS = {
    "bust": ("Bust!", props.LAW),
    "smuggled": ("Got through", props.MEOWFIA),
    None: ("Empty", SOFT_INK),
}


def location(facts: Facts, place: str, hides_code: bool = False) -> Iterator[Piece]:
    """The four pieces of one location: its card, its crate, a search's result and its code."""
    view, layout, shown = facts.view, facts.layout, facts.shown
    box, narrow = layout.places[place], layout.narrow
    (x, y), closed, full = box.centre, place not in view.locations, shown.contraband == place
    opened = place in shown.searched or (full and shown.outcome is not None)
    card, before = (_card(place, shut, box.width, box.height, narrow) for shut in (closed, False))
    yield Piece(card, x, y, 1, "turn", str(closed), before)

    crate = None
    if shown.stashed and not closed:
        secret = group(props.eye(), x=-17, y=-12) if full and not opened else None
        crate = group(props.crate(opened=opened, full=full), secret)
    dx, dy, scale = (31, -11, 0.48) if narrow else (48, -4, 0.7)
    motion, key = "open" if opened else "drop", f"{bool(crate)} {opened}"
    yield Piece(crate, x + dx, y + dy, scale, motion, key)

    words, fill = FINDS[shown.outcome if full else None] if opened and not closed else ("", "")
    found = pill(words, layout.text, fill) if words else None
    yield Piece(found, x, y + (1 if narrow else -30), 1, "pop", words)

    code = "" if closed or hides_code else spaced(view.codes.get(place, ""))
    label = pill(code, layout.text, props.SECRET if view.codes_are_current else SOFT_INK)
    if code and not view.codes_are_current:
        label = in_print(label, pill(f"old: {code}", layout.text * 0.85))
    yield Piece(label if code else None, x, y + (14 if narrow else 19), 1, "pop", code)


@cache
def _card(place: str, closed: bool, width: float, height: float, narrow: bool) -> Sprite:
    fill = mix(props.ROOM, PAPER, 0.6) if closed else PAPER
    building = group(props.building(place), props.planks() if closed else None)
    x, y, scale, size = (-31, -11, 0.34, 12) if narrow else (-45, -5, 0.66, 16)
    box = -width / 2, -height / 2, width, height
    card = group(
        in_print(rect(*box, fill, radius=height / 7), rect(*box, WHITE, INK, radius=height / 7)),
        group(building, x=x, y=y, scale=scale),
        Text(0 if narrow else 2, y, place.capitalize(), size, bold=True),
        Text(0, height / 4, "closed", size - 1, INK) if closed else None,
    )
    return Sprite(card, width, height)
