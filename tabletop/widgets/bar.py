"""The bar along the top: Undo, Hint, the timeline, the panels and Present."""

from functools import partial

from tabletop.core.dice import dice
from tabletop.core.markup import Html, button, tag
from tabletop.widgets.controller import Controller
from tabletop.widgets.going_back import undo
from tabletop.widgets.notices import Notice
from tabletop.widgets.panels import tab
from tabletop.widgets.session import Session

TABS = ("Log", "Beliefs", "Rules", "Save", "Demos", "New game")


def bar(controller: Controller) -> Html:
    session = controller.session
    point = session.match.undo_point()
    names = *TABS, *["Debrief"] * session.over
    lacks = controller.area.pane.lacks | ({"Demos", "New game"} if controller.next_game else set())
    tabs = [tab(session, name) for name in names if name not in lacks]
    hint = button("Hint", partial(_hint, controller), disabled=not session.my_move)
    return tag(
        "div",
        tag("span", session.match.game.title, cls="tabletop-title"),
        controller.way_back and button(*controller.way_back),
        button(
            "Undo",
            partial(undo, session, controller.area.pane.mid_click),
            key=f"undo {session.beat_of(point or 0)}",  # a late click undoes no other move
            disabled=point is None or point < session.first,
        ),
        tag("span", hidden=True) if session.over else hint,  # Debrief needs its room
        _timeline(session),
        tag("span", tabs, role="group", aria_label="Panels", cls="tabletop-tabs"),
        tag("button", "Present", type="button", data_present=True),
        cls="tabletop-bar",
        role="group",
        aria_label="Table controls",
    )


def _hint(controller: Controller) -> None:
    session, names = controller.session, controller.session.match.names
    if session.my_move:
        match, view = session.match, session.view
        advice = controller.area.pane.hint(view, dice(match.seed, match.length)) or match.hint()
        move = controller.area.pane.move_in_words(view, advice.move, names)
        words = [tag("b", "Hint: ", move), f" “{advice.tell(names)}”"]
        play = partial(controller.play, view, advice.move)
        session.say(Notice("hint", words, None, (("Play it", play),)))


def _timeline(session: Session) -> Html:
    stop, last = session.stop, len(session.stops) - 1
    slider = tag(
        "input",
        on=lambda value: session.scrub(int(value)),
        type="range",
        min=0,
        max=last,
        value=stop,
        aria_label="Timeline",
        aria_valuetext=f"After {stop} of {last} moves",
    )

    def arrow(path: str) -> Html:
        return tag("svg", tag("path", d=path), viewBox="0 0 12 12", aria_hidden=True)

    return tag(
        "span",
        button(
            arrow("M9 1 L2 6 L9 11 Z"),
            lambda: session.scrub(stop - 1),
            aria_label="One move back",
            aria_disabled=stop == 0,
            data_clicker="back",
        ),
        slider,
        button(
            arrow("M3 1 L10 6 L3 11 Z"),
            session.go_on,
            aria_label="One move on",
            aria_disabled=not session.can_go_on,
            data_clicker="on",
        ),
        tag("span", f"{stop} / {last}", cls="tabletop-count"),
        cls="tabletop-timeline",
    )
