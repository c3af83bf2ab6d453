"""The slider that goes back through the game, and the lines that rewinds have kept."""

from tabletop.core.markup import Content, Html, button, select, tag
from tabletop.widgets.going_back import switch_line
from tabletop.widgets.session import Session


def timeline(session: Session) -> Html:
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
    return tag(
        "span",
        _nudge(session, -1, "One move back", "M9 1 L2 6 L9 11 Z", stop == 0),
        slider,
        _nudge(session, +1, "One move on", "M3 1 L10 6 L3 11 Z", stop == last),
        tag("span", f"{stop} / {last}", cls="tabletop-count"),
        _kept_lines(session),
        cls="tabletop-timeline",
    )


def _nudge(session: Session, by: int, label: str, arrow: str, at_the_end: bool) -> Html:
    icon = tag("svg", tag("path", d=arrow), viewBox="0 0 12 12", aria_hidden=True)
    return button(
        icon, lambda: session.scrub(session.stop + by), aria_label=label, aria_disabled=at_the_end
    )


def _kept_lines(session: Session) -> Content:
    if not len(session.match.lines):
        return None
    lines = {str(index): f"Kept line {index + 1}" for index in range(len(session.match.lines))}

    def take_up(key: str) -> None:
        if key in lines:
            question = f"Take up kept line {int(key) + 1}? The present line is kept in its place."
            session.ask(
                question, "Take it up", lambda: switch_line(session, int(key)), ("line", key)
            )

    chosen = session.choosing("line") or ""
    return select({"": "This line", **lines}, chosen, on=take_up, aria_label="Lines of play")
