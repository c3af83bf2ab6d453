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
        return tag("p", words), ask
    truth = session.match.state.view(TRUTH)
    points = [
        _point(controller, *point) for point in controller.area.pane.turning_points(truth, names)
    ]
    has_reasons = any(map(session.match.reason, range(session.match.length)))
    reasons = "The log now gives the bots' reasons too. " * has_reasons
    note = f"{reasons}The seed was {session.match.seed}."
    assumed = controller.area.pane.assumed(truth, names)
    return [
        [points and [tag("h3", "Turning points"), tag("ol", points)], tag("p", note)],
        [tag("h3", "What the odds assume"), tag("p", assumed)] if assumed else None,
        [tag("h3", "The truth"), [tag("p", line) for line in truth.describe(names).splitlines()]],
    ]


def _point(controller: Controller, event: int, sentence: str) -> Html:
    def go_there() -> None:
        session, state_at = controller.session, controller.session.match.state_at
        stops = session.stops
        session.scrub(bisect_right(stops, event, key=lambda n: len(state_at(n).view(TRUTH).log)))

    show = button("Show", go_there, key=f"{event} {sentence}", aria_label=f"Show: {sentence}")
    return tag("li", tag("div", tag("span", sentence), show, cls="tabletop-event"))
