"""After the game, on request: the truth, and the turning points."""

from bisect import bisect_right

from tabletop.core import TRUTH
from tabletop.core.markup import Content, Html, button, tag
from tabletop.widgets.controller import Controller


def debrief(controller: Controller) -> Content:
    session, names = controller.session, controller.session.match.names
    if session.viewer.seat is not TRUTH:
        words = "The debrief shows every secret of this game, and the moments that decided it."
        ask = button("Show the truth", lambda: session.look(TRUTH), cls="primary")
        return tag("div", tag("p", words), ask, cls="tabletop-page")
    truth = session.match.state.view(TRUTH)
    points = [
        _point(controller, *point) for point in controller.area.pane.turning_points(truth, names)
    ]
    note = f"The log now gives the bots' reasons too. The seed was {session.match.seed}."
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


def _point(controller: Controller, event: int, sentence: str) -> Html:
    def go_there() -> None:
        session, state_at = controller.session, controller.session.match.state_at
        stops = session.stops
        session.scrub(bisect_right(stops, event, key=lambda n: len(state_at(n).view(TRUTH).log)))
        controller.page.display.tell({"reveal": ".tabletop-bar"})

    show = button("Show", go_there, key=f"{event} {sentence}", aria_label=f"Show: {sentence}")
    return tag("li", tag("div", tag("span", sentence), show, cls="tabletop-event"))
