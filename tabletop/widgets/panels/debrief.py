"""After the game, on request: the truth, and the turning points."""

from bisect import bisect_right

from tabletop.core import TRUTH
from tabletop.widgets.director import Director
from tabletop.widgets.markup import Content, Html, button, tag
from tabletop.widgets.sheet import Sheet
from tabletop.widgets.sitting import Sitting


def debrief(director: Director, sheet: Sheet) -> Content:
    sitting, names = director.sitting, director.sitting.match.names
    if sitting.sight.seat is not TRUTH:
        words = "The debrief shows every secret of this game, and the moments that decided it."
        ask = button("Show the truth", lambda: sitting.look(TRUTH), cls="primary")
        return tag("div", tag("p", words), ask, cls="tabletop-page")
    truth = sitting.line.now.view(TRUTH)
    points = [
        _point(sitting, sheet, *point) for point in director.stage.pane.turning_points(truth, names)
    ]
    note = f"The log now gives the bots' reasons too. The seed was {sitting.match.seed}."
    return tag(
        "div",
        tag("div", tag("h3", "Turning points"), tag("ol", points), tag("p", note)),
        tag(
            "div", tag("h3", "The truth"), [tag("p", s) for s in truth.describe(names).splitlines()]
        ),
        cls="tabletop-page tall tabletop-halves",
        tabindex=0,
        role="group",
        aria_label="Debrief",
    )


def _point(sitting: Sitting, sheet: Sheet, event: int, sentence: str) -> Html:
    def go_there() -> None:
        states, stops = sitting.line.states, sitting.line.stops(sitting.dice)
        sitting.scrub(bisect_right(stops, event, key=lambda n: len(states[n].view(TRUTH).log)))
        sheet.reveal(".tabletop-bar")

    show = button("Show", go_there, key=f"{event} {sentence}", aria_label=f"Show: {sentence}")
    return tag("li", tag("div", tag("span", sentence), show, cls="tabletop-event"))
