"""Under the board: the latest events or a notice, and the coach or the teacher's tools."""

from functools import partial
from itertools import islice

from tabletop.core import CHANCE
from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.core.seats import listing
from tabletop.files.autosave import Unfinished
from tabletop.widgets.autosave import described
from tabletop.widgets.controller import Controller
from tabletop.widgets.notices import Action, Notice, buttons
from tabletop.widgets.page import section
from tabletop.widgets.session import Session
from tabletop.widgets.setting_up.starting import resume_set_up
from tabletop.widgets.tools import tools
from tabletop.widgets.why import open_rule, why_button

LATEST = 3
LONG = 100
"""An event of more letters than this takes all the room that it needs."""


def foot(controller: Controller) -> Html:
    session = controller.session
    notice = session.notice if session.notice and session.notice.kind != "question" else None
    rolling = session.dice and session.past is None and session.view.to_move is CHANCE
    toggle = partial(setattr, session, "tools_are_out", not session.tools_are_out)
    return tag(
        "div",
        tag("div", notice and _notice(session, notice), role="status"),
        tag("div", None if notice else _dice(session) if rolling else _latest(session)),
        tag("div", tools(controller) if session.tools_are_out else _coach(controller), cls="wide"),
        button(
            "Teacher's tools", toggle, aria_expanded=session.tools_are_out, cls="tabletop-teacher"
        ),
        cls="tabletop-foot",
    )


def popovers(controller: Controller) -> Html:
    """What lies over the table: a question, a rule, a game to resume, and what has gone wrong."""
    session, notice = controller.session, controller.session.notice
    question = None
    if notice and notice.kind == "question":
        question = tag(
            "div",
            _notice(session, notice),
            cls="tabletop-question tabletop-choices",
            data_beside=session.asked_by,
        )
    return tag(
        "div",
        tag("div", question, role="status"),
        tag("div", open_rule(session), _offer(controller)),
        alerts(controller),
        cls="tabletop-popovers",
    )


def alerts(controller: Controller) -> Html:
    session, warning = controller.session, controller.not_saved
    return tag(
        "div",
        controller.alarm and _notice(session, controller.alarm),
        _notice(session, Notice("warning", warning)) if warning else None,
        role="alert",
        cls="tabletop-alerts",
    )


def _notice(session: Session, notice: Notice) -> Html:
    actions = notice.actions or ((("OK", session.hush),) if notice.kind == "note" else ())
    return tag(
        "div",
        tag("span", notice.words, cls="tabletop-error" if notice.kind == "error" else None),
        notice.rule and why_button(session, "notice", notice.rule),
        tag("span", buttons(actions, notice.kind)),
        cls=f"tabletop-notice {notice.kind}",
    )


def _latest(session: Session) -> Html:
    """The newest first. CSS turns them round, and shows as many as fit whole."""
    view, lines = session.view, []
    events = reversed(view.log)
    if view.to_move is None:  # the prompt tells the result
        next(events, None)
    for n, event in enumerate(islice(events, LATEST)):
        words = session.briefly(event.tell, LONG)
        why = why_button(session, f"latest {n}", event.rule)
        lines.append(tag("li", words, " ", why, cls="long" if len(words) > LONG else None))
    return tag("ol", lines, cls="tabletop-latest", aria_label="Latest events", reversed=True)


def _coach(controller: Controller) -> Content:
    coach, session = controller.coach, controller.session
    if coach and coach.waiting:
        more = len(coach.waiting) > 1
        skip = partial(setattr, controller, "coaching", False)
        return tag(
            "div",
            tag("p", coach.waiting[0].words, role="status"),
            button("Next tip" if more else "Got it", coach.next_tip, key=coach.waiting[0].topic),
            button("Skip tips", skip),
            cls="tabletop-coach",
        )
    goal = "" if session.over else controller.area.pane.goal(session.view)
    return goal and tag("p", tag("b", "Goal: "), goal, cls="tabletop-goal")


def _offer(controller: Controller) -> Content:
    session = controller.session
    if not session.offers:
        return None

    def show_all() -> None:
        session.offers, session.tab = [], "Save"

    first, *others = session.offers
    words, resume = _offered(controller, first, is_first=True)
    actions = (
        resume,
        ("Not now", partial(setattr, session, "offers", [])),
        ("All saved games", show_all),
    )
    rows = [_notice(session, Notice("offer", words, None, actions))]
    for saved in others:
        words, resume = _offered(controller, saved, is_first=False)
        rows.append(tag("div", tag("span", words), button(*resume), cls="tabletop-notice offer"))
    return tag("div", rows, cls="tabletop-offer")


def _offered(controller: Controller, saved: Unfinished, is_first: bool) -> tuple[Content, Action]:
    """The words that offer a save, and the button that opens it."""
    if saved.is_set_up:
        words = [tag("b", "You left a set-up half made. "), f"{described(saved)}."]
        return words, ("Open the set-up", partial(resume_set_up, controller, saved))
    question = "Go on with your last game? " if is_first else "Or with this one? "
    words = [tag("b", question), described(saved), f": {listing(saved.names)}."]
    label = "Resume it" if is_first else "Go on with this one"
    return words, (label, partial(controller.resume_saved, saved))


def _dice(session: Session) -> Html:
    match = session.match
    odds = match.state.chances().items()
    labels = {str(move): f"{move} · {p} ({float(p):.1%})" for move, p in odds}
    form = tag(
        "form",
        tag("label", "You are the dice:", select(labels, "", name="move", data_key=session.at)),
        tag("button", "Make it so", type="submit", cls="primary"),
        button("Roll", match.step),
        on=lambda fields: match.apply(fields["move"]),
        aria_label="Chance's move",
        cls="tabletop-notice tabletop-dice tabletop-choices",
    )
    return section("dice", form, about=match.state)
