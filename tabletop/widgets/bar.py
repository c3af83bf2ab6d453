"""The bar along the top: See it as, the dice, undo, the hint and the bots' pace."""

import math

from tabletop.core import TRUTH
from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.widgets.controller import Controller
from tabletop.widgets.going_back import undo
from tabletop.widgets.session import Session
from tabletop.widgets.viewer import Seat, key_of

SPEEDS = {0.5: "Slow", 1.0: "Normal", 3.0: "Fast", math.inf: "Instant"}


def bar(controller: Controller) -> Html:
    session = controller.session
    point = session.line.undo_point
    return tag(
        "div",
        tag("span", session.match.game.title, cls="tabletop-title"),
        _see_it_as(session),
        button("Be the dice", lambda: _toggle_dice(session), aria_pressed=session.dice),
        tag("span", cls="tabletop-gap"),
        button(
            "Undo",
            lambda: undo(session),
            key=f"undo {session.line.beat_of(point or 0)}",  # a late click undoes no other move
            disabled=point is None,
        ),
        button("Hint", lambda: session.hint(controller.play), disabled=not session.my_move),
        _pace(controller),
        cls="tabletop-row",
        role="group",
        aria_label="Table controls",
    )


def _see_it_as(session: Session) -> Content:
    sight = session.sight
    viewers: dict[str, Seat] = {str(seat): seat for seat in range(session.match.game.players)}
    viewers |= {"audience": None, "truth": TRUTH}
    labels = {key: sight.name(viewer) for key, viewer in viewers.items()}
    labels |= {"audience": "Audience", "truth": "Truth"}
    if sight.own not in (None, TRUTH):
        labels[key_of(sight.own)] += " (you)"
    first = session.choosing("see as") or key_of(sight.seat)
    second = session.choosing("beside") or (key_of(sight.beside[0]) if sight.beside else "nobody")

    def see_as(key: str) -> None:
        _ask_to_look(session, viewers[key])

    def see_beside(key: str) -> None:
        if key in viewers:
            _ask_to_look(session, viewers[key], beside=True)
        else:
            sight.beside = ()
            session.hush()

    seconds = {"nobody": "nobody", **labels}
    return [
        tag("label", "See it as", select(labels, first, on=see_as, aria_label="See it as")),
        tag("label", "beside", select(seconds, second, on=see_beside, aria_label="Beside")),
    ]


def _ask_to_look(session: Session, viewer: Seat, beside: bool = False) -> None:
    if session.over or session.sight.may_see(viewer) or (beside and viewer is None):
        session.look(viewer, beside)
        return
    secrets = f"This shows {session.sight.secrets_of(viewer)}, and the table stays marked."
    question = "Leave your seat, and show only what all know?" if viewer is None else secrets
    choosing = "beside" if beside else "see as", key_of(viewer)
    session.ask(
        f"The game is still on. {question}",
        "Show it",
        lambda: session.look(viewer, beside),
        choosing,
    )


def _toggle_dice(session: Session) -> None:
    if session.dice:
        session.dice = False
        session.scrub(
            len(session.line.beats) if session.past is None else session.line.beat_of(session.past)
        )
    elif session.over or (session.saw_dice and len(session.match.people) <= 1):
        session.be_the_dice()
    else:
        question = "Chance's moves and their odds tell secrets, and the table stays marked."
        session.ask(question, "Take the dice", session.be_the_dice)


def _pace(controller: Controller) -> Content:
    session = controller.session
    speeds = {controller.speed: f"{controller.speed:g}×", **SPEEDS}
    labels = {str(speed): speeds[speed] for speed in sorted(speeds)}

    def set_speed(key: str) -> None:
        controller.speed = float(key) if key in labels else controller.speed

    toggle = button("Play", session.resume) if session.paused else button("Pause", session.pause)
    step = button("Step", session.step, disabled=not session.waits_for_nobody)
    return tag(
        "span",
        [toggle, step] if session.match.bots or session.paused else None,
        select(labels, str(controller.speed), on=set_speed, aria_label="Speed"),
        cls="tabletop-pace",
    )
