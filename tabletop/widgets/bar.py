"""The bar along the top: See it as, the dice, undo, the hint and the bots' pace."""

import math

from tabletop.core import TRUTH
from tabletop.widgets.director import Director
from tabletop.widgets.going_back import undo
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
        button("Be the dice", lambda: _toggle_dice(sitting), aria_pressed=sitting.dice),
        tag("span", cls="tabletop-gap"),
        button(
            "Undo",
            lambda: undo(sitting),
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
    labels |= {"audience": "Audience", "truth": "Truth"}
    if sight.own not in (None, TRUTH):
        labels[key_of(sight.own)] += " (you)"
    first = sitting.choosing("see as") or key_of(sight.seat)
    second = sitting.choosing("beside") or (key_of(sight.beside[0]) if sight.beside else "nobody")

    def see_as(key: str) -> None:
        _ask_to_look(sitting, viewers[key])

    def see_beside(key: str) -> None:
        if key in viewers:
            _ask_to_look(sitting, viewers[key], beside=True)
        else:
            sight.beside = ()
            sitting.hush()

    seconds = {"nobody": "nobody", **labels}
    return [
        tag("label", "See it as", select(labels, first, on=see_as, aria_label="See it as")),
        tag("label", "beside", select(seconds, second, on=see_beside, aria_label="Beside")),
    ]


def _ask_to_look(sitting: Sitting, viewer: Viewer, beside: bool = False) -> None:
    if sitting.over or sitting.sight.may_see(viewer) or (beside and viewer is None):
        sitting.look(viewer, beside)
        return
    secrets = f"This shows {sitting.sight.secrets_of(viewer)}, and the table stays marked."
    question = "Leave your seat, and show only what all know?" if viewer is None else secrets
    choosing = "beside" if beside else "see as", key_of(viewer)
    sitting.ask(
        f"The game is still on. {question}",
        "Show it",
        lambda: sitting.look(viewer, beside),
        choosing,
    )


def _toggle_dice(sitting: Sitting) -> None:
    if sitting.dice:
        sitting.dice = False
        sitting.scrub(
            len(sitting.line.beats) if sitting.past is None else sitting.line.beat_of(sitting.past)
        )
    elif sitting.over or (sitting.saw_dice and len(sitting.match.people) <= 1):
        sitting.be_the_dice()
    else:
        question = "Chance's moves and their odds tell secrets, and the table stays marked."
        sitting.ask(question, "Take the dice", sitting.be_the_dice)


def _pace(director: Director) -> Content:
    sitting = director.sitting
    speeds = {director.speed: f"{director.speed:g}×", **SPEEDS}
    labels = {str(speed): speeds[speed] for speed in sorted(speeds)}

    def set_speed(key: str) -> None:
        director.speed = float(key) if key in labels else director.speed

    toggle = button("Play", sitting.resume) if sitting.paused else button("Pause", sitting.pause)
    step = button("Step", sitting.step, disabled=not sitting.waits_for_nobody)
    return tag(
        "span",
        [toggle, step] if sitting.match.bots or sitting.paused else None,
        select(labels, str(director.speed), on=set_speed, aria_label="Speed"),
        cls="tabletop-pace",
    )
