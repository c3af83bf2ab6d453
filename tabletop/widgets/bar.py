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
    point = session.match.undo_point()
    return tag(
        "div",
        tag("span", session.match.game.title, cls="tabletop-title"),
        _see_it_as(session),
        button("Be the dice", lambda: _toggle_dice(session), aria_pressed=session.dice),
        tag("span", cls="tabletop-gap"),
        button(
            "Undo",
            lambda: undo(session),
            key=f"undo {session.beat_of(point or 0)}",  # a late click undoes no other move
            disabled=point is None,
        ),
        button("Hint", lambda: session.hint(controller.play), disabled=not session.my_move),
        _pace(controller),
        cls="tabletop-row tabletop-bar",
        role="group",
        aria_label="Table controls",
    )


def _see_it_as(session: Session) -> Content:
    viewer = session.viewer
    viewers: dict[str, Seat] = {str(seat): seat for seat in range(session.match.game.players)}
    viewers |= {"audience": None, "truth": TRUTH}
    labels = {key: viewer.name(seat) for key, seat in viewers.items()}
    labels |= {"audience": "Audience", "truth": "Truth"}
    if viewer.own not in (None, TRUTH):
        labels[key_of(viewer.own)] += " (you)"
    first = session.choosing("see as") or key_of(viewer.seat)
    second = session.choosing("beside") or (key_of(viewer.beside[0]) if viewer.beside else "nobody")

    def see_as(key: str) -> None:
        _ask_to_look(session, viewers[key])

    def see_beside(key: str) -> None:
        if key in viewers:
            _ask_to_look(session, viewers[key], beside=True)
        else:
            viewer.beside = ()
            session.hush()

    seconds = {"nobody": "nobody", **labels}
    return [
        tag("label", "See it as", select(labels, first, on=see_as, aria_label="See it as")),
        tag("label", "beside", select(seconds, second, on=see_beside, aria_label="Beside")),
    ]


def _ask_to_look(session: Session, seat: Seat, beside: bool = False) -> None:
    if session.over or session.viewer.may_see(seat) or (beside and seat is None):
        session.look(seat, beside)
        return
    secrets = f"This shows {session.viewer.secrets_of(seat)}, and the table stays marked."
    question = "Leave your seat, and show only what all know?" if seat is None else secrets
    choosing = "beside" if beside else "see as", key_of(seat)
    session.ask(
        f"The game is still on. {question}",
        "Show it",
        lambda: session.look(seat, beside),
        choosing,
    )


def _toggle_dice(session: Session) -> None:
    if session.dice:
        session.dice = False
        session.scrub(
            len(session.match.beats) if session.past is None else session.beat_of(session.past)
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
