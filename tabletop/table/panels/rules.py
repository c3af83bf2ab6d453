"""The rules on the table: Why? buttons, the rule that one opens, and the diagram of phases."""

from functools import lru_cache, partial

from tabletop.core import Phase
from tabletop.core.markup import Content, Html, button, tag
from tabletop.core.rules import HOUSE_MARK
from tabletop.table.parts import rules_html
from tabletop.table.session import Session


def why_button(session: Session, key: str, number: str) -> Content:
    """Return a Why? button that opens a rule, or None if the game has no such rule."""
    if number not in session.match.game.rules:  # its author has yet to write it down
        return None
    house = session.match.game.rules[number].has_house_ruling
    return button(
        ["Why? ", tag("small", number, HOUSE_MARK if house else "")],
        partial(session.toggle_why, number),
        key=f"why {key}",
        cls="tabletop-why",
        aria_label=f"Why? Rule {number}{', with a house ruling' if house else ''}",
    )


def open_rule(session: Session) -> Content:
    """Return the rule that a Why? has opened, with its code folded below it."""
    if session.why is None:
        return None
    rule = session.match.game.rules[session.why]
    code = tag(
        "details",
        tag("summary", "The code that plays it"),
        tag("pre", tag("code", rule.source), tabindex=0),
        data_key=rule.number,
    )
    return tag(
        "div",
        button("Close", partial(session.toggle_why, rule.number), key="close the rule"),
        rules_html(rule.markdown),
        code if rule.source else None,  # an own rule's code is in its author's notebook
        cls="tabletop-rule tabletop-prose",
        role="note",
        tabindex=0,
        aria_label=f"Rule {rule.number}",
    )


WIDTH, ROW, BOX = 250, 27, 122
EM = 14
LEFT, RIGHT = (WIDTH - BOX) // 2, (WIDTH + BOX) // 2


def phase_diagram(session: Session) -> Html:
    """Return a column of phases, with the ways on at the right and the ways back at the left."""
    phases, now = session.match.game.phases, session.view.phase
    boxes = [_box(session, phase, phase.name == now) for phase in phases]
    return tag(
        "div",
        _arrows(phases, now),
        boxes,
        cls="tabletop-diagram",
        style=f"--width:{WIDTH / EM}em;--row:{ROW / EM}em;--box:{BOX / EM}em",
    )


def _box(session: Session, phase: Phase, lit: bool) -> Html:
    return button(
        phase.name.capitalize(),
        lambda: session.toggle_why(phase.rule),
        aria_current="step" if lit else None,
        aria_description=f"Rule {phase.rule}. Leads to: {', '.join(phase.leads_to) or 'nothing'}.",
    )


@lru_cache(maxsize=32)
def _arrows(phases: tuple[Phase, ...], now: str) -> Html:
    rows = {phase.name: row for row, phase in enumerate(phases)}
    arrows = [
        tag(
            "path", d=_arrow(rows[phase.name], rows[next]), cls="lit" if phase.name == now else None
        )
        for phase in sorted(phases, key=lambda phase: phase.name == now)  # the lit ones on top
        for next in phase.leads_to
    ]
    return tag("svg", arrows, viewBox=f"0 0 {WIDTH} {ROW * len(phases)}", aria_hidden=True)


def _arrow(start: int, end: int) -> str:
    x, side = (RIGHT + 1, 1) if end > start else (LEFT - 1, -1)
    y1, y2 = (start + 0.5) * ROW + 4 * side, (end + 0.5) * ROW - 4 * side
    bulge = x + side * (18 + 7 * abs(end - start))
    head = f"M{x + 6 * side} {y2 - 4} L{x} {y2} L{x + 6 * side} {y2 + 4}"
    return f"M{x} {y1} C{bulge} {y1} {bulge} {y2} {x} {y2} {head}"
