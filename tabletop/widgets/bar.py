"""The bar along the top: See it as, the dice, undo, the hint and the bots' pace."""

import math

from tabletop.core import TRUTH
from tabletop.widgets.director import Director
from tabletop.widgets.markup import Content, Html, button, select, tag
from tabletop.widgets.sight import Viewer, key_of
from tabletop.widgets.sitting import Sitting

SPEEDS = {0.5: "Slow", 1.0: "Normal", 3.0: "Fast", math.inf: "Instant"}


def bar(director: Director) -> Html:
    sitting = director.sitting
    point = sitting.line.undo_point
    return tag(
        "div",
        tag("span", sitting.match.game.title, cls="tabletop-title"),
        _see_it_as(sitting),
        button("Be the dice", sitting.toggle_dice, aria_pressed=sitting.dice),
        tag("span", cls="tabletop-gap"),
        button(
            "Undo",
            sitting.undo,
            key=f"undo {sitting.line.beat_of(point or 0)}",  # a late click undoes no other move
            disabled=point is None,
        ),
        button("Hint", lambda: sitting.hint(director.play), disabled=not sitting.my_move),
        _pace(director),
        cls="tabletop-row",
        role="group",
        aria_label="Table controls",
    )


def _see_it_as(sitting: Sitting) -> Content:
    sight = sitting.sight
    viewers: dict[str, Viewer] = {str(seat): seat for seat in range(sitting.match.game.players)}
    viewers |= {"audience": None, "truth": TRUTH}
    labels = {key: sight.name(viewer) for key, viewer in viewers.items()}
    if sight.own not in (None, TRUTH):
        labels[key_of(sight.own)] += " (you)"
    first = sitting.choosing("see as") or key_of(sight.seat)
    second = sitting.choosing("beside") or (key_of(sight.beside[0]) if sight.beside else "nobody")

    def see_as(key: str) -> None:
        sitting.ask_to_look(viewers[key])

    def see_beside(key: str) -> None:
        if key in viewers:
            sitting.ask_to_look(viewers[key], beside=True)
        else:
            sight.beside = ()
            sitting.hush()

    seconds = {"nobody": "nobody", **labels}
    return [
        tag("label", "See it as", select(labels, first, on=see_as, aria_label="See it as")),
        tag("label", "beside", select(seconds, second, on=see_beside, aria_label="Beside")),
    ]


def _pace(director: Director) -> Content:
    sitting = director.sitting
    speeds = {director.speed: f"{director.speed:g}×", **SPEEDS}
    labels = {str(speed): speeds[speed] for speed in sorted(speeds)}

    def set_speed(key: str) -> None:
        director.speed = float(key) if key in labels else director.speed

    toggle = button("Play", sitting.resume) if sitting.paused else button("Pause", sitting.pause)
    return tag(
        "span",
        toggle,
        button("Step", sitting.step, disabled=not sitting.waits_for_nobody),
        select(labels, str(director.speed), on=set_speed, aria_label="Speed"),
        cls="tabletop-pace",
    )
