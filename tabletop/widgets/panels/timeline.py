"""The slider that goes back through the game, and the lines that rewinds have kept."""

from tabletop.widgets.going_back import switch_line
from tabletop.widgets.markup import Content, Html, button, select, tag
from tabletop.widgets.sitting import Sitting


def timeline(sitting: Sitting) -> Html:
    stop, last = sitting.stop, len(sitting.line.stops(sitting.dice)) - 1
    slider = tag(
        "input",
        on=lambda value: sitting.scrub(int(value)),
        type="range",
        min=0,
        max=last,
        value=stop,
        aria_label="Timeline",
        aria_valuetext=f"After {stop} of {last} moves",
    )
    return tag(
        "span",
        _nudge(sitting, -1, "One move back", "M9 1 L2 6 L9 11 Z", stop == 0),
        slider,
        _nudge(sitting, +1, "One move on", "M3 1 L10 6 L3 11 Z", stop == last),
        tag("span", f"{stop} / {last}", cls="tabletop-count"),
        _kept_lines(sitting),
        cls="tabletop-timeline",
    )


def _nudge(sitting: Sitting, by: int, label: str, arrow: str, at_the_end: bool) -> Html:
    icon = tag("svg", tag("path", d=arrow), viewBox="0 0 12 12", aria_hidden=True)
    return button(
        icon, lambda: sitting.scrub(sitting.stop + by), aria_label=label, aria_disabled=at_the_end
    )


def _kept_lines(sitting: Sitting) -> Content:
    if not sitting.line.kept:
        return None
    lines = {str(index): f"Kept line {index + 1}" for index in range(sitting.line.kept)}

    def take_up(key: str) -> None:
        if key in lines:
            question = f"Take up kept line {int(key) + 1}? The present line is kept in its place."
            sitting.ask(
                question, "Take it up", lambda: switch_line(sitting, int(key)), ("line", key)
            )

    chosen = sitting.choosing("line") or ""
    return select({"": "This line", **lines}, chosen, on=take_up, aria_label="Lines of play")
