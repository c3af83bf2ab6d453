"""The phase diagram: a column of phases, with the ways on at the right and back at the left."""

from functools import lru_cache

from tabletop.core import Phase
from tabletop.core.markup import Html, button, tag
from tabletop.widgets.session import Session

WIDTH, ROW, BOX = 250, 27, 122
EM = 14
LEFT, RIGHT = (WIDTH - BOX) // 2, (WIDTH + BOX) // 2


def phase_diagram(session: Session) -> Html:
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
        tag("path", d=_arrow(rows[phase.name], rows[next]), cls="lit" * (phase.name == now) or None)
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
