"""The teacher's tools: See it as, the dice, the bots' pace and the kept lines."""

import math
from functools import partial

from tabletop.core import TRUTH
from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.table.model import TableModel
from tabletop.table.panels import tabs
from tabletop.table.session import Session
from tabletop.table.viewer import Seat, key_of

SPEEDS = {0.5: "Slow", 1.0: "Normal", 3.0: "Fast", math.inf: "Instant"}


def tools(model: TableModel) -> Html:
    session, lacks = model.session, model.area.pane.lacks
    coaching = partial(model.set_coaching, not model.coaching)
    return tag(
        "div",
        _see_it_as(session),
        button("Be the dice", partial(_toggle_dice, session), aria_pressed=session.dice),
        _pace(model),
        model.area.pane.tools(),
        tabs(model, "tools"),
        "Tips" not in lacks and button("Tips", coaching, aria_pressed=model.coaching),
        _kept_lines(session),
        cls="tabletop-tools",
        role="group",
        aria_label="Tools",
    )


def _see_it_as(session: Session) -> Content:
    viewer = session.viewer
    seats: dict[str, Seat] = {str(seat): seat for seat in range(session.match.game.players)}
    seats |= {"audience": None, "truth": TRUTH}
    labels = {key: viewer.name(seat) for key, seat in seats.items()}
    labels |= {"audience": "Audience", "truth": "Truth"}
    if viewer.own not in (None, TRUTH):
        labels[key_of(viewer.own)] += " (you)"
    first = session.choosing("see as") or key_of(viewer.seat)
    second = session.choosing("beside") or (key_of(viewer.beside[0]) if viewer.beside else "nobody")

    def see_as(key: str) -> None:
        _ask_to_look(session, seats[key])

    def see_beside(key: str) -> None:
        if key in seats:
            _ask_to_look(session, seats[key], beside=True)
        else:
            session.drop_second_view()
            session.hush()

    seconds = {"nobody": "nobody", **labels}
    return [
        tag("label", "See it as", select(labels, first, on=see_as, aria_label="See it as")),
        tag("label", "beside", select(seconds, second, on=see_beside, aria_label="Beside")),
    ]


def _ask_to_look(session: Session, seat: Seat, beside: bool = False) -> None:
    look = partial(session.look, seat, beside)
    if session.over or session.viewer.may_see(seat) or (beside and seat is None):
        look()
        return
    secrets = f"This shows {session.viewer.secrets_of(seat)}, and the table stays marked."
    question = "Leave your seat, and show only what all know?" if seat is None else secrets
    choosing = "beside" if beside else "see as", key_of(seat)
    session.ask(f"The game is still on. {question}", "Show it", look, choosing)


def _toggle_dice(session: Session) -> None:
    if session.dice:
        session.give_up_the_dice()
    elif session.over or (session.saw_dice and len(session.match.people) <= 1):
        session.be_the_dice()
    else:
        question = "Chance's moves and their odds tell secrets, and the table stays marked."
        session.ask(question, "Take the dice", session.be_the_dice)


def _pace(model: TableModel) -> Content:
    session = model.session
    speeds = {model.speed: f"{model.speed:g}×", **SPEEDS}
    labels = {str(speed): speeds[speed] for speed in sorted(speeds)}

    def set_speed(key: str) -> None:
        if key in labels:
            model.set_speed(float(key))

    toggle = button("Play", session.resume) if session.paused else button("Pause", session.pause)
    step = button("Step", session.step, disabled=not session.waits_for_nobody)
    return tag(
        "span",
        [toggle, step] if session.match.bots or session.paused else None,
        select(labels, str(model.speed), on=set_speed, aria_label="Speed"),
        cls="tabletop-pace",
    )


def _kept_lines(session: Session) -> Content:
    if not session.match.lines:
        return None
    lines = {str(n): label for n, label in session.line_numbers.labels(session.match).items()}

    def ask_to_switch(key: str) -> None:
        if key in lines:
            question = f"{lines[key]}. Take it up? The present line is kept."
            session.ask(
                question, "Take it up", lambda: session.switch_line(int(key)), ("line", key)
            )

    options = {"": f"Line {session.line_numbers.present}", **lines}
    return select(
        options, session.choosing("line") or "", on=ask_to_switch, aria_label="Lines of play"
    )
