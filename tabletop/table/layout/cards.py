"""The card that stays with a demonstration or a lesson's moment: its words and its buttons."""

from functools import partial

from tabletop.core.markup import Content, Html, button, markdown, tag
from tabletop.table.model import TableModel
from tabletop.table.moment import MomentSession
from tabletop.table.open_session import DemoSession, by_name
from tabletop.table.panels.rules import why_button


def demo_card(model: TableModel) -> Content:
    """Return the card of the demonstration on the table, if there is one."""
    session = model.session
    if not isinstance(session, DemoSession):
        return None
    demo, last = session.demo, next(reversed(model.set_aside), None)
    why, words = why_button(session, "demo", demo.rule), by_name(demo.words, session.match.names)
    return tag(
        "div",
        tag("p", tag("b", demo.title), " ", why, " ", tag("span", words)),
        tag(
            "div",
            _next_move(session),
            button("Start again", partial(model.demonstrate, demo)),
            button("Back to my game", partial(model.go_back_to, last)) if last else None,
        ),
        cls="tabletop-demo",
        role="group",
        aria_label="Demonstration",
    )


def _next_move(session: DemoSession) -> Html:
    """Return the button that steps on. It stays at the end, so a spare Enter makes no move."""
    left = session.moves_left
    if left or session.past is not None:
        return button("Show next move", session.go_on, key="on", cls="primary")
    words = "Playing your own way" if left is None else "That is the end"
    return button(words, session.go_on, key="on", aria_disabled=True)


def moment_card(model: TableModel) -> Content:
    """Return the card of the lesson's moment on the table, if there is one."""
    session = model.session
    if not isinstance(session, MomentSession):
        return None
    again = partial(model.begin_moment, session.moment, session.attempt + 1)
    return tag(
        "div",
        tag("section", markdown(session.ending or session.moment.task), role="status"),
        tag("div", button("Try again", again, cls="primary")) if session.ending else None,
        cls="tabletop-demo tabletop-moment",
    )
